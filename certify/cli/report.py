from __future__ import annotations

import datetime
from pathlib import Path
from typing import Any

import click

from certify.api import reports
from certify.cli import options


@click.command("report")
@options.ruleset
@click.option("-o", "--output", type=click.Path(path_type=Path), help="A .pdf or .html file; by default NAME.pdf.")
@options.wagers
@options.setup
@click.option("--author", default="", help="For the cover.")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), help="For the cover; by default today.")
def report_command(ruleset: str, output: Path | None, date: datetime.datetime | None, **setup: Any) -> None:
    """Write the report, as PDF or HTML."""
    output = output or Path(f"{Path(ruleset).stem}.pdf")
    reports.report(ruleset, output, date=date.date() if date else None, **setup)
    options.emit(f"Wrote {output}\n")
