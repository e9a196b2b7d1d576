"""Rolls many dice one at a time, keeping only what their readings need.

Applies where the roll is read only through functions that one more die updates from their own value, such as `sum`.
"""

from __future__ import annotations

from collections.abc import Hashable

from certify import limits
from certify.evaluate.numbers import Weight
from certify.evaluate.values import Pool, pool
from certify.play.equipment import Classes
from certify.play.state import StateLayout, attempt
from certify.rules.syntax import Expression

MANY_DICE = 6


def rolled_by_totals(
    layout: StateLayout, classes: Classes, size: int, totals: list[Expression]
) -> list[tuple[Pool, Weight]]:
    """One roll for each value of the totals, with the weight of all such rolls."""
    readings = [layout.compiler.value(each) for each in totals]
    rolls: list[tuple[Pool, Weight]] = [((), 1)]
    span, done = totals[0].span if totals else None, 0
    for rolled in range(size):
        # The rolls never get fewer, and each step sorts and reads all the dice so far.
        steps = len(rolls) * len(classes.items) * (1 + rolled // 20)
        limits.BRANCHES.check(done + steps * (size - rolled), "these are too many dice with too many totals", span)
        done += steps
        found: dict[Hashable, tuple[Pool, Weight]] = {}
        for dice, ways in rolls:
            for face, weight in zip(classes.items, classes.full, strict=True):
                more = pool((*dice, face))
                key = tuple([attempt(reading, [more] * len(layout.slots)) for reading in readings])
                first, before = found.get(key, (more, 0))
                found[key] = (first, before + ways * weight)
        rolls = list(found.values())
        limits.STATES.check(10 * len(rolls), "these dice are read in too many ways", span)
    return rolls
