"""Multipliers and counters with no bound, against geometric series summed by hand."""

from fractions import Fraction

import pytest

import certify
from certify.analysis.figures import Undefined
from tests.games import DIE, game, only_wager, refusal

UNTIL_A_SIX = """
    phases:
      throw: {roll: {d: 1}, let: {n: n + 1}, cases: [{when: d == 6, end: six}, {when: otherwise, goto: throw}]}
"""
# There are n heads with probability 2 ** -(n + 1).
COIN = """
    equipment: {coin: {sides: 2}}
    phases:
      toss:
        roll: {side: 1}
        cases:
          - {when: side == 1, let: {pot: pot * growth, n: n + 1}, goto: toss}
          - {when: otherwise, end: tails}
"""
EXPLODING = """
    phases:
      throw:
        roll: {d: 1}
        let: {total: total + sum(d)}
        cases: [{when: d == 6, goto: throw}, {when: otherwise, end: done}]
"""
SYSTEM = """
    equipment: {wheel: {slots: {red: 18, other: 19}}}
    phases:
      spin:
        spin: pocket
        cases:
          - {when: pocket == 'red', let: {won: won + bet}, end: over}
          - {when: otherwise, let: {won: won - bet, bet: "NEXT"}, goto: spin}
    wagers: {main: {given: {won: 0, bet: 1}, pays: {over: won}}}
"""


def coin(pay, growth=2, more=""):
    wager = f'wagers: {{main: {{given: {{pot: 1, n: 0}}, pays: {{tails: "{pay}"}}, {more}}}}}'
    return COIN, f"options: {{growth: {growth}}}", wager


def values(wager, *names):
    return tuple(getattr(wager, name).value for name in names)


def test_a_pay_for_each_roll():
    wager = only_wager(DIE, UNTIL_A_SIX, "wagers: {main: {given: {n: 0}, pays: {six: n - 7}}}")
    stay = Fraction(5, 6)
    assert values(wager, "expected_net", "variance") == (-1, 30)
    assert values(wager, "hit_frequency", "push_frequency") == (stay**7, stay**6 / 6)
    listed = {row.net.value + 7: row.probability.value for row in wager.distribution}
    assert listed == {n: stay ** (n - 1) / 6 for n in range(1, len(listed) + 1)}
    assert (wager.tail.probability.value, wager.tail.low.value + 7) == (stay ** len(listed), len(listed) + 1)


def test_exploding_dice():
    wager = only_wager(DIE, EXPLODING, "wagers: {main: {given: {total: 0}, pays: {done: total - 5}}}")
    # Six times a geometric number of sixes, and then one of 1 to 5.
    assert values(wager, "expected_net", "variance") == (Fraction(6, 5) + 3 - 5, 36 * Fraction(6, 25) + 2)


def test_a_condition_on_the_counter_is_decided_exactly():
    pays = "[{when: total >= 13, pay: total}, {when: 7 <= total <= 12, pay: 2}, {when: otherwise, pay: lose}]"
    wager = only_wager(DIE, EXPLODING, f"wagers: {{main: {{given: {{total: 0}}, pays: {pays}}}}}")
    assert wager.expected_net.value == (12 + Fraction(21, 5)) / 36 + 2 * Fraction(5, 36) - Fraction(5, 6)


@pytest.mark.parametrize(
    ("pay", "growth", "mean", "variance"),
    [
        ("n * n - 4", 2, -1, 75 - 9),
        ("(4/3) ** n - 2", 2, Fraction(-1, 2), Fraction(9, 2) - Fraction(9, 4)),
        ("pot - 3/4", "1/2", Fraction(-1, 12), Fraction(4, 7) - Fraction(4, 9)),
        ("1 if n % 2 == 1 else -1", 2, Fraction(-1, 3), Fraction(8, 9)),
        ("(n + 1) % 3", 2, Fraction(4 + 2 * 2, 7), Fraction(4 + 4 * 2, 7) - Fraction(64, 49)),
    ],
)
def test_other_formulas(pay, growth, mean, variance):
    assert values(only_wager(*coin(pay, growth)), "expected_net", "variance") == (mean, variance)


def test_a_remainder_does_not_serve_a_wager_that_reads_the_whole_counter():
    wagers = """
        wagers:
          odd:   {given: {n: 0}, pays: {six: n % 2}}
          third: {given: {n: 0}, pays: {six: 1 if n % 3 == 0 else 0}}
          whole: {given: {n: 0}, pays: {six: n}}
    """
    found = certify.analyze(game(DIE, UNTIL_A_SIX, wagers)).wagers.values()
    assert [each.expected_net.value for each in found] == [Fraction(6, 11), Fraction(25, 91), 6]


@pytest.mark.parametrize(
    ("growth", "mean", "infinite", "finding"),
    [(2, None, "mean winnings", "infinite-mean"), ("3/2", -3, "variance", "infinite-variance")],
)
def test_what_is_infinite_is_said_and_is_a_finding(growth, mean, infinite, finding):
    wager = only_wager(*coin("pot - 5", growth))
    assert (wager.expected_net.value, wager.variance, wager.tail.infinite) == (mean, Undefined("infinite"), infinite)
    assert finding in [each.code for each in certify.validate(game(*coin("pot - 5", growth))).findings]


@pytest.mark.parametrize(("pay", "more"), [("pot - 5", "cap: {units: 64}"), ("min(pot, 69) - 5", "")])
def test_a_cap_makes_it_finite(pay, more):
    wager = only_wager(*coin(pay, 2, more))
    nets = {2**n - 5: Fraction(1, 2 ** (n + 1)) for n in range(7)} | {64: Fraction(1, 128)}
    assert {row.net.value: row.probability.value for row in wager.distribution} == nets
    assert (wager.tail, wager.expected_net.value) == (None, sum(net * chance for net, chance in nets.items()))


@pytest.mark.parametrize(("step", "staked"), [("1", Fraction(37, 18)), ("bet + 1", Fraction(37, 18) ** 2)])
def test_a_betting_system_loses_the_edge_on_all_that_it_stakes(step, staked):
    assert only_wager(SYSTEM.replace("NEXT", step)).expected_net.value == -staked / 37


def test_a_sign_that_cannot_be_decided_is_left_undefined():
    assert isinstance(only_wager(SYSTEM.replace("NEXT", "bet + 1")).hit_frequency, Undefined)


LET_IT_RIDE = """
    phases:
      throw: {roll: {d: 1}, cases: [{when: d <= 2, end: bust}, {when: otherwise, let: {pot: pot * 2}, goto: decide}]}
      decide: {choose: {go: [stop, again]}, cases: [{when: go == 'stop', end: kept}, {when: otherwise, goto: throw}]}
    wagers: {main: {given: {pot: 1}, pays: {bust: lose, kept: pot - 1}, CAP}}
"""


def test_choices_need_a_cap():
    assert refusal(DIE, LET_IT_RIDE.replace("CAP", "")).code == "endless-counter"
    # Each throw multiplies the mean by 4/3, so the player rides to 16 and no further.
    capped = only_wager(DIE, LET_IT_RIDE.replace("CAP", "cap: {units: 15}"))
    assert capped.expected_net.value == Fraction(4, 3) ** 4 - 1


def test_the_tree_gives_no_net_for_the_tail():
    tree = certify.tree(game(*coin("pot - 5", "5/4")))
    assert sum(node.kind == "end" and node.net is None for node in tree.nodes) <= 1 < len(tree.nodes)
