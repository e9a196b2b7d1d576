"""Reads and checks what is asked of a match. Each refusal names the flag."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import TypeAlias

from certify import numerals
from certify.analysis.table.matches.records import Conditions, TableLimits
from certify.diagnostics import InputError, Source
from certify.rules.separators import as_meant

Chips: TypeAlias = int | Fraction | str  # text is a whole number, a decimal or a fraction

_AMOUNT = re.compile(r"[-+]?(\d{1,30}|\d{0,30}\.\d{1,30}|\d{1,30}/0{0,30}[1-9]\d{0,30})")


def table_limits(min_bet: Chips | None, max_bet: Chips | None, bet_step: Chips | None) -> TableLimits | None:
    if min_bet is None and max_bet is None:
        if bet_step is not None:
            raise InputError("bad-match", "--bet-step needs table limits", None, "add --min-bet or --max-bet")
        return None
    step = _amount("--bet-step", 1 if bet_step is None else bet_step)
    least = step if min_bet is None else _amount("--min-bet", min_bet)
    most = None if max_bet is None else _amount("--max-bet", max_bet)
    if most is not None and most < least:
        raise _refusal("--max-bet", most, f"is below the minimum bet of {numerals.plain(least)}")
    return TableLimits(least, most, step)


def terms_of(
    bankroll: Chips, goal: Chips, bet: Chips | None, limits: TableLimits | None, *, round_down: bool
) -> Conditions:
    held, wanted = _amount("--bankroll", bankroll), _amount("--goal", goal)
    if wanted < held:
        hint = "the goal is the amount to hold, bankroll included, and not the profit"
        raise _refusal("--goal", wanted, f"is below the bankroll of {numerals.plain(held)}", hint)
    if bet is None:
        return Conditions(held, wanted, limits.least if limits else Fraction(1), round_down, in_money=bool(limits))
    size = _amount("--bet", bet)
    if limits and not limits.least <= size <= (limits.most or size):
        raise _refusal("--bet", size, "is outside the table limits")
    if limits and (size - limits.least) % limits.step:
        raise _refusal("--bet", size, "is not the minimum bet plus a whole number of steps", "set --bet-step")
    return Conditions(held, wanted, size, round_down, in_money=True)


def _amount(flag: str, given: Chips) -> Fraction:
    text = numerals.fraction(given) if isinstance(given, int | Fraction) else as_meant(str(given), flag)
    if not _AMOUNT.fullmatch(text):
        hint = "write it as 100, 7.5 or 15/2, in at most 30 digits"
        raise InputError("bad-match", f"{flag} must be a number of chips", Source(flag, text).span, hint)
    if (amount := Fraction(text)) <= 0:
        raise _refusal(flag, amount, "must be above 0")
    return amount


def _refusal(flag: str, amount: Fraction, fault: str, hint: str | None = None) -> InputError:
    return InputError("bad-match", f"{flag} {fault}", Source(flag, numerals.plain(amount)).span, hint)
