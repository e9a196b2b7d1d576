"""Counts a large last deal in numpy.

Applies when no later draw depends on which cards this one takes. Every hand of the full shoe is then listed and
sorted by its readings once; for each state the hands are only weighed by the cards that are left.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from math import factorial

import numpy as np

from certify.evaluate.values import Pool, Value
from certify.graph.equipment import Classes, draws


class LastDeal:
    """The caller has checked that `cards ** size` fits in 63 bits, which bounds every product and sum here."""

    def __init__(self, classes: Classes, size: int, stand_ins: Mapping[Value, Value]) -> None:
        place = {item: at for at, item in enumerate(classes.items)}
        alike: dict[Pool, list[int]] = {}
        for hand, _, _ in draws(classes, classes.full, size):
            alike.setdefault(stand_ins[hand], []).extend(map(place.__getitem__, hand))
        self.hands = list(alike)
        self.starts = np.cumsum([0, *(len(places) // size for places in alike.values())])[:-1]
        cards = np.concatenate([np.array(places, dtype=np.intp) for places in alike.values()]).reshape(-1, size).T
        earlier = np.zeros_like(cards)  # copies of the same card earlier in the hand
        for column in range(1, size):
            earlier[column] = np.where(cards[column] == cards[column - 1], earlier[column - 1] + 1, 0)
        self.size = size
        self.cells = np.ascontiguousarray(cards * size + earlier)
        self.orders = factorial(size) // np.prod(earlier + 1, axis=0, dtype=np.int64)
        self.rows: dict[Hashable, tuple[np.ndarray, dict[int, int]]] = {}

    def branches(self, left: tuple[int, ...], rest: Hashable, follow: Callable[[Pool], int]) -> dict[int, int]:
        """The number of ways to reach each node. `rest` stands for all else that `follow` depends on."""
        falling = np.maximum(np.array(left, dtype=np.int64)[:, None] - np.arange(self.size), 0).ravel()
        sequences = self.orders.copy()
        for column in self.cells:
            sequences *= falling.take(column)
        ways = np.add.reduceat(sequences, self.starts) // factorial(self.size)
        if rest not in self.rows:
            self.rows[rest] = (np.full(len(self.hands), -1, dtype=np.int32), {})
        row, nodes = self.rows[rest]
        # Only hands that can be dealt are followed: an impossible one may break the rules.
        new = np.flatnonzero((row < 0) & (ways > 0))
        row[new] = [nodes.setdefault(follow(self.hands[at]), len(nodes)) for at in new.tolist()]
        sums = np.zeros(len(nodes) + 1, dtype=np.int64)
        np.add.at(sums, row, ways)
        return {node: count for node, count in zip(nodes, sums.tolist(), strict=False) if count}
