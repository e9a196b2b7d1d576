"""Counts work from the size of what was computed, so that every machine stops at the same place."""

from __future__ import annotations

from collections.abc import Hashable
from math import prod

from certify.play.equipment import number_of_draws
from certify.play.graph import StateGraph

# A unit is five to ten microseconds on a slow machine.
A_MINUTE = 10_000_000
A_WAGER, _AN_END, _A_NODE, _A_HAND, _A_MOVE = 80, 2, 10, 3, 4
_MOST_COUNTED = 100_000  # hands, where a shortcut counts them without listing them
_TABLES, _CELLS_A_UNIT = 30_000, 12  # a game of tabulated deals, whose few nodes say nothing of its size
# With splits: the simulated figures; a state laid out and weighed for every shoe; a state played again.
_SAMPLES, _A_SPOT, _A_SPOT_AGAIN = 60_000, 17, 3
_MOST_ON_SPLITS = 12_000_000


class Allowance:
    def __init__(self, units: int | None) -> None:
        self.whole, self.units, self.spent = units, units, 0
        self._on_splits = 0
        self._done: set[Hashable] = set()

    @property
    def is_used_up(self) -> bool:
        return self.units is not None and self.spent >= self.units

    @property
    def splits_are_too_costly(self) -> bool:
        """Even for single changes: each large shoe takes many seconds, and keeps hundreds of megabytes."""
        return self.units is not None and self._on_splits > _MOST_ON_SPLITS

    def renew(self) -> None:
        """For a lesser task, which gets a quarter of the whole."""
        self.units, self.spent = self.whole and self.whole // 4, 0

    def charge_moves(self, moves: int) -> None:
        self.spent += _A_MOVE * moves

    def charge(self, graph: StateGraph | None = None, pays: Hashable = None, aim: Hashable = None) -> None:
        """For one wager, and for whatever of it is new: the graph, its `pays`, the `aim` that choices are made for."""
        self.spent += A_WAGER
        if graph is None:
            return
        built, settled, solved = (self._is_new(each) for each in (graph, (graph, "pays", pays), (graph, "aim", aim)))
        if graph.tables:
            cells = sum(prod(graph.tables.grid_of(stage).shape) for stage in graph.tables.stages)
            self.spent += (_TABLES + cells // _CELLS_A_UNIT) * (built + solved) // 2
        elif graph.splits:
            spots = len(graph.splits.spots) * (_A_SPOT if built else _A_SPOT_AGAIN)
            cost = _SAMPLES + spots if settled or solved else 0
            self.spent, self._on_splits = self.spent + cost, self._on_splits + cost
        elif settled or solved:
            chooses = solved and graph.player.program.choice_ahead
            self.spent += sum(len(node.targets) for node in graph.nodes) if built or chooses else 0
            self.spent += _A_NODE * len(graph.nodes) + _A_HAND * _hands(graph) if built else 0
            # Ends are sorted into kinds once for each wager, and a change of pays settles only the kinds.
            self.spent += len(graph.nodes) // 4 if not built else _AN_END * len(graph.ends)

    def _is_new(self, work: Hashable) -> bool:
        new = work not in self._done
        self._done.add(work)
        return new


def _hands(graph: StateGraph) -> int:
    """Each draw lists its results at least once, however few nodes they merge into."""
    dealer, hands = graph.player.dealer, 0
    for key in {key[0]: key for key in graph.keys}.values():
        point, worlds, _ = graph.player.position(key)
        drawing = dealer.drawing(point, worlds[0][0])
        if drawing and not drawing.unread:
            hands += number_of_draws(*dealer.source(point, worlds[0][0], drawing), drawing.size)
    return min(hands, _MOST_COUNTED) if graph.shortcuts else hands
