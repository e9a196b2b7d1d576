"""Evaluates expressions for a batch. The interpreter does each operation, once for each distinct input.

Operands are worked out for every round, whether it needs them or not. So an error is a value, raised only when it is
used: `n > 0 and 1 / n < 2` means what it does in the interpreter.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from certify.crosscheck.evaluation import ABOUT_KINDS, Evaluator, Names
from certify.crosscheck.simulator.columns import Column, Grouped, Register, aligned, alike_if_few, grouped
from certify.crosscheck.values import Value
from certify.diagnostics import Diagnostic, InputError
from certify.rules import syntax
from certify.rules.syntax import Expression


@dataclass(frozen=True)
class Failure:
    diagnostic: Diagnostic


def used(value: Any) -> Any:
    if type(value) is Failure:
        problem = value.diagnostic
        raise InputError(problem.code, problem.message, problem.span, problem.hint)
    return value


def _attempted(function: Callable[..., Value], *operands: Any) -> Value | Failure:
    try:
        return function(*operands)
    except InputError as error:
        return Failure(error.diagnostic)


@dataclass(frozen=True, eq=False)
class Term:
    """An operation on other terms; or, without a function, a name that play sets, as it stands."""

    reads: frozenset[str]
    function: Callable[..., Any] | None = None
    operands: tuple[Term, ...] = ()


class BatchCompiler:
    """`played` are the names that play may set. Equal expressions get one term, however they were reached."""

    def __init__(self, evaluator: Evaluator, register: Register, played: frozenset[str], fixed: Names) -> None:
        self.evaluator, self.register, self.played, self.fixed = evaluator, register, played, fixed
        self._terms: dict[Hashable, Term] = {}
        self._written: dict[int, Term] = {}

    def of(self, node: Expression) -> Term:
        if id(node) not in self._written:
            self._written[id(node)] = self._term(node, {})
        return self._written[id(node)]

    def name(self, name: str) -> Term:
        return self._terms.setdefault(name, Term(frozenset({name})))

    def joined(self, label: Hashable, function: Callable[..., Any], operands: Sequence[Term]) -> Term:
        reads = frozenset[str]().union(*(operand.reads for operand in operands))
        return self._terms.setdefault((label, *operands), Term(reads, function, tuple(operands)))

    def preferred(self, rule: syntax.Preference, name: str, allowed: Term) -> Term:
        names = sorted((self.evaluator.reads(rule) - {name}) & self.played)

        def left(choices: tuple[Value, ...], *operands: Any) -> tuple[Value, ...]:
            known = {name: each for name, each in zip(names, operands, strict=True) if each is not None}
            return tuple(self.evaluator.preferred(rule, name, choices, {**self.fixed, **known}))

        return self.joined((rule, name), left, [allowed, *map(self.name, names)])

    def evaluated(self, terms: Sequence[Term], names: Mapping[str, Column], rounds: int) -> list[Grouped]:
        read = [name for name in names if any(name in term.reads for term in terms)]
        columns = [names[name] for name in read]
        if few := alike_if_few(columns, rounds):
            known = {name: Grouped(few[1], column.take(few[0])) for name, column in zip(read, columns, strict=True)}
        else:
            known = dict(zip(read, map(grouped, columns), strict=True))
        found = {self.name(name): each for name, each in known.items()}
        every = np.zeros(rounds, dtype=np.intp)
        return [self._evaluated(term, found, every) for term in terms]

    def _evaluated(self, term: Term, found: dict[Term, Grouped], every: Column) -> Grouped:
        """`every` sorts all rounds into one kind."""
        if term.function and term not in found:
            operands = [self._evaluated(each, found, every) for each in term.operands]
            kinds, codes = aligned(operands) if operands else (every, [])
            found[term] = Grouped(kinds, self.register.apply(term, term.function, codes, len(codes[0]) if codes else 1))
        return found.get(term) or Grouped(every, self.register.filled(None, 1))

    def _term(self, node: Expression, arguments: Mapping[str, Term]) -> Term:
        definitions = self.evaluator.definitions
        match node:
            case syntax.Name(name=name) if name in arguments:
                return arguments[name]
            case syntax.Name(name=name) | syntax.Call(operator=name) if self.evaluator.is_defined(node, name):
                given = [self._term(each, arguments) for each in syntax.children(node)]
                return self._term(definitions[name].body, dict(zip(definitions[name].parameters, given, strict=True)))
            case syntax.Compound() | syntax.Attribute() if getattr(node, "operator", "").lower() not in ABOUT_KINDS:
                operands = [self._term(each, arguments) for each in syntax.children(node)]
                places = count()
                bare = syntax.with_children(node, lambda child: syntax.Name(child.span, str(next(places))))
                return self._operation(bare, [], {str(place): each for place, each in enumerate(operands)})
            case syntax.Comprehension() | syntax.HouseWay() | syntax.Call():
                if isinstance(node, syntax.Comprehension):  # several may go through one pool that is slow to make
                    arguments = {**arguments, "0": self._term(node.source, arguments)}
                    node = replace(node, source=syntax.Name(node.source.span, "0"))
                inner = {name: arguments[name] for name in sorted(syntax.free_names(node)) if name in arguments}
                read = self.evaluator.reads(node, local=dict.fromkeys(inner, frozenset()))
                return self._operation(node, sorted(read & self.played), inner)
        return self._operation(node, sorted(self.evaluator.reads(node) & self.played), {})

    def _operation(self, node: Expression, names: Sequence[str], local: Mapping[str, Term]) -> Term:
        def value(*operands: Any) -> Value:
            known = {name: each for name, each in zip(names, operands, strict=False) if each is not None}
            given = {name: partial(used, each) for name, each in zip(local, operands[len(names) :], strict=True)}
            return self.evaluator.value(node, {**self.fixed, **known}, given)

        return self.joined((node, *local), partial(_attempted, value), [*map(self.name, names), *local.values()])
