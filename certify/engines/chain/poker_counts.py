"""Counts the poker hands in a deal without listing the deals.

Applies to five to nine cards from a whole single deck, read only as `poker(cards)`, with nothing drawn after them that
depends on which they are. So few cards hold at most one flush. Each flush is counted with the ranks beside it, and
the other deals of the same ranks make only what the ranks do.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from math import comb, prod

from certify.evaluate.rankings import best_of_ranks, best_of_suit
from certify.evaluate.values import Hand, Pool, Value
from certify.play.equipment import Classes
from certify.play.needs import Need
from certify.rules import syntax

_RANKS = range(2, 15)


def applies(classes: Classes, left: tuple[int, ...], size: int, name: str, need: Need) -> bool:
    if not 5 <= size <= 9 or left != (1,) * 52 or need.whole or not need.readings:
        return False
    nodes = [node for reading in need.readings for node in syntax.walk(reading)]
    uses = (node for node in nodes for child in syntax.children(node) if child == syntax.Name(node.span, name))
    plain = all(getattr(card, "order", 60) < 60 and not card.wild.holds for card in classes.items)
    return plain and all(isinstance(use, syntax.Call) and use.operator == "poker" for use in uses)


def rank_multisets(size: int) -> Iterator[tuple[int, ...]]:
    multisets = combinations_with_replacement(_RANKS, size)
    return (ranks for ranks in multisets if not any(map(int.__eq__, ranks, ranks[4:])))


def _ways(ranks: tuple[int, ...], suits: int) -> int:
    return prod([comb(suits, ranks.count(rank)) for rank in set(ranks)])


def poker_hands(classes: Classes, size: int) -> Iterator[tuple[Pool, int]]:
    """One deal for each poker hand, and the number of deals that make the hand."""
    left = {ranks: _ways(ranks, 4) for ranks in rank_multisets(size)}
    unsuited = {ranks: best_of_ranks(ranks, 0, 0, 5) for ranks in left}
    ways: Counter[Hand] = Counter()
    examples: dict[Hand, tuple[tuple[int, ...], tuple[int, ...]]] = {}  # the ranks of a flush, and the others
    for length in range(5, size + 1):
        beside = [(ranks, 4 * n) for ranks in rank_multisets(size - length) if (n := _ways(ranks, 3))]
        for suited in combinations(_RANKS, length):
            flush = best_of_suit(suited, 0, 5)
            for others, count in beside:
                ranks = tuple(sorted(suited + others))
                left[ranks] -= count
                best = flush if flush.strength > unsuited[ranks].strength else unsuited[ranks]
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
