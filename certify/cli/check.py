from __future__ import annotations

import click

from certify.api import figures
from certify.cli import options
from certify.render.terminal.claims_text import claims_text


@click.command("check")
@options.ruleset
@options.no_cache
@options.text_or_json
def check_command(ruleset: str, format_: str) -> None:
    """Hold published figures against exact ones.

    The exit status is 1 if one is wrong.
    """
    checks = figures.check(ruleset)
    options.show(checks, format_, lambda each: claims_text(each.title, each))
    if any(check.verdict == "wrong" for check in checks):
        raise SystemExit(1)
