from collections import Counter
from fractions import Fraction as F
from itertools import accumulate, product
from math import prod

import pytest
from scipy.stats import binom

from certify.analysis.figures import Estimate, Exact
from certify.analysis.table.horizons import fourier
from certify.analysis.table.horizons.exact import exact_total
from certify.analysis.table.horizons.reserve import reserve_throughout
from certify.analysis.table.horizons.results import after_rounds
from certify.analysis.table.horizons.walk import RoundResults

LEVEL = F(95, 100)


def walk(wins):
    """What does not win or push loses a unit."""
    known = [(F(net), F(chance)) for net, chance in wins.items()]
    return RoundResults.of([*known, (F(-1), 1 - sum(chance for _, chance in known))])


EVEN = walk({1: "244/495"})
COMMISSION = walk({"0.95": "23/50", 0: "1/10"})
PRIZE = walk({1000: "1/2000", 30: "1/200", 1: "1/10"})
JACKPOT = walk({10**6: "1/2598960", "7/6": "2/5"})


def runs(game, rounds):
    for run in product(zip(game.nets, game.chances, strict=True), repeat=rounds):
        yield [net for net, _ in run], prod(chance for _, chance in run)


def least_with(chances, share):
    values = sorted(chances)
    return next(v for v, below in zip(values, accumulate(map(chances.get, values)), strict=True) if below >= share)


def figures(after):
    percentiles = [each.net for each in after.percentiles]
    return [after.ahead, after.even, after.behind, after.reserve_at_end, *after.band, *percentiles]


@pytest.mark.parametrize("game", [EVEN, COMMISSION, PRIZE, JACKPOT])
@pytest.mark.parametrize("rounds", [1, 2, 6])
def test_a_short_run_agrees_with_listing_every_run(game, rounds):
    ends, peaks = Counter(), Counter()
    for nets, chance in runs(game, rounds):
        ends[sum(nets)] += chance
        peaks[max(accumulate(nets, initial=0))] += chance
    after = after_rounds(game, rounds, LEVEL)
    assert {each.net.value: each.probability.value for each in after.distribution} == ends
    assert after.ahead == Exact(sum(chance for net, chance in ends.items() if net > 0))
    assert after.even == Exact(ends[0])
    assert after.behind == Exact(sum(chance for net, chance in ends.items() if net < 0))
    assert after.mean == Exact(sum(net * chance for net, chance in ends.items()))
    assert [each.net.value for each in after.percentiles] == [
        least_with(ends, each.share) for each in after.percentiles
    ]
    assert after.reserve_at_end == Exact(max(0, least_with(ends, LEVEL)))
    assert after.reserve_throughout.low <= least_with(peaks, LEVEL) <= after.reserve_throughout.high < 100
    for bar in after.histogram:
        assert bar.probability.value == sum(chance for net, chance in ends.items() if bar.low <= net <= bar.high)


def test_a_percentile_that_is_met_exactly_is_the_lower_result():
    assert after_rounds(walk({1: "1/2"}), 1, LEVEL).percentiles[3].net == Exact(-1)


@pytest.mark.parametrize(("game", "rounds"), [(EVEN, 1000), (COMMISSION, 150), (PRIZE, 40)])
def test_the_bounds_hold_the_exact_figures_closely(game, rounds):
    exact, bounded = after_rounds(game, rounds, LEVEL), after_rounds(game, rounds, LEVEL, effort=0.002)
    assert exact.method == "exact"
    assert isinstance(bounded.ahead, Estimate)
    for true, estimate in zip(figures(exact), figures(bounded), strict=True):
        assert estimate == true or estimate.low <= true.value <= estimate.high
    total, truth = fourier.bounded_total(game, rounds), exact_total(game, rounds)
    for place in range(-1, rounds * game.places[-1] + 1, game.places[-1] // 3 + 1):
        low, high = total.at_most(place)
        assert low <= truth.at_most(place)[0] <= high < low + F(1, 10**8)


def test_pays_rounded_to_a_coarser_lattice_are_still_bounded():
    game = walk({"1000/997": "2/5", "50.01": "1/500"})
    total, truth = fourier.bounded_total(game, 30, effort=0.01), list(exact_total(game, 30))
    assert "rounded to steps" in total.method
    for (place, _), below in zip(truth, accumulate(chance for _, chance in truth), strict=True):
        low, high = total.at_most(place)
        assert low <= below <= high < low + F(1, 5)


@pytest.mark.parametrize("rounds", [10**5, 10**9])
@pytest.mark.parametrize(("pay", "chance"), [("1000", F(1, 1001)), ("0.95", F(20, 39))])
def test_a_long_run_agrees_with_the_binomial_distribution(rounds, pay, chance):
    after = after_rounds(walk({pay: chance}), rounds, LEVEL, effort=0.05)
    wins = binom(rounds, float(chance))
    assert after.ahead.low <= wins.sf(rounds // (1 + F(pay))) <= after.ahead.high < after.ahead.low + F(1, 10**4)
    for each in after.percentiles:
        assert each.net.low <= int(wins.ppf(float(each.share))) * (1 + F(pay)) - rounds <= each.net.high


@pytest.mark.parametrize("effort", [0, 0.005, 1])
def test_the_reserve_throughout_follows_the_reflection_principle(effort):
    # In a fair game the lead passes r as often as the result is above r, and again as often as it is above r + 1.
    wins = binom(2000, 0.5)
    reserve = next(r for r in range(2000) if wins.sf((2000 + r) // 2) + wins.sf((2001 + r) // 2) <= 0.05)
    found = reserve_throughout(walk({1: "1/2"}), 2000, LEVEL, F(0), effort)
    assert found.low <= reserve <= found.high == found.value < 1.3 * reserve
    assert (found.low == found.high) == (effort == 1)


def test_the_reserve_for_a_very_long_run_is_that_of_the_gamblers_ruin():
    reserve = next(r for r in range(999) if F(244, 251) ** (r + 1) <= 1 - LEVEL)
    found = reserve_throughout(EVEN, 10**9, LEVEL, F(0), effort=0.2)
    assert reserve - 3 <= found.low <= reserve <= found.high <= reserve + 2


def test_a_result_that_never_varies_is_exact_for_any_run():
    after = after_rounds(walk({}), 10**9, LEVEL)
    assert (after.behind, after.ahead, after.band[1]) == (Exact(1), Exact(0), Exact(-(10**9)))
