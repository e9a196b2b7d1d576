from __future__ import annotations

from typing import Any

import click

from certify.api import figures
from certify.cli import options
from certify.render import json_output
from certify.render.terminal import analysis_text


@click.command("analyze")
@options.ruleset
@options.wagers
@options.setup
@options.symbolic
@click.option("--explain", is_flag=True, help="Say which shortcuts were used, and what stands in the way of others.")
@click.option("--scheduler", metavar="ADDRESS", help="Count the last hands of a big poker game on this Dask cluster.")
@options.text_or_json
def analyze_command(ruleset: str, format_: str, **setup: Any) -> None:
    """Give the exact figures of each wager."""
    analysis = figures.analyze(ruleset, **setup)
    if format_ == "json":
        options.emit(json_output.analysis_json(analysis))
    else:
        options.emit(analysis_text.analysis_text(analysis, in_full=bool(setup["wagers"])))
