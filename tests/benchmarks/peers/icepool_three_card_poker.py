"""Ante and Play with best play. icepool counts the dealer's hands; suit classes and the choice are written out here."""

from collections import defaultdict
from fractions import Fraction
from functools import cache

import icepool
from answers import give

HIGH_CARD, PAIR, FLUSH, STRAIGHT, TRIPS, STRAIGHT_FLUSH = range(6)
ANTE_BONUS = {STRAIGHT: 1, TRIPS: 4, STRAIGHT_FLUSH: 5}
QUEEN_HIGH = (HIGH_CARD, 12)
MIXED = -1
DECK = icepool.Deck([(rank, suit) for rank in range(2, 15) for suit in range(4)])


@cache
def strength(falling_ranks, is_suited):
    high, middle, low = (3, 2, 1) if falling_ranks == (14, 3, 2) else falling_ranks
    if high == low:
        return TRIPS, high
    if middle in (high, low):
        return PAIR, middle, low if middle == high else high
    if high == low + 2:
        return STRAIGHT_FLUSH if is_suited else STRAIGHT, high
    return FLUSH if is_suited else HIGH_CARD, high, middle, low


class Strength(icepool.MultisetEvaluator):
    next_state_key = "strength"  # lets icepool keep its work from one deck to the next

    def initial_state(self, order, outcomes, size):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return (), None

    def next_state(self, state, order, card, held):
        if not held:
            return state
        ranks, suit = state
        return (*ranks, card[0]), card[1] if suit is None or suit == card[1] else MIXED

    def final_outcome(self, state, order, outcomes, size):
        ranks, suit = state
        return strength(ranks, suit != MIXED)


def net_of_playing(hand, evaluator):
    own = strength(tuple(sorted((rank for rank, _ in hand), reverse=True)), len({suit for _, suit in hand}) == 1)
    dealers = evaluator((DECK - hand).deal(3))
    net = sum(
        ways * (1 if dealer < QUEEN_HIGH else 2 if own > dealer else -2 if own < dealer else 0)
        for dealer, ways in dealers.items()
    )
    return Fraction(net, dealers.denominator()) + ANTE_BONUS.get(own[0], 0)


hands, suit_classes = DECK.deal(3).expand(), defaultdict(list)
for hand in hands:
    by_suit = (tuple(rank for rank, its_suit in hand if its_suit == suit) for suit in range(4))
    suit_classes[tuple(sorted(by_suit))].append(hand)

evaluator, loss, wagered = Strength(), 0, 0
for alike in suit_classes.values():
    chance, net = Fraction(len(alike), len(hands)), net_of_playing(alike[0], evaluator)
    loss -= chance * max(net, -1)
    wagered += chance * (2 if net >= -1 else 1)
give({"ante.house_edge": loss, "ante.average_wager": wagered})
