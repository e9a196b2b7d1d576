"""The arguments that API functions share."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import TypeAlias

from certify import numerals
from certify.analysis.study import Study
from certify.rules.loader import load
from certify.rules.model import RuleSet
from certify.rules.settings import parse_setting

Game: TypeAlias = RuleSet | str | os.PathLike[str]  # a rule set, a path, or a bundled name
Settings: TypeAlias = Mapping[str, str | int | Fraction | bool]  # by option or cell; text is read as in the file


def names(given: Sequence[str] | None) -> Sequence[str]:
    return [given] if isinstance(given, str) else given or ()


def study_of(
    game: Game,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    symbolic: Sequence[str] = (),
) -> Study:
    def text(value: object) -> str:
        return numerals.fraction(value) if type(value) is Fraction or type(value) is int else str(value)

    parsed = [parse_setting(name, text(value)) for name, value in (settings or {}).items()]
    return Study(game if isinstance(game, RuleSet) else load(game), parsed, variant, strategy, names(symbolic))
