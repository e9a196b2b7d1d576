"""The values of the rule language, and how they compare.

Python's `==` on these means "alike in every way", which is what merging states needs. The language's is `equal`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any, TypeAlias

from certify.diagnostics import InputError
from certify.rules.hand_kinds import RankingRules
from certify.rules.model import Constant


class Truth(Enum):
    """Not Python's `bool`, which would pass for a number."""

    FALSE = False
    TRUE = True


@dataclass(frozen=True)
class Card:
    rank: int | str
    suit: str
    color: str
    value: Value
    wild: bool = False
    bug: bool = False  # wild only as an ace, or to fill a straight or a flush


@dataclass(frozen=True)
class Kind:
    """Any card of this value, and of this rank if one is given. To ask more of it is an error, not a wrong answer."""

    value: Value
    rank: int | str | None


@dataclass(frozen=True)
class Hand:
    strength: int  # the place of its kind, from the lowest
    ranks: tuple[int, ...]  # those that make the kind, and then the others. A low ace is 1
    tie_break: tuple[int, ...]
    kind: str
    ranking: RankingRules = field(hash=False)


@dataclass(frozen=True)
class Pool:
    """Made by `pool`, which sorts the members, so that the order they came in is lost."""

    members: tuple[Value, ...]


@dataclass(frozen=True)
class Table:
    cells: tuple[tuple[Value, Value], ...]


Number: TypeAlias = int | Fraction
Value: TypeAlias = "Number | str | Truth | Card | Kind | Hand | Pool | Table | tuple[Value, ...]"


def pool(values: Iterable[Value]) -> Pool:
    """Smaller sub-pools come first, then lower values: the order in which choices are listed."""
    return Pool(tuple(sorted(values, key=_place_in_a_pool)))


def _place_in_a_pool(value: Value) -> tuple[int, tuple[Any, ...]]:
    if isinstance(value, Kind):
        return 1, ("card", identity(value.rank or 0), identity(value.value))
    return len(value.members) if isinstance(value, Pool) else 1, identity(value)


def from_constant(constant: Constant) -> Value:
    if isinstance(constant, bool):
        return Truth(constant)
    if isinstance(constant, tuple):
        return pool(map(from_constant, constant))
    if isinstance(constant, Mapping):
        return Table(tuple((from_constant(key), from_constant(cell)) for key, cell in constant.items()))
    return constant


def identity(value: Value) -> tuple[Any, ...]:
    """A key that sorts, and that two values share just when the language takes them for the same."""
    match value:
        case int():
            return ("number", value)
        case str():
            return ("word", value)
        case Card():
            return ("card", identity(value.rank), value.suit)
        case Kind():
            raise InputError("wrong-type", "cards that were taken for one kind are told apart")
        case Pool(members=(only,)):
            return identity(only)
        case Pool():
            return ("pool", *map(identity, value.members))
        case Truth():
            return ("truth", value.value)
        case Hand():
            return (f"hand of {value.ranking.size} by {value.ranking.name}", value.strength, value.tie_break)
        case Table():
            return ("table", *sorted(map(identity, value.cells)))
        case tuple():
            return ("tuple", *map(identity, value))
    return ("number", value)


def wrong_type(value: Value, wanted: str) -> InputError:
    return InputError("wrong-type", f"found a {identity(value)[0]} where {wanted} should be")


def item(value: Value) -> Value:
    """A pool of one stands for its item."""
    if not isinstance(value, Pool):
        return value
    if len(value.members) != 1:
        raise wrong_type(value, "one item")
    return item(value.members[0])


def number(value: Value) -> Number:
    value = item(value)
    if not isinstance(value, int | Fraction):
        raise wrong_type(value, "a number")
    return value


def whole(value: Value) -> int:
    if number(value).denominator != 1:
        raise InputError("wrong-type", f"{number(value)} is not a whole number")
    return int(number(value))


def amount(value: Value) -> Number:
    if number(value) < 0:
        raise InputError("negative", f"a count, weight or amount cannot be {number(value)}")
    return number(value)


def how_many(value: Value) -> int:
    return whole(amount(value))


def truth(value: Value) -> bool:
    value = item(value)
    if not isinstance(value, Truth):
        raise wrong_type(value, "true or false")
    return value is Truth.TRUE


def members(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, Pool):
        raise wrong_type(value, "a pool")
    return value.members


def equal(a: Value, b: Value) -> bool:
    if isinstance(a, Pool) and isinstance(b, Pool):
        return identity(a) == identity(b)
    first, second = identity(item(a)), identity(item(b))
    if first[0] != second[0] and "word" not in (first[0], second[0]):
        raise wrong_type(b, f"a {first[0]}")
    return first == second


def compare(a: Value, b: Value) -> int:
    """-1, 0 or 1 as `a` is below, level with or above `b`."""
    a, b = item(a), item(b)
    if isinstance(a, tuple) and isinstance(b, tuple):
        for x, y in zip(a, b, strict=False):
            if order := truth(x) - truth(y) if isinstance(item(x), Truth) else compare(x, y):
                return order
        return compare(len(a), len(b))
    first, second = identity(a), identity(b)
    if first[0] != second[0] or not isinstance(a, int | Fraction | Hand):
        raise InputError("wrong-type", f"a {first[0]} is neither below nor above a {second[0]}")
    return (first > second) - (first < second)
