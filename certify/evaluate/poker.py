"""The best five-card and three-card poker hands.

A wild card stands for whatever makes the best hand, even a fifth card of a rank; in a flush it is the highest rank
not held. A bug is an ace, or fills a straight or a flush. Too few cards make no straight or flush.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from certify.diagnostics import InputError
from certify.evaluate.operators import item
from certify.evaluate.values import TRUE, Card, Hand, Pool, hand, mistyped
from certify.rules.vocabulary import POKER3_KINDS, POKER_KINDS

_ACE = 14
_FALLING = range(_ACE, 1, -1)
_GROUPS = {
    5: (
        ("five of a kind", (5,)),
        ("four of a kind", (4,)),
        ("full house", (3, 2)),
        ("three of a kind", (3,)),
        ("two pair", (2, 2)),
        ("pair", (2,)),
    ),
    3: (("three of a kind", (3,)), ("pair", (2,))),
}


def poker(cards: Pool) -> Hand:
    return _best(cards, 5)


def poker3(cards: Pool) -> Hand:
    return _best(cards, 3)


def _strength(made: Hand) -> int:
    return made.strength


def _made(size: int, kind: str, ranks: tuple[int, ...]) -> Hand:
    return hand(size, (POKER_KINDS if size == 5 else POKER3_KINDS).index(kind), kind, ranks)


def _best(cards: Pool, size: int) -> Hand:
    if not cards:
        raise InputError("empty-pool", "no cards make no poker hand", None, "test `len(cards) > 0` first")
    ranks: list[int] = []
    by_suit: dict[str, list[int]] = {}
    wilds = bugs = 0
    for card in map(item, cards):
        if type(card) is not Card:
            raise mistyped(card, "a card", "give it the cards themselves, not their ranks")
        if card.wild is TRUE:
            wilds, bugs = wilds + (not card.bug), bugs + card.bug
        elif isinstance(card.rank, int):
            ranks.append(card.rank)
            by_suit.setdefault(card.suit, []).append(card.rank)
        else:
            raise InputError("wrong-type", "a joker that is not wild has no rank", None, "add `wild: [joker]`")
    best = _best_unsuited(tuple(sorted(ranks)), wilds, bugs, size)
    for suited in by_suit.values() if by_suit else [[]]:
        if len(suited) + wilds + bugs >= size:
            best = max(best, _best_suited(tuple(sorted(suited)), wilds + bugs, size), key=_strength)
    return best


@cache
def _best_unsuited(ranks: tuple[int, ...], wilds: int, bugs: int, size: int) -> Hand:
    held = ranks + (_ACE,) * bugs
    # Wild cards do best all on one rank.
    hands = [_grouped(held + (rank,) * wilds, size) for rank in (_FALLING if wilds else (_ACE,))]
    hands += [_made(size, "straight", run) for run in _straights(ranks, wilds + bugs, size)]
    return max(hands, key=_strength)


@cache
def _best_suited(ranks: tuple[int, ...], wilds: int, size: int) -> Hand:
    for run in _straights(ranks, wilds, size):
        return _made(size, "royal flush" if size == 5 and run[0] == _ACE else "straight flush", run)
    filled = [rank for rank in _FALLING if rank not in ranks][:wilds]
    return _made(size, "flush", tuple(sorted([*ranks, *filled], reverse=True)[:size]))


def _straights(ranks: tuple[int, ...], wilds: int, size: int) -> Iterator[tuple[int, ...]]:
    """From the highest down."""
    for top in range(_ACE, size - 1, -1):
        run = tuple(rank if rank > 1 else _ACE for rank in range(top, top - size, -1))
        if sum(rank not in ranks for rank in run) <= wilds:
            yield run


def _grouped(ranks: tuple[int, ...], size: int) -> Hand:
    falling = sorted(ranks, reverse=True)
    for kind, groups in _GROUPS[size]:
        chosen: list[int] = []
        for group in groups:
            chosen += next(([r] * group for r in falling if r not in chosen and ranks.count(r) >= group), [])
        if len(chosen) == sum(groups):
            return _made(size, kind, (*chosen, *(rank for rank in falling if rank not in chosen))[:size])
    return _made(size, "high card", tuple(falling[:size]))
