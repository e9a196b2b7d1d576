"""Tells from its headings what each column of a trial holds, and whose win a net is."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from certify.sheets.amounts import is_amount
from certify.sheets.cells import Cell, folded

Side = Literal["player", "house"]

HEADING_HINT = "head the columns `result` and `count`; or `result` or `net` alone; or `rounds` and `player net`"

# Of two headings for one column, the earlier wins.
_HEADINGS = {
    "wager": "wager id, wager, wager name, wager type, bet id, bet name, bet type, bet",
    "part": "part",
    "result": "pay line, payline, line, result, results, outcome, outcomes, event, result name, line name, "
    "outcome name, round result, hand result, game result, winning hand, decision, category, hand, name",
    "count": "count, counts, observed, observed count, times observed, times, times seen, occurrences, hits, "
    "frequency, observed frequency, freq, tally, actual, actual count, seen, quantity, qty, n",
    "rounds": "rounds, hands, games, decisions, spins, plays, trials, coups, bets",
    "stake": "stake, stake per round, bet size, bet amount, wager amount, bet per round, unit, bet, wager",
}
_NAMES = {role: names.split(", ") for role, names in _HEADINGS.items()}
_SIDES: dict[str, Side] = {"player": "player", "players": "player", "patron": "player", "house": "house"}
_SIDES |= {"casino": "house", "operator": "house"}
_GAINS = {"net", "win", "won", "winnings", "profit", "gain", "pnl", "p&l"}  # `wins` may be a count
_FILLERS = {"total", "result", "amount", "unit", "units", "in", "for", "to", "by", "the", "s", "of", "usd", "eur"}
_LOSSES = {"loss", "lost"}


class Columns(NamedTuple):
    roles: dict[str, Cell]  # the heading of each: those of `_HEADINGS`, and "net"
    parts: dict[str, Cell]  # the heading of each column that is named for a part of a wager

    @property
    def are_totals(self) -> bool:
        return "rounds" in self.roles


def columns_of(headings: Sequence[Cell], below: Sequence[Sequence[str]], parts: Collection[str]) -> Columns | None:
    """None if these are not the headings of a trial. `below` has the next rows: a `bet` may be a name or a sum."""

    def holds_numbers(cell: Cell) -> bool:
        texts = [row[cell.column] for row in below if cell.column < len(row) and row[cell.column].strip()]
        return 2 * sum(map(is_amount, texts)) > len(texts)

    def fits(role: str, name: str, cell: Cell) -> bool:
        if name in ("bet", "wager", "hand"):
            return holds_numbers(cell) == (role == "stake")
        return True

    named = [(cell, _heading(cell)) for cell in headings if cell.text]
    roles: dict[str, Cell] = {}
    for role, names in _NAMES.items():
        found = ([cell for cell, heading in named if heading == name and fits(role, name, cell)] for name in names)
        if cells := next(filter(None, found), None):
            roles[role] = _only(cells)
    by_part = {name: cell for cell, name in named if name in parts and cell not in roles.values()}
    by_part = {name: cell for name, cell in by_part.items() if not holds_numbers(cell)}
    if "result" in roles:
        by_part = {}
    # Beside a result's name, a column headed `win` may as well be a yes or no, or a gross pay.
    nets = [cell for cell, _ in named if _is_net(cell) and (holds_numbers(cell) or "result" not in roles)]
    nets = [cell for cell in nets if "result" not in roles or "net" in _words(cell) or side_of(cell)]
    if nets:
        roles["net"] = _only([cell for cell in nets if side_of(cell)][:1] or nets)
    if "result" in roles or by_part:
        if "rounds" in roles:
            roles.setdefault("count", roles.pop("rounds"))
        if "count" in roles:
            roles.pop("net", None)  # it could be of one round or of all that are counted
    elif "net" not in roles:
        return None
    elif "count" in roles and "rounds" in roles:
        raise roles["count"].error("bad-sheet", f"{roles['rounds'].address} heads a count too", "keep one of them")
    if "net" not in roles:
        roles.pop("stake", None)
    return Columns(roles, by_part)


def side_of(heading: Cell) -> Side | None:
    """Who gains when the number is above 0, if the heading says."""
    words = _words(heading)
    sides = {_SIDES[word] for word in words if word in _SIDES}
    if len(sides) != 1:
        return None
    side = sides.pop()
    if words & _LOSSES and not words & (_GAINS - {"net"}):
        return "house" if side == "player" else "player"
    return side


def is_plain_net(heading: Cell) -> bool:
    """The rule format's own word for the player's result of one round."""
    return _words(heading) - _FILLERS == {"net"}


def _words(cell: Cell) -> set[str]:
    return set(re.findall(r"[^\W\d]+(?:&\w)?", folded(re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", cell.text[:80]))))


def _is_net(cell: Cell) -> bool:
    words = _words(cell) - _FILLERS
    said = words & (_GAINS | _LOSSES) or (words and "result" in _words(cell))
    return bool(said) and words <= _GAINS | _LOSSES | _SIDES.keys()


def _heading(cell: Cell) -> str:
    name = re.sub(r" ?(\(.*\)|\[.*\]|[:*])$", "", folded(cell.text[:80]).replace("-", " "))
    return re.sub(r"^(number of|no\.? of|num|total|# of|#) | (played|dealt)$", "", name)


def _only(cells: Sequence[Cell]) -> Cell:
    if len(cells) > 1:
        message = f"{cells[1].quoted} heads the same kind of column as {cells[0].address}"
        raise cells[1].error("bad-sheet", message, "keep one of them")
    return cells[0]
