"""Every piece of equipment is a bag of things with weights, drawn from one at a time."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from certify.crosscheck.budget import Budget
from certify.crosscheck.values import (
    Card,
    Kind,
    Number,
    Pool,
    Value,
    amount,
    from_constant,
    how_many,
    item,
    members,
    pool,
)
from certify.diagnostics import InputError, Span
from certify.rules.model import CardName, Deck, Die, Equipment, Label, Urn, Wheel
from certify.rules.syntax import Expression

COLOR_OF_SUIT = {"clubs": "black", "diamonds": "red", "hearts": "red", "spades": "black"}


@dataclass(frozen=True)
class Bag:
    weights: dict[Value, Number]
    depletes: bool  # whether what is drawn stays out
    span: Span

    def next_item(self, out: Iterable[Value]) -> dict[Value, Fraction]:
        """The chance of each thing, once `out` has been drawn."""
        gone = Counter(out if self.depletes else ())
        left = {thing: weight - gone[thing] for thing, weight in self.weights.items() if weight > gone[thing]}
        if not left:
            raise InputError("runs-out", "there is nothing left to draw", self.span)
        total = sum(left.values())
        return {thing: Fraction(weight) / total for thing, weight in left.items()}

    def kept_out(self, named: Value) -> Counter[Value]:
        """What a shuffle leaves on the table. A card of which there is only one is one, however often it is named."""
        kept = Counter(map(item, members(named)))
        kept = Counter({thing: 1 if self.weights.get(thing) == 1 else times for thing, times in kept.items()})
        if any(times > self.weights.get(thing, 0) for thing, times in kept.items()):
            raise InputError("bad-keep-out", "this keeps out more of a card than there are")
        return kept

    def by_kind(self, *, with_ranks: bool) -> Bag:
        weights: dict[Value, Number] = defaultdict(int)
        for thing, weight in self.weights.items():
            kind = Kind(thing.value, thing.rank if with_ranks else None) if isinstance(thing, Card) else thing
            weights[kind] += weight
        return replace(self, weights=dict(weights))

    def draw(self, count: int, out: Pool, budget: Budget) -> dict[Pool, Fraction]:
        """The chance of each pool of `count` things: the sum over every order in which it can come."""
        chances = {pool(()): Fraction(1)}
        for _ in range(count):
            larger: dict[Pool, Fraction] = defaultdict(Fraction)
            for drawn, chance in chances.items():
                budget.spend(len(self.weights))
                for thing, p in self.next_item(out.members + drawn.members).items():
                    larger[pool((*drawn.members, thing))] += chance * p
            chances = larger
        return chances


def bag_of(piece: Equipment, value: Callable[[Expression], Value]) -> Bag:
    match piece:
        case Die():
            faces = list(range(1, how_many(value(piece.sides)) + 1)) if piece.sides else piece.faces
            weights = [amount(value(weight)) for weight in piece.weights] if piece.weights else [1] * len(faces)
            if len(weights) != len(faces):
                raise InputError("bad-equipment", "a die needs one weight for each face", piece.span)
            return Bag(_totals(zip(faces, weights, strict=True)), False, piece.span)
        case Wheel():
            return Bag(_totals((label, amount(value(n))) for label, n in piece.slots), False, piece.span)
        case Urn():
            return Bag(_totals((label, how_many(value(n))) for label, n in piece.contents), True, piece.span)
    return _shoe(piece, value)


def _totals(labels: Iterable[tuple[Label, Number]]) -> dict[Value, Number]:
    totals: dict[Value, Number] = defaultdict(int)
    for label, weight in labels:
        totals[from_constant(label)] += weight
    return totals


def _shoe(deck: Deck, value: Callable[[Expression], Value]) -> Bag:
    infinite = value(deck.decks) == "infinite"
    decks = 1 if infinite else how_many(value(deck.decks))
    one_deck = {CardName(rank, suit): 1 for rank in range(2, 15) for suit in COLOR_OF_SUIT}
    one_deck[CardName("joker", None)] = how_many(value(deck.jokers)) if deck.jokers else 0
    values, removed = dict(deck.values), dict(deck.remove)
    weights: dict[Value, Number] = {}
    for name, copies in one_deck.items():
        rank, suit = name
        called = (name, CardName(rank, None))  # a single card wins over its rank
        usual = rank if isinstance(rank, str) else 1 if rank == 14 else min(rank, 10)
        points = next((item(value(values[each])) for each in called if each in values), usual)
        bug = any(each in deck.bug for each in called)
        wild = bug or any(each in deck.wild for each in called)
        held = 0 if any(each in deck.without for each in called) else copies * decks
        taken = how_many(value(removed[name])) if name in removed else 0
        if taken > held or (taken and infinite):
            raise InputError("bad-equipment", "`remove` takes cards that the deck cannot lose", deck.span)
        if held > taken:
            card = Card(rank, suit or "joker", COLOR_OF_SUIT[suit] if suit else "joker", points, wild, bug)
            weights[card] = held - taken
    return Bag(weights, not infinite, deck.span)
