"""Kinds of card: from each node, the cards that no question still to come tells apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cache, reduce

from certify.engines.runs.course import Course, Stop
from certify.play.equipment import Classes, Stock


class Kinds:
    """A sorting of the shoe's items. Cards that are out are a *hand*: one integer, with a field for each kind."""

    def __init__(self, kind_of: tuple[int, ...], counts: Sequence[int]) -> None:
        self.kind_of, self.width = kind_of, sum(counts).bit_length()
        self.firsts = [kind_of.index(kind) for kind in range(max(kind_of) + 1)]
        self.full = [0] * len(self.firsts)
        for kind, count in zip(kind_of, counts, strict=True):
            self.full[kind] += count
        self.shifts, self.mask = [self.width * kind for kind in range(len(self.firsts))], (1 << self.width) - 1

    def counts(self, hand: int) -> list[int]:
        mask = self.mask
        return [hand >> shift & mask for shift in self.shifts]

    def units_in(self, coarser: Kinds) -> list[int]:
        """A card of each of these kinds, as a hand of those."""
        return [1 << coarser.shifts[coarser.kind_of[first]] for first in self.firsts]


class Sorter:
    def __init__(self, course: Course, stock: Stock) -> None:
        self.course, self.stock = course, stock
        self._counts = [count.numerator for count in stock.counts]
        self._made: dict[tuple[int, ...], Kinds] = {}
        self.one_kind = self._kinds([0] * len(stock.items))
        self.finest, self.class_of = cache(self._finest), cache(self._class_of)

    def _kinds(self, marks: Iterable[Hashable]) -> Kinds:
        numbers: dict[Hashable, int] = {}
        kind_of = tuple([numbers.setdefault(mark, len(numbers)) for mark in marks])
        if kind_of not in self._made:
            self._made[kind_of] = Kinds(kind_of, self._counts)
        return self._made[kind_of]

    def _finest(self, one: Kinds, other: Kinds) -> Kinds:
        return self._kinds(zip(one.kind_of, other.kind_of, strict=True))

    def _class_of(self, classes: Classes) -> list[int]:
        """For each item of the shoe."""
        return [classes.places[classes.key(item)] for item in self.stock.items]

    def targets_by_classes(self, stop: Stop) -> dict[tuple[int, ...], int]:
        assert stop.classes
        places = {item: place for place, item in enumerate(stop.classes.items)}
        return {tuple(map(places.__getitem__, drawn)): to for drawn, to in zip(stop.drawn, stop.targets, strict=True)}

    def _asked_at(self, stop: Stop) -> Kinds:
        if not (stop.classes and stop.drawing and stop.targets):
            return self.one_kind
        if stop.drawing.size == 1:
            return self._kinds(map(stop.targets.__getitem__, self.class_of(stop.classes)))
        beside: list[dict[tuple[int, ...], int]] = [{} for _ in stop.classes.items]
        for places, target in self.targets_by_classes(stop).items():
            for at in (places.index(each) for each in Counter(places)):
                beside[places[at]][places[:at] + places[at + 1 :]] = target
        marks = [frozenset(each.items()) for each in beside]
        return self._kinds(map(marks.__getitem__, self.class_of(stop.classes)))

    def by_node(self, fixed: Collection[int] = (), kinds: Kinds | None = None) -> dict[int, Kinds]:
        """The nodes in `fixed` keep `kinds`, though they may need less."""
        found, stops = dict[int, Kinds](), self.course.stops
        for loop in reversed(self.course.order):
            needed = dict.fromkeys(found[to] for node in loop for to in stops[node].targets if to in found)
            if kinds and loop[0] in fixed:
                found |= dict.fromkeys(loop, kinds)
            else:
                found |= dict.fromkeys(loop, reduce(self.finest, [*(self._asked_at(stops[n]) for n in loop), *needed]))
        return found
