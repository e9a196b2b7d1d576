"""The money rules as a dealer applies them: everything is counted in money, and turned into units at the end."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from certify.crosscheck.evaluation import Evaluator, Names
from certify.crosscheck.values import amount, number
from certify.diagnostics import InputError
from certify.rules.model import Commission, Part, PayRule, Wager
from certify.rules.syntax import Expression

NOTHING = Fraction(0)


class Paid(NamedTuple):
    """One part's round, in money."""

    placed: Fraction
    fee: Fraction  # paid before the result is known
    won: Fraction  # a loss is negative
    from_meter: Fraction
    share: Fraction  # of the meter


class Till:
    def __init__(self, wager: Wager, evaluator: Evaluator, starting: Names) -> None:
        self.wager, self.evaluator, self.starting = wager, evaluator, starting
        money = wager.money
        self.bet = self._above_zero(money.bet) if money.bet else Fraction(1)
        self.chip = self._above_zero(money.chip) if money.chip else None
        self.meter = self._read(money.progressive.meter, starting) if money.progressive else NOTHING

    def unit(self) -> Fraction:
        """The money that the figures call 1. For a wager of one part, it includes a fee paid up front."""
        if len(self.wager.parts) > 1:
            return self.bet
        (part,) = self.wager.parts
        units = self._read(part.amount, self.starting)
        return self.bet + self.fee(part, units, self.starting) / units if units else self.bet

    def fee(self, part: Part, units: Fraction, names: Names) -> Fraction:
        commission, placed = part.commission, units * self.bet
        if commission is None or not commission.up_front or not placed:
            return NOTHING
        if not commission.of_win:
            return self._charge(commission, placed)
        if commission.possible_pay:
            odds = self._read(commission.possible_pay, self.starting if part.kind == "stake" else names)
        else:
            odds = max(NOTHING, *(Fraction(number(self.evaluator.value(r.pay, self.starting))) for r in part.pays))
        return self._charge(commission, self._in_chips(placed * odds))

    def pay(self, part: Part, rule: PayRule, units: Fraction, odds: Fraction, names: Names) -> Paid:
        placed = units * self.bet
        won = placed * odds
        if won > 0:
            won = self._in_chips(won)
        elif -placed < won < 0:
            won = self._in_chips(placed + won) - placed
        commission = part.commission
        if commission and not commission.up_front and won > 0:
            won = max(NOTHING, won - self._charge(commission, won if commission.of_win else placed))
        if rule.prize:
            won += self._read(rule.prize, names)
        share = self._read(rule.meter_share, names) if rule.meter_share else NOTHING
        return Paid(placed, self.fee(part, units, names), won, share * self.meter, share)

    def withheld(self, paid: dict[str, Paid]) -> Fraction:
        """The winnings above the cap."""
        if sum(each.share for each in paid.values()) > 1:
            raise InputError("bad-amount", "more than the whole meter is won", self.wager.span)
        cap = self.wager.money.cap
        if cap is None:
            return NOTHING
        counted = [mention.name for mention in cap.parts] or list(paid)
        winnings = sum(each.won for name, each in paid.items() if name in counted and each.won > 0)
        return max(NOTHING, winnings - self._above_zero(cap.limit) * (1 if cap.in_money else self.bet))

    def _in_chips(self, money: Fraction) -> Fraction:
        return money - money % self.chip if self.chip else money

    def _charge(self, commission: Commission, money: Fraction) -> Fraction:
        rate = self._read(commission.rate, self.starting)
        if rate > 1:
            raise InputError("bad-amount", "a commission is at most 100%", commission.rate.span)
        due = rate * money
        chip = self._above_zero(commission.chip) if commission.chip else self.chip
        if chip and commission.rounding != "exact" and (odd := due % chip):
            goes_down = commission.rounding == "down" or (commission.rounding == "nearest" and 2 * odd < chip)
            due += -odd if goes_down else chip - odd
        return max(due, self._read(commission.minimum, self.starting)) if commission.minimum else due

    def _read(self, expression: Expression, names: Names) -> Fraction:
        return Fraction(amount(self.evaluator.value(expression, names)))

    def _above_zero(self, expression: Expression) -> Fraction:
        if not (value := self._read(expression, self.starting)):
            raise InputError("bad-amount", "this must be above 0", expression.span)
        return value
