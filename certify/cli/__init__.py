"""The command line. Exit status: 0 done, 1 a check failed, 2 the input is wrong."""

from __future__ import annotations

import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from certify import progress
from certify.cli.meter import Meter
from certify.diagnostics import InputError, nearest
from certify.version import __version__

# Each command and its module, which is imported only when the command runs.
_COMMANDS = {
    "list": "games",
    "new": "games",
    "analyze": "analyze",
    "tree": "tree",
    "check": "check",
    "report": "report",
    "validate": "validate",
    "compare": "compare",
    "tune": "tune",
    "sensitivity": "sensitivity",
    "export": "export",
    "simulate": "simulate",
    "verify": "verify",
    "session": "session",
    "audit": "audit",
    "strategy": "play",
    "removal": "play",
    "schema": "schema",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"certify.cli.{_COMMANDS[cmd_name]}"), f"{cmd_name}_command")
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            raise InputError("unknown-command", f"no command is named `{args[0]}`", None, nearest(args[0], _COMMANDS))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with Meter(sys.stderr) as meter, progress.listening(meter.show):
                ctx.obj = meter
                return super().invoke(ctx)
        except InputError as error:
            click.echo(str(error), err=True)
            ctx.exit(2)
        except (MemoryError, RecursionError):
            click.echo("error[too-large]: this game is too large or too deeply nested for this machine", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="certify")
def commands() -> None:
    """Exact mathematics and reports for casino table games. RULESET is a path or a bundled name."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # A graph is millions of tuples and no garbage; looking for some would double the time.
    gc.set_threshold(200_000, 50, 100)
    try:
        commands(prog_name="certify")
    finally:
        gc.freeze()  # nor need it be searched on the way out
