"""Decimal marks and thousands separators, in numbers that are copied from print or typed in a flag."""

from __future__ import annotations

import re

from certify.diagnostics import InputError, Source
from certify.typography import typed

POINT, COMMA = ".", ","

# Digits, with all that may stand between them. In `1 100/201` the space may come after a whole number.
DIGITS = re.compile(r"[.,]?[0-9]+(?:[.,'_][0-9]+| [0-9]{3}(?![0-9]|\s*/))*")

_GROUPED = r"[1-9][0-9]{{0,2}}(?P<by>[{} '_])[0-9]{{3}}(?:(?P=by)[0-9]{{3}})*"
_LAKHS = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_WRITTEN = {
    POINT: re.compile(rf"(?P<whole>[0-9]*|{_GROUPED.format(COMMA)}|{_LAKHS})(?P<places>\.[0-9]+(?: [0-9]+)*)?"),
    COMMA: re.compile(rf"(?P<whole>[0-9]+|{_GROUPED.format(POINT)})(?P<places>,[0-9]+(?: [0-9]+)*)?"),
}


def readings(digits: str) -> dict[str, str]:
    """By each decimal mark that they can have, the digits with a point and no separator. A point comes first."""
    found = {mark: written.fullmatch(digits) for mark, written in _WRITTEN.items()}
    return {
        mark: re.sub("[^0-9]", "", each["whole"]) + (each["places"] or "").replace(",", ".").replace(" ", "")
        for mark, each in found.items()
        if each
    }


def may_be_thousands(digits: str) -> bool:
    """`1.000` or `2.500`, but not `1.125`: an amount is seldom padded to three places."""
    return bool(re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", digits))


def as_meant(text: str, flag: str, *, whole: bool = False) -> str:
    """A flag's value, with a decimal point and no separators. `1,000` is a thousand, as it is printed everywhere."""
    span = Source(flag, text).span

    def plain(found: re.Match[str]) -> str:
        digits, share = found[0], found.string[found.end() :].lstrip().startswith("%")
        ways = readings(digits)
        if not ways or (whole and POINT not in ways and POINT in ways[COMMA]):
            message = f"the separators in `{digits}` do not mark off thousands"
            hint = "write it in plain digits" + ("" if whole else ", with a decimal point if it needs one")
            raise InputError("bad-number", message, span, hint)
        if len(set(ways.values())) > 1 and (COMMA in digits if share else may_be_thousands(digits)):
            mark = "comma" if COMMA in digits else "point"
            count, decimal = re.sub("[.,]", "", digits), digits.replace(",", ".").rstrip("0").rstrip(".")
            message = f"`{digits}` could have a decimal {mark} or a thousands {mark}"
            raise InputError("bad-number", message, span, f"write {count} or {decimal}")
        return next(iter(ways.values()))

    return DIGITS.sub(plain, typed(text).strip())
