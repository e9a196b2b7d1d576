"""What a name can hold. Every value is immutable and hashable, so that equal states merge.

Numbers are `int` where whole. A word is a `str`, and a pool is a sorted plain `tuple`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias, final

from certify import numerals
from certify.diagnostics import InputError
from certify.evaluate.growing import Growing
from certify.evaluate.numbers import Quotient
from certify.rules.model import Constant
from certify.rules.vocabulary import COLORS, JOKER, RANKS, SUIT_SIGNS, SUITS

Value: TypeAlias = "int | Fraction | Quotient | Growing | str | Truth | Card | Hand | Ordered | Table | Pool"
Pool: TypeAlias = tuple[Value, ...]


@final
class Truth:
    """Python's own `True` equals 1, which would merge states that differ."""

    def __init__(self, holds: bool) -> None:
        self.holds = holds


TRUE, FALSE = Truth(True), Truth(False)


@final
class Card:
    """Made only by `card`, so that equal cards are one object."""

    __slots__ = ("bug", "color", "order", "rank", "suit", "value", "wild")

    def __init__(self, rank: int | str, suit: str, value: Value, wild: bool, bug: bool) -> None:
        self.rank, self.suit, self.value, self.bug = rank, suit, value, bug
        self.wild = TRUE if wild or bug else FALSE
        self.color = COLORS[SUITS.index(suit)] if isinstance(rank, int) else JOKER
        self.order = 4 * rank + SUITS.index(suit) if isinstance(rank, int) else 60

    def in_suit(self, suit: str) -> Card:
        return card(self.rank, suit, self.value, self.wild.holds and not self.bug, self.bug)

    def __repr__(self) -> str:
        return RANKS[self.rank - 2] + SUIT_SIGNS[SUITS.index(self.suit)] if isinstance(self.rank, int) else JOKER


card = cache(Card)


@final
class Hand:
    """A poker hand. Made only by `hand`; `strength` orders hands of the ranking that is named."""

    __slots__ = ("kind", "ranking", "ranks", "size", "strength", "top")

    def __init__(self, ranking: str, size: int, kind: str, ranks: tuple[int, ...], strength: int) -> None:
        self.ranking, self.size, self.strength = ranking, size, strength
        self.kind, self.ranks, self.top = kind, ranks, ranks[0]

    def __repr__(self) -> str:
        return f"{self.kind} {'-'.join(RANKS[rank - 2] for rank in self.ranks)}"


hand = cache(Hand)


@final
class Ordered(NamedTuple):
    """`(a, b)`. The mark keeps it from equalling a pool."""

    items: tuple[Value, ...]
    mark: Any = None


@final
class Table:
    def __init__(self, cells: Mapping[Value, Value]) -> None:
        self.cells = cells
        self._hash = hash(frozenset(cells.items()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.cells == other.cells

    def __hash__(self) -> int:
        return self._hash


def from_constant(constant: Constant | Quotient) -> Value:
    if isinstance(constant, bool):
        return TRUE if constant else FALSE
    if isinstance(constant, tuple):
        return pool(map(from_constant, constant))
    if isinstance(constant, Mapping):
        return Table({from_constant(key): from_constant(cell) for key, cell in constant.items()})
    return constant


_card_order = attrgetter("order")


def pool(items: Iterable[Value]) -> Pool:
    members: list[Any] = list(items)
    kinds = set(map(type, members))
    members.sort(key=None if kinds == {int} else _card_order if kinds == {Card} else identity)
    return tuple(members)


def cards_among(items: Iterable[Value]) -> list[Card]:
    return [each for each in items if type(each) is Card]


def identity(value: Value) -> tuple[Any, ...]:
    """Sorts any values, and is equal just where the language says that they are."""
    if type(value) is int or type(value) is Fraction:
        return (0, value)
    if type(value) is str:
        return (1, value)
    if type(value) is Card:
        return (2, value.order)
    if type(value) is tuple:
        return identity(value[0]) if len(value) == 1 else (6, len(value), tuple(map(identity, value)))
    if type(value) is Truth:
        return (3, value.holds)
    if type(value) is Hand:
        return (4, value.size, value.ranking, value.strength)
    if type(value) is Ordered:
        return (5, tuple(map(identity, value.items)))
    raise mistyped(value, "something that a pool can hold")


def show(value: Value) -> str:
    if type(value) is tuple:
        return f"[{', '.join(map(show, value[:24]))}{', ...' if len(value) > 24 else ''}]"
    if type(value) is Ordered:
        return f"({', '.join(map(show, value.items))})"
    if type(value) is Truth:
        return str(value.holds).lower()
    if type(value) is int or type(value) is Fraction:
        return numerals.plain(value)
    return "a table" if type(value) is Table else value.text if type(value) is Quotient else str(value)


def describe(value: Value) -> str:
    kinds = {str: "the word", Card: "the card", Hand: "the hand", Ordered: "the tuple", tuple: "the pool"}
    if type(value) is str:
        return f"the word '{value}'"
    return f"{kinds.get(type(value), 'the number' if type(value) in (int, Fraction) else '')} {show(value)}".strip()


def mistyped(value: Value, wanted: str, hint: str | None = None) -> InputError:
    if type(value) is Growing:
        return value.refusal(f"is used where {wanted} must be known")
    if type(value) is Quotient:
        hint = "leave open only pays and weights, and try other values with --set"
        return InputError("not-symbolic", f"`{value.text}` is left open, but here its value matters", None, hint)
    hints = {
        tuple: "use sum(...), max(...), len(...) or count(...) to get one value from a pool",
        Card: "use the card's `.rank` or `.value`",
        Hand: "use the hand's `.kind` or `.top`",
        Truth: "write `1 if condition else 0`",
        Table: "read one cell: table[key]",
        str: "odds are written `7 to 6`, `even money`, `push` or `lose`; "
        f"if the word is meant, rule it out first, as in `x != '{value}' and ...`",
    }
    hint = hint or hints.get(type(value), "check what the names here hold")
    return InputError("wrong-type", f"expected {wanted}, found {describe(value)}", None, hint)
