"""Reads a file that the user named."""

from __future__ import annotations

from pathlib import Path

from certify.diagnostics import InputError
from certify.limits import Limit


def read_file(path: Path, limit: Limit) -> bytes:
    try:
        if not path.is_file():
            raise InputError("no-such-file", f"there is no file `{path}`")
        with path.open("rb") as file:
            content = file.read(limit.most + 1)
    except OSError as error:
        raise InputError("no-such-file", f"cannot read {path}: {error.strerror}") from None
    limit.check(len(content), f"{path} is too large")
    return content
