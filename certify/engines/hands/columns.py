"""The values of one expression over many hands at once, and the catalogue by which single values are numbered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np

from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.hands.compiled import Array, compiled, inlined
from certify.engines.hands.numbering import Numbering, side_by_side
from certify.evaluate import operators
from certify.evaluate.compiler import Slot
from certify.evaluate.values import FALSE, TRUE, Card, Hand, Ordered, Truth, Value, pool

FAILED, ABSENT, NO, YES, FIRST_CARD = range(5)  # numbers in the catalogue; a short tuple is filled with `ABSENT`

_MOST_EVALUATED = 400_000  # distinct inputs of one operation
_MOST_ITEMS = 30_000_000
_UNORDERED, _NUMBERS, _TRUTHS, _SMALL_TUPLES, _HANDS = range(5)  # families, within which values have an order
_NO_ORDER = 2


class Listed(NamedTuple):
    """Any values, by their numbers in the catalogue."""

    numbers: Array


@dataclass(eq=False)
class Pools:
    """Of cards: a rising row for each, filled out with the deck's `none`."""

    cards: Array
    classes: Array | None = None  # once they have been looked up


class Tuples(NamedTuple):
    places: tuple[Column, ...]


class Members(NamedTuple):
    """Pools of anything: all their items in one column, and for each item its pool, in rising order."""

    items: Column
    owners: Array
    pools: int


Column: TypeAlias = Listed | Pools | Tuples | Members


def size_of(column: Column) -> int:
    if isinstance(column, Tuples):
        return size_of(column.places[0])
    return (
        column.pools if isinstance(column, Members) else len(column.cards if isinstance(column, Pools) else column[0])
    )


def repeated(number: int, size: int) -> Listed:
    return Listed(np.broadcast_to(np.int32(number), size))


def is_constant(column: Column) -> bool:
    return isinstance(column, Listed) and column.numbers.strides == (0,) and len(column.numbers) > 0


def runs(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Each run's number and its places, laid end to end."""
    if lengths.sum() > _MOST_ITEMS:
        raise Obstacle.because("comprehensions over the cards are nested too deeply")
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths).take(owners)


def taken(column: Column, places: Array) -> Column:
    if isinstance(column, Listed):
        return repeated(column.numbers[0], len(places)) if is_constant(column) else Listed(column.numbers.take(places))
    if isinstance(column, Pools):
        return Pools(column.cards.take(places, axis=0), None if column.classes is None else column.classes.take(places))
    if isinstance(column, Tuples):
        return Tuples(tuple(taken(each, places) for each in column.places))
    lengths = np.bincount(column.owners, minlength=column.pools)
    owners, items = runs((np.cumsum(lengths) - lengths).take(places), lengths.take(places))
    return Members(taken(column.items, items), owners, len(places))


class Catalogue:
    """Gives each value a number, and does each operation once for each distinct input."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards, self.none = cards, len(cards)
        self.values: list[Slot] = [None, None]
        self._numbers: dict[Value, int] = {}
        self._hands: list[Hand] = []  # one of each ranking
        self._orders = np.zeros((2, 2), np.int64)  # by number, its family and its place in that
        self._done: dict[Hashable, tuple[Numbering, list[int], list[Array]]] = {}
        first: list[Value] = [FALSE, TRUE, *cards]
        for each in first:
            self.number(each)

    def number(self, value: Value) -> int:
        if value not in self._numbers:
            self._numbers[value] = len(self.values)
            self.values.append(value)
        return self._numbers[value]

    def once_each(self, operation: Hashable, keys: Array, work: Callable[[int], Slot]) -> Listed:
        """`work` is given the first place of each new row of `keys`. It gives None, or raises, to fail."""
        name = (operation, keys.shape[1])
        inputs, results, table = self._done.get(name) or self._done.setdefault(name, (Numbering(name[1]), [], []))
        numbers, new = inputs.numbers(keys)
        if inputs.count > _MOST_EVALUATED:
            raise Obstacle.because("an expression tells too many hands apart, card by card")
        for place in new.tolist():
            try:
                results.append(FAILED if (value := work(place)) is None else self.number(value))
            except InputError:
                results.append(FAILED)
        if len(new) or not table:
            table[:] = [np.concatenate([*table, np.array(results[len(results) - len(new) :], np.int32)])]
        return Listed(table[0].take(numbers))

    def applied(self, operation: Hashable, function: Callable[..., Slot], *operands: Column) -> Listed:
        size, columns = size_of(operands[0]), [self.listed(each) for each in operands]
        if size > 1 and all(map(is_constant, columns)):
            once = self.applied(operation, function, *(Listed(each.numbers[:1]) for each in columns))
            return repeated(once.numbers[0], size)
        keys = side_by_side([each.numbers for each in columns])

        def work(place: int) -> Slot:
            numbers = keys[place].tolist()
            return None if FAILED in numbers else function(*map(self.values.__getitem__, numbers))

        return self.once_each(operation, keys, work)

    def pool_of(self, cards: Array) -> tuple[Card, ...]:
        return tuple(self.cards[card] for card in cards.tolist() if card != self.none)

    def whole_numbers(self, numbers: Array) -> Listed:
        every = [self.number(each) for each in range(int(numbers.max(initial=0)) + 1)]
        return Listed(np.array(every, np.int32).take(numbers))

    def listed(self, column: Column) -> Listed:
        if isinstance(column, Listed):
            return column
        if isinstance(column, Pools):
            cards = column.cards
            keys = cards.astype(np.int64) if cards.shape[1] else np.zeros((len(cards), 1), np.int64)
            return self.once_each(Pools, keys, lambda place: self.pool_of(cards[place]))
        if isinstance(column, Tuples):
            return self.applied(Tuples, _tuple_of, *column.places)
        rows = _rising_rows(self.listed(column.items).numbers, column.owners, column.pools, ABSENT)

        def gathered(place: int) -> Slot:
            numbers = [each for each in rows[place].tolist() if each != ABSENT]
            return None if FAILED in numbers else pool(map(self.values.__getitem__, numbers))

        return self.once_each(Members, rows, gathered)

    def as_pools(self, column: Column) -> Pools | None:
        """If it holds nothing but cards, or pools of cards."""
        if isinstance(column, Pools):
            return column
        each = column.items if isinstance(column, Members) else column
        if (
            not isinstance(each, Listed)
            or not ((each.numbers >= FIRST_CARD) & (each.numbers < FIRST_CARD + self.none)).all()
        ):
            return None
        cards = each.numbers - FIRST_CARD
        rows = (
            _rising_rows(cards, column.owners, column.pools, self.none)
            if isinstance(column, Members)
            else cards[:, None]
        )
        return Pools(rows.astype(np.int8))

    def as_items(self, column: Column) -> tuple[Members, Array | None]:
        """And where it is not a pool."""
        if isinstance(column, Members):
            return column, None
        if isinstance(column, Pools):
            held = column.cards != self.none
            cards = column.cards[held].astype(np.int32) + FIRST_CARD
            return Members(Listed(cards), np.nonzero(held)[0], len(held)), None
        numbers = self.listed(column).numbers
        pools = Numbering(1)
        places, firsts = pools.numbers(side_by_side([numbers]))
        values = [self.values[number] for number in numbers[firsts].tolist()]
        members = [operators.members(each) if type(each) in (tuple, Ordered) else () for each in values]
        lengths = np.array(list(map(len, members)), np.int64)
        owners, items = runs((np.cumsum(lengths) - lengths).take(places), lengths.take(places))
        every = np.array([self.number(each) for own in members for each in own], np.int32)
        refused = np.array([type(each) not in (tuple, Ordered) for each in values], bool)
        return Members(Listed(every.take(items)), owners, len(numbers)), refused.take(places) if refused.any() else None

    def merged(self, parts: Sequence[tuple[Array, Column]], size: int) -> Column:
        """Each part has its places and its values. Places that none has are failed."""
        columns = [column for _, column in parts]
        if columns and all(isinstance(each, Tuples) for each in columns):
            by_place = zip(*(each.places for each in self._alike(columns) if isinstance(each, Tuples)), strict=True)
            places = [own for own, _ in parts]
            return Tuples(tuple(self.merged(list(zip(places, each, strict=True)), size) for each in by_place))
        if columns and all(isinstance(each, Members) for each in columns):
            pools = [(own, each) for own, each in parts if isinstance(each, Members)]
            owners = np.concatenate([own.take(each.owners) for own, each in pools])
            order = np.argsort(owners, kind="stable")
            goes_to = np.split(np.argsort(order), np.cumsum([len(each.owners) for _, each in pools]))
            items = [(to, each.items) for to, (_, each) in zip(goes_to, pools, strict=False)]
            return Members(self.merged(items, len(order)), owners.take(order), size)
        if columns and all(isinstance(each, Pools) for each in columns):
            hands = [(own, each.cards) for own, each in parts if isinstance(each, Pools)]
            cards = np.full((size, max(each.shape[1] for _, each in hands)), self.none, np.int8)
            for own, each in hands:
                cards[own, : each.shape[1]] = each
            return Pools(cards)
        numbers = np.zeros(size, np.int32)
        for own, column in parts:
            numbers[own] = self.listed(column).numbers
        return Listed(numbers)

    def _alike(self, columns: Sequence[Column]) -> list[Column]:
        """The same values in one shape: all listed, or all tuples whose places are alike."""
        tuples = [each for each in columns if isinstance(each, Tuples)]
        absent = [isinstance(each, Listed) and is_constant(each) and each.numbers[0] == ABSENT for each in columns]
        if not tuples or len(tuples) + sum(absent) < len(columns):
            return [self.listed(each) for each in columns]
        length = max(len(each.places) for each in tuples)
        places = (each.places if isinstance(each, Tuples) else () for each in columns)
        filled = [
            (*own, *[repeated(ABSENT, size_of(c))] * (length - len(own)))
            for own, c in zip(places, columns, strict=True)
        ]
        return [Tuples(each) for each in zip(*(self._alike(own) for own in zip(*filled, strict=True)), strict=True)]

    def signs(self, left: Column, right: Column) -> Array | None:
        """-1, 0 or 1, as `order` has it; None if that cannot be told in bulk."""
        firsts, seconds = map(_leaves, self._alike([left, right]))
        signs = np.empty(size_of(left), np.int8)
        return signs if _signs(firsts, seconds, self._order(left), signs) else None

    def extremes(self, pools: Members, sign: int) -> tuple[Column, Array] | None:
        """The greatest or least of each pool, and where that is empty; None if they cannot be told in bulk."""
        if not len(pools.owners) or isinstance(pools.items, Pools | Members):
            return None
        (items,), best = self._alike([pools.items]), np.full(pools.pools, -1, np.int64)
        if not _extremes(_leaves(items), pools.owners, sign, self._order(items), best):
            return None
        return taken(items, best), best < 0

    def strongest(self, rivals: Sequence[Array]) -> Array:
        """Of hands of one ranking, where `NO` is none."""
        strengths, best = self._order(Listed(rivals[0]))[:, 1].copy(), rivals[0]
        strengths[NO] = -1
        for each in rivals[1:]:
            best = np.where(strengths.take(each) > strengths.take(best), each, best)
        return best

    def is_whole(self, column: Column) -> bool:
        """Whether no tuple that it is a place of ends before it."""
        return (
            self.is_whole(column.places[0]) if isinstance(column, Tuples) else ABSENT not in self.listed(column).numbers
        )

    def _order(self, column: Column) -> Array:
        if new := self.values[len(self._orders) :]:
            self._orders = np.concatenate([self._orders, np.array(list(map(self._place, new)), np.int64)])
        # True and false have an order only inside a tuple.
        self._orders[NO : YES + 1, 0] = _TRUTHS if isinstance(column, Tuples) else _UNORDERED
        return self._orders

    def _place(self, value: Value) -> tuple[int, int]:
        if type(value) is int and abs(value) < 2**62:
            return _NUMBERS, value
        if type(value) is Truth:
            return _TRUTHS, value.holds
        if type(value) is Hand:
            for family, other in enumerate([*self._hands, value]):
                try:
                    operators.order(value, other)
                except InputError:
                    continue
                self._hands[family : family + 1] = [other]
                return _HANDS + family, value.strength
        if type(value) is Ordered and len(value.items) <= 8:
            small = [each + 1 for each in value.items if type(each) is int and 0 <= each < 127]
            if len(small) == len(value.items):
                return _SMALL_TUPLES, sum(each << 7 * (7 - place) for place, each in enumerate(small))
        return _UNORDERED, 0


def _tuple_of(*places: Slot) -> Ordered:
    """An absent place is None, or a tuple with no places."""
    return Ordered(tuple(each for each in places if each is not None and each != Ordered(())))


def _leaves(column: Column) -> Array:
    """A row for each value."""

    def listed(own: Column) -> list[Array]:
        if isinstance(own, Tuples):
            return [leaf for place in own.places for leaf in listed(place)]
        assert isinstance(own, Listed)
        return [own.numbers]

    return np.stack(listed(column), axis=1).astype(np.int32, copy=False)


def _rising_rows(numbers: Array, owners: Array, count: int, filler: int) -> Array:
    width = int(np.bincount(owners).max(initial=1))
    rows = np.full((count, width), filler, np.int64)
    _gather(np.ascontiguousarray(numbers), owners, rows)
    return rows


@compiled
def _gather(numbers: Array, owners: Array, rows: Array) -> None:
    held = 0
    for item in range(len(owners)):
        held = place = held + 1 if item and owners[item] == owners[item - 1] else 0
        while place and rows[owners[item], place - 1] > numbers[item]:
            rows[owners[item], place], place = rows[owners[item], place - 1], place - 1
        rows[owners[item], place] = numbers[item]


@inlined
def _sign(left: Array, row: int, right: Array, other: int, orders: Array) -> int:
    for place in range(left.shape[1]):
        a, b = left[row, place], right[other, place]
        if a <= ABSENT or b <= ABSENT:  # what has failed is marked elsewhere, and may fall anywhere
            if a != b:
                return 1 if a > b else -1
        elif orders[a, 0] != orders[b, 0] or orders[a, 0] == _UNORDERED:
            return _NO_ORDER
        elif orders[a, 1] != orders[b, 1]:
            return 1 if orders[a, 1] > orders[b, 1] else -1
    return 0


@compiled
def _signs(left: Array, right: Array, orders: Array, signs: Array) -> bool:
    for row in range(len(signs)):
        signs[row] = _sign(left, row, right, row, orders)
        if signs[row] == _NO_ORDER:
            return False
    return True


@compiled
def _extremes(items: Array, owners: Array, wanted: int, orders: Array, best: Array) -> bool:
    for item in range(len(owners)):
        rival = best[owners[item]]
        sign = _sign(items, item, items, item if rival < 0 else rival, orders)
        if sign == _NO_ORDER:
            return False
        if rival < 0 or sign == wanted:
            best[owners[item]] = item
    return True
