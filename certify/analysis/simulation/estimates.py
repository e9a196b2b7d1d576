"""Simulated figures, each with its interval."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from scipy import special

from certify import numerals
from certify.analysis.figures import Estimate

_LEVEL = Fraction(95, 100)
_TAIL = float(1 - _LEVEL) / 2
_DEVIATIONS = Fraction(float(special.ndtri(1 - _TAIL)))
_NORMAL = "simulated; the interval is a normal approximation"


def frequency(count: int, rounds: int) -> Estimate:
    low = special.betaincinv(count, rounds - count + 1, _TAIL) if count else 0
    high = special.betaincinv(count + 1, rounds - count, 1 - _TAIL) if count < rounds else 1
    method = "simulated; the interval is Clopper and Pearson's"
    return Estimate(Fraction(count, rounds), Fraction(float(low)), Fraction(float(high)), _LEVEL, method)


def _moment(counts: Mapping[Fraction, int], power: int, about: Fraction = Fraction(0)) -> Fraction:
    return sum(((value - about) ** power * n for value, n in counts.items()), Fraction(0)) / sum(counts.values())


def mean(counts: Mapping[Fraction, int]) -> Estimate:
    value = _moment(counts, 1)
    margin = _DEVIATIONS * numerals.square_root(_moment(counts, 2, value) / max(1, sum(counts.values()) - 1))
    return Estimate(value, value - margin, value + margin, _LEVEL, _NORMAL)


def standard_deviation(counts: Mapping[Fraction, int]) -> Estimate:
    rounds, centre = sum(counts.values()), _moment(counts, 1)
    second = _moment(counts, 2, centre)
    variance = second * rounds / max(1, rounds - 1)
    margin = _DEVIATIONS * numerals.square_root((_moment(counts, 4, centre) - second**2) / rounds)
    value, low, high = (numerals.square_root(max(Fraction(0), variance + step)) for step in (0, -margin, margin))
    return Estimate(value, low, high, _LEVEL, _NORMAL)
