import pytest

import certify
from tests.games import DIE, game

PLACE_FIVE = """
    source: A book
    phases:
      throw:
        roll: {dice: 2}
        cases: [{when: sum(dice) == 5, end: won}, {when: sum(dice) == 7, end: lost}, {when: otherwise, goto: throw}]
    wagers: {main: {pays: {won: 7 to 5, lost: lose}}}
    claims:
"""


def verdicts(*claims):
    checks = certify.check(game(DIE, PLACE_FIVE + "".join(f"      {claim}\n" for claim in claims)))
    return [check.verdict for check in checks]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("wager: main, figure: house_edge, printed: 4%", "exact"),
        ("wager: main, figure: house_edge, printed: 1/24", "wrong"),
        ("wager: main, figure: house_edge, printed: 0", "wrong"),
        ("wager: main, figure: edge_per_roll, printed: 1.11%", "rounded"),
        ("wager: main, figure: edge_per_roll, printed: 1.12%", "wrong"),
        ("wager: main, figure: standard_deviation, printed: 1.1758", "rounded"),
        ("wager: main, figure: true_odds, printed: 3 to 2", "exact"),
        ("wager: main, probability: net > 0, printed: 1 in 2.5", "exact"),
        ("""probability: "count(dice, 1) == 1", if: outcome == 'won', printed: 1/2""", "exact"),
        ("probability: outcome == 'won', if: sum(dice) == 2, printed: 0", "wrong"),
        ("mean: sum(dice), printed: 6.2", "exact"),
        ("ways: next == 'throw', printed: 26", "exact"),
        ("length: mean, printed: about 4", "rounded"),
        ("length: mean, printed: 4", "wrong"),
        ("length: mean, if: outcome == 'won', printed: 36/10", "exact"),
        ("length: median, printed: 3", "exact"),
        ("length_at_least: 3, printed: 26/36 * 26/36", "exact"),
        ("ruleset: craps, wager: pass, figure: house_edge, printed: 1.41%", "rounded"),
    ],
)
def test_verdict(claim, verdict):
    assert verdicts(f"c: {{{claim}}}") == [verdict]


def test_rounded_inputs_explain_a_figure_only_if_they_are_right_and_give_it():
    def with_input(printed):
        return verdicts(
            f"chance: {{length_at_least: 2, printed: {printed}}}",
            "square: {formula: chance * chance, printed: [0.5216, 0.5184, 0.5200, 0.5041]}",
        )

    assert with_input("0.72") == ["rounded", "rounded", "rounded_inputs", "wrong", "wrong"]
    assert with_input("0.71") == ["wrong", "rounded", "wrong", "wrong", "wrong"]


def test_a_claim_cannot_rest_on_itself():
    with pytest.raises(certify.InputError, match="a -> b -> a"):
        verdicts("a: {formula: b, printed: 1}", "b: {formula: a}")
