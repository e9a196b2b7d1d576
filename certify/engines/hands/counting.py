"""Counts the last hand of each case beside every cell. Here it is simply dealt, which suits a card or two."""

from __future__ import annotations

from math import comb

import numpy as np

from certify.engines.hands.compiled import Array, compiled, count_type
from certify.engines.hands.flow import LastHand
from certify.engines.hands.readings import Deals, Reader


class Dealing:
    """The other ways to count have the same shape. `seen` is the number of cards in view."""

    def __init__(self, reader: Reader, last: LastHand, seen: int) -> None:
        self.reader, self.deck, self.last = reader, reader.deck, last
        self.cases, self.hands = reader.size(last.features), comb(reader.deck.size - seen, last.size)
        self.kind = count_type(self.hands)

    @property
    def width(self) -> int:
        """The size of the arrays made for each cell."""
        return len(self.deck.hands(self.last.size)) // 8

    def order(self, deals: Deals) -> Array | None:
        """A key by which the rows must come, if it matters."""
        return None

    def most_parts(self) -> int | None:
        """That memory allows at one time."""
        return None

    def for_a_part(self) -> Dealing:
        return self

    def counts(self, deals: Deals, possible: Array) -> Array:
        """By row, column and case. They are 0 for a cell that is not possible."""
        lasts, counts = self.deck.hands(self.last.size), np.zeros((*possible.shape, self.cases), self.kind)
        cases = np.broadcast_to(deals.with_lasts(lasts).combined(self.last.features), (*possible.shape, len(lasts)))
        _deal(self.deck.copies, deals.rows, deals.columns, possible, lasts, np.ascontiguousarray(cases), counts)
        return counts

    def example(self, deal: Deals, case: int) -> list[int]:
        """A last hand of this case, found by plain search; so a case that was miscounted as possible is caught."""
        return self._first_of(deal, self.deck.hands(self.last.size), case) or []

    def _first_of(self, deal: Deals, lasts: Array, case: int) -> list[int] | None:
        lasts = lasts[self.deck.ways(np.hstack([deal.rows, deal.columns]), lasts)[0] > 0]
        found = lasts[deal.with_lasts(lasts).combined(self.last.features).ravel() == case] if len(lasts) else lasts
        return list(found[0].tolist()) if len(found) else None


@compiled
def _deal(
    copies: Array, rows: Array, columns: Array, possible: Array, lasts: Array, cases: Array, counts: Array
) -> None:
    left, size = copies.copy(), lasts.shape[1]
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            left[rows[row, place]] -= 1
        for column in range(len(columns)):
            if not possible[row, column]:
                continue
            for place in range(columns.shape[1]):
                left[columns[column, place]] -= 1
            own, found = cases[row, column], counts[row, column]
            if size == 1:
                for card in range(len(lasts)):
                    found[np.uint32(own[card])] += left[card]
            else:
                for hand in range(len(lasts)):
                    ways, repeats = 1, 0
                    for place in range(size):
                        repeats = repeats + 1 if place and lasts[hand, place] == lasts[hand, place - 1] else 0
                        ways *= max(left[lasts[hand, place]] - repeats, 0)
                        if repeats:
                            ways //= repeats + 1
                    found[own[hand]] += ways
            for place in range(columns.shape[1]):
                left[columns[column, place]] += 1
        for place in range(rows.shape[1]):
            left[rows[row, place]] += 1
