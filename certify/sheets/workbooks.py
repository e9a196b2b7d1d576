"""Reads XLSX. A workbook is untrusted: its size is checked before it is unpacked, and no formula is run."""

from __future__ import annotations

import datetime
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, BinaryIO

import openpyxl

from certify.diagnostics import InputError
from certify.limits import Limit
from certify.sheets.cells import Cell, Kind, Row, Sheet
from certify.sheets.number_formats import wording

LAST_ROW = 1_048_576  # of any worksheet


def read_workbook(file: BinaryIO, name: str, limit: Limit) -> Iterator[Sheet]:
    with reading(name):
        checked_archive(file, name, limit).close()
        book = _Workbook(file, name, limit)
        titles = [sheet.title for sheet in book.as_typed.worksheets]
    for title in titles:
        yield Sheet(title, "", book.rows(title))


def checked_archive(file: BinaryIO, name: str, limit: Limit) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    # zipfile never unpacks more of a member than its stated size.
    limit.check(sum(member.file_size for member in archive.infolist()), f"{name} is too large once unpacked")
    if "[Content_Types].xml" not in archive.namelist():
        raise InputError("bad-sheet", f"{name} is not an XLSX workbook", None, "save it as XLSX or CSV")
    return archive


@contextmanager
def reading(name: str) -> Iterator[None]:
    """openpyxl meets a damaged file with whatever exception its parsers happen to raise."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception:
        hint = "open it in a spreadsheet and save it again, as XLSX or CSV"
        raise InputError("bad-sheet", f"{name} is damaged, or is not an XLSX workbook", None, hint) from None


class _Workbook:
    def __init__(self, file: BinaryIO, name: str, limit: Limit) -> None:
        self.file, self.name, self.limit = file, name, limit
        self.as_typed = openpyxl.load_workbook(file, read_only=True, keep_links=False)
        self.cells_read = 0

    @cached_property
    def as_calculated(self) -> Any:
        """openpyxl gives formulas or their results, not both; this is opened only if a formula turns up."""
        return openpyxl.load_workbook(self.file, read_only=True, keep_links=False, data_only=True)

    def rows(self, title: str) -> Iterator[Row]:
        rows = self._rows(title)
        while True:
            with reading(self.name):
                batch = list(islice(rows, 500))
            if not batch:
                return
            yield from batch

    def _rows(self, title: str) -> Iterator[Row]:
        place = f"{self.name}, sheet `{title}`"
        results: Iterator[tuple[int, Any]] | None = None
        for number, typed in _numbered(self.as_typed[title]):
            # One far-off cell stands for all the empty ones before it, so a small file can hold a vast sheet.
            self.cells_read += len(typed) + 1
            self.limit.check(self.cells_read, f"{self.name} has too many cells")
            if number > LAST_ROW:
                raise ValueError(number)
            calculated = typed
            if any(cell.data_type == "f" for cell in typed):
                results = results or _numbered(self.as_calculated[title])
                calculated = next(row for at, row in results if at == number)
            used = max((column + 1 for column, cell in enumerate(typed) if cell.value is not None), default=0)
            cells = [
                Cell(place, number, at, *_content(calculated[at].value), _formula(typed[at]), _wording(calculated[at]))
                for at in range(used)
            ]
            if any(cell.text or cell.formula for cell in cells):
                yield Row(cells)


def _numbered(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs state the wrong ones
    return enumerate(sheet.iter_rows(), 1)


def _formula(cell: Any) -> str:
    return str(getattr(cell.value, "text", cell.value)) if cell.data_type == "f" else ""


def _wording(cell: Any) -> str:
    shaped = type(cell.value) in (int, float, str) and cell.value != "" and cell.number_format != "General"
    return wording(cell.number_format, cell.value) if shaped else ""


def _content(value: object) -> tuple[str, Kind]:
    if isinstance(value, bool):
        return str(value).lower(), "text"
    if isinstance(value, int | float):
        return format(value, ".15g" if isinstance(value, float) else "d"), "number"  # a spreadsheet keeps 15 digits
    if isinstance(value, datetime.time | datetime.timedelta):
        return str(value), "time"
    if isinstance(value, datetime.date):
        return str(value).removesuffix(" 00:00:00"), "date"
    return "" if value is None else str(value).strip(), "text"
