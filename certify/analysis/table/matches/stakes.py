"""One round at one size of bet, in chips; and the holdings that such rounds can lead to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor, gcd, lcm
from typing import NamedTuple

from certify.analysis.table.matches.records import Conditions
from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.money import Cashier
from certify.analysis.wagers.money_figures import supposing
from certify.analysis.wagers.settlement import net_of, stake_of
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError
from certify.evaluate.numbers import Number, value_at


class Stake(NamedTuple):
    size: Fraction
    nets: dict[Fraction, int]  # the weight of each net result
    required: Fraction  # the most that a round puts down or loses
    opening: Fraction  # what every round puts down: the stakes, with their fees

    @property
    def always_pushes(self) -> bool:
        return not any(self.nets)


def stake_at(study: Study, bet: Bet, size: Fraction, terms: Conditions) -> Stake:
    def now(number: Number) -> Fraction:
        return Fraction(value_at(number, study.point))

    if bet.terms.money.bet and terms.in_money:  # a cap, a prize or a chip does not grow with the bet
        study, bet = supposing(study, bet, "bet", bet.terms.money.bet, size)
    unit = now(Cashier(bet, study.point).unit(size)) if terms.in_money else size
    solution = study.solve(bet)
    if study.several_hands(bet, solution):
        message = f"a match needs one result a round, and with splits a round may settle `{bet.id}` on several hands"
        hint = "allow no splits, or leave out --bankroll and --goal for the normal bands"
        raise InputError("not-exact", message, bet.wager.span, hint)
    weights, _ = study.weighed(bet, solution)
    nets: Counter[Fraction] = Counter()
    required = Fraction(0)
    for settlement, weight in weights.items():
        net = unit * now(net_of(settlement))
        if terms.round_down:
            net = Fraction(floor(net))
        lines = zip(bet.wager.parts, settlement, strict=True)
        required = max(required, -net, unit * sum(now(line.amount) for part, line in lines if part.kind != "bonus"))
        nets[net] += weight
    opening = unit * sum(now(stake_of(bet, part, study.point)) for part in bet.wager.parts if part.kind == "stake")
    factor = gcd(*nets.values())
    return Stake(size, {net: nets[net] // factor for net in sorted(nets)}, required, opening)


class Holdings(NamedTuple):
    """The evenly spaced amounts from which another round is played, numbered from 0."""

    lowest: Fraction
    spacing: Fraction
    places: int

    def amount(self, place: int) -> Fraction:
        return self.lowest + place * self.spacing

    def place(self, amount: Fraction) -> int:
        """The first that holds at least so much."""
        return ceil((amount - self.lowest) / self.spacing)

    def steps(self, stake: Stake) -> dict[int, int]:
        return {int(net / self.spacing): weight for net, weight in stake.nets.items()}


def holdings_of(terms: Conditions, stakes: Iterable[Stake], required: Fraction) -> Holdings:
    nets = [net for stake in stakes for net in stake.nets]
    spacing = Fraction(gcd(*(net.numerator for net in nets)), lcm(*(net.denominator for net in nets)))
    lowest = required + (terms.bankroll - required) % spacing
    return Holdings(lowest, spacing, max(0, ceil((terms.goal - lowest) / spacing)))
