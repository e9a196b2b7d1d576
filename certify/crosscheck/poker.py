"""Poker hands the slow way: for each kind in turn, every choice of cards, with every rank for each wild one."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

from certify.crosscheck.values import Card, Hand, Value, item, members, wrong_type
from certify.diagnostics import InputError
from certify.rules.hand_kinds import HandKind, RankingRules

ACE = 14
RANKS = range(2, ACE + 1)
WILD, BUG = -1, -2  # in place of a rank

Ranks = tuple[int, ...]

# Written out again here, so that a slip in the engines' own two rankings would show.
POKER = RankingRules(
    "poker",
    5,
    (
        HandKind("five of a kind", alike=(5,)),
        HandKind("royal flush", run=5, suited=5, tops=(ACE,)),
        HandKind("straight flush", run=5, suited=5),
        HandKind("four of a kind", alike=(4,)),
        HandKind("full house", alike=(3, 2)),
        HandKind("flush", suited=5),
        HandKind("straight", run=5),
        HandKind("three of a kind", alike=(3,)),
        HandKind("two pair", alike=(2, 2)),
        HandKind("pair", alike=(2,)),
        HandKind("high card"),
    ),
)
POKER3 = RankingRules(
    "poker3",
    3,
    (
        HandKind("straight flush", run=3, suited=3),
        HandKind("three of a kind", alike=(3,)),
        HandKind("straight", run=3),
        HandKind("flush", suited=3),
        HandKind("pair", alike=(2,)),
        HandKind("high card"),
    ),
)


def best_hand(cards: Value, ranking: RankingRules) -> Hand:
    held = [_card(each) for each in members(cards)]
    if not held:
        raise InputError("empty-pool", "no cards make no poker hand")
    wild = [BUG if card.bug else WILD for card in held if card.wild]
    natural = [(int(card.rank), card.suit) for card in held if not card.wild]
    # A suited kind is made from one suit and the wild cards; any other, from all the cards.
    by_suit = [[rank for rank, own in natural if own == suit] for suit in {suit for _, suit in natural}] or [[]]
    hands = [_best_of(tuple(sorted(ranks + wild)), ranking, suited=True) for ranks in by_suit]
    hands.append(_best_of(tuple(sorted([rank for rank, _ in natural] + wild)), ranking, suited=False))
    return max(filter(None, hands), key=lambda hand: (hand.strength, hand.tie_break))


def kinds_held(cards: Value, ranking: RankingRules) -> list[str]:
    """Best first. A kind is held if it would be the best, were those above it struck out."""
    rest = (ranking._replace(kinds=ranking.kinds[place:]) for place in range(len(ranking.kinds)))
    return [each.kinds[0].name for each in rest if best_hand(cards, each).kind == each.kinds[0].name]


def _card(value: Value) -> Card:
    card = item(value)
    if not isinstance(card, Card) or (card.rank not in RANKS and not card.wild):
        raise wrong_type(card, "a card that has a rank or is wild")
    return card


@lru_cache(maxsize=200_000)
def _best_of(cards: Ranks, ranking: RankingRules, *, suited: bool) -> Hand | None:
    for place, kind in enumerate(ranking.kinds):
        if bool(kind.suited) == suited and sum(card < 0 for card in cards) >= kind.wilds:
            readings = [
                (order + others, ranks + others)
                for chosen in set(combinations(cards, sum(kind.alike) or kind.run or kind.suited or 1))
                for order, ranks in _readings(chosen, kind, ranking)
                if ranks[0] in kind.tops
                for others in [() if suited else _kickers(cards, chosen, ranking.size)[: kind.kickers]]
            ]
            if readings:
                order, ranks = max(readings)
                return Hand(len(ranking.kinds) - 1 - place, ranks, order, kind.name, ranking)
    return None


def _kickers(cards: Ranks, chosen: Ranks, size: int) -> Ranks:
    others = list(cards)
    for card in chosen:
        others.remove(card)
    return tuple(sorted((ACE if card < 0 else card for card in others), reverse=True)[: size - len(chosen)])


def _readings(chosen: Ranks, kind: HandKind, ranking: RankingRules) -> Iterator[tuple[Ranks, Ranks]]:
    """Each way for just these cards to be of the kind: how it counts in a tie, and its ranks."""
    natural = [card for card in chosen if card > 0]
    if kind.natural and len(natural) < len(chosen):
        return
    flush = bool(kind.suited and not kind.alike and not kind.run)
    for as_wilds, as_bugs in product(
        combinations_with_replacement(RANKS, chosen.count(WILD)),
        combinations_with_replacement(RANKS if kind.run or flush else [ACE], chosen.count(BUG)),
    ):
        ranks = sorted([*natural, *as_wilds, *as_bugs], reverse=True)
        if kind.alike:
            if tuple(sorted(map(ranks.count, set(ranks)), reverse=True)) == kind.alike:
                ranks = sorted(ranks, key=ranks.count, reverse=True)
                yield tuple(ranks), tuple(ranks)
        elif kind.run:
            yield from _straights(tuple(ranks), ranking)
        # In a flush a wild card stands for a card that is not there already.
        elif not flush or ranking.wild_ace_in_flush or all(ranks.count(rank) == 1 for rank in as_wilds + as_bugs):
            yield tuple(ranks), tuple(ranks)


def _straights(falling: Ranks, ranking: RankingRules) -> Iterator[tuple[Ranks, Ranks]]:
    lowest = ranking.lowest_rank
    if falling == tuple(range(falling[0], falling[0] - len(falling), -1)):
        if falling[-1] >= lowest:
            yield falling, falling
    elif ranking.ace_low != "never" and falling == (ACE, *range(lowest + len(falling) - 2, lowest - 1, -1)):
        low = (*falling[1:], 1)
        yield falling if ranking.ace_low == "second-highest straight" else low, low
