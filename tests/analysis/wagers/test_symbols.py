from fractions import Fraction

import pytest
import sympy

import certify
from tests.games import game, only_wager, refusal

RACE = """
    equipment: {die: {sides: 3, weights: [bias, 1, 1]}}
    options: {bias: 1, gamma: 1 to 1, target: 1}
    tables: {pays: {first place: 2}}
    phases:
      throw:
        roll: {d: 1}
        cases: [{when: d == target, end: won}, {when: d == 2, end: lost}, {when: otherwise, goto: throw}]
    wagers: {main: {pays: {won: "gamma * pays['first place']", lost: lose}}}
"""


def same(figure, expected):
    return sympy.simplify(sympy.sympify(figure.text) - expected) == 0


def test_a_pay_and_a_weight_left_open_give_the_formula_worked_by_hand():
    wager = only_wager(RACE, symbolic=["bias", "gamma"])
    bias, gamma = sympy.symbols("bias gamma")
    assert same(wager.house_edge, (1 - 2 * gamma * bias) / (bias + 1))
    assert same(wager.expected_length, (bias + 2) / (bias + 1))
    assert same(wager.length.variance, (bias + 2) / (bias + 1) ** 2)
    assert wager.house_edge.value == Fraction(-1, 2)
    assert "current settings" in wager.notes[-1]


def test_a_cell_and_a_face_can_be_left_open_without_an_option():
    wager = only_wager(RACE, symbolic=["pays.first_place", "die.2"])
    pay, weight = sympy.symbols("pays_first_place die_2")
    assert same(wager.expected_net, (pay - weight) / (1 + weight))


def test_the_tree_has_symbolic_weights_and_marks_its_loop():
    root = certify.tree(game(RACE), symbolic=["bias"]).nodes[0]
    (loop,) = [branch for branch in root.branches if branch.loops]
    assert (loop.label, loop.target) == ("d = 3", 0)
    assert same(loop.probability, 1 / (sympy.Symbol("bias") + 2))


@pytest.mark.parametrize(
    ("name", "code"), [("target", "not-symbolic"), ("pays", "not-symbolic"), ("x", "unknown-option")]
)
def test_only_a_number_used_in_arithmetic_can_be_left_open(name, code):
    assert refusal(RACE, symbolic=[name]).code == code
