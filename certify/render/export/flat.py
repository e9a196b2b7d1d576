"""The pay lines of every wager as one CSV table, and as JSON."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from certify import numerals
from certify.analysis.design.pays.ledgers import Ledger, LedgerLine
from certify.analysis.records import Analysis
from certify.diagnostics import printable
from certify.render.json_output import as_json, plain
from certify.render.terminal.tables import heading
from certify.sheets.cells import guarded
from certify.sheets.odds import spelled
from certify.sheets.pay_tables import MONEY_RULES

_OF_HANDS = "With splits, the probability is the expected number of hands in a round"
_COLUMNS = (
    *("wager", "part", "line", "pays", "average amount", "combinations", "out of"),
    *("probability", "return", "exact probability", "exact return", "game"),
)
_SHOWN_DIGITS = 11  # a spreadsheet shows a longer count as 1.23457E+11, and saves it so
# Some of these are harmless, but no spreadsheet reads a name with any other word as a number, a date or a truth.
_TAKEN_FOR_A_VALUE = re.compile(
    r"(?![1-9][0-9]{0,10}$)(?:[\W\d]|true|false|[ap]m?|[et]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+)++",
    re.IGNORECASE,
)


def pays_csv(analysis: Analysis, ledgers: Sequence[Ledger], *, excel: bool = False) -> bytes:
    game, text = " ".join(heading(analysis)), io.StringIO()
    noted = any(ledger.hands != 1 for ledger in ledgers)
    writer = csv.DictWriter(text, (*_COLUMNS, "note") if noted else _COLUMNS)
    writer.writeheader()
    for ledger in ledgers:
        for row in _rows(ledger):
            names = {"wager": ledger.wager.id, "part": row["part"], "line": row["line"], "game": game}
            names = {column: guarded(printable(name)) for column, name in names.items()}
            writer.writerow(_for_excel(row, names) if excel else row | names)
    # Without the mark Excel takes the file for the local code page.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def _for_excel(row: dict[str, str], names: dict[str, str]) -> dict[str, str]:
    """Text that a spreadsheet leaves alone. `="2/9"` would be a formula, and is `2/9` again once it is saved."""
    safe = {}
    for column, text in row.items():
        if column.startswith("exact") and ("/" in text or len(text) > _SHOWN_DIGITS):
            top, _, bottom = text.partition("/")
            safe[column] = f"{top.replace('-', 'minus ')} over {bottom or 1}"
        elif column in ("combinations", "out of") and len(text) > _SHOWN_DIGITS:
            safe[column] = f"{text} ways"
    for column, name in names.items():
        safe[column] = f"'{name}" if _TAKEN_FOR_A_VALUE.fullmatch(name) and name[0] != "'" else name
    return row | safe


def _rows(ledger: Ledger) -> Iterator[dict[str, str]]:
    def both(column: str, number: Fraction) -> dict[str, str]:
        return {column: _decimal(number), f"exact {column}": numerals.fraction(number)}

    for line in ledger.lines:
        yield {
            "part": line.part if ledger.has_parts else "",
            "line": line.name,
            "pays": "" if line.pay is None else spelled(line.pay),
            "average amount": _decimal(line.amount),
            "combinations": _count(line.combinations) or "",
            "out of": _count(ledger.wager.combinations) or "",
            **both("probability", line.probability),
            **both("return", line.contribution),
            **({"note": _OF_HANDS} if ledger.hands != 1 else {}),
        }
    if ledger.adjustment:
        yield {"part": "", "line": MONEY_RULES, **both("return", ledger.adjustment)}


def _decimal(number: Fraction) -> str:
    return numerals.fraction(number) if number.denominator == 1 else numerals.significant(number, 15).replace(",", "")


def _count(count: int | None) -> str | None:
    return None if count is None else numerals.whole(count)


def pays_json(analysis: Analysis, ledgers: Sequence[Ledger]) -> bytes:
    """All that `analyze` gives, and each wager's lines as a pay sheet names them."""

    def row(line: LedgerLine) -> dict[str, Any]:
        return {**plain(line), "combinations": _count(line.combinations)}

    data = plain(analysis)
    for ledger in ledgers:
        data["wagers"][ledger.wager.id]["pay_sheet"] = list(map(row, ledger.lines))
    return as_json(data).encode()
