"""A shoe as numbers. A card is its place among the distinct cards, and a hand is a row of cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from threading import RLock
from typing import Any, NamedTuple

import numpy as np

from certify.engines.hands.compiled import Array, compiled
from certify.engines.hands.suit_classes import SuitClasses, Suits
from certify.evaluate.values import Card
from certify.rules.vocabulary import SUITS

_JOKERS = len(SUITS)  # their suit, which no renaming moves


class Contents(NamedTuple):
    orders: tuple[int, ...]  # of the distinct cards, rising
    copies: tuple[int, ...]
    renamings: tuple[tuple[int, ...], ...]  # what each suit becomes

    @classmethod
    def of(cls, copies: dict[Card, int], renamings: Sequence[Sequence[str]]) -> Contents:
        suits = tuple(tuple(map(SUITS.index, each)) for each in renamings)
        return cls(tuple(card.order for card in copies), tuple(copies.values()), suits)


class NumberedDeck:
    """`none`, one past the last card, fills a row that is short."""

    def __init__(self, contents: Contents) -> None:
        self.contents, self.none, self.size = contents, len(contents.orders), sum(contents.copies)
        self.copies = np.array([*contents.copies, 0], np.int64)
        cards = [(order // 4, order % 4 if order < 60 else _JOKERS) for order in contents.orders]
        self.ranks, suits = (np.array([*each, last]) for each, last in zip(zip(*cards), (0, _JOKERS), strict=True))  # noqa: B905
        becomes = [(*each, _JOKERS) for each in contents.renamings]
        self.renamings = np.array(
            [[*(cards.index((rank, to[suit])) for rank, suit in cards), self.none] for to in becomes], np.int8
        )
        self._suits = Suits(suits, np.min(becomes, axis=0), self.ranks, self.copies, self.renamings)
        self._classes: dict[tuple[int, ...], SuitClasses] = {}
        self._hands: dict[int, Array] = {}
        self._lock = RLock()

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker lists the classes faster than they could be sent."""
        return numbered_deck, (self.contents,)

    def classes(self, pools: tuple[int, ...] | int) -> SuitClasses:
        """`pools` has the pool of each card in the order dealt, or the size of the only one."""
        key = (0,) * pools if isinstance(pools, int) else pools
        with self._lock:
            if key not in self._classes:
                self._classes[key] = SuitClasses(self._suits, key, self.classes(key[:-1]) if key else None)
        return self._classes[key]

    def hands(self, size: int) -> Array:
        """Every hand that the shoe holds, in rising order."""
        if size not in self._hands:
            every = combinations_with_replacement(range(self.none), size)
            held = [hand for hand in every if all(n <= self.contents.copies[c] for c, n in Counter(hand).items())]
            self._hands[size] = np.array(held, np.int8).reshape(len(held), size)
        return self._hands[size]

    def places(self, hands: Array) -> Array:
        """In `hands` of that size."""
        return np.searchsorted(rising_key(self.hands(hands.shape[-1])), rising_key(hands))

    def ways(self, out: Array, hands: Array) -> Array:
        """To deal each hand once each row of `out` is gone. A hand's cards must rise."""
        ways = np.empty((len(out), len(hands)), np.int64)
        _ways(self.copies, np.ascontiguousarray(out), np.ascontiguousarray(hands), ways)
        return ways

    def without(self, hands: Array, others: Array) -> Array:
        """Row by row. Cards must rise."""
        left = np.full(hands.shape, self.none, np.int8)
        most = _without(np.ascontiguousarray(hands), np.ascontiguousarray(others), self.none, left)
        return np.ascontiguousarray(left[:, :most])


@lru_cache(maxsize=2)
def numbered_deck(contents: Contents) -> NumberedDeck:
    return NumberedDeck(contents)


def rising_key(hands: Array) -> Array:
    """Orders hands of one size by their lowest cards."""
    key: Array = np.sort(hands, axis=-1) @ 64 ** np.arange(hands.shape[-1] - 1, -1, -1)
    return key


@compiled
def _ways(copies: Array, out: Array, hands: Array, ways: Array) -> None:
    left, none = copies.copy(), len(copies) - 1
    for row in range(len(out)):
        for place in range(out.shape[1]):
            left[out[row, place]] -= 1
        for hand in range(len(hands)):
            count, repeats, last = 1, 0, -1
            for place in range(hands.shape[1]):
                card = hands[hand, place]
                if card == none:
                    break
                repeats = repeats + 1 if card == last else 0
                count *= max(left[card] - repeats, 0)
                if repeats:
                    count //= repeats + 1
                last = card
            ways[row, hand] = count
        for place in range(out.shape[1]):
            left[out[row, place]] += 1


@compiled
def _without(hands: Array, others: Array, none: int, left: Array) -> int:
    most = 0
    for row in range(len(hands)):
        kept = other = 0
        for place in range(hands.shape[1]):
            card = hands[row, place]
            while other < others.shape[1] and others[row, other] < card:
                other += 1
            if other < others.shape[1] and others[row, other] == card:
                other += 1
            elif card != none:
                left[row, kept] = card
                kept += 1
        most = max(most, kept)
    return most
