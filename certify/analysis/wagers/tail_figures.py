"""Puts right the figures of a wager some of whose pay lines are means of endlessly many."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from math import inf, isnan

from certify import numerals
from certify.analysis.figures import Exact, Figure, Undefined
from certify.analysis.records import NetResult, Tail, WagerAnalysis
from certify.analysis.wagers.settlement import Settlement, net_of, unlisted_in
from certify.evaluate.growing import Growing
from certify.evaluate.numbers import value_at

WINNINGS, LOSS, VARIANCE = "mean winnings", "mean loss", "variance"
UNDECIDED = Undefined("no exact method tells a win from a loss here; --estimate gives it")
NOT_FOUND = Undefined("it was not found: the gains and the losses each add up without bound")
_OF_THE_MEAN = (
    "expected_net",
    "house_edge",
    "house_edge_resolved",
    "element_of_risk",
    "return_to_player",
    "edge_per_roll",
)
_NONE = Fraction(0)


def with_tail(wager: WagerAnalysis, chances: Mapping[Settlement, Fraction]) -> WagerAnalysis:
    nets: dict[Fraction, Fraction] = {}
    tails = [(each, chance) for settlement, chance in chances.items() if (each := unlisted_in(settlement))]
    for settlement, chance in ((each, chance) for each, chance in chances.items() if not unlisted_in(each)):
        net = Fraction(value_at(net_of(settlement), {}))
        nets[net] = nets.get(net, _NONE) + chance
    formulas = [(each.net, chance) for each, chance in tails if isinstance(each.net, Growing)]
    if not formulas:
        return wager

    def frequency(sign: int, cannot_be: Callable[[Growing], bool]) -> Figure:
        if not all(net.sign or cannot_be(net) for net, _ in formulas):
            return UNDECIDED
        known = sum((chance for net, chance in nets.items() if (net > 0) - (net < 0) == sign), _NONE)
        return Exact(known + sum(chance for net, chance in formulas if net.sign == sign))

    def per(top: Figure, bottom: Fraction | None, if_zero: str) -> Figure:
        if top.value is None or bottom is None:
            return top if top.value is None else UNDECIDED
        return Exact(top.value / bottom) if bottom else Undefined(if_zero)

    def may_come_from_a_tail(net: Fraction) -> bool:
        return any(each.range[0] <= net <= each.range[1] and bool(net or not each.sign) for each, _ in formulas)

    win, push, loss = (
        frequency(1, lambda e: e.range[1] <= 0),
        frequency(0, lambda _: False),
        frequency(-1, lambda e: e.range[0] >= 0),
    )
    shown = {net: chance for net, chance in sorted(nets.items()) if not may_come_from_a_tail(net)}
    low, high = min(net.range[0] for net, _ in formulas), max(net.range[1] for net, _ in formulas)
    mean, square = (
        sum(m for m in moments if isinstance(m, float)) for moments in zip(*(e[1:] for e, _ in tails), strict=True)
    )
    infinite = WINNINGS if mean == inf else LOSS if mean == -inf else VARIANCE if square == inf and not mean else None
    least, most = (None if isinstance(each, float) else Exact(Fraction(each)) for each in (low, high))
    tail = Tail(Exact(1 - sum(shown.values(), _NONE)), least, most, infinite)
    wager = replace(
        wager,
        hit_frequency=win,
        push_frequency=push,
        loss_frequency=loss,
        true_odds=per(loss, win.value, "the wager never wins"),
        house_edge_resolved=per(
            wager.house_edge, None if push.value is None else 1 - push.value, "the wager always pushes"
        ),
        distribution=tuple(NetResult(Exact(net), Exact(chance)) for net, chance in shown.items()),
        tail=tail,
        notes=(*wager.notes, _in_words(tail)),
    )
    if mean:
        why = Undefined(f"infinite: there is no bound to the player's {infinite}")
        return _without_a_mean(wager, NOT_FOUND if isnan(mean) else why)
    if square:
        return replace(wager, variance=NOT_FOUND if isnan(square) else Undefined("infinite"))
    extra = sum(((Fraction(each.square) - Fraction(each.mean) ** 2) * chance for each, chance in tails), _NONE)
    return replace(wager, variance=Exact((wager.variance.value or _NONE) + extra))


def _without_a_mean(wager: WagerAnalysis, why: Undefined) -> WagerAnalysis:
    parts = tuple(
        replace(
            part,
            expected_net=why,
            lines=tuple(
                replace(e, share_of_return=why, **{"pay": why, "contribution": why} if e._unlisted else {})  # type: ignore[arg-type]
                for e in part.lines
            ),
        )
        for part in wager.parts
    )
    variance = NOT_FOUND if why is NOT_FOUND else Undefined("infinite")
    staked = why if any(part.kind == "raise" for part in parts) else wager.average_wager
    return replace(wager, parts=parts, variance=variance, average_wager=staked, **dict.fromkeys(_OF_THE_MEAN, why))  # type: ignore[arg-type]


def _in_words(tail: Tail) -> str:
    said = "The result has no bound."
    if tail.infinite:
        said += (
            f" Its {VARIANCE} is infinite."
            if tail.infinite == VARIANCE
            else f" The player's {tail.infinite} and the variance are infinite."
        )
    if tail.probability.value == 1:
        return f"{said} No single result can be listed with its exact probability."
    ends = [f"{numerals.plain(e.value)} or {word}" for e, word in ((tail.low, "more"), (tail.high, "less")) if e]
    rest = f"nets of {' and '.join(ends)}" if ends else "the rest"
    chance = numerals.probability(tail.probability.value)
    return f"{said} The distribution leaves out {rest}, whose exact probability is {chance}."
