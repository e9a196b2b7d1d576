"""A test of a mean, where nothing else is known of the distribution but its bounds."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

_MOST_GAIN = Fraction(10**300)  # that a float holds. To win less than is due keeps the test valid


def bounded_mean_test(counts: Mapping[Fraction, int], mean: Fraction, low: Fraction, high: Fraction) -> float:
    """At least the chance of such evidence against `mean`, if that is right and results lie from `low` to `high`.

    Stake a fixed share of a fortune on each result's distance from the mean. The bet is fair, so by Markov's inequality
    the fortune grows k times with a chance of at most 1/k; and so does the average over several shares. The best share
    is about the error over the variance, so trying a ladder of them makes the test as sharp as the variance allows.
    """
    if not low <= min(counts) <= max(counts) <= high or not low < mean < high:
        return float(set(counts) == {mean})
    rungs = range(1, sum(counts.values()).bit_length() // 2 + 2)
    gains = [[float(min((x - mean) / (mean - bound), _MOST_GAIN)) for x in counts] for bound in (low, high)]
    logs = [
        math.fsum(n * math.log1p(gain / 2**rung) for gain, n in zip(side, counts.values(), strict=True))
        for side in gains
        for rung in rungs
    ]
    log_fortune = max(logs) + math.log(math.fsum(math.exp(each - max(logs)) for each in logs) / len(logs))
    return math.exp(-max(0, log_fortune))
