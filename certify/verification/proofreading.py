"""Holds the text on the pages against the transcript: every passage, in its order and in its place."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from certify.verification.ink import Run
from certify.verification.records import Difference
from certify.verification.transcript import CONTENTS, DRAWN, FOOT, HEAD, HEADER, Passage, labels

# Other scripts are shaped and reordered in print, so that their letters cannot be read back one for one.
_UNCOMPARED = re.compile("[^!-~−≈×†♣♦♥♠≤≥±]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f]")
_MOST_DIFFERENCES, _ROWS_AHEAD, _RUNS_AHEAD, _FOOTHOLD = 100, 12, 400, 12

Row = list[int]  # the passages of a table's row, or one passage alone
Placed = dict[int, list[Run]]


def letters(text: str) -> str:
    return _UNCOMPARED.sub("", unicodedata.normalize("NFKD", text).casefold())


class Proof(NamedTuple):
    differences: list[Difference]
    pages: dict[int, int]  # on which each passage starts


def proofread(passages: Sequence[Passage], pages: Sequence[Sequence[Run]]) -> Proof:
    proof, runs = Proof([], {}), list[Run]()
    head, foot = (" ".join(each.text for each in passages if each.kind == kind) for kind in (HEAD, FOOT))
    for number, page in enumerate(pages, 1):
        margins = f"{head} " * (number > 1) + foot.replace("{page}", str(number)).replace("{pages}", str(len(pages)))
        body, found = [run for run in page if letters(run.text)], ""
        while body and len(letters(found)) < len(letters(margins)):  # the margins are painted last
            found = f"{body.pop().text} {found}"
        if not _same(letters(found), letters(margins), margins):
            proof.differences.append(Difference("The margin", "differs", number, found.strip(), margins))
        runs += body
    for drawn in (False, True):
        reader = _Reader(passages, [run for run in runs if run.drawn == drawn], proof)
        reader.read(
            [i for i, each in enumerate(passages) if each.kind not in (HEAD, FOOT) and (each.kind == DRAWN) == drawn]
        )
    proof.differences.sort(key=lambda difference: difference.page or len(pages))
    return proof


class _Reader:
    def __init__(self, passages: Sequence[Passage], runs: list[Run], proof: Proof) -> None:
        self.passages, self.labels, self.runs = passages, labels(passages), runs
        self.differences, self.page_of = proof
        self.wanted = [letters(passage.text) for passage in passages]
        self.printed = [letters(run.text) for run in runs]
        self.headers: dict[int, str] = {}
        for passage, wanted in zip(passages, self.wanted, strict=True):
            if passage.kind == HEADER:
                self.headers[passage.table] = self.headers.get(passage.table, "") + wanted

    def read(self, which: list[int]) -> None:
        def row_of(i: int) -> object:
            passage = self.passages[i]
            return (passage.table, passage.row) if passage.table and passage.kind != DRAWN else i

        rows = [list(row) for _, row in groupby((i for i in which if self.wanted[i]), row_of)]
        place = at = 0
        above: Placed = {}
        while place < len(rows) and len(self.differences) < _MOST_DIFFERENCES:
            if matched := self._match(rows[place], at):
                at, placed = matched
                self._inspect(placed, above)
                place, above = place + 1, placed
                continue
            next_place, next_at = self._foothold(rows, place, at)
            self._name([i for row in rows[place:next_place] for i in row], at, next_at)
            place, at, above = next_place, next_at, {}
        if place < len(rows):
            self.differences.append(Difference("The rest", "was not read, after so many differences"))
        elif at < len(self.runs):
            self._name([], at, len(self.runs))

    def _match(self, row: Row, at: int) -> tuple[int, Placed] | None:
        """A row that breaks over pages prints a part of each cell on each of them."""
        rest, placed = {i: self.wanted[i] for i in row}, dict[int, list[Run]]()
        while at < len(self.runs):
            at = self._past_header(self.passages[row[0]], at)
            page = self.runs[min(at, len(self.runs) - 1)].page
            for i in row:
                while rest[i] and self._on(page, at) and (left := self._after(i, rest[i], at)) is not None:
                    placed.setdefault(i, []).append(self.runs[at])
                    rest[i], at = left, at + 1
            if not any(rest.values()):
                return self._past_page_number(at) if self.passages[row[0]].kind == CONTENTS else at, placed
            if self._on(page, at) or not placed:
                break
        return None

    def _on(self, page: int, at: int) -> bool:
        return at < len(self.runs) and self.runs[at].page == page

    def _after(self, i: int, rest: str, at: int) -> str | None:
        """What is left of a passage once this run is read; None if the run is no part of it."""
        printed = self.printed[at]
        if rest.startswith(printed):
            return rest[len(printed) :]
        if not _RIGHT_TO_LEFT.search(self.passages[i].text):
            return None
        rest = _unmirrored(rest)
        for letter in _unmirrored(printed):
            if letter not in rest:
                return None
            rest = rest.replace(letter, "", 1)
        return rest

    def _past_header(self, passage: Passage, at: int) -> int:
        """A table's header is printed again at the top of each page."""
        header = self.headers.get(passage.table)
        if not header or passage.kind in (HEADER, DRAWN) or (at and self.runs[at - 1].page == self.runs[at].page):
            return at
        found, end = "", at
        while end < len(self.runs) and len(found) < len(header):
            found, end = found + self.printed[end], end + 1
        return end if found == header else at

    def _past_page_number(self, at: int) -> int:
        while at < len(self.runs) and not self.printed[at].strip("."):
            at += 1
        return at + (at < len(self.runs) and self.printed[at].isdigit())

    def _foothold(self, rows: list[Row], place: int, at: int) -> tuple[int, int]:
        """The nearest row and run from which the two agree again."""
        for ahead in range(place, min(place + _ROWS_AHEAD, len(rows))):
            for start in range(at, min(at + _RUNS_AHEAD, len(self.runs))):
                if (ahead, start) != (place, at) and self._agree_from(rows, ahead, start):
                    # Like rows recur, so a far match for this row counts only if the next is not found sooner.
                    following = range(at, start) if ahead == place and place + 1 < len(rows) else ()
                    sooner = next((s for s in following if self._agree_from(rows, place + 1, s)), None)
                    return (ahead, start) if sooner is None else (place + 1, sooner)
        return min(place + _ROWS_AHEAD, len(rows)), len(self.runs) if place + _ROWS_AHEAD >= len(rows) else at

    def _agree_from(self, rows: list[Row], place: int, at: int) -> bool:
        agreed = 0
        while agreed < _FOOTHOLD and place < len(rows):
            if not (matched := self._match(rows[place], at)):
                return False
            agreed, place, at = agreed + sum(len(self.wanted[i]) for i in rows[place]), place + 1, matched[0]
        return True

    def _name(self, wanted: list[int], start: int, end: int) -> None:
        """Narrows a disagreement down to the cells that differ."""
        if wanted and start < end:
            start = self._past_header(self.passages[wanted[0]], start)
        while wanted and (matched := self._match(wanted[:1], start)) and matched[0] <= end:
            self.page_of[wanted[0]] = self.runs[start].page
            wanted, start = wanted[1:], matched[0]
        while wanted and (cut := self._ending(wanted[-1], start, end)) is not None:
            wanted, end = wanted[:-1], cut
        page = self.runs[min(start, len(self.runs) - 1)].page if self.runs else None
        self.page_of |= dict.fromkeys(wanted, page or 1)
        found = [run.text for run in self.runs[start:end]]
        if not wanted:
            self.differences.append(Difference("The page", "has text that is not the report's", page, " ".join(found)))
        elif len(found) == len(wanted):
            self.differences += [
                Difference(self.labels[i], "differs", page, text, self.passages[i].text)
                for i, text in zip(wanted, found, strict=True)
                if letters(text) != self.wanted[i]
            ] or [Difference(self.labels[wanted[0]], "is out of place", page)]
        else:
            joined = ("" if self.passages[wanted[0]].kind == DRAWN else " ").join(found)
            expected = " ".join(self.passages[i].text for i in wanted)
            self.differences.append(Difference(self.labels[wanted[0]], "differs", page, joined, expected))

    def _ending(self, i: int, start: int, end: int) -> int | None:
        found = ""
        while end > start and len(found) < len(self.wanted[i]):
            end -= 1
            found = self.printed[end] + found
        return end if found == self.wanted[i] else None

    def _inspect(self, placed: Placed, above: Placed) -> None:
        """Figures can be swapped, or put out of sight, without a change in the order of painting."""
        moved = set()
        cells = [i for i in placed if self.passages[i].table and self.passages[i].kind != DRAWN]
        for left, right in pairwise(cells):
            if self.passages[left].column < self.passages[right].column and placed[left][0].x >= placed[right][0].x:
                moved |= {left, right}
        for upper in (i for i in above if self.passages[i].kind != DRAWN):
            for lower in (i for i in cells if self.passages[i].table == self.passages[upper].table):
                if above[upper][-1].page == placed[lower][0].page and above[upper][-1].y <= placed[lower][0].y:
                    same = self.passages[upper].column == self.passages[lower].column
                    moved |= {upper, lower} if same else set()
        for i in sorted({*placed, *moved}):
            runs = placed.get(i) or above[i]
            self.page_of[i] = runs[0].page
            if i in moved or any(run.hidden for run in runs):
                problem = "is out of place" if i in moved else "is hidden or painted over"
                self.differences.append(Difference(self.labels[i], problem, runs[0].page, None, self.passages[i].text))


def _unmirrored(text: str) -> str:
    return text.translate(str.maketrans(")]}>", "([{<"))


def _same(printed: str, wanted: str, text: str) -> bool:
    if _RIGHT_TO_LEFT.search(text):
        return sorted(_unmirrored(printed)) == sorted(_unmirrored(wanted))
    return printed == wanted
