"""The deals that remain distinct when suits may be renamed, and a quick way from any deal to its class.

Each card of each pool has a random factor by its rank. A deal's mark is the sum, over the suits, of the product of
that suit's factors, so no renaming changes it. That no two classes share a mark is proved by counting their members.
"""

from __future__ import annotations

import random
from collections import Counter
from math import comb
from typing import NamedTuple

import numpy as np

from certify.engines.engine import Obstacle
from certify.engines.hands.compiled import Array, compiled, inlined, prefetch

_NUMBER_BITS = 25  # of a slot; the rest is the low end of the mark, whose high end says where to look
SUITS = 5  # jokers have their own
_RANDOM = random.Random(0)
_ODD = np.array([[_RANDOM.getrandbits(64) - 2**63 | 1 for _ in range(16)] for _ in range(16)], np.int64)


class Suits(NamedTuple):
    of_cards: Array
    alike: Array  # by suit, the first that it can be renamed to
    ranks: Array
    copies: Array
    renamings: Array  # by renaming, what each card becomes


class SuitClasses:
    """`cards` has the deal that stands for each class, and `members` the number of deals in it."""

    def __init__(self, suits: Suits, pools: tuple[int, ...], shorter: SuitClasses | None) -> None:
        self.suits, self.pools = suits, np.array(pools, np.int64)
        self.seeds = _ODD[-1].take(suits.alike)
        self.factors = np.where(suits.copies > 0, _ODD[self.pools].take(suits.ranks, axis=1), 1)  # by place and card
        if shorter is None:
            self.cards, self.members = np.zeros((1, 0), np.int8), np.ones(1, np.int64)
            self.marks = self.seeds.sum(keepdims=True)
            self.slots = index_of(self.marks)
        else:
            self._extend(shorter)
        self.count = len(self.cards)
        deals, left = 1, int(suits.copies.sum())
        for size in Counter(pools).values():
            deals, left = deals * comb(left, size), left - size
        if int(self.members.sum()) != deals:
            raise Obstacle.because("the suit classes of this deck could not be told apart")

    def _extend(self, shorter: SuitClasses) -> None:
        """Each pool is dealt in rising ranks, so few deals are met twice."""
        suits, size = self.suits, len(self.pools)
        before = np.flatnonzero(self.pools[:-1] == self.pools[-1])[-1:]
        least = np.searchsorted(suits.ranks[:-1], suits.ranks[shorter.cards[:, before]].sum(axis=1))
        room = int((len(suits.ranks) - 1 - least).sum())
        cards, members, marks = np.empty((room, size), np.int8), np.empty(room, np.int64), np.empty(room, np.int64)
        self.slots = _empty_index(room * 2 // 3)
        dealt = (shorter.cards, least, self.pools, suits.copies, len(suits.renamings))
        count = _extended(*dealt, suits.of_cards, self.seeds, self.factors, self.slots, cards, members, marks)
        self.cards, self.members, self.marks = cards[:count].copy(), members[:count].copy(), marks[:count].copy()

    def of(self, deals: Array) -> Array:
        """-1 where the shoe holds no such deal."""
        return self.of_joined(deals, np.zeros((1, 0), np.int8)).ravel()

    def of_joined(self, firsts: Array, lasts: Array) -> Array:
        """For each row of `firsts` followed by each of `lasts`."""
        found = np.empty((len(firsts), len(lasts)), np.int32)
        firsts, lasts = np.ascontiguousarray(firsts), np.ascontiguousarray(lasts)
        _joined(firsts, lasts, self.suits.of_cards, self.seeds, self.factors, self.slots, found)
        return found

    def to_standard(self, deals: Array, classes: Array) -> Array:
        """For each deal, a renaming that makes it the one that stands for its class."""
        found = np.zeros(len(deals), np.uint8)
        _to_standard(np.ascontiguousarray(deals), classes, self.cards, self.pools, self.suits.renamings, found)
        return found


def _empty_index(count: int) -> Array:
    return np.zeros(1 << (2 * count + 1).bit_length(), np.int64)


def index_of(marks: Array) -> Array:
    """Slots in which `look_up` finds the place of each mark."""
    slots = _empty_index(len(marks))
    if not _indexed(marks, slots):
        raise Obstacle.because("the suit classes of this deck could not be told apart")
    return slots


@inlined
def first_slot(slots: Array, mark: int) -> int:
    return (mark >> (63 - _NUMBER_BITS)) & (len(slots) - 1)


@inlined
def _slot(slots: Array, mark: int) -> int:
    """The mark's own, or the empty one that it would take."""
    wrap, tag, slot = len(slots) - 1, mark << _NUMBER_BITS, first_slot(slots, mark)
    while slots[np.uint64(slot)] and (slots[np.uint64(slot)] ^ tag) >> _NUMBER_BITS:
        slot = (slot + 1) & wrap
    return slot


@inlined
def look_up(slots: Array, mark: int) -> int:
    return int(slots[np.uint64(_slot(slots, mark))] & ((1 << _NUMBER_BITS) - 1)) - 1


@compiled
def _indexed(marks: Array, slots: Array) -> bool:
    for place in range(len(marks)):
        slot = _slot(slots, marks[place])
        if slots[slot]:
            return False
        slots[slot] = marks[place] << _NUMBER_BITS | place + 1
    return True


@compiled
def _extended(
    shorter: Array, least: Array, pools: Array, copies: Array, renamings: int,
    suit_of: Array, seeds: Array, factors: Array, slots: Array, cards: Array, members: Array, marks: Array,
) -> int:  # fmt: skip
    count, last, products = 0, len(pools) - 1, seeds.copy()
    for row in range(len(shorter)):
        for card in range(least[row], len(copies) - 1):
            for place in range(last):
                cards[count, place] = shorter[row, place]
            cards[count, last] = card
            for suit in range(SUITS):
                products[suit] = seeds[suit]
            ways = 1
            for place in range(last + 1):
                own, gone, repeats = cards[count, place], 0, 1
                products[suit_of[own]] *= factors[place, own]
                for earlier in range(place):
                    if cards[count, earlier] == own:
                        gone, repeats = gone + 1, repeats + (pools[earlier] == pools[place])
                ways *= copies[own] - gone
                if repeats > 1:
                    ways //= repeats
            mark, unmoved = 0, 1
            for suit in range(SUITS):
                mark, same = mark + products[suit], 1
                for earlier in range(suit):
                    same += products[earlier] == products[suit]
                unmoved *= same
            slot = _slot(slots, mark)
            if ways > 0 and not slots[slot]:
                place = last
                while place and pools[place - 1] == pools[last] and cards[count, place - 1] > card:
                    cards[count, place], place = cards[count, place - 1], place - 1
                cards[count, place], members[count], marks[count] = card, ways * (renamings // unmoved), mark
                count += 1
                slots[slot] = mark << _NUMBER_BITS | count
    return count


@compiled
def _joined(
    firsts: Array, lasts: Array, suit_of: Array, seeds: Array, factors: Array, slots: Array, found: Array
) -> None:
    added, products, size = np.empty((len(lasts), SUITS), np.int64), seeds.copy(), firsts.shape[1]
    for column in range(len(lasts)):
        for suit in range(SUITS):
            added[column, suit] = seeds[suit]
        for place in range(lasts.shape[1]):
            added[column, suit_of[lasts[column, place]]] *= factors[size + place, lasts[column, place]]
    # Marks first and slots after, so that many reads of memory are under way at once.
    batch = max(1, 512 // len(lasts))
    marks = np.empty((batch, len(lasts)), np.int64)
    for start in range(0, len(firsts), batch):
        rows = min(batch, len(firsts) - start)
        for row in range(rows):
            for suit in range(SUITS):
                products[suit] = 1
            for place in range(size):
                card = firsts[start + row, place]
                products[suit_of[card]] *= factors[place, card]
            for column in range(len(lasts)):
                mark = 0
                for suit in range(SUITS):
                    mark += products[suit] * added[column, suit]
                marks[row, column] = mark
                prefetch(slots, first_slot(slots, mark))
        for row in range(rows):
            for column in range(len(lasts)):
                found[start + row, column] = look_up(slots, marks[row, column])


@compiled
def _to_standard(deals: Array, classes: Array, cards: Array, pools: Array, renamings: Array, found: Array) -> None:
    size = len(pools)
    for row in range(len(deals)):
        for renaming in range(len(renamings) if classes[row] >= 0 else 0):
            matched = 0
            for place in range(size):
                card = renamings[renaming, deals[row, place]]
                for other in range(size):
                    if cards[classes[row], other] == card and pools[other] == pools[place] and not matched >> other & 1:
                        matched |= 1 << other
                        break
            if matched == (1 << size) - 1:
                found[row] = renaming
                break
