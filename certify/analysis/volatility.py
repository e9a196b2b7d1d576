"""How far the house's result may stray from its expectation, by the normal approximation."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from certify import numerals
from certify.analysis.figures import Estimate, Figure
from certify.analysis.records import WagerAnalysis

# Two-sided points of the normal distribution. The 90% point is also the one-sided 95% point.
Z_90 = Fraction("1.644853626951")
Z_95 = Fraction("1.959963984540")
_ROUNDS = tuple(step * 10**power for power in range(2, 7) for step in (1, 2, 3, 5, 7))[:-4]
_RARE = 10  # with fewer wins, or losses, than this expected, the bell curve is no guide


@dataclass(frozen=True)
class Root:
    """The square root of a figure. `value` is cut off far beyond any digit printed."""

    square: Figure
    value: Fraction | None


@dataclass(frozen=True)
class Swing:
    """The house's result over some rounds, as a share of the amount staked, 95 times in 100."""

    rounds: int
    low: Fraction
    high: Fraction
    reliable: bool  # enough wins and losses are expected for the approximation


@dataclass(frozen=True)
class Volatility:
    """Per unit of the amount on which the house edge is quoted."""

    estimated: bool
    index_90: Fraction
    index_95: Fraction
    rounds_to_lead: int | None  # until the side with the edge is ahead 95 times in 100; None without an edge
    swings: tuple[Swing, ...]


def root(square: Figure) -> Root:
    return Root(square, None if square.value is None else numerals.square_root(square.value))


def volatility(wager: WagerAnalysis) -> Volatility | None:
    """None where the result never varies, or a figure is undefined."""
    edge, variance, basis = wager.house_edge.value, wager.variance.value, wager.basis.value
    if edge is None or not variance or not basis:
        return None
    per_unit = variance / basis**2
    deviation = numerals.square_root(per_unit)
    rarest = min((chance.value for chance in (wager.hit_frequency, wager.loss_frequency) if chance.value), default=0)
    margins = {rounds: Z_95 * numerals.square_root(per_unit / rounds) for rounds in _ROUNDS}
    return Volatility(
        estimated=any(isinstance(figure, Estimate) for figure in (wager.house_edge, wager.variance)),
        index_90=Z_90 * deviation,
        index_95=Z_95 * deviation,
        rounds_to_lead=ceil(Z_90**2 * per_unit / edge**2) if edge else None,
        swings=tuple(Swing(n, edge - margin, edge + margin, n * rarest >= _RARE) for n, margin in margins.items()),
    )
