from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from certify.api import exports
from certify.cli import options


@click.command("export")
@options.ruleset
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True, help="A .xlsx, .csv or .json file.")
@options.wagers
@options.setup
def export_command(ruleset: str, output: Path, **setup: Any) -> None:
    """Write the pay tables as a workbook, CSV or JSON."""
    exports.export(ruleset, output, **setup)
    options.emit(f"Wrote {output}\n")
