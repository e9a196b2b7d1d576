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
from certify.engines.hands.suit_classes import first_slot, index_of, look_up
from certify.engines.hands.terms import COLUMN, LAST, Comparison, readings_in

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


class Sweep(Dealing):
    width = 1

    def __init__(self, reader: Reader, last: LastHand, seen: int) -> None:
        super().__init__(reader, last, seen)
        reading, compared = readings_in(last.features)[0], [c for c in last.features if isinstance(c, Comparison)]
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

    def _strength(self, deals: Deals, compared: Comparison | None) -> Array:
        """Of each row."""
        found = deals.by_class(self.reader.strengths[compared][1], compared.second.cards).ravel() if compared else 0
        return np.broadcast_to(found, len(deals.rows)).astype(np.int64)

    def order(self, deals: Deals) -> Array | None:
        return self._strength(deals, self.swept) if self.swept else None

    def most_parts(self) -> int | None:
        return (_MOST_BYTES // self.bytes - 1) // len(self.cuts) if self.swept else None

    def for_a_part(self) -> Sweep:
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

    def counts(self, deals: Deals, possible: Array) -> Array:
        in_a_row, cuts = deals.rows.shape[1], self.stepped.cuts if self.stepped else ()
        shared = sorted(place + in_a_row * (role == COLUMN) for role, place in self.cards if role != LAST)
        places = [*shared, *(at for at in range(in_a_row + deals.columns.shape[1]) if at not in shared)]
        sets = [each for each in range(1 << len(places) - len(shared)) if each.bit_count() <= self.last.size]
        asked = np.array([(each, each.bit_count(), max(each.bit_length() - 1, 0)) for each in sets], np.int64)
        strengths, steps = (
            self._strength(deals, self.swept),
            np.full((len(deals.rows), len(cuts) + 1), len(self.limits)),
        )
        steps[:, :-1] = np.searchsorted(self.limits, self._strength(deals, self.stepped)[:, None] + cuts)
        counts = np.zeros((*possible.shape, self.kinds, len(self.cuts) + 1, len(cuts) + 1), np.int64)
        starts = [0, *(np.flatnonzero(np.diff(strengths)) + 1).tolist()]
        for run in map(slice, starts, [*starts[1:], None]):
            self._advance(strength := int(strengths[run.start]))
            cells = (deals.rows[run], deals.columns, possible[run], np.array(places, np.int64), len(shared), asked)
            tables = (self.totals, self.weaker, self.hands_of, self.sets)
            _count(*cells, strength + self.cuts, steps[run], *tables, counts[run])
        counts = counts.swapaxes(3, 4) if self.stepped and self.stepped is self.last.features[1] else counts
        return counts.astype(self.kind).reshape(*possible.shape, self.cases)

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
def _count(
    rows: Array, columns: Array, possible: Array, places: Array, shared: int, asked: Array,
    limits: Array, steps: Array, totals: Array, weaker: Array, hands: _Hands, sets: _Sets, counts: Array,
) -> None:  # fmt: skip
    """`places` has first the cards in view that the hand shares. `asked` has sets of the rest: bits, size, top card."""
    out, own, (kinds, layers, bands) = len(places) - shared, hands.cards.shape[1] - shared, counts.shape[2:]
    marks, products, found = np.empty(1 << out, np.int64), np.empty(1 << out, np.int64), np.empty(len(asked), np.int64)
    cards, seeds, alike = np.empty(len(places), np.int64), sets.seeds.copy(), np.empty(len(places), np.int64)
    reads, sums = np.empty(layers * kinds * bands, np.uint64), np.empty(layers * kinds * bands, np.int64)
    width, moving = totals.shape[1] // kinds, (layers - 1) * kinds * bands
    for row in range(len(rows)):
        for at in range(len(reads)):  # by layer, kind and band; the last layer is the totals
            reads[at] = (at if at < moving else at - moving) // bands * width + steps[row, at % bands]
        for column in range(len(columns)):
            if not possible[row, column]:
                continue
            for suit in range(len(seeds)):
                seeds[suit] = sets.seeds[suit]
            for at, place in enumerate(places):
                cards[at] = card = rows[row, place] if place < rows.shape[1] else columns[column, place - rows.shape[1]]
                alike[at] = 0
                if at < shared:
                    seeds[sets.suit_of[card]] *= sets.factors[card]
                for earlier in range(shared, at):
                    alike[at] |= (sets.suit_of[cards[earlier]] == sets.suit_of[card]) << earlier - shared
            marks[0], products[0] = 0, 1
            for seed in seeds:
                marks[0] += seed
            for at in range(1, len(asked)):
                subset, top = asked[at, 0], asked[at, 2]
                card = cards[shared + top]
                _add_card(
                    marks, products, subset, top, alike[shared + top], seeds[sets.suit_of[card]], sets.factors[card]
                )
                prefetch(sets.slots, first_slot(sets.slots, marks[subset]))
            for at in range(len(asked)):
                if asked[at, 1] == own:
                    found[at] = look_up(hands.slots, marks[asked[at, 0]])
                else:
                    found[at] = look_up(sets.slots, marks[asked[at, 0]])
                    for read in range(len(reads) if width > 1 else 0):
                        prefetch(
                            weaker if read < moving else totals,
                            found[at] * (weaker if read < moving else totals).shape[1] + np.int64(reads[read]),
                        )
            for at in range(len(sums)):
                sums[at] = 0
            for at in range(len(asked)):
                sign, line = 1 - 2 * (asked[at, 1] & 1), np.uint64(found[at])
                if asked[at, 1] == own:  # only one hand holds all these cards
                    for layer in range(layers):
                        if layer == layers - 1 or hands.strengths[line] < limits[layer]:
                            for band in range(bands):
                                is_counted = hands.steps[line] <= steps[row, band]
                                sums[(layer * kinds + hands.kinds[line]) * bands + band] += (
                                    sign * sets.whole * is_counted
                                )
                    continue
                share = sign * sets.shares[line]
                for read in range(moving):
                    sums[read] += share * weaker[line, reads[read]]
                for read in range(moving, len(reads)):
                    sums[read] += share * totals[line, reads[read]]
            for layer in range(layers):
                for kind in range(kinds):
                    for band in range(bands):
                        at = (layer * kinds + kind) * bands + band
                        count = sums[at] - (sums[at - 1] if band else 0)
                        if layer:
                            count -= sums[at - kinds * bands] - (sums[at - kinds * bands - 1] if band else 0)
                        counts[row, column, kind, layer, band] = count // sets.whole
