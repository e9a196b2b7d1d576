"""A cell, a row and a sheet, whatever kind of file they came from."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from certify.cautions import warn
from certify.diagnostics import InputError, some_of
from certify.typography import typed

# A CSV file holds only text. A workbook also says what it took each entry for.
Kind = Literal["text", "number", "date", "time"]

VALUE = "\0"  # stands for a cell's value among the words that are shown with it
CURRENCY = re.compile(r"(?:\b(?:us|hk|nz|[acrs]))?[$€£¥₹₩₱₽₪]|\b(?:usd|eur|gbp|cad|aud|nzd|chf|hkd|sgd|mop|zar|kr)\b")
TOTAL = re.compile(r"((grand|sub|overall)[- ]?)?(totals?|sum)( rounds)?:?", re.IGNORECASE)

_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufffd]")
_GUARDED = re.compile(r"'+[=+\-@]")


class Cell(NamedTuple):
    sheet: str  # the file's name, and in a workbook the sheet's
    row: int  # from 1
    column: int  # from 0
    text: str  # without spaces at either end
    kind: Kind = "text"
    formula: str = ""  # `text` is then the result that was saved with it, if any
    wording: str = ""  # what is shown, where that is more than `VALUE`: `20 for 1`, `$100`

    @property
    def shown(self) -> str:
        return self.wording.replace(VALUE, self.text) if self.wording else self.text

    @property
    def address(self) -> str:
        letters, rest = "", self.column + 1
        while rest:
            rest, place = divmod(rest - 1, 26)
            letters = chr(ord("A") + place) + letters
        return f"{letters}{self.row}"

    @property
    def place(self) -> str:
        return f"{self.sheet}, cell {self.address}"

    @property
    def quoted(self) -> str:
        text = " ".join((self.shown or self.formula).split())
        return f"`{text if len(text) <= 80 else text[:77] + '...'}`"

    def error(self, code: str, message: str, hint: str | None = None) -> InputError:
        return InputError(code, f"{self.place}: {message}", None, hint)


class Row(NamedTuple):
    """A row with something in it. Its cells start at column A."""

    cells: Sequence[Cell]

    def at(self, column: int) -> Cell:
        if column < len(self.cells):
            return self.cells[column]
        return Cell(self.cells[0].sheet, self.cells[0].row, column, "")

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.text or cell.formula]


class Sheet(NamedTuple):
    """Its rows are read as they are asked for: once, and before the next sheet's."""

    name: str  # "" in a CSV file
    separator: str  # "" in a workbook
    rows: Iterator[Row]


@dataclass
class Hidden:
    """What a worksheet holds but does not show. It is complete once the rows have been read."""

    sheet: bool = False
    rows: set[int] = field(default_factory=set)  # by hand, or by a filter
    columns: list[range] = field(default_factory=list)

    def covers(self, cell: Cell) -> bool:
        return self.sheet or cell.row in self.rows or any(cell.column in span for span in self.columns)


class CellGrid(NamedTuple):
    """A sheet as bare texts, for files of a million rows. Each row comes with its number, and may be empty."""

    name: str  # "" in a CSV file
    place: str  # as `Cell.sheet`
    separator: str  # "" in a workbook, whose numbers are `Numeral`s
    rows: Iterator[tuple[int, list[str]]]
    hidden: Hidden


class Numeral(str):
    """The digits of a number that a workbook holds as one, so that its point is surely a decimal point."""

    __slots__ = ()


def stacked(upper: Row, lower: Row) -> Row:
    """Headings that take two rows, as one."""
    pairs = ((upper.at(column), lower.at(column)) for column in range(max(len(upper.cells), len(lower.cells))))
    return Row([(low if low.text else up)._replace(text=f"{up.text} {low.text}".strip()) for up, low in pairs])


def passed_over(cells: Sequence[Cell], why: str) -> None:
    """Warns of cells, all of one sheet, that are not read."""
    if cells:
        listed = some_of([f"{cell.quoted} in {cell.address}" for cell in cells], 6)
        warn("not-read", f"{cells[0].sheet}: not read, {why}: {listed}")


def tidied(text: str) -> str:
    """With plain spaces, quotes and dashes in place of those that word processors put in."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(_INVISIBLE.sub(" ", typed(unicodedata.normalize("NFC", text))).split())


def folded(name: str) -> str:
    """The same for any two spellings that a reader would take for one name."""
    return re.sub(r" ?([:,]) ?", r"\1", tidied(name.replace("_", " ")).casefold().lstrip("'"))


def guarded(text: str) -> str:
    """For a CSV file: an apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if _GUARDED.match(f"'{text.lstrip()}") else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _GUARDED.match(text) else text
