"""Reads a pay sheet as a variation: matches its rows to a game's lines, and refuses what does not match."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import fields, replace
from fractions import Fraction
from itertools import groupby
from pathlib import Path

from certify import numerals
from certify.analysis.design.pays.repricing import Changes, repriced
from certify.analysis.design.pays.schedules import Item, Schedule, prepared
from certify.analysis.design.pays.sheet_changes import (
    ChangedPay,
    RulesWithSheet,
    changed_pay,
    overridden,
    repriced_lines,
)
from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.settlement import UNSETTLED
from certify.analysis.wagers.study import Study
from certify.cautions import warn
from certify.diagnostics import nearest, some_of
from certify.evaluate.values import show
from certify.rules.model import RuleSet, Setting
from certify.sheets.cells import TOTAL, Cell, folded, passed_over
from certify.sheets.pay_tables import MONEY_RULES, PayEntry, SheetTable, read_pay_tables


def under_pay_sheet(study: Study, path: Path, wagers: Sequence[str] = ()) -> Study:
    """The study with the sheet's pays, which apply after its settings. A table that names no wager is for one of
    `wagers`."""
    tables = read_pay_tables(path)
    plain = study.varied(symbolic=())
    changes = _Matcher(plain, wagers).changes(tables)
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    overrides = [_override(path, setting, lines) for setting, lines in overridden(plain, changes)]
    for override in overrides:
        warn("setting-overridden", override)
    origin = f"Pays are from {path.name}, SHA-256 {digest}. {_in_words(changes)}"
    derived = replace(
        repriced(study.rules, changes),
        title=f"{study.rules.title} (pays from {path.name})",
        assumptions=(*study.rules.assumptions, origin, *(f"{override}." for override in overrides)),
        repriced=repriced_lines(plain, changes),
        claims={} if changes else study.rules.claims,  # published figures are about the published pays
    )
    rules = RulesWithSheet(
        **{field.name: getattr(derived, field.name) for field in fields(RuleSet)},
        original=study.rules,
        sheet=(path.name, digest),
        changed=tuple(changed_pay(schedule, *each) for schedule, pays in changes.items() for each in pays.items()),
    )
    varied = Study(rules, study.settings, study.variant, study.strategy, study.symbolic)
    varied.memo.round_maker, varied.memo.planner = plain.memo.round_maker, plain.memo.planner  # free of the pays
    varied.estimator = study.estimator
    return varied


def _override(path: Path, setting: Setting, lines: Sequence[ChangedPay]) -> str:
    paid = [f"`{each.wager}`, {each.line} pays {numerals.pay(each.after)}" for each in lines]
    return f"{path.name} overrides `{setting.name}` = {setting.written}: {some_of(paid, separator='; ')}"


def _in_words(changes: Changes) -> str:
    changed = [
        f"{schedule.bet.title}, {schedule.names[item]}: {numerals.pay(pay)} in place of {numerals.pay(item.pay)}"
        for schedule, pays in changes.items()
        for item, pay in pays.items()
    ]
    if not changed:
        return "They are the rule set's own."
    return f"They replace the rule set's own, and any that its prose states, in: {some_of(changed, separator='; ')}."


class _Lines:
    """Finds one bet's lines by name."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule, self.bet, self.parts = schedule, schedule.bet, schedule.bet.wager.parts
        self.names = {item: name for item, name in schedule.names.items() if item.rule != UNSETTLED}
        # By the name as exported, then spelled loosely, then by a table's key or the rule set's word alone.
        self.indexes: tuple[dict[str, list[Item]], ...] = ({}, {}, {})
        for item, name in self.names.items():
            short = ", ".join(map(show, item.keys)) or self.parts[item.part].pays[item.rule].name
            for index, key in zip(self.indexes, (name, folded(name), folded(short)), strict=True):
                index.setdefault(key, []).append(item)

    def parts_named(self, cell: Cell | None) -> list[int]:
        names = [part.name for part in self.parts]
        if cell is None:
            return list(range(len(names)))
        exact = [at for at, name in enumerate(names) if name == cell.text]
        return exact or [at for at, name in enumerate(names) if folded(name) == folded(cell.text)]

    def matches(self, entry: PayEntry) -> list[Item]:
        parts, loose = self.parts_named(entry.part), folded(entry.line.text)
        for index, key in zip(self.indexes, (entry.line.text, loose, loose), strict=True):
            if found := [item for item in index.get(key, ()) if item.part in parts]:
                return found
        return []

    def item(self, entry: PayEntry) -> Item:
        line, parts, found = entry.line, self.parts_named(entry.part), self.matches(entry)
        if entry.part and not parts:
            hint = nearest(entry.part.text, (part.name for part in self.parts))
            raise entry.part.error("unknown-part", f"`{self.bet.id}` has no part {entry.part.quoted}", hint)
        if not found:
            hint = nearest(line.text[:200], (name for item, name in self.names.items() if item.part in parts))
            if line.kind in ("date", "time"):
                hint = f"a spreadsheet has made a {line.kind} of the name; type it again after an apostrophe"
            raise line.error("unknown-line", f"`{self.bet.id}` has no line {line.quoted}", hint)
        if len(found) > 1:
            hint = "add a `part` column" if found[0].part != found[-1].part else "write the name in full"
            message = f"{line.quoted} could be {some_of([self.described(item) for item in found], separator=' or ')}"
            raise line.error("ambiguous-line", message, hint)
        return found[0]

    def described(self, item: Item) -> str:
        return f"`{self.names[item]}`" + (f" of `{self.parts[item.part].name}`" if len(self.parts) > 1 else "")

    def missing(self, listed: Sequence[Item], *, rack_card: bool) -> list[Item]:
        """Of each part that has a line listed. A rack card need not list the ways to win nothing."""
        parts = {item.part for item in listed}
        absent = self.schedule.possible.difference(listed)
        lacking = [item for item in self.names if item.part in parts and item in absent]
        nothing = [0 if part.kind == "bonus" else -1 for part in self.parts]
        return [item for item in lacking if not (rack_card and item.pay == nothing[item.part])]


class _Matcher:
    def __init__(self, study: Study, wagers: Sequence[str]) -> None:
        self.study, self.wagers = study, wagers
        self._lines: dict[Bet, _Lines] = {}
        self._named: dict[str, list[Bet]] = {}
        for bet in study.bets.values():
            for name in {folded(bet.id), folded(bet.title)}:
                self._named.setdefault(name, []).append(bet)

    def lines(self, bet: Bet) -> _Lines:
        if bet not in self._lines:
            self._lines[bet] = _Lines(Schedule(self.study, bet))
        return self._lines[bet]

    def changes(self, tables: Sequence[SheetTable]) -> Changes:
        rows: dict[Bet, list[tuple[SheetTable, PayEntry]]] = {}
        for table in tables:
            unnamed = [entry for entry in table.entries if entry.wager is None and entry.is_paid]
            implied = self.implied(table, unnamed) if unnamed else None
            strays = []
            for entry in table.entries:
                if entry.wager and (entry.is_paid or self.named(entry.wager.text)):
                    rows.setdefault(self.stated(entry.wager), []).append((table, entry))
                elif implied:
                    rows.setdefault(implied, []).append((table, entry))
                else:
                    strays.append(entry.line)
            passed_over(strays, "with no pay beside it")
        changes = {self.lines(bet).schedule: self.changed(bet, rows[bet]) for bet in prepared(self.study, list(rows))}
        return {schedule: pays for schedule, pays in changes.items() if pays}

    def named(self, name: str) -> list[Bet]:
        return [self.study.bets[name]] if name in self.study.bets else self._named.get(folded(name), [])

    def stated(self, cell: Cell) -> Bet:
        bets = self.named(cell.text)
        if len(bets) != 1:
            hint = nearest(cell.text[:200], [bet.id for bet in bets] or self.study.bets)
            raise cell.error("unknown-wager", f"no {'one ' if bets else ''}wager is named {cell.quoted}", hint)
        return bets[0]

    def implied(self, table: SheetTable, entries: Sequence[PayEntry]) -> Bet:
        """The wager that the sheet is named for, else the one whose lines fit best."""
        if len(named := self.named(table.sheet)) == 1:
            return named[0]
        fits = {}
        for bet in prepared(self.study, self.study.select(self.wagers)):
            found = [items[0] for entry in entries if (items := self.lines(bet).matches(entry))]
            fits[bet] = (len(found), not self.lines(bet).missing(found, rack_card=True))
        closest = max(fits.values())
        best = [bet for bet, fit in fits.items() if fit == closest]
        if len(best) > 1 and closest[0] == len(entries):
            message = f"these lines fit several wagers: {some_of([bet.id for bet in best])}"
            raise entries[0].line.error("ambiguous-line", message, "add a `wager` column, or give one --wager")
        if len(best) > 1 and not closest[0]:
            line = entries[0].line
            raise line.error("unknown-line", f"no wager has a line {line.quoted}", "`certify export` lists the lines")
        return best[0]

    def changed(self, bet: Bet, rows: Sequence[tuple[SheetTable, PayEntry]]) -> dict[Item, Fraction]:
        lines = self.lines(bet)
        cells: dict[Item, Cell] = {}
        pays = {}
        for table, entry in rows:
            if not entry.is_paid or (TOTAL.fullmatch(entry.line.text) and not lines.matches(entry)):
                continue
            item = lines.item(entry)
            if (first := cells.setdefault(item, entry.line)) is not entry.line:
                place = first.address if first.sheet == entry.line.sheet else first.place
                raise entry.line.error("repeated-line", f"{lines.described(item)} is in {place} too", "keep one")
            pays[item] = table.pay_of(entry)
            if pays[item] < 0 and lines.parts[item.part].kind == "bonus":
                raise entry.pay.error("negative-bonus", "a bonus is never at risk, so it cannot lose", "write `push`")
        for _, entry in rows:
            if any(item not in pays for item in lines.matches(entry)) and not entry.is_paid:
                raise entry.pay.error("missing-pay", f"{entry.line.quoted} has no pay", "give odds, `push` or `lose`")
        if missing := lines.missing(list(pays), rack_card=rows[0][1].wager is None):
            last = [cell for item, cell in cells.items() if item.part == missing[0].part][-1]
            message = f"the table of `{bet.id}` ends here without {some_of([lines.described(i) for i in missing])}"
            raise last.error("missing-line", message, "add a row for each line, with `lose` if it no longer pays")
        own = {folded(name) for name in lines.schedule.names.values()}
        unpaid = [entry.line for _, entry in rows if not entry.is_paid and folded(entry.line.text) not in own]
        notes = [line for line in unpaid if not (TOTAL.match(line.text) or line.text.startswith(MONEY_RULES))]
        for _, alike in groupby(notes, key=lambda line: line.sheet):
            passed_over(list(alike), "with no pay beside it")
        return {item: pay for item, pay in pays.items() if pay != item.pay}
