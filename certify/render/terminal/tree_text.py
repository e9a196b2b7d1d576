"""A probability tree, drawn in characters."""

from __future__ import annotations

from collections.abc import Iterator

from certify import numerals
from certify.analysis.playing.illustrations import Tree
from certify.render.terminal.tables import (
    exactly,
    heading,
)


def tree_text(tree: Tree) -> str:
    repeated = {branch.target for node in tree.nodes for branch in node.branches if branch.repeats}
    labels = {place: f"#{number}" for number, place in enumerate(sorted(repeated), 1)}

    def title(place: int) -> str:
        node = tree.nodes[place]
        text = node.title + (f" ({node.state})" if node.state else "")
        if node.net is not None:
            return f"{text}: net {exactly(node.net, numerals.plain)}"
        return f"{labels[place]} {text}" if place in labels else text

    def below(place: int, margin: str) -> Iterator[str]:
        node = tree.nodes[place]
        for at, branch in enumerate(node.branches, 1):
            last = at == len(node.branches) and not node.cut
            weight = "choose" if branch.probability is None else exactly(branch.probability)
            arrow = "loops back to" if branch.loops else "as at" if branch.repeats else "->"
            yield f"{margin}{'└─' if last else '├─'} {weight}  {branch.label}  {arrow} {title(branch.target)}"
            if not branch.repeats:
                yield from below(branch.target, margin + ("   " if last else "│  "))
        if node.cut:
            yield f"{margin}└─ ... (left out)"

    return "\n".join([*heading(tree, tree.wager), title(0), *below(0, "")]) + "\n"
