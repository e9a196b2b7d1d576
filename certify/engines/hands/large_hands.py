"""The best hand in six or seven cards, for whole tables at once.

A hand is the better of what its ranks make and what its flush makes, so two small tables of the ordinary evaluator's
answers are enough. Applies without wild cards.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from certify.engines.hands.hands import Array, NumberedDeck
from certify.evaluate.rankings import USUAL, Ranking, rank_multisets
from certify.evaluate.values import Hand

_FIVES = 5 ** np.arange(14, dtype=np.int64)  # a rank comes at most four times


def rank_key(deck: NumberedDeck, cards: Sequence[Array]) -> Array:
    """Equal just where the ranks are."""
    return sum((_FIVES.take(deck.ranks.take(card)) for card in cards), np.zeros((), np.int64))


class LargeHands:
    def __init__(self, size: int, ranking: Ranking = USUAL) -> None:
        self.flush = ranking.size
        by_ranks = {sum(5 ** (r - 2) for r in ranks): ranking.of_ranks(ranks) for ranks in rank_multisets(size)}
        suited = (ranks for n in range(self.flush, size + 1) for ranks in combinations(range(2, 15), n))
        by_suit = {sum(1 << r - 2 for r in ranks): ranking.of_flush(ranks) for ranks in suited}
        self.hands: list[Hand] = sorted({*by_ranks.values(), *by_suit.values()}, key=lambda hand: hand.strength)
        code = {hand: place for place, hand in enumerate(self.hands)}
        self.keys = np.array(sorted(by_ranks))
        self.unsuited = np.array([code[by_ranks[key]] for key in self.keys.tolist()], dtype=np.int16)
        self.suited = np.zeros(1 << 14, dtype=np.int16)
        self.suited[list(by_suit)] = [code[hand] for hand in by_suit.values()]

    def codes(self, deck: NumberedDeck, rows: Sequence[Array], columns: Sequence[Array]) -> Array:
        """Places in `hands`, for the cards of each row with those of each column."""
        own, others = (np.ravel(rank_key(deck, cards)) for cards in (rows, columns))
        distinct, spread = np.unique(others, return_inverse=True)
        places = np.searchsorted(self.keys, own[:, None] + distinct)
        best: Array = self.unsuited.take(places, mode="clip").take(spread, axis=1)
        masks = [np.ravel(deck.mask(cards)) for cards in (rows, columns)]
        for suit in range(4):
            held, added = ((mask >> 14 * suit & 0x3FFF).astype(np.int16) for mask in masks)
            near = np.flatnonzero(np.bitwise_count(held) + len(columns) >= self.flush)
            best[near] = np.maximum(best[near], self.suited.take(held[near, None] | added))
        return best


large_hands = cache(LargeHands)
