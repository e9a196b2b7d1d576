"""Opens a file of sheets, going by its content and not its name."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from certify.diagnostics import InputError
from certify.limits import Limit
from certify.sheets.cells import Cell, CellGrid, Sheet
from certify.sheets.delimited import delimited_grid, read_delimited

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_sheets(path: Path, limit: Limit) -> Iterator[Sheet]:
    """The one sheet of a CSV file, or each of a workbook. `limit` bounds the bytes, packed and unpacked."""
    with _opened(path, limit) as (file, is_workbook):
        if is_workbook:
            from certify.sheets.workbooks import read_workbook

            yield from read_workbook(file, str(path), limit)
        else:
            yield read_delimited(file, str(path))


def read_grids(path: Path, limit: Limit) -> Iterator[CellGrid]:
    """The same, several times as fast, without formulas or the wording of number formats."""
    with _opened(path, limit) as (file, is_workbook):
        if is_workbook:
            from certify.sheets.long_workbooks import workbook_grids

            yield from workbook_grids(file, str(path), limit)
        else:
            yield delimited_grid(file, str(path))


def hidden_cells(path: Path, limit: Limit, cells: Sequence[Cell]) -> list[Cell]:
    """Those that a spreadsheet would not show. openpyxl does not tell when it streams a sheet."""
    found = []
    with _opened(path, limit) as (_, is_workbook):
        for grid in read_grids(path, limit) if is_workbook else ():
            deque(grid.rows, maxlen=0)
            found += [cell for cell in cells if cell.sheet == grid.place and grid.hidden.covers(cell)]
    return found


@contextmanager
def _opened(path: Path, limit: Limit) -> Iterator[tuple[BinaryIO, bool]]:
    name = str(path)
    try:
        if not path.is_file():
            raise InputError("no-such-file", f"there is no file `{name}`", None, "name a CSV or XLSX file")
        with path.open("rb") as file:
            limit.check(os.fstat(file.fileno()).st_size, f"{name} is too large")
            start = file.read(4)
            file.seek(0)
            if start == _COMPOUND_FILE:
                message = f"{name} is an old XLS workbook, or one with a password"
                raise InputError("bad-sheet", message, None, "save it as XLSX or CSV, without a password")
            yield file, start == _ZIP
    except OSError as error:
        raise InputError("no-such-file", f"cannot read {name}: {error.strerror}") from None
