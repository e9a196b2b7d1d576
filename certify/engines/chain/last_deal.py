"""Counts a large last deal in numpy.

Applies when no later draw depends on which cards this one takes. Every hand of the full shoe is then listed and
grouped by its readings once; for each state the hands are only weighed by the cards that are left.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable
from functools import cmp_to_key
from math import factorial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from certify.diagnostics import InputError
from certify.engines.chain.showdown import Showdown
from certify.evaluate.compiler import Evaluator
from certify.evaluate.operators import order
from certify.evaluate.values import Pool, Value
from certify.play.dealer import Drawing
from certify.play.equipment import Classes, draws
from certify.play.state import State, StateLayout, attempt

Numbers = NDArray[Any]

_in_order = cmp_to_key(order)


class LastDeal:
    """The caller has checked that `cards ** size` fits in 63 bits, which bounds every product and sum here."""

    def __init__(self, layout: StateLayout, classes: Classes, drawing: Drawing) -> None:
        self.size = size = drawing.size
        representatives = layout.representatives(drawing.then, drawing.name)
        place = {item: at for at, item in enumerate(classes.items)}
        alike: dict[Pool, list[int]] = {}
        for hand, _, _ in draws(classes, classes.full, size, with_rest=False):
            alike.setdefault(representatives[hand], []).extend(map(place.__getitem__, hand))
        self.hands = list(alike)
        self.starts = np.cumsum([0, *(len(places) // size for places in alike.values())])[:-1]
        cards = np.concatenate([np.array(places, dtype=np.intp) for places in alike.values()]).reshape(-1, size).T
        earlier = np.zeros_like(cards)  # copies of the same card earlier in the hand
        for column in range(1, size):
            earlier[column] = np.where(cards[column] == cards[column - 1], earlier[column - 1] + 1, 0)
        self.cells = np.ascontiguousarray(cards * size + earlier)
        self.orders = factorial(size) // np.prod(earlier + 1, axis=0, dtype=np.int64)
        self.cases = _Cases(layout, drawing, self.hands)
        self.rows: dict[Hashable, tuple[Numbers, dict[int, int]]] = {}

    def ways(self, left: tuple[int, ...]) -> Numbers:
        """For each group of hands."""
        falling = np.maximum(np.array(left, dtype=np.int64)[:, None] - np.arange(self.size), 0).ravel()
        sequences = self.orders.copy()
        for column in self.cells:
            sequences *= falling.take(column)
        counts: Numbers = np.add.reduceat(sequences, self.starts) // factorial(self.size)
        return counts

    def branches(
        self, left: tuple[int, ...], rest: State, key: Hashable, follow: Callable[[Pool], int]
    ) -> dict[int, int]:
        """The number of ways to reach each node. `mark` stands for `rest`, the state but for this deal."""
        if key not in self.rows:
            self.rows[key] = (self.cases.of_hands(rest), {})
        (cases, targets), ways = self.rows[key], self.ways(left)
        # Only hands that can be dealt are followed: an impossible one may break the rules.
        possible = np.flatnonzero(ways)
        present, first, places = np.unique(cases[possible], return_index=True, return_inverse=True)
        sums = np.zeros(len(present), dtype=np.int64)
        np.add.at(sums, places, ways[possible])
        found: dict[int, int] = {}
        for case, hand, count in zip(present.tolist(), possible[first].tolist(), sums.tolist(), strict=True):
            if case not in targets:
                targets[case] = follow(self.hands[hand])
            found[targets[case]] = found.get(targets[case], 0) + count
        return found


class _Cases:
    """Numbers the hands, the same where a showdown cannot tell them apart."""

    def __init__(self, layout: StateLayout, drawing: Drawing, hands: list[Pool]) -> None:
        self.each_its_own = self.plain = np.arange(len(hands), dtype=np.int64)
        self.ladders: list[tuple[list[Any], Numbers, Evaluator]] = []
        showdown = Showdown(layout.relevance, drawing.then, drawing.name)
        if not showdown.applies:
            return
        states = [[hand] * len(layout.slots) for hand in hands]
        try:
            ladders = [
                (_ladder(list(map(layout.compiler.value(mine), states))), other) for mine, other in showdown.compared
            ]
        except InputError:
            return  # some hand has no place in the order
        self.ladders = [(*ladder, layout.compiler.value(other)) for ladder, other in ladders]
        readings = [layout.compiler.value(each) for each in showdown.plain]
        codes: dict[Hashable, int] = {}
        self.plain = np.array([codes.setdefault(tuple(attempt(r, s) for r in readings), len(codes)) for s in states])

    def of_hands(self, rest: State) -> Numbers:
        cases = self.plain
        for rungs, places, other in self.ladders:
            try:
                known = _in_order(other(rest))
                cases = 3 * cases + (places >= bisect_left(rungs, known)) + (places >= bisect_right(rungs, known))
            except InputError:
                return self.each_its_own
        return cases


def _ladder(values: list[Value]) -> tuple[list[Any], Numbers]:
    """The distinct values in order, and the place of each value among them."""
    distinct = sorted(dict.fromkeys(values), key=_in_order)
    order(distinct[0], distinct[0])
    places = {value: place for place, value in enumerate(distinct)}
    return list(map(_in_order, distinct)), np.array([places[value] for value in values])
