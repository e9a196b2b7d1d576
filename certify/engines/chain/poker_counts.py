"""Counts the ranked hands in a deal without listing the deals.

Applies to five to nine cards from a whole single deck, read only through one ranking, with nothing drawn after them
that depends on which they are. So few cards hold at most one flush. Each flush is counted with the ranks beside it, and
the other deals of the same ranks make only what the ranks do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from math import comb, prod

from certify.evaluate.rankings import Ranking, rank_multisets, ranking_of
from certify.evaluate.values import Card, Hand, Pool, Value
from certify.play.equipment import Classes
from certify.play.needs import Need
from certify.rules import syntax

_RANKS = range(2, 15)
_FEWEST, _MOST = 5, 9  # cards in a deal; smaller ones are listed as quickly


def ranking_counted(classes: Classes, left: tuple[int, ...], size: int, name: str, need: Need) -> Ranking | None:
    """None where this does not apply."""
    if not _FEWEST <= size <= _MOST or left != (1,) * 52 or need.whole:
        return None
    nodes = [node for reading in need.readings for node in syntax.walk(reading)]
    uses = (node for node in nodes for child in syntax.children(node) if child == syntax.Name(node.span, name))
    ranking, *others = set(map(ranking_of, uses)) or [None]
    plain = all(type(card) is Card and card.order < 60 and not card.wild.holds for card in classes.items)
    fits = ranking and ranking.of_ranks((2,)) and _FEWEST <= ranking.fewest_suited <= size < 2 * ranking.fewest_suited
    return ranking if plain and fits and not others else None


def _ways(ranks: tuple[int, ...], suits: int) -> int:
    return prod([comb(suits, ranks.count(rank)) for rank in set(ranks)])


def ranked_hands(ranking: Ranking, classes: Classes, size: int) -> Iterator[tuple[Pool, int]]:
    """One deal for each hand, and the number of deals that make the hand."""
    left = {ranks: _ways(ranks, 4) for ranks in rank_multisets(size)}
    unsuited = {ranks: made for ranks in left if (made := ranking.of_ranks(ranks))}
    ways: Counter[Hand] = Counter()
    examples: dict[Hand, tuple[tuple[int, ...], tuple[int, ...]]] = {}  # the ranks of a flush, and the others
    for length in range(ranking.fewest_suited, size + 1):
        beside = [(ranks, 4 * n) for ranks in rank_multisets(size - length) if (n := _ways(ranks, 3))]
        for suited in combinations(_RANKS, length):
            flush = ranking.of_suit(suited)
            for others, count in beside:
                ranks = tuple(sorted(suited + others))
                left[ranks] -= count
                best = flush if flush and flush.strength > unsuited[ranks].strength else unsuited[ranks]
                ways[best] += count
                examples.setdefault(best, (suited, others))
    for ranks, count in left.items():
        ways[unsuited[ranks]] += count
        examples[unsuited[ranks]] = ((), ranks)
    return ((_dealt(classes.items, *examples[hand]), count) for hand, count in ways.items())


def _dealt(deck: tuple[Value, ...], suited: tuple[int, ...], others: tuple[int, ...]) -> Pool:
    """Suits are taken in turn, so that the others make no flush of their own."""
    suits = 3 if suited else 4
    places = [4 * (rank - 2) + 3 for rank in suited] + [4 * (rank - 2) + at % suits for at, rank in enumerate(others)]
    return tuple(deck[place] for place in sorted(places))
