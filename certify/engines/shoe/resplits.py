"""How the hands of a split add up, when each is played from its own cards alone.

Cards are exchangeable, so a hand fares as if every second card had been dealt first, and it were then played first.
A second card either splits again, or does not, or comes when the limit is reached. Knowing that another hand's card
did *not* split again is knowing nothing, less knowing that it did. So every term is one hand, played from a shoe that
lacks some more cards of the pair.
"""

from __future__ import annotations

from collections import Counter
from functools import cache
from math import comb
from typing import NamedTuple


class Coefficients(NamedTuple):
    """By the number of further cards of the pair that are gone, how many times one hand counts."""

    unpaired: Counter[int]  # whose second card is not of the pair
    any_card: Counter[int]


@cache
def coefficients_of(limit: int, *, first_only: bool) -> Coefficients:
    """Of every hand, or of the first alone, when the player splits again whenever fewer than `limit` hands allow."""
    terms = Coefficients(Counter(), Counter())
    rounds = {(2, 0): 1}  # by hands so far, and those that have a second card which is not of the pair
    while rounds:
        (hands, unpaired), orders = min(rounds.items())
        del rounds[hands, unpaired]
        if unpaired < hands < limit:
            for following in ((hands + 1, unpaired), (hands, unpaired + 1)):
                rounds[following] = rounds.get(following, 0) + orders
            continue
        counted = (min(unpaired, 1), int(not unpaired)) if first_only else (unpaired, hands - unpaired)
        for own, times, others in zip(terms, counted, (unpaired - 1, unpaired), strict=True):
            for paired in range(others + 1):
                own[hands - 2 + paired] += orders * times * (-1) ** paired * comb(others, paired)
    return terms
