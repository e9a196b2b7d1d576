from __future__ import annotations

import click

from certify.api import figures
from certify.cli import options
from certify.render.json_output import as_json, plain
from certify.render.terminal.claims_text import claims_text
from certify.rules.loader import load
from certify.rules.quoting import quoted
from certify.rules.settings import constants_under


@click.command("check")
@options.ruleset
@options.no_cache
@options.text_or_json
def check_command(ruleset: str, format_: str) -> None:
    """Hold published figures against exact ones.

    The exit status is 1 if one is wrong.
    """
    rules = load(ruleset)
    title = quoted(rules.title, rules, constants_under(rules))
    checks = figures.check(rules)
    if format_ == "json":
        options.emit(as_json({"title": title, "claims": plain(checks)}))
    else:
        options.emit(claims_text(title, checks))
    if any(check.verdict == "wrong" for check in checks):
        raise SystemExit(1)
