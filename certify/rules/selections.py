"""Spells "those that are allowed, and of them the ones with the highest key" in plain expressions.

House ways and strategies by key are written out so, and no engine knows of either. Every item that ties is kept, so
nothing depends on the order of the suits.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from certify.diagnostics import Span
from certify.rules import syntax
from certify.rules.syntax import Expression


def all_of(span: Span, conditions: Iterable[Expression | None]) -> Expression:
    stated = tuple(filter(None, conditions))
    if len(stated) > 1:
        return syntax.Logical(span, "and", stated)
    return stated[0] if stated else syntax.Boolean(span, True)


def key_of(preferences: Iterable[Expression | None]) -> Expression | None:
    """One tuple, since in a tuple `true` is above `false`."""
    stated = list(filter(None, preferences))
    parts = (part for each in stated for part in (each.operands if isinstance(each, syntax.TupleOf) else (each,)))
    return syntax.TupleOf(stated[0].span, "()", tuple(parts)) if stated else None


def is_highest(key: Expression, allowed: syntax.Comprehension) -> Expression:
    """Whether the key is as high as it is for any item allowed. The maximum binds the variable afresh."""
    return syntax.Comparison(key.span, "==", (key, syntax.Call(key.span, "max", (replace(allowed, element=key),))))


def preferred(allowed: syntax.Comprehension, key: Expression | None) -> Expression:
    highest = key and is_highest(key, allowed)
    return replace(allowed, condition=all_of(allowed.span, (allowed.condition, highest))) if highest else allowed


def low_hands(
    way: syntax.HouseWay,
    hand: Expression,
    low: syntax.Name,
    of_hand: Callable[[Expression], Expression],
    of_setting: Callable[[Expression], Expression],
) -> Expression:
    """The two functions write out a clause that reads the whole hand, and one that reads `low` and `high` too."""
    span, source = way.span, syntax.Call(way.size.span, "subsets", (hand, of_hand(way.size)))
    legal, last_key = (each and of_setting(each) for each in (way.legal, way.prefer))
    result: Expression | None = None
    for rule in reversed(way.rules):
        only, key = (each and of_setting(each) for each in (rule.only, rule.prefer))
        allowed = syntax.Comprehension(span, low, low.name, source, all_of(span, (only, legal)))
        chosen = preferred(allowed, key_of((key, last_key)))
        size = syntax.Call(span, "len", (allowed,))
        # Without `only`, no later rule could find a legal setting either.
        possible = only and syntax.Comparison(span, ">", (size, syntax.Number(span, 0)))
        applies = all_of(span, (rule.when and of_hand(rule.when), possible))
        result = syntax.Conditional(span, "if", (applies, chosen, result)) if result else chosen
    assert result
    return result
