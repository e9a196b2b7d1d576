"""Settings that would be dropped, or would change nothing, without a word."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from certify import cautions
from certify.analysis.wagers.dependence import equipment_of, names_read, phases_of
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError, some_of
from certify.rules.model import Choose
from certify.rules.separators import may_be_thousands
from certify.rules.settings import constants_under, locate, variant_settings


def check_settings(study: Study, ids: Sequence[str]) -> None:
    _refuse_undone(study)
    for setting in study.settings:
        if may_be_thousands(setting.written):
            message = f"--set {setting.name}={setting.written} is read with a decimal point"
            cautions.warn("ambiguous-number", f"{message}; for thousands, write {setting.written.replace('.', '')}")
    # With no wager named, an option that nothing reads is a flaw of the rule set.
    if ids and (study.settings or study.symbolic or study.strategy):
        _warn_of_unread(study, ids)


def _refuse_undone(study: Study) -> None:
    """One cell has several spellings, and a whole table replaces its cells."""
    if len({setting.name.partition(".")[0] for setting in study.settings}) == len(study.settings):
        return
    before, placed = list(variant_settings(study.rules, study.variant)), []
    for setting in study.settings:
        placed.append((setting, locate(constants_under(study.rules, before), setting.name, setting.span)))
        before.append(setting)
    for (first, keys), (later, over) in combinations(placed, 2):
        if keys[: len(over)] == over and (keys, first.value) != (over, later.value):
            hint = "keep one" if keys == over else "set the table first, and then its cell"
            raise InputError("repeated-flag", f"this undoes --set {first.name}={first.written}", later.span, hint)


def _warn_of_unread(study: Study, ids: Sequence[str]) -> None:
    try:
        bets = study.select(ids)
    except InputError:  # the caller tells of that, unless the wager is another variant's
        return
    played = {each.wager.id: each for bet in bets for each in (bet, bet.lead(study.bets))}.values()
    read = {name for bet in played for name in (*names_read(bet), *equipment_of(bet))}
    paths = [*(("--set", each.name) for each in study.settings), *(("--symbolic", each) for each in study.symbolic)]
    idle = [f"{flag} {path}" for flag, path in paths if path.partition(".")[0] not in read]
    choices = {phase.action.name for bet in played for phase in phases_of(bet) if isinstance(phase.action, Choose)}
    if study.strategy and not choices:
        idle.append(f"--strategy {study.strategy}")
    for flag in idle:
        cautions.warn("no-effect", f"{flag} has no effect on {some_of([f'`{id}`' for id in dict.fromkeys(ids)])}")
