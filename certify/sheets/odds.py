"""Reads a pay exactly from a cell, undoing what spreadsheets do to numbers where that is safe."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from certify import numerals
from certify.diagnostics import InputError, Source
from certify.rules.spelling import NAMED_ODDS, read_number
from certify.sheets.cells import CURRENCY, VALUE, Cell, tidied

_DIGITS = re.compile(r"[0-9.,](?:[0-9.,]|(?<=[0-9])[ '](?=[0-9]{3}(?![0-9/])))*(?:e[+-]?[0-9]{1,2}(?![0-9]))?")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")  # 1.250 and 1,250
_TIME = re.compile(r"[0-9]+:(0[0-9]|[0-9]{2}:[0-9]{2}(\.[0-9]+)?)|[0-9:]+:[0-9]{2} ?[ap]m|0[0-9]:[0-9]{2}")
_MONTH = r"(jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]*\.?"
_DATE = re.compile(
    rf"[0-9]{{1,4}}([-/.])[0-9]{{1,2}}\1([0-9]{{1,2}}|[0-9]{{4}})([ t].*)?"
    rf"|[0-9]+[-/. ]+{_MONTH}([-/. ]+[0-9]+)?|{_MONTH}[-/. ]+[0-9, ]+|0[0-9]/[0-9]{{2}}|[0-9]{{1,2}}/0[0-9]"
)
_WORDS = {**NAMED_ODDS, "loses": -1, "loss": -1, "lost": -1, "pushes": 0, "evens": 1, "even": 1}
_VULGAR = re.compile("[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+/[₀-₉]+")
_MIXED = re.compile(r"([0-9]{1,15})(?: | ?[-&] ?| and )([0-9]{1,3})/([0-9]{1,3})")
_ODDS = re.compile(r"(?:pays |wins? )?(-?[0-9.][0-9.,'/ &-]{0,1100}?)[- ]?(to|for|:)[- ]?([0-9.][0-9.,'/ ]*|one)")
_THOUSAND_TO_ONE = re.compile(r"[1-9][0-9]{0,2}\.[0-9]00 ?(to|for|:)", re.IGNORECASE)
_DAYS = range(43_831, 51_136)  # the years 2020 to 2039, as a spreadsheet counts days
_USUAL_STAKES = (*range(1, 11), 20, 25, 50)  # the second number of odds
_HOW = "write a pay as `3 to 2`, `30 for 1`, `1.5`, `push`, `lose` or `lose 1/2`"
_SURELY_A_FRACTION = 13  # significant digits; from here a repeating decimal is read as its fraction
_PERHAPS_A_FRACTION = 7


class Quotation(NamedTuple):
    """What a pay that is a bare number stands for."""

    stake: Fraction | None = None  # on which it is paid, if that is stated
    with_stake: bool = False  # it is so many "for" the stake
    doubt: Cell | None = None  # a cell that leaves it unclear


def spelled(pay: Fraction) -> str:
    """In words and whole numbers, which no spreadsheet takes for a date and every country reads alike."""
    if pay > 0:
        return f"{numerals.whole(pay.numerator)} to {numerals.whole(pay.denominator)}"
    return "push" if pay == 0 else "lose" if pay == -1 else f"lose {numerals.fraction(-pay)}"


def decimal_mark(column: Iterable[Cell], separator: str) -> str | None:
    """The mark that the column's own numbers show, else the one that goes with the separator; None if unknown."""
    texts = [cell.text for cell in column if cell.kind == "text"]
    marks = {mark for text in texts for digits in _DIGITS.findall(tidied(text)) if (mark := _shown_mark(digits))}
    if marks:
        return marks.pop() if len(marks) == 1 else None
    return "." if separator in ("", ",") and not any(map(_THOUSAND_TO_ONE.match, texts)) else None


def is_odds(cell: Cell) -> bool:
    return _ODDS.fullmatch(CURRENCY.sub("", plain_fractions(cell.shown).lower()).strip()) is not None


def is_money(cell: Cell) -> bool:
    return CURRENCY.search(cell.shown.lower()) is not None


def plain_fractions(text: str) -> str:
    """Tidied, with `7 1/2` for `7½`."""
    if text.isascii():
        return tidied(text)
    return tidied(_VULGAR.sub(lambda found: " " + unicodedata.normalize("NFKC", found[0]), tidied(text)))


def mixed_number(text: str) -> Fraction | None:
    found = _MIXED.fullmatch(text)
    if not found or int(found[2]) >= int(found[3]):
        return None
    return int(found[1]) + Fraction(int(found[2]), int(found[3]))


def read_pay(cell: Cell, mark: str | None, quoted: Quotation | None = None) -> Fraction:
    """The net result per unit."""
    quoted = quoted or Quotation()
    if typed := re.fullmatch(r"=\+?(-?[0-9]+/[0-9]+|-?[0-9]+)", cell.formula.replace(" ", "")):
        cell = cell._replace(text=typed[1], kind="text")
    elif cell.formula and not cell.text:
        hint = "open the workbook in a spreadsheet and save it, or type the pay itself"
        raise cell.error("bad-pay", f"the formula {cell.quoted} was saved without its result", hint)
    if cell.wording.count(VALUE) > 1:
        message = f"a number format puts words between the digits of `{cell.text}`"
        raise cell.error("ambiguous-pay", message, "clear the format, and type the odds as in `3 to 2`")
    _check_not_mangled(cell, tidied(cell.text).lower().lstrip("'"))
    text = CURRENCY.sub("", plain_fractions(cell.shown).lower().lstrip("'"))
    text = re.sub(r"^(pays|wins?) (?=even)| units?$", "", " ".join(text.split()))
    if text in _WORDS:
        return Fraction(_WORDS[text])
    mark = "." if cell.kind == "number" else mark
    if odds := _ODDS.fullmatch(text):
        return _odds(cell, odds, mark, quoted)
    text = re.sub(r"^\( ?([0-9.,]+) ?\)$|^- (?=[0-9])", r"-\1", text)  # an accountant's minus
    if (loss := re.fullmatch(r"loses? ([0-9.].*)", text)) and not is_money(cell):
        return -_number(cell, loss[1], mark)
    number = _number(cell, f"-{loss[1]}" if loss else text, mark)
    if not cell.formula and not cell.wording:
        _check_not_serial(cell, text, number)
    return _per_unit(cell, number, quoted._replace(stake=None) if "%" in text else quoted)


def _odds(cell: Cell, odds: re.Match[str], mark: str | None, quoted: Quotation) -> Fraction:
    if not cell.formula and (run_on := re.fullmatch(r"([0-9]+)(1/2|[13]/4)", odds[1])):
        hint = f"write `{run_on[1]} {run_on[2]}`, or odds in whole numbers"
        raise cell.error("ambiguous-pay", f"{cell.quoted} may have lost the space before its fraction", hint)
    if odds[2] == ":" and quoted.with_stake:
        message = f"{cell.quoted} means `to`, but its heading includes the stake"
        raise cell.error("ambiguous-pay", message, "write `to` or `for` in place of the colon")
    won, staked = _number(cell, odds[1].strip(), mark), _number(cell, odds[3].replace("one", "1"), mark)
    if staked == 0:
        raise cell.error("division-by-zero", f"{cell.quoted} stakes nothing", "the second number must be above 0")
    if won < 0 and (won != -1 or staked != 1):
        raise cell.error("bad-pay", f"{cell.quoted} is not a pay", _HOW)
    return won / staked - (odds[2] == "for" and won >= 0)


def _number(cell: Cell, text: str, mark: str | None) -> Fraction:
    if mixed := mixed_number(text):
        return mixed
    text = _DIGITS.sub(lambda found: plain_digits(cell, found[0], mark), text)
    try:
        number = read_number(text, Source(cell.place, text).span)
    except InputError as error:
        problem = error.diagnostic
        raise cell.error(problem.code, problem.message, problem.hint) from None
    if number is None:
        raise cell.error("bad-pay", f"{cell.quoted} is not a pay", _HOW)
    return Fraction(number) if "/" in text else _unrounded(cell, Fraction(number))


def _per_unit(cell: Cell, number: Fraction, quoted: Quotation) -> Fraction:
    hint = "write odds, as in `20 to 1`, or head the column `Pays (to 1)`, `Pays (for 1)` or `Pays (per $5 bet)`"
    if doubt := quoted.doubt:
        message = f"{doubt.quoted} in {doubt.address} leaves it unclear what odds {cell.quoted} stands for"
        raise cell.error("ambiguous-pay", message, hint)
    if is_money(cell) and quoted.stake is None and number:
        raise cell.error(
            "ambiguous-pay", f"{cell.quoted} is not a pay but money, won on a bet that is not stated", hint
        )
    stake = quoted.stake or 1
    if number < 0 and stake != 1 and number != -stake and not is_money(cell):
        message = f"{cell.quoted} could be money or a share of the stake"
        raise cell.error("ambiguous-pay", message, "write `lose` or `lose 1/2`")
    return number / stake - (quoted.with_stake and number >= 0)


def _check_not_serial(cell: Cell, text: str, number: Fraction) -> None:
    """A date or a time that has lost its format is a count of days: 7/6 becomes 46209, and 3:2 becomes 0.126389."""
    places = len(re.sub(r"^[0-9]*[.,]?", "", text)) if re.fullmatch(r"[0-9]+[.,][0-9]+", text) else 0
    minutes = round(number * 1440)
    won, staked = divmod(minutes, 60)
    close = places > 3 and abs(number - Fraction(minutes, 1440)) * 10 ** min(places, 12) <= Fraction(1, 2)
    if close and won > 0 and staked in _USUAL_STAKES and Fraction(minutes, 1440).denominator > 40:
        message = f"{cell.quoted} is a time, as a share of a day: a spreadsheet makes that of the odds {won}:{staked}"
        raise cell.error("ambiguous-pay", message, f"write `{won} to {staked}`, or `{text} to 1` if that is meant")
    if text.isdigit() and int(number) in _DAYS and number % 50 not in (0, 49):
        message = f"{cell.quoted} is a date, as a count of days: a spreadsheet makes that of a pay like 7/6"
        raise cell.error("ambiguous-pay", message, f"write odds, as in `7 to 6`, or `{text} to 1` if that is meant")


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
