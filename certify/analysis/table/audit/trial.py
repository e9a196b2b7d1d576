"""Audits a file of results: which wager each row is for, and the verdict on them all."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

from certify import cautions
from certify.analysis.table.audit.evidence import gather, unknown_result
from certify.analysis.table.audit.records import Audit
from certify.analysis.table.audit.theory import Theory, spelling
from certify.analysis.table.audit.verdict import Standard, judge
from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.study import Study
from certify.cautions import warn
from certify.diagnostics import InputError, nearest, some_of
from certify.sheets.cells import TOTAL, Cell, folded
from certify.sheets.trial_headings import Side
from certify.sheets.trial_rows import Names
from certify.sheets.trials import Trial, TrialEntry, read_trials


def audit(
    study: Study, path: Path, ids: Sequence[str], standard: Standard, side: Side | None, stake: Fraction | None
) -> Audit:
    """With `ids`, rows that name other wagers are passed over."""
    bets = study.select(ids)
    parts = frozenset(folded(part.name) for bet in bets if len(bet.wager.parts) > 1 for part in bet.wager.parts)
    wagers = _Wagers(study, bets)
    found: dict[Bet, tuple[Trial, list[TrialEntry]]] = {}
    for trial in read_trials(path, Names(parts, lambda name: bool(wagers.named(name)), wagers.has_result), side):
        for bet, entries in wagers.sort(trial).items():
            if trial.in_money and stake is None:
                message = (
                    f"{trial.in_money.quoted} shows that the nets are money, but is not read as the bet of one round"
                )
                raise trial.in_money.error("ambiguous-result", message, "give --stake, or a `stake per round` column")
            first, rows = found.setdefault(bet, (trial, []))
            if rows and _shape(first, rows[0]) != _shape(trial, entries[0]):
                message = f"an earlier sheet records `{bet.id}` in another form"
                raise entries[0].at.error("bad-sheet", message, "keep one of them, so that no round counts twice")
            rows += entries
    if missing := [bet.id for bet in bets if bet not in found and (bet.id in ids or not found)]:
        raise InputError("bad-sheet", f"{path} has no results for `{missing[0]}`", None, "check --wager")
    standard, audits = standard._replace(wagers=len(found)), {}
    for bet, (trial, rows) in found.items():
        theory = wagers.theory(bet)
        if theory.nets.keys() == {0}:
            raise InputError("always-pushes", f"`{bet.id}` always pushes", None, "choose another with --wager")
        _check_no_summary(rows)
        each = judge(theory, trial.form, gather(theory, trial.form, rows, stake), standard)
        notes = [f"Nets in the file are read as the {trial.side}'s win."] if trial.side else []
        if len(sheets := dict.fromkeys(row.at.sheet for row in rows)) > 1:
            notes.append(f"The results of {len(sheets)} sheets are added together.")
        audits[bet.id] = replace(each, notes=(*notes, *each.notes))
    nets = [row for _, rows in found.values() for row in rows if row.net is not None]
    if side and not nets:
        cautions.warn("no-effect", f"--net-of has no effect: {path} has no nets")
    if stake and all(row.stake for row in nets):
        cautions.warn("no-effect", f"--stake has no effect: {path} has {'its own stakes' if nets else 'no nets'}")
    return Audit(
        *study.heading,
        results=str(path),
        significance=standard.level,
        fits=all(each.fits for each in audits.values()),
        p_value=min(each.p_value for each in audits.values()),
        wagers=audits,
    )


def _check_no_summary(rows: Sequence[TrialEntry]) -> None:
    """A sheet may be a copy of another, or sum up all the others."""
    sheets: dict[str, defaultdict[object, Fraction]] = {}
    for row in rows:
        if not row.is_total:
            figures = sheets.setdefault(row.at.sheet, defaultdict(Fraction))
            figures["rounds"] += row.rounds
            figures[tuple(spelling(cell.text) for _, cell in row.results)] += row.rounds
            figures["net"] += row.net or 0
    keys = {key for figures in sheets.values() for key in figures}
    for name, own in reversed(sheets.items()):
        if own["rounds"] >= 100 and all(2 * own[key] == sum(each[key] for each in sheets.values()) for key in keys):
            first = next(row.at for row in rows if row.at.sheet == name)
            message = "this sheet adds up to the same as the rest of the workbook, so its rounds would count twice"
            raise first.error("ambiguous-result", message, "take it out; if it is other play, put all on one sheet")


def _shape(trial: Trial, entry: TrialEntry) -> tuple[str, int, bool]:
    return trial.form, len(entry.results), entry.net is None


class _Wagers:
    def __init__(self, study: Study, chosen: Sequence[Bet]) -> None:
        self.study, self.chosen = study, chosen
        self.theory = cache(lambda bet: Theory(study, bet))
        self.named = cache(self._named)
        self.has_result = cache(self._has_result)

    def _named(self, name: str) -> Bet | None:
        bets, key = self.study.bets.values(), spelling(name)
        found = [bet for bet in bets if spelling(bet.id) == key] or [bet for bet in bets if spelling(bet.title) == key]
        return found[0] if len(found) == 1 else None

    def _has_result(self, wager: str, name: str) -> bool:
        """Of a wager that is not chosen, any name but a total's is taken on trust: to know it would take a solve."""
        bet = self.named(wager)
        if bet and bet not in self.chosen:
            return not TOTAL.fullmatch(name)
        theories = map(self.theory, [bet] if bet else self.chosen)
        return any(theory.named(part, name) for theory in theories for part in range(len(theory.parts)))

    def sort(self, trial: Trial) -> dict[Bet, list[TrialEntry]]:
        """The rows of each wager chosen."""
        found: dict[Bet, list[TrialEntry]] = {}
        unnamed = [entry for entry in trial.entries if not entry.wager]
        for entry in trial.entries:
            if entry.wager:
                found.setdefault(self._in(entry.wager), []).append(entry)
        if stray := next((entry for entry in unnamed if found and not entry.is_total), None):
            raise stray.at.error("bad-result", f"row {stray.at.row} names no wager")
        if unnamed and not found:
            found[self.named(trial.sheet) or self._only(unnamed)] = unnamed
        elif len(found) == 1:
            next(iter(found.values())).extend(unnamed)
        elif unnamed:
            total, rounds = unnamed[-1], sum(entry.rounds for entry in trial.entries if not entry.is_total)
            warn("sum-row", f"{total.at.place}: a total of {total.rounds:,} is not read; the rows add up to {rounds:,}")
        if others := [f"`{bet.id}`" for bet in found if bet not in self.chosen]:
            warn("not-read", f"{trial.entries[0].at.sheet}: --wager leaves out the rows of {some_of(others)}")
        return {bet: entries for bet, entries in found.items() if bet in self.chosen}

    def _in(self, cell: Cell) -> Bet:
        if bet := self.named(cell.text):
            return bet
        message = f"{cell.quoted} in row {cell.row} is not a wager of this game"
        raise cell.error("unknown-wager", message, nearest(cell.text, self.study.bets))

    def _only(self, entries: Sequence[TrialEntry]) -> Bet:
        """The one wager that has all the results named."""
        bets = self.chosen
        cells = {cell.text: cell for entry in reversed(entries) if not entry.is_total for _, cell in entry.results}
        for cell in sorted(cells.values(), key=lambda cell: cell.row):
            if len(bets) > 1 and cell.text:
                theories = list(map(self.theory, bets))
                bets = [t.bet for t in theories if any(t.named(part, cell.text) for part in range(len(t.parts)))]
                if not bets:
                    raise unknown_result(cell, theories)
        if len(bets) > 1:
            names = some_of([bet.id for bet in bets])
            message = f"{entries[0].at.sheet} does not say which wager it records"
            raise InputError("unknown-wager", message, None, f"add a `wager` column, or give --wager one of: {names}")
        return bets[0]
