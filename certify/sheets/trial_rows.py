"""Goes through the rows of a trial, reading alike rows only once, and sets aside those that are not play."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from certify import numerals, progress
from certify.cautions import warn
from certify.diagnostics import InputError, some_of
from certify.limits import TRIAL_ROWS
from certify.sheets.amounts import count_mark, is_amount, read_amount, read_count
from certify.sheets.cells import Cell, CellGrid, Numeral, passed_over, unguarded
from certify.sheets.odds import decimal_mark
from certify.sheets.sum_rows import MAY_BE_LABELLED, Figures, Label, Sum, label_of, sums
from certify.sheets.trial_headings import TrialColumns

_SHAPE = str.maketrans("23456789", "1" * 8)  # numbers of one shape show the same decimal mark
_SAID = (Label.TOTAL, Label.SUBTOTAL, Label.STATISTIC)

Texts = tuple[int, list[str]]


class Names(NamedTuple):
    """What the game calls things. A wager or a result may well be named `Total`."""

    parts: frozenset[str]  # folded
    is_wager: Callable[[str], bool]
    is_result: Callable[[str, str], bool]  # given the name of the wager or of the sheet, then the result's


@dataclass(eq=False, slots=True)
class AlikeRows:
    """Rows that are the same in the columns read."""

    cells: dict[str, Cell]  # those of the first, by role
    label: Label = Label.NONE
    labelled: Cell | None = None  # where the label is
    times: int = 1
    rounds: int | None = None  # as a row states them
    net: Fraction | None = None


def cell_at(grid: CellGrid, row: int, column: int, text: str) -> Cell:
    return Cell(grid.place, row, column, unguarded(text.strip()), "number" if type(text) is Numeral else "text")


def rows_of_play(grid: CellGrid, columns: TrialColumns, rows: Iterable[Texts], names: Names) -> list[AlikeRows]:
    """A total that is not the sum of other rows stays: it may leave rounds over for lines that are not listed."""
    numbers, order = _tally(grid, columns, rows, names)
    kinds = list(dict.fromkeys(order))
    read_figures(grid, kinds)
    aside = _sum_rows(grid, columns, numbers, order) if _may_have_sums(columns, kinds, len(order)) else []
    for at in aside:
        order[at].times -= 1
    if aside:
        listed = some_of([str(numbers[at]) for at in aside])
        warn(
            "sum-row",
            f"{grid.place}: not counted, as totals or averages of other rows: row{'s' * (len(aside) > 1)} {listed}",
        )
    if grid.hidden.sheet:
        warn("hidden", f"{grid.place} is hidden, but its rounds are counted")
    elif grid.hidden.rows and (
        hidden := sorted(grid.hidden.rows.intersection(numbers) - {numbers[at] for at in aside})
    ):
        listed = some_of(list(map(str, hidden)))
        warn("hidden", f"{grid.place}: hidden or filtered rows are counted too; delete any that are void: {listed}")
    return [kind for kind in kinds if kind.times]


def read_figures(grid: CellGrid, kinds: list[AlikeRows]) -> None:
    """What is missing is an error only once the row is known to be play."""
    counts = [(kind, cell) for kind in kinds if (cell := kind.cells.get("count") or kind.cells.get("rounds"))]
    whole = count_mark([cell for kind, cell in counts if kind.label is not Label.STATISTIC], grid.separator)
    mark = money_mark(grid, kinds)
    for kind, cell in counts:
        if cell.text and kind.label is not Label.STATISTIC:
            kind.rounds = read_count(cell, whole)
    for kind in kinds:
        net = kind.cells.get("net")
        if (
            net
            and net.text
            and (kind.label not in _SAID or (kind.label is not Label.STATISTIC and is_amount(net.text)))
        ):
            kind.net = read_amount(net, mark, "net")


def money_mark(grid: CellGrid, kinds: list[AlikeRows]) -> str | None:
    amounts = (kind.cells[role] for kind in kinds for role in ("net", "stake") if role in kind.cells)
    return decimal_mark({cell.text.translate(_SHAPE): cell for cell in amounts}.values(), grid.separator)


def _tally(
    grid: CellGrid, columns: TrialColumns, rows: Iterable[Texts], names: Names
) -> tuple[array[int], list[AlikeRows]]:
    """The one loop that sees every row. It gives the number of each, and its kind."""
    used = {**columns.roles, **{f"part {name}": cell for name, cell in columns.parts.items()}}
    places = [cell.column for cell in used.values()]
    width = max(cell.column for cell in columns.headings if cell.text) + 1
    pick, padding = itemgetter(*places), [""] * width
    merged = [columns.roles[role].column for role in ("wager", "part") if role in columns.roles]
    naming, plain = columns.naming, Label.NONE  # an enum is slow to look up
    above = padding
    kinds: dict[object, AlikeRows | None] = {}
    numbers, order, beyond = array("l"), [], None
    for number, texts in rows:
        if len(texts) != width:
            if len(texts) > width and "".join(texts[width:]).strip():
                beyond = beyond or next(
                    cell_at(grid, number, *each) for each in enumerate(texts) if each[0] >= width and each[1].strip()
                )
                if grid.separator == "," and texts[width].strip():
                    hint = 'a comma inside a name or a number needs quotes round the cell: "1,000"'
                    message = f"row {number} has more cells than there are headings"
                    raise cell_at(grid, number, width, "").error("bad-sheet", message, hint)
            texts = (texts + padding)[:width]
        whole = "".join(texts)
        if whole.strip() in ("", "(blank)"):  # a pivot table's name for empty rows
            continue
        label, column = plain, 0
        if MAY_BE_LABELLED.search(whole.lower()):
            label, column = _label(grid, columns, texts, above, names)
        if label is plain and naming and not (texts[naming[0]].strip() or any(texts[at].strip() for at in naming)):
            label = Label.BLANK
        if merged and label not in _SAID:
            for at in merged:  # an empty cell repeats the one above, as a merged cell does
                texts[at] = texts[at] or above[at]
            above = above if label is Label.WORDED else texts
        key = pick(texts) if label is plain else (label, pick(texts))
        if kind := kinds.get(key):
            kind.times += 1
        elif key not in kinds:
            cells = {role: cell_at(grid, number, at, texts[at]) for role, at in zip(used, places, strict=True)}
            again = all(
                cell.text and used[role].text.endswith(cell.text) for role, cell in cells.items()
            )  # on a new page
            labelled = None if label in (Label.NONE, Label.BLANK) else cell_at(grid, number, column, texts[column])
            kind = kinds[key] = None if again else AlikeRows(cells, label, labelled)
            TRIAL_ROWS.check(len(kinds), f"{grid.place} has too many rows that differ")
        if kind:
            numbers.append(number)
            order.append(kind)
        if not number % 65536:
            progress.report(f"reading row {number:,}", number / (number + 500_000))
    passed_over([beyond] if beyond else [], "to the right of the headings, starting with")
    return numbers, order


def _label(
    grid: CellGrid, columns: TrialColumns, texts: list[str], above: list[str], names: Names
) -> tuple[Label, int]:
    """What a row says of itself, and in which column."""
    wager, result = (columns.roles[role].column if role in columns.roles else None for role in ("wager", "result"))
    results = [cell.column for cell in columns.parts.values()] + ([] if result is None else [result])
    filled = [column for column, text in enumerate(texts) if text.strip()]
    for column in filled:
        label, text = label_of(texts[column]), texts[column].strip()
        if label is Label.NONE or (label is Label.STATISTIC and column != filled[0]):
            continue
        if column in results:
            whose = grid.name if wager is None else texts[wager].strip() or above[wager].strip()
            if not names.is_result(whose, text):
                return label, column
        elif not (column == wager and names.is_wager(text)) and not any(texts[at].strip() for at in results):
            return label, column
    return Label.NONE, 0


def _may_have_sums(columns: TrialColumns, kinds: list[AlikeRows], rows: int) -> bool:
    """Where many rows are blank, as under merged dates, that says nothing of a single round."""
    blank = [kind for kind in kinds if kind.label is Label.BLANK]
    single = not columns.roles.keys() & {"count", "rounds"}
    if single and "result" not in columns.roles and sum(kind.times for kind in blank) > max(1, rows / 5):
        for kind in blank:
            kind.label = Label.NONE
    return columns.are_totals or any(kind.label is not Label.NONE for kind in kinds)


def _sum_rows(grid: CellGrid, columns: TrialColumns, numbers: array[int], order: list[AlikeRows]) -> list[int]:
    """Their places in `order`. A row that only seems to be a sum is refused."""
    counted = bool(columns.roles.keys() & {"count", "rounds"})
    unused = {kind for kind in set(order) if _is_void(kind, counted)}
    places = [at for at, kind in enumerate(order) if kind not in unused]
    figures = {kind: _figures(kind, columns.are_totals, counted) for kind in set(order)}
    doubtful = columns.are_totals or any(kind.label is not Label.NONE for kind in figures.keys() - unused)
    found = {places[each.at]: each for each in sums([figures[order[at]] for at in places] if doubtful else [])}

    def cell(at: int) -> Cell:
        kind = order[at]
        first = kind.cells.get("rounds") or kind.cells.get("count") or next(iter(kind.cells.values()))
        return (kind.labelled or first)._replace(row=numbers[at])

    def span(each: Sum) -> str:
        return f"rows {numbers[places[each.first]]} to {numbers[places[each.last]]}"

    hint = "label it `Total` if it is one, or take it out"
    for at, each in found.items():
        kind = order[at]
        if kind.label is Label.NONE or (
            kind.label is Label.BLANK and counted and each.first == each.last and len(found) == 1 and len(places) > 2
        ):
            message = f"row {numbers[at]} is the sum of {span(each)}, so its rounds would count twice"
            raise cell(at).error("ambiguous-result", message, f"{hint}; if it is play, move it")
        if not each.nets_agree and kind.net is not None:
            warn("sum-row", f"{cell(at).place}: the net, {numerals.plain(kind.net)}, is not that of {span(each)}")
    for at in _unproved(order, places, found, columns.are_totals) if counted else ():
        raise _not_a_sum(cell(at), order[at], hint)
    stale = [] if counted else [at for at in places if at not in found and order[at].label in _SAID]
    for at in stale[:1]:
        warn("sum-row", f"{cell(at).place}: the net of this total is not that of the rows above it")
    return sorted({*found, *stale, *(at for at, kind in enumerate(order) if kind in unused)})


def _is_void(kind: AlikeRows, counted: bool) -> bool:
    """The row is surely not play, and has nothing to check."""
    if kind.label is Label.STATISTIC:
        return True
    unnamed = kind.labelled is not None and "result" in kind.cells and not kind.cells["result"].text
    stated = kind.label in _SAID or (unnamed and not counted)
    return stated and kind.rounds is None and (counted or kind.net is None or "result" in kind.cells)


def _figures(kind: AlikeRows, are_totals: bool, counted: bool) -> Figures:
    group = tuple(kind.cells[role].text for role in ("wager", "part") if role in kind.cells)
    return Figures(kind.label, kind.rounds, kind.net if are_totals or not counted else None, group)


def _unproved(order: list[AlikeRows], places: list[int], found: dict[int, Sum], are_totals: bool) -> Iterator[int]:
    """Rows that look like sums and do not add up. A last row may be a total that has gone stale, or is filtered."""
    rest = [at for at in places if at not in found]
    yield from (at for at in rest if order[at].label in (Label.SUBTOTAL, Label.WORDED))
    if are_totals and len(rest) > 2 and rest[-1] == places[-1] and order[rest[-1]].label is Label.BLANK:
        others = [order[at] for at in rest[:-1]]
        blank = any(kind.label is Label.BLANK for kind in others)
        most = max(kind.rounds or 0 for kind in others)
        if not blank or (order[rest[-1]].rounds or 0) > 2 * most:
            yield rest[-1]


def _not_a_sum(cell: Cell, kind: AlikeRows, hint: str) -> InputError:
    if kind.labelled:
        message = f"row {cell.row} is labelled {cell.quoted}, but is not the sum of the rows next to it"
        return cell.error("bad-count", message, "correct it or take it out; if it is play, label it otherwise")
    message = f"row {cell.row} has no label, like a total, but is not the sum of the rows above it"
    return cell.error("ambiguous-result", message, f"{hint}; if it is play, label it like the others")
