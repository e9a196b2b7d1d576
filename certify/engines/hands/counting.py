"""Counts the last hand of each case beside every cell. Here it is simply dealt, which suits a card or two."""

from __future__ import annotations

from math import comb

import numpy as np

from certify.engines.hands.compiled import Array, compiled, count_type
from certify.engines.hands.flow import LastHand
from certify.engines.hands.numbering import numbered
from certify.engines.hands.readings import Deals, Reader
from certify.engines.hands.terms import COLUMN, ROW, has_role, places_of, readings_in


class Dealing:
    """The other ways to count have the same shape. `seen` is the number of cards in view."""

    def __init__(self, reader: Reader, last: LastHand, seen: int) -> None:
        self.reader, self.deck, self.last = reader, reader.deck, last
        self.cases, self.hands = reader.size(last.features), comb(reader.deck.size - seen, last.size)
        self.kind, self.seen = count_type(self.hands), seen
        # What reads the column is looked up once for all the rows that agree in the cards that it reads of them.
        self._wide = [f for f in last.features if any(has_role(each.cards, COLUMN) for each in readings_in([f]))]
        self._read = sorted({place for each in readings_in(self._wide) for place in places_of(each.cards, ROW)})

    @property
    def width(self) -> int:
        """The size of the arrays made for each cell."""
        repeats = self._wide and 2 * len(self._read) < self.seen
        return len(self.deck.hands(self.last.size)) // (32 if repeats else 8)

    @property
    def most_rows(self) -> int:
        """In a block, since arrays may be made for every set of a row's cards."""
        return 2**17 >> self.seen

    def order(self, deals: Deals) -> Array | None:
        """A key by which the rows must come, if it matters."""
        return None

    def most_parts(self) -> int | None:
        """That memory allows at one time."""
        return None

    def for_a_part(self) -> Dealing:
        return self

    def count(self, deals: Deals, possible: Array, found: Array) -> None:
        """Into `found`, which is by row, column and case and starts at 0. A cell that is not possible is left so."""
        lasts, features, rows = self.deck.hands(self.last.size), self.last.features, deals.rows
        places, firsts = numbered(np.zeros(len(rows), np.int8), *rows.T[self._read])
        parts = []
        for some, wide in ((deals, False), (Deals(self.reader, rows[firsts], deals.columns), True)):
            dealt, shape = some.with_lasts(lasts), (len(some.rows), len(deals.columns) if wide else 1, len(lasts))
            codes = {f: dealt.codes(f) if (f in self._wide) == wide else np.zeros((), np.uint8) for f in features}
            parts.append(
                np.ascontiguousarray(np.broadcast_to(self.reader.combined(features, codes.__getitem__), shape))
            )
        _deal(self.deck.copies, rows, deals.columns, possible, lasts, parts[0], parts[1], places, found)

    def example(self, deal: Deals, case: int) -> list[int]:
        """A last hand of this case, found by plain search; so a case that was miscounted as possible is caught."""
        return self._first_of(deal, self.deck.hands(self.last.size), case) or []

    def _first_of(self, deal: Deals, lasts: Array, case: int) -> list[int] | None:
        lasts = lasts[self.deck.ways(np.hstack([deal.rows, deal.columns]), lasts)[0] > 0]
        found = lasts[deal.with_lasts(lasts).combined(self.last.features).ravel() == case] if len(lasts) else lasts
        return list(found[0].tolist()) if len(found) else None


@compiled
def _deal(
    copies: Array, rows: Array, columns: Array, possible: Array, lasts: Array,
    narrow: Array, wide: Array, places: Array, counts: Array,
) -> None:  # fmt: skip
    """A hand's case is the sum of its entry in `narrow`, by row, and in `wide`, by the row's place and the column."""
    left, size = copies.copy(), lasts.shape[1]
    for row in range(len(rows)):
        for place in range(rows.shape[1]):
            left[rows[row, place]] -= 1
        for column in range(len(columns)):
            if not possible[row, column]:
                continue
            for place in range(columns.shape[1]):
                left[columns[column, place]] -= 1
            part = np.uint64(places[row])
            if size == 1:
                for card in range(len(lasts)):
                    counts[row, column, np.uint32(narrow[row, 0, card] + wide[part, column, card])] += left[card]
            else:
                for hand in range(len(lasts)):
                    ways, repeats = 1, 0
                    for place in range(size):
                        repeats = repeats + 1 if place and lasts[hand, place] == lasts[hand, place - 1] else 0
                        ways *= max(left[lasts[hand, place]] - repeats, 0)
                        if repeats:
                            ways //= repeats + 1
                    counts[row, column, np.uint32(narrow[row, 0, hand] + wide[part, column, hand])] += ways
            for place in range(columns.shape[1]):
                left[columns[column, place]] += 1
        for place in range(rows.shape[1]):
            left[rows[row, place]] += 1
