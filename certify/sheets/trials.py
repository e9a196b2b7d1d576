"""Reads a field trial's results. It knows nothing of the game, and reads alike rows only once."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from certify import progress
from certify.diagnostics import InputError
from certify.limits import TRIAL_BYTES, TRIAL_ROWS
from certify.sheets.amounts import count_mark, is_amount, read_amount, read_count
from certify.sheets.cells import Cell, Grid, Numeral, folded, unguarded
from certify.sheets.files import read_grids
from certify.sheets.odds import decimal_mark
from certify.sheets.trial_headings import HEADING_HINT, Columns, Side, columns_of, is_plain_net, side_of

_TOP = 100  # rows in which to look for the headings
_SHAPE = str.maketrans("23456789", "1" * 8)  # numbers of one shape show the same decimal mark
_TOTAL = re.compile(r"(grand )?(totals?|sum)( rounds)?:?", re.IGNORECASE)

_Texts = tuple[int, list[str]]


class Entry(NamedTuple):
    """Rounds that were recorded alike. The cells are those of the first such row."""

    at: Cell
    rounds: int
    wager: Cell | None
    results: tuple[tuple[Cell | None, Cell], ...]  # the part, where it is named, and the result's name
    net: Fraction | None  # the player's: of each round, or in a trial of totals of them all
    stake: Fraction | None
    is_total: bool  # the row says that it sums the others


class Trial(NamedTuple):
    sheet: str  # its name in a workbook, which may be the wager's
    form: str  # "counts", "rounds" or "totals"
    entries: tuple[Entry, ...]
    side: Side | None  # whose win the file's nets are


def read_trials(path: Path, parts: Collection[str] = (), side: Side | None = None) -> list[Trial]:
    """One for each sheet that has results. `parts` are folded names that may head a column."""
    trials = [trial for grid in read_grids(path, TRIAL_BYTES) if (trial := _trial(grid, parts, side))]
    if not trials:
        raise InputError("bad-sheet", f"{path} has no row of headings over results", None, HEADING_HINT)
    return trials


def _cell(grid: Grid, row: int, column: int, text: str) -> Cell:
    return Cell(grid.place, row, column, unguarded(text.strip()), "number" if type(text) is Numeral else "text")


def _cells(grid: Grid, row: _Texts) -> list[Cell]:
    return [_cell(grid, row[0], column, text) for column, text in enumerate(row[1])]


def _trial(grid: Grid, parts: Collection[str], side: Side | None) -> Trial | None:
    top = list(islice((row for row in grid.rows if "".join(row[1]).strip()), _TOP))
    found: list[tuple[int, int, Columns]] = []
    for place, row in enumerate(top):
        if any(map(is_amount, row[1])):
            if found:
                break
        elif columns := columns_of(_cells(grid, row), [texts for _, texts in top[place + 1 : place + 21]], parts):
            found.append((len(columns.roles) + len(columns.parts), place, columns))
    if not found:
        return _labelled_totals(grid, top, side)
    # A title such as `Results` looks like a heading too, but heads fewer columns than the true row.
    _, place, columns = max(found, key=lambda each: (each[0], "result" in each[2].roles, -each[1]))
    headings, sample = _cells(grid, top[place]), top[place + 1 :]
    _check_counts_are_known(grid, headings, columns, sample)
    cells = _tally(grid, headings, columns, chain(sample, grid.rows))
    if not cells:
        raise next(cell for cell in headings if cell.text).error("bad-sheet", "there are no results under the headings")
    form = "totals" if columns.are_totals else "counts" if "count" in columns.roles else "rounds"
    side = _side(columns, side)
    return Trial(grid.name, form, tuple(_entries(grid, columns, cells, side)), side)


def _labelled_totals(grid: Grid, top: list[_Texts], side: Side | None) -> Trial | None:
    """Totals written down the page, each beside its label."""
    pairs = [pair for row in top if len(pair := [cell for cell in _cells(grid, row) if cell.text]) == 2]
    labels = [label._replace(column=place) for place, (label, _) in enumerate(pairs)]
    columns = columns_of(labels, [[value.text for _, value in pairs]], ())
    if not columns or not columns.are_totals:
        return None
    cells = {role: pairs[label.column][1] for role, label in columns.roles.items()}
    columns = Columns({role: pairs[label.column][0] for role, label in columns.roles.items()}, {})
    side = _side(columns, side)
    return Trial(grid.name, "totals", tuple(_entries(grid, columns, [(cells, 1, False)], side)), side)


def _check_counts_are_known(grid: Grid, headings: list[Cell], columns: Columns, sample: list[_Texts]) -> None:
    """Counts taken for single rounds, or round numbers taken for counts, would give a verdict on the wrong trial."""

    def column(heading: Cell) -> list[str]:
        return [texts[heading.column].strip() for _, texts in sample if heading.column < len(texts)]

    def counts_up(texts: list[str]) -> bool:
        return texts == [str(number) for number in range(1, len(texts) + 1)]

    counted = columns.roles.get("count") or columns.roles.get("rounds")
    if counted and len(sample) > 5 and counts_up(column(counted)):
        message = f"the column {counted.quoted} runs 1, 2, 3 and so on, like the numbers of rounds and not their counts"
        raise counted.error("ambiguous-result", message, "head it `round`")
    if counted or "result" not in columns.roles or "net" in columns.roles:
        return
    names = list(zip(*(column(cell) for cell in columns.roles.values()), strict=False))
    for heading in headings:
        texts = column(heading)
        unknown = heading not in columns.roles.values() and folded(heading.text) != "round"
        if unknown and len(set(names)) == len(names) and texts and all(map(is_amount, texts)) and not counts_up(texts):
            message = f"each result comes once, so the column {heading.quoted} may hold counts"
            raise heading.error("ambiguous-result", message, "head it `count`, or take it out")
    if grid.separator and len(headings) == 1 and (wider := next((row for row in sample if any(row[1][1:])), None)):
        raise _cells(grid, wider)[1].error("bad-sheet", "this column has no heading", HEADING_HINT)


def _side(columns: Columns, given: Side | None) -> Side | None:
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


_Alike = tuple[dict[str, Cell], int, bool]  # a row's cells by role, how many rows are like it, and if it is a total


def _tally(grid: Grid, headings: list[Cell], columns: Columns, rows: Iterable[_Texts]) -> list[_Alike]:
    """The one loop that sees every row."""
    used = {**columns.roles, **{f"part {name}": cell for name, cell in columns.parts.items()}}
    places = [cell.column for cell in used.values()]
    width = max(cell.column for cell in headings if cell.text) + 1
    pick, padding = itemgetter(*places), [""] * width
    merged = [columns.roles[role].column for role in ("wager", "part") if role in columns.roles]
    named = columns.roles["result"].column if "result" in columns.roles else 0  # a wager may be called `total`
    above = padding
    firsts: dict[object, _Texts] = {}
    counts: dict[object, int] = {}
    for number, texts in rows:
        if len(texts) != width:
            if grid.separator == "," and len(texts) > width and texts[width].strip():
                hint = 'a comma inside a name or a number needs quotes round the cell: "1,000"'
                message = f"row {number} has more cells than there are headings"
                raise _cell(grid, number, width, "").error("bad-sheet", message, hint)
            texts = (texts + padding)[:width]
        first = texts[0].strip()
        if not first and not "".join(texts).strip():
            continue
        key = pick(texts)
        if first[:1] in "TtSsGg" and _TOTAL.fullmatch(first) and not (named and texts[named].strip()):
            key = number
        else:
            for column in merged:  # an empty cell repeats the one above, as a merged cell does
                if not texts[column]:
                    texts[column] = above[column]
                    key = pick(texts)
            above = texts
        if key in counts:
            counts[key] += 1
        else:
            counts[key], firsts[key] = 1, (number, texts)
            TRIAL_ROWS.check(len(counts), f"{grid.place} has too many rows that differ")
        if not number % 65536:
            progress.report(f"reading row {number:,}", number / (number + 500_000))
    found = []
    for key, (number, texts) in firsts.items():
        cells = {role: _cell(grid, number, at, texts[at]) for role, at in zip(used, places, strict=True)}
        is_total = type(key) is int or ("result" in cells and bool(_TOTAL.fullmatch(cells["result"].text)))
        if any(cell.text != used[role].text for role, cell in cells.items()):  # else the headings, on a new page
            found.append((cells, counts[key], is_total))
    return found


def _entries(grid: Grid, columns: Columns, rows: list[_Alike], side: Side | None) -> Iterator[Entry]:
    counted = next((role for role in ("count", "rounds") if role in columns.roles), None)
    whole = count_mark([cells[counted] for cells, _, _ in rows], grid.separator) if counted else None
    sums = (cells[role] for cells, _, _ in rows for role in ("net", "stake") if role in cells)
    mark = decimal_mark({cell.text.translate(_SHAPE): cell for cell in sums}.values(), grid.separator)
    for cells, times, is_total in rows:
        if is_total and not (counted and cells[counted].text):
            continue
        rounds = times * read_count(cells[counted], whole) if counted else times
        net = read_amount(cells["net"], mark, "net") if "net" in cells and not is_total else None
        stake = read_amount(cells["stake"], mark, "stake") if "stake" in cells and not is_total else None
        if stake is not None and stake <= 0:
            raise cells["stake"].error("bad-result", f"the stake in row {cells['stake'].row} is not above 0")
        if net is not None:
            net *= (-1 if side == "house" else 1) * (times if columns.are_totals else 1)
        results: list[tuple[Cell | None, Cell]] = [(at, cells[f"part {name}"]) for name, at in columns.parts.items()]
        if "result" in cells:
            results.append((cells["part"] if "part" in cells and cells["part"].text else None, cells["result"]))
        wager = cells.get("wager")
        wager = wager if wager and wager.text and not (is_total and _TOTAL.fullmatch(wager.text)) else None
        at = cells.get("net") or (cells[counted] if counted else results[0][1])
        yield Entry(at, rounds, wager, tuple(results), net, stake, is_total)
