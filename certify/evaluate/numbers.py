"""Exact numbers, with or without symbols in them.

A `Weight` is an integer or a polynomial with integer coefficients, and a `Number` is a ratio of two weights.
The graph and the solver use only what both kinds offer, so one solver serves figures and formulas.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any, TypeAlias, cast

from certify.diagnostics import InputError
from certify.evaluate.growing import Growing, is_growing, no_formula
from certify.rules.model import Rational

Weight: TypeAlias = Any  # int | flint.fmpz_mpoly; flint is imported only when a symbol is made


class Quotient:
    """A ratio of polynomials in lowest terms, never a constant. Make one with `symbols` or `ratio`."""

    def __init__(self, numerator: Weight, denominator: Weight) -> None:
        self.numerator, self.denominator = numerator, denominator

    @cached_property
    def text(self) -> str:
        return str(self.numerator) if self.denominator == 1 else f"({self.numerator})/({self.denominator})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Quotient) or self.numerator.context() is not other.numerator.context():
            return False
        return bool(self.numerator == other.numerator and self.denominator == other.denominator)

    def __hash__(self) -> int:
        return hash((len(self.numerator), len(self.denominator), int(self.numerator.leading_coefficient())))

    def __add__(self, other: Number) -> Number:
        if is_growing(other):
            raise no_formula()
        shared = gcd(self.denominator, other.denominator)
        mine, theirs = self.denominator // shared, other.denominator // shared
        return ratio(self.numerator * theirs + other.numerator * mine, self.denominator * theirs)

    def __mul__(self, other: Number) -> Number:
        return _product(self.numerator, self.denominator, other.numerator, other.denominator)

    def __truediv__(self, other: Number) -> Number:
        return divide(self, other)

    def __rtruediv__(self, other: Number) -> Number:
        return divide(other, self)

    def __neg__(self) -> Quotient:
        return Quotient(-self.numerator, self.denominator)

    def __sub__(self, other: Number) -> Number:
        return self + -other

    def __rsub__(self, other: Number) -> Number:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


Number: TypeAlias = int | Fraction | Quotient
Point: TypeAlias = Mapping[str, Rational]  # a value for each symbol


def symbols(names: Sequence[str]) -> list[Quotient]:
    """`names` must be ASCII."""
    from flint import fmpz_mpoly_ctx

    ring = fmpz_mpoly_ctx.get(tuple(names), "deglex")
    return [Quotient(generator, ring.constant(1)) for generator in ring.gens()]


def gcd(a: Weight, b: Weight) -> Weight:
    if type(a) is int and type(b) is int:
        return math.gcd(a, b)
    zero = a * 0 + b * 0
    return (a + zero).gcd(b + zero)


def common_factor(weights: Iterable[Weight]) -> Weight:
    factor: Weight = 0
    for weight in weights:
        factor = gcd(factor, weight)
        if factor == 1:
            return 1
    return factor


def common_multiple(weights: Iterable[Weight]) -> Weight:
    every = list(weights)
    if all(type(weight) is int for weight in every):
        return math.lcm(*every)
    return reduce(lambda a, b: a * (b // gcd(a, b)), every, 1)


def ratio(top: Weight, bottom: Weight) -> Number:
    if type(top) is int and type(bottom) is int:
        return Fraction(top, bottom) if top % bottom else top // bottom
    if Growing in (type(top), type(bottom)):
        return cast(Number, top / bottom)
    shared = gcd(top, bottom)
    return _in_lowest_terms(top // shared, bottom // shared)


def _product(a: Weight, b: Weight, c: Weight, d: Weight) -> Number:
    """a/b times c/d, each in lowest terms. Cancelling first keeps the polynomials small."""
    if Growing in (type(a), type(c), type(d)):
        raise no_formula()
    first, second = gcd(a, d), gcd(c, b)
    return _in_lowest_terms((a // first) * (c // second), (b // second) * (d // first))


def _in_lowest_terms(top: Weight, bottom: Weight) -> Number:
    if bottom == 0:
        raise ZeroDivisionError
    if top.is_constant() and bottom.is_constant():
        return ratio(int(top.leading_coefficient()) if top != 0 else 0, int(bottom.leading_coefficient()))
    return Quotient(-top, -bottom) if bottom.leading_coefficient() < 0 else Quotient(top, bottom)


def divide(a: Number, b: Number) -> Number:
    if isinstance(a, Quotient) or isinstance(b, Quotient):
        return _product(a.numerator, a.denominator, b.denominator, b.numerator)
    return ratio(a.numerator * b.denominator, a.denominator * b.numerator)


def in_whole_weights(numbers: Sequence[Number]) -> tuple[list[Weight], Weight]:
    """The numerators over one denominator, and that denominator."""
    scale = common_multiple(number.denominator for number in numbers)
    return [number.numerator * (scale // number.denominator) for number in numbers], scale


def total(numbers: Iterable[Number]) -> Number:
    """A sum that divides once."""
    weights, scale = in_whole_weights(list(numbers))
    return ratio(sum(weights), scale)


def weight_at(weight: Weight, point: Point) -> Rational:
    if type(weight) is int:
        return weight
    values = [point[name] for name in weight.context().names()]
    if all(value.denominator == 1 for value in values):
        return int(weight(*map(int, values)))
    from flint import fmpq, fmpq_mpoly_ctx

    over_fractions = fmpq_mpoly_ctx.get(weight.context().names(), "deglex").from_dict(weight.to_dict())
    result = over_fractions(*(fmpq(value.numerator, value.denominator) for value in values))
    return Fraction(int(result.p), int(result.q))


def value_at(number: Number, point: Point) -> Rational:
    if not isinstance(number, Quotient):
        return number
    bottom = weight_at(number.denominator, point)
    if bottom == 0:
        message = "at the current settings a formula divides by zero, or play never ends"
        raise InputError("division-by-zero", message, hint="use --set to move the open names to other values")
    return Fraction(weight_at(number.numerator, point)) / bottom
