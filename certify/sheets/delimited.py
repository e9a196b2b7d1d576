"""Reads CSV and its relatives, finding the separator."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from certify.decoding import decoded
from certify.diagnostics import InputError
from certify.sheets.cells import Cell, CellGrid, Hidden, Row, Sheet, unguarded

_SEPARATORS = "\t;|,"  # of two that fit as well, the earlier is the less likely to be part of a name or a number
_SAMPLE = 200  # lines
_LINE = re.compile(r"(?=.)([^\r\n]*)(?:\r\n?|\n|$)", re.DOTALL)
_END = "\0"  # is read as a row of its own unless a quote was left open


def read_delimited(file: BinaryIO, name: str) -> Sheet:
    grid = delimited_grid(file, name)
    return Sheet("", grid.separator, _rows(grid))


def delimited_grid(file: BinaryIO, name: str) -> CellGrid:
    lines = _lines(file.read(), name)
    sample = list(islice(lines, _SAMPLE))
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])) and declared[1] in _SEPARATORS:
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(sample, each))
    return CellGrid("", name, separator, _texts(chain(sample, lines), separator, name), Hidden())


def _lines(content: bytes, name: str) -> Iterator[str]:
    text = decoded(content, name)
    if "\0" in text:
        raise InputError("bad-sheet", f"{name} is not a table of text", None, "save it as CSV or XLSX")
    return (found[1] + "\n" for found in _LINE.finditer(text.rstrip("\x1a")))


def _fit(sample: list[str], separator: str) -> int:
    """How many lines this separator cuts into the same number of cells."""
    try:
        widths = Counter(len(row) for row in csv.reader(sample, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(grid: CellGrid) -> Iterator[Row]:
    for number, texts in grid.rows:
        if any(stripped := [text.strip() for text in texts]):
            yield Row([Cell(grid.place, number, column, unguarded(text)) for column, text in enumerate(stripped)])


def _texts(lines: Iterable[str], separator: str, name: str) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        for number, texts in enumerate(csv.reader(chain(lines, _END), delimiter=separator, skipinitialspace=True), 1):
            if texts and texts[-1].endswith(_END):
                if texts != [_END]:
                    last = Cell(name, number, len(texts) - 1, "")
                    raise last.error("bad-sheet", "a quote opens here and never closes", 'close it with "')
            else:
                yield number, texts
    except csv.Error as error:
        message = f"{name}, row {number + 1}: this cannot be read as CSV ({error})"
        raise InputError("bad-sheet", message, None, "look for a quote that is never closed") from None
