"""How a deal leads from one level to the next: values go back along it, and probabilities forward.

A value is always multiplied by the ways to deal its column, and a probability never is. So a cell that cannot be dealt
needs no care: its value is 0, and its probability meets only counts of 0.
"""

from __future__ import annotations

from collections.abc import Callable
from math import comb, factorial
from typing import Any, NamedTuple

import numpy as np

from certify.cluster import cores, on_all_cores
from certify.engines.hands.build import Tables
from certify.engines.hands.compiled import Array, compiled, summed
from certify.engines.hands.flow import Stage
from certify.engines.hands.readings import blocks

_LIMB = 24  # bits, so that the sum of any number of them that can arise fits a word
_CELLS = 4_000_000  # in a block
_WORTH_SHARING = 300_000_000  # additions


def branching(tables: Tables, stage: Stage) -> int:
    """The number of equally likely ways on from each cell of a deal or a showdown."""
    seen = stage.rows + stage.columns
    after = stage.following[0].rows + stage.following[0].columns - seen if stage.following else 0
    return comb(tables.deck.size - seen, stage.last_hand.size if stage.last_hand else after)


def orderings(stage: Stage) -> int:
    """Probability goes forward a card at a time, and so meets each deal in so many orders."""
    return factorial(stage.following[0].rows - stage.rows) if stage.is_deal and stage.rows + stage.columns else 1


class _Card(NamedTuple):
    """By row and card: the longer row that they make, the copies of the card left, and the renaming that is needed."""

    rows: Array
    copies: Array
    renamings: Array

    def of(self, block: slice) -> _Card:
        return _Card(self.rows[block], self.copies[block], self.renamings[block])


class Steps:
    def __init__(self, tables: Tables) -> None:
        self.tables, self.deck = tables, tables.deck
        self._cards: dict[object, _Card] = {}

    def back(self, stage: Stage, values: Array, kind: Any) -> Array:
        """For each line, the sum of the values of those that it leads to."""
        (after,), tables = stage.following, self.tables
        if after.level == stage.level:
            return values
        level = tables.level(after)
        if after.columns > stage.columns:
            cells = blocks(level.shape[0], 1 + _CELLS // level.shape[1])
            if (line_of := level.line_of) is None:
                return np.asarray(values.reshape(level.shape).sum(axis=1, dtype=kind))

            def added(limbs: Array) -> Array:
                sums = on_all_cores(lambda block: summed(line_of[block], limbs), cells, "finding best play")
                return np.concatenate([each for _, each in sums])

            return _by_limbs(added, values, kind)
        if not stage.rows + stage.columns:
            return np.array(
                [self.deck.classes(tables.pools[after.rows]).members.astype(kind) @ values.astype(kind)], kind
            )
        for dealt, rows in enumerate(range(after.rows - 1, stage.rows - 1, -1), 1):
            values = _by_limbs(lambda limbs, rows=rows: self._step(stage, rows, limbs, forward=False), values, kind)  # type: ignore[misc]
            values = values // dealt if dealt > 1 else values
        return values.astype(kind, copy=False)

    def forward(self, stage: Stage, masses: Array, kind: Any) -> Array:
        (after,), tables = stage.following, self.tables
        if after.level == stage.level:
            return masses
        level, masses = tables.level(after), masses.astype(kind, copy=False)
        if after.columns > stage.columns:
            if level.line_of is None:
                return np.repeat(masses, level.shape[1])
            found = np.zeros(level.size, kind)
            for some in np.array_split(np.flatnonzero(masses), 1 + level.line_of.size // _CELLS):
                np.add.at(found, level.line_of[some].ravel(), np.repeat(masses[some], level.shape[1]))
            return found
        if not stage.rows + stage.columns:
            return np.asarray(self.deck.classes(tables.pools[after.rows]).members.astype(kind) * masses)
        for rows in range(stage.rows, after.rows):
            masses = _by_limbs(lambda limbs, rows=rows: self._step(stage, rows, limbs, forward=True), masses, kind)  # type: ignore[misc]
        return masses

    def _step(self, stage: Stage, rows: int, given: Array, *, forward: bool) -> Array:
        """Between the rows of so many cards and those of one more."""
        (after,), deck, tables = stage.following, self.deck, self.tables
        pools, columns = tables.pools[after.rows][: rows + 1], deck.hands(stage.columns)
        card = self._card(tables.pools[rows] if rows == stage.rows else pools[:-1], pools, renames=bool(stage.columns))
        line_of = tables.level(after).line_of if rows + 1 == after.rows else None
        lines = np.zeros((0, 0), np.int32) if line_of is None else line_of
        renamed, count = deck.places(deck.renamings[:, columns]).astype(np.uint32), len(card.rows)
        if not forward:
            found = np.zeros((count, len(columns)), np.int64)

            def back(block: slice) -> None:
                _carry(*card.of(block), renamed, lines, found[block], given, False)

            list(on_all_cores(back, blocks(count, 1 + _CELLS // deck.none // len(columns)), "finding best play"))
            return found.ravel()
        size = deck.classes(pools).count * len(columns) if line_of is None else tables.level(after).size

        def onward(block: slice) -> Array:
            own = np.zeros(size, np.int64)
            _carry(*card.of(block), renamed, lines, given.reshape(count, -1)[block], own, True)
            return own

        if card.rows.size * len(columns) < _WORTH_SHARING:
            return onward(slice(None))
        parts = [slice(0), *blocks(count, -(-count // cores()))]
        return np.asarray(sum(own for _, own in on_all_cores(onward, parts, "following play")))

    def _card(self, before: tuple[int, ...], after: tuple[int, ...], *, renames: bool) -> _Card:
        if (key := (before, after, renames)) not in self._cards:
            shorter, longer, cards = self.deck.classes(before).cards, self.deck.classes(after), self.deck.hands(1)
            rows, copies = longer.of_joined(shorter, cards), self.deck.ways(shorter, cards).astype(np.int32)
            renamings = np.zeros(rows.shape, np.uint8)
            if renames:
                deals = np.hstack([np.repeat(shorter, len(cards), axis=0), np.tile(cards, (len(shorter), 1))])
                renamings = longer.to_standard(deals, rows.ravel()).reshape(rows.shape)
            self._cards[key] = _Card(rows, copies, renamings)
        return self._cards[key]


def _by_limbs(linear: Callable[[Array], Array], numbers: Array, kind: Any) -> Array:
    """A compiled loop takes numbers of any size a few bits at a time."""
    if kind is not object:
        return linear(numbers.astype(np.int64, copy=False))
    numbers = numbers.astype(object)
    if np.abs(numbers).max(initial=0) < 1 << _LIMB:
        return linear(numbers.astype(np.int64)).astype(object)
    low = linear((numbers & (1 << _LIMB) - 1).astype(np.int64)).astype(object)
    found: Array = low + (_by_limbs(linear, numbers >> _LIMB, kind) << _LIMB)
    return found


@compiled
def _carry(
    longer: Array,
    copies: Array,
    renamings: Array,
    renamed: Array,
    lines: Array,
    cells: Array,
    far: Array,
    forward: bool,
) -> None:
    """`cells` are those of the shorter rows, and `far` is by line of the longer. One is added to from the other."""
    width = renamed.shape[1]
    for row in range(len(longer)):
        near = cells[row]
        for card in range(longer.shape[1]):
            ways, to, after = copies[row, card], renamed[renamings[row, card]], longer[row, card]
            if not ways:
                continue
            if len(lines):
                own = lines[after]
                if forward:
                    for column in range(width):
                        far[np.uint32(own[to[column]])] += ways * near[column]
                else:
                    for column in range(width):
                        near[column] += ways * far[np.uint32(own[to[column]])]
            elif forward:
                for column in range(width):
                    far[np.uint64(after * width + to[column])] += ways * near[column]
            else:
                for column in range(width):
                    near[column] += ways * far[np.uint64(after * width + to[column])]
