"""Where play is sure to end."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from certify.diagnostics import InputError
from certify.markov.components import components
from certify.play.graph import ChoiceNode, EndNode, StateGraph
from certify.play.replay import Replay, shortest_path


def ways_out(
    graph: StateGraph, members: Sequence[int], allowed: Mapping[int, Sequence[int]], doomed: set[int]
) -> dict[int, int]:
    """For each node of one loop from which play can surely leave it, a branch that leads towards the way out.

    `allowed` has the branches that each choice may take. Nodes outside are safe unless `doomed`.
    """
    nodes, inside = graph.nodes, set(members)
    while True:
        lost = set(members) - inside
        sources: dict[int, list[tuple[int, int]]] = {}
        for node in members:
            targets = nodes[node].targets
            safe = [
                at
                for at in allowed.get(node, range(len(targets)))
                if not (targets[at] in doomed or targets[at] in lost)
            ]
            if node in inside and (node in allowed or len(safe) == len(targets)):
                for at in safe:
                    sources.setdefault(targets[at], []).append((node, at))
        found: dict[int, int] = {}
        pending = [target for target in sources if target not in inside]
        for target in pending:
            for node, at in sources.get(target, ()):
                if node not in found:
                    found[node] = at
                    pending.append(node)
        if len(found) == len(inside):
            return found
        inside = set(found)


def every_choice(graph: StateGraph, members: Sequence[int]) -> dict[int, Sequence[int]]:
    return {node: range(len(graph.nodes[node].targets)) for node in members if type(graph.nodes[node]) is ChoiceNode}


def doomed_nodes(graph: StateGraph, loops: list[list[int]]) -> set[int]:
    """Those from which no way of playing is sure to end. It is an error if play starts at one."""
    doomed: set[int] = set()
    for members in reversed(loops):
        node = graph.nodes[members[0]]
        if type(node) is not EndNode and (doomed or len(members) > 1 or members[0] in node.targets):
            doomed |= set(members) - ways_out(graph, members, every_choice(graph, members), doomed).keys()
    if 0 in doomed:
        raise _never_ends(graph, doomed)
    return doomed


def _never_ends(graph: StateGraph, doomed: set[int]) -> InputError:
    inner = [[t for t in node.targets if t in doomed] if at in doomed else [] for at, node in enumerate(graph.nodes)]
    trap = set(components(inner)[-1])
    phases = {each.name: each for each in (graph.player.program.phases[graph.keys[node][0]] for node in sorted(trap))}
    replay = Replay(graph, shortest_path(inner.__getitem__, trap.__contains__))
    message = f"play may never end: it can go round `{'`, `'.join(phases)}` for ever"
    hint = "add a case that leaves the loop, or check the condition that should"
    if any(getattr(each, "strategy", None) for each in graph.player.program.instructions):
        hint = f"check that the strategy makes a choice that leaves the loop; or {hint}"
    error = InputError("never-ends", message, next(iter(phases.values())).span, hint)
    return replay.example.explaining(error, graph.player)
