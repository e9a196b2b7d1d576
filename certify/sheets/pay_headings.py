"""Tells from its headings what each column of a pay table holds, and what a bare number under them stands for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from certify.sheets.cells import CURRENCY, Cell, Row, folded
from certify.sheets.odds import Quotation

HEADING_HINT = "put `line` above the names of the lines and `pay` above their pays"

_PAY = r"pay ?outs?|pay ?offs?|pays?|paid|payments?"
_WHICH = r"(?:(?:net|gross|total|house|casino|bonus|proposed|new|old|current|revised|standard|sum of|max of) )?"
_SOME_PAY = f"{_WHICH}({_PAY})( (odds|amount|ratio))?|odds paid|house odds"
# Of two headings for one column, the earlier wins.
_HEADINGS = {
    "wager": ("wager id", "wager", "bet", "(wager|bet) (name|type)|side bet"),
    "part": ("part",),
    "line": (
        *("line", "pay line", "payline", "event", "hand", "outcome", "result", "name"),
        r"((winning|player'?s?|poker|final|pay) )?(line|event|hand|outcome|result|roll)s?( (name|type|rank|ranking))?",
        "(winning )?combination|winning combinations|row labels",
    ),
    "pay": (
        *("pays", "pay", "payout", "payout odds", "payoff"),
        _SOME_PAY,
        "odds",
        f"{_WHICH}(prizes?|awards?|winnings)|decimal odds",
    ),
    "stake": ("stake|(bet|wager|stake) (size|amount)|amount (bet|wagered|staked)",),
}
_CHANCES = re.compile(r"\b(true|fair|against|prob|probability|chance|expected|frequency)\b")
_BET = r"(?:bet|wager|stake|unit|coin|chip|credit|dollar|euro|pound)s?"
_SUM = r"(?P<sum>[1-9][0-9]{0,5}|one|two|five|ten)(?:[.,]00)?(?![.,]?[0-9a-z])"
_NUMBERS = {"one": 1, "two": 2, "five": 5, "ten": 10}
_ENDS = r"(?= ?(?:$|[),;.:*]|odds|basis|unless|pay))"  # so not `for 1 deck`
_ODDS = re.compile(rf"(?<![0-9] )(?<![0-9])(?P<sign>\bto |\bfor |: ?(?=1\b)){_SUM}{_ENDS}")
_COINS = r"(?:\$|(?:unit|coin|chip|credit|dollar|euro|pound)s?\b)"  # so not the `Lucky 7 bet`
_STAKES = [
    re.compile(rf"\b(?:per|on|for|to) (?:an? |each |every )?\$ ?{_SUM}(?:{_ENDS}| ?{_BET}| (?:staked|wagered))"),
    re.compile(rf"\bper {_SUM}(?:{_ENDS}| ?{_BET})"),
    re.compile(rf"\b(?:per|on|for|to) (?:an? |each |every )?{_SUM} ?{_COINS}"),
    re.compile(rf"\$ ?{_SUM} {_BET}\b"),
    re.compile(rf"(?<![0-9.,]){_SUM} ?{_COINS}(?: {_BET}|\))"),
    re.compile(rf"\b{_BET}(?: of| ?=|:)? ?\$ ?{_SUM}"),
]
_LIMIT = re.compile(r"\b(min(imum)?|max(imum)?|limits?|cap(ped)?|up to)\b(?! of)\.?+.*?(?=[;,] |\. |\)|$)")
_USUAL_STAKES = (1, 2, 5, 10, 100)  # any other number after `for` may be a year or a table
_ITS = rf"(?:the |your |original |initial )*{_BET}"
_WITHOUT_STAKE = re.compile(rf"\b(excl\w*\.?|not incl\w*\.?|without|net of|plus) {_ITS}|{_BET} (is )?(excl|not incl)")
_WITH_STAKE = re.compile(
    rf"\b(incl\w*\.?( of)?|inc\.?) {_ITS}|{_BET} (is )?(incl|not returned|kept)"
    r"|(\(|\") ?for ?(\)|\")|^(pay\w* |odds )?for$"
    r"|\bfor odds|\bdecimal odds|\btotal return"
)
_UNCLEAR = re.compile(r"\$|%|\b(percent|cents?|gross|total|return\w*|thousands?|000s?|coins|credits|chips|per)\b")
_QUALIFIER = re.compile(r" ?[(\[:*$%,].*| (to|for|per|on|at|in|incl\w*|excl\w*|with|x|-|[0-9]+)\b.*| (table )?[a-z]$")


class PayColumns(NamedTuple):
    roles: dict[str, Cell]  # the heading of each: those of `_HEADINGS`
    rivals: list[Cell]  # the headings of further columns of pays
    headings: Row

    @property
    def places(self) -> dict[str, int]:
        return {role: heading.column for role, heading in self.roles.items()}


def columns_of(row: Row, *, guess_line: bool = False) -> PayColumns | None:
    """None if this is not the row of headings. A guess at the column of lines is safe: the game must know them."""
    named = [(cell, _QUALIFIER.sub("", _plain(cell))) for cell in row.cells if cell.text]
    named = [(cell, name) for cell, name in named if not _CHANCES.search(_plain(cell))]
    if any(re.fullmatch(_PAY, name) and "%" not in cell.text for cell, name in named):
        named = [(cell, name) for cell, name in named if "%" not in cell.text]  # a share of the return
    found = {
        role: [
            cells for pattern in patterns if (cells := [cell for cell, name in named if re.fullmatch(pattern, name)])
        ]
        for role, patterns in _HEADINGS.items()
    }
    chosen = {role: ranks[0] for role, ranks in found.items() if ranks}
    if "pay" not in chosen:
        return None
    if guess_line and "line" not in chosen:
        taken = [cell for role, cells in chosen.items() for cell in cells]
        free = [cell for cell in row.cells[: chosen["pay"][0].column] if cell.text and cell not in taken]
        if lines := free[-1:] or chosen.pop("wager", []):
            chosen["line"] = lines
    if "line" not in chosen:
        return None
    for role, cells in chosen.items():
        # `Hand` outranks `Hand in words`, but of `Pays` and `Pays (table B)` neither is the likelier.
        first, *others = [cell for cell in cells if role != "pay" and _plain(cell) == dict(named).get(cell)] or cells
        if others:
            raise others[0].error("bad-sheet", f"{first.address} has this heading too", "keep one pay table to a sheet")
        chosen[role] = [first]
    rivals = [cell for cell, name in named if re.fullmatch(_SOME_PAY, name) and cell != chosen["pay"][0]]
    return PayColumns({role: cells[0] for role, cells in chosen.items()}, rivals, row)


def quotation(heading: Cell, notes: Iterable[Cell] = ()) -> Quotation:
    """`notes` are titles and remarks. What they say may not be meant for this column, so it only raises a doubt."""
    text = _LIMIT.sub("", _plain(heading))
    said, odds, per_unit = _said(text), _ODDS.search(text), re.search(rf"\bper {_BET}", text)
    if said is None and _UNCLEAR.search(text.replace(per_unit[0], "") if per_unit else text):
        return Quotation(doubt=heading)
    if said and odds and said.stake not in _USUAL_STAKES:
        return Quotation(doubt=heading)
    said = said or Quotation(Fraction(1) if per_unit else None)
    for note in notes:
        remark = _LIMIT.sub("", _plain(note))
        other = _said(remark) or Quotation()
        if (
            other.with_stake
            and other.stake in (None, *_USUAL_STAKES)
            and not (said.with_stake or odds or _WITHOUT_STAKE.search(text))
        ):
            return said._replace(doubt=note)
        if other.stake != 1 and said.stake is None and any(pattern.search(remark) for pattern in _STAKES):
            return said._replace(doubt=note)
    return said


def qualifies(cell: Cell) -> bool:
    """It goes on with the heading above it, as `(for 1)` does."""
    return _said(_plain(cell)) is not None or bool(re.fullmatch(r"\(.*\)|odds|\$", _plain(cell)))


def _plain(cell: Cell) -> str:
    text = re.sub(r"(?<=[a-z])-(?=[a-z0-9])", " ", folded(cell.text[:300]))
    return CURRENCY.sub("$", re.sub(r",(?![0-9])", ", ", text))


def _said(text: str) -> Quotation | None:
    odds = _ODDS.search(text)
    stake = next(filter(None, (pattern.search(text) for pattern in _STAKES)), None) or odds
    without = _WITHOUT_STAKE.search(text)
    with_stake = not without and bool(_WITH_STAKE.search(text) or (odds and odds["sign"] == "for "))
    if not (stake or with_stake or without):
        return None
    return Quotation(Fraction(_NUMBERS.get(stake["sum"]) or stake["sum"]) if stake else None, with_stake)
