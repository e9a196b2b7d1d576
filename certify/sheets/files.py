"""Opens a file of sheets, going by its content and not its name."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from certify.diagnostics import InputError
from certify.limits import Limit
from certify.sheets.cells import Sheet
from certify.sheets.delimited import read_delimited

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def read_sheets(path: Path, limit: Limit) -> Iterator[Sheet]:
    """The one sheet of a CSV file, or each of a workbook. `limit` bounds the bytes, packed and unpacked."""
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
            if start == _ZIP:
                from certify.sheets.workbooks import read_workbook

                yield from read_workbook(file, name, limit)
            else:
                yield read_delimited(file, name)
    except OSError as error:
        raise InputError("no-such-file", f"cannot read {name}: {error.strerror}") from None
