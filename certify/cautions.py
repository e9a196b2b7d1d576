"""Tells the user of something that does not stop the work: on stderr, or in Python through the logger `certify`."""

from __future__ import annotations

import logging

from certify import progress
from certify.diagnostics import printable


def warn(code: str, message: str) -> None:
    progress.pause()
    logging.getLogger("certify").warning("warning[%s]: %s", code, printable(message))
