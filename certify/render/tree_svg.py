"""The probability tree as SVG. It reads from left to right; every leaf has a row, so no labels meet."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import dataclass, field

from certify import numerals
from certify.analysis.figures import Estimate, Figure, Formula, Undefined
from certify.analysis.playing.illustrations import Tree, TreeBranch, TreeNode
from certify.render.drawing import FONTS, GREY, INK, LINE, NAVY, RED, RULE, TEAL, TINT, Canvas, width_of, wrapped
from certify.render.terminal.tables import heading

_LABEL, _NODE, _TRUNK, _PAD = 190, 150, 12, 7


@dataclass
class _Twig:
    """A branch and what it leads to. The root has no branch."""

    node: TreeNode
    branch: TreeBranch | None
    depth: int
    parent: _Twig | None
    label: list[str]
    chance: list[str]
    text: list[str]
    children: list[_Twig] = field(default_factory=list)
    y: float = 0  # of the branch's line, and of the middle of the first line in the box

    @property
    def above(self) -> float:
        return max(len(self.label) * LINE + 2, 11)

    @property
    def height(self) -> float:
        return len(self.text) * LINE + 5

    @property
    def loops(self) -> bool:
        return self.branch is not None and self.branch.loops


def tree_svg(tree: Tree) -> str:
    """A file that stands alone: it carries its font."""
    sheet = tree_sheet(tree, top=28)
    title = " ".join(heading(tree, tree.wager))
    sheet.text(2, 14, wrapped(title, 900, 1)[0], NAVY, bold=True)
    font = b64encode((FONTS / "SourceSans3-Regular.woff").read_bytes()).decode()
    sheet.shapes[:0] = [
        f"<style>@font-face{{font-family:'Source Sans 3';src:url(data:font/woff;base64,{font})}}</style>",
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    return sheet.svg(f"Probability tree of {title}", scale=1.25) + "\n"


def tree_sheet(tree: Tree, top: float = 0) -> Canvas:
    twigs = _unfolded(tree)
    _place(twigs, top)
    levels: dict[int, list[_Twig]] = {}
    for twig in twigs:
        levels.setdefault(twig.depth, []).append(twig)
    lefts, widths, x = [], [], 2.0
    for depth, level in sorted(levels.items()):
        chances = max((width_of(line) for twig in level for line in twig.chance), default=0)
        labels = max((width_of(line) for twig in level for line in twig.label), default=0)
        x += _TRUNK + labels + chances + 34 if depth else 0
        lefts.append((x, chances))
        widths.append(max(width_of(line) for twig in level for line in twig.text) + 2 * _PAD)
        x += widths[-1]
    sheet = Canvas()
    for twig in twigs:
        left, chances = lefts[twig.depth]
        _draw_node(sheet, twig, left, widths[twig.depth])
        if twig.parent:
            start = lefts[twig.depth - 1][0] + widths[twig.depth - 1]
            _draw_branch(sheet, twig, twig.parent, start, left, chances)
        if twig.loops:
            back = _ancestor(twig)
            leaves, enters = (each.y - 9 + each.height for each in (twig, back))
            under, middle = max(leaves + 6, enters + 10), lefts[back.depth][0] + widths[back.depth] / 2
            way = [(left + 14, leaves), (left + 14, under), (middle, under), (middle, enters)]
            sheet.line(way, TEAL, dashed=True)
    return sheet


def _unfolded(tree: Tree) -> list[_Twig]:
    """Depth first, with ends first and loops last. Only a branch that does not say `repeats` is followed."""
    twigs: list[_Twig] = []
    pending = [_twig(tree.nodes[0], None, None)]
    while pending:
        twig = pending.pop()
        twigs.append(twig)
        if not (twig.branch and twig.branch.repeats):
            branches = sorted(twig.node.branches, key=lambda b: (b.loops, tree.nodes[b.target].kind != "end"))
            twig.children = [_twig(tree.nodes[branch.target], branch, twig) for branch in branches]
            pending += reversed(twig.children)
    return twigs


def _twig(node: TreeNode, branch: TreeBranch | None, parent: _Twig | None) -> _Twig:
    if node.kind == "end":
        text = wrapped(node.title + ("" if node.net is None else f"  {_net(node.net)}"), _NODE, 4)
    elif branch and branch.loops and parent and parent.node is node:
        text = ["again"]
    elif branch and branch.repeats:
        where = f"{node.title}, {node.state}" if node.state else node.title
        text = wrapped(f"{'back to' if branch.loops else 'as at'} {where}", _NODE, 4)
    else:
        text = wrapped(node.title, _NODE, 2) + wrapped(node.state, _NODE, 4) + ["branches left out"] * node.cut
    label = wrapped(branch.label, _LABEL, 3) if branch else []
    chance = wrapped(_spelled(branch.probability), _LABEL, 8) if branch and branch.probability else []
    return _Twig(node, branch, parent.depth + 1 if parent else 0, parent, label, chance, text or [" "])


def _spelled(figure: Figure) -> str:
    if isinstance(figure, Formula):
        return figure.text.replace("**", "^").replace("*", "·").replace("-", "−")
    if isinstance(figure, Undefined):
        return "undefined"
    exact = numerals.fraction(figure.value)
    if isinstance(figure, Estimate) or len(exact) > 24:
        exact = f"≈ {numerals.significant(figure.value, 4)}"
    return exact.replace("-", "−")


def _net(net: Figure) -> str:
    gain = not isinstance(net, Formula) and net.value is not None and net.value > 0
    return f"({'+' * gain}{_spelled(net)})"


def _place(twigs: list[_Twig], top: float) -> None:
    """A node shares its row with its first branch."""
    rows: list[list[_Twig]] = []
    for twig in twigs:
        if not (twig.parent and twig.parent.children[0] is twig):
            rows.append([])
        rows[-1].append(twig)
    for row in rows:
        y = top + max(max(twig.above, len(twig.chance) * LINE + 2) for twig in row)
        for twig in row:
            twig.y = y
        # Only a leaf's box, and a loop under a taller box, can meet the row below.
        top = y - 9 + (max(twig.height for twig in row) + 10 if row[-1].loops else row[-1].height - 1)
        top = max([top, *(y - 9 + twig.height for twig in row if len(twig.children) == 1)])
        top = max([top, *(y - 9 + twig.height - LINE for twig in row)])


def _ancestor(twig: _Twig) -> _Twig:
    found = twig.parent or twig
    while found.node is not twig.node and found.parent:
        found = found.parent
    return found


def _draw_node(sheet: Canvas, twig: _Twig, left: float, width: float) -> None:
    node, drawn_here = twig.node, not (twig.branch and twig.branch.repeats)
    if node.kind == "end":
        net = node.net.value if node.net and node.net.value is not None else 0
        fill, colour = ("#e6f3f2", TEAL) if net > 0 else ("#fbeeec", RED) if net < 0 else (TINT, GREY)
        sheet.box(left, twig.y - 9, width, twig.height, fill, fill, radius=9)
    elif drawn_here:
        fill, colour = (NAVY if node.kind == "chance" else TEAL), "white"
        sheet.box(left, twig.y - 9, width, twig.height, fill, fill)
    else:
        colour = GREY
        sheet.box(left, twig.y - 9, width, twig.height, "white", TEAL if twig.loops else RULE)
    for row, line in enumerate(twig.text):
        sheet.text(left + _PAD, twig.y + 3.7 + row * LINE, line, colour, bold=bool(twig.children) and row == 0)


def _draw_branch(sheet: Canvas, twig: _Twig, parent: _Twig, start: float, end: float, chances: float) -> None:
    trunk = start + _TRUNK
    way = [(start, twig.y)] if twig.y == parent.y else [(trunk, parent.y), (trunk, twig.y)]
    sheet.line([*way, (end, twig.y)], "#8d99a6")
    for row, line in enumerate(reversed(twig.label)):
        sheet.text(trunk + 7, twig.y - 4 - row * LINE, line, INK)
    for row, line in enumerate(reversed(twig.chance)):
        sheet.text(end - 12 - chances / 2, twig.y - 4 - row * LINE, line, NAVY, bold=True, centred=True)
