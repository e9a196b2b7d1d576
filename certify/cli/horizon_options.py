"""The flags of `session` that ask about a number of rounds or a pace."""

from __future__ import annotations

from typing import Any

import click

from certify.cli.options import F

_FLAGS = {
    "rounds": ("N", "Give the result after this many rounds."),
    "level": ("LEVEL", "Of the bands and the reserves; by default 95%."),
    "rolls_per_hour": ("N", "The pace of a dice game."),
    "rounds_per_hour": ("N", "The pace of any game."),
    "bet": ("MONEY", "The money on one unit."),
}


def horizon_options(command: F) -> F:
    for name, (metavar, about) in reversed(_FLAGS.items()):
        command = click.option("--" + name.replace("_", "-"), metavar=metavar, help=about)(command)
    return command


def asked_of(arguments: dict[str, Any]) -> dict[str, Any]:
    """Takes these flags out of a command's arguments, and returns those that were given."""
    return {name: value for name in _FLAGS if (value := arguments.pop(name)) is not None}
