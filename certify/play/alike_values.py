"""Finds the ranks, labels, faces or results of a roll that the rules treat alike.

Such values may be stored, put in pools, and tested for equality. Two are alike if they are as likely, and if swapping
them leaves every expression as it was, up to the order of `max(a, b)` and the like.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from certify.diagnostics import InputError
from certify.evaluate.compiler import Compiler, evaluate
from certify.evaluate.values import Table, Value, cards_among, pool
from certify.play.equipment import Classes, draws, number_of_draws
from certify.play.program import Let
from certify.play.round import Round
from certify.play.state import attempt
from certify.rules import syntax
from certify.rules.syntax import Expression

ITEM, ONE, POOL, MIXED, UNSET = "an item", "a pool of one", "a pool", "any of those", "not yet known"
_IN_ANY_ORDER = frozenset({"and", "or", "+", "*", "==", "!=", "max", "min", "[]"})
_MOST_ROLLS = 5_000


class Holder(NamedTuple):
    """What a name or an expression is, if it holds such values."""

    form: str
    cards: bool = False  # it holds cards, whose ranks are the values


@dataclass
class DrawnFrom:
    """Where the values come from."""

    about: str
    drawn: dict[str, Holder]
    chances: dict[Value, Hashable]  # equal for two values that are drawn alike
    readings: dict[str, Expression] = field(default_factory=dict)  # for a roll: the one way in which it is read
    rolls: dict[Value, Value] = field(default_factory=dict)  # a roll that gives each value


class Alike(NamedTuple):
    source: DrawnFrom
    groups: list[list[Value]]
    holders: Mapping[str, Holder]
    relies_on: dict[str, Value]


class _ToldApart(Exception):
    pass


class _Named(NamedTuple):
    value: Value


class _ByValue(NamedTuple):
    """An expression in one such value, as its result for each."""

    name: Hashable
    results: Mapping[Value, Value | None]


def alike_values(round_: Round) -> Alike | None:
    """The kind of value of which the most are alike."""
    found = []
    for source in _sources(round_):
        with suppress(_ToldApart):
            found.append(_Reader(round_, source).alike())
    return max((each for each in found if each.groups), key=lambda a: sum(len(g) - 1 for g in a.groups), default=None)


def _sources(round_: Round) -> Iterator[DrawnFrom]:
    program, stocks = round_.program, round_.stocks

    def drawn(pieces: Sequence[str], *, cards: bool = False) -> dict[str, Holder]:
        found: dict[str, Holder] = {}
        for draw in (each for each in program.draws if each.equipment in pieces):
            form = ITEM if draw.verb == "spin" else ONE if draw.size == syntax.Number(draw.span, 1) else POOL
            found[draw.name] = _either(found.get(draw.name), Holder(form, cards))
        mixed = any(each.name in found and each.equipment not in pieces for each in program.draws)
        return {} if mixed else found

    counts = {name: dict(zip(stock.items, stock.counts, strict=True)) for name, stock in stocks.items()}
    decks = [name for name, stock in stocks.items() if cards_among(stock.items)]
    nodes = [node for each in (*program.expressions, *round_.reads) for node in syntax.walk(each)]
    if names := drawn(decks, cards=True):
        valued = any(isinstance(node, syntax.Attribute) and node.name == "value" for node in nodes)
        by_rank: dict[Value, list[Hashable]] = {}
        for name, card in [(deck, each) for deck in decks for each in cards_among(stocks[deck].items)]:
            by_rank.setdefault(card.rank, []).append(
                (name, card.suit, card.wild, counts[name][card], valued and card.value)
            )
        yield DrawnFrom("ranks", names, {rank: tuple(each) for rank, each in by_rank.items()})
    for name in (each for each in stocks if each not in decks):
        sharing = [each for each in stocks if 2 * len(counts[each].keys() & counts[name].keys()) > len(counts[name])]
        for pieces in dict.fromkeys([(*sharing,), (name,)]):
            labels = dict.fromkeys(label for each in pieces for label in counts[each])
            if names := drawn(pieces):
                yield DrawnFrom(
                    f"values of `{name}`", names, {v: tuple(counts[e].get(v) for e in pieces) for v in labels}
                )
        if stocks[name].replaced and drawn([name]):
            yield from _readings_of_rolls(round_, name, nodes)


def _readings_of_rolls(round_: Round, equipment: str, nodes: Sequence[Expression]) -> Iterator[DrawnFrom]:
    first, *_ = rolls = [each for each in round_.program.draws if each.equipment == equipment]
    classes, size = Classes(round_.stocks[equipment], frozenset()), getattr(first.size, "value", None)
    names = {each.name for each in rolls}
    if type(size) is not int or any(each.size != first.size or each.verb == "spin" for each in rolls):
        return
    if number_of_draws(classes, classes.full, size) > _MOST_ROLLS or any(
        let.name in names for let in round_.program.lets
    ):
        return
    own = dict.fromkeys(node for node in nodes if syntax.free_names(node) == {first.name})
    for reading in (each for each in own if not isinstance(each, syntax.Name | syntax.Comparison | syntax.Logical)):
        read, chances, examples = Compiler({first.name: 0}, {}).value(reading), dict[Value, int](), dict[Value, Value]()
        for roll, ways, _ in draws(classes, classes.full, size):
            if (value := attempt(read, [roll])) is None or type(value) is tuple or type(ways) is not int:
                break
            chances[value], examples[value] = chances.get(value, 0) + ways, roll
        else:
            readings = {name: syntax.with_names(reading, {first.name: syntax.Name(first.span, name)}) for name in names}
            yield DrawnFrom(
                f"`{reading.span.text}`", dict.fromkeys(names, Holder(ITEM)), dict(chances), readings, examples
            )


def _either(one: Holder | None, other: Holder) -> Holder:
    if one and one.cards != other.cards:
        raise _ToldApart
    forms = {other.form, (one or other).form} - {UNSET} or {UNSET}
    return other._replace(form=forms.pop() if len(forms) == 1 else POOL if forms == {ONE, POOL} else MIXED)


def _constant_form(value: Value) -> str:
    return ITEM if type(value) is not tuple else ONE if len(value) == 1 and type(value[0]) is not tuple else POOL


class _Reader:
    """Turns each expression into a tree in which a swap can be made, or raises `_ToldApart`."""

    def __init__(self, round_: Round, source: DrawnFrom) -> None:
        self.round, self.source, self.holders = round_, source, dict(source.drawn)
        known = {**round_.read_constants, **round_.constants}
        self.constants = {name: value for name, value in known.items() if name not in round_.program.assigned}
        self.relies_on: dict[str, Value] = {}
        self.paying = False

    def alike(self) -> Alike:
        program, before = self.round.program, None
        values = {id(let.value) for let in program.lets}
        steps = [(partial(self.assigned, let), False) for let in program.lets]
        steps += [(partial(self.plain, e), False) for e in program.expressions if id(e) not in values]
        steps += [(partial(self.plain, each), True) for each in self.round.reads]
        while before != (before := dict(self.holders)):
            for step, self.paying in steps:
                with suppress(_ToldApart):  # until every name is known
                    step()
            for name in self.holders.keys() & self.round.given.keys():
                given = self.holders[name]._replace(form=_constant_form(self.round.given[name]))
                self.holders[name] = _either(self.holders[name], given)
        trees = []
        for step, self.paying in steps:
            trees.append(step())
        as_written, groups = _swapped(trees, {}), list[list[Value]]()
        for value, chance in self.source.chances.items():
            fitting = (g for g in groups if self.source.chances[g[0]] == chance)
            if group := next((g for g in fitting if _swapped(trees, {g[0]: value, value: g[0]}) == as_written), None):
                group.append(value)
            else:
                groups.append([value])
        return Alike(self.source, [group for group in groups if group[1:]], self.holders, self.relies_on)

    def assigned(self, let: Let) -> object:
        holder, tree = self.read(let.value)
        if holder is None and let.name in self.holders:
            holder, tree = self.among(let.value, self.holders[let.name])
        if holder:
            self.holders[let.name] = _either(self.holders.get(let.name), holder)
        return tree

    def plain(self, node: Expression) -> object:
        holder, tree = self.read(node)
        if holder:
            raise _ToldApart
        return tree

    def among(self, node: Expression, like: Holder) -> tuple[Holder, object]:
        """Something that meets such values must hold them too, or be a constant."""
        program = self.round.program
        if isinstance(node, syntax.Name) and node.name in program.assigned - {each.name for each in program.draws}:
            self.holders.setdefault(node.name, like._replace(form=UNSET))
        holder, tree = self.read(node)
        if holder:
            _either(holder, like)
            return holder, tree
        if isinstance(node, syntax.Conditional):
            (one, then), (other, otherwise) = (self.among(each, like) for each in node.operands[1:])
            return _either(one, other), ("if", self.plain(node.operands[0]), then, otherwise)
        if not syntax.free_names(node) <= self.constants.keys():
            raise _ToldApart
        try:
            value = evaluate(node, self.known(node), lambda each: each)
        except InputError:
            raise _ToldApart from None
        return like._replace(form=_constant_form(value)), _Named(pool(value.cells) if type(value) is Table else value)

    def known(self, node: Expression) -> dict[str, Value]:
        found = {name: self.constants[name] for name in syntax.free_names(node) & self.constants.keys()}
        self.relies_on |= found if self.paying else {}
        return found

    def read(self, node: Expression) -> tuple[Holder | None, object]:
        if self.holders.keys().isdisjoint(syntax.free_names(node)):
            return None, node
        try:
            found = self.by_structure(node)
        except _ToldApart:
            if table := self.by_value(node):
                return None, table
            raise
        return found if found[0] else (None, self.by_value(node) or found[1])

    def atom(self, node: Expression) -> tuple[str, Holder] | None:
        """A name, as far as it is such a value."""
        if name := next((name for name, each in self.source.readings.items() if each == node), None):
            return name, self.holders[name]
        if isinstance(node, syntax.Attribute) and node.name == "rank" and (found := self.atom(node.target)):
            return (found[0], found[1]._replace(cards=False)) if found[1].cards else None
        is_held = isinstance(node, syntax.Name) and node.name in self.holders and node.name not in self.source.readings
        return (node.name, self.holders[node.name]) if isinstance(node, syntax.Name) and is_held else None

    def by_value(self, node: Expression) -> _ByValue | None:
        atoms: set[tuple[str, Holder]] = set()

        def with_blank(each: Expression) -> Expression:
            if not (found := self.atom(each)):
                return syntax.with_children(each, with_blank)
            atoms.add(found)
            return syntax.Name(each.span, "?")

        blank = with_blank(node)
        # A table's key names a pay line, so it is more than a way to the pay.
        keyed = self.paying and any(isinstance(each, syntax.Index) for each in syntax.walk(node))
        if len(atoms) != 1 or keyed or syntax.free_names(blank) - self.constants.keys() != {"?"}:
            return None
        name, holder = atoms.pop()
        if holder.cards or holder.form not in (ITEM, ONE):
            return None
        result = Compiler({"?": 0}, self.known(blank)).value(blank)
        results = {each: attempt(result, [each if holder.form == ITEM else (each,)]) for each in self.source.chances}
        return _ByValue((name, blank if self.may_hold_others(name) else None), results)

    def may_hold_others(self, name: str) -> bool:
        """Then two expressions that agree on these values may still differ."""
        return (
            name not in self.source.drawn
            or any(let.name == name for let in self.round.program.lets)
            or name in self.round.given
        )

    def by_structure(self, node: Expression) -> tuple[Holder | None, object]:
        if found := self.atom(node):
            return found[1], found[0]
        if isinstance(node, syntax.Comprehension):
            return self.comprehension(node)
        operator, operands = getattr(node, "operator", ""), syntax.children(node)
        read = list(map(self.read, operands))
        like = next((holder for holder, _ in read if holder), None)
        if isinstance(node, syntax.Name):  # a roll, read in a second way
            raise _ToldApart
        if like is None:
            return None, (operator or getattr(node, "name", ""), *(tree for _, tree in read))
        if isinstance(node, syntax.Attribute) and like.cards:
            return (like._replace(cards=False) if node.name == "rank" else None), (node.name, read[0][1])
        if operator in ("len", "most_alike", "unique", "subsets") and not any(holder for holder, _ in read[1:]):
            return (like._replace(form=POOL) if operator in ("unique", "subsets") else None), (
                operator,
                *(t for _, t in read),
            )
        if isinstance(node, syntax.Conditional):
            (one, then), (other, otherwise) = (self.among(each, like) for each in operands[1:])
            return _either(one, other), ("if", self.plain(operands[0]), then, otherwise)
        if operator not in ("==", "!=", "in", "not in", "count", "without", "+", "[]"):
            raise _ToldApart
        holders, trees = zip(*(self.among(each, like) for each in operands), strict=True)
        if operator == "+" and any(each.form not in (ONE, POOL) for each in holders):
            raise _ToldApart
        return (like._replace(form=POOL) if operator in ("without", "+", "[]") else None), (operator, *trees)

    def comprehension(self, node: syntax.Comprehension) -> tuple[Holder | None, object]:
        holder, source = self.read(node.source)
        outer = self.holders.pop(node.variable, None)
        try:
            if holder:  # the members of a pool of pools are pools
                nested = any(getattr(each, "operator", "") == "subsets" for each in syntax.walk(node.source))
                self.holders[node.variable] = holder._replace(form=POOL if nested else MIXED)
            element, tree = self.read(node.element)
            return element and element._replace(form=POOL), (
                "for",
                node.variable,
                node.joins,
                source,
                self.plain(node.condition),
                tree,
            )
        finally:
            self.holders.pop(node.variable, None)
            self.holders |= {node.variable: outer} if outer else {}


def _swapped(tree: object, swap: Mapping[Value, Value]) -> Hashable:
    if isinstance(tree, _Named):
        return _Named(exchanged(tree.value, swap))
    if isinstance(tree, _ByValue):
        return tree.name, tuple(tree.results[swap.get(value, value)] for value in tree.results)
    if not isinstance(tree, tuple | list):
        return tree
    parts = [_swapped(each, swap) for each in tree]
    if type(tree) is tuple and isinstance(tree[0], str) and tree[0] in _IN_ANY_ORDER:
        return tree[0], frozenset(Counter(parts[1:]).items())
    return tuple(parts)


def exchanged(value: Value, new: Mapping[Value, Value]) -> Value:
    """With each of these values in it changed."""
    return pool([exchanged(each, new) for each in value]) if type(value) is tuple else new.get(value, value)
