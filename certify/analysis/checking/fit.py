"""Whether counts fit exact probabilities. Nothing here knows of games; p-values are floating point."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from scipy import special, stats

_LEAST_EXPECTED = 10  # in a pooled cell; the customary 5 is too few for the far tail that a shared level asks for
_MOST_TABLES = 50_000  # that the exact test will list
_RAREST = 1e-300


class Fit(NamedTuple):
    """A test of all the counts at once."""

    p_value: float
    method: str
    statistic: float | None = None
    degrees_of_freedom: int | None = None


def binomial_test(count: int, rounds: int, chance: Fraction) -> float:
    """Exact and two-sided: the chance of a count no likelier than this one. It is 0 if the count is impossible."""
    if chance in (0, 1) or not rounds:
        return float(count == rounds * chance)
    if 2 * chance > 1:  # a float near 1 loses the digits that matter
        count, chance = rounds - count, 1 - chance
    return _binomial_test(count, rounds, max(float(chance), _RAREST))


@lru_cache(maxsize=1 << 14)
def _binomial_test(count: int, rounds: int, chance: float) -> float:
    return float(stats.binomtest(count, rounds, chance).pvalue)


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted so that the chance of any true hypothesis falling to a level is at most that level."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, place in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[place] = highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[place]))
    return adjusted


def line_tests(counts: Sequence[int], chances: Sequence[Fraction]) -> list[tuple[float, float]]:
    """The p-value of each count against all the others, and that p-value adjusted for their number."""
    rounds = sum(counts)
    raw = [binomial_test(count, rounds, chance) for count, chance in zip(counts, chances, strict=True)]
    possible = [place for place, chance in enumerate(chances) if chance]
    if len(possible) <= 2:  # either count settles the other, so there is one test
        return list(zip(raw, raw, strict=True))
    adjusted = dict(zip(possible, holm([raw[place] for place in possible]), strict=True))
    return [(p, adjusted.get(place, p)) for place, p in enumerate(raw)]


def overall_test(counts: Sequence[int], chances: Sequence[Fraction]) -> Fit:
    """`chances` add up to 1. The test is chosen from them and the number of rounds, never from the counts."""
    if any(count and not chance for count, chance in zip(counts, chances, strict=True)):
        return Fit(0.0, "an impossible result")
    rounds = sum(counts)
    cells = sorted(((c, n) for c, n in zip(chances, counts, strict=True) if c), key=lambda cell: cell[0])
    if len(cells) == 2:
        return Fit(binomial_test(cells[0][1], rounds, cells[0][0]), "exact binomial test")
    if len(cells) > 2 and len(cells) * comb(rounds + len(cells) - 1, len(cells) - 1) <= 4 * _MOST_TABLES:
        return Fit(_multinomial_test(cells, rounds), "exact multinomial test")
    pools = _pooled(cells, rounds)
    how = f", {len(cells)} lines pooled into {len(pools)}" if len(pools) < len(cells) else ""
    if len(pools) == 1:
        return Fit(1.0, "too few rounds or lines for an overall test")
    if len(pools) == 2:
        return Fit(binomial_test(pools[0][1], rounds, pools[0][0]), f"exact binomial test{how}")
    statistic = sum(float(count - rounds * chance) ** 2 / float(rounds * chance) for chance, count in pools)
    freedom = len(pools) - 1
    return Fit(float(special.chdtrc(freedom, statistic)), f"Pearson's chi-square test{how}", statistic, freedom)


def _pooled(cells: Sequence[tuple[Fraction, int]], rounds: int) -> list[tuple[Fraction, int]]:
    """From the rarest up, until each pool is expected often enough."""
    pools: list[tuple[Fraction, int]] = []
    for chance, count in cells:
        if pools and pools[-1][0] * rounds < _LEAST_EXPECTED:
            pools[-1] = (pools[-1][0] + chance, pools[-1][1] + count)
        else:
            pools.append((chance, count))
    if len(pools) > 1 and pools[-1][0] * rounds < _LEAST_EXPECTED:
        pools[-2:] = [(pools[-2][0] + pools[-1][0], pools[-2][1] + pools[-1][1])]
    return pools


def _multinomial_test(cells: Sequence[tuple[Fraction, int]], rounds: int) -> float:
    chances = tuple(max(float(chance), _RAREST) for chance, _ in cells)
    observed = _log_chances(np.array([[count for _, count in cells]]), chances)[0]
    tables = _all_tables(rounds, chances)
    return min(1.0, float(np.exp(tables[tables <= observed + 1e-7]).sum()))


@lru_cache(maxsize=8)
def _all_tables(rounds: int, chances: tuple[float, ...]) -> np.ndarray:
    """The log of the chance of each way to share the rounds among the cells."""
    slots = rounds + len(chances) - 1
    bars = np.array(list(combinations(range(slots), len(chances) - 1)))
    return _log_chances(np.diff(bars, prepend=-1, append=slots) - 1, chances)


def _log_chances(tables: np.ndarray, chances: tuple[float, ...]) -> np.ndarray:
    ways = special.gammaln(tables.sum(axis=1) + 1.0) - special.gammaln(tables + 1.0).sum(axis=1)
    return np.asarray(ways + tables @ np.log(chances))
