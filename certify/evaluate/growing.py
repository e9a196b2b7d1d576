"""A number that has no bound, kept as a formula in the names that grow, with the range that each lies in.

Arithmetic is exact. A comparison is answered only if it comes out the same throughout the ranges.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, reduce, total_ordering
from math import inf, prod
from operator import mul
from typing import Any, NamedTuple, TypeAlias, final

from certify import numerals
from certify.diagnostics import BeyondExact, InputError

Bound: TypeAlias = int | Fraction | float  # a float only if infinite
_MOST_DEGREE = 12


class Undecided(BeyondExact):
    """The ranges do not settle it. If `names` is not empty, listing more of their values may."""

    def __init__(self, message: str, names: Iterable[str] = ()) -> None:
        super().__init__("endless-counter", message)
        self.names = frozenset(names)


def no_formula() -> InputError:
    return InputError(
        "not-symbolic", "where a name has no bound, nothing can be left open", None, "try values with --set"
    )


class Unknown(NamedTuple):
    """The value of a name, somewhere from `low` to `high`. An end that is 0 is left out."""

    name: str
    low: Bound
    high: Bound
    whole: bool


class Factor(NamedTuple):
    """x ** power * base ** x"""

    of: Unknown
    power: int
    base: int | Fraction


Monomial: TypeAlias = tuple[Factor, ...]
Amount: TypeAlias = "int | Fraction | Growing"


@final
@total_ordering
class Growing:
    """A sum of monomials, never a constant."""

    denominator = 1

    def __init__(self, terms: Mapping[Monomial, int | Fraction]) -> None:
        self.terms = terms
        self._hash = hash(frozenset(terms.items()))

    @classmethod
    def of(cls, unknown: Unknown) -> Growing:
        return cls({(Factor(unknown, 1, 1),): 1})

    @property
    def numerator(self) -> Growing:
        return self

    @cached_property
    def unknowns(self) -> frozenset[Unknown]:
        return frozenset(factor.of for monomial in self.terms for factor in monomial)

    @cached_property
    def range(self) -> tuple[Bound, Bound]:
        ranges = [reduce(_times, [(size, size), *map(_range_of, each)]) for each, size in self.terms.items()]
        low, high = (_sum([each[side] for each in ranges]) for side in (0, 1))
        return low, high

    @property
    def is_whole(self) -> bool:
        factors = (factor for monomial in self.terms for factor in monomial)
        whole = all(f.of.whole and (f.base == 1 or (f.base.denominator == 1 and f.of.low >= 0)) for f in factors)
        return whole and all(size.denominator == 1 for size in self.terms.values())

    @property
    def sign(self) -> int | None:
        """None unless it is the same throughout."""
        low, high = self.range
        never_zero = all(each.low >= 0 or each.high <= 0 for each in self.unknowns)
        signs = {
            prod(-1 if f.of.high <= 0 and f.power % 2 else 1 for f in each) * (1 if size > 0 else -1)
            for each, size in self.terms.items()
        }
        return 1 if low > 0 else -1 if high < 0 else signs.pop() if never_zero and len(signs) == 1 else None

    def refusal(self, how: str, *, may_settle: bool = False) -> Undecided:
        names = sorted({each.name for each in self.unknowns})
        return Undecided(f"`{'` and `'.join(names)}` can grow without bound, and {how}", names if may_settle else ())

    def __eq__(self, other: object) -> bool:
        return type(other) is Growing and self.terms == other.terms

    def __hash__(self) -> int:
        return self._hash

    def __lt__(self, other: Any) -> bool:
        return compared(self, other) < 0

    def __add__(self, other: Any) -> Amount:
        terms = dict(self.terms)
        for monomial, size in terms_of(other).items():
            terms[monomial] = terms.get(monomial, 0) + size
        return _made(terms)

    def __mul__(self, other: Any) -> Amount:
        terms: dict[Monomial, int | Fraction] = {}
        for mine, a in self.terms.items():
            for theirs, b in terms_of(other).items():
                monomial = _product(mine, theirs)
                if sum(factor.power for factor in monomial) > _MOST_DEGREE or len(terms) > 50 * _MOST_DEGREE:
                    raise self.refusal("is multiplied by itself too often")
                terms[monomial] = terms.get(monomial, 0) + a * b
        return _made(terms)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Amount:
        return self * -1

    def __sub__(self, other: Any) -> Amount:
        return self.__add__(-other)

    def __rsub__(self, other: Any) -> Amount:
        return _made({each: -size for each, size in terms_of(self - other).items()})

    def __truediv__(self, other: Any) -> Amount:
        if type(other) is Growing:
            raise other.refusal("something is divided by it")
        return self * Fraction(1, other)

    def __rtruediv__(self, other: Any) -> Amount:
        raise self.refusal("something is divided by it")

    def __pow__(self, exponent: Any) -> Amount:
        if type(exponent) is not int or not 0 <= exponent <= _MOST_DEGREE:
            raise self.refusal("is raised to a power that is not a small whole number")
        return reduce(mul, [self] * exponent, 1)

    def __rpow__(self, base: Any) -> Amount:
        linear = all(len(each) < 2 and all(factor[1:] == (1, 1) for factor in each) for each in self.terms)
        if not (linear and self.is_whole and base > 0) or any(not -1e4 < size < 1e4 for size in self.terms.values()):
            raise self.refusal("is in an exponent that is not a whole multiple of it")
        factors = (Factor(each[0].of, 0, Fraction(base) ** int(size)) for each, size in self.terms.items() if each)
        monomial = tuple(sorted(factor for factor in factors if factor.base != 1))
        return _made({monomial: Fraction(base) ** int(self.terms.get((), 0))})

    def __floor__(self) -> Any:
        """Good only for a cap to cut off: it has no mean."""
        low, high = self.range
        name = f"rounded {sorted(self.terms.items())}"
        return self if self.is_whole else Growing.of(Unknown(name, low - 1 or -1, high + 1 or 1, whole=True))

    __ceil__ = __floor__

    def __str__(self) -> str:
        low, high = self.range
        if isinstance(low, float):
            return "any amount" if isinstance(high, float) else f"{numerals.plain(high)} or less"
        return f"{numerals.plain(low)} or more" if low else "above 0" if self.sign else "0 or more"


def is_growing(value: object) -> bool:
    return type(value) is Growing


def terms_of(amount: Amount) -> Mapping[Monomial, int | Fraction]:
    if not isinstance(amount, Growing | int | Fraction):
        raise no_formula()
    return amount.terms if isinstance(amount, Growing) else {(): amount}


def compared(a: Amount, b: Amount) -> int:
    gap = a - b
    if not isinstance(gap, Growing):
        return (gap > 0) - (gap < 0)
    if gap.sign is None:
        raise gap.refusal("is compared with a value that it may fall on either side of", may_settle=True)
    return gap.sign


def substituted(monomial: Monomial, values: Mapping[str, Any]) -> Amount:
    result: Amount = 1
    for unknown, power, base in monomial:
        if unknown.name not in values:
            raise Undecided("an amount that has no bound is rounded to the chip")
        value = values[unknown.name]
        result *= value**power * (
            1 if base == 1 else Fraction(base) ** value if type(value) is int else value.__rpow__(base)
        )
    return result


def _made(terms: Mapping[Monomial, int | Fraction]) -> Amount:
    kept = {each: size.numerator if size.denominator == 1 else size for each, size in terms.items() if size}
    return Growing(kept) if any(kept) else kept.get((), 0)


def _product(one: Monomial, other: Monomial) -> Monomial:
    found = {factor.of: factor for factor in one}
    for of, power, base in other:
        before = found.get(of, Factor(of, 0, 1))
        found[of] = Factor(of, before.power + power, before.base * base)
    return tuple(sorted(factor for factor in found.values() if factor[1:] != (0, 1)))


def _range_of(factor: Factor) -> tuple[Bound, Bound]:
    (_, low, high, _), power, base = factor
    found = reduce(_times, [(1, 1), *[(low, high)] * power])
    if base == 1:
        return found
    # So far out only the limit is used, which keeps the powers short.
    nearest = low if base > 1 else high
    steps = 0 if isinstance(nearest, float) else max(-4096, min(4096, int(nearest)))
    least = 0 if isinstance(nearest, float) or (steps - nearest) * (base - 1) > 0 else Fraction(base) ** steps
    most = 1 if (high <= 0 if base > 1 else low >= 0) else inf
    return _times(found, (least, most))


def _times(a: tuple[Bound, Bound], b: tuple[Bound, Bound]) -> tuple[Bound, Bound]:
    def product(x: Bound, y: Bound) -> Bound:
        if x and y and float in (type(x), type(y)):  # without turning a long number into a float
            return inf if (x > 0) == (y > 0) else -inf
        return x * y if x and y else 0

    corners = [product(x, y) for x in a for y in b]
    return min(corners), max(corners)


def _sum(bounds: list[Bound]) -> Bound:
    return next((each for each in bounds if isinstance(each, float)), None) or sum(bounds)
