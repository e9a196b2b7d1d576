"""The interpreter alone, against values worked out on paper."""

import ast
from fractions import Fraction as F
from pathlib import Path

import pytest

from certify import crosscheck
from certify.crosscheck import OutOfReach, interpret, wager_ids
from certify.diagnostics import InputError
from certify.rules.loader import loads
from certify.rules.settings import parse_setting


def game(text):
    return loads("format: 1\ntitle: Test\n" + text)


PASS_LINE = game("""
equipment: {die: {sides: 6}}
phases:
  come_out:
    roll: {dice: 2}
    let: {rolls: rolls + 1}
    match: first
    cases:
      - {when: "sum(dice) in [7, 11]", end: won}
      - {when: "sum(dice) in [2, 3, 12]", end: lost}
      - {when: otherwise, let: {point: sum(dice)}, goto: point_on}
  point_on:
    roll: {dice: 2}
    let: {rolls: rolls + 1}
    cases:
      - {when: sum(dice) == point, end: won}
      - {when: sum(dice) == 7, end: lost}
      - {when: otherwise, goto: point_on}
wagers:
  pass: {given: {rolls: 0}, pays: {won: 1, lost: lose}}
  per_roll: {given: {rolls: 0}, pays: {otherwise: rolls}}
  put_{point}: {for: {point: [4, 6, 7]}, where: point != 7, start: point_on, pays: {won: 1, lost: lose}}
""")


def test_pass_line():
    result = interpret(PASS_LINE, "pass", lengths_up_to=2)
    assert result.distribution == {-1: F(251, 495), 1: F(244, 495)}
    assert result.figures["expected_length"] == F(557, 165)
    assert result.lengths == {1: F(1, 3), 2: 2 * F(3 * 9 + 4 * 10 + 5 * 11, 36**2)}


def test_a_wait_for_one_of_nine_ways_is_geometric():
    result, p = interpret(PASS_LINE, "put_4"), F(9, 36)
    assert wager_ids(PASS_LINE) == ["pass", "per_roll", "put_4", "put_6"]
    assert (result.figures["expected_length"], result.length_variance) == (1 / p, (1 - p) / p**2)


def test_a_counter_that_is_read_spends_the_budget():
    with pytest.raises(OutOfReach):
        interpret(PASS_LINE, "per_roll", budget=20_000)


def test_figures_of_a_wager_with_parts():
    rules = game("""
equipment: {die: {sides: 4, weights: [1, 1, 1, bias]}}
options: {bias: 1}
phases: {throw: {roll: {die: 1}, end: done}}
wagers:
  main:
    basis: ante
    parts:
      ante: {stake: 2, pays: [{when: die == 4, pay: 1}, {when: die == 3, pay: push}, {when: otherwise, pay: lose}]}
      blind: {stake: 1, pays: {done: push}}
      back: {raise: 3 if die == 1 else 0, pays: {done: lose}}
      gift: {bonus: 1 if die == 4 else 0, pays: {done: 1/2}}
""")
    result = interpret(rules, "main", settings=[parse_setting("bias", "2")])
    assert result.distribution == {-5: F(1, 5), -2: F(1, 5), 0: F(1, 5), F(5, 2): F(2, 5)}
    assert result.figures == {
        "expected_net": F(-2, 5),
        "house_edge": F(1, 5),
        "house_edge_resolved": F(1, 4),
        "element_of_risk": F(2, 5) / (3 + F(3, 5)),
        "variance": (25 + 4 + F(25, 2)) / 5 - F(4, 25),
        "hit_frequency": F(2, 5),
        "push_frequency": F(1, 5),
        "expected_length": 1,
    }


@pytest.mark.parametrize(
    ("decks", "between", "pair"),
    [
        (1, "", F(3, 7)),
        (2, "", F(7, 15)),
        ("infinite", "", F(1, 2)),
        (1, "shuffle: shoe,", F(1, 2)),
        (1, "shuffle: shoe, keep_out: first,", F(3, 7)),
    ],
)
def test_cards_stay_out_until_a_shuffle(decks, between, pair):
    rules = game(f"""
equipment: {{shoe: {{decks: {decks}, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q]}}}}
phases:
  one: {{deal: {{first: 1}}, goto: two}}
  two: {{{between} deal: {{second: 1, burnt: 1}}, end: dealt}}
wagers: {{main: {{pays: [{{when: first.rank == second.rank, pay: 1}}, {{when: otherwise, pay: lose}}]}}}}
""")
    figures = interpret(rules, "main").figures
    assert (figures["hit_frequency"], figures["expected_length"]) == (pair, 3)


def holds(condition, phase="end: done"):
    rules = game(f"""
equipment: {{die: {{sides: 2}}, bag: {{urn: {{ball: 2}}}}}}
tables: {{table: {{1: one, 2: [3, 4]}}}}
define: {{"first(a, b)": a, "bigger(x)": "[y for y in [1, 2, 3] if y > x]"}}
phases: {{only: {{{phase}}}}}
wagers: {{main: {{pays: [{{when: "{condition}", pay: 1}}, {{when: otherwise, pay: 0}}]}}}}
""")
    return interpret(rules, "main").distribution == {1: 1}


@pytest.mark.parametrize(
    "condition",
    [
        "-7 // 2 == -4 and -7 % 2 == 1 and 2 ** -2 == 25% and ceil(-1/2) == 0",
        "[1, 2, 2] == [2, 1, 2] and [1, 2] != [1, 2, 2] and [3] + 1 == 4",
        "kickers([2, 9, 2, 5]) == (2, 2, 9, 5) and (1, false) < (1, true) < (2, false)",
        "without([1, 1, 2], [1, 3]) == [1, 2] and count([1, 1, 2, 3], [1, 3]) == 3",
        "longest_run([1, 2, 2, 4, 5, 6]) == 3 and most_alike([]) == 0 and highest([1, 3, 3, 2], 2) == [3, 3]",
        "len(subsets([1, 1, 2])) == 8 and [sum(s) for s in subsets(span(1, 3), 2)] == [3, 4, 5]",
        "2 in table and 3 not in table and table[1] != 1 and 4 in table[2]",
        "first(1, 1 / 0) == 1 and [len(bigger(y)) for y in [1, 2]] == [2, 1]",
    ],
)
def test_expressions(condition):
    assert holds(condition)
    assert not holds(f"not ({condition})")


@pytest.mark.parametrize(
    ("code", "condition", "phase"),
    [
        ("wrong-type", "true + 1 == 2", "end: done"),
        ("wrong-type", "true == 1", "end: done"),
        ("wrong-type", "[1, 2] == 3", "end: done"),
        ("gap", "true", "roll: {x: 1}, cases: [{when: x == 1, end: done}]"),
        ("overlap", "true", "roll: {x: 1}, cases: [{when: x >= 1, end: done}, {when: x == 2, end: done}]"),
        ("never-ends", "true", "roll: {x: 1}, cases: [{when: x == 3, end: done}, {when: otherwise, goto: only}]"),
        ("runs-out", "true", "deal: {x: 3}, end: done"),
    ],
)
def test_refusals(code, condition, phase):
    with pytest.raises(InputError) as refusal:
        holds(condition, phase)
    assert refusal.value.diagnostic.code == code


def test_it_shares_only_the_syntax_tree_with_the_engine():
    allowed = {"certify.diagnostics", "certify.rules.model", "certify.rules.syntax", "certify.rules.settings"}
    allowed.add("certify.rules.hand_kinds")  # a ranking as written, which the tree holds
    imported = set()
    for path in Path(crosscheck.__file__).parent.glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.module in ("certify", "certify.rules"):
                imported |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert {name for name in imported if name.startswith("certify") and ".crosscheck" not in name} == allowed
