"""Arithmetic, comparison and look-up, each refusing what it cannot mean."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar

from certify import limits
from certify.diagnostics import InputError, nearest
from certify.evaluate.growing import Growing, compared
from certify.evaluate.numbers import Number, Quotient, divide
from certify.evaluate.values import Card, Hand, Ordered, Pool, Table, Truth, Value, describe, mistyped, pool, show
from certify.rules.model import Rational
from certify.rules.vocabulary import CARD_ATTRIBUTES

N = TypeVar("N", bound=Number)

_NUMBERS = (int, Fraction)
_MOST_DEGREE = 200


def item(value: Value) -> Value:
    """A pool of one stands for its item."""
    while type(value) is tuple:
        if len(value) != 1:
            raise mistyped(value, "one item")
        value = value[0]
    return value


def number(value: Value) -> Rational:
    found = item(value)
    if type(found) is int or type(found) is Fraction:
        return found
    raise mistyped(found, "a number")


def open_number(value: Value) -> Number:
    """A number that may have a symbol in it, or no bound."""
    found: Any = item(value)
    return found if type(found) in (Quotient, Growing) else number(found)


def whole_number(value: Value, least: int | None = None) -> int:
    found = number(value)
    if type(found) is not int or (least is not None and found < least):
        wanted = "a whole number" + ("" if least is None else f" of {least} or more")
        raise mistyped(found, wanted, "a count cannot be a fraction or too small; floor(...) and max(...) may help")
    return found


def holds(value: Value) -> bool:
    if type(value) is tuple and len(value) == 1:
        value = item(value)
    if type(value) is not Truth:
        message = f"a condition must be true or false, and this is {describe(value)}"
        raise InputError("not-a-condition", message, None, "compare it with something, as in `x == 7` or `x > 0`")
    return value.holds


def members(value: Value) -> Pool:
    if type(value) is tuple:
        return value
    if type(value) is Ordered:
        return value.items
    raise mistyped(value, "a pool", "write [x] for a pool of one")


def checked(result: Number) -> Number:
    """In its simplest type, and not absurdly large."""
    if isinstance(result, Quotient):
        if max(result.numerator.total_degree(), result.denominator.total_degree()) > _MOST_DEGREE:
            raise InputError("too-large", "this formula grows too large", None, "leave fewer names open")
        return result
    if type(result) not in _NUMBERS:
        return result
    top, bottom = result.numerator, result.denominator
    if (top.bit_length() + bottom.bit_length()) * 3 > limits.DIGITS.most * 10:
        raise limits.DIGITS.refusal("this number is too large")
    return top if bottom == 1 else result


def add(a: Value, b: Value) -> Value:
    if type(a) is tuple and type(b) is tuple:
        limits.POOL.check(len(a) + len(b), "this pool is too large")
        return pool(a + b)
    if (type(a) is tuple and len(a) != 1) or (type(b) is tuple and len(b) != 1):
        raise mistyped(a if type(a) is tuple else b, "one item", "add to a total with sum(pool), to a pool with [x]")
    return checked(open_number(a) + open_number(b))


def _divisor(value: N) -> N:
    if value == 0:
        raise InputError("division-by-zero", "this divides by zero", None, "rule that case out with `if ... else`")
    return value


def power(a: Value, b: Value) -> Value:
    if type(growing := item(a)) is Growing:
        return growing ** item(b)
    if type(growing := item(b)) is Growing:
        return growing.__rpow__(number(a))
    base, exponent = open_number(a), whole_number(b)
    if exponent < 0:
        base, exponent = divide(1, _divisor(base)), -exponent
    if isinstance(base, Quotient):
        factors: list[Number] = [base] * min(exponent, _MOST_DEGREE + 1)
        return reduce(lambda product, factor: checked(product * factor), factors or [1])
    bits = max(base.numerator.bit_length(), base.denominator.bit_length()) - 1
    limits.DIGITS.check(bits * exponent * 3 // 10, "this number is too large")
    return checked(base ** (exponent if bits else min(exponent, 2 + exponent % 2)))


ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "+": add,
    "-": lambda a, b: checked(open_number(a) - open_number(b)),
    "*": lambda a, b: checked(open_number(a) * open_number(b)),
    "/": lambda a, b: checked(divide(open_number(a), _divisor(open_number(b)))),
    "//": lambda a, b: checked(number(a) // _divisor(number(b))),
    "%": lambda a, b: checked(number(a) % _divisor(number(b))),
    "**": power,
}


def _incomparable(a: Value, b: Value) -> InputError:
    odd = a if type(b) in (*_NUMBERS, str) and type(a) not in _NUMBERS else b
    problem = mistyped(odd, "").diagnostic
    if problem.code == "not-symbolic":
        return mistyped(odd, "")
    if type(a) is Hand and type(b) is Hand:
        message = f"cannot compare a hand of `{a.ranking}` with a hand of `{b.ranking}`"
        return InputError("wrong-type", message, None, "use one ranking on both sides")
    if type(a) is type(b) and type(a) in (Card, str):
        instead = problem.hint if type(a) is Card else "list the words that count, as in `x in ['pair', 'flush']`"
        return InputError("wrong-type", f"{'cards' if type(a) is Card else 'words'} have no order", None, instead)
    return InputError("wrong-type", f"cannot compare {describe(a)} with {describe(b)}", None, problem.hint)


def equal(a: Value, b: Value) -> bool:
    if type(a) is tuple and type(b) is tuple:
        return len(a) == len(b) and all(map(equal, a, b))
    a, b = item(a), item(b)
    if Growing in (type(a), type(b)):
        return not order(a, b)
    if type(a) is Card and type(b) is Card:
        return a.order == b.order
    if type(a) is Ordered and type(b) is Ordered:
        return len(a.items) == len(b.items) and all(map(equal, a.items, b.items))
    if type(a) is not type(b):
        if (kinds := {type(a), type(b)}) <= {int, Fraction, str} or kinds == {str, Truth}:
            return False
    elif type(a) is not Quotient and not (type(a) is Hand and type(b) is Hand and a.ranking != b.ranking):
        return a == b
    raise _incomparable(a, b)


def order(a: Value, b: Value) -> int:
    """Below, at or above 0 as `a` is below, at or above `b`."""
    if type(a) is Hand and type(b) is Hand and a.ranking == b.ranking:
        return a.strength - b.strength
    if type(a) is tuple or type(b) is tuple:
        return order(item(a), item(b))
    if (type(a) is int or type(a) is Fraction) and (type(b) is int or type(b) is Fraction):
        return int(a > b) - int(a < b)
    if type(a) is Ordered and type(b) is Ordered:
        for x, y in zip(a.items, b.items, strict=False):
            if sign := x.holds - y.holds if type(x) is Truth and type(y) is Truth else order(x, y):
                return sign
        return len(a.items) - len(b.items)
    if Growing in (type(a), type(b)):
        return compared(a if type(a) is Growing else number(a), b if type(b) is Growing else number(b))
    raise _incomparable(a, b)


def _key(value: Value) -> Value:
    key = item(value)
    if type(key) not in (*_NUMBERS, str, Truth):
        raise mistyped(key, "a number or a word as a key")
    return key


def contains(value: Value, container: Value) -> bool:
    if type(container) is Table:
        if type(value) is Growing:
            return any(equal(value, key) for key in container.cells)
        return _key(value) in container.cells
    if type(value) is tuple and len(value) == 1 and type(value[0]) is int:
        value = value[0]
    if type(container) is tuple and {type(value), *map(type, container)} <= {int, Fraction, str}:
        return value in container
    return any(equal(value, member) for member in members(container))


ORDERINGS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def look_up(table: Value, key: Value) -> Value:
    if type(table) is Ordered:
        place = whole_number(key)
        if not -len(table.items) <= place < len(table.items):
            raise InputError("missing-cell", f"{describe(table)} has no place {place}", None, "places count from 0")
        return table.items[place]
    if type(table) is not Table:
        raise mistyped(table, "a table", "a pool has no order and no index; use min, max, highest or lowest")
    key = _key(key)
    if key not in table.cells:
        hint = f"add the key, or test `key in table` first; {nearest(show(key), map(show, table.cells))}"
        raise InputError("missing-cell", f"the table has no key `{show(key)}`", None, hint)
    return table.cells[key]


def attribute(value: Value, name: str) -> Value:
    if type(value) is tuple:
        return pool([attribute(member, name) for member in value])
    if type(value) is not (Card if name in CARD_ATTRIBUTES else Hand):
        wanted = "a card" if name in CARD_ATTRIBUTES else "a poker hand"
        hint = "cards have .rank, .suit, .color and .value; poker(cards) has .kind and .top; a face is its own value"
        raise mistyped(value, f"{wanted} before `.{name}`", hint)
    found: Value = getattr(value, name)
    return found
