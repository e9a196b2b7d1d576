"""How numbers, odds, truth values and words are spelled. Every number is read exactly from its text."""

from __future__ import annotations

import re
from fractions import Fraction

from certify import limits
from certify.diagnostics import InputError, Span
from certify.rules.model import Label, Rational

PLAIN = r"(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)"  # a leading zero makes a word: `00`
ODDS_SIGN = r"(?:\s+to\s+|\s+for\s+|\s*:\s*)"
NAMED_ODDS = {"push": 0, "lose": -1, "even money": 1}
TRUTHS = {"true": True, "false": False}
SWITCHES = {**TRUTHS, "yes": True, "on": True, "no": False, "off": False}

_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"
_ODDS = re.compile(rf"({_GROUPED}|{PLAIN})({ODDS_SIGN})({_GROUPED}|{PLAIN})", re.IGNORECASE)
_NUMBER = re.compile(rf"([+-]?)({PLAIN})(?:\s*/\s*({PLAIN}))?(\s?%)?")
_NEARLY_A_NUMBER = re.compile(rf"[+-]?[0-9.]+(,[0-9.]+)+%?|[-+0-9.,/ ]+{ODDS_SIGN}[-+0-9.,/]+", re.IGNORECASE)


def simplest(number: Fraction) -> Rational:
    return number.numerator if number.denominator == 1 else number


def read_plain(text: str, span: Span) -> Fraction:
    limits.DIGITS.check(len(text), "this number is too long", span)
    return Fraction(text.replace(",", ""))


def read_number(text: str, span: Span) -> Rational | None:
    """`0.95`, `19/20` or `95%`; None for any other text."""
    if len(text) < 9 and text.isascii() and text.isdigit() and text[0] != "0":
        return int(text)
    found = _NUMBER.fullmatch(text)
    if not found:
        return None
    sign, top, bottom, percent = found.groups()
    divisor = read_plain(bottom or "1", span) * (100 if percent else 1)
    if divisor == 0:
        raise InputError("division-by-zero", f"`{text}` divides by zero", span, "write a denominator other than 0")
    return simplest(read_plain(top, span) / divisor * (-1 if sign == "-" else 1))


def read_odds(text: str, span: Span) -> Rational | None:
    """The net win per unit of `3 to 2`, `3:2`, `30 for 1`, `push` or `lose`; None for any other text."""
    if text.lower() in NAMED_ODDS:
        return NAMED_ODDS[text.lower()]
    found = _ODDS.fullmatch(text)
    if not found:
        return None
    won, staked = read_plain(found[1], span), read_plain(found[3], span)
    if staked == 0:
        raise InputError("division-by-zero", f"`{text}` stakes nothing", span, "the second number must be above 0")
    return simplest(won / staked - (1 if "for" in found[2].lower() else 0))


def read_key(text: str, span: Span) -> Label:
    """A mapping key or an outcome: a number, a truth value or a word, and never odds."""
    number = read_number(text, span)
    return TRUTHS.get(text.lower(), text) if number is None else number


def read_label(text: str, span: Span) -> Label:
    """A constant, where odds are numbers and any other bare text is a word."""
    odds = read_odds(text, span)
    if odds is not None:
        return odds
    if _NEARLY_A_NUMBER.fullmatch(text):
        hint = "write 1000, 0.95 or 19/20; odds are two plain numbers, as in `3 to 2` or `1,000 to 1`"
        raise InputError("bad-number", f"`{text}` is not a number or odds", span, hint)
    return read_key(text, span)
