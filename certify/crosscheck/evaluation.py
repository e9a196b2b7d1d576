"""Evaluates an expression by walking its syntax tree."""

from __future__ import annotations

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import TypeAlias, TypeVar

from certify.crosscheck.budget import Budget
from certify.crosscheck.functions import FUNCTIONS, OPERATORS, attribute, highest_keyed, index, is_in, subsets, without
from certify.crosscheck.poker import best_hand, kinds_held
from certify.crosscheck.values import Hand, Pool, Truth, Value, from_constant, identity, members, number, pool, truth
from certify.diagnostics import InputError, Span
from certify.rules import syntax
from certify.rules.model import Constant, Definition
from certify.rules.syntax import Expression

ABOUT_KINDS = ("holds", "highest_paid")  # they read the cards inside their first argument

T = TypeVar("T")
Names: TypeAlias = Mapping[str, Value]
# A definition's arguments and a comprehension's variable. An argument is evaluated only where it is used.
Locals: TypeAlias = Mapping[str, Callable[[], Value]]


class _Setting(dict[str, Value]):
    """The names of play while one hand is set. Rule after rule asks the same of it, so the answers are kept."""

    def __init__(self, names: Names) -> None:
        super().__init__(names)
        self.answers: dict[Hashable, Value] = {}


class Evaluator:
    def __init__(
        self, definitions: Mapping[str, Definition], constants: Mapping[str, Constant], budget: Budget
    ) -> None:
        self.definitions = definitions
        self.constants = {name: from_constant(constant) for name, constant in constants.items()}
        self.written, self.budget = constants, budget

    def value(self, node: Expression, names: Names, local: Locals | None = None) -> Value:
        self.budget.spend()
        try:
            return self._value(node, names, local or {})
        except InputError as error:
            raise error.at(node.span) from None

    def holds(self, node: Expression, names: Names) -> bool:
        return truth(self.value(node, names))

    def as_written(self, node: Expression, names: Names, tables: Container[str]) -> Constant | None:
        """The table or cell that the expression only names, with its pools in the order written."""
        if isinstance(node, syntax.Name):
            if self.is_defined(node, node.name):
                return self.as_written(self.definitions[node.name].body, names, tables)
            return self.written[node.name] if node.name in tables and node.name not in names else None
        table = self.as_written(node.operands[0], names, tables) if isinstance(node, syntax.Index) else None
        if not isinstance(table, Mapping):
            return None
        wanted = identity(self.value(syntax.children(node)[1], names))
        return next((cell for key, cell in table.items() if identity(from_constant(key)) == wanted), None)

    def _value(self, node: Expression, names: Names, local: Locals) -> Value:
        def of(operand: Expression) -> Value:
            return self.value(operand, names, local)

        match node:
            case syntax.Name(name=name):
                return local[name]() if name in local else self._named(name, names)
            case syntax.Number(value=constant) | syntax.Boolean(value=constant) | syntax.Word(text=constant):
                return from_constant(constant)
            case syntax.Call(operator=name, operands=arguments):
                if name in self.definitions:
                    return self._called(name, arguments, names, local)
                if isinstance(node, syntax.Ranked):
                    return best_hand(of(arguments[0]), node.ranking)
                if name.lower() in ABOUT_KINDS:
                    return self._about_kinds(name.lower(), arguments[0], of(arguments[1]), of)
                return FUNCTIONS[name](*map(of, arguments))
            case syntax.Binary() | syntax.Comparison() | syntax.Index():
                values = list(map(of, node.operands))
                if node.operator in ("==", "!=") and any(map(_joins_numbers, node.operands, values)):
                    raise InputError("joined-pools", "`+` joins these pools; it does not add them up")
                return OPERATORS[node.operator](*values)
            case syntax.Attribute():
                return attribute(of(node.target), node.name)
            case syntax.Logical(operator=word, operands=operands):
                return Truth((all if word == "and" else any)(truth(of(operand)) for operand in operands))
            case syntax.Unary(operator="not", operands=(operand,)):
                return Truth(not truth(of(operand)))
            case syntax.Unary(operator=sign, operands=(operand,)):
                return OPERATORS[sign](0, number(of(operand)))
            case syntax.Conditional(operands=(test, if_so, if_not)):
                return of(if_so if truth(of(test)) else if_not)
            case syntax.PoolOf():
                return pool(map(of, node.operands))
            case syntax.TupleOf():
                return tuple(map(of, node.operands))
            case syntax.HouseWay():
                return self._low_hands(node, _Setting(names), local[syntax.HAND]())
        assert isinstance(node, syntax.Comprehension)
        found: list[Value] = []
        for member in members(of(node.source)):
            inner: Locals = {**local, node.variable: partial(_itself, member)}
            if truth(self.value(node.condition, names, inner)):
                element = self.value(node.element, names, inner)
                found += members(element) if node.joins else [element]
        return pool(found)

    def _called(self, name: str, arguments: tuple[Expression, ...], names: Names, local: Locals) -> Value:
        parameters, body, _ = self.definitions[name]
        given = {p: partial(self.value, a, names, local) for p, a in zip(parameters, arguments, strict=True)}
        if not isinstance(names, _Setting):
            return self.value(body, names, given)
        # A bare argument is passed on as it is, so that a question about the same cards is known again.
        passed = [local.get(each.name, each) if isinstance(each, syntax.Name) else each for each in arguments]
        if not all(callable(each) or isinstance(each, syntax.Number | syntax.Word) for each in passed):
            return self.value(body, names, given)
        if (key := (name, *passed)) not in names.answers:
            same = {p: each for p, each in zip(parameters, passed, strict=True) if callable(each)}
            names.answers[key] = self.value(body, names, {**given, **same})
        return names.answers[key]

    def _about_kinds(self, function: str, call: Expression, other: Value, of: Callable[[Expression], Value]) -> Value:
        hand = of(call)
        assert isinstance(hand, Hand)
        held = kinds_held(of(syntax.children(call)[0]), hand.ranking)
        if function == "holds":
            return Truth(other in held)
        paid = [kind for kind in held if is_in(kind, other)]
        return highest_keyed([(kind, (index(other, kind),)) for kind in paid])[0] if paid else hand.kind

    def _low_hands(self, way: syntax.HouseWay, names: Names, hand: Value) -> Pool:
        """Goes down the rules as a dealer would."""
        whole: Locals = {syntax.HAND: partial(_itself, hand)}
        settings: list[Locals] = [
            {**whole, syntax.LOW: partial(_itself, low), syntax.HIGH: partial(without, hand, low)}
            for low in members(subsets(hand, self.value(way.size, names, whole)))
        ]

        def read(setting: Locals, *clauses: Expression | None) -> Iterator[Value]:
            return (self.value(each, names, setting) for each in clauses if each)

        for rule in way.rules:
            if rule.when and not truth(self.value(rule.when, names, whole)):
                continue
            if admitted := [each for each in settings if all(map(truth, read(each, rule.only, way.legal)))]:
                keyed = [(each[syntax.LOW](), tuple(read(each, rule.prefer, way.prefer))) for each in admitted]
                return pool(highest_keyed(keyed))
        return pool(())

    def preferred(self, rule: syntax.Preference, name: str, choices: Iterable[Value], names: Names) -> list[Value]:
        """The choices that a strategy by key leaves open."""
        only, *key = rule.operands
        admitted = [tried for choice in choices if self.holds(only, tried := {**names, name: choice})]
        if not admitted:
            raise InputError("no-choice", f"the strategy allows no choice of `{name}`", rule.span)
        return highest_keyed([(tried[name], tuple(self.value(each, tried) for each in key)) for tried in admitted])

    def _named(self, name: str, names: Names) -> Value:
        if name in self.definitions and not self.definitions[name].parameters:
            return self.value(self.definitions[name].body, names)
        if name in names:
            return names[name]
        if name in self.constants:
            return self.constants[name]
        raise InputError("no-value-yet", f"`{name}` has no value yet")

    def is_defined(self, node: Expression, name: str) -> bool:
        """A bare name is not the function of the same spelling."""
        return name in self.definitions and not (isinstance(node, syntax.Name) and self.definitions[name].parameters)

    def reads(self, *nodes: Expression | None, local: Mapping[str, frozenset[str]] | None = None) -> frozenset[str]:
        """Every name that the text of these expressions mentions, through their definitions."""
        local = local or {}
        found: set[str] = set()
        for node in filter(None, nodes):
            match node:
                case syntax.Name(name=name) if name in local:
                    found |= local[name]
                case syntax.Name(name=name) | syntax.Call(operator=name) if self.is_defined(node, name):
                    parameters, body, _ = self.definitions[name]
                    arguments = [self.reads(argument, local=local) for argument in syntax.children(node)]
                    found |= self.reads(body, local=dict(zip(parameters, arguments, strict=True)))
                case syntax.Name(name=name):
                    found.add(name)
                case syntax.HouseWay():
                    own = dict.fromkeys((syntax.LOW, syntax.HIGH), frozenset[str]())
                    found |= self.reads(*syntax.children(node), local={**local, **own})
                case syntax.Comprehension():
                    found |= self.reads(node.source, local=local)
                    found |= self.reads(node.condition, node.element, local={**local, node.variable: frozenset()})
                case _:
                    found |= self.reads(*syntax.children(node), local=local)
        return frozenset(found)


def leaves_open(strategy: Mapping[str, Expression], name: str) -> bool:
    """Whether the player may still have something to decide. A strategy by key leaves its ties."""
    return name not in strategy or isinstance(strategy[name], syntax.Preference)


def the_one(holding: Iterable[T], otherwise: list[T], match_first: bool, span: Span) -> T:
    """The case or pay rule that applies. With `match: first` the later conditions are not even read."""
    found = []
    for rule in holding:
        found.append(rule)
        if match_first:
            break
    if len(found) > 1:
        raise InputError("overlap", "more than one of these holds", span)
    if not found and not otherwise:
        raise InputError("gap", "none of these holds", span)
    return (found or otherwise)[0]


def _itself(value: Value) -> Value:
    return value


def _joins_numbers(node: Expression, value: Value) -> bool:
    joined = value.members if isinstance(node, syntax.Binary) and isinstance(value, Pool) else ()
    return any(isinstance(member, int | Fraction) for member in joined)
