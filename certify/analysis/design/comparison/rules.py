"""The rules that differ between two games. They are compared as computed, so prose and layout do not count."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping

from certify import numerals
from certify.analysis.design.comparison.records import RuleDifference
from certify.analysis.design.pays.sheet_changes import before_sheet
from certify.analysis.playing.description.rulebook import PhaseRule, WagerRule, constant_in_words, rulebook
from certify.analysis.wagers.dependence import equipment_of, names_read, phases_of
from certify.analysis.wagers.study import Study
from certify.rules.model import Constant
from certify.rules.outline import pay_names
from certify.rules.settings import spell

_Rules = dict[tuple[str, str], tuple[str, ...]]  # by kind and name: the clauses


def differences(first: Study, other: Study, column: int, ids: Collection[str]) -> Iterator[RuleDifference]:
    """Of the rules that the wagers in both games depend on; if there are none, of all their wagers' rules.

    A pay sheet's changes are given line by line, and not as the expressions that were derived to hold them.
    """
    rules, changed = before_sheet(other.rules)
    if rules is not other.rules:
        other = Study(rules, other.settings, other.variant, other.strategy)
    yield from _written_differences(first, other, column, ids)
    for line in (line for line in changed if line.wager in ids):
        before, after = numerals.pay(line.before), numerals.pay(line.after)
        yield RuleDifference(column, "pays", f"{line.wager}, {line.line}", before, after)


def _written_differences(first: Study, other: Study, column: int, ids: Collection[str]) -> Iterator[RuleDifference]:
    shared = first.bets.keys() & other.bets.keys() & {*ids}
    families = [{bet.wager.id for id, bet in study.bets.items() if id in (shared or ids)} for study in (first, other)]
    (names, before), (more_names, after) = _rules(first, families[0]), _rules(other, families[1])
    odds = pay_names(first.rules) | pay_names(other.rules)
    for name in dict.fromkeys([*first.constants, *other.constants]):
        if name in names | more_names or first.rules is other.rules:
            kind = "setting" if name in {*first.rules.options, *other.rules.options} else "table"
            for path, *cells in _cells(name, first.constants.get(name), other.constants.get(name)):
                old, new = ("" if each is None else constant_in_words(each, as_pay=name in odds) for each in cells)
                yield RuleDifference(column, kind, path, old, new)
    for key in dict.fromkeys([*before, *after]) if first.rules is not other.rules else ():
        was, now = before.get(key, ()), after.get(key, ())
        if was != now:
            gone, come = [each for each in was if each not in now], [each for each in now if each not in was]
            texts = (gone, come) if gone and come else (was, now)
            yield RuleDifference(column, *key, *map(" ".join, texts))


def _cells(
    path: str, old: Constant | None, new: Constant | None
) -> Iterator[tuple[str, Constant | None, Constant | None]]:
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in dict.fromkeys([*old, *new]):
            yield from _cells(f"{path}.{spell(key)}", old.get(key), new.get(key))
    elif old is None or new is None or _spelled(old) != _spelled(new):
        yield path, old, new


def _spelled(value: Constant) -> object:
    """A pool has no order, and `true` is not 1."""
    return sorted(map(spell, value)) if isinstance(value, tuple) else spell(value)


def _rules(study: Study, families: Collection[str]) -> tuple[set[str], _Rules]:
    """The names that these wagers read, and their rules other than constants."""
    bets = list({bet.wager.id: bet for bet in study.bets.values() if bet.wager.id in families}.values())
    bets += [bet.lead(study.bets) for bet in bets]
    ids = list(dict.fromkeys(bet.wager.id for bet in bets))
    book, names = rulebook(study.rules, study.constants, ids), {name for bet in bets for name in names_read(bet)}
    pieces = {name for bet in bets for name in equipment_of(bet)}
    phases = {phase.name for bet in bets for phase in phases_of(bet)}
    found: _Rules = {("equipment", name): (words,) for name, words in book.equipment if name in pieces}
    lists = {each.name: each for each in book.lists}
    for each in (each for each in book.lists if each.name in names):
        rows = (f"{place}. {': '.join(filter(None, row)).rstrip('.')}." for place, row in enumerate(each.rows, 1))
        found["definition", each.name] = (each.preamble, *rows)
    plain = (name for name in study.rules.definitions if name not in lists)
    for name, (head, body) in zip(plain, book.definitions, strict=True):
        if name in names:
            found["definition", name] = (f"{head} is {body}.",)
    found |= {("phase", phase.name): tuple(_phase(phase)) for phase in book.phases if phase.name in phases}
    found |= {("pays", id): tuple(_wager(wager)) for id, wager in zip(ids, book.wagers, strict=True)}
    found |= {("strategy", name): (words,) for name, words in book.strategies if name == study.strategy}
    return names, found


def _phase(phase: PhaseRule) -> Iterator[str]:
    yield from phase.steps
    if phase.match_first:
        yield "The first case that holds is taken."
    for way in phase.exits:
        actions = ", ".join([*way.lets, f"end as “{way.target}”" if way.ends else f"go to `{way.target}`"])
        yield f"{_when(way.condition or 'then')}: {actions}."


def _wager(wager: WagerRule) -> Iterator[str]:
    yield from wager.terms
    for part in wager.parts:
        yield from filter(None, [part.heading])
        yield from (f"{_when(condition)}: {pay}." for _, condition, pay in part.pays)


def _when(condition: str) -> str:
    return condition.capitalize() if condition in ("then", "otherwise", "always") else f"If {condition}"
