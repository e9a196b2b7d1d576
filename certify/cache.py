"""Keeps the results of long work on disk, as JSON under a digest of all that they depend on.

The cache is only ever a shortcut: an entry that is damaged, or cannot be read or written, is worked out again.
"""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from certify.diagnostics import InputError
from certify.saving import save
from certify.version import __version__

_in_use: ContextVar[bool] = ContextVar("cache_in_use", default=True)


@contextmanager
def disabled() -> Iterator[None]:
    token = _in_use.set(False)
    try:
        yield
    finally:
        _in_use.reset(token)


def folder() -> Path | None:
    if not _in_use.get() or os.environ.get("CERTIFY_NO_CACHE"):
        return None
    if chosen := os.environ.get("CERTIFY_CACHE_DIR"):
        return Path(chosen)
    with suppress(RuntimeError):  # no home
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "certify"
    return None


@cache
def _engine() -> str:
    """The version, and the whole source too, so that an edited copy never reads an older copy's results."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return __version__ + hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode("utf-8", "backslashreplace")).hexdigest()


def remembered(depends_on: str, work: Callable[[], Any]) -> Any:
    """The result of `work`, as JSON gives it back."""
    place = folder()
    if place is None:
        return json.loads(json.dumps(work()))
    key = _digest(_engine(), depends_on)
    with suppress(OSError, ValueError):
        seal, _, text = (place / f"{key}.json").read_text("ascii").partition("\n")
        if seal == _digest(key, text):
            return json.loads(text)
    text = json.dumps(work())
    with suppress(InputError, OSError):
        save(place / f"{key}.json", f"{_digest(key, text)}\n{text}".encode())
    return json.loads(text)
