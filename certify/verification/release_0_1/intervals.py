"""The intervals that 0.1.0 put on a simulation's means: plain normal ones."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from scipy import special

from certify import numerals
from certify.analysis.checking.simulation.estimates import Intervals, moment
from certify.analysis.figures import Estimate

_LEVEL = Fraction(95, 100)
_DEVIATIONS = Fraction(float(special.ndtri(1 - float(1 - _LEVEL) / 2)))
_METHOD = "simulated; the interval is a normal approximation"


class NormalIntervals(Intervals):
    def mean(self, counts: Mapping[Fraction, int], least: Fraction, most: Fraction) -> Estimate:
        value = moment(counts, 1)
        margin = _DEVIATIONS * numerals.square_root(moment(counts, 2, value) / max(1, sum(counts.values()) - 1))
        return Estimate(value, value - margin, value + margin, _LEVEL, _METHOD)

    def standard_deviation(self, counts: Mapping[Fraction, int], least: Fraction, most: Fraction) -> Estimate:
        rounds, centre = sum(counts.values()), moment(counts, 1)
        second = moment(counts, 2, centre)
        variance = second * rounds / max(1, rounds - 1)
        margin = _DEVIATIONS * numerals.square_root((moment(counts, 4, centre) - second**2) / rounds)
        value, low, high = (numerals.square_root(max(Fraction(0), variance + step)) for step in (0, -margin, margin))
        return Estimate(value, low, high, _LEVEL, _METHOD)
