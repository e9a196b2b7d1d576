"""Suits that the rules cannot tell apart are interchangeable, so one deal stands for up to 24.

Applies while a shoe is told apart by suit, to the suits that no rule names, that hold the same cards, and that share
a colour if colour is read.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import permutations, product
from operator import itemgetter
from typing import Any

from certify.evaluate.compiler import Slot
from certify.evaluate.values import Card, Ordered, Value
from certify.play.equipment import Classes, Shoe
from certify.play.state import Key, State, StateLayout, with_cards
from certify.rules.vocabulary import COLORS, SUITS

Renaming = tuple[str, ...]  # what each suit becomes


def renamed(value: Value, renaming: Renaming) -> Value:
    new = dict(zip(SUITS, renaming, strict=True))

    def change(item: Value) -> Value:
        return item.in_suit(new.get(item.suit, item.suit)) if type(item) is Card else new.get(str(item), item)

    return with_cards(value, change)


class SuitSymmetry:
    def __init__(self, layout: StateLayout, named: Collection[str]) -> None:
        self.layout = layout
        before = layout.relevance.before
        colored = any("color" in need.attributes for needs in before for need in needs.values())
        groups: dict[object, list[str]] = {}
        for suit, color in zip(SUITS, COLORS, strict=True):
            signature = (suit if suit in named else color if colored else None, *self._contents(suit))
            groups.setdefault(signature, []).append(suit)
        self.groups = [group for group in groups.values() if len(group) > 1]
        urns = [name for name, piece in layout.shoes.items() if type(layout.stocks[piece].items[0]) is not Card]
        self.points: dict[int, list[int]] = {}  # where it applies, and the slots whose suits matter there
        for point, needs in enumerate(before if self.groups else ()):
            suited = sorted(name for name, need in needs.items() if "suit" in need.attributes and name not in urns)
            if any(name in layout.shoes for name in suited):
                self.points[point] = [layout.slots[name] for name in suited if name in layout.slots]
        in_groups = [suit for group in self.groups for suit in group]
        self._renamings = {
            tuple(SUITS[renaming.index(suit)] for suit in in_groups): renaming for renaming in self.renamings()
        }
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

    def key(self, point: int, state: State) -> Key:
        """The state's key, with its suits renamed into order. Any renaming is sound; a consistent one merges most."""
        if point not in self.points:
            return self.layout.key(point, state)
        told = [self._suit_signatures(state[slot]) for slot in self.points[point]]
        signatures = dict(zip(SUITS, zip(*told, strict=True), strict=True))
        order = tuple([suit for group in self.groups for suit in sorted(group, key=signatures.__getitem__)])
        renaming = self._renamings[order]
        return (point, *[ins[self.rename(state[slot], renaming)] for slot, ins in self.layout.plans[point]])

    def moves(self, value: Value) -> bool:
        """Whether some renaming changes the value."""
        return any(self.rename(value, renaming) != value for renaming in self._renamings.values())

    def _suit_signatures(self, value: Slot) -> list[Any]:
        if type(value) is Shoe:
            return [of_suit(value.left) for of_suit in value.classes.by_suit]
        orders = [card.order for card in (value if type(value) is tuple else (value,)) if type(card) is Card]
        return [[order // 4 for order in orders if order % 4 == suit] for suit in range(4)]

    def rename(self, value: Slot, renaming: Renaming) -> Slot:
        if renaming == SUITS or type(value) not in (Shoe, tuple, str, Card, Ordered):
            return value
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
