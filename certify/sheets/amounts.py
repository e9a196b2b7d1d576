"""Reads counts and sums of money exactly from cells."""

from __future__ import annotations

import re
from collections.abc import Collection
from fractions import Fraction

from certify.diagnostics import InputError
from certify.sheets.cells import CURRENCY, Cell
from certify.sheets.odds import decimal_mark, mixed_number, plain_digits, plain_fractions

MOST_ROUNDS = 10**15  # a float counts exactly up to here

_CURRENCY = re.compile(rf"{CURRENCY.pattern}|\bunits?\b")
_AMOUNT = re.compile(r"(?P<before>[-+(]?) ?(?P<digits>[0-9.,][0-9.,' /]{0,40}?(e[-+]?[0-9]{1,2})?) ?(?P<after>[-)]?)")
_CENTS = re.compile(r"(-?[0-9]{1,15})(?:[.,]([0-9]{1,2}))?")  # reads one way only, and is most of a long log
_PLAIN = re.compile(r"[0-9]*\.?[0-9]+(e[-+]?[0-9]{1,2})?|[0-9]+/[1-9][0-9]*")


def _parts(text: str) -> re.Match[str] | None:
    return _AMOUNT.fullmatch(_CURRENCY.sub("", plain_fractions(text).lower().lstrip("'")).strip())


def is_amount(text: str) -> bool:
    return _parts(text) is not None


def count_mark(column: Collection[Cell], separator: str) -> str | None:
    """A count is whole, so in 1.250 the point groups thousands, unless every count ends as 12.000 does."""
    marks = {mark for cell in column if cell.kind == "text" for mark in re.findall("[.,]", cell.text)}
    mark = decimal_mark(column, separator)
    if mark is None and len(marks) == 1 and not all(re.search("[.,]000$", cell.text) for cell in column):
        return ".,".replace(marks.pop(), "")
    return mark


def read_amount(cell: Cell, mark: str | None, what: str) -> Fraction:
    """`-5`, `(5)`, `5-`, `$1,250.50`, `7/6`."""
    if simple := _CENTS.fullmatch(cell.text):
        cents = simple[2] or ""
        return Fraction(int(simple[1] + cents), 10 ** len(cents))
    if not cell.text:
        raise cell.error("bad-result", f"row {cell.row} has no {what}", "fill it in, or empty the row")
    if CURRENCY.search(cell.text) and CURRENCY.sub("", cell.text).strip() == "-":  # an accountant's zero
        return Fraction(0)
    found = _parts(cell.text)
    if found and (signs := found["before"] + found["after"]) in ("", "+", "-", "()"):
        try:
            digits = found["digits"] if cell.kind == "number" else plain_digits(cell, found["digits"], mark)
        except InputError:
            message = f"{cell.quoted} in row {cell.row} could have a decimal mark or a thousands mark"
            raise cell.error("ambiguous-result", message, "write it without a thousands mark") from None
        if size := mixed_number(digits):
            return -size if signs in ("-", "()") else size
        if _PLAIN.fullmatch(digits):
            # A spreadsheet stores 0.95 as 0.94999999999999996, and shows 15 digits.
            stored = cell.kind == "number" and "/" not in digits
            size = Fraction(format(float(digits), ".15g") if stored else digits)
            return -size if signs in ("-", "()") else size
    raise cell.error("bad-result", f"the {what} {cell.quoted} in row {cell.row} is not a number")


def read_count(cell: Cell, mark: str | None) -> int:
    count = read_amount(cell, mark, "count")
    if count < 0 or count.denominator != 1 or count > MOST_ROUNDS:
        fault = "negative" if count < 0 else "too large" if count.denominator == 1 else "not a whole number"
        raise cell.error("bad-count", f"the count {cell.quoted} in row {cell.row} is {fault}")
    return int(count)
