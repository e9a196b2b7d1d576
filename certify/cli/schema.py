"""`schema`: the JSON Schema by which an editor completes and checks a rule set."""

from __future__ import annotations

from importlib import resources
from pathlib import Path

import click

from certify.cli import options
from certify.saving import save


@click.command("schema")
@click.option("-o", "--output", metavar="FILE", help="Write it to this file, in place of printing it.")
def schema_command(output: str | None) -> None:
    """Print the JSON Schema of a rule set, for editors."""
    schema = resources.files("certify.rules").joinpath("rule-set.schema.json").read_text("utf-8")
    if output is None:
        options.emit(schema)
    else:
        save(Path(output), schema.encode())
        options.emit(f"Wrote {output}\n")
