"""The operators, attributes and built-in functions, each as the format words it."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cmp_to_key, partial
from itertools import combinations

from certify.crosscheck.budget import Budget
from certify.crosscheck.poker import POKER, POKER3, best_hand
from certify.crosscheck.values import (
    Card,
    Hand,
    Kind,
    Number,
    Pool,
    Table,
    Truth,
    Value,
    compare,
    equal,
    how_many,
    identity,
    item,
    members,
    number,
    pool,
    truth,
    whole,
    wrong_type,
)
from certify.diagnostics import InputError

LARGEST = 200_000  # items in a pool, or bits in a power, that one call may make


def add(a: Value, b: Value) -> Value:
    if isinstance(a, Pool) and isinstance(b, Pool):
        return pool(a.members + b.members)
    return number(a) + number(b)


def divide(a: Value, b: Value) -> Fraction:
    if number(b) == 0:
        raise InputError("division-by-zero", "this divides by zero")
    return Fraction(number(a)) / number(b)


def power(a: Value, b: Value) -> Number:
    base, exponent = number(a), whole(b)
    Budget(LARGEST).spend(abs(exponent) * (base.numerator * base.denominator).bit_length())
    result: Number = base ** abs(exponent)
    return result if exponent >= 0 else divide(1, result)


def is_in(x: Value, collection: Value) -> bool:
    if isinstance(collection, Table):
        return any(identity(item(x)) == identity(key) for key, _ in collection.cells)
    return any(equal(x, each) for each in (collection if isinstance(collection, tuple) else members(collection)))


def index(target: Value, key: Value) -> Value:
    target = item(target)
    if not isinstance(target, Table | tuple):
        raise wrong_type(target, "a table or a tuple")
    for label, cell in target.cells if isinstance(target, Table) else enumerate(target):
        if identity(label) == identity(item(key)):
            return cell
    raise InputError("missing-cell", f"there is no key {item(key)}")


def attribute(target: Value, name: str) -> Value:
    match target, name:
        case Pool(members=each), _:
            return pool(attribute(member, name) for member in each)
        case (Card(rank=found), "rank") | (Card(suit=found), "suit") | (Card(color=found), "color"):
            return found
        case Kind(rank=rank), "rank" if rank:
            return rank
        case Card(value=value) | Kind(value=value), "value":
            return value
        case Card(wild=wild), "wild":
            return Truth(wild)
        case Hand(kind=kind), "kind":
            return kind
        case Hand(ranks=ranks), "top":
            return ranks[0]
    raise wrong_type(target, f"something with `.{name}`")


def rising(values: tuple[Value, ...]) -> list[Value]:
    return sorted(map(item, values), key=cmp_to_key(compare))


def extreme(place: int, *arguments: Value) -> Value:
    values = members(arguments[0]) if len(arguments) == 1 else arguments
    if not values:
        raise InputError("empty-pool", "an empty pool has no least or greatest item")
    return rising(values)[place]


def highest_keyed(keyed: list[tuple[Value, tuple[Value, ...]]]) -> list[Value]:
    """Of items with their keys, all those that no other is above."""
    highest = max((key for _, key in keyed), key=cmp_to_key(compare))
    return [each for each, key in keyed if compare(key, highest) == 0]


def copies(values: Value, x: Value) -> int:
    return sum(identity(each) == identity(x) for each in members(values))


def count(values: Value, x: Value) -> int:
    return sum(is_in(each, x) if isinstance(x, Pool) else equal(each, x) for each in members(values))


def unique(values: Value) -> Pool:
    return pool({identity(each): each for each in members(values)}.values())


def without(values: Value, other: Value) -> Pool:
    left = list(members(values))
    for unwanted in map(identity, other.members if isinstance(other, Pool) else (other,)):
        for place, each in enumerate(left):
            if identity(each) == unwanted:
                del left[place]
                break
    return pool(left)


def longest_run(values: Value) -> int:
    numbers = {number(each) for each in members(values)}
    longest = 0
    for first in numbers:
        length = 1
        while first + length in numbers:
            length += 1
        longest = max(longest, length)
    return longest


def kickers(values: Value) -> tuple[Value, ...]:
    falling = rising(members(values))[::-1]
    return tuple(sorted(falling, key=lambda each: -copies(values, each)))


def span(first: Value, last: Value) -> Pool:
    Budget(LARGEST).spend(whole(last) - whole(first))
    return pool(range(whole(first), whole(last) + 1))


def subsets(values: Value, size: Value | None = None) -> Pool:
    """Equal items are still different items: [1, 1] has two sub-pools of one."""
    items = members(values)
    sizes = range(len(items) + 1) if size is None else [how_many(size)]
    Budget(LARGEST).spend(sum(math.comb(len(items), n) for n in sizes))
    return pool(pool(chosen) for n in sizes for chosen in combinations(items, n))


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": add,
    "-": lambda a, b: number(a) - number(b),
    "*": lambda a, b: number(a) * number(b),
    "/": divide,
    "//": lambda a, b: math.floor(divide(a, b)),
    "%": lambda a, b: number(a) - number(b) * math.floor(divide(a, b)),
    "**": power,
    "==": lambda a, b: Truth(equal(a, b)),
    "!=": lambda a, b: Truth(not equal(a, b)),
    "<": lambda a, b: Truth(compare(a, b) < 0),
    "<=": lambda a, b: Truth(compare(a, b) <= 0),
    ">": lambda a, b: Truth(compare(a, b) > 0),
    ">=": lambda a, b: Truth(compare(a, b) >= 0),
    "in": lambda a, b: Truth(is_in(a, b)),
    "not in": lambda a, b: Truth(not is_in(a, b)),
    "[]": index,
}

OF_ONE: dict[str, Callable[[Value], Value]] = {
    "sum": lambda values: sum(map(number, members(values))),
    "len": lambda values: len(members(values)),
    "abs": lambda x: max(number(x), -number(x)),
    "floor": lambda x: math.floor(number(x)),
    "ceil": lambda x: math.ceil(number(x)),
    "any": lambda values: Truth(True in map(truth, members(values))),
    "all": lambda values: Truth(False not in map(truth, members(values))),
    "unique": unique,
    "most_alike": lambda values: max((copies(values, each) for each in members(values)), default=0),
    "longest_run": longest_run,
    "kickers": kickers,
    "poker": lambda cards: best_hand(cards, POKER),
    "poker3": lambda cards: best_hand(cards, POKER3),
}
OF_TWO: dict[str, Callable[[Value, Value], Value]] = {
    "count": count,
    "without": without,
    "highest": lambda values, n: pool(rising(members(values))[::-1][: how_many(n)]),
    "lowest": lambda values, n: pool(rising(members(values))[: how_many(n)]),
    "span": span,
}
FUNCTIONS: dict[str, Callable[..., Value]] = {
    **OF_ONE,
    **OF_TWO,
    "min": partial(extreme, 0),
    "max": partial(extreme, -1),
    "subsets": subsets,
}
