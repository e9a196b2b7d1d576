"""The Python API. Each command is one call here."""

from __future__ import annotations

import datetime
import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from certify import numerals
from certify.analysis import wagers as wager_figures
from certify.analysis.records import Analysis, ClaimCheck, Tree
from certify.analysis.study import Study
from certify.diagnostics import InputError
from certify.rules import files
from certify.rules.loader import load
from certify.rules.model import RuleSet
from certify.rules.settings import parse_setting
from certify.saving import save

if TYPE_CHECKING:
    from certify.analysis.playbook import Playbook
    from certify.analysis.removal import Remainder, Removal

Game: TypeAlias = RuleSet | str | os.PathLike[str]  # a rule set, a path, or a bundled name
Settings: TypeAlias = Mapping[str, str | int | Fraction | bool]  # by option or cell; text is read as in the file


def bundled() -> list[str]:
    """The names of the games that come with certify."""
    return list(files.bundled())


def analyze(
    game: Game,
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    symbolic: Sequence[str] = (),
) -> Analysis:
    """The figures of each wager, or of those named. Names in `symbolic` are left open, and give formulas."""
    return wager_figures.analyze(_study(game, variant, settings, strategy, symbolic), _names(wagers))


def tree(
    game: Game,
    *,
    wager: str | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    symbolic: Sequence[str] = (),
) -> Tree:
    """The probability tree of a wager: the first, unless one is named."""
    from certify.analysis.tree import probability_tree

    return probability_tree(_study(game, variant, settings, strategy, symbolic), wager)


def check(game: Game) -> tuple[ClaimCheck, ...]:
    """Each published figure that the rule set lists, against the exact one."""
    from certify.analysis.claims import check_claims

    return check_claims(_study(game))


def strategy(
    game: Game,
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
) -> Playbook:
    """Best play, or the strategy named, for each wager that the player plays for."""
    from certify.analysis.playbook import playbook

    return playbook(_study(game, variant, settings, strategy), _names(wagers))


def removal(
    game: Game,
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
) -> Removal:
    """The exact effect on each wager's house edge of removing one of each card."""
    from certify.analysis.removal import effects_of_removal

    return effects_of_removal(_study(game, variant, settings, strategy), _names(wagers))


def remainder(
    game: Game,
    *,
    remove: Mapping[str, int] | None = None,
    remaining: Mapping[str, int] | None = None,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
) -> Remainder:
    """The figures with the cards in `remove` out of the shoe, or with only those in `remaining` left in it."""
    from certify.analysis import removal as shoes

    if bool(remove) == bool(remaining):
        raise InputError("bad-setting", "give either the cards removed or the cards remaining", None, "not both")
    counts = {str(card): count for card, count in (remove or remaining or {}).items()}
    return shoes.remainder(_study(game, variant, settings, strategy), _names(wagers), counts, removed=bool(remove))


def report(
    game: Game,
    output: str | os.PathLike[str],
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    author: str = "",
    date: datetime.date | None = None,
) -> None:
    """Writes the report as PDF or HTML, by the extension of `output`."""
    from certify.analysis.dossier import compile_dossier
    from certify.render.report import render_html, render_pdf

    path = Path(output)
    if path.suffix.lower() not in (".pdf", ".html", ".htm"):
        raise InputError("bad-output", f"cannot tell what to write to {path}", None, "end the name in .pdf or .html")
    dossier = compile_dossier(
        _study(game, variant, settings, strategy), wagers=_names(wagers), author=author, date=date
    )
    save(path, render_pdf(dossier) if path.suffix.lower() == ".pdf" else render_html(dossier).encode())


def _names(names: Sequence[str] | None) -> Sequence[str]:
    return [names] if isinstance(names, str) else names or ()


def _study(
    game: Game,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    symbolic: Sequence[str] = (),
) -> Study:
    def text(value: object) -> str:
        return numerals.fraction(value) if type(value) is Fraction or type(value) is int else str(value)

    parsed = [parse_setting(name, text(value)) for name, value in (settings or {}).items()]
    return Study(game if isinstance(game, RuleSet) else load(game), parsed, variant, strategy, _names(symbolic))
