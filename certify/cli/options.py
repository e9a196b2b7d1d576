"""The flags that commands share, and their one way to print."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

import click

from certify.diagnostics import InputError, Source, printable
from certify.limits import OUTPUT_BYTES

F = TypeVar("F", bound=Callable[..., Any])


def _settings(_context: click.Context, _parameter: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    settings = {}
    for text in texts:
        name, sign, value = text.partition("=")
        if not sign:
            raise InputError(
                "bad-setting", "a setting needs a name and a value", Source("--set", text).span, "write NAME=VALUE"
            )
        settings[name.strip()] = value
    return settings


def _without_cache(context: click.Context, _parameter: click.Parameter, wanted: bool) -> None:
    if wanted:
        from certify import cache

        context.with_resource(cache.disabled())


def _if_given(context: click.Context, _parameter: click.Parameter, path: str | None) -> None:
    if path is not None:
        context.params["pays"] = path


ruleset = click.argument("ruleset")
wagers = click.option("--wager", "wagers", metavar="ID", multiple=True, help="Only this wager. Repeatable.")
symbolic = click.option(
    "--symbolic", metavar="NAME", multiple=True, help="Leave an option, a cell or a face's weight open. Repeatable."
)
text_or_json = click.option(
    "--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Of the output."
)
variant = click.option("--variant", metavar="NAME", help="Use a variant's settings.")
settings = click.option(
    "--set",
    "settings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_settings,
    help="Set an option or a cell. Repeatable.",
)
strategy = click.option("--strategy", metavar="NAME", help="Play a named strategy instead of the best.")
pays = click.option(
    "--pays", metavar="FILE", expose_value=False, callback=_if_given, help="Take pays from a CSV or XLSX sheet."
)
no_cache = click.option(
    "--no-cache", is_flag=True, expose_value=False, callback=_without_cache, help="Neither read nor write the cache."
)


def setup(command: F) -> F:
    """`--variant`, `--set`, `--strategy` and `--pays`, named as the API's keywords; and `--no-cache`."""
    return variant(settings(strategy(pays(no_cache(command)))))


def emit(text: str) -> None:
    OUTPUT_BYTES.check(len(text), "this is too much to print")
    click.get_current_context().obj.clear()
    click.echo(printable(text), nl=False)
