"""Does a piece of work again each time one of its files is saved."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from time import sleep, strftime

import click

from certify.diagnostics import InputError

_PAUSE = 0.15  # seconds between looks


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Watcher:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.stamps = {path: _stamp(path) for path in paths}

    def add(self, paths: Iterable[Path]) -> None:
        self.stamps |= {path: _stamp(path) for path in paths if path not in self.stamps}

    def repeat(self, work: Callable[[], None]) -> None:
        """Until Ctrl-C. A mistake in a file is shown, and the next save may mend it."""
        meter = click.get_current_context().obj
        with suppress(KeyboardInterrupt):
            while True:
                meter.restart()
                try:
                    work()
                except InputError as error:
                    meter.clear()
                    click.echo(str(error), err=True)
                    self.add([Path(span.source.name)] if (span := error.diagnostic.span) else [])
                click.echo("\nWatching for changes. Ctrl-C stops.", err=True)
                self._wait()
                click.echo(f"\n--- Saved at {strftime('%H:%M:%S')} ---\n", err=True)

    def _wait(self) -> None:
        """An editor may save in several steps, so the files must also have stopped changing."""
        read = self.stamps
        while True:
            sleep(_PAUSE)
            last, self.stamps = self.stamps, {path: _stamp(path) for path in read}
            if self.stamps == last != read:
                return
