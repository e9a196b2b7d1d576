"""Turns the odds on a pay line into what is handed over.

In order: a win is rounded down to the chip, commission comes off, prizes are added, and last the cap limits what the
parts win together. Amounts are in units unless they are called money.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from certify.analysis.wagers.bets import Bet
from certify.diagnostics import InputError, Span
from certify.evaluate import operators
from certify.evaluate.compiler import evaluate
from certify.evaluate.numbers import Number, Point, Quotient, divide, value_at
from certify.evaluate.values import Value, show
from certify.rules.model import Commission, Part, Rational
from certify.rules.syntax import Expression

_ROUNDINGS: dict[str, Callable[[Rational], int]] = {
    "up": math.ceil,
    "down": math.floor,
    "nearest": lambda chips: math.floor(chips + Fraction(1, 2)),
}


class Payment(NamedTuple):
    """What the money rules make of one part's line."""

    pay: Number  # net, for each unit of `amount`
    amount: Number
    nominal_pay: Number
    commission: Number
    prize: Number  # money
    meter_share: Number
    winnings: Number  # all that a cap counts


def checked(what: str, point: Point, *, share: bool = False, above_zero: bool = False) -> Callable[[Value], Number]:
    def read(value: Value) -> Number:
        number = operators.open_number(value)
        now = value_at(number, point)
        if now < 0 or (above_zero and now == 0) or (share and now > 1):
            hint = "it is from 0 to 100%" if share else "it is above 0" if above_zero else "it is 0 or more"
            raise InputError("bad-amount", f"{what} cannot be {show(now)}", None, hint)
        return number

    return read


class Cashier:
    """A bet's money rules, with their amounts worked out."""

    def __init__(self, bet: Bet, point: Point) -> None:
        self.bet, self.point, self.rules = bet, point, bet.terms.money
        rules, self._names = self.rules, {**bet.constants, **bet.starting}
        self.size = bet.assumed.get("bet", self.amount(rules.bet, "a bet", above_zero=True) or 1)  # money on a unit
        self.chip = self.amount(rules.chip, "a chip", above_zero=True)
        self.meter = bet.assumed.get(
            "meter", self.amount(rules.progressive.meter if rules.progressive else None, "a meter")
        )
        self.limit = self.amount(rules.cap.limit if rules.cap else None, "a cap", above_zero=True)
        # The unit of a wager with one part is its whole outlay, so a fee paid up front shrinks the bet inside it.
        self.fee_is_inside = len(bet.terms.parts) == 1

    def amount(self, expression: Expression | None, what: str, **bounds: bool) -> Number:
        """0 for a rule that is not given."""
        return evaluate(expression, self._names, checked(what, self.point, **bounds)) if expression else 0

    def governs(self, part: Part) -> bool:
        prizes = any(rule.prize or rule.meter_share for rule in part.pays)
        return bool(part.commission or self.rules.chip or prizes)

    def possible_pay(self, part: Part) -> Number:
        """The odds on whose win a fee is charged before play: those stated, or else the part's highest."""
        if not (part.commission and part.commission.up_front and part.commission.of_win):
            return 0
        if part.commission.possible_pay:
            return self.amount(part.commission.possible_pay, "a possible pay")
        pays = [evaluate(rule.pay, self._names, operators.open_number) for rule in part.pays]
        return max([0, *pays], key=self._now)

    def fee(self, part: Part, amount: Number, possible_pay: Number) -> Number:
        """The commission paid up front."""
        if not (part.commission and part.commission.up_front) or amount == 0:
            return 0
        base = self._in_chips(amount, possible_pay) if part.commission.of_win else amount
        return self._commission(part.commission, base)

    def outlay(self, amount: Number, fee: Number) -> Number:
        return amount if self.fee_is_inside else amount + fee

    def shrinkage(self) -> Number:
        """The share of a unit that is bet and not fee."""
        part = self.bet.terms.parts[0]
        amount = self.amount(part.amount, "a stake") if self.fee_is_inside else 0
        return divide(amount, amount + self.fee(part, amount, self.possible_pay(part))) if amount != 0 else 1

    def unit(self, bet: Number) -> Number:
        """The money in one unit when so much is bet: a fee paid up front comes on top of the bet."""
        return divide(bet, self.shrinkage())

    def payment(self, part: Part, amount: Number, fee: Number, pay: Number, prize: Number, share: Number) -> Payment:
        won, commission = self._in_chips(amount, pay), part.commission
        charged: Number = 0
        if commission and not commission.up_front and self._now(won) > 0:
            charged = min(self._commission(commission, won if commission.of_win else amount), won, key=self._now)
        winnings = won - charged + divide(prize, self.size)
        net = winnings + divide(share * self.meter, self.size) - fee
        outlay = self.outlay(amount, fee)
        if self._now(amount) == 0:
            message = "a part with money rules has an amount that is left open, and is now 0"
            raise InputError("not-symbolic", message, part.amount.span, "use --set to move it above 0")
        shown = divide((fee + charged) * outlay, amount + fee)
        return Payment(divide(net, amount + fee), outlay, pay, shown, prize, share, winnings)

    def over_the_cap(self, winnings: Sequence[Number]) -> list[Number]:
        """What the cap takes back from each part. The first parts are paid first; only the total matters."""
        cap = self.rules.cap
        assert cap
        room = divide(self.limit, self.size) if cap.in_money else self.limit
        named = [name for name, _ in cap.parts]
        excess: list[Number] = []
        for part, won in zip(self.bet.terms.parts, winnings, strict=True):
            counts = self._now(won) > 0 and (not named or part.name in named)
            paid = min(won, room, key=self._now) if counts else 0
            room -= paid
            excess.append(won - paid if counts else 0)
        return excess

    def _now(self, number: Number) -> Rational:
        return value_at(number, self.point)

    def _in_chips(self, amount: Number, pay: Number) -> Number:
        """The net result at odds. What is rounded down is a win, or the rest of a stake that is partly lost."""
        if not self.rules.chip or self._now(pay) <= -1 or pay == 0:
            return amount * pay
        lost = amount if self._now(pay) < 0 else 0
        return self._rounded(amount * pay + lost, self.chip, "down", self.rules.chip.span) - lost

    def _commission(self, commission: Commission, base: Number) -> Number:
        charge = base * self.amount(commission.rate, "a rate of commission", share=True)
        chip = self.amount(commission.chip, "a chip", above_zero=True) or self.chip
        if chip != 0 and commission.rounding != "exact":
            charge = self._rounded(charge, chip, commission.rounding or "up", commission.span)
        return max(charge, divide(self.amount(commission.minimum, "a minimum"), self.size), key=self._now)

    def _rounded(self, units: Number, chip: Number, direction: str, span: Span) -> Number:
        chips = divide(units * self.size, chip)
        if isinstance(chips, Quotient):
            message = "an amount that is rounded to the chip has no formula"
            raise InputError("not-symbolic", message, span, "leave the rounding out, or try values with --set")
        return divide(_ROUNDINGS[direction](chips) * chip, self.size)
