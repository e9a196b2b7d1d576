"""Holds a report's transcript against the text that is written afresh from its rule set."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from certify.verification.records import Difference
from certify.verification.transcript import CONTENTS, DRAWN, TITLE, Passage, labels, without_ordinal

_FIGURE = re.compile(r"[−-]?\b(?=[A-Fa-f]*\d)[\dA-Fa-f]+(?:[.,/]\d+)*(?:e[−+-]?\d+)?\b%?")
_DECIMAL = re.compile(r"[−-]?\d{1,18}(?:\.(\d{1,30}))?(%?)")
_LONGEST_FIGURE = 24  # characters in a cell that holds a figure and no prose
_LONGEST_ALIGNED = 3000  # passages; aligning takes the square of that


class Tally(NamedTuple):
    differences: list[Difference]
    by_label: int  # figures that were found under the same title, row and column
    by_value: list[str]  # the labels of those whose value alone was found
    in_charts: int  # numbers in charts that are now drawn otherwise


def figures_in(passage: Passage) -> list[str]:
    return _FIGURE.findall(without_ordinal(passage.text) if passage.kind in (TITLE, CONTENTS) else passage.text)


def word_for_word(stored: Sequence[Passage], fresh: Sequence[Passage], pages: Mapping[int, int]) -> list[Difference]:
    if list(stored) == list(fresh):
        return []
    names, fresh_names = labels(stored), labels(fresh)
    old, new = ([(each.kind, each.column, each.text) for each in side] for side in (stored, fresh))
    if len(old) == len(new) or max(len(old), len(new)) > _LONGEST_ALIGNED:
        stretches = [(0, len(old), 0, len(new))]
    else:
        stretches = [code[1:] for code in SequenceMatcher(None, old, new).get_opcodes() if code[0] != "equal"]
    found = []
    for start, end, fresh_start, fresh_end in stretches:
        for i, j in zip_longest(range(start, end), range(fresh_start, fresh_end)):
            if i is None:
                found.append(Difference(fresh_names[j], "is left out", pages.get(end - 1), None, fresh[j].text))
            elif j is None:
                found.append(Difference(names[i], "does not follow from the rules", pages.get(i), stored[i].text))
            elif old[i] != new[j]:
                found.append(Difference(names[i], "differs", pages.get(i), stored[i].text, fresh[j].text))
    return found or [Difference("The transcript", "arranges its tables otherwise than the report does")]


def figure_by_figure(
    stored: Sequence[Passage], fresh: Sequence[Passage], pages: Mapping[int, int], values: Iterable[float]
) -> Tally:
    """For a report from another release, whose words and layout may differ. `values` are all the computed ones."""
    counterparts: dict[tuple[str, str], list[Passage]] = defaultdict(list)
    for passage, label in zip(fresh, labels(fresh), strict=True):
        counterparts[_key(passage, label)].append(passage)
    printed_now = {figure for passage in fresh for figure in figures_in(passage)}
    known, names = sorted(values), labels(stored)
    keys = [_key(passage, label) for passage, label in zip(stored, names, strict=True)]
    alike, seen = Counter(keys), Counter[tuple[str, str]]()
    differences, by_label, by_value, in_charts = [], 0, [], 0
    for i, (passage, key) in enumerate(zip(stored, keys, strict=True)):
        figures, others = figures_in(passage), counterparts[key]
        # Passages of one label are told apart by their order, so long as there are as many as before.
        others = [others[seen[key]]] if len(others) == alike[key] else others
        seen[key] += 1
        if not figures:
            continue
        if any(figures_in(other) == figures for other in others):
            by_label += len(figures)
        elif passage.kind == DRAWN:
            in_charts += len(figures)
        elif (twin := _twin(passage, others)) and not _restyled(figures, figures_in(twin)):
            differences.append(Difference(names[i], "differs", pages.get(i), passage.text, twin.text))
        elif strange := [each for each in figures if each not in printed_now and not _rounds_one_of(each, known)]:
            problem = "is no figure that this release computes"
            differences.append(Difference(names[i], problem, pages.get(i), ", ".join(strange)))
        else:
            by_value += [names[i]] * len(figures)
    return Tally(differences, by_label, by_value, in_charts)


def _key(passage: Passage, label: str) -> tuple[str, str]:
    """A cell is known by its row and its column's heading, or else the column's number; a paragraph by its words."""
    if not passage.table:
        return label, _words(passage)
    return label, "" if label.count(" / ") >= 2 else str(passage.column)


def _words(passage: Passage) -> str:
    return _FIGURE.sub("#", without_ordinal(passage.text) if passage.kind in (TITLE, CONTENTS) else passage.text)


def _twin(passage: Passage, others: Sequence[Passage]) -> Passage | None:
    """The fresh passage whose figures this one must have: one in the same words, or the one short cell in its place."""
    if len(others) == 1 and len(others[0].text) <= _LONGEST_FIGURE and figures_in(others[0]):
        return others[0]
    return next((other for other in others if _words(other) == _words(passage)), None)


def _restyled(old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether the two differ only in how many places are printed."""
    if len(old) != len(new):
        return False
    for one, other in zip(old, new, strict=True):
        first, second = _interval(one), _interval(other)
        if one != other and not (first and second and first[0] < second[1] and second[0] < first[1]):
            return False
        if one != other and len(one.partition(".")[2]) == len(other.partition(".")[2]):
            return False
    return True


def _interval(figure: str) -> tuple[float, float] | None:
    """The values that round to a decimal or a percentage."""
    plain = figure.replace(",", "").replace("−", "-")
    if not (found := _DECIMAL.fullmatch(plain)):
        return None
    value, half, scale = float(plain.rstrip("%")), 0.5 * 10.0 ** -len(found[1] or ""), 100 if found[2] else 1
    return (value - half) / scale, (value + half) / scale


def _rounds_one_of(figure: str, known: Sequence[float]) -> bool:
    top, bar, bottom = figure.replace("−", "-").partition("/")
    if bar and _DECIMAL.fullmatch(top) and bottom.isdecimal() and len(bottom) < 19 and int(bottom):
        value = float(top) / int(bottom)
        interval: tuple[float, float] | None = (value - abs(value) * 1e-14, value + abs(value) * 1e-14)
    else:
        interval = _interval(figure)
    if interval is None:
        return False
    place = bisect_left(known, interval[0])
    return place < len(known) and known[place] <= interval[1]
