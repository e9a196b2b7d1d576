from fractions import Fraction as F

import certify
from certify.analysis.design.tuning.roots import Irrational
from certify.analysis.figures import Exact
from certify.api.tuning import sensitivity
from tests.games import DIE, game


def biases(wager):
    return {effect.face: effect for effect in wager.biases}


def test_a_straight_bet():
    wager = sensitivity("roulette", wagers=["straight"]).wagers["straight"]
    assert [effect.change.value for effect in wager.pays] == [F(-1, 38), F(-37, 38)]
    own, other = biases(wager)["17"], biases(wager)["00"]
    # 1 - 36p on the number, and 1 - 36(1 - p)/37 on any other.
    assert (own.derivative.value, own.change.value, own.break_even) == (-36, F(-36, 100), (Exact(F(1, 36)),))
    assert own.break_even_bias == (Exact(F(1, 36) - F(1, 38)),)
    assert (other.derivative.value, other.break_even) == (F(36, 37), ())
    assert not wager.play_held_fixed


def test_an_irrational_break_even_is_an_interval():
    rules = game(
        DIE,
        "phases: {throw: {roll: {dice: 2}, end: done}}",
        "wagers: {twelve: {pays: [{when: sum(dice) == 12, pay: 30}, {when: otherwise, pay: lose}]}}",
    )
    six = biases(sensitivity(rules).wagers["twelve"])["6"]  # 1 - 31p^2
    (zero,) = six.break_even
    assert six.derivative.value == F(-31, 3)
    assert isinstance(zero, Irrational)
    assert 31 * zero.low**2 < 1 < 31 * zero.high**2


def test_a_stated_bias_is_a_plain_analysis_of_a_weighted_die():
    # A probability of 1/6 + 1/30 = 1/5 is a weight of 5/4 beside five of 1.
    found = sensitivity("craps", wagers=["pass"], bias="1/30").wagers["pass"]
    loaded = game("extends: craps", "equipment: {die: {sides: 6, weights: [1, 1, 1, 1, 5/4, 1]}}")
    edge = certify.analyze(loaded, wagers=["pass"]).wagers["pass"].house_edge.value
    assert biases(found)["5"].change.value == edge - F(7, 495)


def test_parts_are_weighed_by_their_amounts_and_play_is_held():
    rules = game(
        DIE,
        """
        phases:
          decide: {choose: {more: [0, 3]}, goto: throw}
          throw: {roll: {face: 1}, cases: [{when: face > 2, end: high}, {when: otherwise, end: low}]}
        wagers:
          main:
            parts:
              ante: {stake: 2, pays: {high: lose, low: 1}}
              extra: {raise: more, pays: {high: 1, low: lose}}
        """,
    )
    wager = sensitivity(rules, bias="-50%").wagers["main"]
    assert {(e.part, e.event): e.change.value for e in wager.pays} == {
        ("ante", "High"): F(-2, 3),
        ("ante", "Low"): F(-1, 3),
        ("extra", "High"): -1,
        ("extra", "Low"): F(-1, 2),
    }
    assert wager.play_held_fixed
    assert biases(wager)["1"].change.value is None


def test_no_break_even_where_play_would_not_end():
    rules = game(
        DIE,
        """
        phases:
          throw:
            roll: {face: 1}
            match: first
            cases: [{when: face != 6, let: {missed: true}, goto: throw}, {when: otherwise, end: done}]
        wagers: {main: {given: {missed: false}, pays: {done: 0 if missed else -1}}}
        """,
    )
    assert biases(sensitivity(rules).wagers["main"])["6"].break_even == ()  # the edge is p
