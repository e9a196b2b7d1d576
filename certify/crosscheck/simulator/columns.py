"""A column holds one value for each round of a batch, as the numbers under which the values are registered."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from math import prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Column: TypeAlias = NDArray[np.intp]

UNSET = 0  # the code of None, which a name holds until play sets it
_MOST_REMEMBERED = 600_000


def _renumbered(column: Column) -> tuple[Column, int]:
    """Numbers the distinct entries from 0, and says how many there are."""
    bound = int(column.max()) + 1
    if bound > 16 * len(column) + 4096:
        found, numbers = np.unique(column, return_inverse=True)
        return numbers, len(found)
    present = np.zeros(bound, dtype=bool)
    present[column] = True
    found = np.flatnonzero(present)
    numbers = np.empty(bound, dtype=np.intp)
    numbers[found] = np.arange(len(found))
    return numbers.take(column), len(found)


def _kinds(numbered: Sequence[tuple[Column, int]], rounds: int) -> tuple[Column, Column]:
    varying = [each for each in numbered if each[1] > 1] or [(np.zeros(rounds, dtype=np.intp), 1)]
    kinds, count = varying[0]
    for numbers, more in varying[1:]:
        if count * more > 1 << 62:
            kinds, count = _renumbered(kinds)
        kinds, count = kinds * more + numbers, count * more
    if varying[1:]:
        kinds, count = _renumbered(kinds)
    examples = np.empty(count, dtype=np.intp)
    examples[kinds] = np.arange(rounds)
    return examples, kinds


def alike(columns: Sequence[Column], rounds: int) -> tuple[Column, Column]:
    """Sorts rounds into kinds that agree in every column. Gives one round of each kind, and the kind of each round."""
    return _kinds([_renumbered(column) for column in columns], rounds)


def alike_if_few(columns: Sequence[Column], rounds: int) -> tuple[Column, Column] | None:
    """The same, but only where it is sure to leave far fewer kinds than rounds."""
    numbered = [_renumbered(column) for column in columns]
    return _kinds(numbered, rounds) if 2 * prod(count for _, count in numbered) <= rounds else None


class Grouped(NamedTuple):
    """A column as the kind of each round and the code of each kind. A function of it need not touch every round."""

    kinds: Column
    codes: Column

    def column(self) -> Column:
        return self.codes.take(self.kinds)


def grouped(column: Column) -> Grouped:
    examples, kinds = alike([column], len(column))
    return Grouped(kinds, column.take(examples))


def aligned(operands: Sequence[Grouped]) -> tuple[Column, list[Column]]:
    """One sorting of the rounds into kinds that serves all the operands, and each one's codes under it."""
    varying = [each for each in operands if len(each.codes) > 1] or operands[:1]
    kinds = varying[0].kinds
    if all(each.kinds is kinds for each in varying):
        return kinds, [np.broadcast_to(each.codes, len(varying[0].codes)) for each in operands]
    numbered = [(_renumbered(each.codes), each.kinds) for each in varying]
    examples, kinds = _kinds([(numbers.take(own), count) for (numbers, count), own in numbered], len(kinds))
    return kinds, [each.codes.take(each.kinds.take(examples)) for each in operands]


class Register:
    """The values met so far, and what each function gave for them."""

    def __init__(self) -> None:
        self.values: list[Any] = [None]
        self._codes: dict[Hashable, int] = {None: UNSET}
        self._results: dict[Hashable, dict[tuple[int, ...], int]] = {}

    def code(self, value: Hashable) -> int:
        code = self._codes.setdefault(value, len(self.values))
        if code == len(self.values):
            self.values.append(value)
        return code

    def filled(self, value: Hashable, rounds: int) -> Column:
        return np.full(rounds, self.code(value), dtype=np.intp)

    def apply(self, label: Hashable, function: Callable[..., Any], columns: Sequence[Column], rounds: int) -> Column:
        """Calls `function` once for each distinct input. Functions that share a `label` must agree."""
        examples, kinds = alike(columns, rounds)
        inputs = list(zip(*(column.take(examples).tolist() for column in columns), strict=True)) or [()]
        known = self._results.setdefault(label, {})
        codes = list(map(known.get, inputs))
        if None in codes:
            for place, key in enumerate(inputs):
                if codes[place] is None:
                    codes[place] = known[key] = self.code(function(*map(self.values.__getitem__, key)))
        return np.array(codes, dtype=np.intp).take(kinds)

    def numbers(self, column: Column, read: Callable[[Any], int]) -> Column:
        kinds, codes = grouped(column)
        return np.array([read(self.values[code]) for code in codes.tolist()], dtype=np.intp).take(kinds)

    def forget_if_full(self) -> None:
        """Keeps memory bounded. No column made before this may be used after it."""
        if sum(map(len, self._results.values())) > _MOST_REMEMBERED:
            self.values, self._codes, self._results = [None], {None: UNSET}, {}
