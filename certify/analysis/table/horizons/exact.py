"""The exact distribution of a sum of rounds: a power of the polynomial whose coefficients are one round's chances."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import comb, lcm
from typing import Any

from certify.analysis.table.horizons.walk import Bounds, RoundResults

_MOST_BITS = 200_000_000  # in all the coefficients
_LONGEST = 100_000  # bits in one; reducing and printing a fraction takes the square of its length
_MOST_TERMS, _MOST_PRODUCTS = 500_000, 2_000_000


class ExactTotal:
    method = ""

    def __init__(self, places: Sequence[int], weights: Sequence[Any]) -> None:
        self._places, self._running = places, [0, *accumulate(weights)]

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[tuple[int, Fraction]]:
        for at, place in enumerate(self._places):
            yield place, self._chance(self._running[at + 1] - self._running[at])

    def at_most(self, place: int) -> Bounds:
        chance = self._chance(self._running[bisect_right(self._places, place)])
        return chance, chance

    def percentile(self, share: Fraction) -> int:
        needed = -(-share.numerator * self._running[-1] // share.denominator)
        return self._places[bisect_right(self._running, needed - 1) - 1]

    def _chance(self, weight: Any) -> Fraction:
        return Fraction(int(weight), int(self._running[-1]))


def exact_total(walk: RoundResults, rounds: int, effort: float = 1) -> ExactTotal | None:
    """None where it would take more than a second or two, times `effort`."""
    scale = lcm(*(chance.denominator for chance in walk.chances))
    weights = {place: int(chance * scale) for place, chance in zip(walk.places, walk.chances, strict=True)}
    if rounds == 1 or scale == 1:
        return ExactTotal(walk.places, list(weights.values()))
    bits, terms = rounds * scale.bit_length(), rounds * walk.places[-1] + 1
    if bits > _LONGEST * effort:
        return None
    if terms <= _MOST_TERMS * effort and terms * bits <= _MOST_BITS * effort:
        return _dense_power(weights, rounds)
    # A large prize leaves most coefficients 0: no more are not than there are ways to share the rounds among results.
    products = comb(rounds + len(weights), len(weights)) * len(weights)
    if products <= _MOST_PRODUCTS * effort and products * bits <= 20 * _MOST_BITS * effort:
        return _sparse_power(weights, rounds)
    return None


def _dense_power(weights: dict[int, int], rounds: int) -> ExactTotal:
    from flint import fmpz_poly

    power = fmpz_poly([weights.get(place, 0) for place in range(max(weights) + 1)]) ** rounds
    found = {place: weight for place, weight in enumerate(power.coeffs()) if weight}
    return ExactTotal(list(found), list(found.values()))


def _sparse_power(weights: dict[int, int], rounds: int) -> ExactTotal:
    power = {0: 1}
    for _ in range(rounds):
        before, power = power, {}
        for step, weight in weights.items():
            for place, ways in before.items():
                power[place + step] = power.get(place + step, 0) + ways * weight
    places = sorted(power)
    return ExactTotal(places, [power[place] for place in places])
