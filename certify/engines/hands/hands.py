"""Every hand of a deck, numbered, and the classes that they fall into when suits are renamed."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from certify.evaluate.values import Card
from certify.play.symmetry import SuitSymmetry, renamed
from certify.rules.vocabulary import SUITS

Array: TypeAlias = NDArray[Any]


class NumberedDeck:
    """A card is its place in the deck. A hand's number is its place in colex order, which needs no look-up."""

    def __init__(self, cards: Sequence[Card], symmetry: SuitSymmetry) -> None:
        self.cards, self.size, self.symmetry = cards, len(cards), symmetry
        self.renamings = np.array(
            [[cards.index(renamed(card, each)) for card in cards] for each in symmetry.renamings()]
        )
        self.suit_groups = [[SUITS.index(suit) for suit in group] for group in symmetry.groups]
        # Each suit has 14 bits; a joker is the 14th card of none that can be renamed.
        self.ranks, self.suits = (np.array([divmod(card.order - 8, 4)[part] for card in cards]) for part in (0, 1))
        self.bits = np.where(self.ranks < 13, 1 << (14 * self.suits + self.ranks), 1 << 56).astype(np.int64)
        self._choose = np.array([comb(card, n + 1) for n in range(8) for card in range(64)], dtype=np.int64)
        self._hands: dict[int, Hands] = {}

    def __getstate__(self) -> dict[str, Any]:
        """For a worker, which needs only the numbers, and lists hands faster than they could be sent."""
        return {**vars(self), "cards": (), "symmetry": None, "_hands": {}}

    def hands(self, size: int) -> Hands:
        if size not in self._hands:
            self._hands[size] = Hands(self, size)
        return self._hands[size]

    def number(self, cards: Sequence[Array]) -> Array:
        """Of the hands made of one card from each array. Where a card repeats it is some hand's, and means nothing."""
        number = np.zeros((), dtype=np.int64)
        for place, card in enumerate(cards):
            lower = sum(((other < card).view(np.int8) for other in (*cards[:place], *cards[place + 1 :])), np.int16(0))
            number = number + self._choose.take(lower * np.int16(64) + card)
        within: Array = np.minimum(number, comb(self.size, len(cards)) - 1)
        return within

    def rising_number(self, cards: Sequence[Array]) -> Array:
        """The same, where the cards are known to rise."""
        return sum((self._choose[64 * place :].take(card) for place, card in enumerate(cards)), np.zeros((), np.int64))

    def mask(self, cards: Sequence[Array]) -> Array:
        return sum((self.bits.take(card) for card in cards), np.zeros((), np.int64))


class Hands:
    """`cards[i]` has the i-th lowest card of each hand."""

    def __init__(self, deck: NumberedDeck, size: int) -> None:
        self.deck, self.size, self.count = deck, size, comb(deck.size, size)
        self.cards: list[Array] = []
        if size:
            sizes = [comb(top, size - 1) for top in range(deck.size)]
            self.cards = [np.concatenate([each[:n] for n in sizes]) for each in deck.hands(size - 1).cards]
            self.cards.append(np.repeat(np.arange(deck.size, dtype=np.int8), sizes))

    @cached_property
    def masks(self) -> Array:
        return np.broadcast_to(self.deck.mask(self.cards), self.count)

    @cached_property
    def _classes(self) -> tuple[Array, Array, Array]:
        suits = [(self.masks >> 14 * suit & 0x3FFF).astype(np.int16) for suit in range(4)]
        for group in self.deck.suit_groups:
            for a, b in ((a, b) for at, a in enumerate(group) for b in group[at + 1 :]):
                suits[a], suits[b] = np.maximum(suits[a], suits[b]), np.minimum(suits[a], suits[b])
        standard = sum((each.astype(np.int64) << 14 * suit for suit, each in enumerate(suits)), self.masks & 1 << 56)
        firsts = np.flatnonzero(standard == self.masks)
        firsts = firsts[np.argsort(self.masks[firsts])]
        classes = np.searchsorted(self.masks[firsts], standard).astype(np.int32)
        return firsts, classes, np.bincount(classes)

    @property
    def class_of(self) -> Array:
        return self._classes[1]

    @property
    def members(self) -> Array:
        """How many hands each class has."""
        return self._classes[2]

    @cached_property
    def standard(self) -> list[Array]:
        """The cards of the hand that stands for each class."""
        return [each[self._classes[0]] for each in self.cards]

    def _renamed_masks(self, cards: list[Array]) -> Array:
        count = len(cards[0]) if cards else 1
        return np.array([np.broadcast_to(self.deck.mask([to[c] for c in cards]), count) for to in self.deck.renamings])

    @cached_property
    def to_standard(self) -> Array:
        """For each hand, a renaming that makes it the one that stands for its class."""
        found: Array = (self._renamed_masks(self.cards) == self.masks[self._classes[0]][self.class_of]).argmax(axis=0)
        return found

    @cached_property
    def unmoved(self) -> Array:
        """By renaming and class, whether the hand that stands for the class stays as it is."""
        found: Array = self._renamed_masks(self.standard) == self.masks[self._classes[0]]
        return found

    @cached_property
    def renamed(self) -> Array:
        """By renaming and hand, the hand that it becomes."""
        numbers = [self.deck.number([to[c].astype(np.int8) for c in self.cards]) for to in self.deck.renamings]
        return np.array([np.broadcast_to(each, self.count) for each in numbers])
