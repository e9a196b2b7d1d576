from collections import Counter
from itertools import combinations

import pytest

from certify.crosscheck.poker import POKER, POKER3, best_hand
from certify.crosscheck.values import Card, compare, pool


def card(text):
    """`AS`; `*` is a wild joker and `?` a bug."""
    if text in "*?":
        return Card("joker", "joker", "joker", "joker", wild=True, bug=text == "?")
    return Card("23456789TJQKA".index(text[0]) + 2, text[1], "", 0)


def hand(text):
    cards = pool(map(card, text.split()))
    return best_hand(cards, POKER3 if len(cards.members) == 3 else POKER)


@pytest.mark.parametrize(
    ("cards", "kind", "ranks"),
    [
        ("AS 2H 3H 4H 5H", "straight", (5, 4, 3, 2, 1)),
        ("QS KH AH 2H 3H", "high card", (14, 13, 12, 3, 2)),
        ("2S 2H 9H 9S KD KC 3D", "two pair", (13, 13, 9, 9, 3)),
        ("AS KS QS", "straight flush", (14, 13, 12)),
        ("AS KS QS JS *", "royal flush", (14, 13, 12, 11, 10)),
        ("7S 7H 7D 7C *", "five of a kind", (7, 7, 7, 7, 7)),
        ("AH 9H 5H 2H *", "flush", (14, 13, 9, 5, 2)),
        ("7S 7H 9D 2C ?", "pair", (7, 7, 14, 9, 2)),
        ("7S 8H 9D JC ?", "straight", (11, 10, 9, 8, 7)),
        ("AS AH 9D 9C ?", "full house", (14, 14, 14, 9, 9)),
        ("5H 5H 9H", "flush", (9, 5, 5)),
    ],
)
def test_best_hand(cards, kind, ranks):
    assert (hand(cards).kind, hand(cards).ranks) == (kind, ranks)


def test_a_straight_beats_a_flush_only_with_three_cards():
    assert compare(hand("2S 3H 4H"), hand("AH KH 9H")) == 1
    assert compare(hand("2S 3H 4H 5H 6H"), hand("AH KH 9H 3H 2H")) == -1


def test_three_card_hands_from_five_ranks():
    # A to 5 hold three runs, and ten sets of three different ranks.
    deck = [rank + suit for rank in "A2345" for suit in "CDHS"]
    assert Counter(hand(" ".join(cards)).kind for cards in combinations(deck, 3)) == {
        "straight flush": 3 * 4,
        "three of a kind": 5 * 4,
        "straight": 3 * 60,
        "flush": 7 * 4,
        "pair": 5 * 6 * 16,
        "high card": 7 * 60,
    }


def test_too_few_cards_rank_only_by_groups_and_high_cards():
    def best(text):
        return best_hand(pool(map(card, text.split())), POKER)

    assert [best(text).kind for text in ("9S TS JS QS", "9S *", "9S 9H 4D 4C")] == ["high card", "pair", "two pair"]
    assert compare(best("2S 2H"), best("AS KS QS JS 9H")) == 1
