"""Counts work from the size of what was computed, so that every machine stops at the same place."""

from __future__ import annotations

from certify.graph.equipment import number_of_draws
from certify.graph.nodes import Graph

# A unit is about ten microseconds on a slow machine.
_A_WAGER, _AN_END, _A_NODE, _A_HAND, _A_MOVE = 80, 2, 10, 3, 4
_TABLES = 300_000  # a game of tabulated deals, whose few nodes say nothing of its size
# With splits: the simulated figures; a state laid out and weighed for every shoe; a state played again.
_SAMPLES, _A_SPOT, _A_SPOT_AGAIN = 60_000, 17, 3
_ALLOWANCES_FOR_SPLITS = 12


class Allowance:
    def __init__(self, units: int | None) -> None:
        self.units, self.spent = units, 0
        self._on_splits = 0
        self._built: set[Graph] = set()

    @property
    def is_used_up(self) -> bool:
        return self.units is not None and self.spent >= self.units

    @property
    def splits_are_too_costly(self) -> bool:
        """Even for single changes: each large shoe takes many seconds, and keeps hundreds of megabytes."""
        return self.units is not None and self._on_splits > _ALLOWANCES_FOR_SPLITS * self.units

    def renew(self) -> None:
        self.spent = 0

    def charge_moves(self, moves: int) -> None:
        self.spent += _A_MOVE * moves

    def charge(self, graph: Graph | None = None) -> None:
        """For settling one wager on the graph, and for building it if it is new."""
        self.spent += _A_WAGER
        if graph is None:
            return
        if graph.tables:
            self.spent += _TABLES
            return
        if graph.splits:
            cost = _SAMPLES + (_A_SPOT_AGAIN if graph in self._built else _A_SPOT) * len(graph.splits.spots)
            self._built.add(graph)
            self.spent, self._on_splits = self.spent + cost, self._on_splits + cost
            return
        self.spent += _AN_END * len(graph.ends)
        branches = sum(len(node.targets) for node in graph.nodes)
        if graph not in self._built:
            self._built.add(graph)
            self.spent += _A_NODE * len(graph.nodes) + branches + _A_HAND * _hands(graph)
        elif graph.player.program.choice_ahead:
            self.spent += branches  # best play is found anew for each pay table


def _hands(graph: Graph) -> int:
    """Each draw lists its results at least once, however few nodes they merge into."""
    dealer, hands = graph.player.dealer, 0
    for key in {key[0]: key for key in graph.keys}.values():
        point, worlds, _ = graph.player.position(key)
        drawing = dealer.drawing(point, worlds[0][0])
        if drawing and not drawing.unread:
            hands += number_of_draws(*dealer.source(point, worlds[0][0], drawing), drawing.size)
    return hands
