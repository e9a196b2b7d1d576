"""Which games stand side by side."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from math import prod

from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError
from certify.rules.model import Setting
from certify.rules.settings import constants_under, variant_settings

_MOST_COMBINATIONS = 200


def lineup(bases: Sequence[Study], variants: Sequence[str], settings: Sequence[Sequence[Setting]]) -> list[Study]:
    """Each game as written, then under each variant with each combination of the values in `settings`.

    A game takes only the variants and settings that it has names for.
    """
    if max(1, len(variants)) * prod(map(len, settings)) > _MOST_COMBINATIONS:
        hint = "give fewer values, or sweep one option with --sweep"
        raise InputError("too-large", f"at most {_MOST_COMBINATIONS} combinations can be compared", None, hint)
    # What no game has a name for is refused in the first game's words.
    for variant in variants:
        if not any(variant in base.rules.variants for base in bases):
            variant_settings(bases[0].rules, variant)
    for values in settings:
        if not any(_has(base, values[0]) for base in bases):
            constants_under(bases[0].rules, values)
    studies = []
    for base in bases:
        own: list[str | None] = [variant for variant in dict.fromkeys(variants) if variant in base.rules.variants]
        changes = product(own or [None], product(*(values for values in settings if _has(base, values[0]))))
        studies += [base, *(base.varied(variant=name, settings=chosen) for name, chosen in changes if name or chosen)]
    return studies


def _has(study: Study, setting: Setting) -> bool:
    return setting.name.partition(".")[0] in study.constants
