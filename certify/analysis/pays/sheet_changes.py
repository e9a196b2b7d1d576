"""What a pay sheet changed in a rule set, and which settings it overrode."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from certify.analysis.pays.repricing import Changes
from certify.analysis.pays.schedules import Item, Schedule
from certify.analysis.study import Study
from certify.diagnostics import InputError
from certify.rules.definitions import written_out
from certify.rules.model import RuleSet, Setting
from certify.rules.settings import variant_settings
from certify.rules.syntax import free_names


class ChangedPay(NamedTuple):
    wager: str
    line: str  # after its part, where there are several
    before: Fraction
    after: Fraction
    read: frozenset[str]  # the names in the pay that was replaced


@dataclass(frozen=True, eq=False, repr=False)
class RulesWithSheet(RuleSet):
    original: RuleSet
    sheet: tuple[str, str]  # the file's name and SHA-256
    changed: tuple[ChangedPay, ...]


def before_sheet(rules: RuleSet) -> tuple[RuleSet, tuple[ChangedPay, ...]]:
    return (rules.original, rules.changed) if isinstance(rules, RulesWithSheet) else (rules, ())


def changed_pay(schedule: Schedule, item: Item, pay: Fraction) -> ChangedPay:
    bet = schedule.bet
    part = bet.wager.parts[item.part]
    line = f"{part.name}: " * (len(bet.wager.parts) > 1) + schedule.names[item]
    read = free_names(written_out(part.pays[item.rule].pay, bet.rules.definitions))
    return ChangedPay(bet.id, line, item.pay, pay, frozenset(read))


def overridden(study: Study, changes: Changes) -> Iterator[tuple[Setting, list[ChangedPay]]]:
    """Each setting, the variant's too, with the lines whose pay it gave until the sheet replaced that."""
    settings = (*variant_settings(study.rules, study.variant), *study.settings)
    for setting in {setting.name: setting for setting in settings}.values():
        others = [each for each in settings if each.name != setting.name]
        lines = []
        for schedule, pays in changes.items():
            changed = {item: changed_pay(schedule, item, pay) for item, pay in pays.items()}
            reading = [item for item, line in changed.items() if setting.name.partition(".")[0] in line.read]
            unmoved = _lines_under(schedule, others) if reading else set()
            lines += [changed[item] for item in reading if item not in unmoved or _is_source(setting, schedule, item)]
        if lines:
            yield setting, lines


def _lines_under(schedule: Schedule, settings: list[Setting]) -> set[Item]:
    """Empty where the bet needs the setting that is left out."""
    try:
        study = schedule.study.varied(variant=None, settings=settings)
        return set(Schedule(study, study.select([schedule.bet.id])[0]).names)
    except InputError:
        return set()


def _is_source(setting: Setting, schedule: Schedule, item: Item) -> bool:
    """A setting that repeats the default moves no pay, and can be overridden all the same."""
    lines = (settlement[item.part] for settlement, items in schedule.settled.items() if items[item.part][0] == item)
    return any(line.source == setting.name for line in lines)
