"""A ranking of hands as data, and the two that the format provides."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from certify.rules.vocabulary import POKER3_KINDS, POKER_KINDS

ACE = 14
EVERY_RANK = tuple(range(ACE, 1, -1))

AceLow: TypeAlias = Literal["never", "lowest straight", "second-highest straight"]


class HandKind(NamedTuple):
    """Cards hold a kind if some of them meet its conditions, whatever else they make."""

    name: str
    alike: tuple[int, ...] = ()  # the sizes of its sets, each of another rank, falling
    run: int = 0
    suited: int = 0  # beside `alike` or `run`, all of those cards
    tops: tuple[int, ...] = EVERY_RANK  # what the rank that counts first may be
    natural: bool = False  # no wild card helps to make it
    wilds: int = 0  # the fewest wild cards and bugs among all the cards
    kickers: int | None = None  # the most other cards that break a tie

    @property
    def cards(self) -> int:
        """How many make it. With no other condition, the highest card does."""
        return sum(self.alike) or self.run or self.suited or 1

    @property
    def always_held(self) -> bool:
        return self.cards == 1 and self.tops == EVERY_RANK and not self.natural and not self.wilds


class RankingRules(NamedTuple):
    name: str
    size: int  # of a full hand
    kinds: tuple[HandKind, ...]  # best first; the last is always held
    ace_low: AceLow = "lowest straight"
    lowest_rank: int = 2  # of a straight; a low ace stands just below it
    wild_ace_in_flush: bool = False  # even beside the ace; otherwise a wild card is the highest rank not held

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(kind.name for kind in self.kinds)


def alone(ranking: RankingRules, kind: HandKind) -> RankingRules:
    """The ranking under which a hand is of this kind just when its cards hold it."""
    kinds = (kind._replace(kickers=0), HandKind(f"no {kind.name}", kickers=0))
    return ranking._replace(name=f"{ranking.name}: {kind.name}", kinds=kinds)


def usual_kinds(size: int) -> dict[str, HandKind]:
    """Those that need only their names, in a hand of this many cards."""
    kinds = (
        HandKind("five of a kind", alike=(5,)),
        HandKind("royal flush", run=size, suited=size, tops=(ACE,)),
        HandKind("straight flush", run=size, suited=size),
        HandKind("four of a kind", alike=(4,)),
        HandKind("full house", alike=(3, 2)),
        HandKind("flush", suited=size),
        HandKind("straight", run=size),
        HandKind("three of a kind", alike=(3,)),
        HandKind("two pair", alike=(2, 2)),
        HandKind("pair", alike=(2,)),
        HandKind("high card"),
    )
    return {kind.name: kind for kind in kinds}


BUILT_IN_RANKINGS = {
    name: RankingRules(name, size, tuple(usual_kinds(size)[kind] for kind in reversed(rising)))
    for name, size, rising in (("poker", 5, POKER_KINDS), ("poker3", 3, POKER3_KINDS))
}
