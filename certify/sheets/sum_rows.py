"""Finds the rows of a trial that add up other rows, by their labels and by their arithmetic."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from certify.sheets.cells import TOTAL, folded

MAY_BE_LABELLED = re.compile("tot|sum|av[eg]|mean|median|imum|dev|ytd|expected|theor")  # in lower case

_WORDED = re.compile(r"((grand|sub)[- ]?)?(totals?|sum)\b.*|.*\b(sub)?(totals?|sum):?|.*\bytd\b.*")
_STATISTIC = re.compile(
    r"((daily|weekly|monthly) )?(average|avg\.?|mean|median|maximum|minimum|(std?\.?|standard) ?dev\w*\.?|expected"
    r"|theoretical)( per \w+)?:?"
)
_MOST_NESTED = 64  # subtotals that a further total may span, unless it spans all
_BY_CHANCE = 20  # rounds; fewer may well be the sum of their neighbours


class Label(Enum):
    NONE = auto()
    BLANK = auto()  # the cells that name other rows are empty
    WORDED = auto()  # `March total`, which may also be a remark or a result's name
    SUBTOTAL = auto()
    TOTAL = auto()
    STATISTIC = auto()  # an average, say


class Figures(NamedTuple):
    label: Label
    rounds: int | None  # None where they are not given, as in a log of single rounds
    net: Fraction | None
    group: tuple[str, ...]  # the wager and the part


class Sum(NamedTuple):
    at: int
    first: int  # of the rows that it adds up
    last: int
    nets_agree: bool


@lru_cache(maxsize=1024)
def label_of(text: str) -> Label:
    name = folded(text[:80])
    if TOTAL.fullmatch(name):
        return Label.SUBTOTAL if name.startswith("sub") else Label.TOTAL
    return Label.STATISTIC if _STATISTIC.fullmatch(name) else Label.WORDED if _WORDED.fullmatch(name) else Label.NONE


def sums(rows: Sequence[Figures]) -> Iterator[Sum]:
    """Each row that adds up those above it or, as in a pivot table, those below.

    A run starts only at the top, at another sum, or with a new wager or part: some run or other in a long log would
    add up by chance.
    """
    places: list[int] = []  # of the rows that are not sums
    rounds, nets = [0], [Fraction(0)]  # running totals over those
    ahead = [0, *accumulate(row.rounds or 0 for row in rows)]
    starts, group_start, opening = [0], 0, {0}
    for at, row in enumerate(rows):
        found = None
        if row.label is not Label.NONE or (row.rounds and row.net is not None):
            outer = reversed(starts[-_MOST_NESTED:]) if row.label is not Label.NONE or at == len(rows) - 1 else ()
            for start in (starts[-1], group_start, *outer, 0):
                size = len(places) - start
                agree = _agrees(row, rounds[-1] - rounds[start], nets[-1] - nets[start], size) if size else None
                if agree is not None:
                    found = Sum(at, places[start], places[-1], agree)
                    break
            opens = at in opening or (
                any(row.group) and row.group != rows[at - 1].group and row.label is not Label.NONE
            )
            if not found and opens and row.rounds and (found := _heads(rows, at, ahead)):
                opening |= {at + 1, found.last + 1}
        if found:
            yield found
        if found or row.label in (Label.TOTAL, Label.SUBTOTAL):
            starts.append(len(places))
        else:
            if places and row.group != rows[places[-1]].group:
                group_start = len(places)
            places.append(at)
            rounds.append(rounds[-1] + (row.rounds or 0))
            nets.append(nets[-1] + row.net if row.net else nets[-1])


def _heads(rows: Sequence[Figures], at: int, ahead: Sequence[int]) -> Sum | None:
    row = rows[at]
    end = bisect_left(ahead, ahead[at + 1] + (row.rounds or 0), at + 1)
    below = rows[at + 1 : end]
    others = any(row.group[:1]) and any(each.group[0] != row.group[0] for each in below) and at > 0
    if not below or others or any(each.label in (Label.TOTAL, Label.SUBTOTAL) for each in below):
        return None
    net = sum((each.net for each in below if each.net), Fraction(0))
    agree = _agrees(row, ahead[min(end, len(rows))] - ahead[at + 1], net, len(below))
    return None if agree is None else Sum(at, at + 1, at + len(below), agree)


def _agrees(row: Figures, rounds: int, net: Fraction, size: int) -> bool | None:
    """None if the row is not their sum, else whether its net is theirs. The less a row says, the more must match."""
    if row.rounds is None:
        return True if row.net == net and (size > 1 or row.label is not Label.BLANK) else None
    if row.rounds != rounds:
        return None
    rounded = row.net is None or abs(row.net - net) * 2 <= size  # each may be shown in whole units
    if row.label in (Label.NONE, Label.BLANK) and row.net is not None:
        enough = row.label is Label.BLANK or (size > 1 and rounds >= _BY_CHANCE)
        return True if enough and (row.net == net or (rounded and rounds >= _BY_CHANCE**2)) else None
    return rounded
