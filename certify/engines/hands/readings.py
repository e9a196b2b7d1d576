"""Works out what the rules read of a pool for each of its suit classes, and looks that up for any deal."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import prod
from typing import TypeVar

import numpy as np

from certify.cluster import on_all_cores
from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.hands.bulk import Bulk
from certify.engines.hands.compiled import Array, count_type
from certify.engines.hands.deck import NumberedDeck, rising_key
from certify.engines.hands.numbering import numbered
from certify.engines.hands.terms import (
    COLUMN,
    LAST,
    POOL,
    ROW,
    Cards,
    Contest,
    Feature,
    Reading,
    has_role,
    places_of,
    readings_in,
)
from certify.evaluate import operators
from certify.evaluate.compiler import Compiler, Slot
from certify.evaluate.values import Card, Value, identity
from certify.play.state import attempt
from certify.rules.syntax import Expression

T = TypeVar("T")

_HANDS = 8192  # in a block, so that a comprehension over them stays in the processor's cache
_CHECKED = 60  # results of each term


def blocks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), max(size, 1))]


class Evaluations:
    """Of expressions over every suit class of a pool."""

    def __init__(self, deck: NumberedDeck, cards: Sequence[Card], constants: Mapping[str, Value]) -> None:
        self.deck, self.cards, self.constants = deck, cards, constants
        self.values: dict[tuple[int, Expression], tuple[list[Slot], Array]] = {}  # None where it fails

    def over(self, hands: Array, work: Callable[[Bulk, slice], T], doing: str) -> Iterator[tuple[slice, T]]:
        own, spare = threading.local(), [Bulk(self.deck, self.cards, self.constants)]

        def with_own_bulk(block: slice) -> T:
            if not block.start:
                return work(spare[0], block)
            if not hasattr(own, "bulk"):
                own.bulk = spare.pop() if spare else Bulk(self.deck, self.cards, self.constants)
            return work(own.bulk, block)

        return on_all_cores(with_own_bulk, blocks(len(hands), _HANDS), doing)

    def evaluate(self, readings: Iterable[Reading]) -> None:
        """All that is read of one size of pool is found together, since the terms share their parts."""
        by_size: dict[int, dict[Expression, None]] = {}
        for cards, terms in readings:
            by_size.setdefault(len(cards), {}).update(dict.fromkeys(terms))
        for size, own in by_size.items():
            self._evaluate(size, list(own))

    def _evaluate(self, size: int, terms: Sequence[Expression]) -> None:
        hands = self.deck.classes(size).cards
        codes, seen = [np.empty(len(hands), np.int32) for _ in terms], [dict[Slot, int]() for _ in terms]
        firsts: list[list[int]] = [[] for _ in terms]

        def read(bulk: Bulk, block: slice) -> list[tuple[Array, Array, list[Slot], Bulk]]:
            numbers = [bulk.numbers(found) for found in bulk.read(terms, hands[block])]
            distinct = [(each, *numbered(each)) for each in numbers]
            values = bulk.catalogue.values
            return [(places, new, [values[n] for n in each[new].tolist()], bulk) for each, places, new in distinct]

        for block, results in self.over(hands, read, f"ranking hands of {size} cards") if terms else ():
            for at, (places, new, values, bulk) in enumerate(results):
                for place, value in zip(new.tolist(), values, strict=True):
                    if value not in seen[at]:
                        if bulk.names_a_suit(value):
                            raise Obstacle.because(
                                "suits or single cards of one pool are held against those of another"
                            )
                        seen[at][value] = len(firsts[at])
                        firsts[at].append(block.start + place)
                codes[at][block] = np.array([seen[at][value] for value in values], np.int32).take(places)
        for term, own, values_seen, examples in zip(terms, codes, seen, firsts, strict=True):
            self._check(term, hands[examples], list(values_seen))
            self.values[size, term] = list(values_seen), own.astype(count_type(len(values_seen)))

    def _check(self, term: Expression, hands: Array, values: Sequence[Slot]) -> None:
        evaluator = Compiler({POOL: 0}, self.constants).value(term)
        failed = [values.index(None)] if None in values else []
        for place in (*range(0, len(values), 1 + len(values) // _CHECKED), *failed):
            if attempt(evaluator, [tuple(self.cards[card] for card in hands[place].tolist())]) != values[place]:
                raise ArithmeticError("a hand is read in one way alone and in another in bulk")

    def kinds(self, reading: Reading) -> Array:
        """By suit class, the number of what the reading gives."""
        codes = [self.values[len(reading.cards), term][1] for term in reading.terms]
        kinds = np.zeros(self.deck.classes(len(reading.cards)).count, np.uint8) if len(codes) != 1 else codes.pop()
        for each in codes:
            kinds, _ = numbered(kinds.astype(np.int64) << 32 | each)
        return kinds.astype(count_type(int(kinds.max())))

    def strengths(self, compared: Contest) -> tuple[Array, Array]:
        """For each side, each class's place in one order of all their values."""
        sides = [self.values[len(cards), term] for cards, (term,) in (compared.first, compared.second)]
        try:
            rising = sorted({value for values, _ in sides for value in values}, key=identity)
            for lower, higher in pairwise([rising[0], *rising]):
                (operators.order if compared.by_order else operators.equal)(lower, higher)
        except InputError:
            raise Obstacle.because("two pools are compared by something that is not always comparable") from None
        places = {each: place for place, each in enumerate(dict.fromkeys(map(identity, rising)))}
        kind = count_type(max(len(places) + 1, 256))
        first, second = (np.array([places[identity(v)] for v in values], kind).take(codes) for values, codes in sides)
        return first, second


class Reader:
    """Holds only numbers, so it can be sent to a worker."""

    def __init__(self, evaluations: Evaluations, features: Sequence[Feature]) -> None:
        evaluations.evaluate(readings_in(features))
        self.deck = evaluations.deck
        self.kinds = {each: evaluations.kinds(each) for each in features if isinstance(each, Reading)}
        self.strengths = {each: evaluations.strengths(each) for each in features if isinstance(each, Contest)}
        self.sizes: dict[Feature, int] = {each: int(kinds.max()) + 1 for each, kinds in self.kinds.items()}
        self.sizes |= {each: len(each.cuts) + 1 for each in self.strengths}

    def size(self, features: Sequence[Feature]) -> int:
        return prod(map(self.sizes.__getitem__, features))

    def combined(self, features: Sequence[Feature], codes: Callable[[Feature], Array]) -> Array:
        """One number for what all the features give."""
        number = np.zeros((), count_type(self.size(features)))
        for each in features:
            number = number * self.sizes[each] + codes(each).astype(number.dtype, copy=False)
        return number


@dataclass
class Deals:
    """Each of some rows, with each column and each last hand. An axis that a result does not vary along has size 1."""

    reader: Reader
    rows: Array
    columns: Array
    lasts: Array = field(default_factory=lambda: np.zeros((1, 0), np.int8))
    _classes: dict[object, tuple[Array, Array | None]] = field(default_factory=dict)

    def with_lasts(self, lasts: Array) -> Deals:
        return Deals(self.reader, self.rows, self.columns, lasts, self._classes)

    def classes(self, cards: Cards) -> tuple[Array, Array | None]:
        """And the place among them of each row, unless they are in the order of the rows."""
        held, wide, deep = places_of(cards, ROW), has_role(cards, COLUMN), has_role(cards, LAST)
        added = [each for each, wanted in ((self.columns, wide), (self.lasts, deep)) if wanted]
        key = (*held, *((each.shape, each.tobytes()) for each in added))
        if key not in self._classes:
            rows, joined = self.rows[:, held] if held else np.zeros((1, 0), np.int8), np.zeros((1, 0), np.int8)
            for each in added:
                joined = np.hstack([np.repeat(joined, len(each), axis=0), np.tile(each, (len(joined), 1))])
            classes = self.reader.deck.classes(len(cards))
            if added and 0 < len(held) < self.rows.shape[1]:  # a part of a row comes again and again
                places, firsts = numbered(rising_key(rows))
                self._classes[key] = classes.of_joined(rows[firsts], joined), places
            else:
                self._classes[key] = classes.of_joined(rows, joined), None
        return self._classes[key]

    def by_class(self, table: Array, cards: Cards) -> Array:
        classes, places = self.classes(cards)
        found = table.take(classes) if places is None else table.take(classes).take(places, axis=0)
        wide, deep = has_role(cards, COLUMN), has_role(cards, LAST)
        return found.reshape(len(found), len(self.columns) if wide else 1, len(self.lasts) if deep else 1)

    def codes(self, feature: Feature) -> Array:
        """The kind that a reading gives; or how many of a comparison's cuts its first pool is above."""
        if isinstance(feature, Reading):
            return self.by_class(self.reader.kinds[feature], feature.cards)
        strengths = self.reader.strengths[feature]
        lead = self.by_class(strengths[0], feature.first.cards) - self.by_class(strengths[1], feature.second.cards)
        return sum(((lead >= cut).view(np.uint8) for cut in feature.cuts), np.zeros((), np.uint8))

    def combined(self, features: Sequence[Feature]) -> Array:
        return self.reader.combined(features, self.codes)
