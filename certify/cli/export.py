from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from certify.api import exports
from certify.cli import options


@click.command("export")
@options.ruleset
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="A .xlsx, .csv or .json file.")
@click.option("--excel", is_flag=True, help="Write a CSV file that a spreadsheet opens unharmed.")
@options.wagers
@options.setup
def export_command(ruleset: str, output: Path, **setup: Any) -> None:
    """Write the pay tables as a workbook, CSV or JSON."""
    exports.export(ruleset, output, **setup)
    options.emit(f"Wrote {output}\n")
    if output.suffix.lower() == ".csv" and not setup["excel"]:
        click.echo("This form is for programs: a spreadsheet makes a date of 2/9. For one, add --excel.", err=True)
