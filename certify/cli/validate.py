from __future__ import annotations

from typing import Any

import click

from certify.analysis.design.validation.review import FAILED
from certify.api.validation import validate
from certify.cli import options
from certify.render.terminal.profile_text import profiled_text


@click.command("validate")
@options.ruleset
@options.wagers
@options.variant
@options.settings
@options.pays
@options.no_cache
@click.option("--exhaustive", is_flag=True, help="Check every combination, however long that takes.")
@click.option(
    "--profile", "profiles", multiple=True, metavar="NAME|FILE", help="Add a regulator's or a house's requirements."
)
@options.estimate
@options.seed
@options.text_or_json
def validate_command(ruleset: str, format_: str, **setup: Any) -> None:
    """Find errors and flaws in all variations.

    The exit status is 1 if the house lacks an edge, or a requirement is not met. Where a check was skipped the
    verdict is "incomplete", and the status is 0.
    """
    found = validate(ruleset, **setup)
    options.show(found, format_, profiled_text)
    if found.verdict == FAILED:
        raise SystemExit(1)
