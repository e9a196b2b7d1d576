"""Evaluates expressions for a batch. The interpreter does each operation, once for each distinct input.

Operands are worked out for every round, whether it needs them or not. So an error is a value, raised only when it is
used: `n > 0 and 1 / n < 2` means what it does in the interpreter.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any

from certify.crosscheck.evaluation import Evaluator, Names
from certify.crosscheck.simulator.columns import Column, Register, alike_if_few
from certify.crosscheck.values import Value
from certify.diagnostics import Diagnostic, InputError
from certify.rules import syntax
from certify.rules.syntax import Expression


@dataclass(frozen=True)
class Failure:
    problem: tuple[str, str]  # its code and message
    diagnostic: Diagnostic = field(compare=False)


def used(value: Any) -> Any:
    if type(value) is Failure:
        raise InputError(*value.problem, value.diagnostic.span, value.diagnostic.hint)
    return value


def _attempted(function: Callable[..., Value], *operands: Any) -> Value | Failure:
    try:
        return function(*operands)
    except InputError as error:
        return Failure((error.diagnostic.code, error.diagnostic.message), error.diagnostic)


@dataclass(frozen=True, eq=False)
class Term:
    """An operation on other terms; or, without a function, a name that play sets, as it stands."""

    reads: frozenset[str]
    function: Callable[..., Any] | None = None
    operands: tuple[Term, ...] = ()


class Terms:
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

    def columns(self, terms: Sequence[Term], names: Mapping[str, Column], rounds: int) -> list[Column]:
        read = {name for term in terms for name in term.reads if name in names}
        few = alike_if_few([names[name] for name in read], rounds) if any(t.operands for t in terms) else None
        if few:
            names, rounds = {name: names[name].take(few[0]) for name in read}, len(few[0])
        found: dict[Term, Column] = {}

        def column(term: Term) -> Column:
            if term not in found and term.function:
                operands = [column(each) for each in term.operands]
                found[term] = self.register.apply(term, term.function, operands, rounds)
            elif term not in found:
                (name,) = term.reads
                found[term] = names[name] if name in names else self.register.filled(None, rounds)
            return found[term]

        columns = [column(term).take(few[1]) if few else column(term) for term in terms]
        found.clear()  # `column` refers to itself, so they would otherwise wait for the garbage collector
        return columns

    def _term(self, node: Expression, arguments: Mapping[str, Term]) -> Term:
        definitions = self.evaluator.definitions
        match node:
            case syntax.Name(name=name) if name in arguments:
                return arguments[name]
            case syntax.Name(name=name) | syntax.Call(operator=name) if name in definitions:
                given = [self._term(each, arguments) for each in syntax.children(node)]
                return self._term(definitions[name].body, dict(zip(definitions[name].parameters, given, strict=True)))
            case syntax.Compound() | syntax.Attribute():
                operands = [self._term(each, arguments) for each in syntax.children(node)]
                places = count()
                bare = syntax.with_children(node, lambda child: syntax.Name(child.span, str(next(places))))
                return self._operation(bare, [], {str(place): each for place, each in enumerate(operands)})
            case syntax.Comprehension():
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
