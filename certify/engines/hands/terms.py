"""Expressions whose cards are not yet dealt: each pool is a set of places in the deal."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from certify.diagnostics import InputError, Span
from certify.engines.engine import Obstacle
from certify.engines.hands.fingerprint import fingerprint
from certify.evaluate import operators
from certify.evaluate.compiler import Slot, evaluate
from certify.evaluate.values import Value
from certify.rules import syntax
from certify.rules.syntax import Expression

ROW, COLUMN, LAST = "row", "column", "last"  # the roles that a deal can have
POOL = "$"  # in a reading, the pool that is read

Place: TypeAlias = tuple[str, int]  # a role, and which of its cards
Cards: TypeAlias = frozenset[Place]


class Reading(NamedTuple):
    """All that is read of one pool."""

    cards: Cards
    terms: frozenset[Expression]


class Contest(NamedTuple):
    """Of one value of each of two pools. If one pool holds the last cards dealt, it is `first`."""

    first: Reading
    second: Reading
    cuts: tuple[int, ...]  # that the rules make in the order of `first`: 0 just below `second`, 1 just above
    by_order: bool  # and not only for being equal


Feature: TypeAlias = Reading | Contest
_CUTS = {"<": {0}, ">=": {0}, "<=": {1}, ">": {1}, "==": {0, 1}, "!=": {0, 1}}


def readings_in(features: Iterable[Feature]) -> list[Reading]:
    return [side for each in features for side in ((each,) if isinstance(each, Reading) else (each.first, each.second))]


class Unknowns:
    """Known values and pools stand in expressions as names that no rule set can spell."""

    def __init__(self, constants: Mapping[str, Value]) -> None:
        self.values = dict(constants)
        self.pools: dict[str, Cards] = {}
        self._names: dict[Value, str] = {}

    def known(self, value: Value, span: Span) -> Expression:
        name = self._names.setdefault(value, f"={len(self._names)}")
        self.values[name] = value
        return syntax.Name(span, name)

    def pool(self, cards: Cards, span: Span) -> Expression:
        if not cards:
            return self.known((), span)
        name = POOL + " ".join(f"{role}{place}" for role, place in sorted(cards))
        self.pools[name] = cards
        return syntax.Name(span, name)

    def value_of(self, term: Expression) -> Slot:
        """None unless it is known."""
        return self.values.get(term.name) if isinstance(term, syntax.Name) else None

    def cards_of(self, term: Expression) -> Cards | None:
        if self.value_of(term) == ():
            return frozenset()
        return self.pools.get(term.name) if isinstance(term, syntax.Name) else None

    def holds(self, term: Expression) -> bool | None:
        value = self.value_of(term)
        return getattr(value, "holds", None)

    def reduced(self, node: Expression, names: Mapping[str, Expression]) -> Expression:
        """With `names` put in, pools joined, and all that does not depend on cards worked out."""
        if isinstance(node, syntax.Name):
            return names.get(node.name, node)
        node = syntax.with_children(node, lambda child: self.reduced(child, names))
        operands, operator = syntax.children(node), getattr(node, "operator", "")
        if all(name in self.values for name in syntax.free_names(node)):
            try:
                return self.known(evaluate(node, self.values, lambda value: value), node.span)
            except InputError:
                return node  # it fails when a real deal comes to it
        pools = [cards for each in operands if (cards := self.cards_of(each)) is not None]
        if len(pools) == len(operands):
            if isinstance(node, syntax.Binary) and operator == "+" and not pools[0] & pools[1]:
                return self.pool(pools[0] | pools[1], node.span)
            if isinstance(node, syntax.Call) and operator == "without" and pools[1] <= pools[0]:
                return self.pool(pools[0] - pools[1], node.span)
            if isinstance(node, syntax.Call) and operator == "len":
                return self.known(len(pools[0]), node.span)
        if isinstance(node, syntax.Conditional) and (test := self.holds(operands[0])) is not None:
            return operands[1 if test else 2]
        if isinstance(node, syntax.Logical) and self.holds(operands[0]) is (operator == "or"):
            return operands[0]
        return node

    def whole_number(self, term: Expression, what: str) -> int:
        value = self.value_of(term)
        if value is None:
            raise Obstacle.because(f"{what} depends on the cards")
        return operators.whole_number(value, 0)


class Readings:
    """Sorts what is read of the cards: by pool, and comparisons of two pools apart."""

    def __init__(self, terms: Unknowns, of_play: frozenset[str]) -> None:
        self.terms, self.of_play = terms, of_play
        self.plain: dict[Cards, set[Expression]] = {}
        self.compared: dict[tuple[Reading, Reading], set[str]] = {}  # the operators, as read from first to second

    def features(self) -> list[Feature]:
        """In an order that is the same in every process."""
        plain = {first.cards: set[Expression]() for first, _ in self.compared if has_role(first.cards, LAST)}
        readings = (Reading(cards, frozenset(terms)) for cards, terms in (plain | self.plain).items())
        comparisons = (
            Contest(*sides, tuple(sorted(set[int]().union(*map(_CUTS.__getitem__, signs)))), bool(signs - {"==", "!="}))
            for sides, signs in self.compared.items()
        )
        return [*sorted(readings, key=lambda each: sorted(each.cards)), *sorted(comparisons, key=fingerprint)]

    def _only_pool(self, term: Expression) -> Cards | None:
        names = syntax.free_names(term).difference(self.terms.values)
        return self.terms.pools.get(next(iter(names))) if len(names) == 1 else None

    def _must_fail(self, term: Expression) -> bool:
        """A name of play that is still in a reduced term has no value on this way through the phases."""
        if isinstance(term, syntax.Name):
            return term.name in self.of_play
        strict = isinstance(term, syntax.Binary | syntax.Call | syntax.Attribute | syntax.Comparison)
        return strict and any(map(self._must_fail, syntax.children(term)))

    def add(self, term: Expression) -> None:
        if self._must_fail(term):
            return
        if cards := self._only_pool(term):
            if isinstance(term, syntax.Name):
                raise Obstacle.because("cards are read one by one beside other names, as in a pay that mixes two hands")
            self.plain.setdefault(cards, set()).add(of_any_pool(term))
            return
        if isinstance(term, syntax.Comparison) and term.operator in _CUTS:
            pools = [cards for each in term.operands if not is_pool(each) and (cards := self._only_pool(each))]
            if len(pools) == 2:
                sides = [Reading(own, frozenset({of_any_pool(e)})) for own, e in zip(pools, term.operands, strict=True)]
                first, second = sorted(sides, key=lambda side: (not has_role(side.cards, LAST), sorted(side.cards)))
                sign = term.operator if first is sides[0] else term.operator.translate(str.maketrans("<>", "><"))
                self.compared.setdefault((first, second), set()).add(sign)
                return
        for child in syntax.children(term):
            self.add(child)


def of_any_pool(node: Expression) -> Expression:
    return syntax.Name(node.span, POOL) if is_pool(node) else syntax.with_children(node, of_any_pool)


def has_role(cards: Cards, role: str) -> bool:
    return any(own == role for own, _ in cards)


def places_of(cards: Cards, role: str) -> list[int]:
    return sorted(place for own, place in cards if own == role)


def is_pool(node: Expression) -> bool:
    return isinstance(node, syntax.Name) and node.name.startswith(POOL)
