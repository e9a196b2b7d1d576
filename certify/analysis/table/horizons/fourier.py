"""The distribution of a sum of rounds in floating point, with a bound on every error.

The sum is wrapped round a circle that holds all but a sliver of it. Its Fourier transform there is one round's, raised
to a power, and after many rounds that is next to nothing at all but a few frequencies. So a billion rounds cost no
more than a thousand.
"""

from __future__ import annotations

from fractions import Fraction
from math import ceil, expm1, floor, log, pi, sqrt

import numpy as np
from numpy.typing import NDArray

from certify import numerals
from certify.analysis.table.horizons.tails import ceiling
from certify.analysis.table.horizons.walk import Bounds, RoundResults, Total

Frequencies = NDArray[np.uint64]

_TAIL = 1e-12  # the chance left outside the circle, at each end
_FAINT = 1e-14  # a frequency weaker than this is dropped; together they move a probability by under 50 times as much
_ROUNDING = 1e-9  # covers both of those, and the inverse transform and running sum of up to _TABULATED terms
_EPSILON = 2.0**-53
_TABULATED, _LARGEST = 2**22, 2**52  # places on the circle
_MOST_SUMMED, _MOST_WAVES = 120_000, 40_000_000


class FourierTotal:
    method = "Fourier inversion, with rounding and truncation bounded"

    def __init__(
        self, walk: RoundResults, rounds: int, first: int, last: int, size: int, frequencies: Frequencies
    ) -> None:
        self._first, self._last, self._top, self._size = first, last, rounds * walk.places[-1], size
        self._frequencies = frequencies
        one = _transform(walk, frequencies, size)
        # Each wave is off by under 24 roundings and each addition by one; the power's logarithm by under 16 more.
        slip = (40 + len(walk.places)) * _EPSILON
        with np.errstate(divide="ignore", under="ignore"):
            power = np.exp(rounds * np.log(abs(one))) * np.exp(1j * rounds * np.angle(one))
            errors = rounds * slip * (abs(one) + slip) ** (rounds - 1)
        spectrum = power * _wave(frequencies, -first, size)
        angles = pi * frequencies / size
        # Summed over any run of places, a wave and its mirror come to at most 2 / (size * sin(angle)).
        self._error = Fraction(float((2 * errors / (size * np.sin(angles))).sum()) + _ROUNDING)
        self._table: NDArray[np.float64] | None = None
        if size <= _TABULATED and len(frequencies) > size // 1000:
            whole = np.zeros(size // 2 + 1, complex)
            whole[0], whole[frequencies] = 1, spectrum
            self._table = np.fft.irfft(whole, size).cumsum()
        else:
            mirrored = np.where(frequencies == size // 2, 1, 2)
            self._series = mirrored * spectrum / (size * 2j * np.sin(angles) * np.exp(1j * angles))

    def at_most(self, place: int) -> Bounds:
        if place < self._first:
            return Fraction(0), Fraction(_TAIL if place >= 0 else 0)
        if place >= self._last:
            return 1 - Fraction(_TAIL if place < self._top else 0), Fraction(1)
        count = place - self._first + 1
        if self._table is not None:
            chance = Fraction(float(self._table[count - 1]))
        else:
            waves = self._series * (_wave(self._frequencies, -count, self._size) - 1)
            chance = Fraction(count, self._size) + Fraction(float(waves.real.sum()))
        return max(chance - self._error, Fraction(0)), min(chance + self._error, Fraction(1))


class CoarseTotal:
    """For pays on too fine a lattice: the sum of the pays rounded, and bounds on the sum of what was rounded off."""

    def __init__(self, walk: RoundResults, rounds: int, grain: int, coarse: RoundResults, total: Total) -> None:
        self._coarse, self._total, self._rounds = coarse, total, rounds
        rests = [Fraction(place - _nearest(place, grain)) for place in walk.places]
        self._least, self._most = _range(RoundResults.of(zip(rests, walk.chances, strict=True)), rounds)
        step = numerals.significant(grain * walk.spacing, 3)
        self.method = f"Fourier inversion of results rounded to steps of {step}, with every error bounded"

    def at_most(self, place: int) -> Bounds:
        below, above = (
            floor((place - rest - self._rounds * self._coarse.lowest) / self._coarse.spacing)
            for rest in (self._most, self._least)
        )
        low, high = self._total.at_most(below)[0] - Fraction(_TAIL), self._total.at_most(above)[1] + Fraction(_TAIL)
        return max(low, Fraction(0)), min(high, Fraction(1))


def bounded_total(walk: RoundResults, rounds: int, effort: float = 1) -> Total:
    total, grain = _fourier_total(walk, rounds, effort), 1
    if total:
        return total
    while not total:
        grain = max(4 * grain, walk.places[-1] // _LARGEST)
        coarse = RoundResults.of(
            (Fraction(_nearest(at, grain)), p) for at, p in zip(walk.places, walk.chances, strict=True)
        )
        total = _fourier_total(coarse, rounds, effort)
    return CoarseTotal(walk, rounds, grain, coarse, total)


def _nearest(place: int, grain: int) -> int:
    return (place + grain // 2) // grain * grain


def _range(walk: RoundResults, rounds: int) -> Bounds:
    """The sum falls short of the first, or passes the second, with chance at most _TAIL each."""
    down, up = (ceiling([way * (net - walk.mean) for net in walk.nets], walk.chances, rounds, _TAIL) for way in (-1, 1))
    return rounds * walk.mean - down, rounds * walk.mean + up


def _fourier_total(walk: RoundResults, rounds: int, effort: float) -> FourierTotal | None:
    low, high = ((end - rounds * walk.lowest) / walk.spacing for end in _range(walk, rounds))
    first, last = floor(low), ceil(high)
    size = max(2, 1 << (last - first).bit_length())
    if size > _LARGEST or walk.places[-1] > _LARGEST:
        return None
    most = min(_MOST_WAVES / len(walk.places), size if size <= _TABULATED * effort else _MOST_SUMMED * effort)
    frequencies = _strong_frequencies(walk, rounds, size, most)
    return None if frequencies is None else FourierTotal(walk, rounds, first, last, size, frequencies)


def _strong_frequencies(walk: RoundResults, rounds: int, size: int, most: float) -> Frequencies | None:
    """Those from 1 to size / 2 that may be above _FAINT after so many rounds; None if they are too many.

    For one round's transform f, sqrt(1 - |f|^2) changes with the angle no faster than the standard deviation. So one
    value rules out a whole block of frequencies, and the blocks that are left are halved.
    """
    slope = sqrt(walk.variance / walk.spacing**2) * 2 * pi / size * (1 + 1e-9)
    needed = sqrt(-expm1(2 * log(_FAINT) / rounds))
    slip = 4 * (40 + len(walk.places)) * _EPSILON
    starts, width = np.ones(1, np.uint64), size // 2
    while width > 1:
        width //= 2
        starts = np.concatenate([starts, starts + np.uint64(width)])
        strength = abs(_transform(walk, starts + np.uint64(width // 2), size))
        starts = starts[np.sqrt(np.maximum(1 - strength**2 - slip, 0)) - slope * (width // 2) < needed]
        if len(starts) > most:
            return None
    return starts


def _transform(walk: RoundResults, frequencies: Frequencies, size: int) -> NDArray[np.complex128]:
    total = np.zeros(len(frequencies), complex)
    for place, chance in zip(walk.places, walk.chances, strict=True):
        total += float(chance) * _wave(frequencies, place, size)
    return total


def _wave(frequencies: Frequencies, place: int, size: int) -> NDArray[np.complex128]:
    """The size is a power of two, so a product that wraps at 64 bits is still right on the circle."""
    turns = (frequencies * np.uint64(place % size)) & np.uint64(size - 1)
    return np.exp(turns * (-2j * pi / size))
