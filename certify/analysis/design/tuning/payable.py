"""The pays that a dealer can pay."""

from __future__ import annotations

from fractions import Fraction
from math import ceil, floor

_UNEVEN = ((1, 2), (2, 3), (5, 6), (19, 20), (7, 6), (6, 5), (7, 5), (9, 5))
CUSTOMARY = tuple(sorted([*(Fraction(*odds) for odds in _UNEVEN), *(Fraction(won, 2) for won in range(3, 16, 2))]))
LOSING = (Fraction(-1), Fraction(-1, 2))
LADDER_IN_WORDS = "whole odds up to 50 to 1 and round ones above"

_STRIDES = ((0, 50, 1), (50, 100, 5), (100, 300, 25), (300, 1000, 50))
_LEADING_DIGITS = (10, 15, 20, 25, 30, 40, 50, 75)


def on_each_side(pay: Fraction) -> list[Fraction]:
    """The nearest whole or customary odds below, if any, and above."""
    pays = sorted(p for p in {*LOSING, *CUSTOMARY, Fraction(ceil(pay) - 1), Fraction(floor(pay) + 1)} if p >= -1)
    return [p for p in pays if p < pay][-1:] + [p for p in pays if p > pay][:1]


def ladder(*, whole: bool) -> list[Fraction]:
    """The pays that a rack card might print, from a push up."""
    pays = [pay for stride in _STRIDES for pay in range(*stride)]
    pays += [digits * 10**power for power in range(2, 6) for digits in _LEADING_DIGITS]
    return sorted([*map(Fraction, pays), *(() if whole else CUSTOMARY)])
