"""How numbers, odds, truth values and words are spelled. Every number is read exactly from its text."""

from __future__ import annotations

import re
from fractions import Fraction

from certify import limits
from certify.diagnostics import InputError, Span
from certify.rules.model import Label, Rational
from certify.rules.vocabulary import POKER_KINDS
from certify.typography import typed

PLAIN = r"(?:(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|\.[0-9]+)"  # a leading zero makes a word: `00`
ODDS_SIGN = r"(?:\s+to\s+|\s+for\s+|\s*:\s*)"
NAMED_ODDS = {"push": 0, "lose": -1, "even money": 1}
TRUTHS = {"true": True, "false": False}
SWITCHES = {**TRUTHS, "yes": True, "on": True, "no": False, "off": False}

_GROUPED = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?"
_COMMA = rf"(?!{_GROUPED}(?![0-9]))(?:0|[1-9][0-9]*),[0-9]+"  # a decimal comma that cannot be a thousands comma
_SIDE = rf"{_GROUPED}|{_COMMA}|{PLAIN}"
_ODDS = re.compile(rf"({_SIDE})({ODDS_SIGN})({_SIDE})", re.IGNORECASE)
# A bare `7,11` could be a pool that lacks its brackets; `2,5%` and `0,95` could not.
_NUMBER = re.compile(rf"([+-]?)({PLAIN}|{_COMMA}(?=\s?%)|0,0*[1-9][0-9]*)(?:\s*/\s*({PLAIN}))?(\s?%)?")
_NEARLY_A_NUMBER = re.compile(
    rf"[+-]?[0-9.]++((,|; ?)[0-9.]++)+%?|[-+0-9.,/][-+0-9.,/ ]{{0,60}}?{ODDS_SIGN}[-+0-9.,/]+", re.IGNORECASE
)


def simplest(number: Fraction) -> Rational:
    return number.numerator if number.denominator == 1 else number


def read_plain(text: str, span: Span) -> Fraction:
    limits.DIGITS.check(len(text), "this number is too long", span)
    return Fraction(text.replace(",", "" if re.fullmatch(_GROUPED, text) else "."))


def with_point(text: str) -> str:
    """For a place where only a number can stand, so that the comma in `1,5` is a decimal comma."""
    return text.replace(",", ".") if re.fullmatch(rf"[+-]?{_COMMA}", typed(text)) else text


def read_number(text: str, span: Span) -> Rational | None:
    """`0.95`, `19/20` or `95%`; None for any other text."""
    if len(text) < 9 and text.isascii() and text.isdigit() and text[0] != "0":
        return int(text)
    found = _NUMBER.fullmatch(typed(text))
    if not found:
        return None
    sign, top, bottom, percent = found.groups()
    divisor = read_plain(bottom or "1", span) * (100 if percent else 1)
    if divisor == 0:
        raise InputError("division-by-zero", f"`{text}` divides by zero", span, "write a denominator other than 0")
    return simplest(read_plain(top, span) / divisor * (-1 if sign == "-" else 1))


def read_odds(text: str, span: Span) -> Rational | None:
    """The net win per unit of `3 to 2`, `3:2`, `30 for 1`, `push` or `lose`; None for any other text."""
    text = " ".join(typed(text).split())
    if text.lower() in NAMED_ODDS:
        return NAMED_ODDS[text.lower()]
    found = _ODDS.fullmatch(text)
    if not found:
        return None
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]00", found[1]):
        hint = f"write {found[1].replace('.', '')} or {found[1].rstrip('0').rstrip('.')}"
        raise InputError("bad-number", f"`{found[1]}` could have a decimal point or a thousands point", span, hint)
    won, staked = read_plain(found[1], span), read_plain(found[3], span)
    if staked == 0:
        raise InputError("division-by-zero", f"`{text}` stakes nothing", span, "the second number must be above 0")
    return simplest(won / staked - (1 if "for" in found[2].lower() else 0))


def read_key(text: str, span: Span) -> Label:
    """A mapping key or an outcome: a number, a truth value or a word, and never odds."""
    number = read_number(text, span)
    return TRUTHS.get(text.lower(), read_word(text)) if number is None else number


def read_word(text: str) -> str:
    """A word keeps its capitals, except the name of a poker hand, which the format itself provides."""
    return text.lower() if text.lower() in POKER_KINDS else typed(text)


def read_label(text: str, span: Span) -> Label:
    """A constant, where odds are numbers and any other bare text is a word."""
    odds = read_odds(text, span)
    if odds is not None:
        return odds
    label = read_key(text, span)
    if isinstance(label, str) and _NEARLY_A_NUMBER.fullmatch(label):
        hint = "write 1000, 1.5 or 19/20; a pool is [7, 11]; odds are two plain numbers, as in `1,000 to 1`"
        raise InputError("bad-number", f"`{text}` is not a number or odds", span, hint)
    return label
