"""The deals at one point of play: a row for each suit class of one pool, a column for each hand of the other."""

from __future__ import annotations

import numpy as np

from certify.engines.hands.hands import Array, NumberedDeck
from certify.engines.hands.profiles import inputs_of
from certify.engines.hands.terms import COLUMN, ROW, Cards, places_of

_CELLS = 100_000  # in a block: enough to repay numpy's overhead, few enough to stay in the processor's cache


class Grid:
    def __init__(self, deck: NumberedDeck, rows: int, columns: int) -> None:
        self.deck, self.rows, self.columns = deck, deck.hands(rows), deck.hands(columns)
        self.shape = (len(self.rows.members), self.columns.count)
        self.unseen = deck.size - rows - columns

    def __reduce__(self) -> tuple[type[Grid], tuple[NumberedDeck, int, int]]:
        return Grid, (self.deck, self.rows.size, self.columns.size)

    def blocks(self, width: int = 1) -> list[slice]:
        """`width` is the work in a row, where that is more than its columns."""
        step = max(1, _CELLS // max(width, self.shape[1]))
        return [slice(start, min(start + step, self.shape[0])) for start in range(0, self.shape[0], step)]

    def cards(self, cards: Cards, block: slice | Array) -> list[Array]:
        """An array for each card in view, the row's first, shaped to spread over the block."""
        in_rows = [self.rows.standard[place][block, None] for place in places_of(cards, ROW)]
        return in_rows + [self.columns.cards[place][None, :] for place in places_of(cards, COLUMN)]

    @property
    def in_view(self) -> Cards:
        return frozenset(
            (role, n) for role, hands in ((ROW, self.rows), (COLUMN, self.columns)) for n in range(hands.size)
        )

    def inputs(self, cards: Cards, block: slice | Array) -> Array:
        return inputs_of(self.deck, self.cards(cards, block), len(places_of(cards, ROW)))

    def possible(self, block: slice) -> Array:
        """False where a card would be in both pools."""
        held = self.deck.mask([each[block] for each in self.rows.standard])
        found: Array = (np.broadcast_to(held, block.stop - block.start)[:, None] & self.columns.masks) == 0
        return found
