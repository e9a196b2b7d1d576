"""Holds the glyphs embedded in a report against the report's own font, so that none is drawn as another."""

from __future__ import annotations

import io
import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

from fontTools.agl import toUnicode  # type: ignore[import-untyped]
from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

from certify.render.drawing import FONTS
from certify.verification.container import Container, child


class Glyph(NamedTuple):
    text: str  # as the file states it
    width: float  # in thousandths of the type's size
    own: bool  # it is one of the report's own font, outline for outline
    true: bool  # nothing speaks against `text`


@cache
def _own_faces() -> list[Any]:
    return [TTFont(path) for path in sorted(FONTS.glob("*.woff"))]


@cache
def own_letters() -> frozenset[str]:
    """Those that every face of the font has."""
    return frozenset.intersection(*(frozenset(map(chr, face.getBestCmap())) for face in _own_faces()))


class Typeface:
    """Use within `reading()`."""

    def __init__(self, container: Container, font: Any) -> None:
        table = container.content(font["/ToUnicode"]) if "/ToUnicode" in font else b""
        pairs = re.findall(rb"<([0-9a-f]{4})> <((?:[0-9a-f]{4})*)>", table.partition(b"beginbfchar")[2])
        self._texts = {
            int(code, 16): bytes.fromhex(text.decode()).decode("utf-16-be", "replace") for code, text in pairs
        }
        glyphs = (child(font, "/DescendantFonts") or [None])[0]
        listed = child(glyphs, "/W") or []
        self._widths = {
            first + place: float(width)
            for first, widths in zip(listed[::2], listed[1::2], strict=True)
            for place, width in enumerate(widths)
        }
        # Under any other mapping, a code would not be the number of the glyph that a viewer draws.
        direct = (font["/Subtype"], child(font, "/Encoding"), child(glyphs, "/Subtype"), child(glyphs, "/CIDToGIDMap"))
        program = child(child(glyphs, "/FontDescriptor"), "/FontFile2")
        readable = program is not None and direct == ("/Type0", "/Identity-H", "/CIDFontType2", "/Identity")
        self._embedded = TTFont(io.BytesIO(container.content(program))) if readable else None
        self._known: dict[int, Glyph] = {}

    def glyph(self, code: int) -> Glyph:
        if code not in self._known:
            text, width = self._texts.get(code, "\ufffd"), self._widths.get(code, 0)
            face = next((face for face in _own_faces() if self._is_from(face, code, width)), None)
            if face is None:  # the machine's fonts serve only for what the report's own lacks
                true = not (text.strip() and own_letters().issuperset(text) and _bare(text))
            else:
                true = code == 0 or _bare(text) in {_bare(each) for each in _meanings(face, code)}
            self._known[code] = Glyph(text, width, face is not None and code != 0, true)
        return self._known[code]

    def _is_from(self, face: Any, code: int, width: float) -> bool:
        if self._embedded is None or code >= min(each["maxp"].numGlyphs for each in (face, self._embedded)):
            return False
        return abs(face["hmtx"][face.getGlyphName(code)][0] - width) <= 1 and (
            _outline(face, code) == _outline(self._embedded, code)
        )


def _outline(face: Any, code: int) -> object:
    name, shapes = face.getGlyphName(code), face["glyf"]
    points, ends, flags = shapes[name].getCoordinates(shapes)
    bearing = face["hmtx"][name][1] if ends else 0
    return face["head"].unitsPerEm, bearing, list(points), list(ends), [flag & 1 for flag in flags]


def _meanings(face: Any, code: int) -> list[str]:
    """A ligature or an alternate form is known by its name alone."""
    name = face.getGlyphName(code)
    return [toUnicode(name), *map(chr, _characters(face).get(name.partition(".")[0], ()))]


@cache
def _characters(face: Any) -> dict[str, set[int]]:
    return dict(face["cmap"].buildReversed())


def _bare(text: str) -> str:
    """Without accents, spaces and joiners, which shaping moves from one glyph to another."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c)[0] not in "MZC")
