"""Deals the real shoe along the course of play, in whole numbers, one card count after another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from heapq import heappop, heappush
from itertools import combinations_with_replacement, groupby
from math import comb, factorial, perm, prod
from operator import mul
from typing import NamedTuple, TypeAlias

from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.runs.course import Course, Stop, runs_out
from certify.engines.runs.kinds import Kinds, Sorter
from certify.markov.components import components

Hands: TypeAlias = dict[int, int]  # the ordered ways to come to each


class Progress(NamedTuple):
    """What rounds that are added up together have in common."""

    seen: int = 0  # cards looked at
    unseen: int = 0
    length: int = 0
    orders: int = 1  # that their ways are out of
    ways: int | None = 1  # equally likely ones, as `ChanceNode` counts them


class Failure(Exception):
    """Real play comes to a node with an error."""

    def __init__(self, node: int, error: InputError) -> None:
        self.node, self.error = node, error


class Deal:
    """From one node. What comes to an end, or to one of `until`, is left in `stopped`."""

    def __init__(self, sorter: Sorter, kinds: Mapping[int, Kinds], start: int, until: Collection[int] = ()) -> None:
        self.course, self.sorter, self.kinds, self.until = sorter.course, sorter, kinds, until
        self.stopped: dict[tuple[int, Progress], Hands] = {}
        self.work = self.size = 0
        self._rank = _ranks(self.course)
        self._waiting: dict[tuple[int, Progress], Hands] = {}
        self._next: list[tuple[int, int, int, int, Progress]] = []
        self._entered = 0
        self._hands(start, Progress())[0] = 1

    def _hands(self, node: int, progress: Progress) -> Hands:
        stop = self.course.stops[node]
        into = self._waiting if stop.targets and node not in self.until else self.stopped
        if (found := into.get((node, progress))) is None:
            found = into[node, progress] = defaultdict(int)
            if into is self._waiting:
                self._entered += 1
                heappush(
                    self._next, (2 * progress.seen + progress.unseen, self._rank[node], self._entered, node, progress)
                )
        return found

    def run(self) -> Iterator[int]:
        """Yields the work done."""
        while self._next:
            *_, node, progress = heappop(self._next)
            if hands := self._waiting.pop((node, progress)):
                self.size += len(hands)
                self._take(node, self.course.stops[node], progress, hands)
                yield self.work
        self.stopped = {place: hands for place, hands in self.stopped.items() if hands}
        for node, _ in self.stopped:
            if error := self.course.stops[node].error:
                raise Failure(node, error)

    def _take(self, node: int, stop: Stop, before: Progress, hands: Hands) -> None:
        assert stop.drawing
        drawing, kinds, (seen, unseen, length, orders, ways) = stop.drawing, self.kinds[node], before
        size, left = drawing.size, self.course.cards - seen
        if drawing.equipment != self.course.shoe:
            after = Progress(
                seen,
                unseen,
                length + drawing.length,
                orders * sum(stop.weights),
                ways and drawing.ways and ways * drawing.ways,
            )
        elif drawing.turned_up:
            after = Progress(seen + size, unseen - size, length, orders * perm(left, size), ways)
        elif size > left - unseen:
            raise Failure(node, runs_out(self.course, stop))
        else:
            counted = (seen, unseen + size) if drawing.unread else (seen + size, unseen)
            orders *= 1 if drawing.unread else perm(left, size)
            after = Progress(*counted, length + drawing.length, orders, ways and ways * comb(left - unseen, size))
        by_kinds: dict[Kinds, list[tuple[Hands, int, tuple[tuple[int, int], ...], int]]] = {}
        for target, taken, weight in self._branches(stop, kinds):
            later = self.kinds[target]
            cards = sum(number << later.shifts[later.kind_of[kinds.firsts[kind]]] for kind, number in taken)
            by_kinds.setdefault(later, []).append((self._hands(target, after), cards, taken, weight))
        self.work += (len(hands) + 3) * sum(map(len, by_kinds.values()))
        counts = list(map(kinds.counts, hands))
        columns = [
            [full - each for each in column] for full, column in zip(kinds.full, zip(*counts, strict=True), strict=True)
        ]
        for later, branches in by_kinds.items():
            units = kinds.units_in(later)
            held = hands if later is kinds else [sum(map(mul, each, units)) for each in counts]
            for into, cards, taken, weight in branches:
                masses = hands.values() if weight == 1 else [weight * mass for mass in hands.values()]
                for kind, number in taken:
                    column = columns[kind] if number == 1 else [perm(each, number) for each in columns[kind]]
                    masses = list(map(mul, masses, column))
                for hand, mass in zip(held, masses, strict=True):
                    if mass:
                        into[hand + cards] += mass

    def _branches(self, stop: Stop, kinds: Kinds) -> Iterator[tuple[int, tuple[tuple[int, int], ...], int]]:
        """Each target, how many cards of which kinds lead there, and in how many orders."""
        assert stop.drawing
        if not stop.classes:
            yield from ((target, (), weight) for target, weight in zip(stop.targets, stop.weights, strict=True))
            return
        class_of, size = self.sorter.class_of(stop.classes), stop.drawing.size
        if size == 1:
            yield from ((stop.targets[class_of[first]], ((kind, 1),), 1) for kind, first in enumerate(kinds.firsts))
            return
        targets = self.sorter.targets_by_classes(stop)
        for some in combinations_with_replacement(range(len(kinds.firsts)), size):
            taken = tuple((kind, len(list(copies))) for kind, copies in groupby(some))
            target = targets[tuple(sorted([class_of[kinds.firsts[kind]] for kind in some]))]
            yield target, taken, factorial(size) // prod([factorial(number) for _, number in taken])


def _ranks(course: Course) -> dict[int, int]:
    """An order for nodes between which no card is dealt."""
    nodes = [node for loop in course.order for node in loop]
    if all(len(loop) == 1 and loop[0] not in course.stops[loop[0]].targets for loop in course.order):
        return {node: rank for rank, node in enumerate(nodes)}
    free = [stop.targets if stop.drawing and stop.drawing.equipment != course.shoe else [] for stop in course.stops]
    loops = components([*free, nodes], len(free))[1:]
    for first, *others in loops:
        if others or first in free[first]:
            raise Obstacle.because(
                "play can loop without a card", course.player.program.phases[course.stops[first].key[0]].span
            )
    return {node: rank for rank, (node,) in enumerate(loops)}
