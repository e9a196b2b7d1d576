"""Rankings of hands, and all that the engines may know of them.

A wild card stands for whatever makes the best hand, even a fifth card of a rank; in a flush it is the highest rank
not held. A bug is an ace, or fills a straight or a flush. Too few cards make no straight or flush.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from certify.diagnostics import InputError
from certify.evaluate.operators import item
from certify.evaluate.values import TRUE, Card, Hand, Pool, hand, mistyped
from certify.rules.vocabulary import POKER3_KINDS, POKER_KINDS

_TEN, _ACE = 10, 14
_FALLING = range(_ACE, 1, -1)
_RUNS = {
    size: [
        tuple(rank if rank > 1 else _ACE for rank in range(top, top - size, -1)) for top in range(_ACE, size - 1, -1)
    ]
    for size in (3, 5)
}
# By the size of the largest group, and whether a pair lies beside it.
_KINDS = {
    (1, False): "high card",
    (2, False): "pair",
    (2, True): "two pair",
    (3, False): "three of a kind",
    (3, True): "full house",
    (4, False): "four of a kind",
    (5, False): "five of a kind",
}


class Holding(NamedTuple):
    """What the cards kept from a deal have towards a hand."""

    kept: int
    dealt: int
    wild: int = 0
    groups: tuple[int, ...] = ()  # the sizes of the sets of one rank, rising
    high: bool = False  # every card could be part of the highest straight
    suited: bool = False
    connected: bool = False  # one straight could hold them all


class Ranking(NamedTuple):
    """Without wild cards, a pool's hand is the better of what its ranks make and what its flush makes."""

    size: int  # of a hand, and so of a flush
    attributes: frozenset[str] = frozenset({"rank", "suit", "wild"})  # that it reads of a card

    @property
    def most_with_one_flush(self) -> int:
        return 2 * self.size - 1

    def best(self, cards: Pool) -> Hand:
        return _best(cards, self.size)

    def of_ranks(self, ranks: tuple[int, ...]) -> Hand:
        """Of rising ranks that hold no flush."""
        return _of_ranks(ranks, 0, 0, self.size)

    def of_flush(self, ranks: tuple[int, ...]) -> Hand:
        return _of_suit(ranks, 0, self.size)

    def holding(self, kept: Sequence[Card], dealt: int) -> Holding:
        natural = [card for card in kept if isinstance(card.rank, int) and not card.wild.holds]
        ranks = [int(card.rank) for card in natural]
        groups = tuple(sorted(n for n in Counter(ranks).values() if n > 1))
        if len(kept) == dealt:
            return Holding(dealt, dealt)
        if groups or not natural:
            return Holding(len(kept), dealt, len(kept) - len(natural), groups)
        ace_low = [1 if rank == _ACE else rank for rank in ranks]
        connected = any(max(each) - min(each) < dealt for each in (ranks, ace_low))
        suited = len({card.suit for card in natural}) == 1
        return Holding(len(kept), dealt, len(kept) - len(natural), (), min(ranks) >= _TEN, suited, connected)


USUAL = Ranking(5)  # by which a hand is named where the rules rank none
RANKINGS = {"poker": USUAL, "poker3": Ranking(3)}  # by the function that a rule set calls


def rank_multisets(size: int) -> Iterator[tuple[int, ...]]:
    """Every set of rising ranks that one deck can give."""
    multisets = combinations_with_replacement(range(2, _ACE + 1), size)
    return (ranks for ranks in multisets if not any(map(int.__eq__, ranks, ranks[4:])))


def _strength(made: Hand) -> int:
    return made.strength


@cache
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
    best = _of_ranks(tuple(sorted(ranks)), wilds, bugs, size)
    for suited in by_suit.values() if by_suit else [[]]:
        if len(suited) + wilds + bugs >= size:
            best = max(best, _of_suit(tuple(sorted(suited)), wilds + bugs, size), key=_strength)
    return best


@cache
def _of_ranks(ranks: tuple[int, ...], wilds: int, bugs: int, size: int) -> Hand:
    """Of rising ranks, whatever their suits."""
    held = ranks + (_ACE,) * bugs
    # Wild cards do best all on one rank.
    hands = [_grouped(held + (rank,) * wilds, size) for rank in (_FALLING if wilds else (_ACE,))]
    hands += [_made(size, "straight", run) for run in _straights(ranks, wilds + bugs, size)]
    return max(hands, key=_strength)


@cache
def _of_suit(ranks: tuple[int, ...], wilds: int, size: int) -> Hand:
    for run in _straights(ranks, wilds, size):
        return _made(size, "royal flush" if size == 5 and run[0] == _ACE else "straight flush", run)
    filled = [rank for rank in _FALLING if rank not in ranks][:wilds]
    return _made(size, "flush", tuple(sorted([*ranks, *filled], reverse=True)[:size]))


def _straights(ranks: tuple[int, ...], wilds: int, size: int) -> tuple[tuple[int, ...], ...]:
    """From the highest down."""
    return _runs_among(frozenset(ranks), wilds, size)


@cache
def _runs_among(ranks: frozenset[int], wilds: int, size: int) -> tuple[tuple[int, ...], ...]:
    return tuple(run for run in _RUNS[size] if len(ranks.intersection(run)) + wilds >= size)


def _grouped(ranks: tuple[int, ...], size: int) -> Hand:
    # By group size and then rank, the first groups settle the kind; what is left over counts by rank alone.
    groups = sorted([(ranks.count(rank), rank) for rank in set(ranks)], reverse=True)
    most, top = groups[0]
    pair = max([rank for count, rank in groups[1:] if count > 1], default=0) if size == 5 and most < 4 else 0
    made = [top] * min(most, size) + [pair] * 2 * bool(pair)
    kickers = sorted([rank for rank in ranks if rank != top and rank != pair], reverse=True)
    return _made(size, _KINDS[min(most, size), bool(pair)], (*made, *kickers)[:size])
