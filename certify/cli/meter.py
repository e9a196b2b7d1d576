"""Shows how far long work has come, and how long it may still take."""

from __future__ import annotations

from contextlib import suppress
from time import monotonic
from typing import Self, TextIO

from certify.diagnostics import printable
from certify.progress import Notice, Steady

_QUIET_SECONDS = 2.0


class Meter:
    """A terminal gets one line that is rewritten; a log gets a line now and then."""

    def __init__(self, stream: TextIO | None) -> None:
        self.stream, self.live = stream, bool(stream and stream.isatty())
        self.shown = False
        self.said: set[str] = set()
        self.restart()

    def restart(self) -> None:
        self.due = monotonic() + _QUIET_SECONDS
        self.since = (monotonic(), 0.0)  # a time, and the share done then
        self.share = 0.0

    def show(self, doing: str, share: float) -> None:
        if not doing:
            self.clear()
            return
        if isinstance(doing, Notice):
            if doing not in self.said:
                self.said.add(doing)
                self.clear()
                self._write(printable(doing) + "\n")
            return
        now = monotonic()
        if share < self.share - 0.5:  # another piece of work has begun
            self.since = (now, share)
        self.share = share
        if now < self.due:
            return
        self.due = now + (0.2 if self.live else 5.0)
        start, done_then = self.since
        foreseeable = isinstance(doing, Steady) and share > done_then + 0.02
        left = (now - start) * (1 - share) / (share - done_then) if foreseeable else None
        line = printable(f"{doing}: {_how_far(share, left)}")
        self._write(f"\r\x1b[K{line}" if self.live else f"{line}\n")
        self.shown = True

    def clear(self) -> None:
        if self.live and self.shown:
            self._write("\r\x1b[K")
            self.shown = False

    def _write(self, text: str) -> None:
        if self.stream:
            with suppress(OSError):  # a full log is no reason to lose the work
                self.stream.write(text)
                self.stream.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()


def _how_far(share: float, seconds_left: float | None) -> str:
    if not 0 < share <= 0.9 and seconds_left is None:  # in a loop the known work keeps just ahead of the work done
        return "still at work"
    if seconds_left is None:
        return f"{share:.0%}"
    left = f"{seconds_left / 60:.0f} min" if seconds_left > 120 else f"{seconds_left + 0.5:.0f} s"
    return f"{share:.0%}, about {left} left"
