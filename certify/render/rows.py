"""A result's main table, for pandas and for a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from html import escape
from typing import Any

from certify import numerals
from certify.analysis.answers import Row
from certify.analysis.figures import Estimate, Exact, Formula, Numeric, Undefined

_MOST_SHOWN = 200


def _cells(record: object, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A record inside another lends its fields a prefix. A list of records is another table, and is left out."""
    named = {each.name: getattr(record, each.name) for each in fields(record)} if is_dataclass(record) else record
    assert isinstance(named, Mapping)
    for name, value in named.items():
        if name.startswith("_") and is_dataclass(record):
            continue
        if value is None or isinstance(value, Numeric | str | int | float | Fraction):
            yield prefix + name, Exact(value) if isinstance(value, Fraction) else value
        elif is_dataclass(value) or isinstance(value, Mapping):
            yield from _cells(value, f"{prefix}{name}_")
        elif value and all(isinstance(each, str) for each in value):
            yield prefix + name, "; ".join(value)


def _table(rows: Iterable[Row]) -> list[dict[str, Any]]:
    """Every row has every column, and no column is empty."""
    table = [{name: cell for record in row for name, cell in _cells(record)} for row in rows]
    filled = {name for row in table for name, cell in row.items() if cell is not None}
    names = [name for name in dict.fromkeys(name for row in table for name in row) if name in filled]
    return [{name: row.get(name) for name in names} for row in table]


def flat_rows(rows: Iterable[Row], *, exact: bool) -> list[dict[str, Any]]:
    def number(cell: Any) -> Any:
        if not isinstance(cell, Numeric) or cell.value is None:
            return getattr(cell, "value", cell)
        return cell.value if exact and isinstance(cell, Exact | Formula) else numerals.to_float(cell.value)

    table = _table(rows)
    estimated = {name for row in table for name, cell in row.items() if isinstance(cell, Estimate)}

    def columns(name: str, cell: Any) -> Iterator[tuple[str, Any]]:
        yield name, number(cell)
        for end in ("low", "high") if name in estimated else ():
            yield f"{name}_{end}", numerals.to_float(getattr(cell, end)) if isinstance(cell, Estimate) else None

    return [dict(column for each in row.items() for column in columns(*each)) for row in table]


def html_table(title: str, rows: Iterable[Row], shown: Sequence[str]) -> str:
    table = _table(rows)
    names = [name for row in table[:1] for name in shown or row if name in row]
    # A notebook would read `$5 to $10` as mathematics.
    lines = [f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(title)}</caption>']
    lines.append(f"<tr>{''.join(f'<th>{escape(name)}</th>' for name in names)}</tr>")
    for row in table[:_MOST_SHOWN]:
        lines.append(f"<tr>{''.join(f'<td>{escape(_text(name, row[name]))}</td>' for name in names)}</tr>")
    if not 0 < len(table) <= _MOST_SHOWN:
        rest = f"{len(table) - _MOST_SHOWN:,} more in rows()" if table else "none"
        lines.append(f'<tr><td colspan="{len(names) or 1}">{rest}</td></tr>')
    return "\n".join([*lines, "</table>"])


def _text(name: str, cell: Any) -> str:
    if not isinstance(cell, Numeric | float) or isinstance(cell, Formula | Undefined):
        return "" if cell is None else numerals.whole(cell, grouped=True) if type(cell) is int else str(cell)
    if isinstance(cell, float):
        return f"{cell:.4g}"
    if cell.value is None:
        return str(cell)

    def digits(number: Fraction) -> str:
        if name.endswith(("house_edge", "frequency", "element_of_risk")):
            return numerals.percent(number)
        return numerals.whole(int(number), grouped=True) if number.denominator == 1 else numerals.significant(number, 6)

    if isinstance(cell, Estimate):
        return f"~{digits(cell.value)} (estimate: {digits(cell.low)} to {digits(cell.high)})"
    return digits(cell.value)
