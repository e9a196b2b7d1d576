"""Holds the text on the pages against the transcript: every passage, in its order and in its place."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, islice, pairwise, takewhile
from typing import NamedTuple

from certify.verification.records import Difference
from certify.verification.transcript import CONTENTS, DRAWN, FOOT, HEAD, HEADER, TEXT, Passage, labels
from certify.verification.typefaces import own_letters
from certify.verification.typesetting import Run

_BULLET, _HYPHEN = "•", "\u2010"  # which the layout adds: before an item of a list, and where it breaks a word
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200f]")
_FIGURE = re.compile(r"[−+]?[0-9]+(?:[.,][0-9]+)*%?")
_MOST_DIFFERENCES, _ROWS_AHEAD, _RUNS_AHEAD, _FOOTHOLD = 100, 12, 400, 12
_LEEWAY = 1  # sizes of type: what stands side by side need not share a baseline
_SHORTEST_LINE = 4  # letters; a figure is broken over lines only once it has filled one

Row = list[int]  # the passages of a table's row, or one passage alone
Placed = dict[int, list[Run]]


def letters(text: str) -> str:
    return "".join(filter(_is_compared, unicodedata.normalize("NFKD", text).casefold()))


@cache
def _is_compared(letter: str) -> bool:
    """Scripts that the font lacks are shaped and reordered in print, and cannot be read back one for one."""
    return letter in own_letters() and unicodedata.category(letter)[0] not in "MZC" and letter not in (_BULLET, _HYPHEN)


class Proof(NamedTuple):
    differences: list[Difference]
    pages: dict[int, int]  # on which each passage starts


def proofread(passages: Sequence[Passage], pages: Sequence[Sequence[Run]]) -> Proof:
    proof, runs = Proof([], {}), list[Run]()
    head, foot = (" ".join(each.text for each in passages if each.kind == kind) for kind in (HEAD, FOOT))
    written = set(unicodedata.normalize("NFKD", "".join(each.text for each in passages)))
    for number, page in enumerate(pages, 1):
        margins = f"{head} " * (number > 1) + foot.replace("{page}", str(number)).replace("{pages}", str(len(pages)))
        body, found = [run for run in page if letters(run.text)], ""
        while body and len(letters(found)) < len(letters(margins)):  # the margins are painted last
            if (run := body.pop()).fault:
                proof.differences.append(Difference("The margin", run.fault, number, None, run.text))
            found = f"{run.text} {found}"
        if not _same(letters(found), letters(margins), margins):
            proof.differences.append(Difference("The margin", "differs", number, found.strip(), margins))
        runs += body
        proof.differences.extend((*_strays(page, written), *_overprinted(page)))
    for drawn in (False, True):
        reader = _Reader(passages, [run for run in runs if run.drawn == drawn], proof)
        reader.read(
            [i for i, each in enumerate(passages) if each.kind not in (HEAD, FOOT) and (each.kind == DRAWN) == drawn]
        )
    proof.differences.sort(key=lambda difference: difference.page or len(pages))
    return proof


def _strays(page: Sequence[Run], written: set[str]) -> Iterator[Difference]:
    """What is not read back one for one must still be of the report's text."""
    for run in page:
        unread = {c for c in unicodedata.normalize("NFKD", run.text) if not letters(c) and c not in written}
        added = {_BULLET} if run.text.strip() == _BULLET else {_HYPHEN} if "\xad" in written else set()
        if any(unicodedata.category(c)[0] not in "ZC" for c in unread - added):
            yield Difference("The page", "has text that is not the report's", run.page, run.text)
        elif run.fault and not letters(run.text):
            yield Difference("Some text", run.fault, run.page, run.text)


def _overprinted(page: Sequence[Run]) -> Iterator[Difference]:
    runs = sorted((run for run in page if not run.drawn and letters(run.text)), key=lambda run: run.y)
    for place, run in enumerate(runs):
        for other in takewhile(lambda other: other.y - run.y < run.size / 2, islice(runs, place + 1, None)):  # noqa: B023
            if min(run.x + run.width, other.x + other.width) - max(run.x, other.x) > run.size / 4:
                yield Difference(
                    "The page", "has one text printed over another", run.page, f"{run.text} / {other.text}"
                )
                return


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
        moved |= {i for i in placed if not self._holds_together(i, placed[i]) or self._climbs(above, i, placed[i][0])}
        for i in sorted({*placed, *moved}):
            runs = placed.get(i) or above[i]
            self.page_of[i] = runs[0].page
            if problem := "is out of place" if i in moved else self._fault(self.passages[i], runs):
                self.differences.append(Difference(self.labels[i], problem, runs[0].page, None, self.passages[i].text))

    @staticmethod
    def _fault(passage: Passage, runs: list[Run]) -> str:
        # Prose may stand beside a formula, and a label on a line of its chart; a cell's figure stands clear.
        figure = passage.kind == TEXT and passage.table and _FIGURE.match(passage.text)
        marked = figure and any(run.marked for run in runs)
        return next(filter(None, (run.fault for run in runs)), "has a mark on it or beside it" if marked else "")

    def _climbs(self, above: Placed, i: int, run: Run) -> bool:
        """Whether it starts higher on the page than the passage or the row before it."""
        before = [runs[0] for runs in above.values() if runs[0].page == run.page]
        return self.passages[i].kind != DRAWN and any(run.y > each.y + _LEEWAY * each.size for each in before)

    def _holds_together(self, i: int, runs: list[Run]) -> bool:
        """Whether each run goes on where the last one stopped, or on a later line, and no figure is pulled apart."""
        text = self.passages[i].text
        if _RIGHT_TO_LEFT.search(text) or len(runs) == 1:
            return True
        within, read = _within_figures(text), 0
        for before, run in pairwise(runs):
            read += len(letters(before.text))
            em, gap, drop = before.size, run.x - before.x - before.width, before.y - run.y
            if run.page != before.page or drop > 0.8 * min(em, run.size):
                fits = not run.drawn and (read not in within or len(before.text) >= _SHORTEST_LINE)
            elif read in within:
                fits = abs(gap) < em / 10 and abs(drop) < em / 20 and abs(run.size - em) < em / 20
            else:
                fits = gap > -em / 4 and drop > -em / 2
            if not fits:
                return False
        return True


def _within_figures(text: str) -> set[int]:
    """The counts of letters after which a figure is not yet complete."""
    return {
        len(letters(text[: figure.start()])) + place
        for figure in _FIGURE.finditer(text)
        for place in range(1, len(figure[0]))
    }


def _unmirrored(text: str) -> str:
    return text.translate(str.maketrans(")]}>", "([{<"))


def _same(printed: str, wanted: str, text: str) -> bool:
    if _RIGHT_TO_LEFT.search(text):
        return sorted(_unmirrored(printed)) == sorted(_unmirrored(wanted))
    return printed == wanted
