"""Describes states in the rule set's own terms: by `sum(dice)`, say, where that is all that matters."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from certify.diagnostics import InputError
from certify.evaluate.compiler import Compiler, State
from certify.evaluate.values import Table, Value, identity, show
from certify.rules import syntax
from certify.rules.syntax import Expression


class Feature(NamedTuple):
    text: str
    values: list[Value]  # in each of the states described


def features_of(
    expressions: Iterable[Expression],
    names: Collection[str],
    compiler: Compiler,
    states: Sequence[State],
    usable: Callable[[Expression], bool] = bool,
) -> list[Feature]:
    """The sub-expressions that read only `names` and have a value in every state, those with fewest values first."""
    found: dict[Expression, Feature] = {}
    tried: set[Expression] = set()
    for node in (node for expression in expressions for node in syntax.walk(expression)):
        read = syntax.free_names(node) - compiler.constants.keys()
        text = node.name if isinstance(node, syntax.Name) else node.span.text
        # Inside a `define` the text speaks of its parameters, which would mislead.
        if node in tried or not read or not all(name in names and name in re.findall(r"\w+", text) for name in read):
            continue
        tried.add(node)
        if not usable(node):
            continue
        value = compiler.value(node)
        try:
            values = [single(value(state)) for state in states]
        except InputError:
            continue
        if not any(type(each) is Table for each in values):
            found[node] = Feature(text, values)
    return sorted(found.values(), key=lambda feature: (len(set(feature.values)), len(feature.text)))


def single(value: Value) -> Value:
    return value[0] if type(value) is tuple and len(value) == 1 else value


def decides(features: Sequence[Feature], results: Sequence[Hashable]) -> bool:
    seen: dict[Hashable, Hashable] = {}
    return all(
        seen.setdefault(tuple(row), result) == result
        for result, *row in zip(results, *(f.values for f in features), strict=True)
    )


def fewest_deciding(features: Sequence[Feature], results: Sequence[Hashable], most: int = 2) -> list[Feature] | None:
    """The few features whose values settle the result in the fewest rows; None if no few do."""
    for size in range(most + 1):
        enough = [list(some) for some in combinations(features[:24], size) if decides(some, results)]
        if enough:
            return min(enough, key=lambda some: len(set(zip(*(f.values for f in some), strict=True))))
    return None


def listed(values: Iterable[Value], most: int = 8) -> str:
    """`2, 3, 7 to 12`"""
    ordered = sorted(set(values), key=identity)
    pieces: list[str] = []
    for _, group in groupby(enumerate(ordered), lambda at: at[1] - at[0] if type(at[1]) is int else (at[0],)):
        run = [show(value) for _, value in group]
        pieces += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return (
        ", ".join(pieces)
        if len(pieces) <= most
        else f"{', '.join(pieces[: most - 2])} and {len(pieces) - most + 2} more"
    )
