"""Strongly connected components: the loops of a graph."""

from __future__ import annotations

from collections.abc import Sequence


def components(successors: Sequence[Sequence[int]], root: int = 0) -> list[list[int]]:
    """Those reachable from `root`, each before all that it leads to. Tarjan's method, without recursion."""
    finished = len(successors) + 1
    low = [0] * len(successors)
    found: list[list[int]] = []
    open_nodes, path = [root], [(root, 1, iter(successors[root]))]
    low[root] = 1
    while path:
        node, place, remaining = path[-1]
        for target in remaining:
            if not low[target]:
                open_nodes.append(target)
                low[target] = len(open_nodes)
                path.append((target, len(open_nodes), iter(successors[target])))
                break
            if low[target] < low[node]:
                low[node] = low[target]
        else:
            path.pop()
            if low[node] == place:
                found.append(open_nodes[place - 1 :])
                del open_nodes[place - 1 :]
                for member in found[-1]:
                    low[member] = finished
            elif low[node] < low[path[-1][0]]:
                low[path[-1][0]] = low[node]
    return found[::-1]
