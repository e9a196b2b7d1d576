"""Counts a last hand of one or two cards of its own, which may share any number of the row's.

Each row lists every such hand once, and tallies it under each of its cards. A column's count is the row's, less the
hands that hold one of the column's cards.
"""

from __future__ import annotations

from itertools import combinations

import numpy as np

from certify import progress
from certify.cluster import cluster_map, on_all_cores
from certify.engines.hands.grid import Grid
from certify.engines.hands.hands import Array
from certify.engines.hands.profiles import inputs_of
from certify.engines.hands.terms import Cards

_DOING = "counting the last hand"
_BATCH = 64  # blocks in one task for a cluster


class Listing:
    """`kinds` are by input of the last hand. `compared` has its rungs, those of the pool in view, and that pool."""

    def __init__(
        self, grid: Grid, shared: Cards, size: int, kinds: Array, compared: tuple[Array, Array, Cards] | None
    ) -> None:
        self.grid, self.shared, self.compared = grid, shared, compared
        self.own = Grid(grid.deck, grid.rows.size, size)
        self.kinds, self.width = kinds.astype(np.intp), int(kinds.max()) + 1
        self.pairs = [grid.deck.rising_number(two) for two in combinations(grid.columns.cards, 2) if size == 2]

    def counts(self) -> Array:
        """By kind (each as below, level and above, if compared), row and column. No count passes 1,378."""
        counts = np.zeros((self.width * (3 if self.compared else 1), *self.grid.shape), dtype=np.int16)
        blocks = self.grid.blocks(2 * self.own.shape[1])
        spread = cluster_map.get()
        if spread is None:
            for block, found in on_all_cores(self.of_block, blocks, _DOING):
                counts[:, block] = found
            return counts
        batches = [blocks[start : start + _BATCH] for start in range(0, len(blocks), _BATCH)]
        for batch, found in zip(batches, spread(self.of_blocks, batches), strict=True):
            progress.report(_DOING, batch[-1].stop / self.grid.shape[0])
            counts[:, batch[0].start : batch[-1].stop] = found
        return counts

    def of_blocks(self, blocks: list[slice]) -> Array:
        return np.concatenate([self.of_block(block) for block in blocks], axis=1)

    def levels(self, inputs: Array, block: slice) -> tuple[Array, Array, Array]:
        """Few rungs occur in a row. This numbers them: each hand's, and the levels below and up to each column's."""
        rows = len(inputs)
        if not self.compared:
            return np.zeros(inputs.shape, np.intp), np.zeros((rows, 1), np.intp), np.ones((rows, 1), np.intp)
        own, theirs, pool = self.compared
        height = int(max(own.max(), theirs.max())) + 2
        starts = np.arange(rows)[:, None] * height
        mine, known = own.take(inputs) + starts, theirs.take(self.grid.inputs(pool, block)) + starts
        occurs = np.zeros((rows, height), dtype=np.int16)
        occurs.ravel()[mine + 1] = 1
        below = np.cumsum(occurs, axis=1, dtype=np.int16).ravel()
        return below.take(mine), below.take(known), below.take(known + 1)

    def of_block(self, block: slice) -> Array:
        grid, cards, rows = self.grid, self.own.columns.cards, block.stop - block.start
        held = grid.cards(self.shared, block)
        inputs = inputs_of(grid.deck, [*held, *(each[None, :] for each in cards)], len(held))
        inputs, dealt = np.broadcast_to(inputs, (rows, len(cards[0]))), self.own.possible(block)
        level, below, up_to = self.levels(inputs, block)
        kinds, height, every = self.kinds.take(inputs), int(level.max()) + 2, grid.deck.size
        # By kind, level, row and card: the hands under that level that hold the card. The last card is in every hand.
        tally = np.zeros((self.width, height, rows, every + 1), dtype=np.int16)
        layer, row_starts = rows * (every + 1), np.arange(rows)[:, None] * (every + 1)
        cell = (kinds * height + level + 1) * layer + row_starts
        for card in (*cards, every):
            np.add.at(tally.ravel(), (cell + card).ravel(), dealt.ravel().astype(np.int16))
        for step in range(1, height):
            tally[:, step] += tally[:, step - 1]
        bounds = [below, up_to] if self.compared else []
        found = np.zeros((self.width, len(bounds) + 1, rows, grid.shape[1]), dtype=np.int16)
        flat = tally.reshape(self.width, -1)
        for side, bound in enumerate([*bounds, np.full((rows, 1), height - 1)]):
            start = bound.astype(np.intp) * layer + row_starts
            found[:, side] = flat.take(start + every, axis=1)
            for card in grid.columns.cards:
                found[:, side] -= flat.take(start + card, axis=1)
            for both in self.pairs:  # taken off twice
                under = level.take(both, axis=1) < bound
                found[:, side] += under & (kinds.take(both, axis=1) == np.arange(self.width)[:, None, None])
        found[:, 1:] = np.diff(found, axis=1)
        found *= grid.possible(block)
        return found.reshape(-1, rows, grid.shape[1])
