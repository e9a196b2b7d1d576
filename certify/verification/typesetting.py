"""Reads the text that a page sets: each glyph, and where it stands. What can be seen of it is for `pictures`.

A viewer's own extraction guesses at spaces and at order, and believes what the file says of its glyphs.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from certify.limits import PAGE_BYTES
from certify.verification.container import Container, child
from certify.verification.typefaces import Glyph, Typeface

Matrix = tuple[float, ...]

_TOKEN = re.compile(rb"\[[^\]\[]*\]|<[0-9a-fA-F\s]*>|/?[^\s\[\]<>/()]+|\S")
_ITEM = re.compile(rb"<((?:[0-9a-fA-F]{4})*)>|(-?[0-9]+\.?[0-9]*)(?![0-9.])|(\S)")
_IDENTITY = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_OF_TEXT = set(b"q Q cm BT ET Tm Ts TJ".split())
_OF_SHAPES = set(b"m l c v y re h W W* n f f* S s B B* b b* sh w d J j M rg RG cs CS scn SCN ri gs".split())
_DEEPEST, _A_FORM = 20, 100  # forms within forms; the bytes that using one counts for
_SMALLEST_TYPE, _SMALLEST_LABEL = 4, 0.5  # points
# In thousandths of the type's size. No pair of the font is kerned by more, and no title is spaced more widely.
_KERNED, _SPACED, _BETWEEN_DIGITS = 260, 200, 60


@dataclass
class Run:
    """A stretch of text that is set in one go."""

    text: str
    page: int
    x: float
    y: float  # of the baseline, in points from the foot of the page
    width: float
    size: float
    drawn: bool  # it is part of a drawing, and drawings are painted after the text around them
    own: bool = True  # it is all in the report's own font
    fault: str = ""  # why a reader would not read `text` there
    marked: bool = False  # something else is painted on it or close beside it


class DrawnPage(NamedTuple):
    runs: list[Run]  # in the order of painting
    foreign: set[str]  # what it draws with that no report does
    bare: bytes  # content that paints the same glyphs in the same places, in black, and nothing else
    fonts: dict[str, Any]  # by their names in `bare`


class _State(NamedTuple):
    matrix: Matrix = _IDENTITY
    face: Typeface | None = None
    size: float = 0
    rise: float = 0


class PageReader:
    """Use within `reading()`."""

    def __init__(self, container: Container) -> None:
        self.container = container
        self._faces: dict[int, Typeface] = {}

    def read(self, number: int) -> DrawnPage:
        page = self.container.pages[number - 1]
        self.number, self.spent, self.drawing = number, 0, False
        self.page, self.bare = DrawnPage([], set(), b"", {}), list[bytes]()
        self._follow(page["/Contents"], page["/Resources"], _State(), 0)
        return self.page._replace(bare=b" ".join(self.bare))

    def _follow(self, stream: Any, resources: Any, state: _State, depth: int) -> None:
        saved: list[_State] = []
        given: list[bytes] = []
        place: Matrix = _IDENTITY
        content = self.container.content(stream)
        self.spent += len(content) + _A_FORM
        PAGE_BYTES.check(self.spent, f"page {self.number} draws more than a report's page does")
        for token in _TOKEN.findall(content):
            if token[0] in b"0123456789+-./[<":
                given.append(token)
                continue
            if token in _OF_TEXT:
                self.bare += (*given, token)
            if token == b"q":
                saved.append(state)
            elif token == b"Q":
                state = saved.pop()
            elif token == b"cm":
                state = state._replace(matrix=_product(tuple(map(float, given)), state.matrix))
            elif token == b"BT":
                self.drawing, place = False, _IDENTITY
            elif token == b"Tm":
                place = tuple(map(float, given))
            elif token == b"Ts":
                state = state._replace(rise=float(*given))
            elif token == b"Tf":
                name, size = given
                state = state._replace(face=self._select(resources["/Font"][name.decode()], size), size=float(size))
            elif token == b"Tr" and given == [b"0"]:
                self.drawing = True  # only text in an SVG states how it is painted
            elif token == b"TJ":
                place = _product((1, 0, 0, 1, self._show(given, place, state), 0), place)
            elif token == b"Do":
                self._place(resources["/XObject"][given[-1].decode()], resources, state, depth)
            elif token != b"ET" and token not in _OF_SHAPES:
                self.page.foreign.add(token[:12].decode("ascii", "replace"))
            given = []
        self.bare += [b"Q"] * len(saved)

    def _select(self, font: Any, size: bytes) -> Typeface:
        if id(font) not in self._faces:
            self._faces[id(font)] = Typeface(self.container, font)
        name = f"/F{list(self._faces).index(id(font))}"
        self.page.fonts[name] = font
        self.bare += (name.encode(), size, b"Tf")
        return self._faces[id(font)]

    def _show(self, given: list[bytes], place: Matrix, state: _State) -> float:
        """Notes the run, and says how far it moves the pen."""
        (array,) = given
        if state.face is None:
            raise ValueError("text without a font")
        glyphs: list[Glyph] = []
        gaps = [0.0]  # before each glyph, and after the last
        for codes, nudge, other in _ITEM.findall(array[1:-1]):
            if other:
                self.page.foreign.add(f"{other.decode('ascii', 'replace')} TJ")
            gaps[-1] -= float(nudge or 0)
            for at in range(0, len(codes), 4):
                glyphs.append(state.face.glyph(int(codes[at : at + 4], 16)))
                gaps.append(0)
        em, length = state.size / 1000, sum(glyph.width for glyph in glyphs) + sum(gaps[1:-1])
        a, b, c, d, x, y = _product((1, 0, 0, 1, gaps[0] * em, state.rise), _product(place, state.matrix))
        run = Run("".join(g.text for g in glyphs), self.number, x, y, length * em * a, state.size * d, self.drawing)
        run.own = all(glyph.own for glyph in glyphs)
        if not all(glyph.true for glyph in glyphs):
            run.fault = "is set in a font that was altered"
        elif b or c or state.size <= 0 or abs(a - d) > d / 20:
            run.fault = "is turned or stretched"
        elif run.size < (_SMALLEST_LABEL if run.drawn else _SMALLEST_TYPE):
            run.fault = "is too small to read"
        elif not all(_is_kerning(*pair, gap) for pair, gap in zip(pairwise(glyphs), gaps[1:], strict=False)):
            run.fault = "has letters moved out of place"
        self.page.runs.append(run)
        return (gaps[0] + length + gaps[-1]) * em if glyphs else gaps[0] * em

    def _place(self, thing: Any, resources: Any, state: _State, depth: int) -> None:
        if thing["/Subtype"] != "/Form" or depth > _DEEPEST:
            if self.number > 1:  # the cover may have a logo
                self.page.foreign.add("a picture")
            return
        own = tuple(map(float, child(thing, "/Matrix") or _IDENTITY))
        self.bare.append(("q" + " {:f}" * 6 + " cm").format(*own).encode())
        state = state._replace(matrix=_product(own, state.matrix))
        self._follow(thing, child(thing, "/Resources") or resources, state, depth + 1)
        self.bare.append(b"Q")


def _is_kerning(before: Glyph, after: Glyph, gap: float) -> bool:
    """Whether the gap leaves the two in their order, and in their word. Other scripts have ways of their own."""
    if not (before.own and after.own and before.width and after.width):
        return abs(gap) <= 2000
    if re.fullmatch(r"\d[\d.,]|[.,]\d", before.text + after.text):
        return abs(gap) <= _BETWEEN_DIGITS
    # Spaces of all widths share a glyph.
    return -_KERNED <= gap <= (1000 if before.text.isspace() else _SPACED)


def _product(first: Matrix, then: Matrix) -> Matrix:
    (a, b, c, d, e, f), (g, h, i, j, k, m) = first, then
    return a * g + b * i, a * h + b * j, c * g + d * i, c * h + d * j, e * g + f * i + k, e * h + f * j + m
