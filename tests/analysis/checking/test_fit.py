from fractions import Fraction as F
from itertools import product
from math import comb, exp, factorial, prod

import pytest

from certify.analysis.checking import totals
from certify.analysis.checking.fit import binomial_test, holm, line_tests, overall_test
from certify.analysis.checking.totals import Totals

PRIZE = {F(-1): F(899, 1000), F(7, 2): F(1, 10), F(400): F(1, 1000)}


def test_the_binomial_test_sums_the_counts_that_are_no_likelier():
    chances = [comb(30, k) * F(5, 6) ** k * F(1, 6) ** (30 - k) for k in range(31)]
    for count, own in enumerate(chances):
        assert binomial_test(count, 30, F(5, 6)) == pytest.approx(float(sum(c for c in chances if c <= own)))


def test_holm_steps_down():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_two_lines_are_one_test():
    assert line_tests([9, 1], [F(1, 2)] * 2) == [pytest.approx((22 / 1024, 22 / 1024))] * 2


def test_a_small_table_is_tested_exactly():
    chances = [F(1, 2), F(1, 3), F(1, 6)]

    def chance(table):
        return factorial(8) * prod(p**n / factorial(n) for p, n in zip(chances, table, strict=True))

    tables = [chance(table) for table in product(range(9), repeat=3) if sum(table) == 8]
    fit = overall_test([1, 3, 4], chances)
    assert fit.method == "exact multinomial test"
    assert fit.p_value == pytest.approx(float(sum(each for each in tables if each <= chance([1, 3, 4]))))


def test_rare_lines_are_pooled():
    fit = overall_test([480, 500, 17, 3], [F(1, 2), F(48, 100), F(199, 10_000), F(1, 10_000)])
    statistic = 20**2 / 500 + 20**2 / 480
    assert (fit.statistic, fit.degrees_of_freedom) == (pytest.approx(statistic), 2)
    assert fit.p_value == pytest.approx(exp(-statistic / 2))


def test_an_impossible_count_is_decisive():
    assert overall_test([500, 500, 1], [F(1, 2), F(1, 2), F(0)]).p_value == 0


def by_hand(rounds):
    found = {F(0): F(1)}
    for _ in range(rounds):
        before, found = found, {}
        for (total, chance), (net, p) in product(before.items(), PRIZE.items()):
            found[total + net] = found.get(total + net, 0) + chance * p
    return found


@pytest.mark.parametrize("convolved", [True, False])
def test_the_total_against_every_way_to_reach_it(convolved, monkeypatch):
    if not convolved:
        monkeypatch.setattr(totals, "_MOST_POINTS", 0)
    exact, computed = by_hand(20), Totals(PRIZE, 20)
    assert computed.is_convolved == convolved
    for total in exact:
        tails = (sum(p for t, p in exact.items() if t <= total), sum(p for t, p in exact.items() if t >= total))
        true = float(min(1, 2 * min(tails)))
        assert computed.p_value(total) >= true * (1 - 1e-9)
        assert not convolved or computed.p_value(total) == pytest.approx(true, abs=1e-9)
    low, high = computed.usual(0.05)
    assert sum(p for t, p in exact.items() if t < low) <= 0.025
    assert sum(p for t, p in exact.items() if t > high) <= 0.025
    assert computed.p_value(F(1300)) < 0.001
    assert computed.p_value(F(8001)) == 0
