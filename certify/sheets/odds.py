"""Reads a pay exactly from a cell, undoing what spreadsheets do to numbers where that is safe."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction

from certify import numerals
from certify.diagnostics import InputError, Source
from certify.rules.spelling import read_number, read_odds
from certify.sheets.cells import Cell, tidied

_DIGITS = re.compile(r"[0-9.,](?:[0-9.,]|(?<=[0-9])[ '](?=[0-9]{3}(?![0-9/])))*(?:e[+-]?[0-9]{1,2}(?![0-9]))?")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1.250 and 1,250
_TIME = re.compile(r"[0-9]+:(0[0-9]|[0-9]{2}:[0-9]{2}(\.[0-9]+)?)|[0-9:]+:[0-9]{2} ?[ap]m|0[0-9]:[0-9]{2}")
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"[0-9]{{1,4}}([-/.])[0-9]{{1,2}}\1([0-9]{{1,2}}|[0-9]{{4}})([ t].*)?"
    rf"|[0-9]+[-/. ]+{_MONTH}([-/. ]+[0-9]+)?|{_MONTH}[-/. ]+[0-9, ]+|0[0-9]/[0-9]{{2}}|[0-9]{{1,2}}/0[0-9]"
)
_WORDS = {"loses": "lose", "loss": "lose", "pushes": "push", "evens": "even money", "even": "even money"}
_HOW = "write a pay as `3 to 2`, `30 for 1`, `1.5`, `push`, `lose` or `lose 1/2`"
_SURELY_A_FRACTION = 13  # significant digits; from here a repeating decimal is read as its fraction
_PERHAPS_A_FRACTION = 7


def spelled(pay: Fraction) -> str:
    """In words and whole numbers, which no spreadsheet takes for a date and every country reads alike."""
    if pay > 0:
        return f"{numerals.whole(pay.numerator)} to {numerals.whole(pay.denominator)}"
    return "push" if pay == 0 else "lose" if pay == -1 else f"lose {numerals.fraction(-pay)}"


def decimal_mark(column: Iterable[Cell], separator: str) -> str | None:
    """The mark that the column's own numbers show, else the one that goes with the separator; None if unknown."""
    texts = (cell.text for cell in column if cell.kind == "text")
    marks = {mark for text in texts for digits in _DIGITS.findall(tidied(text)) if (mark := _shown_mark(digits))}
    if marks:
        return marks.pop() if len(marks) == 1 else None
    return "." if separator in ("", ",") else None


def read_pay(cell: Cell, mark: str | None, *, stake_included: bool = False) -> Fraction:
    """The net result per unit. With `stake_included`, a bare number is so many "for 1"."""
    typed = re.fullmatch(r"=\+?(-?[0-9]+/[0-9]+|-?[0-9]+)", cell.formula.replace(" ", ""))
    if typed:
        cell = cell._replace(text=typed[1], kind="text")
    elif cell.formula and not cell.text:
        hint = "open the workbook in a spreadsheet and save it, or type the pay itself"
        raise cell.error("bad-pay", f"the formula {cell.quoted} was saved without its result", hint)
    text = tidied(cell.text).lower().lstrip("'")
    _check_not_mangled(cell, text)
    text = re.sub(r"(?<=[0-9])[- ]?(to|for)[- ]?(?=[0-9])", r" \1 ", _WORDS.get(text, text))
    text = re.sub(r"^\(([0-9.,]+)\)$", r"-\1", text)  # an accountant's minus
    text = _DIGITS.sub(lambda found: plain_digits(cell, found[0], "." if cell.kind == "number" else mark), text)
    size = re.fullmatch(r"loses? ([0-9.].*)", text)
    span = Source(cell.place, text).span
    try:
        odds, number = read_odds(text, span), read_number(size[1] if size else text, span)
    except InputError as error:
        problem = error.diagnostic
        raise cell.error(problem.code, problem.message, problem.hint) from None
    if odds is not None:
        return Fraction(odds)
    if number is None:
        raise cell.error("bad-pay", f"{cell.quoted} is not a pay", _HOW)
    exact = _unrounded(cell, Fraction(number)) if "/" not in text else Fraction(number)
    return -exact if size else exact - 1 if stake_included and exact >= 0 else exact


def _check_not_mangled(cell: Cell, text: str) -> None:
    hint = "type the odds with `to`, as in `3 to 2`, which a spreadsheet leaves alone"
    if cell.kind == "time" or _TIME.fullmatch(text):
        raise cell.error("ambiguous-pay", f"{cell.quoted} is a time: a spreadsheet makes one of odds like 3:2", hint)
    if cell.kind == "date" or _DATE.fullmatch(text):
        raise cell.error("ambiguous-pay", f"{cell.quoted} is a date: a spreadsheet makes one of a pay like 7/6", hint)
    if re.fullmatch(r"[0-9.,]+ ?- ?[0-9.,]+", text):
        raise cell.error("ambiguous-pay", f"{cell.quoted} could be odds, a range or a date", hint)


def _shown_mark(digits: str) -> str | None:
    """The decimal mark, where the digits can be read only one way."""
    marks = re.findall("[.,]", digits)
    if not marks or _EITHER_WAY.fullmatch(digits):
        return None
    last: str = marks[-1]
    return last if marks.count(last) == 1 else ".,".replace(last, "")


def plain_digits(cell: Cell, digits: str, mark: str | None) -> str:
    """With a decimal point and no grouping; as it came if it is no number."""
    mark = _shown_mark(digits) or mark
    if mark is None and _EITHER_WAY.fullmatch(digits):
        large = int(re.sub("[.,]", "", digits))
        small = spelled(Fraction(large, 1000))
        message = f"`{digits}` could have a decimal mark or a thousands mark"
        raise cell.error("ambiguous-pay", message, f"write `{large} to 1` or `{small}`")
    point, group = (",", "[. ']") if mark == "," else (r"\.", "[, ']")
    found = re.fullmatch(rf"([0-9]*|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+)(?:{point}([0-9]+))?(e.*)?", digits)
    if not found or len(digits) > 100:
        return digits
    plain = re.sub(group, "", found[1]) + (f".{found[2]}" if found[2] else "")
    return numerals.decimal(Fraction(plain + found[3]), 200).rstrip("0").rstrip(".") if found[3] else plain


def _unrounded(cell: Cell, number: Fraction) -> Fraction:
    """A spreadsheet holds 7/6 as 1.16666666666667."""
    places = next((places for places in range(40) if (number * 10**places).denominator == 1), 0)
    digits = len(numerals.whole(abs(number * 10**places).numerator))
    if not places or digits < _PERHAPS_A_FRACTION:
        return number
    sure = digits >= _SURELY_A_FRACTION
    simple = number.limit_denominator(min(10**5, 10 ** (places // 2 - 1)) if places > 3 else 1)
    if simple == number or abs(simple - number) > max(Fraction(1, 10**places), abs(number) / 10**15):
        return number
    if not sure:
        hint = f"write `{spelled(simple)}`, or `{spelled(number)}` if the decimal is exact"
        raise cell.error("ambiguous-pay", f"{cell.quoted} looks like {numerals.fraction(simple)}, rounded", hint)
    return simple
