"""Prints and rounds every number.

Python refuses `str` of an integer past 4,300 digits, and floats would round twice, so nothing else formats a figure.
Halves round away from zero, as in published tables.
"""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from math import isqrt

Rational = int | Fraction


def whole(number: int, *, grouped: bool = False) -> str:
    if number.bit_length() > 20_000 and not grouped:
        from flint import fmpz  # Decimal takes time as the square of the length

        return str(fmpz(number))
    return format(Decimal(number), ",f" if grouped else "f")


def fraction(number: Rational) -> str:
    """`7/495`, or `3` for a whole number."""
    top = whole(number.numerator)
    return top if number.denominator == 1 else f"{top}/{whole(number.denominator)}"


def rounded(number: Rational, places: int) -> Fraction:
    scale = Fraction(10) ** places
    size = (2 * abs(Fraction(number)) * scale + 1) // 2 / scale
    return -size if number < 0 else size


def decimal(number: Rational, places: int, *, grouped: bool = False) -> str:
    """A small negative number keeps its sign: it may be a player advantage."""
    units, rest = divmod(int(abs(rounded(number, places)) * 10**places), 10**places)
    digits = whole(units, grouped=grouped) + (f".{whole(rest).zfill(places)}" if places else "")
    return f"-{digits}" if number < 0 else digits


def percent(number: Rational, places: int = 4) -> str:
    return decimal(number * 100, places) + "%"


def magnitude(number: Rational) -> int:
    """The power of ten of the leading digit of a number other than 0."""
    power = len(whole(abs(number.numerator))) - len(whole(number.denominator))
    return power if abs(Fraction(number)) >= Fraction(10) ** power else power - 1


def significant(number: Rational, digits: int) -> str:
    """At least `digits` significant digits; powers of ten only for extreme sizes."""
    if number == 0:
        return "0"
    power = magnitude(number)
    if -10 <= power < 19:
        return decimal(number, max(0, digits - 1 - power), grouped=True)
    power = magnitude(rounded(number, digits - 1 - power))
    return f"{decimal(number / Fraction(10) ** power, digits - 1)}e{power}"


def probability(number: Rational, places: int = 6) -> str:
    """Fixed places, with more where a rare event would print as almost nothing."""
    if number != 0 and abs(Fraction(number)) < Fraction(100, 10**places):
        return significant(number, 3)
    return decimal(number, places)


def plain(number: Rational) -> str:
    """Exact and short: `1.95` where the decimal ends soon, else `7/6`."""
    for places in range(5):
        if (number * 10**places).denominator == 1:
            return decimal(number, places)
    return fraction(number)


def square_root(number: Rational, places: int = 30) -> Fraction:
    """Cut off after `places`, so that rounding it to fewer is right."""
    return Fraction(isqrt(number.numerator * 100**places // number.denominator), 10**places)


def to_float(number: Rational) -> float | None:
    """The nearest float, or None past a float's range."""
    try:
        return float(number)
    except OverflowError:
        return None


def pay(net: Rational) -> str:
    """A net result per unit as a rack card prints it; odds are always "to"."""
    if net < 0:
        return "lose" if net == -1 else f"lose {plain(-net)}"
    if net == 0:
        return "push"
    if (net.denominator > 10 or (net.denominator > 6 and net > 1)) and "/" not in plain(net):
        return f"{plain(net)} to 1"
    return f"{whole(net.numerator, grouped=True)} to {whole(net.denominator, grouped=True)}"


def odds(ratio: Rational) -> str:
    """Odds against: `251 to 244` where that is short, else `about 94.34 to 1`."""
    if ratio.denominator == 1 or (ratio.denominator < 1000 and ratio.numerator < 10_000):
        return f"{whole(ratio.numerator, grouped=True)} to {whole(ratio.denominator)}"
    return f"about {significant(ratio, 4)} to 1"


def one_in(chance: Rational) -> str:
    """The N of "1 in N", for a probability above 0."""
    inverse = 1 / Fraction(chance)
    return whole(inverse.numerator, grouped=True) if inverse.denominator == 1 else significant(inverse, 4)


def outwards(low: Fraction, high: Fraction, places: int) -> tuple[Fraction, Fraction]:
    """An interval at so many places, still holding all that it held."""
    step = Fraction(1, 10**places)
    return low // step * step, -(-high // step) * step
