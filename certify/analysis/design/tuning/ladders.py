"""Lists the pay tables whose cost to the house lies in a range, without trying them all."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

_MOST_STEPS = 400_000  # a second or two, with the ranking


class TooMany(Exception):
    """The search would not be quick."""


class Ladders:
    """For each line, the pays to try in rising order and the cost of a unit of pay. `present` fixes their order."""

    def __init__(self, pays: Sequence[Sequence[int]], costs: Sequence[int], present: Sequence[Fraction]) -> None:
        self.pays, self.costs = pays, costs
        self.order = sorted(range(len(pays)), key=present.__getitem__)
        self.beneath = [[other for other in self.order if present[other] < now] for now in present]
        later = {line: self.order[at + 1 :] for at, line in enumerate(self.order)}
        self.dearest_rest = {line: sum(costs[other] * pays[other][-1] for other in later[line]) for line in later}
        self.cheapest = {
            line: [costs[line] * pay + sum(self.least(other, line, pay) for other in later[line]) for pay in pays[line]]
            for line in later
        }

    def least(self, line: int, other: int, pay: int) -> int:
        """The least that `line` can cost once `other` pays `pay`."""
        at = bisect_right(self.pays[line], pay) if other in self.beneath[line] else 0
        return self.costs[line] * self.pays[line][min(at, len(self.pays[line]) - 1)]

    def tables(self, least: int, most: int) -> list[tuple[int, ...]]:
        """Fixes the pays from the lowest up, keeping only those from which the range can still be met."""
        found: list[tuple[int, ...]] = []
        table, steps = [0] * len(self.pays), 0

        def extend(depth: int, spent: int) -> None:
            nonlocal steps
            line = self.order[depth]
            pays, cost = self.pays[line], self.costs[line]
            first = bisect_left(pays, -((spent + self.dearest_rest[line] - least) // cost))
            if self.beneath[line]:
                first = max(first, bisect_right(pays, max(table[other] for other in self.beneath[line])))
            for pay in pays[first : bisect_right(self.cheapest[line], most - spent)]:
                table[line], steps = pay, steps + 1
                if steps > _MOST_STEPS:
                    raise TooMany
                if depth + 1 < len(table):
                    extend(depth + 1, spent + cost * pay)
                else:
                    found.append(tuple(table))

        extend(0, 0)
        return found
