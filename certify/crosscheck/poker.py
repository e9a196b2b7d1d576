"""Poker hands the slow way: every choice of cards, with every rank for each wild one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

from certify.crosscheck.values import Card, Hand, Value, item, members, wrong_type
from certify.diagnostics import InputError

ACE = 14
RANKS = range(2, ACE + 1)
KINDS = {
    3: ("high card", "pair", "flush", "straight", "three of a kind", "straight flush"),
    5: (
        *("high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house"),
        *("four of a kind", "straight flush", "royal flush", "five of a kind"),
    ),
}
BY_GROUPS: dict[tuple[int, ...], str] = {
    (): "high card",
    (2,): "pair",
    (2, 2): "two pair",
    (3,): "three of a kind",
    (2, 3): "full house",
    (4,): "four of a kind",
    (5,): "five of a kind",
}
FILLED_BY_A_BUG = ("straight", "flush", "straight flush", "royal flush")


@lru_cache(maxsize=50_000)
def best_hand(cards: Value, size: int) -> Hand:
    held = [_card(each) for each in members(cards)]
    if not held:
        raise InputError("empty-pool", "no cards make no poker hand")
    hands = (hand for chosen in combinations(held, min(size, len(held))) for hand in _with_wild_cards(chosen, size))
    return max(hands, key=lambda hand: (hand.strength, hand.ranks))


def _card(value: Value) -> Card:
    card = item(value)
    if not isinstance(card, Card) or (card.rank not in RANKS and not card.wild):
        raise wrong_type(card, "a card that has a rank or is wild")
    return card


def _with_wild_cards(cards: tuple[Card, ...], size: int) -> Iterator[Hand]:
    natural = [int(card.rank) for card in cards if not card.wild]
    one_suit = len({card.suit for card in cards if not card.wild}) <= 1
    bugs = sum(card.bug for card in cards)
    for as_wilds, as_bugs in product(
        combinations_with_replacement(RANKS, len(cards) - len(natural) - bugs),
        combinations_with_replacement(RANKS, bugs),
    ):
        ranks = [*natural, *as_wilds, *as_bugs]
        # In a flush a wild card stands for a card that is not there already.
        suited = one_suit and all(ranks.count(rank) == 1 for rank in as_wilds + as_bugs)
        for hand in _readings(ranks, suited, size):
            if hand.kind in FILLED_BY_A_BUG or all(rank == ACE for rank in as_bugs):
                yield hand


def _readings(ranks: list[int], suited: bool, size: int) -> Iterator[Hand]:
    """Each kind of hand that these ranks can be called."""

    def hand(kind: str, ordered: list[int]) -> Hand:
        return Hand(KINDS[size].index(kind), tuple(ordered), kind, size)

    groups = tuple(sorted(ranks.count(rank) for rank in set(ranks) if ranks.count(rank) > 1))
    yield hand(BY_GROUPS[groups], sorted(ranks, key=lambda rank: (ranks.count(rank), rank), reverse=True))
    if len(ranks) < size:  # too few for a straight or a flush
        return
    if suited:
        yield hand("flush", sorted(ranks, reverse=True))
    for ace in (ACE, 1):
        run = sorted((ace if rank == ACE else rank for rank in ranks), reverse=True)
        if run == list(range(run[0], run[0] - len(run), -1)):
            royal = run[0] == ACE and len(run) == 5
            yield hand("straight" if not suited else "royal flush" if royal else "straight flush", run)
