"""A wager's money rules in words, its edge at other sizes of bet, and a progressive's break-even meter."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from certify import numerals
from certify.analysis.figures import Figure, Undefined
from certify.analysis.records import BetSize, Progressive
from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.money import Cashier
from certify.analysis.wagers.pay_lines import mean_of
from certify.analysis.wagers.settlement import Settlement, basis_at, net_of
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError
from certify.evaluate.numbers import Number, divide, total, value_at
from certify.rules import syntax
from certify.rules.model import Part, Rational

_MULTIPLES = (1, 2, 5, 10, 100)  # of the bet, where the rule set lists no sizes
_MOST_STEPS = 40
_LEAP = 1000  # by which a meter grows while best play ignores it


class _LongRun(NamedTuple):
    """Means over a round, summed over its hands."""

    net: Number
    share: Number  # of the meter
    jackpot: Number  # the chance that all of it is won
    slope: Number  # the net that one more of money on the meter adds


def supposing(study: Study, bet: Bet, key: str, written: syntax.Expression, value: Rational) -> tuple[Study, Bet]:
    """The bet with another `bet` or `meter`. Where that is an option, all that reads the option follows."""
    if isinstance(written, syntax.Name) and written.name in study.rules.options.keys() - bet.starting.keys():
        still_open = [path for path in study.symbolic if path != written.name]
        other = study.varied(assumed={**study.assumed, written.name: value}, symbolic=still_open)
        if bet.id not in other.bets:
            raise InputError("unknown-wager", f"the wager is not offered at {numerals.plain(value)}", written.span)
        return other, other.bets[bet.id]
    return study, replace(bet, assumed={**bet.assumed, key: value})


def _run(study: Study, bet: Bet) -> _LongRun:
    weights, scale = study.weighed(bet, study.solve(bet), for_means=True)
    cashier = Cashier(bet, study.point)

    def share(settlement: Settlement) -> Number:
        return total(line.payment.meter_share for line in settlement if line.payment)

    shares = [(share(each), weight) for each, weight in weights.items()]
    mean_share = mean_of(shares, scale)
    return _LongRun(
        net=mean_of(((net_of(each), weight) for each, weight in weights.items()), scale),
        share=mean_share,
        jackpot=mean_of(((int(value_at(each, study.point) == 1), weight) for each, weight in shares), scale),
        slope=divide(mean_share * cashier.shrinkage(), cashier.size),
    )


def by_bet_size(study: Study, bet: Bet) -> tuple[BetSize, ...]:
    """At the sizes listed. Without a list, at a few multiples of the bet, if the edge differs among them."""
    cashier, rules = Cashier(bet, study.point), bet.terms.money
    if not rules.bet or (rules.progressive and not rules.bet_sizes):  # a meter is played for at one price
        return ()
    listed = [value_at(cashier.amount(size, "a bet", above_zero=True), study.point) for size in rules.bet_sizes]
    stated = value_at(cashier.size, study.point)
    rows = []
    for size in sorted({stated, *(listed or (stated * times for times in _MULTIPLES))}):
        figure = study.figure(size)
        try:
            other, same = supposing(study, bet, "bet", rules.bet, size)
            loss = -_run(other, same).net
            unit = Cashier(same, other.point).unit(size)
            edge = divide(loss, basis_at(same, other.point))
            rows.append(BetSize(figure, other.figure(edge), other.figure(loss * unit)))
        except InputError as error:
            unknown = Undefined(error.diagnostic.message)
            rows += [BetSize(figure, unknown, unknown)] if listed else []
    return tuple(rows) if listed or len({row.house_edge.value for row in rows}) > 1 else ()


def progressive(study: Study, bet: Bet) -> Progressive | None:
    """In the long run the meter pays out all that goes in: each contribution, and a seed after each jackpot."""
    rules = bet.terms.money.progressive
    if not rules:
        return None
    if study.several_hands(bet, study.solve(bet)):
        message = f"`{bet.id}` is settled on each split hand, so one round could win its meter twice"
        raise InputError("not-exact", message, rules.meter.span, "make the meter a wager with `first_hand: true`")
    cashier, run = Cashier(bet, study.point), _run(study, bet)
    staked = total(cashier.amount(part.amount, "a stake") for part in _feeding(bet)) * cashier.size
    fed = staked * cashier.amount(rules.contribution, "a contribution", share=True)
    fed += run.jackpot * cashier.amount(rules.seed, "a seed")
    average: Figure = Undefined("the meter is never won")
    edge = average
    if value_at(run.share, study.point) != 0:
        meter = divide(fed, run.share)
        average = study.figure(meter)
        edge = study.figure(divide(run.slope * (cashier.meter - meter) - run.net, basis_at(bet, study.point)))
    even = _break_even(study, bet, rules.meter, value_at(cashier.meter, study.point))
    return Progressive(study.figure(cashier.meter), even, study.figure(run.jackpot), average, edge)


def _feeding(bet: Bet) -> list[Part]:
    """The stakes that can win the meter; all of them, where only a raise or a bonus can."""
    stakes = [part for part in bet.terms.parts if part.kind == "stake"]
    return [part for part in stakes if any(rule.meter_share for rule in part.pays)] or stakes


def _break_even(study: Study, bet: Bet, written: syntax.Expression, meter: Rational) -> Figure:
    """Under one way to play the net is a line in the meter. Go to its zero and solve again, until the net is 0."""
    for _ in range(_MOST_STEPS):
        try:
            other, same = supposing(study, bet, "meter", written, meter)
            run = _run(other, same)
        except InputError as error:
            return Undefined(error.diagnostic.message)
        net, slope = value_at(run.net, other.point), value_at(run.slope, other.point)
        if net > 0 and (meter == 0 or slope == 0):
            return Undefined("the player has the edge without the meter")
        if slope != 0 and net == 0:
            return other.figure(meter - divide(run.net, run.slope))
        if slope == 0 and not other.solve(same).plan.has_choices:
            return Undefined("the meter is never won")
        meter = max(Fraction(0), meter - Fraction(net) / slope) if slope else (meter + 1) * _LEAP
    return Undefined("no meter was found at which the edge is 0")


def money_rules(study: Study, bet: Bet, *, solved: bool = True) -> Iterator[str]:
    cashier, rules = Cashier(bet, study.point), bet.terms.money

    def said(number: Number) -> str:
        return numerals.plain(value_at(number, study.point))

    def read(expression: syntax.Expression | None, times: int = 1) -> str:
        return said(cashier.amount(expression, "an amount") * times)

    split = study.round_of(bet).program.splits and (not solved or study.several_hands(bet, study.solve(bet)))
    if rules.bet:
        yield f"The bet is {said(cashier.size)} on each unit."
    if rules.chip:
        yield f"A win at odds is rounded down to a multiple of {said(cashier.chip)}."
    for part in bet.terms.parts:
        if not (fee := part.commission):
            continue
        base = "the bet" if not fee.of_win else "the possible win" if fee.up_front else "the win"
        words = f"A commission of {read(fee.rate, 100)}% of {base}"
        words += f" on `{part.name}`" if len(bet.terms.parts) > 1 else ""
        if (chip := fee.chip or rules.chip) and fee.rounding != "exact":
            way = "to the nearest" if fee.rounding == "nearest" else f"{fee.rounding or 'up'} to a"
            words += f", rounded {way} multiple of {read(chip)}{'' if fee.minimum else ','}"
        words += f", at least {read(fee.minimum)}," if fee.minimum else ""
        if not fee.up_front:
            yield f"{words} is taken from each win at odds."
        else:
            counted = "The unit is the bet plus this fee" if cashier.fee_is_inside else "It counts in the amount staked"
            yield f"{words} is paid up front and never returned. {counted}."
    if rules.cap:
        parts = " and ".join(f"`{name}`" for name, _ in rules.cap.parts)
        limit = said(cashier.limit) + ("" if rules.cap.in_money else " units")
        save = ", not counting the meter" if rules.progressive else ""
        whose = "Each hand's" if split else "A round's"
        yield f"{whose} winnings{f' on {parts}' if parts else ''} are limited to {limit} in all{save}."
    if split:
        yield "Money rules apply to each split hand on its own, never to the round's total."
    if rules.progressive:
        yield (
            f"The meter stands at {said(cashier.meter)}. It gains {read(rules.progressive.contribution, 100)}% of each"
            f" bet, falls by each share paid, and starts again at {read(rules.progressive.seed)} once all of it is won."
        )
