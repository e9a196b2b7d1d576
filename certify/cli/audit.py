from __future__ import annotations

from typing import Any

import click

from certify.api import audits
from certify.cli import options
from certify.render.json_output import as_json, plain
from certify.render.terminal.audit_text import audit_text


@click.command("audit")
@options.ruleset
@click.argument("results")
@options.wagers
@options.setup
@click.option("--level", default="5%", show_default=True, metavar="P", help="Chance of a false alarm, over all tests.")
@click.option("--net-of", type=click.Choice(["player", "house"], case_sensitive=False), help="Whose win a net is.")
@click.option("--stake", metavar="MONEY", help="The stake of each round, where nets are in money.")
@click.option("--detect", default="1%", show_default=True, metavar="D", help="Difference in the edge worth finding.")
@click.option("--power", default="80%", show_default=True, metavar="P", help="Chance of finding that difference.")
@options.text_or_json
def audit_command(ruleset: str, results: str, format_: str, **setup: Any) -> None:
    """Hold observed results (CSV or XLSX) against the theory; exit 1 if they do not fit."""
    audit = audits.audit(ruleset, results, **setup)
    options.emit(as_json(plain(audit)) if format_ == "json" else audit_text(audit))
    if not audit.fits:
        raise SystemExit(1)
