"""The built-in functions."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from functools import cmp_to_key, partial
from itertools import combinations
from typing import Any

from certify import limits
from certify.diagnostics import InputError
from certify.evaluate.numbers import total
from certify.evaluate.operators import (
    checked,
    contains,
    equal,
    holds,
    item,
    members,
    number,
    open_number,
    order,
    whole_number,
)
from certify.evaluate.rankings import RANKINGS, Ranking
from certify.evaluate.values import FALSE, TRUE, Ordered, Pool, Table, Value, identity, pool


def _rising(values: Pool) -> list[Value]:
    items: list[Any] = list(map(item, values))
    if all(type(each) is int for each in items):
        return sorted(items)
    order(items[0], items[0])  # a lone word or card has no order either
    return sorted(items, key=cmp_to_key(order))


def _extreme(place: int) -> Callable[..., Value]:
    def extreme(*values: Value) -> Value:
        candidates = members(values[0]) if len(values) == 1 else values
        if not candidates:
            raise InputError("empty-pool", "an empty pool has no min or max", None, "test `len(pool) > 0` first")
        return _rising(candidates)[place]

    return extreme


def _sum(values: Value) -> Value:
    items: tuple[Any, ...] = members(values)
    return sum(items) if {*map(type, items)} <= {int} else checked(total(map(open_number, items)))


def _count(values: Value, wanted: Value) -> int:
    matches = contains if type(wanted) in (tuple, Table) else equal
    return sum(matches(each, wanted) for each in members(values))


def _without(values: Value, other: Value) -> Pool:
    left = list(members(values))
    for unwanted in other if type(other) is tuple else (other,):
        if type(unwanted) is int and {*map(type, left)} == {int}:
            if unwanted in left:
                left.remove(unwanted)
            continue
        place = next((place for place, each in enumerate(left) if equal(each, unwanted)), None)
        if place is not None:
            del left[place]
    return pool(left)


def _longest_run(values: Value) -> int:
    runs: dict[Value, int] = {}
    for each in sorted(set(map(number, members(values)))):
        runs[each] = runs.get(each - 1, 0) + 1
    return max(runs.values(), default=0)


def _kickers(values: Value) -> Ordered:
    falling = _rising(members(values))[::-1]
    sizes = Counter(falling)
    return Ordered(tuple(sorted(falling, key=lambda each: -sizes[each])))


def _span(low: Value, high: Value) -> Pool:
    first, last = whole_number(low), whole_number(high)
    limits.POOL.check(last - first + 1, "this pool is too large")
    return tuple(range(first, last + 1))


def _subsets(values: Value, size: Value | None = None) -> Pool:
    items = pool(members(values))
    sizes = range(len(items) + 1) if size is None else (min(whole_number(size, 0), len(items) + 1),)
    limits.SUBSETS.check(sum(math.comb(len(items), n) for n in sizes), "this pool has too many sub-pools")
    return pool(subset for n in sizes for subset in combinations(items, n))


def ranked(ranking: Ranking, cards: Value) -> Value:
    return ranking.best(members(cards))


BUILT_INS: dict[str, Callable[..., Value]] = {
    "sum": _sum,
    "min": _extreme(0),
    "max": _extreme(-1),
    "len": lambda values: len(members(values)),
    "abs": lambda value: abs(number(value)),
    "floor": lambda value: math.floor(number(value)),
    "ceil": lambda value: math.ceil(number(value)),
    "any": lambda values: TRUE if any(list(map(holds, members(values)))) else FALSE,
    "all": lambda values: TRUE if all(list(map(holds, members(values)))) else FALSE,
    "count": _count,
    "unique": lambda values: pool({identity(each): each for each in members(values)}.values()),
    "without": _without,
    "most_alike": lambda values: max(Counter(map(identity, members(values))).values(), default=0),
    "longest_run": _longest_run,
    "highest": lambda values, n: pool(_rising(members(values))[::-1][: whole_number(n, 0)]),
    "lowest": lambda values, n: pool(_rising(members(values))[: whole_number(n, 0)]),
    "kickers": _kickers,
    "span": _span,
    "subsets": _subsets,
    **{name: partial(ranked, ranking) for name, ranking in RANKINGS.items()},
}
