"""Numbers the distinct rows of a table, so that work is done once for each."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from certify.engines.hands.compiled import Array, compiled


class Numbering:
    """In the order first met, over any number of calls."""

    def __init__(self, width: int) -> None:
        self.count, self._rows, self._slots = 0, np.empty((256, width), np.int64), np.zeros(1024, np.int32)

    @property
    def rows(self) -> Array:
        return self._rows[: self.count]

    def numbers(self, rows: Array) -> tuple[Array, Array]:
        """The number of each row, and the places of those that are new."""
        numbers, new, before, done = np.empty(len(rows), np.int32), np.empty(len(rows), np.int64), self.count, 0
        while True:
            fresh = new[self.count - before :]
            done, self.count = _number(rows, done, self._rows, self.count, self._slots, numbers, fresh)
            if done == len(rows):
                return numbers, new[: self.count - before]
            known, room = self._rows, 2 * self.count
            self._rows, self._slots = np.empty((room, known.shape[1]), np.int64), np.zeros(4 * room, np.int32)
            _number(known, 0, self._rows, 0, self._slots, np.empty(room, np.int32), np.empty(room, np.int64))


def side_by_side(columns: Sequence[Array]) -> Array:
    rows = np.empty((len(columns[0]), len(columns)), np.int64)
    for place, column in enumerate(columns):
        rows[:, place] = column
    return rows


def numbered(*columns: Array) -> tuple[Array, Array]:
    """A number for each distinct row of the columns, and the first place of each."""
    return Numbering(len(columns)).numbers(side_by_side(columns))


@compiled
def _number(
    rows: Array, start: int, known: Array, count: int, slots: Array, numbers: Array, new: Array
) -> tuple[int, int]:
    """Stops where `known` is full."""
    width, wrap, before = rows.shape[1], len(slots) - 1, count
    for at in range(start, len(rows)):
        mixed = 0
        for word in range(width):
            mixed = ((mixed ^ (mixed >> 29)) + rows[at, word]) * 0x2545F4914F6CDD1D
        slot = ((mixed ^ (mixed >> 32)) * 0x2545F4914F6CDD1D >> 32) & wrap
        while True:
            number = slots[slot] - 1
            if number < 0:
                if count == len(known):
                    return at, count
                for word in range(width):
                    known[count, word] = rows[at, word]
                number, new[count - before] = count, at
                count += 1
                slots[slot] = count
                break
            differs = 0
            for word in range(width):
                differs |= known[number, word] ^ rows[at, word]
            if not differs:
                break
            slot = (slot + 1) & wrap
        numbers[at] = number
    return len(rows), count
