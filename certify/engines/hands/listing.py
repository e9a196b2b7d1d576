"""Counts a last hand of one or two cards of its own, such as the dealer's beside a board, against every column.

For each row the hands are listed once, from the weakest up. Those that hold no card of a column are all of them, less
those with either card, plus the one with both.
"""

from __future__ import annotations

from itertools import combinations

import numpy as np

from certify.engines.hands.compiled import Array, compiled
from certify.engines.hands.counting import Dealing
from certify.engines.hands.readings import Deals
from certify.engines.hands.terms import Contest


class Listing(Dealing):
    width = 1

    def count(self, deals: Deals, possible: Array, found: Array) -> None:
        deck, (reading, *compared) = self.deck, self.last.features
        lasts = deck.hands(self.last.size)
        dealt, most = deals.with_lasts(lasts), min(self.last.size, deals.columns.shape[1])

        def spread(given: Array, width: int) -> Array:
            return np.ascontiguousarray(np.broadcast_to(given.reshape(len(given), -1), (len(possible), width)))

        strengths, marks, cuts = np.zeros((1, 1), np.int16), np.zeros((1, 1), np.int16), list[int]()
        for each in (each for each in compared if isinstance(each, Contest)):
            first, second = self.reader.strengths[each]
            strengths, marks = dealt.by_class(first, each.first.cards), dealt.by_class(second, each.second.cards)
            cuts += each.cuts
        strengths, marks = spread(strengths, len(lasts)), spread(marks, len(deals.columns))
        rising = np.argsort(strengths, kind="stable")
        waiting = rising if np.array_equal(strengths, marks) else np.argsort(marks, kind="stable")
        ways = deck.ways(deals.rows, lasts)
        copies = np.hstack(
            [ways if n == self.last.size else deck.ways(deals.rows, deck.hands(n)) for n in range(most + 1)]
        )
        hands = (spread(dealt.codes(reading), len(lasts)), strengths, rising, ways, self._subsets(lasts, most))
        columns = (possible, marks, waiting, self._subsets(deals.columns, most))
        _list(*hands, *columns, copies, np.array(cuts, np.int64), found)

    def _subsets(self, hands: Array, most: int) -> Array:
        """For each hand, the number of its first card, of its second, and of both; 0 for those it lacks."""
        numbers, start = np.zeros((len(hands), 3), np.uint32), 1
        for size in range(1, most + 1):
            for at, places in enumerate(combinations(range(hands.shape[1]), size), 2 * size - 2):
                numbers[:, at] = start + self.deck.places(hands[:, places])
            start += len(self.deck.hands(size))
        return numbers


@compiled
def _list(
    kinds: Array, strengths: Array, rising: Array, ways: Array, parts: Array,
    possible: Array, marks: Array, waiting: Array, blockers: Array, copies: Array, cuts: Array, counts: Array,
) -> None:  # fmt: skip
    bands = len(cuts) + 1
    holding = np.empty((counts.shape[2] // bands, copies.shape[1]), np.int64)  # by kind and set of cards; 0 is idle
    every = np.empty(len(holding), np.int64)
    for row in range(len(counts)):
        for band in range(bands):
            entered = 0
            for kind in range(len(holding)):
                every[kind] = 0
                for part in range(holding.shape[1]):
                    holding[kind, part] = 0
            for column in waiting[row]:
                if not possible[row, column]:
                    continue
                limit = marks[row, column] + cuts[band] if band < len(cuts) else 2**62
                while entered < len(parts) and strengths[row, rising[row, entered]] < limit:
                    hand = rising[row, entered]
                    kind, count = kinds[row, hand], ways[row, hand]
                    every[kind] += count
                    for part in range(3):
                        holding[kind, parts[hand, part]] += count
                    entered += 1
                for kind in range(len(holding)):
                    count = every[kind]
                    for part in range(3):
                        blocker = blockers[column, part]
                        if blocker:
                            held = holding[kind, blocker]
                            if copies[row, blocker] > 1:
                                held //= copies[row, blocker]
                            count += held if part == 2 else -held
                    for lower in range(band):
                        count -= counts[row, column, kind * bands + lower]
                    counts[row, column, kind * bands + band] = count
