"""How far the house's result may stray from its expectation, by the normal approximation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from statistics import NormalDist

from certify import numerals
from certify.analysis.figures import Estimate
from certify.analysis.records import WagerAnalysis

LEVEL = Fraction(95, 100)
_SPANS = tuple(step * 10**power for power in range(2, 7) for step in (1, 2, 3, 5, 7))[:-4]
_COCHRAN = 25  # about that many wins must be expected of a prize that makes most of the variance


@dataclass(frozen=True)
class Swing:
    """The house's result over some rounds, as a share of the amount staked."""

    rounds: int
    low: Fraction
    high: Fraction
    reliable: bool  # there are rounds enough for the approximation


@dataclass(frozen=True)
class Volatility:
    """Per unit of the amount on which the house edge is quoted."""

    estimated: bool
    level: Fraction  # of the index, the swings and the lead
    index: Fraction
    index_90: Fraction  # the two levels in common use
    index_95: Fraction
    rounds_to_lead: int | None  # until the side with the edge is ahead that often; None without an edge
    normal_from: int | None  # the fewest rounds for which the approximation is trusted; None if that is not known
    swings: tuple[Swing, ...]

    @property
    def bands(self) -> tuple[Swing, ...]:
        return self.swings

    @property
    def method(self) -> str:
        return "normal approximation" + ", from a simulated variance" * self.estimated


def normal_point(share: Fraction) -> Fraction:
    """The number of standard deviations below which this share of a normal distribution lies."""
    return numerals.rounded(Fraction(NormalDist().inv_cdf(float(share))), 12)


def volatility(wager: WagerAnalysis, level: Fraction = LEVEL, spans: Sequence[int] = _SPANS) -> Volatility | None:
    """None where the result never varies, or a figure is undefined."""
    edge, variance, basis = wager.house_edge.value, wager.variance.value, wager.basis.value
    if edge is None or not variance or not basis:
        return None
    per_unit, two_sided = variance / basis**2, normal_point((1 + level) / 2)
    margins = {rounds: two_sided * numerals.square_root(per_unit / rounds) for rounds in spans}
    deviation, enough = numerals.square_root(per_unit), _normal_from(wager, variance)
    return Volatility(
        estimated=any(isinstance(figure, Estimate) for figure in (wager.house_edge, wager.variance)),
        level=level,
        index=two_sided * deviation,
        index_90=normal_point(Fraction("0.95")) * deviation,
        index_95=normal_point(Fraction("0.975")) * deviation,
        rounds_to_lead=max(1, ceil(normal_point(level) ** 2 * per_unit / edge**2)) if edge else None,
        normal_from=enough,
        swings=tuple(Swing(n, edge - m, edge + m, enough is not None and n >= enough) for n, m in margins.items()),
    )


def _normal_from(wager: WagerAnalysis, variance: Fraction) -> int | None:
    """Cochran's rule, with the absolute third moment, so that a rare win and a rare loss cannot cancel."""
    if wager.tail or wager.is_estimated:  # the rare results that decide it are not known
        return None
    mean = wager.expected_net.value or Fraction(0)
    spreads = ((abs((each.net.value or Fraction(0)) - mean), each.probability.value) for each in wager.distribution)
    third = sum(spread**3 * chance for spread, chance in spreads if chance)
    return ceil(_COCHRAN * third**2 / variance**3) if third else None
