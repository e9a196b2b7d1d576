"""A figure is exact, a formula, an estimate with its interval, or undefined. Every renderer handles all four."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias


@dataclass(frozen=True)
class Exact:
    value: Fraction


@dataclass(frozen=True)
class Formula:
    """A ratio of polynomials in the names left open. sympy can read `text`."""

    text: str
    latex: str
    value: Fraction  # at the current settings


@dataclass(frozen=True)
class Estimate:
    """Not exact: the true figure lies from `low` to `high`, with probability `level`."""

    value: Fraction
    low: Fraction
    high: Fraction
    level: Fraction
    method: str


@dataclass(frozen=True)
class Undefined:
    reason: str
    value: None = None


Figure: TypeAlias = Exact | Formula | Estimate | Undefined
