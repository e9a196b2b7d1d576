"""Finds the pays that a text states, and what it says they are paid on. Where in doubt it finds none."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from certify.diagnostics import InputError, Source
from certify.rules.model import Rational
from certify.rules.spelling import read_odds
from certify.typography import typed

_NUMBER = r"(?:[1-9]\d{0,2}(?:,\d{3}){1,9}|\d{1,20}(?:[.,]\d{1,9})?)"
_ODDS = re.compile(
    rf"(?<![\w.,:/$€£])(?<!\d )({_NUMBER})"
    rf"(?:[\s\-‐‑–]{{1,9}}(to|for)[\s\-‐‑–]{{1,9}}|\s?:\s?)({_NUMBER})(?![\w%/]|[.,:]\d)"
    r"|\beven[\s-]money\b(?![\s-]+(?:bet|wager|chance))",
    re.IGNORECASE,
)
_PAYS = r"(?:pays?|paying|(?:is |are )?paid(?: at)?|wins?|returns?|(?:at )?odds of)"
_AFTER_PAYS = re.compile(rf"\b{_PAYS}(?: only| just| back| at)? $")
_SUBJECT = re.compile(rf"([^,;:.()]+?)(?: {_PAYS}(?: only| just)?| at|:) $")
_OBJECT = re.compile(r" (?:for|on|with) ([^,;:.()]+?)(?= and | or \d|[,;:.()]|$)")
_ARTICLE = re.compile(r"^(?:an?|the|any) ")
# A range, the odds of a chance, or a pay that is named to say that it is not this game's.
_NO_PAY_BEFORE = re.compile(
    r"(?:\b(?:from|between|than|not|never|n't|of)(?: the| pay| paid| usual| standard| customary)*|usual|standard) $"
    r"|\b(?:true odds|fair odds|odds against|chances?|probability|ratio|outnumber\w*)\b[^,;.]*$"
)
_NO_PAY_AFTER = re.compile(r" (?:against(?! (?:an?|the|any) )|on(?=[,;.]|$)|in favou?r|underdog|favou?rite)")
_NEARBY = 300  # characters that are read on each side


class Statement(NamedTuple):
    odds: Rational  # the net win
    written: str
    start: int
    words: str  # the odds, with what they are paid on if that follows
    names: tuple[str, ...]  # what they may be paid on, in plain words, the likeliest first
    sentence: str
    in_passing: bool  # as in "half a chip at 3 to 2"


def plain_words(text: str) -> str:
    return _ARTICLE.sub("", " ".join(re.findall(r"[^\W_]+", text.lower())))


def statements(text: str) -> Iterator[Statement]:
    for found in _ODDS.finditer(text):
        before = re.split(r"[.!?]\s|\n\n", text[max(0, found.start() - _NEARBY) : found.start()])[-1]
        after = re.split(r"[.!?]\s|\n\n", text[found.end() : found.end() + _NEARBY])[0]
        before, after = (re.sub(r"\s+", " ", typed(f"|{each}|"))[1:-1].lower() for each in (before, after))
        is_paid = bool(_AFTER_PAYS.search(before))
        odds = _odds(found, is_paid=is_paid, before=before)
        if odds is None or _NO_PAY_AFTER.match(after):
            continue
        paid_on, subject = _OBJECT.match(after), _SUBJECT.search(before)
        names = [paid_on[1]] if paid_on else []
        names += [re.split(r"\b(?:and|but|while) ", subject[1])[-1]] if subject else []
        words = " ".join(found[0].split()) + (paid_on[0] if paid_on and len(paid_on[0]) < 40 else "")
        lettered = tuple(name for name in map(plain_words, names) if re.search(r"[^\W\d]", name))
        in_passing = before.endswith(" at ") and not is_paid
        yield Statement(odds, found[0], found.start(), words, lettered, before + found[0] + after, in_passing)


def _odds(found: re.Match[str], *, is_paid: bool, before: str) -> Rational | None:
    if _NO_PAY_BEFORE.search(re.sub(r"\b(odds|pay|payout|payoff|bonus|prize) of $", "", before)):
        return None
    if not found[1]:
        return 1 if is_paid else None
    sign = (found[2] or "to").lower()
    try:
        odds = read_odds(f"{found[1]} {sign} {found[3]}", Source("", found[0]).span)
    except InputError:
        return None
    # "2 to 6" is a range, "12:05" a time and "5 for 3 cards" a count, unless they are said to be paid.
    if odds is None or found[3].startswith("0") or not (found[3] == "1" or (sign == "to" and (is_paid or odds > 1))):
        return None
    return odds if odds > 0 or sign == "for" else None
