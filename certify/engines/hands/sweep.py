"""Counts a last hand of up to seven cards without dealing it.

Each suit class of that hand is entered in a table under the class of every set of its cards. The hands that hold none
of the cards in view then follow by inclusion and exclusion over the sets of those. Rows come in the order of their
strength, and hands are entered in theirs, so the table always holds just the weaker ones. A second comparison gives the
table a running total for each strength of its own.
"""

from __future__ import annotations

from copy import copy
from math import comb, lcm
from typing import NamedTuple

import numpy as np

from certify.cluster import cores, on_all_cores
from certify.engines.engine import Obstacle
from certify.engines.hands.compiled import Array, compiled, exact_type, inlined, prefetch
from certify.engines.hands.counting import Dealing
from certify.engines.hands.flow import LastHand
from certify.engines.hands.readings import Deals, Reader, blocks
from certify.engines.hands.suit_classes import SUITS, first_slot, index_of, look_up
from certify.engines.hands.terms import COLUMN, LAST, Contest, readings_in

_MOST_BYTES = 1_700_000_000  # of all the tables together
_SEARCHED = 2000  # classes at a time, for an example


class _Hands(NamedTuple):
    """By suit class of the whole hand."""

    cards: Array
    members: Array
    kinds: Array
    strengths: Array
    steps: Array  # the first running total that counts it
    slots: Array


class _Sets(NamedTuple):
    """The suit classes of fewer cards than the hand has."""

    slots: Array
    shares: Array  # 1 / members, in units of 1 / `whole`
    whole: int
    suit_of: Array
    seeds: Array
    factors: Array


class Sweeping(Dealing):
    width = 1

    def __init__(self, reader: Reader, last: LastHand, seen: int) -> None:
        super().__init__(reader, last, seen)
        reading, compared = readings_in(last.features)[0], [c for c in last.features if isinstance(c, Contest)]
        self.cards, self.size, self.kinds = reading.cards, len(reading.cards), reader.sizes[reading]
        limits = {each: np.unique(np.unique(reader.strengths[each][1])[:, None] + each.cuts) for each in compared}
        self.swept, self.stepped, *_ = [*sorted(compared, key=lambda each: -len(limits[each])), None, None]
        self.limits = limits[self.stepped] if self.stepped else np.zeros(0, np.int64)
        self.cuts = np.array(self.swept.cuts if self.swept else (), np.int64)
        self._number_sets(reader.kinds[reading])
        smaller = [self.deck.classes(size) for size in range(self.size)]
        most = max(int(c.members.max()) * comb(self.deck.size - n, self.size - n) for n, c in enumerate(smaller))
        self.shape, self.entry = (len(self.sets.shares), self.kinds * (len(self.limits) + 1)), exact_type(most)
        self.bytes: int = self.shape[0] * self.shape[1] * np.dtype(self.entry).itemsize
        if (
            self.bytes * (len(self.cuts) + 1) > _MOST_BYTES
            or self.sets.whole * comb(self.deck.size, last.size) >= 2**63
        ):
            raise Obstacle.because("too many kinds of last hand are told apart")
        self.rising = np.argsort(self.hands_of.strengths, kind="stable")
        self.strengths = self.hands_of.strengths.take(self.rising)
        parts = blocks(len(self.rising), -(-len(self.rising) // min(cores(), max(1, _MOST_BYTES // self.bytes))))
        self.totals = np.zeros(self.shape, self.entry)
        for _, table in on_all_cores(self._entered, [slice(0), *parts], "listing the last hands"):
            self.totals += table
        self.weaker, self.entered = np.zeros((0, 0), self.entry), [0] * len(self.cuts)

    def _number_sets(self, kinds: Array) -> None:
        top, smaller = self.deck.classes(self.size), [self.deck.classes(size) for size in range(self.size)]
        members = np.concatenate([each.members for each in smaller])
        whole = lcm(*np.unique(members).tolist())
        slots = index_of(np.concatenate([each.marks for each in smaller]))
        self.sets = _Sets(slots, whole // members, whole, top.suits.of_cards, top.seeds, top.factors[0])
        first, second = (
            self.reader.strengths[c][0] if c else np.zeros(top.count, np.int16) for c in (self.swept, self.stepped)
        )
        steps = np.searchsorted(self.limits, second, "right")
        kinds, first, totals = (each.astype(np.int32) for each in (kinds, first, steps))
        self.hands_of = _Hands(top.cards, top.members, kinds, first, totals, top.slots)

    def _entered(self, some: slice) -> Array:
        table = np.zeros(self.shape, self.entry)
        _enter(table, 0, len(self.limits) + 1, np.arange(len(self.rising))[some], self.hands_of, self.sets)
        return table

    def _strength(self, deals: Deals, compared: Contest | None) -> Array:
        """Of each row."""
        found = deals.by_class(self.reader.strengths[compared][1], compared.second.cards).ravel() if compared else 0
        return np.broadcast_to(found, len(deals.rows)).astype(np.int64)

    def order(self, deals: Deals) -> Array | None:
        return self._strength(deals, self.swept) if self.swept else None

    def most_parts(self) -> int | None:
        return (_MOST_BYTES // self.bytes - 1) // len(self.cuts) if self.swept else None

    def for_a_part(self) -> Sweeping:
        part = copy(self)
        part.weaker, part.entered = (
            np.zeros((self.shape[0], len(self.cuts) * self.shape[1]), self.entry),
            [0] * len(self.cuts),
        )
        return part

    def _advance(self, strength: int) -> None:
        steps, size = len(self.limits) + 1, self.shape[1]
        for layer, stop in enumerate(np.searchsorted(self.strengths, (strength + self.cuts).astype(np.int32)).tolist()):
            if layer and not self.entered[layer]:
                self.weaker[:, layer * size :][:, :size], self.entered[layer] = self.weaker[:, :size], self.entered[0]
            _enter(self.weaker, layer * size, steps, self.rising[self.entered[layer] : stop], self.hands_of, self.sets)
            self.entered[layer] = stop

    def count(self, deals: Deals, possible: Array, found: Array) -> None:
        in_a_row, cuts = deals.rows.shape[1], self.stepped.cuts if self.stepped else ()
        shared = sum(1 << place + in_a_row * (role == COLUMN) for role, place in self.cards if role != LAST)
        every = range(1 << in_a_row + deals.columns.shape[1])
        sets = sorted((s for s in every if s & shared == shared and s.bit_count() <= self.size), key=int.bit_count)
        signs = np.array([(-1) ** (each ^ shared).bit_count() for each in sets], np.int64)
        of_column, of_row = np.divmod(np.array(sets, np.uint64), 1 << in_a_row)
        rows = _products(deals.rows, of_row, np.ones(SUITS, np.int64), self.sets)
        columns = _products(deals.columns, of_column, self.sets.seeds, self.sets)
        fewer = sum(each.bit_count() < self.size for each in sets)
        strengths, steps = (
            self._strength(deals, self.swept),
            np.full((len(deals.rows), len(cuts) + 1), len(self.limits)),
        )
        steps[:, :-1] = np.searchsorted(self.limits, self._strength(deals, self.stepped)[:, None] + cuts)
        counts = np.zeros((*possible.shape, self.kinds, len(self.cuts) + 1, len(cuts) + 1), np.int64)
        starts = [0, *(np.flatnonzero(np.diff(strengths)) + 1).tolist()]
        for run in map(slice, starts, [*starts[1:], None]):
            self._advance(strength := int(strengths[run.start]))
            cells = (rows[run], columns, possible[run], signs, fewer)
            tables = (self.totals, self.weaker, self.hands_of, self.sets)
            _count(*cells, strength + self.cuts, steps[run], *tables, counts[run])
        counts //= self.sets.whole
        counts = counts.swapaxes(3, 4) if self.stepped and self.stepped is self.last.features[1] else counts
        found[:] = counts.reshape(found.shape)

    def example(self, deal: Deals, case: int) -> list[int]:
        deck, hands, sizes = self.deck, self.hands_of, [self.reader.sizes[each] for each in self.last.features]
        bands = dict(zip(self.last.features, map(int, np.unravel_index(case, sizes)), strict=True))
        ends = [
            0,
            *np.searchsorted(self.strengths, (self._strength(deal, self.swept) + self.cuts).astype(np.int32)),
            None,
        ]
        band = bands[self.swept] if self.swept else 0
        likely = self.rising[ends[band] : ends[band + 1]]
        held = [(deal.columns if role == COLUMN else deal.rows)[0, at] for role, at in self.cards if role != LAST]
        shared, stride = np.array(sorted(held), np.int8), 1 + len(likely) // _SEARCHED
        for start in range(stride):
            some = likely[start::stride]
            some = some[hands.kinds.take(some) == bands[self.last.features[0]]]
            forms = np.sort(deck.renamings[:, hands.cards[some]].reshape(-1, self.size))
            own = deck.without(forms, np.tile(shared, (len(forms), 1)))
            own = own[(own != deck.none).sum(axis=1) == self.last.size, : self.last.size]
            if found := self._first_of(deal, own, case):
                return found
        return []


@inlined
def _add_card(marks: Array, products: Array, subset: int, top: int, alike: int, seed: int, factor: int) -> None:
    """Finds a set's mark from that of the set without its top card. `alike` has the cards of that card's suit."""
    rest = subset ^ (1 << top)
    products[subset] = products[rest] * factor
    marks[subset] = marks[rest] + seed * products[rest & alike] * (factor - 1)


@compiled
def _enter(table: Array, offset: int, steps: int, classes: Array, hands: _Hands, sets: _Sets) -> None:
    size, slots = hands.cards.shape[1], sets.slots
    marks, products, found = np.empty(1 << size, np.int64), np.empty(1 << size, np.int64), np.empty(1 << size, np.int64)
    marks[0], products[0] = 0, 1
    for seed in sets.seeds:
        marks[0] += seed
    for hand in classes:
        for top in range(size):
            card, alike = hands.cards[hand, top], 0
            for place in range(top):
                alike |= (sets.suit_of[hands.cards[hand, place]] == sets.suit_of[card]) << place
            seed, factor = sets.seeds[sets.suit_of[card]], sets.factors[card]
            for subset in range(1 << top, 2 << top):
                _add_card(marks, products, subset, top, alike, seed, factor)
                prefetch(slots, first_slot(slots, marks[subset]))
        start, members = offset + hands.kinds[hand] * steps, hands.members[hand]
        first = start + hands.steps[hand]
        for subset in range((1 << size) - 1):
            found[subset] = look_up(slots, marks[subset])
            for step in range(first, start + steps, 16):
                prefetch(table, found[subset] * table.shape[1] + step)
        for subset in range((1 << size) - 1):
            line = np.uint64(found[subset])
            for step in range(np.uint64(first), np.uint64(start + steps)):
                table[line, step] += members


@compiled
def _products(hands: Array, taken: Array, seeds: Array, sets: _Sets) -> Array:
    """By hand, suit and set: the product of the factors of that suit's cards. Each set is given as bits of places."""
    every = np.empty(1 << hands.shape[1], np.int64)
    products = np.empty((len(hands), len(seeds), len(taken)), np.int64)
    for hand in range(len(hands)):
        for suit in range(len(seeds)):
            every[0] = seeds[suit]
            for place in range(hands.shape[1]):
                card = hands[hand, place]
                factor, half = sets.factors[card] if sets.suit_of[card] == suit else 1, np.uint64(1 << place)
                for subset in range(half):
                    every[half + subset] = every[subset] * factor
            for at in range(len(taken)):
                products[hand, suit, at] = every[taken[at]]
    return products


@compiled
def _count(
    rows: Array, columns: Array, possible: Array, signs: Array, fewer: int,
    limits: Array, steps: Array, totals: Array, weaker: Array, hands: _Hands, sets: _Sets, counts: Array,
) -> None:  # fmt: skip
    """`rows` and `columns` are their `_products`. The first `fewer` sets are less than a whole hand.

    The counts are in units of 1 / `whole`. The inner loops are over the sets, since the others are short.
    """
    asked, (kinds, layers, bands), width = len(signs), counts.shape[2:], totals.shape[1] // counts.shape[2]
    marks, found, shares = np.empty(asked, np.int64), np.empty(asked, np.uint64), np.empty(asked, np.int64)
    slots, top_slots, small, large = sets.slots, hands.slots, np.uint64(fewer), np.uint64(asked)
    for row in range(len(rows)):
        for column in range(len(columns)):
            if not possible[row, column]:
                continue
            for at in range(asked):
                mark = 0
                for suit in range(SUITS):
                    mark += rows[row, suit, at] * columns[column, suit, at]
                marks[at] = mark
            for at in range(small):
                prefetch(slots, first_slot(slots, marks[at]))
            for at in range(small, large):
                prefetch(top_slots, first_slot(top_slots, marks[at]))
            for at in range(small):
                found[at] = line = look_up(slots, marks[at])
                prefetch(totals, line * totals.shape[1] + steps[row, bands - 1])
                prefetch(weaker, line * weaker.shape[1] + steps[row, bands - 1])
                if width > 1:
                    prefetch(totals, line * totals.shape[1] + steps[row, 0])
                    prefetch(weaker, line * weaker.shape[1] + steps[row, 0])
            for at in range(small):
                shares[at] = signs[at] * sets.shares[found[at]]
            for kind in range(kinds):
                for layer in range(layers):
                    for band in range(bands):
                        count, read = 0, np.uint64(kind * width + steps[row, band])
                        if layer < layers - 1:
                            for at in range(small):
                                count += shares[at] * weaker[found[at], read + np.uint64(layer * kinds * width)]
                        else:
                            for at in range(small):
                                count += shares[at] * totals[found[at], read]
                        counts[row, column, kind, layer, band] = count
                    for band in range(bands - 1, 0, -1):  # from running totals
                        counts[row, column, kind, layer, band] -= counts[row, column, kind, layer, band - 1]
                for layer in range(layers - 1, 0, -1):
                    for band in range(bands):
                        counts[row, column, kind, layer, band] -= counts[row, column, kind, layer - 1, band]
            for at in range(small, large):  # only one hand holds all these cards
                hand, layer, band = np.uint64(look_up(top_slots, marks[at])), 0, 0
                for limit in limits:
                    layer += hands.strengths[hand] >= limit
                while hands.steps[hand] > steps[row, band]:
                    band += 1
                counts[row, column, hands.kinds[hand], layer, band] += signs[at] * sets.whole
