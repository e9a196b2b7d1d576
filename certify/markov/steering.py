"""A walk whose steps are chosen at each place: the choices that most often leave by the upper end.

Floats propose a policy. It stands only when, in exact arithmetic, no choice at any place improves on it.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

from certify import progress
from certify.markov.walk import Absorption, Steps, as_fraction

_PROPOSALS = 200  # rounding can make floats go round in circles
_NOISE = 1e-11


class Gamble(NamedTuple):
    lowest: int  # the first place at which it is allowed
    steps: Steps


class SteeredWalk:
    """Over places 0 to `places - 1`. The first choice is allowed everywhere, and every policy must end the walk."""

    def __init__(self, choices: Sequence[Gamble], places: int) -> None:
        self.choices, self.places = choices, places

    def best_choices(self) -> list[list[int]]:
        """At each place, every choice that is best."""
        policy = self._proposal()
        for attempt in count(1):
            progress.report("proving the bet sizes best", attempt / (attempt + 1))
            matrix, tops, _ = self._equations(policy)
            values, one = matrix.solve(tops).numer_denom()
            chances = values.entries()
            best = [self._best_at(place, chances, one) for place in range(self.places)]
            if all(choice in equals for choice, equals in zip(policy, best, strict=True)):
                break
            policy = [choice if choice in equals else equals[0] for choice, equals in zip(policy, best, strict=True)]
        return best

    def passage(self, policy: Sequence[int], start: int) -> Absorption:
        from flint import fmpz_mat

        matrix, tops, totals = self._equations(policy)
        visits = matrix.transpose().solve(fmpz_mat([[int(place == start)] for place in range(self.places)])).transpose()
        return Absorption(as_fraction((visits * tops)[0, 0]), as_fraction((visits * totals)[0, 0]))

    def _equations(self, policy: Sequence[int]) -> tuple[Any, Any, Any]:
        """The matrix; and at each place the weight that leaves by the top, and the whole weight."""
        from flint import fmpz_mat

        matrix, tops, totals = fmpz_mat(self.places, self.places), fmpz_mat(self.places, 1), fmpz_mat(self.places, 1)
        for place, choice in enumerate(policy):
            steps = self.choices[choice].steps
            matrix[place, place] = totals[place, 0] = sum(steps.values())
            for step, weight in steps.items():
                if place + step >= self.places:
                    tops[place, 0] += weight
                elif place + step >= 0:
                    matrix[place, place + step] -= weight
        return matrix, tops, totals

    def _best_at(self, place: int, chances: Sequence[Any], one: Any) -> list[int]:
        best: list[int] = []
        most, its_total = -1, 1
        for index, (lowest, steps) in enumerate(self.choices):
            if place >= lowest:
                landings = ((place + step, weight) for step, weight in steps.items() if place + step >= 0)
                worth = sum(weight * (chances[to] if to < self.places else one) for to, weight in landings)
                total = sum(steps.values())
                gain = worth - most if total == its_total else worth * its_total - most * total
                if gain > 0:
                    best, most, its_total = [index], worth, total
                elif gain == 0:
                    best.append(index)
        return best

    def _proposal(self) -> list[int]:
        import numpy as np

        places = self.places
        here = np.arange(places)
        width = max(len(choice.steps) for choice in self.choices)
        moves, odds = np.zeros((len(self.choices), width), dtype=int), np.zeros((len(self.choices), width))
        for index, (_, steps) in enumerate(self.choices):
            total = sum(steps.values())
            moves[index, : len(steps)] = [max(-places, min(places, step)) for step in steps]
            odds[index, : len(steps)] = [weight / total for weight in steps.values()]
        allowed = here >= np.array([[min(choice.lowest, places)] for choice in self.choices])
        policy = np.zeros(places, dtype=int)
        for _ in range(_PROPOSALS):
            flow = np.zeros((places, places + 2))  # the first and last columns are the two ends
            np.add.at(flow, (here[:, None], np.clip(here[:, None] + moves[policy], -1, places) + 1), odds[policy])
            try:
                # Transposed, no rows are exchanged, and the smallest chances keep their digits.
                visits = np.linalg.inv((np.eye(places) - flow[:, 1:-1]).T).T
            except np.linalg.LinAlgError:
                break
            # Each chance is judged from the end that it is nearer to, where a float is finest.
            tops, bottoms = visits @ flow[:, -1], visits @ flow[:, 0]
            by_top, by_bottom = np.concatenate([[0], tops, [1]]), np.concatenate([[1], bottoms, [0]])
            worth = np.zeros(allowed.shape)
            for column in range(width):
                to = np.clip(here + moves[:, [column]], -1, places) + 1
                worth += odds[:, [column]] * np.where(tops < bottoms, by_top[to], -by_bottom[to])
            worth[~allowed] = -np.inf
            now = worth[policy, here]
            better = worth.max(axis=0) > now + _NOISE * np.abs(now)
            if not better.any():
                break
            policy = np.where(better, worth.argmax(axis=0), policy)
        return [int(choice) for choice in policy]
