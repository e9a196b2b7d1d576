"""Where a ratio of polynomials in one symbol is 0. A root is a fraction, or is pinned between two fractions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import ceil, floor
from typing import Any, TypeAlias

from certify.analysis.figures import Exact, Numeric
from certify.evaluate.numbers import Number, Quotient, Weight, ratio, value_at
from certify.rules.model import Rational

PLACES = 12  # to which an irrational root is pinned


@dataclass(frozen=True, eq=False)
class Irrational(Numeric):
    """The one root of `polynomial` between `low` and `high`. No fraction equals it."""

    polynomial: str  # irreducible; sympy can read it
    low: Fraction
    high: Fraction
    exact, irrational, _is_exact = None, True, False

    @property
    def interval(self) -> tuple[Fraction, Fraction]:
        return self.low, self.high

    @property
    def value(self) -> Fraction:
        """Not exact: the middle of the interval."""
        return (self.low + self.high) / 2


Zero: TypeAlias = Exact | Irrational


def at(formula: Number, value: Rational) -> Fraction:
    if not isinstance(formula, Quotient):
        return Fraction(formula)
    return Fraction(value_at(formula, dict.fromkeys(formula.numerator.context().names(), value)))


def derivative(formula: Number, symbol: int = 0) -> Number:
    if not isinstance(formula, Quotient):
        return 0
    top, bottom = formula.numerator, formula.denominator
    return ratio(top.derivative(symbol) * bottom - top * bottom.derivative(symbol), bottom * bottom)


def zeros(formula: Number, low: Rational | None = None, high: Rational | None = None) -> list[Zero]:
    """In rising order, ends included. None is no bound. A constant has none."""
    if not isinstance(formula, Quotient):
        return []
    found: list[Zero] = []
    for factor, _ in _univariate(formula.numerator).factor()[1]:
        coefficients = [int(each) for each in factor.coeffs()]
        reach = 2 + max(map(abs, coefficients)) // abs(coefficients[-1])  # Cauchy's bound
        start, stop = Fraction(-reach if low is None else low), Fraction(reach if high is None else high)
        if len(coefficients) == 2:
            root = Fraction(-coefficients[0], coefficients[1])
            found += [Exact(root)] if start <= root <= stop else []
        elif start < stop:
            text = factor.str(var=formula.numerator.context().names()[0]).replace("^", "**").replace("+ (-", "- (")
            text = text.replace("(", "").replace(")", "")
            found += [Irrational(text, *_pinned(factor, *each)) for each in _isolated(factor, start, stop)]
    return sorted(found, key=lambda zero: zero.value)


def poles(formula: Number, low: Rational | None = None, high: Rational | None = None) -> list[Zero]:
    return zeros(ratio(formula.denominator, 1), low, high) if isinstance(formula, Quotient) else []


def _univariate(polynomial: Weight) -> Any:
    from flint import fmpz_poly

    terms = {int(power): coefficient for (power,), coefficient in polynomial.to_dict().items()}
    return fmpz_poly([terms.get(power, 0) for power in range(max(terms) + 1)])


def _flint(number: Fraction) -> Any:
    from flint import fmpq

    return fmpq(number.numerator, number.denominator)


def _isolated(factor: Any, low: Fraction, high: Fraction) -> Iterator[tuple[Fraction, Fraction]]:
    """An interval for each root, by Descartes' rule of signs. The factor is irreducible, so no end is a root."""
    from flint import fmpq_poly, fmpz_poly

    pending = [(low, high)]
    while pending:
        low, high = pending.pop()
        on_unit = fmpq_poly(factor)(fmpq_poly([_flint(low), _flint(high - low)])).numer()
        signs = [each > 0 for each in fmpz_poly(on_unit.coeffs()[::-1])(fmpz_poly([1, 1])).coeffs() if each]
        changes = sum(a != b for a, b in pairwise(signs))
        if changes == 1:
            yield low, high
        elif changes:
            pending += [(low, (low + high) / 2), ((low + high) / 2, high)]


def _pinned(factor: Any, low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    """Narrows to neighbouring decimals, or closer where another root is that near."""
    step, positive_below = Fraction(1, 10**PLACES), factor(_flint(low)) > 0
    while (first := floor(low / step) + 1) <= (last := ceil(high / step) - 1):
        middle = (first + last) // 2 * step
        low, high = (middle, high) if (factor(_flint(middle)) > 0) == positive_below else (low, middle)
    return low, high
