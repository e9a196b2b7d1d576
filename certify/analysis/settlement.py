"""What a bet pays at each end of a graph. This is the only layer that a change of pays must redo."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from certify.analysis.bets import Bet
from certify.diagnostics import InputError
from certify.evaluate import operators
from certify.evaluate.compiler import Compiler, State, Test, evaluate
from certify.evaluate.numbers import Number, Point, value_at
from certify.evaluate.values import Value, from_constant, show
from certify.graph.nodes import Graph
from certify.graph.replay import shown_by_example
from certify.graph.selection import selector
from certify.rules.definitions import written_out
from certify.rules.model import OUTCOME, Part, PayRule
from certify.rules.syntax import Expression

UNSETTLED = -1


class Line(NamedTuple):
    """How one part is settled."""

    rule: int  # a place in the part's pays, or UNSETTLED
    keys: tuple[Value, ...]  # of the tables that the pay was read from
    pay: Number
    amount: Number


Settlement = tuple[Line, ...]  # one for each part


def net_of(settlement: Settlement) -> Number:
    return sum(line.pay * line.amount for line in settlement)


def stake_of(bet: Bet, part: Part, point: Point) -> Number:
    amount = written_out(part.amount, bet.rules.definitions)
    return evaluate(amount, {**bet.constants, **bet.starting}, lambda value: _amount(value, part, point))


def fixed_names(bet: Bet, graph: Graph) -> dict[str, Value]:
    """The constants of a bet, with the starting values that play never changes."""
    assigned = graph.player.program.assigned
    return {**bet.constants, **{name: value for name, value in bet.starting.items() if name not in assigned}}


def settle(bet: Bet, graph: Graph, point: Point) -> dict[int, Settlement]:
    slots, constants = graph.player.layout.slots, fixed_names(bet, graph)
    parts = [_settler(bet, part, slots, constants, point) for part in bet.wager.parts]
    settled = {}
    for end in graph.ends:
        state = graph.state(end)
        try:
            settled[end] = tuple([part(state) for part in parts])
        except InputError as error:
            raise shown_by_example(error.noting(f"for wager `{bet.id}`"), graph, end) from None
    return settled


def _amount(value: Value, part: Part, point: Point) -> Number:
    amount = operators.open_number(value)
    if value_at(amount, point) < 0:
        raise InputError("bad-amount", f"a {part.kind} cannot be {show(amount)}", None, "an amount is 0 or more")
    return amount


def _settler(
    bet: Bet, part: Part, slots: Mapping[str, int], constants: Mapping[str, Value], point: Point
) -> Callable[[State], Line]:
    keys: list[Value] = []
    compiler, noting_keys = Compiler(slots, constants), Compiler(slots, constants, keys)

    def plain(expression: Expression) -> Expression:
        return written_out(expression, bet.rules.definitions)

    def test(rule: PayRule) -> Test | None:
        if rule.outcome is None:
            return compiler.test(plain(rule.when)) if rule.when else None
        outcome, slot = from_constant(rule.outcome), slots[OUTCOME]
        return lambda state: bool(state[slot] == outcome)

    def pay(value: Value) -> Number:
        odds = operators.open_number(value)
        if part.kind == "bonus" and value_at(odds, point) < 0:
            hint = "pay `push` where no bonus is due, or make the part a `stake` or a `raise`"
            raise InputError("negative-bonus", f"a bonus is never at risk, so it cannot pay {show(odds)}", None, hint)
        return odds

    stake = stake_of(bet, part, point) if part.kind == "stake" else None
    amount_in = compiler.reading(plain(part.amount), lambda value: _amount(value, part, point))
    spans = [rule.span for rule in part.pays]
    select = selector(list(map(test, part.pays)), spans, part.match_first, "pay line", part.span)
    pays = [noting_keys.reading(plain(rule.pay), pay) for rule in part.pays]

    def settled(state: State) -> Line:
        amount = amount_in(state) if stake is None else stake
        if amount == 0:
            return Line(UNSETTLED, (), 0, 0)
        rule = select(state)
        keys.clear()
        odds = pays[rule](state)
        return Line(rule, tuple(dict.fromkeys(keys)), odds, amount)

    return settled
