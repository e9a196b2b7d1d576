"""Suits that the rules cannot tell apart are interchangeable, so one deal stands for up to 24.

Applies while a shoe is told apart by suit, to the suits that no rule names, that hold the same cards, and that share
a colour if colour is read.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import permutations, product
from operator import itemgetter
from typing import Any

from certify.evaluate.values import Card, Value
from certify.graph.equipment import Classes, Shoe
from certify.graph.state import Key, Layout, with_cards
from certify.rules.vocabulary import COLORS, SUITS

Renaming = tuple[str, ...]  # what each suit becomes


def renamed(value: Value, renaming: Renaming) -> Value:
    new = dict(zip(SUITS, renaming, strict=True))

    def change(item: Value) -> Value:
        return item.in_suit(new.get(item.suit, item.suit)) if type(item) is Card else new.get(item, item)

    return with_cards(value, change)


class SuitSymmetry:
    def __init__(self, layout: Layout, named: Collection[str]) -> None:
        self.layout = layout
        before = layout.outlook.before
        colored = any("color" in need.attributes for needs in before for need in needs.values())
        groups: dict[object, list[str]] = {}
        for suit, color in zip(SUITS, COLORS, strict=True):
            mark = (suit if suit in named else color if colored else None, *self._contents(suit))
            groups.setdefault(mark, []).append(suit)
        self.groups = [group for group in groups.values() if len(group) > 1]
        suited = [name for name, piece in layout.shoes.items() if type(layout.stocks[piece].items[0]) is Card]
        self.points = {
            point
            for point, needs in enumerate(before)
            if self.groups and any(name in needs and "suit" in needs[name].attributes for name in suited)
        }
        self._marks: dict[Value, dict[str, Any]] = {}
        self._renamed: dict[tuple[Value, Renaming], Value] = {}
        self._movers: dict[tuple[Classes, Renaming], Any] = {}

    def _contents(self, suit: str) -> Iterator[object]:
        for stock in self.layout.stocks.values():
            cards = zip(stock.items, stock.counts, strict=True)
            yield tuple((c.in_suit(SUITS[0]), n) for c, n in cards if type(c) is Card and c.suit == suit)

    def renamings(self) -> Iterator[Renaming]:
        for orders in product(*map(permutations, self.groups)):
            new = {
                a: b
                for group, order in zip(self.groups, orders, strict=True)
                for a, b in zip(group, order, strict=True)
            }
            yield tuple(new.get(suit, suit) for suit in SUITS)

    def standard(self, key: Key) -> Key:
        """The key with its suits renamed into order. Any renaming is sound; a consistent one merges the most."""
        point, values = key[0], key[1:]
        told = [
            self._suit_marks(value)
            for value, (_, ins) in zip(values, self.layout.plans[point], strict=True)
            if _suited(ins)
        ]
        new: dict[str, str] = {}
        for group in self.groups:
            new.update(zip(sorted(group, key=lambda suit: [marks[suit] for marks in told]), group, strict=True))
        renaming = tuple(new.get(suit, suit) for suit in SUITS)
        if renaming == SUITS:
            return key
        plan = self.layout.plans[point]
        return (point, *[ins[self._rename(value, renaming)] for value, (_, ins) in zip(values, plan, strict=True)])

    def _suit_marks(self, value: Value) -> dict[str, Any]:
        if type(value) is Shoe:
            return {suit: [value.left[at] for at in places] for suit, places in value.classes.by_suit.items()}
        if value not in self._marks:
            cards = [each for each in (value if type(value) is tuple else (value,)) if type(each) is Card]
            self._marks[value] = {suit: [-c.rank for c in cards if c.suit == suit] + [0] for suit in SUITS}
        return self._marks[value]

    def _rename(self, value: Value, renaming: Renaming) -> Value:
        if type(value) is not Shoe:
            if (value, renaming) not in self._renamed:
                self._renamed[value, renaming] = renamed(value, renaming)
            return self._renamed[value, renaming]
        classes = value.classes
        if "suit" not in classes.attributes or type(classes.items[0]) is not Card:
            return value
        if (classes, renaming) not in self._movers:
            goes_to = [classes.places[classes.key(renamed(item, renaming))] for item in classes.items]
            self._movers[classes, renaming] = itemgetter(*sorted(range(len(goes_to)), key=goes_to.__getitem__))
        return Shoe(classes, self._movers[classes, renaming](value.left), value.unseen)


def _suited(stand_ins: Any) -> bool:
    if hasattr(stand_ins, "classes"):
        return "suit" in stand_ins.classes.attributes and type(stand_ins.classes.items[0]) is Card
    return "suit" in stand_ins.attributes
