"""Values that the rules treat alike are renamed into order, so that one state stands for all its renamings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from math import comb, factorial, perm, prod

from certify.evaluate.compiler import Slot
from certify.evaluate.numbers import Weight
from certify.evaluate.values import Card, Pool, Value, cards_among, pool
from certify.play.alike_values import Alike, alike_values, exchanged
from certify.play.dealer import Dealer, FewerDraws
from certify.play.equipment import Classes, Shoe, draws
from certify.play.program import Draw, TurnUp
from certify.play.round import Round
from certify.play.state import FaceDown, Key, State

_Taken = tuple[tuple[tuple[int, int], ...], Weight]  # how many of the class at each place, and in how many ways


def interchange_of(round_: Round, dealer: Dealer, key: Callable[[int, State], Key]) -> Interchange | None:
    """Not with choices: the order of values breaks ties, and a strategy is told by its real values."""
    alike = None if round_.program.choice_ahead or round_.coarser else alike_values(round_)
    return alike and Interchange(alike, dealer, key)


class Interchange:
    def __init__(self, alike: Alike, dealer: Dealer, key: Callable[[int, State], Key]) -> None:
        self.source, self.groups, holders, self.relies_on = alike
        self.program, self.layout, self._plain_key = dealer.program, dealer.layout, key
        layout, drawn = self.layout, self.source.drawn
        pieces = {each.equipment for each in self.program.draws if each.name in drawn}
        self._slots = [
            layout.slots[name] for name in sorted({*holders, *(n for n, e in layout.shoes.items() if e in pieces)})
        ]
        self._readers = {layout.slots[name]: layout.compiler.value(each) for name, each in self.source.readings.items()}
        stocks = (layout.stocks[name].items for name in sorted(pieces))
        self._cards: list[dict[tuple[Value, str], Card]] = [
            {(card.rank, card.suit): card for card in cards_among(items)} for items in stocks
        ]
        self._keys: dict[Key, Key] = {}
        self._tallies: dict[tuple[int, Slot], dict[Value, Hashable]] = {}

    def key(self, point: int, state: State) -> Key:
        plain = self._plain_key(point, state)
        if (found := self._keys.get(plain)) is None:
            state = self.layout.state(plain)
            signature = self._signatures(state)
            orders = ((sorted(group, key=signature, reverse=True), group) for group in self.groups)
            new = {
                old: value for order, group in orders for old, value in zip(order, group, strict=True) if old != value
            }
            if new:
                new |= {c: deck[new[c.rank], c.suit] for deck in self._cards for c in deck.values() if c.rank in new}
                for slot in self._slots:
                    state[slot] = self._renamed(slot, state, new)
            found = self._keys[plain] = self._plain_key(point, state) if new else plain
        return found

    def _signatures(self, state: State) -> Callable[[Value], list[Slot]]:
        tallies = [self._tally(slot, state) for slot in self._slots if state[slot] is not None]
        return lambda value: [tally.get(value, ()) for tally in tallies]

    def _tally(self, slot: int, state: State) -> dict[Value, Hashable]:
        """Where each value stands in what the slot holds."""
        held = state[slot]
        if (slot, held) not in self._tallies:
            places: dict[Value, list[Slot]] = {}
            if type(held) is Shoe:
                for item, count in zip(held.classes.items, held.left, strict=True) if _by_value(held.classes) else ():
                    places.setdefault(_value_of(item), []).append(count)
            elif type(held) is not FaceDown:
                for item, place in _flat(self._readers[slot](state) if slot in self._readers else held):
                    places.setdefault(_value_of(item), []).append((place, getattr(item, "suit", "")))
            self._tallies[slot, held] = {value: tuple(each) for value, each in places.items()}
        return self._tallies[slot, held]

    def _renamed(self, slot: int, state: State, new: dict[Value, Value]) -> Slot:
        held = state[slot]
        if held is None or type(held) is FaceDown or (type(held) is Shoe and not _by_value(held.classes)):
            return held
        if slot in self._readers:
            return self.source.rolls[exchanged(self._readers[slot](state), new)]
        if type(held) is not Shoe:
            return exchanged(held, new)
        classes, left = held.classes, list(held.left)
        for item, count in zip(classes.items, held.left, strict=True):
            left[classes.places[classes.key(new.get(item, item))]] = count
        return held._replace(left=tuple(left))

    def fewer_draws(self) -> dict[int, FewerDraws]:
        direct = self.source.drawn.keys() - self.source.readings.keys()
        steps = enumerate(self.program.instructions)
        return {at: partial(self._draws, at) for at, e in steps if isinstance(e, Draw | TurnUp) and e.name in direct}

    def _draws(
        self, point: int, state: State, classes: Classes, left: tuple[Weight, ...], size: int
    ) -> Iterator[tuple[Pool, Weight, tuple[Weight, ...]]]:
        """Values that stand alike in the state need only be told apart by how often each is drawn."""
        places = {_value_of(item): place for place, item in enumerate(classes.items)}
        live = {slot for slot, _ in self.layout.plans[point]}
        state = [held if slot in live else None for slot, held in enumerate(state)]
        nested = any(place for slot in self._slots if type(state[slot]) is tuple for _, place in _flat(state[slot]))
        if len(places) < len(left) or not _by_value(classes) or nested:
            yield from draws(classes, left, size)
            return
        signature, replaced = self._signatures(state), classes.stock.replaced
        group_of = {value: at for at, group in enumerate(self.groups) for value in group}
        cells: dict[Hashable, list[int]] = {}
        for value, place in places.items():
            if left[place] != 0:
                cells.setdefault((group_of[value], *signature(value)) if value in group_of else place, []).append(place)
        for taken, ways in _shares([*cells.values()], left, size, replaced=replaced):
            rest = list(left)
            for place, number in () if replaced else taken:
                rest[place] -= number
            yield pool(classes.items[place] for place, number in taken for _ in range(number)), ways, tuple(rest)


def _by_value(classes: Classes) -> bool:
    return type(classes.items[0]) is not Card or "rank" in classes.attributes


def _value_of(item: Value) -> Value:
    return item.rank if type(item) is Card else item


def _flat(held: Value, place: tuple[int, ...] = ()) -> Iterator[tuple[Value, tuple[int, ...]]]:
    if type(held) is not tuple:
        yield held, place
        return
    for each in held:
        yield from _flat(each, (*place, len(each)) if type(each) is tuple else place)


def _partitions(total: int, largest: int, parts: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    for first in range(min(total, largest), 0, -1) if parts * largest >= total else ():
        yield from ((first, *rest) for rest in _partitions(total - first, first, parts - 1))


def _shares(cells: Sequence[list[int]], left: Sequence[Weight], size: int, *, replaced: bool) -> Iterator[_Taken]:
    pending: list[tuple[int, int, _Taken]] = [(0, size, ((), 1))]
    while pending:
        first, wanted, (taken, ways) = pending.pop()
        if not wanted:
            yield taken, ways
        for at in range(first, len(cells)):
            cell, count = cells[at], left[cells[at][0]]
            for number in range(1, wanted + 1):
                for parts in _partitions(number, number if replaced else count, len(cell)):
                    more = perm(len(cell), len(parts)) // prod(map(factorial, Counter(parts).values()))
                    if replaced:
                        more *= perm(wanted, number) // prod(map(factorial, parts)) * count**number
                    else:
                        more *= prod(comb(count, each) for each in parts)
                    pending.append((at + 1, wanted - number, ((*taken, *zip(cell, parts, strict=False)), ways * more)))
