"""Rankings of hands, and all that the engines may know of them.

A wild card stands for whatever makes the best hand, even a fifth card of a rank; in a flush it is the highest rank
not held. A bug is an ace, or fills a straight or a flush.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import Any, ClassVar, NamedTuple, TypeAlias

from certify.diagnostics import InputError
from certify.evaluate.operators import item
from certify.evaluate.values import TRUE, Card, Hand, Pool, hand, mistyped
from certify.rules import syntax
from certify.rules.hand_kinds import ACE, BUILT_IN_RANKINGS, EVERY_RANK, HandKind, RankingRules
from certify.rules.syntax import Expression

Ranks: TypeAlias = tuple[int, ...]
_Finder: TypeAlias = Callable[[Ranks, int, int], Hand | None]

_TEN = 10


class Holding(NamedTuple):
    """What the cards kept from a deal have towards a hand."""

    kept: int
    dealt: int
    wild: int = 0
    groups: tuple[int, ...] = ()  # the sizes of the sets of one rank, rising
    high: bool = False  # every card could be part of the highest straight
    suited: bool = False
    connected: bool = False  # one straight could hold them all
    made: str = ""  # what they are, where they are a hand of their own and no more are drawn


@dataclass(frozen=True, order=True)
class Ranking:
    """A pool's hand is the best of what its ranks make and what each of its suits makes. Made by `ranking_for`."""

    size: int  # of a full hand
    rules: RankingRules
    attributes: ClassVar[frozenset[str]] = frozenset({"rank", "suit", "wild"})  # that it reads of a card

    def __reduce__(self) -> tuple[Callable[[RankingRules], Ranking], tuple[RankingRules]]:
        return ranking_for, (self.rules,)

    @cached_property
    def fewest_suited(self) -> int:
        """Fewer cards of one suit, with the wild ones, make nothing by their suit."""
        return min((kind.suited for kind in self.rules.kinds if kind.suited), default=sys.maxsize)

    def best(self, cards: Pool) -> Hand:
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
        best = self._unsuited(tuple(sorted(ranks)), wilds, bugs)
        for suited in by_suit.values() if by_suit else [[]]:
            if len(suited) + wilds + bugs >= self.fewest_suited:
                made = self._suited(tuple(sorted(suited)), wilds, bugs)
                best = made if made and (not best or made.strength > best.strength) else best
        assert best  # the last kind is always held
        return best

    def of_ranks(self, ranks: Ranks, wilds: int = 0, bugs: int = 0) -> Hand | Any:
        """The best kind that needs no suit, from the rising ranks of the cards that are not wild; or None."""
        return self._unsuited(ranks, wilds, bugs)

    def of_suit(self, ranks: Ranks, wilds: int = 0, bugs: int = 0) -> Hand | None:
        """The best suited kind, from one suit's rising ranks and all the wild cards."""
        return self._suited(ranks, wilds, bugs)

    def holding(self, kept: Sequence[Card], dealt: int) -> Holding:
        natural = [card for card in kept if isinstance(card.rank, int) and not card.wild.holds]
        ranks = [int(card.rank) for card in natural]
        groups = tuple(sorted(n for n in Counter(ranks).values() if n > 1))
        if len(kept) == dealt:
            return Holding(dealt, dealt)
        if groups or not natural:
            return Holding(len(kept), dealt, len(kept) - len(natural), groups)
        ace_low = [self._low_ace if rank == ACE else rank for rank in ranks]
        connected = any(max(each) - min(each) < dealt for each in (ranks, ace_low))
        suited = len({card.suit for card in natural}) == 1
        return Holding(len(kept), dealt, len(kept) - len(natural), (), min(ranks) >= _TEN, suited, connected)

    def setting(self, kept: Sequence[Card], dealt: int) -> Holding:
        hand = self.best(tuple(kept))
        top = str(hand).rpartition(" ")[2].partition("-")[0]
        return Holding(len(kept), dealt, made=f"{top} high" if hand.kind == self.rules.kinds[-1].name else hand.kind)

    @property
    def _low_ace(self) -> int:
        return ACE if self.rules.ace_low == "never" else self.rules.lowest_rank - 1

    @cached_property
    def _unsuited(self) -> _Finder:
        return self._finder(suited=False)

    @cached_property
    def _suited(self) -> _Finder:
        return self._finder(suited=True)

    def _finder(self, *, suited: bool) -> _Finder:
        rules = self.rules
        kinds = [(level, kind) for level, kind in enumerate(reversed(rules.kinds)) if bool(kind.suited) is suited][::-1]

        @cache
        def possible(cards: int, different: int, wild: int) -> list[tuple[int, HandKind]]:
            """Most kinds are ruled out by how many ranks are repeated."""
            return [
                (level, kind)
                for level, kind in kinds
                if kind.wilds <= wild and kind.cards <= cards + wild and kind.run <= different + wild
                if sum(kind.alike) - len(kind.alike) <= cards - different + wild
            ]

        @cache
        def find(ranks: Ranks, wilds: int, bugs: int) -> Hand | None:
            falling = ranks[::-1]
            for level, kind in possible(len(ranks), len(set(ranks)), wilds + bugs):
                if made := _making(rules, kind, falling, *((0, 0) if kind.natural else (wilds, bugs))):
                    if not suited and len(made) < rules.size:
                        made += _kickers(made, falling, wilds + bugs)[: rules.size - len(made)][: kind.kickers]
                    return ranked_hand(rules, level, made)
            return None

        return find


@cache
def ranking_for(rules: RankingRules) -> Ranking:
    return Ranking(rules.size, rules)


RANKINGS = {name: ranking_for(rules) for name, rules in BUILT_IN_RANKINGS.items()}  # by the function's name
USUAL = RANKINGS["poker"]  # by which a hand is named where the rules rank none


def ranking_of(node: Expression) -> Ranking | None:
    """The ranking that a written-out call applies."""
    rules = syntax.ranking_applied(node)
    return rules and ranking_for(rules)


def rank_multisets(size: int) -> Iterator[Ranks]:
    """Every set of rising ranks that one deck can give."""
    multisets = combinations_with_replacement(range(2, ACE + 1), size)
    return (ranks for ranks in multisets if not any(map(int.__eq__, ranks, ranks[4:])))


def ranked_hand(rules: RankingRules, level: int, ranks: Ranks) -> Hand:
    """`level` counts kinds from the lowest. A low ace stands last in its straight."""
    kind, counted = rules.kinds[-1 - level], ranks
    if kind.run and ranks[kind.run - 1] == ACE and rules.ace_low == "second-highest straight":
        counted = (ACE, *ranks[: kind.run - 1], *ranks[kind.run :])
    strength = level
    for rank in counted:
        strength = strength << 4 | rank
    return hand(rules.name, rules.size, kind.name, ranks, strength << 4 * (max(rules.size, 5) - len(ranks)))


def _making(rules: RankingRules, kind: HandKind, falling: Ranks, wilds: int, bugs: int) -> Ranks | None:
    """The best ranks that make the kind, in the order in which they count."""
    if kind.alike:
        return _sets(kind.alike, kind.tops, (ACE,) * bugs + falling, wilds, ())
    if kind.run:
        held = frozenset(falling)
        for run in _runs(kind.run, rules.ace_low, rules.lowest_rank):
            if len(held.intersection(run)) + wilds + bugs >= kind.run and run[0] in kind.tops:
                return run
        return None
    if wilds + bugs:
        missing = [rank for rank in EVERY_RANK if rank not in falling]
        filled = missing[: wilds + bugs] if kind.suited and not rules.wild_ace_in_flush else [ACE] * (wilds + bugs)
        falling = tuple(sorted([*falling, *filled], reverse=True))
    return falling[: kind.cards] if len(falling) >= kind.cards and falling[0] in kind.tops else None


def _sets(sizes: Ranks, allowed: Ranks, falling: Ranks, wilds: int, made: Ranks) -> Ranks | None:
    size, rest = sizes[0], sizes[1:]
    for rank in allowed if wilds >= size else dict.fromkeys(falling):
        if (short := size - falling.count(rank)) <= wilds and rank in allowed and rank not in made:
            if not rest:
                return made + (rank,) * size
            following = EVERY_RANK[ACE + 1 - rank :] if rest[0] == size else EVERY_RANK
            if found := _sets(rest, following, falling, wilds - max(short, 0), made + (rank,) * size):
                return found
    return None


@cache
def _runs(length: int, ace_low: str, lowest: int) -> list[Ranks]:
    """Best first."""
    runs = [tuple(range(top, top - length, -1)) for top in range(ACE, lowest + length - 2, -1)]
    if runs[1:] and ace_low != "never":
        runs.insert(1 if ace_low == "second-highest straight" else len(runs), (*runs[-1][1:], ACE))
    return runs


def _kickers(made: Ranks, falling: Ranks, wild: int) -> Ranks:
    """A wild card that is not needed is an ace."""
    left = list(falling)
    for rank in made:
        if rank in left:
            left.remove(rank)
        else:
            wild -= 1
    return (ACE,) * wild + tuple(left)
