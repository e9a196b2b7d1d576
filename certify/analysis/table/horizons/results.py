"""The figures of the result after some rounds, exact where that is practical and bounded where it is not."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from math import ceil, floor

from certify.analysis.figures import Estimate, Exact, Figure, root
from certify.analysis.records import NetResult, WagerAnalysis
from certify.analysis.table.horizons.exact import ExactTotal, exact_total
from certify.analysis.table.horizons.fourier import bounded_total
from certify.analysis.table.horizons.records import Bar, Horizon, Percentile
from certify.analysis.table.horizons.reserve import reserve_throughout
from certify.analysis.table.horizons.walk import Bounds, RoundResults

_SHARES = tuple(Fraction(percent, 100) for percent in (1, 5, 25, 50, 75, 95, 99))
_UNCHARTED = Fraction(1, 1000)
_MOST_BARS, _MOST_LISTED = 48, 500


def walk_of(wager: WagerAnalysis, bet: Fraction = Fraction(1)) -> RoundResults | None:
    """None unless one round's distribution is known exactly."""
    known = [
        (each.net.value * bet, each.probability.value)
        for each in wager.distribution
        if isinstance(each.net, Exact) and isinstance(each.probability, Exact)
    ]
    return RoundResults.of(known) if known and len(known) == len(wager.distribution) and not wager.tail else None


def after_rounds(walk: RoundResults, rounds: int, level: Fraction, effort: float = 1) -> Horizon:
    """An `effort` below 1 turns to bounds sooner."""
    run = _Run(walk, rounds, effort)
    zero = -rounds * walk.lowest / walk.spacing
    at_end = tuple(max(net, Fraction(0)) for net in run.percentile(level))
    return Horizon(
        rounds=rounds,
        method=run.total.method or "exact",
        mean=Exact(rounds * walk.mean),
        standard_deviation=root(Exact(rounds * walk.variance)),
        ahead=run.chance(floor(zero) + 1, run.top),
        even=run.chance(ceil(zero), floor(zero)),
        behind=run.chance(0, ceil(zero) - 1),
        percentiles=tuple(Percentile(share, run.figure(*run.percentile(share))) for share in _SHARES),
        band=(run.figure(*run.percentile((1 - level) / 2)), run.figure(*run.percentile((1 + level) / 2))),
        reserve_at_end=run.figure(*at_end),
        reserve_throughout=reserve_throughout(walk, rounds, level, at_end[0], effort),
        histogram=tuple(run.bars(floor(zero) + 1)),
        distribution=tuple(run.listed()),
    )


class _Run:
    def __init__(self, walk: RoundResults, rounds: int, effort: float) -> None:
        self.walk, self.rounds, self.top = walk, rounds, rounds * walk.places[-1]
        self.total = exact_total(walk, rounds, effort) or bounded_total(walk, rounds, effort)
        self.at_most = cache(self.total.at_most)

    def net(self, place: int) -> Fraction:
        return self.rounds * self.walk.lowest + place * self.walk.spacing

    def figure(self, low: Fraction, high: Fraction) -> Figure:
        method = self.total.method
        return Estimate((low + high) / 2, low, high, Fraction(1), method) if method else Exact(low)

    def chance(self, first: int, last: int) -> Figure:
        if max(first, 0) > min(last, self.top):
            return Exact(Fraction(0))
        before, through = self.at_most(first - 1), self.at_most(last)
        return self.figure(max(through[0] - before[1], Fraction(0)), through[1] - before[0])

    def percentile(self, share: Fraction) -> Bounds:
        low, high = self._places_at(share)
        return self.net(low), self.net(high)

    def _places_at(self, share: Fraction) -> tuple[int, int]:
        if isinstance(self.total, ExactTotal):
            place = self.total.percentile(share)
            return place, place
        may_reach = self._first(lambda place: self.at_most(place)[1] >= share)
        return may_reach, self._first(lambda place: self.at_most(place)[0] >= share)

    def _first(self, reaches: Callable[[int], bool]) -> int:
        """By bisection; the standard library's stops at 63 bits."""
        short, enough = -1, self.top
        while enough - short > 1:
            middle = (short + enough) // 2
            short, enough = (short, middle) if reaches(middle) else (middle, enough)
        return enough

    def bars(self, first_win: int) -> Iterator[Bar]:
        """Each spans as many places, and none has both a win and a loss in it."""
        first, last = self._places_at(_UNCHARTED)[0], self._places_at(1 - _UNCHARTED)[1]
        width = (last - first) // _MOST_BARS + 1
        for start in range(first - (first - first_win) % width, last + 1, width):
            yield Bar(self.net(start), self.net(start + width - 1), self.chance(start, start + width - 1))

    def listed(self) -> Iterator[NetResult]:
        if isinstance(self.total, ExactTotal) and len(self.total) <= _MOST_LISTED:
            yield from (NetResult(Exact(self.net(place)), Exact(chance)) for place, chance in self.total)
