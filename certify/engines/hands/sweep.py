"""Counts a last hand by inclusion and exclusion. Applies where it has at most five cards, shared ones included.

One table holds, for every set of cards, how many hands contain it. The hands that contain the shared cards and none
of the others in view are an alternating sum over that table. Where the hand is compared with one in view, the table
is filled in rising order, and each row is answered as its own hand is reached.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

import numpy as np

from certify import progress
from certify.engines.hands.grid import Grid
from certify.engines.hands.hands import Array, NumberedDeck
from certify.engines.hands.terms import Cards

_BATCH = 40_000  # hands or cells whose subsets are numbered at once


class Containing:
    """By set of cards and kind, how many hands entered so far contain the set. No count passes 2,598,960."""

    def __init__(self, deck: NumberedDeck, size: int, kinds: Array, fewest: int = 0) -> None:
        self.deck, self.hands = deck, deck.hands(size)
        self.kinds, self.width = kinds.take(self.hands.class_of), int(kinds.max()) + 1
        self.starts = np.cumsum([0, *(comb(deck.size, n) for n in range(size + 1))])
        self.table = np.zeros((self.starts[-1], self.width), dtype=np.int32)
        self.subsets = [some for n in range(fewest, size + 1) for some in combinations(range(size), n)]

    def cells_of(self, hands: Array | slice) -> Array:
        cards, kinds = [each[hands] for each in self.hands.cards], self.kinds[hands]
        numbers = (
            self.starts[len(some)] + self.deck.rising_number([cards[at] for at in some]) for some in self.subsets
        )
        return np.stack([number * self.width + kinds for number in numbers], axis=1)

    def enter(self, cells: Array) -> None:
        np.add.at(self.table.ravel(), cells.ravel(), np.int32(1))

    def enter_all(self) -> None:
        for start in range(0, self.hands.count, _BATCH):
            self.enter(self.cells_of(slice(start, start + _BATCH)))

    def terms(self, grid: Grid, shared: Cards, rows: slice | Array, count: int) -> tuple[Array, Array]:
        """The table's rows in each cell's sum, those to add and those to subtract, each by term, row and column."""
        held, others = grid.cards(shared, rows), grid.cards(grid.in_view - shared, rows)
        signed: tuple[list[Array], list[Array]] = ([], [])
        for size in range(self.hands.size - len(held) + 1):
            for some in combinations(others, size):
                number = self.starts[len(held) + size] + self.deck.number([*held, *some])
                signed[size % 2].append(np.broadcast_to(number, (count, grid.shape[1])))
        added, taken = (np.array(each, dtype=np.intp).reshape(-1, count, grid.shape[1]) for each in signed)
        return added, taken

    def summed(self, added: Array, taken: Array) -> Array:
        """By kind, row and column."""
        plus, minus = (self.table.take(each, axis=0).sum(axis=0, dtype=np.int32) for each in (added, taken))
        counts: Array = np.moveaxis(plus - minus, -1, 0)
        return counts


def _batches(grid: Grid) -> Iterator[slice]:
    step = max(1, _BATCH // grid.shape[1])
    return (slice(start, min(start + step, grid.shape[0])) for start in range(0, grid.shape[0], step))


def counted(grid: Grid, shared: Cards, full: Containing) -> Array:
    """By kind, row and column."""
    counts = np.zeros((full.width, *grid.shape), dtype=np.int32)
    for rows in _batches(grid):
        counts[:, rows] = full.summed(*full.terms(grid, shared, rows, rows.stop - rows.start)) * grid.possible(rows)
    return counts


def swept(grid: Grid, shared: Cards, empty: Containing, rungs: Sequence[Array]) -> Array:
    """By kind, then below, level and above, then row and column. `rungs` are by class of last hand, and by row."""
    own, theirs = rungs[0].take(empty.hands.class_of), rungs[1]
    rising = np.argsort(own.astype(np.int16 if own.max() < 2**15 else np.int32), kind="stable")
    reached, entered = own[rising], 0
    ready, first_ready = empty.cells_of(rising[:0]), 0
    counts = np.zeros((empty.width, 3, *grid.shape), dtype=np.int32)

    def enter_up_to(end: int) -> None:
        nonlocal entered, ready, first_ready
        while entered < end:
            if entered == first_ready + len(ready):
                ready, first_ready = empty.cells_of(rising[entered : entered + _BATCH]), entered
            cells = ready[entered - first_ready : end - first_ready]
            empty.enter(cells)
            entered += len(cells)

    by_rung = np.argsort(theirs, kind="stable")
    batches = [by_rung[each] for each in _batches(grid)]
    # A rung's rows must stay in one batch, since the table moves on past it.
    cuts = np.unique(np.searchsorted(theirs[by_rung], [theirs[rows[0]] for rows in batches]))
    for done, rows in enumerate(np.split(by_rung, cuts[1:])):
        progress.report("counting the last hand", done / len(cuts))
        added, taken = empty.terms(grid, shared, rows, len(rows))
        distinct, starts = np.unique(theirs[rows], return_index=True)
        ends = np.searchsorted(reached, np.array([distinct, distinct + 1]).T).tolist()
        for start, stop, steps in zip(starts.tolist(), [*starts[1:].tolist(), len(rows)], ends, strict=True):
            for side, end in enumerate(steps):
                enter_up_to(end)
                counts[:, side, rows[start:stop]] = empty.summed(added[:, start:stop], taken[:, start:stop])
    enter_up_to(len(rising))
    counts[:, 2] = counted(grid, shared, empty)
    counts[:, 1:] = np.diff(counts, axis=1)
    counts *= grid.possible(slice(0, grid.shape[0]))
    return counts.reshape(-1, *grid.shape)
