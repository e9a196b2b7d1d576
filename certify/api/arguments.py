"""The arguments that API functions share."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import TypeAlias

from certify import numerals
from certify.analysis.design.validation.slips import warn_of_slips
from certify.analysis.wagers.memo import Memo
from certify.analysis.wagers.study import Study
from certify.api.idle import check_settings
from certify.rules.loader import load
from certify.rules.model import RuleSet
from certify.rules.settings import parse_setting


class Kept:
    """A rule set with the work that has been done on it."""

    def __init__(self, game: AnyGame) -> None:
        self.rules = rules_of(game)
        self._memo = Memo(self.rules)


AnyGame: TypeAlias = Kept | RuleSet | str | os.PathLike[str]  # text is a path or a bundled name
Settings: TypeAlias = Mapping[str, str | int | Fraction | bool]  # by option or cell; text is read as in the file
Pays: TypeAlias = str | os.PathLike[str]  # a pay sheet, CSV or XLSX


def rules_of(game: AnyGame) -> RuleSet:
    return game.rules if isinstance(game, Kept) else game if isinstance(game, RuleSet) else load(game)


def names(given: Sequence[str] | None) -> Sequence[str]:
    return [given] if isinstance(given, str) else given or ()


def study_of(
    game: AnyGame,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    symbolic: Sequence[str] = (),
    *,
    pays: Pays | None = None,
    wagers: Sequence[str] | None = None,
    warn: bool = True,
) -> Study:
    """`wagers` tells which wager a pay sheet is for, where the sheet does not say, and which settings are idle."""

    def text(value: object) -> str:
        return numerals.fraction(value) if type(value) is Fraction or type(value) is int else str(value)

    parsed = [parse_setting(name, text(value)) for name, value in (settings or {}).items()]
    study = Study(rules_of(game), parsed, variant, strategy, names(symbolic))
    if isinstance(game, Kept):
        study.memo = game._memo
    check_settings(study, names(wagers))
    if warn:
        warn_of_slips(study)
    if pays is None:
        return study
    from certify.analysis.design.pays.pay_sheets import under_pay_sheet

    return under_pay_sheet(study, Path(pays), names(wagers))
