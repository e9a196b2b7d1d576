"""Chernoff's bound: how far a walk may rise, but for a given chance."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import log

import numpy as np

_TILTS = 2.0 ** np.arange(-40, 70, 1 / 64)  # each gives a true bound, so a grid loses only a little sharpness
_MARGIN = 1e-9  # relative; far above the rounding of the floats


def ceiling(steps: Sequence[Fraction], chances: Sequence[Fraction], rounds: int, risk: float) -> Fraction:
    """A height that the running sum of the steps passes, at any time in so many rounds, with chance at most `risk`.

    With M(t) the mean of exp(t * step), Doob's inequality bounds that chance by exp(-t * height) * max(1, M(t))^rounds.
    """
    if max(steps) <= 0:
        return Fraction(0)
    size = max(map(abs, steps))
    drift = float(sum(step * chance for step, chance in zip(steps, chances, strict=True)) / size)
    excess = _TILTS * (drift + abs(drift) * _MARGIN)  # M(t) - 1, kept apart from the 1 so that no digit is lost
    with np.errstate(over="ignore"):
        for step, chance in zip(steps, chances, strict=True):
            power = _TILTS * float(step / size)
            curve = np.where(abs(power) < 1e-4, power**2 * (0.5 + abs(power)), np.expm1(power) - power)
            excess += max(float(chance), 1e-300) * curve * (1 + _MARGIN)
        heights = (rounds * np.log1p(np.maximum(excess, 0)) - log(risk)) / _TILTS
    return min(Fraction(float(heights.min()) * (1 + _MARGIN)) * size, rounds * max(steps))
