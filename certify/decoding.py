"""Turns the bytes of a user's file into text."""

from __future__ import annotations

import re

from certify.cautions import warn
from certify.diagnostics import InputError

# A few letters cannot tell one code page from another, so only the Western one is offered, with a warning.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decoded(content: bytes, name: str) -> str:
    """Without a byte-order mark. Line ends stay as they are."""
    if content.isascii() and b"\0" not in content:  # chardet takes longer to load than a small game takes to solve
        return content.decode()
    import chardet

    encoding = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content))["encoding"]
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        hint = "save it as UTF-8"
        raise InputError("bad-encoding", f"{name} is not UTF-8, UTF-16 or Windows-1252 text", None, hint) from None
    if encoding == "Windows-1252" and (first := re.search(r"[^\0-\x7f]", text)):
        line = len((text[: first.start()] + ".").splitlines())
        sample = text[max(0, first.start() - 30) : first.start()].rpartition("\n")[2].rpartition("\r")[2]
        sample += text[first.start() : first.start() + 30].splitlines()[0]
        message = f"{name} is not Unicode, and is read as Windows-1252: line {line} has `{sample.strip()}`"
        warn("code-page", f"{message}. If that is not what was written, save the file as UTF-8")
    return text
