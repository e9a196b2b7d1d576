"""A figure as a source prints it: what it claims, and to how many digits."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from certify import numerals
from certify.diagnostics import InputError
from certify.evaluate import operators
from certify.evaluate.compiler import evaluate
from certify.rules import syntax
from certify.rules.definitions import written_out
from certify.rules.document import Scalar
from certify.rules.model import Mention
from certify.rules.parser import parse_expression
from certify.rules.separators import COMMA, DIGITS, POINT, readings
from certify.rules.spelling import read_number, read_plain
from certify.typography import typed

_SCALES: dict[str, int | Fraction] = {
    "": 1,
    "%": Fraction(1, 100),
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
    "trillion": 10**12,
}
_HEDGE = re.compile(r"(?:about|approximately|roughly|around|~|≈)\s*(?:an?\s+)?", re.IGNORECASE)
_ROUNDED = re.compile(
    r"(?P<before>(?:1|one) in )?(?P<sign>[-+]?)(?P<digits>[0-9]*)(?:\.(?P<places>[0-9]+))?"
    r"(?P<after>\s*(?P<scale>%|thousand|million|billion|trillion)?(?P<odds> to 1| ?: ?1)?)"
)
# Arithmetic, but more often meant as something else.
_TWO_WAYS = {
    r"[0-9.]+%?-[0-9.]+%?|[0-9]+ - [0-9]+|[0-9.]+%? - [0-9.]+%": "odds, a range or a subtraction",
    r"\([0-9.]+%?\)%?": "a negative figure or a positive one",
}


class Printed(NamedTuple):
    value: Fraction
    places: int | None = None  # None where the figure claims to be exact
    scale: int | Fraction = 1
    before: str = ""  # "1 in ", where the digits are the inverse
    after: str = ""
    grouped: bool = False
    mark: str = POINT  # the decimal mark

    def _digits(self, value: Fraction) -> Fraction | None:
        return None if self.before and not value else (1 / value if self.before else value) / self.scale

    def fits(self, value: Fraction) -> bool:
        """Whether `value` rounds to the digits printed."""
        mine, theirs = self._digits(self.value), self._digits(value)
        if self.places is None or theirs is None:
            return value == self.value
        return numerals.rounded(theirs, self.places) == mine

    def style(self, value: Fraction, more_places: int = 0) -> str:
        digits = self._digits(value)
        if self.places is None or digits is None:
            return numerals.fraction(value)
        text = numerals.decimal(digits, self.places + more_places, grouped=self.grouped)
        return self.before + (text.translate(str.maketrans(".,", ",.")) if self.mark == COMMA else text) + self.after


def decimal_marks(figures: Iterable[Mention]) -> set[str]:
    """Those that some figure is sure to have: `16,67` is, and `1,667` is not."""
    every = (readings(digits) for figure in figures for digits in DIGITS.findall(typed(figure.name)))
    return {mark for ways in every if len(ways) == 1 for mark in ways}


def read_printed(printed: Mention, mark: str = POINT) -> Printed:
    """`mark` is the decimal mark of digits that could have either."""
    written = typed(printed.name).lower()
    mark = min(decimal_marks([printed]), default=mark)

    def plain(found: re.Match[str]) -> str:
        ways = readings(found[0])
        if mark not in ways:
            message = f"the points and commas in `{printed.name}` are neither decimal marks nor thousands separators"
            raise InputError("bad-number", message, printed.span, "write 1234.5, 1,234.5, 1.234,5 or 1 234,5")
        return ways[mark]

    text = DIGITS.sub(plain, written)
    hedge = _HEDGE.match(text)
    text = text[hedge.end() :] if hedge else text
    found = _ROUNDED.fullmatch(text)
    if not found or not (found["digits"] or found["places"]):
        return _exact(text, printed)
    places, scale = found["places"] or "", _SCALES[found["scale"] or ""]
    value = (
        read_plain(f"{found['digits'] or 0}.{places or 0}", printed.span) * scale * (-1 if found["sign"] == "-" else 1)
    )
    if found["before"] and not value:
        raise InputError("division-by-zero", f"`{text}` divides by zero", printed.span, "copy the figure as printed")
    if not (hedge or places or found["scale"] or found["before"]):
        return Printed(value)  # a count is exact or wrong
    before = found["before"] or ""
    grouped = (COMMA if mark == POINT else POINT) in written
    return Printed(1 / value if before else value, len(places), scale, before, found["after"], grouped, mark)


def _exact(text: str, printed: Mention) -> Printed:
    for pattern, meanings in _TWO_WAYS.items():
        if re.fullmatch(pattern, text):
            hint = "write one number with its sign, or odds as `35 to 1`"
            raise InputError("bad-number", f"`{printed.name}` could be {meanings}", printed.span, hint)
    try:
        if (number := read_number(text, printed.span)) is not None:  # in `50/3%` the whole fraction is a percentage
            return Printed(Fraction(number))
        expression = written_out(parse_expression(Scalar(text, printed.span)), {})
        if not syntax.free_names(expression):
            return Printed(Fraction(evaluate(expression, {}, operators.number)))
    except InputError:
        pass
    hint = "write it as 1.414%, 7/495, 1 + 36/35, about 4.3, 3 to 2, 1 in 495 or 5.59 billion"
    raise InputError("bad-number", f"cannot read `{printed.name}` as a figure", printed.span, hint)
