"""Finds the pay tables in a file: which cells name a line, and which hold its pay. It knows nothing of the game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from certify.diagnostics import InputError
from certify.limits import PAY_SHEET_BYTES
from certify.sheets.cells import Cell, Row, Sheet, folded
from certify.sheets.files import read_sheets
from certify.sheets.odds import decimal_mark, read_pay

WAGER_LABEL = "Wager id"  # above a table, with the id in the next cell
FIGURES = ("Figure", "Value")  # the headings below a table, under its lines and its pays, that end it

# Of two headings for one column, the earlier wins.
_HEADINGS = {
    "wager": ("wager id", "wager", "bet"),
    "part": ("part",),
    "line": ("line", "pay line", "payline", "event", "hand", "outcome", "result", "name"),
    "pay": ("pays", "pay", "payout", "payout odds", "payoff", "odds"),
}
_HEADING_HINT = "put `line` above the names of the lines and `pay` above their pays"


class Entry(NamedTuple):
    """One row of a pay table."""

    wager: Cell | None
    part: Cell | None
    line: Cell
    pay: Cell


class PayTable(NamedTuple):
    sheet: str  # its name in a workbook, which may be the wager's
    entries: tuple[Entry, ...]
    decimal_mark: str | None
    stake_included: bool  # the heading says "for 1"

    def pay_of(self, entry: Entry) -> Fraction:
        return read_pay(entry.pay, self.decimal_mark, stake_included=self.stake_included)


def read_pay_tables(path: Path) -> list[PayTable]:
    """Sheets without a pay table, such as a summary or notes, are passed over."""
    tables = [table for sheet in read_sheets(path, PAY_SHEET_BYTES) if (table := _table(sheet))]
    if not tables:
        raise InputError("bad-sheet", f"{path} has no row of headings over a pay table", None, _HEADING_HINT)
    return tables


def _table(sheet: Sheet) -> PayTable | None:
    wager = None
    for row in sheet.rows:
        if columns := _columns(row):
            break
        if (label := folded(row.at(0).text).rstrip(":")) in ("wager id", "wager") and len(row.cells) > 1:
            alone = not any(cell.text for cell in row.cells[2:])
            wager = row.at(1) if (alone or label == "wager id") and row.at(1).text else wager
    else:
        if wager:
            raise wager.error("bad-sheet", f"no pay table follows for {wager.quoted}", _HEADING_HINT)
        return None
    heading = row.at(columns["pay"])
    entries = tuple(_entries(sheet, row, columns, wager))
    if not any(entry.pay.text or entry.pay.formula for entry in entries):
        raise heading.error("bad-sheet", "there is no pay under this heading")
    mark = decimal_mark((entry.pay for entry in entries), sheet.separator)
    return PayTable(sheet.name, entries, mark, bool(re.search(r"\bfor\b", folded(heading.text))))


def _heading(cell: Cell) -> str:
    return re.sub(r" ?(\(.*\)|\b(to|for) (1|one)|:)$", "", folded(cell.text[:80]))


def _columns(row: Row) -> dict[str, int] | None:
    """Where each column is, if this is the row of headings."""
    headings = [_heading(cell) for cell in row.cells]
    chosen = {role: name for role, names in _HEADINGS.items() for name in reversed(names) if name in headings}
    if "line" not in chosen or "pay" not in chosen:
        return None
    for name in chosen.values():
        first, *others = (cell for cell, heading in zip(row.cells, headings, strict=True) if heading == name)
        if others:
            raise others[0].error("bad-sheet", f"{first.address} has this heading too", "keep one pay table to a sheet")
    return {role: headings.index(name) for role, name in chosen.items()}


def _entries(sheet: Sheet, headings: Row, columns: dict[str, int], wager: Cell | None) -> Iterator[Entry]:
    """An empty cell for the wager or the part repeats the one above, as a merged cell does."""
    width = max(cell.column for cell in headings.cells if cell.text) + 1
    part = None
    for row in sheet.rows:
        line, pay = row.at(columns["line"]), row.at(columns["pay"])
        if (line.text, pay.text) == FIGURES:
            return
        if _heading(pay) in _HEADINGS["pay"] and _columns(row) == columns:
            continue  # the headings again, at the top of a page
        if sheet.separator == "," and pay.text and (beyond := row.at(width)).text:
            hint = 'a comma inside a name or a number needs quotes round the cell: "1,000 to 1"'
            raise beyond.error("bad-sheet", "this row has more cells than there are headings", hint)
        if "wager" in columns and (named := row.at(columns["wager"])).text:
            wager, part = named, part if wager and wager.text == named.text else None
        if "part" in columns and (named := row.at(columns["part"])).text:
            part = named
        if line.text:
            yield Entry(wager, part, line, pay)
        elif pay.text or pay.formula:
            raise line.error("missing-line", f"the pay {pay.quoted} has no line", "name the line, or empty the row")
