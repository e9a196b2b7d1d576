"""Reads the text that a page prints, where it stands, and whether it can be seen.

pypdf's own extraction takes seconds, guesses at spaces, and tells nothing of what is painted over the text.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from certify.limits import PAGE_BYTES
from certify.verification.container import Container, child

Matrix = tuple[float, ...]
Box = tuple[float, float, float, float]

_TOKEN = re.compile(rb"\[[^\]\[]*\]|<[0-9a-fA-F\s]*>|/?[^\s\[\]<>/()]+|\S")
_HEX = re.compile(rb"<([0-9a-fA-F]*)>")
_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_PATHS, _FILLS = {b"m", b"l", b"c", b"v", b"y"}, {b"f", b"f*", b"B", b"B*", b"b", b"b*"}
_HARMLESS = {b"ET", b"h", b"d", b"J", b"j", b"M", b"rg", b"RG", b"Ts", b"cs", b"CS", b"scn", b"SCN", b"ri"}
_SMALLEST_TYPE, _WIDEST_LINE = 2, 4  # points
_DEEPEST, _A_FORM = 20, 100  # forms within forms; the bytes that using one counts for


@dataclass
class Run:
    """A stretch of text that is set in one go."""

    text: str
    page: int
    x: float
    y: float  # of the baseline, in points from the foot of the page
    size: float
    drawn: bool  # it is part of a drawing, and drawings are painted after the text around them
    hidden: bool = False


class _State(NamedTuple):
    matrix: Matrix
    clip: Box
    letters: dict[int, str]
    size: float = 0
    line: float = 1
    invisible: bool = False
    faint: bool = False


class PageReader:
    def __init__(self, container: Container) -> None:
        self.container = container
        self._letters: dict[int, dict[int, str]] = {}

    def read(self, number: int) -> tuple[list[Run], set[str]]:
        """The page's text in the order of painting, and any operators that no report uses."""
        page = self.container.pages[number - 1]
        self.number, self.spent, self.drawing = number, 0, False
        self.runs: list[Run] = []
        self.foreign: set[str] = set()
        left, bottom, right, top = map(float, page["/MediaBox"])
        self._paint(page["/Contents"], page["/Resources"], _State(_IDENTITY, (left, bottom, right, top), {}), 0)
        return self.runs, self.foreign

    def _paint(self, stream: Any, resources: Any, state: _State, depth: int) -> None:
        saved: list[_State] = []
        given: list[bytes] = []
        points: list[float] = []
        text_matrix: Matrix = _IDENTITY
        content = self.container.content(stream)
        self._spend(len(content) + _A_FORM)
        for token in _TOKEN.findall(content):
            if token[0] in b"0123456789+-./[<":
                given.append(token)
                continue
            if token == b"q":
                saved.append(state)
            elif token == b"Q":
                state = saved.pop()
            elif token in _PATHS:
                points += map(float, given)
            elif token == b"re":
                x, y, width, height = map(float, given)
                points += (x, y, x + width, y + height)
            elif token in (b"W", b"W*"):
                state = state._replace(clip=_common(state.clip, _bounds(points, state.matrix)))
            elif token in _FILLS or token in (b"n", b"S", b"s"):
                width = state.line * _scale(state.matrix)
                wide = token[0] in b"SsBb" and width > _WIDEST_LINE
                if points and (wide or token in _FILLS):
                    self._cover(_common(state.clip, _bounds(points, state.matrix, wide * width / 2)))
                points = []
            elif token == b"BT":
                self.drawing = False
            elif token == b"Tm":
                text_matrix = tuple(map(float, given))
            elif token == b"TJ":
                self._show(given[-1], _product(text_matrix, state.matrix), state)
            elif token == b"Do":
                self._place(resources["/XObject"][given[-1].decode()], resources, state, depth)
            elif token == b"sh":
                self._cover(state.clip)
            elif token not in _HARMLESS:
                state = self._changed(state, token, given, resources)
            given = []

    def _changed(self, state: _State, operator: bytes, given: list[bytes], resources: Any) -> _State:
        if operator == b"cm":
            return state._replace(matrix=_product(tuple(map(float, given)), state.matrix))
        if operator == b"Tf":
            return state._replace(letters=self._font(resources["/Font"][given[0].decode()]), size=float(given[1]))
        if operator == b"Tr":
            self.drawing = True  # only text in an SVG states how it is painted
            return state._replace(invisible=int(given[0]) != 0)
        if operator == b"w":
            return state._replace(line=float(given[0]))
        if operator == b"gs":
            opacity = resources["/ExtGState"][given[0].decode()].get("/ca")
            return state if opacity is None else state._replace(faint=opacity < 0.5)
        self.foreign.add(operator[:12].decode("ascii", "replace"))
        return state

    def _spend(self, work: int) -> None:
        self.spent += work
        PAGE_BYTES.check(self.spent, f"page {self.number} draws more than a report's page does")

    def _font(self, font: Any) -> dict[int, str]:
        if id(font) not in self._letters:
            table = self.container.content(font["/ToUnicode"]) if "/ToUnicode" in font else b""
            pairs = re.findall(rb"<([0-9a-f]{4})> <((?:[0-9a-f]{4})*)>", table.partition(b"beginbfchar")[2])
            self._letters[id(font)] = {
                int(code, 16): bytes.fromhex(text.decode()).decode("utf-16-be", "replace") for code, text in pairs
            }
        return self._letters[id(font)]

    def _show(self, array: bytes, matrix: Matrix, state: _State) -> None:
        codes = b"".join(_HEX.findall(array))
        if b"(" in array:
            self.foreign.add("(…) TJ")
        text = "".join(state.letters.get(int(codes[at : at + 4], 16), "?") for at in range(0, len(codes), 4))
        run = Run(text, self.number, matrix[4], matrix[5], state.size * _scale(matrix), self.drawing)
        run.hidden = state.invisible or state.faint or run.size < _SMALLEST_TYPE or not _holds(state.clip, run)
        self.runs.append(run)

    def _place(self, thing: Any, resources: Any, state: _State, depth: int) -> None:
        if thing["/Subtype"] != "/Form" or depth > _DEEPEST:
            self._cover(_common(state.clip, _bounds([0, 0, 1, 1], state.matrix)))
            return
        matrix = _product(tuple(map(float, child(thing, "/Matrix") or _IDENTITY)), state.matrix)
        clip = _common(state.clip, _bounds(list(map(float, thing["/BBox"])), matrix))
        self._paint(thing, child(thing, "/Resources") or resources, state._replace(matrix=matrix, clip=clip), depth + 1)

    def _cover(self, box: Box) -> None:
        self._spend(len(self.runs) // 10)
        left, bottom, right, top = box
        for run in self.runs:
            # No letter is much narrower than a third of its size, so the run is at least this long.
            if (
                bottom < run.y + run.size / 3 < top
                and left < run.x + len(run.text) * run.size / 3
                and right > run.x + 1
            ):
                run.hidden = True


def _holds(box: Box, run: Run) -> bool:
    return box[0] <= run.x + run.size / 4 <= box[2] and box[1] <= run.y + run.size / 3 <= box[3]


def _product(first: Matrix, then: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = first, then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m


def _scale(matrix: Matrix) -> float:
    return float(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) ** 0.5)


def _bounds(points: list[float], matrix: Matrix, margin: float = 0) -> Box:
    a, b, c, d, e, f = matrix
    across, up = points[::2] or [0], points[1::2] or [0]
    corners = [(x, y) for x in (min(across), max(across)) for y in (min(up), max(up))]
    xs, ys = [a * x + c * y + e for x, y in corners], [b * x + d * y + f for x, y in corners]
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def _common(one: Box, other: Box) -> Box:
    left, bottom = max(one[0], other[0]), max(one[1], other[1])
    return left, bottom, max(left, min(one[2], other[2])), max(bottom, min(one[3], other[3]))
