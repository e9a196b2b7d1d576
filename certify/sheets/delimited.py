"""Reads CSV and its relatives, finding the encoding and the separator."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from certify.diagnostics import InputError
from certify.sheets.cells import Cell, Grid, Row, Sheet, unguarded

_SEPARATORS = "\t;|,"  # of two that fit as well, the earlier is the less likely to be part of a name or a number
_SAMPLE = 200  # lines
_LONGEST_LINE = 1_000_000
_END = "\0"  # is read as a row of its own unless a quote was left open


def read_delimited(file: BinaryIO, name: str) -> Sheet:
    grid = delimited_grid(file, name)
    return Sheet("", grid.separator, _rows(grid))


def delimited_grid(file: BinaryIO, name: str) -> Grid:
    lines = _lines(io.TextIOWrapper(file, _encoding(file), errors="replace", newline=None), name)
    sample = list(islice(lines, _SAMPLE))
    if sample and (declared := re.fullmatch(r'"?sep=(.)"?\s*', sample[0])) and declared[1] in _SEPARATORS:
        separator, sample[0] = declared[1], "\n"
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(sample, each))
    return Grid("", name, separator, _texts(chain(sample, lines), separator, name))


def _encoding(file: BinaryIO) -> str:
    start = file.read(1024)
    file.seek(0)
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.count(0) > len(start) / 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        for _ in codecs.iterdecode(iter(lambda: file.read(1 << 20), b""), "utf-8"):
            pass
    except UnicodeDecodeError:
        return "cp1252"
    finally:
        file.seek(0)
    return "utf-8-sig"


def _lines(text: io.TextIOWrapper, name: str) -> Iterator[str]:
    with text:
        while line := text.readline(_LONGEST_LINE):
            if "\0" in line or len(line) == _LONGEST_LINE:
                raise InputError("bad-sheet", f"{name} is not a table of text", None, "save it as CSV or XLSX")
            yield line.rstrip("\n\x1a") + "\n"


def _fit(sample: list[str], separator: str) -> int:
    """How many lines this separator cuts into the same number of cells."""
    try:
        widths = Counter(len(row) for row in csv.reader(sample, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return 0
    return max((count for width, count in widths.items() if width > 1), default=0)


def _rows(grid: Grid) -> Iterator[Row]:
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
