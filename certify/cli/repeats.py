"""Click keeps only the last value of a flag that is not repeatable. This refuses the line, for every command."""

from __future__ import annotations

from collections.abc import Sequence

import click

from certify.diagnostics import InputError, some_of


def refuse_repeats(command: click.Command, arguments: Sequence[str]) -> None:
    """The line is read by a twin of the command, on which every flag is repeatable and does nothing."""
    flags = [each for each in command.params if isinstance(each, click.Option)]
    twins: list[click.Parameter] = [
        click.Option([*flag.opts, *flag.secondary_opts, f"flag_{place}"], multiple=True, is_flag=flag.is_flag or None)
        for place, flag in enumerate(flags)
    ]
    given = click.Command(None, params=twins).make_context(None, list(arguments), resilient_parsing=True).params
    for place, flag in enumerate(flags):
        if not (flag.multiple or flag.is_flag):
            only_one(flag.opts[-1], given.get(f"flag_{place}") or (), f"`{command.name}` takes one")


def only_one(flag: str, values: Sequence[str], why: str) -> None:
    if len(different := [f"`{value}`" for value in dict.fromkeys(values)]) > 1:
        message = f"{flag} is given more than once: {some_of(different)}"
        raise InputError("repeated-flag", message, None, f"{why}; keep one, or run it once for each")
