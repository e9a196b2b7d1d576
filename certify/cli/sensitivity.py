from __future__ import annotations

from typing import Any

import click

from certify.api import tuning
from certify.cli import options
from certify.render.terminal import sensitivity_text


@click.command("sensitivity")
@options.ruleset
@options.wagers
@click.option("--bias", metavar="AMOUNT", help="Added to a face's probability; by default 1%.")
@options.setup
@options.text_or_json
def sensitivity_command(ruleset: str, format_: str, **setup: Any) -> None:
    """Show how each pay, and a bias on each face, moves the edge."""
    options.show(tuning.sensitivity(ruleset, **setup), format_, sensitivity_text.sensitivity_text)
