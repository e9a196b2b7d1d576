from fractions import Fraction

from tests.games import DIE, only_wager

UNTIL_SIX = """
    phases:
      throw: {roll: {d: 1}, cases: [{when: d == 6, end: six}, {when: otherwise, goto: throw}]}
    wagers: {main: {pays: {six: 1}}}
"""


def test_waiting_for_a_six_is_geometric():
    length = only_wager(DIE, UNTIL_SIX).length
    assert (length.mean.value, length.variance.value, length.median.value) == (6, 30, 4)
    assert all(chance.value == Fraction(5, 6) ** (n - 1) / 6 for n, chance in length.probabilities)
    assert all(chance.value == Fraction(5, 6) ** n for n, chance in length.tail)
    assert length.tail[-1][1].value <= Fraction(1, 1000)


def test_a_fair_walk_has_the_classical_mean_and_variance():
    start, goal = 10, 30
    wager = only_wager(
        DIE,
        f"""
        phases:
          step:
            roll: {{d: 1}}
            let: {{chips: chips + (1 if d > 3 else -1)}}
            cases:
              - {{when: chips == 0, end: broke}}
              - {{when: chips == {goal}, end: rich}}
              - {{when: otherwise, goto: step}}
        wagers: {{main: {{given: {{chips: {start}}}, pays: {{rich: 2, broke: lose}}}}}}
        """,
    )
    short = goal - start
    assert wager.hit_frequency.value == Fraction(start, goal)
    assert wager.length.mean.value == start * short
    assert wager.length.variance.value == Fraction(start * short * (start**2 + short**2 - 2), 3)


def test_a_round_with_nothing_drawn_has_no_edge_per_roll():
    wager = only_wager(DIE, "phases: {a: {roll: {d: 0}, end: x}}", "wagers: {main: {pays: {x: push}}}")
    assert wager.expected_length.value == 0
    assert wager.edge_per_roll.value is None
    assert wager.house_edge_resolved.reason == "the wager always pushes"
