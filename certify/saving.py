"""Writes a file whole or not at all."""

from __future__ import annotations

import os
from pathlib import Path

from certify.diagnostics import InputError
from certify.limits import OUTPUT_BYTES


def save(path: Path, content: bytes, *, overwrite: bool = True) -> None:
    if not overwrite and os.path.lexists(path):
        raise InputError("file-exists", f"{path} exists already", None, "choose another name, or remove it first")
    OUTPUT_BYTES.check(len(content), f"{path} would be too large")
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise InputError("cannot-write", f"{path} is not a plain file", None, "name a file to write")
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            "cannot-write", f"cannot write {path}: {error.strerror}", None, "choose another place"
        ) from None
