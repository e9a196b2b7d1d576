"""Keeps a counter as its remainder, where nothing else of it is read: odd or even, every third roll."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import lcm

from certify.play.program import Branch, Instruction, Let, expressions_of
from certify.play.round import Round
from certify.rules import syntax
from certify.rules.syntax import Expression

RESIDUES = "counters kept as remainders"
_OWN_UPDATE, _WHOLE = 1, 0  # as moduli: any will do; none will


def _moduli(node: Expression, name: str, around: int) -> Iterator[int]:
    """For each mention of the name, the modulus that it is read under."""
    children, inner = syntax.children(node), _WHOLE
    if isinstance(node, syntax.Name) and node.name == name:
        yield around
    elif isinstance(node, syntax.Binary) and node.operator in ("+", "-"):
        inner = around
    elif isinstance(node, syntax.Binary) and node.operator == "%" and isinstance(children[1], syntax.Number):
        inner = int(children[1].value) if children[1].value.denominator == 1 else _WHOLE
    for place, child in enumerate(children):
        yield from _moduli(child, name, around if place and isinstance(node, syntax.Conditional) else inner)


def _with_lets(step: Instruction, change: Callable[[Let], Let]) -> Instruction:
    if isinstance(step, Branch):
        return step._replace(exits=tuple(arm._replace(lets=tuple(map(change, arm.lets))) for arm in step.exits))
    return change(step) if isinstance(step, Let) else step


def _modulus(round_: Round, name: str) -> int:
    def blanked(let: Let) -> Let:
        return Let(name, syntax.Number(let.value.span, 0)) if let.name == name else let

    read = [each for step in round_.program.instructions for each in expressions_of(_with_lets(step, blanked))]
    return lcm(
        *(each for let in round_.program.lets if let.name == name for each in _moduli(let.value, name, _OWN_UPDATE)),
        *(each for expression in (*read, *round_.reads) for each in _moduli(expression, name, _WHOLE)),
    )


def as_remainders(round_: Round, counters: Sequence[str]) -> Round | None:
    moduli = {name: modulus for name in counters if (modulus := _modulus(round_, name)) > 1}
    if not moduli or round_.program.choice_ahead:  # a strategy chart would show the remainder as the counter
        return None

    def reduced(let: Let) -> Let:
        if let.name not in moduli:
            return let
        span = let.value.span
        return Let(let.name, syntax.Binary(span, "%", (let.value, syntax.Number(span, moduli[let.name]))))

    told = ", ".join(f"`{name}` modulo {modulus}" for name, modulus in moduli.items())
    program = replace(round_.program, instructions=[_with_lets(each, reduced) for each in round_.program.instructions])
    return round_._replace(program=program, shortcuts=(*round_.shortcuts, (RESIDUES, told)), for_these_reads=True)
