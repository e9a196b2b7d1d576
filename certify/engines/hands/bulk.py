"""Evaluates an expression for a whole table of hands at once.

Pools of cards, tuples and comprehensions stay in arrays. Anything else is done by the ordinary evaluator, once for each
distinct input: a function of the ranks, for one, meets only the distinct sets of ranks.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from certify.engines.hands.columns import (
    FAILED,
    FIRST_CARD,
    NO,
    YES,
    Catalogue,
    Column,
    Listed,
    Members,
    Pools,
    Tuples,
    is_constant,
    repeated,
    size_of,
    taken,
)
from certify.engines.hands.compiled import Array, summed
from certify.engines.hands.deck import NumberedDeck
from certify.engines.hands.terms import POOL
from certify.evaluate import operators
from certify.evaluate.compiler import Compiler, Slot, evaluate
from certify.evaluate.rankings import Ranking, ranking_of
from certify.evaluate.values import FALSE, TRUE, Card, Ordered, Value
from certify.rules import syntax
from certify.rules.syntax import Expression
from certify.rules.vocabulary import SUITS

_MOST_TABULATED = 5  # cards in a part of a hand
_MOST_COUNTED = 15  # cards of a pool, and distinct attributes, whose counts fit one word
_SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1), "==": (0,), "!=": (-1, 1)}


@dataclass(eq=False)
class _Term:
    """Expressions that differ only in the names of their variables are one term."""

    node: Expression
    operands: tuple[_Term, ...]
    variables: frozenset[str]
    variable: str = ""  # that a comprehension binds


class Found(NamedTuple):
    column: Column
    failed: Array | None = None  # where it has an error, and the column means nothing

    def at(self, places: Array) -> Found:
        return Found(taken(self.column, places), None if self.failed is None else self.failed.take(places))


@dataclass(eq=False)
class _Scope:
    """Some places of the outer scope: those where a condition holds, or one for each item of a comprehension."""

    size: int
    outer: _Scope | None = None
    places: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    bound: dict[str, Column] = field(default_factory=dict)
    found: dict[_Term, Found] = field(default_factory=dict)

    def where(self, places: Array) -> _Scope:
        return self if len(places) == self.size else _Scope(len(places), self, places)


class Bulk:
    """For one thread."""

    def __init__(self, deck: NumberedDeck, cards: Sequence[Card], constants: Mapping[str, Value]) -> None:
        self.deck, self.constants, self.catalogue = deck, constants, Catalogue(cards)
        self._terms: dict[Hashable, _Term] = {}
        self._roots: dict[Expression, _Term] = {}
        self._tables: dict[tuple[Hashable, int], Found | None] = {}
        self._functions: dict[_Term, Callable[..., Value]] = {}
        self._size = 0  # of the hands being read
        self._renamed = {card for card, to in zip(cards, deck.renamings.T, strict=False) if to.min() < to.max()}

    def read(self, expressions: Sequence[Expression], hands: Array) -> Iterator[Found]:
        """Each reads `POOL`, which is each of the hands in turn."""
        scope, self._size = _Scope(len(hands), bound={POOL: Pools(hands)}), hands.shape[1]
        for each in expressions:
            if each not in self._roots:
                self._roots[each] = self._term(each, {})
            yield self._found(self._roots[each], scope)

    def numbers(self, found: Found) -> Array:
        numbers = self.catalogue.listed(found.column).numbers
        return numbers if found.failed is None else np.where(found.failed, FAILED, numbers)

    def names_a_suit(self, value: Slot) -> bool:
        """One hand stands for all its forms, so it cannot answer for which suit is which."""
        if type(value) in (tuple, Ordered):
            return any(map(self.names_a_suit, operators.members(value)))
        return value in self._renamed or (value in SUITS and any(card.suit == value for card in self._renamed))

    def _term(self, node: Expression, names: Mapping[str, str]) -> _Term:
        variable, key = "", node
        if isinstance(node, syntax.Comprehension):
            variable = f"#{_nesting(node)}"
            inner = (self._term(each, {**names, node.variable: variable}) for each in (node.condition, node.element))
            operands = (self._term(node.source, names), *inner)
            variables = operands[0].variables | (operands[1].variables | operands[2].variables) - {variable}
            return self._terms.setdefault((node.joins, operands), _Term(node, operands, variables, variable))
        if isinstance(node, syntax.Name) and (node.name in names or node.name == POOL):
            key = replace(node, name=names.get(node.name, POOL))
            return self._terms.setdefault(key.name, _Term(key, (), frozenset({key.name})))
        operands, places = tuple(self._term(each, names) for each in syntax.children(node)), count()
        key = syntax.with_children(node, lambda each: syntax.Name(each.span, f"@{next(places)}"))
        variables = frozenset[str]().union(*(each.variables for each in operands))
        return self._terms.setdefault((key, operands), _Term(key, operands, variables))

    def _found(self, term: _Term, scope: _Scope) -> Found:
        if term not in scope.found:
            inherited = scope.outer and _is_better_outside(term, scope)
            found = self._found(term, scope.outer).at(scope.places) if scope.outer and inherited else None
            scope.found[term] = found or self._from_a_table(term, scope) or self._worked_out(term, scope)
        return scope.found[term]

    def _variable(self, name: str, scope: _Scope) -> Column:
        return self._found(self._terms[name], scope).column

    def _from_a_table(self, term: _Term, scope: _Scope) -> Found | None:
        if len(term.variables) != 1 or not term.operands:
            return None
        (name,) = term.variables
        return self._by_class(term, self._variable(name, scope), lambda part: self._alone(term, name, part))

    def _alone(self, term: _Term, name: str, part: Pools) -> Found:
        return self._found(term, _Scope(len(part.cards), bound={name: part}))

    def _by_class(self, what: Hashable, part: Column, work: Callable[[Pools], Found]) -> Found | None:
        """What is read of a few of a hand's cards is worked out once for each of their own suit classes."""
        if not isinstance(part, Pools) or not 0 < (size := part.cards.shape[1]) < min(self._size, _MOST_TABULATED + 1):
            return None
        classes = self.deck.classes(size)
        if (what, size) not in self._tables:
            self._size, whole = size, self._size
            found, self._size = work(Pools(classes.cards)), whole
            self._tables[what, size] = found if self._is_symmetric(found.column) else None
        if not (table := self._tables[what, size]):
            return None
        part.classes = classes.of(part.cards) if part.classes is None else part.classes
        return table.at(part.classes) if part.classes.min(initial=0) >= 0 else None

    def _is_symmetric(self, column: Column) -> bool:
        if isinstance(column, Tuples):
            return all(map(self._is_symmetric, column.places))
        values = self.catalogue.values
        return isinstance(column, Listed) and not any(self.names_a_suit(values[n]) for n in np.unique(column.numbers))

    def _worked_out(self, term: _Term, scope: _Scope) -> Found:
        node = term.node
        if isinstance(node, syntax.Name) and node.name in scope.bound:
            return Found(scope.bound[node.name])
        if not term.operands:
            constant = partial(evaluate, node, self.constants, lambda value: value)
            number = self.catalogue.once_each(term, np.zeros((1, 1), np.int64), lambda _: constant()).numbers[0]
            return _checked(repeated(number, scope.size))
        if isinstance(node, syntax.Comprehension):
            return self._comprehension(term, node.joins, scope)
        if isinstance(node, syntax.Conditional):
            return self._conditional(term, scope)
        if isinstance(node, syntax.Logical):
            return self._logical(term, node.operator == "or", scope)
        operands = [self._found(each, scope) for each in term.operands]
        columns = [each.column for each in operands]
        found = self._in_arrays(node, columns) or _checked(self.catalogue.applied(node, self._function(term), *columns))
        return Found(found.column, _any(found.failed, *(each.failed for each in operands)))

    def _function(self, term: _Term) -> Callable[..., Value]:
        if term not in self._functions:
            evaluator = Compiler({f"@{place}": place for place in range(len(term.operands))}, {}).value(term.node)
            self._functions[term] = lambda *values: evaluator(values)
        return self._functions[term]

    def _truths(self, term: _Term, scope: _Scope) -> tuple[Array, Array, Array | None]:
        """The places where it holds and where it does not, and whether each has failed."""
        column, failed = self._found(term, scope)
        numbers = self.catalogue.listed(column).numbers
        if numbers.min(initial=NO) < NO or numbers.max(initial=YES) > YES:
            numbers = self.catalogue.applied("holds", lambda v: TRUE if operators.holds(v) else FALSE, column).numbers
            failed = _any(failed, numbers == FAILED)
        numbers = numbers if failed is None else np.where(failed, FAILED, numbers)
        return np.flatnonzero(numbers == YES), np.flatnonzero(numbers == NO), failed

    def _conditional(self, term: _Term, scope: _Scope) -> Found:
        *sides, failed = self._truths(term.operands[0], scope)
        ways = zip(sides, term.operands[1:], strict=True)
        parts = [(own, self._found(way, scope.where(own))) for own, way in ways if own is not None and len(own)]
        if len(parts) == 1 and failed is None:
            return parts[0][1]
        merged = self.catalogue.merged([(own, each.column) for own, each in parts], scope.size)
        return Found(merged, _any(failed, *(_spread(each.failed, own, scope.size) for own, each in parts)))

    def _logical(self, term: _Term, deciding: bool, scope: _Scope) -> Found:
        numbers, open_ = np.full(scope.size, NO if deciding else YES, np.int32), np.arange(scope.size)
        failed = None
        for each in term.operands:
            holding, others, failing = self._truths(each, scope.where(open_))
            failed = _any(failed, _spread(failing, open_, scope.size))
            numbers[open_.take(holding if deciding else others)] = YES if deciding else NO
            if not len(open_ := open_.take(others if deciding else holding)):
                break
        return Found(Listed(numbers), failed)

    def _comprehension(self, term: _Term, joins: bool, scope: _Scope) -> Found:
        source, condition, element = term.operands
        column, failed = self._found(source, scope)
        (items, owners, _), refused = self.catalogue.as_items(column)
        each = _Scope(len(owners), scope, owners, {term.variable: items})
        kept, _, failing = self._truths(condition, each)
        failed = _any(failed, refused, _spread(failing, owners, scope.size))
        (items, failing), owners = self._found(element, each.where(kept)), owners.take(kept)
        if joins:
            (items, inner, _), _ = self.catalogue.as_items(items)
        found = Members(items, owners.take(inner) if joins else owners, scope.size)
        cards = self.catalogue.as_pools(found) if len(found.owners) else None
        return Found(cards or found, _any(failed, _spread(failing, owners, scope.size)))

    def _in_arrays(self, node: Expression, columns: Sequence[Column]) -> Found | None:
        """The operations that would meet too many distinct inputs."""
        catalogue, operator, first, last = self.catalogue, getattr(node, "operator", ""), columns[0], columns[-1]
        constant: Slot = catalogue.values[last.numbers[0]] if isinstance(last, Listed) and is_constant(last) else None
        if isinstance(node, syntax.TupleOf):
            places = [each if isinstance(each, Tuples) else self._item(each) for each in columns]
            failures = (each.numbers == FAILED for each in places if isinstance(each, Listed))
            return Found(Tuples(tuple(places)), _any(*failures))
        if isinstance(node, syntax.Index) and isinstance(first, Tuples) and constant in range(len(first.places)):
            place = first.places[constant]
            return Found(place) if catalogue.is_whole(place) else None
        if (
            isinstance(node, syntax.Comparison)
            and operator in _SIGNS
            and not (is_constant(last) and type(first) is Listed)
        ):
            signs = None if Pools in (type(first), type(last)) else catalogue.signs(first, last)
            answers = np.array([YES if sign in _SIGNS[operator] else NO for sign in (0, 1, -1)], np.int32)
            return None if signs is None else Found(Listed(answers.take(signs)))
        if isinstance(node, syntax.Call) and not ranking_of(node):
            if operator in ("min", "max"):
                pools = first if len(columns) == 1 else self._together(columns)
                best = catalogue.extremes(pools, 1 if operator == "max" else -1) if isinstance(pools, Members) else None
                return best and Found(best[0], _any(best[1]))
            if operator == "len" and isinstance(first, Members):
                return Found(catalogue.whole_numbers(np.bincount(first.owners, minlength=first.pools)))
        return self._of_cards(node, columns, constant) if Pools in map(type, columns) else None

    def _item(self, column: Column) -> Listed:
        return self.catalogue.applied("item", operators.item, column)

    def _together(self, columns: Sequence[Column]) -> Members:
        size, width = size_of(columns[0]), len(columns)
        parts = [(np.arange(place, size * width, width), each) for place, each in enumerate(columns)]
        return Members(self.catalogue.merged(parts, size * width), np.repeat(np.arange(size), width), size)

    def _of_cards(self, node: Expression, columns: Sequence[Column], constant: Slot) -> Found | None:
        catalogue, none, operator = self.catalogue, self.deck.none, getattr(node, "operator", "")
        first, last = columns[0], columns[-1]
        if operator in ("in", "not in") and isinstance(first, Listed) and isinstance(last, Pools):
            held = (last.cards == first.numbers[:, None] - FIRST_CARD).any(axis=1) == (operator == "in")
            return Found(Listed(np.where(held, YES, NO).astype(np.int32))) if catalogue.as_pools(first) else None
        if not isinstance(first, Pools) or first.cards.shape[1] > _MOST_COUNTED:
            return None
        if isinstance(node, syntax.Attribute):
            return self._attribute(node.name, first.cards)
        if ranking := ranking_of(node):
            return self._by_class(ranking, first, partial(self._ranked, ranking)) or self._ranked(ranking, first)
        if operator == "len":
            return Found(catalogue.whole_numbers(summed(first.cards, np.array([1] * none + [0]))))
        if operator == "subsets" and (len(columns) == 1 or (type(constant) is int and constant >= 0)):
            return Found(_subsets(first.cards, constant, none))
        if operator == "without" and (other := catalogue.as_pools(last)):
            return Found(Pools(self.deck.without(first.cards, other.cards)))
        if operator == "+" and isinstance(last, Pools):
            return Found(Pools(np.sort(np.hstack([first.cards, last.cards]), axis=1)))
        return None

    def _by_counts(self, what: Hashable, cards: Array, kinds: Sequence[Slot], work: Callable[..., Slot]) -> Listed:
        """`work` reads only how many cards of each kind a pool has. A card of no kind is not counted."""
        distinct = list(dict.fromkeys(kind for kind in kinds if kind is not None))
        weights = np.array([0 if kind is None else 16 ** distinct.index(kind) for kind in (*kinds, None)], np.int64)
        keys = summed(cards, weights)[:, None]
        return self.catalogue.once_each(what, keys, lambda place: work(self.catalogue.pool_of(cards[place])))

    def _attribute(self, name: str, cards: Array) -> Found | None:
        kinds = [getattr(card, name, "") for card in self.catalogue.cards]
        if len(set(kinds)) > _MOST_COUNTED:
            return None
        return _checked(self._by_counts(name, cards, kinds, lambda held: operators.attribute(held, name)))

    def _ranked(self, ranking: Ranking, hands: Pools) -> Found:
        """The best of what the ranks make and what each suit makes."""
        deck, cards = self.catalogue.cards, hands.cards

        def made(suit: str | None, held: Sequence[Card]) -> Value | None:
            if suit is None and (not held or any(not card.wild.holds and type(card.rank) is str for card in held)):
                return None
            natural = (card.rank for card in held if not card.wild.holds and suit in (None, card.suit))
            bugs, ranks = sum(card.bug for card in held), tuple(each for each in natural if isinstance(each, int))
            wilds = sum(card.wild.holds for card in held) - bugs
            return (ranking.of_suit if suit else ranking.of_ranks)(ranks, wilds, bugs) or FALSE

        found = []
        for suit in (None, *SUITS):
            kinds = [(c.bug,) if c.wild.holds else c.rank if suit in (None, c.suit) else None for c in deck]
            found.append(self._by_counts((ranking, suit), cards, kinds, partial(made, suit)).numbers)
        best = self.catalogue.strongest(found)
        return _checked(Listed(np.where((found[0] == FAILED) | (best == NO), FAILED, best)))


def _nesting(node: Expression) -> int:
    """Greater for a comprehension than for any in its body, so a variable named by it is never captured."""
    return max(map(_nesting, syntax.children(node)), default=0) + isinstance(node, syntax.Comprehension)


def _is_better_outside(term: _Term, scope: _Scope) -> bool:
    """Whether an outer scope has the answer, or a comprehension would find it again for each item."""
    while scope.outer and term.variables.isdisjoint(scope.bound):
        if scope.bound or not term.operands or term in scope.outer.found:
            return True
        scope = scope.outer
    return False


def _checked(column: Listed) -> Found:
    return Found(column, _any(column.numbers == FAILED))


def _any(*failures: Array | None) -> Array | None:
    some = [each for each in failures if each is not None and each.any()]
    return np.logical_or.reduce(some) if some else None


def _spread(failed: Array | None, places: Array, size: int) -> Array | None:
    return None if failed is None else np.bincount(places[failed], minlength=size) > 0


def _subsets(cards: Array, size: int | None, none: int) -> Members:
    width = cards.shape[1]
    sizes = range(width + 1) if size is None else [size] * (size <= width)
    longest = max(sizes, default=0)
    places = [(*some, *[width] * (longest - n)) for n in sizes for some in combinations(range(width), n)]
    picked = np.array(places, np.int64).reshape(len(places), longest)
    filled = np.pad(cards, ((0, 0), (0, 1)), constant_values=none)
    subsets = filled.take(picked, axis=1).reshape(len(cards) * len(places), longest)
    owners = np.repeat(np.arange(len(cards)), len(places))
    if (cards == none).any():
        needed = np.array([max((place + 1 for place in each if place < width), default=0) for each in places])
        held = np.flatnonzero(needed <= (cards != none).sum(axis=1)[:, None])
        subsets, owners = subsets.take(held, axis=0), owners.take(held)
    return Members(Pools(subsets), owners, len(cards))
