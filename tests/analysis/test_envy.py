"""An envy bonus from one hand, against a game in which every seat is dealt."""

from fractions import Fraction
from itertools import permutations

import pytest

import certify
from certify.analysis.checking.second_opinion import AGREES, against_the_interpreter
from certify.analysis.wagers.study import Study
from tests.games import game, only_wager

# A player keeps a ball or swaps it, and is best off swapping a 1, 2 or 3.
ENVIED = """
    equipment: {bag: {urn: [1, 2, 3, 4, 5, 6]}}
    options: {others: 2}
    phases:
      first: {deal: {ball: 1}, goto: decide}
      decide:
        choose: {action: [keep, swap]}
        cases: [{when: action == 'keep', end: done}, {when: otherwise, goto: second}]
      second: {deal: {ball: 1}, end: done}
    wagers:
      main:
        bet: 5
        pays: {done: sum(ball) - 5}
        envy:
          players: others
          pays: [{name: Six, when: ball == 6, pay: push, prize: 4}, {name: Less, when: otherwise, pay: push}]
"""


def whole_table(seats):
    """Each seat has two balls, and uses the second if it swaps. It swaps what is below the mean of the rest."""
    nets = []
    for balls in permutations(range(1, 7), 2 * seats):
        own, *others = (second if first <= 3 else first for first, second in zip(balls[::2], balls[1::2], strict=True))
        nets.append(own - 5 + Fraction(4, 5) * others.count(6))
    return Fraction(sum(nets), len(nets))


def test_the_mean_is_that_of_a_whole_table():
    envy = only_wager(ENVIED).envy
    assert [edge.value for edge in envy.edges] == [-whole_table(seats) for seats in (1, 2, 3)]
    assert envy.expected_net.value == whole_table(3) == -envy.house_edge.value


def test_every_other_figure_is_of_the_players_own_hand_and_says_so():
    envied, plain = only_wager(ENVIED), only_wager(ENVIED[: ENVIED.index("        envy:")])
    assert (envied.house_edge, envied.distribution) == (plain.house_edge, plain.distribution)
    assert envied.title == "Main (before envy)"
    assert any("no variance, hit frequency or distribution is given" in note for note in envied.notes)


def test_both_cross_checks_cover_it():
    rules = game(ENVIED)
    run = certify.simulate(rules, rounds=5000, jobs=1)
    assert {id: each.agrees for id, each in run.wagers.items()} == {"main": True, "main (envy)": True}
    wager = certify.analyze(rules).wagers["main"]
    assert against_the_interpreter(Study(rules), None, (), wager, 100_000) == AGREES
    assert (
        against_the_interpreter(Study(game(ENVIED.replace("prize: 4", "prize: 3"))), None, (), wager, 100_000) != AGREES
    )


@pytest.mark.parametrize(("others", "fails"), [(2, False), (3, True)])
def test_envy_may_give_the_player_the_edge(others, fails):
    findings = certify.validate(game(ENVIED.replace("others: 2", f"others: {others}"))).findings
    assert [each.code for each in findings] == ["player-advantage"] * fails


def test_a_claim_may_be_about_it():
    claim = f"claims: {{c: {{source: x, printed: {-whole_table(3)}, wager: main, figure: house_edge_with_envy}}}}"
    assert [each.verdict for each in certify.check(game(ENVIED, claim)).claims] == ["exact"]
