"""The engine's side of a simulated choice: what every advisor shares."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar, cast
from weakref import WeakKeyDictionary

from certify.crosscheck import values as literal
from certify.crosscheck.simulator.history import History, Sight
from certify.evaluate import values
from certify.evaluate.rankings import ranked_hand
from certify.evaluate.values import Card, Value
from certify.play.equipment import Stock
from certify.rules.hand_kinds import ACE

Standing = TypeVar("Standing")


class Lost(Exception):
    """The history happened, and the engine has no place for it."""


class Follower(ABC, Generic[Standing]):
    """An advisor. It remembers where the engine stood at each choice, and goes on from the last."""

    def __init__(self, stocks: Iterable[Stock]) -> None:
        cards = (item for stock in stocks for item in stock.items if type(item) is Card)
        self._cards = {(card.rank, card.suit, card.value, card.wild.holds): card for card in cards}
        self._standings: WeakKeyDictionary[History, Standing] = WeakKeyDictionary()

    def __call__(self, history: History, allowed: Sequence[literal.Value]) -> literal.Value | None:
        sights, earlier = [], history
        while earlier not in self._standings and earlier.before and earlier.sight:
            sights.append(earlier.sight)
            earlier = earlier.before
        try:
            standing = self._standings[history] = self.follow(self._standings.get(earlier), sights[::-1])
            return allowed[self.pick(standing, [self.translated(choice) for choice in allowed])]
        except Lost:
            return None

    @abstractmethod
    def follow(self, standing: Standing | None, sights: Sequence[Sight]) -> Standing:
        """From a choice, or from the start, to the choice that comes after these sights."""

    @abstractmethod
    def pick(self, standing: Standing, allowed: Sequence[Value]) -> int:
        """The place of the engine's choice."""

    def translated(self, value: literal.Value | None) -> Value:
        """The engine's spelling of one of the interpreter's values."""
        match value:
            case literal.Card():
                return found(self._cards.get((value.rank, value.suit, self.translated(value.value), value.wild)))
            case literal.Pool():
                return values.pool(map(self.translated, value.members))
            case literal.Truth():
                return values.from_constant(value.value)
            case literal.Hand():
                return ranked_hand(
                    value.ranking, value.strength, tuple(rank if rank > 1 else ACE for rank in value.ranks)
                )
            case literal.Table():
                return values.Table({self.translated(key): self.translated(cell) for key, cell in value.cells})
            case tuple():
                return values.Ordered(tuple(map(self.translated, value)))
        return cast(Value, value)


T = TypeVar("T")


def found(thing: T | None) -> T:
    if thing is None:
        raise Lost
    return thing


def expected(kind: type[T], sights: Sequence[Sight], place: int) -> T:
    if place < len(sights) and isinstance(sight := sights[place], kind):
        return sight
    raise Lost
