"""Deals every round of a small game with all its hands, for the figures that do not add up over hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Protocol, TypeAlias

from certify.engines.engine import WholeRounds
from certify.engines.shoe.shared_play import ShoeOrders
from certify.engines.shoe.state_space import StateSpace
from certify.engines.shoe.states import CHOICE, DRAW, SPLIT, HandState, Node, count_in

_Stopped: TypeAlias = Counter[
    tuple[tuple[HandState, ...], int, int]
]  # orders, by where each hand stops, cards and length

_MOST_STEPS = 1_500_000  # about a second


class Chooser(Protocol):
    space: StateSpace
    shoe: ShoeOrders

    def after_choosing(self, node: Node, *, splits_again: bool) -> HandState: ...
    def limit_of(self, split: HandState) -> int: ...
    def orders_left(self, node: Node) -> int: ...


class _TooMany(Exception):
    pass


class RoundLister:
    def __init__(self, play: Chooser) -> None:
        self.play, self.shoe, self.steps = play, play.shoe, 0
        self.hand, self.shared, self.shared_from = cache(self._hand), cache(self._shared), cache(self._shared_from)

    def chances(self) -> WholeRounds | None:
        """None if there are too many."""
        stopped: _Stopped = Counter()
        try:
            for (hand_state, out, length), ways in self.hand((self.play.space.root, 0), 0, False).items():
                rest = self._split((hand_state, out)) if hand_state.kind == SPLIT else {((hand_state,), out, 0): 1}
                stopped.update({(stops, gone, length + more): ways * n for (stops, gone, more), n in rest.items()})
            orders = self._finished(stopped)
        except _TooMany:
            return None
        return {result: Fraction(ways, self.shoe.rest[0]) for result, ways in sorted(orders.items())}

    def never_run_out(self, splits: Iterable[Node]) -> bool:
        """False too if that would take too long to find out."""
        try:
            return all(self._finished(self._split(node)).total() == self.play.orders_left(node) for node in splits)
        except _TooMany:
            return False

    def _spend(self, steps: int, cards: int = 0) -> None:
        self.steps += steps
        if self.steps > _MOST_STEPS or cards > self.shoe.depth:
            raise _TooMany

    def _hand(self, start: Node, gone: int, splits_again: bool) -> Counter[tuple[HandState, int, int]]:
        """As far as its end or a split. `gone` are the cards that the hand does not know to be out."""
        found, level = Counter[tuple[HandState, int, int]](), {(*start, 0): 1}
        while level:
            following = Counter[tuple[HandState, int, int]]()
            for (hand_state, out, length), ways in level.items():
                drawn = len(hand_state.edges[0].places) if hand_state.kind == DRAW else 0
                self._spend(2 + len(hand_state.edges), self.shoe.number_in(out + gone) + drawn)
                if hand_state.kind == CHOICE:
                    following[self.play.after_choosing((hand_state, out), splits_again=splits_again), out, length] += (
                        ways
                    )
                elif hand_state.kind != DRAW:
                    found[hand_state, out, length] += ways
                for cards, places, orders, target in hand_state.edges if hand_state.kind == DRAW else ():
                    if more := self.shoe.ways(places, out + gone):
                        following[target, out + cards, length + hand_state.length] += ways * orders * more
            level = following
        return found

    def _split(self, node: Node) -> _Stopped:
        (split, out), limit = node, self.play.limit_of(node[0])
        start = (split.targets[0], out - split.edges[0].cards)
        found: _Stopped = Counter()
        level: Mapping[tuple[tuple[HandState, ...], int, int, int], int] = {((), out, 0, 2): 1}
        while level:
            following = Counter[tuple[tuple[HandState, ...], int, int, int]]()
            for (stops, gone, length, hands), ways in level.items():
                if len(stops) == hands:
                    found[stops, gone, length] += ways
                    continue
                played = self.hand(start, gone - start[1], hands < limit)
                self._spend(2 * len(played))
                for (hand_state, own, more), n in played.items():
                    again = hand_state.kind == SPLIT
                    now = stops if again else tuple(sorted((*stops, hand_state), key=id))
                    following[now, gone + own - start[1], length + more, hands + again] += ways * n
            level = following
        return found

    def _finished(self, stopped: _Stopped) -> Counter[tuple[tuple[int, ...], int]]:
        found = Counter[tuple[tuple[int, ...], int]]()
        for (stops, gone, length), ways in stopped.items():
            # A hand that has lost already reads least, so there is little to remember of it for the others.
            starts = tuple(
                sorted({stop.targets[0] for stop in stops}, key=lambda each: (len(self.shared((each,))), id(each)))
            )
            finishes = self.shared_from(starts, gone)
            self._spend(len(finishes) * len(stops))
            for (exits, more), n in finishes.items():
                ends = sorted([stop.ends[exits[starts.index(stop.targets[0])]] for stop in stops])
                found[tuple(ends), length + more] += ways * n
        return found

    def _shared_from(self, starts: tuple[HandState, ...], gone: int) -> Counter[tuple[tuple[HandState, ...], int]]:
        shoe, found = self.shoe, Counter[tuple[tuple[HandState, ...], int]]()
        for (exits, places, length), orders in self.shared(starts).items():
            self._spend(1 + len(places))
            if ways := shoe.ways(places, gone):
                self._spend(0, cards := shoe.number_in(gone) + len(places))
                found[exits, length] += orders * ways * shoe.rest[cards]
        return found

    def _shared(self, starts: tuple[HandState, ...]) -> Counter[tuple[tuple[HandState, ...], tuple[int, ...], int]]:
        """Orders, by each start's exit, the classes of the cards and the length. All starts meet the same cards."""
        found = Counter[tuple[tuple[HandState, ...], tuple[int, ...], int]]()
        Dealt = tuple[tuple[str, int], ...]  # what an earlier start has drawn, by name
        level: Mapping[tuple[tuple[HandState, ...], HandState, int, int, Dealt, Dealt], int] = {
            ((), starts[0], 0, 0, (), ()): 1
        }
        while level:
            following = Counter[tuple[tuple[HandState, ...], HandState, int, int, Dealt, Dealt]]()
            for (exits, hand_state, out, length, dealt, unmet), ways in level.items():
                self._spend(2 + len(hand_state.edges))
                is_last = len(exits) + 1 == len(starts)
                if hand_state.kind != DRAW and is_last:
                    places = tuple(p for p in range(len(self.shoe.counts)) for _ in range(count_in(out, p)))
                    found[(*exits, hand_state), places, length] += ways
                    continue
                if hand_state.kind != DRAW:
                    following[(*exits, hand_state), starts[len(exits) + 1], out, length, dealt, dealt] += ways
                    continue
                name = self.play.space.draw_name(hand_state)
                met = next((at for at, each in enumerate(unmet) if each[0] == name), None)
                for cards, places, orders, target in hand_state.edges:
                    if met is None and self.shoe.ways(places, out):
                        noted = () if is_last else (*dealt, (name, cards))
                        following[exits, target, out + cards, length + hand_state.length, noted, unmet] += ways * orders
                    elif met is not None and cards == unmet[met][1]:
                        rest = unmet[:met] + unmet[met + 1 :]
                        following[exits, target, out, length, () if is_last else dealt, rest] += ways
            level = following
        return found
