"""Dice, wheels, decks and urns, with their counts worked out, and every way to draw from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import comb
from operator import itemgetter
from typing import NamedTuple

from certify import limits
from certify.diagnostics import InputError
from certify.evaluate import operators
from certify.evaluate.compiler import evaluate
from certify.evaluate.numbers import Number, Quotient, Weight, in_whole_weights
from certify.evaluate.values import Card, Pool, Value, card, cards_among, from_constant, mistyped, pool, show
from certify.rules import model
from certify.rules.definitions import written_out
from certify.rules.model import CardName, RuleSet
from certify.rules.syntax import Expression
from certify.rules.vocabulary import INFINITE, JOKER, SUITS

Adjustments = Mapping[tuple[str, Value], Number]  # by equipment and face or card: a weight or count to use instead


class Stock(NamedTuple):
    """One piece of equipment: each distinct face, label or card, and its weight or number."""

    items: tuple[Value, ...]
    counts: tuple[Number, ...]
    replaced: bool  # whether each draw is from the full stock, as with dice
    ways: int | None  # equally likely results of one draw; None for a weighted die


class Classes:
    """A stock with the cards merged that agree on `attributes`. Each class goes by its first card."""

    def __init__(self, stock: Stock, attributes: frozenset[str]) -> None:
        self.stock, self.attributes = stock, sorted(attributes)
        members: dict[Hashable, dict[Value, Number]] = {}
        for item, count in zip(stock.items, stock.counts, strict=True):
            members.setdefault(self.key(item), {})[item] = count
        self.places = {key: place for place, key in enumerate(members)}
        self.members = list(members.values())
        self.items = tuple(next(iter(group)) for group in self.members)
        self.full: tuple[Weight, ...] = tuple(in_whole_weights([sum(g.values()) for g in self.members])[0])

    def key(self, item: Value) -> Hashable:
        if type(item) is Card:
            return card_key(item, self.attributes)
        return item if self.attributes or self.stock.replaced else None

    @cached_property
    def by_suit(self) -> list[Callable[[tuple[int, ...]], object]]:
        """For each suit, what picks its counts out of a shoe's, where suits are told apart."""
        places = [[at for at, each in enumerate(cards_among(self.items)) if each.suit == suit] for suit in SUITS]
        return [itemgetter(*each) if each else len for each in places]


def card_key(card: Card, attributes: Sequence[str]) -> Hashable:
    return tuple((card.wild, card.bug) if name == "wild" else getattr(card, name, None) for name in attributes)


class Shoe(NamedTuple):
    """What is left of a deck or an urn. The `unseen` cards are out too, but nobody has looked which they are."""

    classes: Classes
    left: tuple[int, ...]
    unseen: int

    def merged(self, classes: Classes) -> Shoe:
        left = [0] * len(classes.items)
        for item, count in zip(self.classes.items, self.left, strict=True):
            left[classes.places[classes.key(item)]] += count
        return Shoe(classes, tuple(left), self.unseen)


def draws(
    classes: Classes, left: Sequence[Weight], size: int, *, with_rest: bool = True
) -> Iterator[tuple[Pool, Weight, tuple[Weight, ...]]]:
    """Each multiset of `size` items, its number of ways, and the counts that remain if those are asked for."""
    items, replaced = classes.items, classes.stock.replaced
    with_rest = with_rest and not replaced
    places = [place for place, count in enumerate(left) if count != 0]
    room = [0] * (len(places) + 1)  # how many items the places from here on can supply
    for at in reversed(range(len(places))):
        room[at] = room[at + 1] + (size if replaced else left[places[at]])
    pending: list[tuple[int, Pool, Weight, tuple[Weight, ...]]] = [(0, (), 1, tuple(left))]
    while pending:
        first, drawn, ways, rest = pending.pop()
        wanted = size - len(drawn)
        if wanted == 1:
            for place in places[first:]:
                count = left[place]
                yield (
                    (*drawn, items[place]),
                    ways * count,
                    (*rest[:place], count - 1, *rest[place + 1 :]) if with_rest else rest,
                )
        elif not wanted:
            yield drawn, ways, rest
        for at in reversed(range(first, len(places)) if wanted > 1 else ()):
            place = places[at]
            count = left[place]
            for taken in range(max(1, wanted - room[at + 1]), 1 + (wanted if replaced else min(wanted, count))):
                more = comb(wanted, taken) * count**taken if replaced else comb(count, taken)
                remaining = (*rest[:place], count - taken, *rest[place + 1 :]) if with_rest else rest
                pending.append((at + 1, drawn + (items[place],) * taken, ways * more, remaining))


def number_of_draws(classes: Classes, left: Sequence[Weight], size: int) -> int:
    """How many multisets `draws` gives."""
    if classes.stock.replaced:
        return comb(len(left) + size - 1, size)
    by_size = [1] + [0] * size
    for count in left:
        by_size = [sum(by_size[max(0, n - count) : n + 1]) for n in range(size + 1)]
    return by_size[size]


def stock_of(rules: RuleSet, name: str, constants: Mapping[str, Value], adjustments: Adjustments) -> Stock:
    piece = rules.equipment[name]
    reader = _Contents(rules, constants)
    counts: dict[Value, Number] = {}
    for item, count in reader.contents(piece):
        counts[item] = counts.get(item, 0) + count
    fair = not (isinstance(piece, model.Die) and piece.weights) or len({c for _, c in reader.contents(piece)}) == 1
    for (equipment, item), count in adjustments.items():
        if equipment == name:
            counts[item], fair = count, fair and type(count) is int
    items = pool(item for item, count in counts.items() if count != 0)
    if not items:
        raise InputError("bad-equipment", f"`{name}` is empty", piece.span, "give something a count or weight above 0")
    replaced = isinstance(piece, model.Die | model.Wheel) or (isinstance(piece, model.Deck) and reader.infinite(piece))
    ways = len(reader.contents(piece)) if isinstance(piece, model.Die) else sum(counts.values())
    return Stock(items, tuple(counts[item] for item in items), replaced, ways if fair and type(ways) is int else None)


def names_card(name: CardName, rank: int | str, suit: str) -> bool:
    return name.rank == rank and name.suit in (None, suit)


class _Contents:
    def __init__(self, rules: RuleSet, constants: Mapping[str, Value]) -> None:
        self.rules, self.constants = rules, constants

    def value(self, expression: Expression) -> Value:
        return evaluate(written_out(expression, self.rules.definitions), self.constants, operators.item)

    def count(self, expression: Expression, least: int = 0) -> int:
        try:
            return operators.whole_number(self.value(expression), least)
        except InputError as error:
            raise error.at(expression.span) from None

    def weight(self, expression: Expression) -> Number:
        weight = self.value(expression)
        if not (isinstance(weight, Quotient) or (isinstance(weight, int | Fraction) and weight >= 0)):
            raise mistyped(weight, "a weight of 0 or more", "a weight is a number").at(expression.span)
        return operators.open_number(weight)

    def infinite(self, deck: model.Deck) -> bool:
        return bool(self.value(deck.decks) == INFINITE)

    def contents(self, piece: model.Equipment) -> list[tuple[Value, Number]]:
        if isinstance(piece, model.Deck):
            return list(self.cards(piece).items())
        if isinstance(piece, model.Urn):
            return [(from_constant(label), self.count(count)) for label, count in piece.contents]
        if isinstance(piece, model.Wheel):
            counts = [w if type(w := self.value(count)) is Quotient else self.count(count) for _, count in piece.slots]
            return [(from_constant(label), count) for (label, _), count in zip(piece.slots, counts, strict=True)]
        sides = self.count(piece.sides, 1) if piece.sides else len(piece.faces)
        limits.POOL.check(sides, "this die has too many sides", piece.span)
        faces = map(from_constant, piece.faces or range(1, sides + 1))
        if piece.weights and len(piece.weights) != sides:
            message = f"there are {len(piece.weights)} weights for {sides} faces"
            raise InputError("bad-equipment", message, piece.weights[0].span, "give one weight for each face, in order")
        return list(zip(faces, map(self.weight, piece.weights) if piece.weights else [1] * sides, strict=True))

    def cards(self, deck: model.Deck) -> Counter[Card]:
        decks = 1 if self.infinite(deck) else self.count(deck.decks, 1)
        faces: list[tuple[int | str, str]] = [(rank, suit) for rank in range(2, 15) for suit in SUITS]
        counts: Counter[Card] = Counter()
        for rank, suit in (*faces, (JOKER, JOKER)):
            copies = decks if rank != JOKER else decks * self.count(deck.jokers) if deck.jokers else 0
            copies *= not any(names_card(name, rank, suit) for name in deck.without)
            values = sorted(
                ((n.suit is None, e) for n, e in deck.values if names_card(n, rank, suit)), key=lambda v: v[0]
            )
            usual = JOKER if isinstance(rank, str) else 1 if rank == 14 else min(rank, 10)
            wild, bug = (any(names_card(name, rank, suit) for name in names) for names in (deck.wild, deck.bug))
            face = card(rank, suit, self.value(values[0][1]) if values else usual, wild, bug and not wild)
            for name, count in deck.remove:
                copies -= self.count(count) if names_card(name, rank, suit) else 0
                if copies < 0 or self.infinite(deck):
                    problem = (
                        "an infinite shoe loses nothing"
                        if copies >= 0
                        else f"`remove` takes {-copies} more of {show(face)} than there are"
                    )
                    raise InputError("bad-equipment", problem, count.span, "`without` strips every copy of a card")
            counts[face] = copies
        return counts
