"""Reads a field trial's results. Of the game it knows only what things are called."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from certify.cautions import warn
from certify.diagnostics import InputError
from certify.limits import TRIAL_BYTES
from certify.sheets.amounts import is_amount, read_amount, read_count
from certify.sheets.cells import Cell, CellGrid, Row, folded, passed_over, stacked
from certify.sheets.files import read_grids
from certify.sheets.sum_rows import Label, label_of
from certify.sheets.trial_headings import (
    HEADING_HINT,
    Side,
    TrialColumns,
    check_is_play,
    columns_of,
    is_money_in,
    is_plain_net,
    is_row_name,
    may_be_summed,
    side_of,
)
from certify.sheets.trial_rows import AlikeRows, Names, Texts, cell_at, money_mark, read_figures, rows_of_play

_TOP = 100  # rows in which to look for the headings
_OF_STAKE = re.compile(r"\b(stakes?|bet size|unit|(flat|average|avg) bet)\b|\bbet:|[0-9] (bets?|a (hand|round)|per )")


class TrialEntry(NamedTuple):
    """Rounds that were recorded alike. The cells are those of the first such row."""

    at: Cell
    rounds: int
    wager: Cell | None
    results: tuple[tuple[Cell | None, Cell], ...]  # the part, where it is named, and the result's name
    net: Fraction | None  # the player's: of each round, or in a trial of totals of them all
    stake: Fraction | None
    is_total: bool  # the row says that it sums the others, and they do not add up to it


class Trial(NamedTuple):
    sheet: str  # its name in a workbook, which may be the wager's
    form: str  # "counts", "rounds" or "totals"
    entries: tuple[TrialEntry, ...]
    side: Side | None  # whose win the file's nets are
    in_money: Cell | None  # a cell which shows that totals are money, though no stake is read
    is_pivot: bool


def read_trials(path: Path, names: Names, side: Side | None = None) -> list[Trial]:
    """One for each sheet that has results."""
    trials, others = [], []
    for grid in read_grids(path, TRIAL_BYTES):
        top = list(islice((row for row in grid.rows if "".join(row[1]).strip()), _TOP))
        if trial := top and _trial(grid, top, names, side):
            trials.append(trial)
        elif top:
            others.append(_row(grid, top[0]).filled[0])
    if not trials:
        start = f"; it starts with {others[0].quoted} in cell {others[0].address}" if others else ""
        raise InputError("bad-sheet", f"{path} has no row of headings over results{start}", None, HEADING_HINT)
    for first in others:
        warn("not-read", f"{first.sheet} is not read: it has no row of headings over results")
    sources = [trial for trial in trials if not trial.is_pivot] or trials
    for trial in trials:
        if trial.is_pivot and not sources[0].is_pivot:
            warn(
                "not-read", f"{trial.entries[0].at.sheet} is not read: a pivot table repeats the rounds of other sheets"
            )
    return sources


def _row(grid: CellGrid, row: Texts) -> Row:
    return Row([cell_at(grid, row[0], column, text) for column, text in enumerate(row[1])])


def _trial(grid: CellGrid, top: list[Texts], names: Names, side: Side | None) -> Trial | None:
    if not (found := _headings(grid, top, names)):
        return _labelled_totals(grid, top, names, side)
    place, columns = found
    sample = top[place + 1 :]
    above = [_row(grid, row).filled for row in top[:place]]
    check_is_play(columns)
    _check_counts_are_known(grid, columns, sample)
    kinds = rows_of_play(grid, columns, chain(sample, grid.rows), names)
    if not kinds:
        first = next(cell for cell in columns.headings if cell.text)
        raise first.error("bad-sheet", "there are no results under the headings")
    form = "totals" if columns.are_totals else "counts" if "count" in columns.roles else "rounds"
    side = _side(columns, side)
    entries = tuple(_entries(grid, columns, kinds, side))
    passed_over([cell for cell in columns.unread if not is_row_name(cell)], "with the cells below")
    passed_over([row[0] for row in above if any(is_amount(cell.text) for cell in row[1:])], "above the headings")
    return Trial(grid.name, form, entries, side, _in_money(columns, above), columns.is_pivot)


def _headings(grid: CellGrid, top: list[Texts], names: Names) -> tuple[int, TrialColumns] | None:
    """A title such as `Results` looks like a heading too, but heads fewer columns than the true row."""

    def is_result(text: str) -> bool:
        return names.is_result(grid.name, text)

    found: list[tuple[int, TrialColumns]] = []
    for place, texts in enumerate(top):
        row = _row(grid, texts)
        if any(map(is_amount, texts[1])) and "Row Labels" not in texts[1]:  # a pivot table has values for headings
            if found:
                break
            continue
        below = [each for _, each in top[place + 1 :] if label_of(each[0]) is not Label.TOTAL]
        if columns := columns_of(row.cells, below, names.parts, names.is_wager, is_result):
            found.append((place, columns))
        upper = _row(grid, top[place - 1])
        if place and top[place - 1][0] == texts[0] - 1 and upper.filled[-1].column:
            both = stacked(upper, row).cells
            if columns := columns_of(both, below, names.parts, names.is_wager, is_result):
                found.append((place, columns))

    def worth(each: tuple[int, TrialColumns]) -> tuple[int, bool, bool, int]:
        roles = each[1].roles
        return (
            len(roles) + len(each[1].parts),
            "result" in roles,
            "net" in roles and bool(side_of(roles["net"])),
            -each[0],
        )

    return max(found, key=worth, default=None)


def _labelled_totals(grid: CellGrid, top: list[Texts], names: Names, side: Side | None) -> Trial | None:
    """Totals written down the page, each beside its label."""
    rows = [_row(grid, row).filled for row in top]
    pairs = [row for row in rows if len(row) == 2]
    labels = [label._replace(column=place) for place, (label, _) in enumerate(pairs)]
    columns = columns_of(labels, [[value.text for _, value in pairs]], (), names.is_wager, lambda _: False)
    if not columns or not columns.are_totals:
        return None
    kinds = [AlikeRows({role: pairs[label.column][1] for role, label in columns.roles.items()})]
    roles = {role: pairs[label.column][0] for role, label in columns.roles.items()}
    columns = TrialColumns(roles, {}, [label for label, _ in pairs])
    read_figures(grid, kinds)
    side = _side(columns, side)
    unread = [row for row in rows if row[0] not in roles.values()]
    passed_over([row[0] for row in unread if any(is_amount(cell.text) for cell in row[1:])], "with the cells beside")
    return Trial(
        grid.name, "totals", tuple(_entries(grid, columns, kinds, side)), side, _in_money(columns, unread), False
    )


def _in_money(columns: TrialColumns, titles: Sequence[Sequence[Cell]]) -> Cell | None:
    if not columns.are_totals or "stake" in columns.roles:
        return None
    stated = (
        row[0]
        for row in titles
        if re.search("[0-9]", text := folded(" ".join(c.text for c in row))) and _OF_STAKE.search(text)
    )
    return next(chain(filter(is_money_in, columns.unread), stated), None)


def _check_counts_are_known(grid: CellGrid, columns: TrialColumns, sample: list[Texts]) -> None:
    """Counts taken for single rounds, or round numbers taken for counts, would give a verdict on the wrong trial."""
    sample = [row for row in sample if not {Label.TOTAL, Label.SUBTOTAL} & set(map(label_of, row[1]))]

    def column(heading: Cell) -> list[str]:
        return [texts[heading.column].strip() if heading.column < len(texts) else "" for _, texts in sample]

    def counts_up(texts: list[str]) -> bool:
        first = int(texts[0]) if len(texts) > 5 and re.fullmatch("[0-9]{1,15}", texts[0]) else 1
        return texts == [str(first + number) for number in range(len(texts))]

    counted = columns.roles.get("count") or columns.roles.get("rounds")
    if counted and len(sample) > 5 and counts_up(texts := column(counted)) and (texts[0] == "1" or len(texts) > 20):
        message = f"the column {counted.quoted} goes up by 1, like the numbers of rounds and not their counts"
        raise counted.error("ambiguous-result", message, "head it `round`")
    if counted or "result" not in columns.roles:
        return
    names = list(
        zip(*(column(cell) for role, cell in columns.roles.items() if role not in ("net", "stake")), strict=True)
    )
    period = len(set(names))
    in_turn = period == len(names) or (period > 1 and len(names) >= 2 * period and names[period:] == names[:-period])
    for heading in columns.unread:
        texts = column(heading)
        if folded(heading.text) == "round" or not texts or not all(map(is_amount, texts)) or counts_up(texts):
            continue
        listed = in_turn and "net" not in columns.roles and (period == len(names) or not is_row_name(heading))
        high = label_of(heading.text) is Label.TOTAL and max(map(len, texts)) > 2  # for a total of dice or cards
        if listed or high:
            message = f"{'each result comes in turn, so ' * listed}the column {heading.quoted} may hold counts"
            raise heading.error("ambiguous-result", message, "head it `count`, or take it out")
    alone = grid.separator and len(columns.headings) == 1 and "net" not in columns.roles
    if alone and (wider := next((row for row in sample if any(row[1][1:])), None)):
        raise _row(grid, wider).cells[1].error("bad-sheet", "this column has no heading", HEADING_HINT)


def _side(columns: TrialColumns, given: Side | None) -> Side | None:
    if not (heading := columns.roles.get("net")):
        return None
    said = side_of(heading)
    if said and given and said != given:
        raise heading.error("ambiguous-result", f"{heading.quoted} is the {said}'s win, but --net-of says {given}")
    if side := said or given:
        return side
    if is_plain_net(heading) and not columns.are_totals:
        return "player"
    hint = "head the column `player net` or `house net`, or give --net-of player or --net-of house"
    raise heading.error("ambiguous-result", f"{heading.quoted} does not say whose win it is", hint)


def _entries(grid: CellGrid, columns: TrialColumns, kinds: list[AlikeRows], side: Side | None) -> list[TrialEntry]:
    entries = list(_each_entry(columns, kinds, side, money_mark(grid, kinds)))
    play = [entry for entry in entries if not entry.is_total and entry.rounds]
    if columns.are_totals and "stake" in columns.roles and may_be_summed(heading := columns.roles["stake"]):
        flat = len({entry.stake for entry in play}) < len({kind.rounds for kind in kinds})
        if (
            play
            and not flat
            and all(entry.rounds >= 50 and (entry.stake or 0) > max(entry.rounds - 1, 100) for entry in play)
        ):
            message = f"{heading.quoted} is as large as the count of rounds, so it may be all that was bet in them"
            raise heading.error("ambiguous-result", message, "give the bet of one round, headed `stake per round`")
    return entries


def _each_entry(
    columns: TrialColumns, kinds: list[AlikeRows], side: Side | None, mark: str | None
) -> Iterator[TrialEntry]:
    counted = next((role for role in ("count", "rounds") if role in columns.roles), None)
    for kind in kinds:
        cells, is_total = kind.cells, kind.label in (Label.TOTAL, Label.SUBTOTAL)
        rounds = kind.times * (kind.rounds or read_count(cells[counted], mark)) if counted else kind.times
        net = (kind.net or read_amount(cells["net"], mark, "net")) if "net" in cells and not is_total else None
        stake = read_amount(cells["stake"], mark, "stake") if "stake" in cells and not is_total else None
        if stake is not None and stake <= 0:
            raise cells["stake"].error("bad-result", f"the stake in row {cells['stake'].row} is not above 0")
        if net is not None:
            net *= (-1 if side == "house" else 1) * (kind.times if columns.are_totals else 1)
        results: list[tuple[Cell | None, Cell]] = [(at, cells[f"part {name}"]) for name, at in columns.parts.items()]
        if "result" in cells:
            results.append((cells["part"] if "part" in cells and cells["part"].text else None, cells["result"]))
        wager = cells.get("wager")
        wager = wager if wager and wager.text and not (is_total and wager == kind.labelled) else None
        at = cells.get("net") or (cells[counted] if counted else results[0][1])
        yield TrialEntry(at, rounds, wager, tuple(results), net, stake, is_total)
