"""The interpreter's best play, against paper and against two searches that are plainer still."""

import contextlib
import math
from collections import defaultdict
from fractions import Fraction as F
from itertools import product

import pytest

from certify.crosscheck import OutOfReach, interpret
from certify.crosscheck.budget import Budget
from certify.crosscheck.equations import expected_totals
from certify.crosscheck.evaluation import Evaluator
from certify.crosscheck.knowledge import explore
from certify.crosscheck.play import Game
from certify.crosscheck.wagers import bets
from certify.diagnostics import InputError
from certify.rules.loader import loads
from certify.rules.settings import constants_under
from tests.crosscheck.generator import rule_set

GUESS = """
format: 1
title: Guess the hidden ball
equipment: {bag: {urn: {1: 3, 2: 2, 3: 2}}}
phases:
  hide: {deal: {ball: 1}, face_down: [ball], let: {odd: ball % 2}, goto: between}
  between: {BETWEEN}
  guess: {choose: {guess: [1, 2, 3]}, end: guessed}
wagers:
  main: {pays: [{when: outcome == 'guessed' and guess == ball, pay: 1}, {when: otherwise, pay: 0}]}
strategies:
  cheat: {guess: ball}
  four: {guess: 4}
"""


@pytest.mark.parametrize(
    ("between", "wins"),
    [
        ("goto: guess", F(3, 7)),
        ("show: [ball], goto: guess", 1),
        ("show: [odd], goto: guess", F(3, 7) + F(2, 7)),
        ("cases: [{when: ball == 1, end: peeked}, {when: otherwise, goto: guess}]", F(2, 7)),
        ("cases: [{when: ball == 1, goto: guess}, {when: otherwise, goto: guess}]", F(3, 7)),
        # Beside a 1 all are alike, at 2 in 6; beside a 2 or a 3 a guess of 1 wins 3 times in 6.
        ("deal: {other: 1}, goto: guess", F(3, 7) * F(2, 6) + F(4, 7) * F(3, 6)),
        ("deal: {other: 1}, face_down: [other], goto: guess", F(3, 7)),
        ("deal: {others: 6}, goto: guess", 1),
    ],
)
def test_the_player_uses_what_was_seen_and_no_more(between, wins):
    assert interpret(loads(GUESS.replace("BETWEEN", between)), "main").figures["expected_net"] == wins


@pytest.mark.parametrize(("strategy", "code"), [("cheat", "hidden"), ("four", "forbidden-choice")])
def test_wrong_strategies(strategy, code):
    with pytest.raises(InputError) as refusal:
        interpret(loads(GUESS.replace("BETWEEN", "goto: guess")), "main", strategy=strategy)
    assert refusal.value.diagnostic.code == code


def test_the_first_listed_choice_gives_way_where_play_would_not_end():
    rules = loads("""
format: 1
title: Roll until content
equipment: {die: {sides: 3}}
phases:
  throw: {roll: {die: 1}, goto: decide}
  decide:
    choose: {action: [again, stop]}
    cases: [{when: action == 'again', goto: throw}, {when: otherwise, end: stopped}]
wagers:
  main: {played_for: itself, pays: {stopped: die - 4}}
  side: {played_for: main, pays: {stopped: -die}}
""")
    result = interpret(rules, "main")
    assert (result.distribution, result.figures["expected_length"], result.tie_left_open) == ({-1: 1}, 3, False)
    assert interpret(rules, "side").distribution == {-3: 1}


def set_up(rules):
    evaluator = Evaluator(rules.definitions, constants_under(rules), Budget(30_000))
    bet = next(bets(rules, evaluator))
    game = Game(rules, evaluator, rules.first_phase, {}, {}, bet.reads())
    return game, game.first_state(bet.starting_names()), lambda state: bet.settle(dict(state.names)).net


def by_every_history(rules):
    """Each history seen is a call of its own. `states` has the chance of that history together with each state."""
    game, first, net = set_up(rules)

    def best(states):
        some = next(iter(states))
        if some.place is None:
            return sum(chance * net(state) for state, chance in states.items())
        return max(worth(states, choice) for choice in game.choices(some))

    def worth(states, choice):
        sights = defaultdict(lambda: defaultdict(F))
        for state, chance in states.items():
            for step in game.steps(state, choice):
                sights[step.seen][step.state] += chance * step.probability
        return sum(map(best, sights.values()))

    return best({first: F(1)})


def by_every_policy(rules):
    moves, nets = explore(*set_up(rules))
    if not 1 < math.prod(map(len, moves.values())) <= 64:
        raise OutOfReach
    values = []
    for policy in product(*moves.values()):
        chosen, reached = dict(zip(moves, policy, strict=True)), [0]
        for node in reached:
            reached += {branch.target for branch in chosen.get(node, ())} - set(reached)
        chain = {node: chosen[node] for node in reached if node in chosen}
        with contextlib.suppress(ZeroDivisionError):  # the equations of a loop with no way out have no solution
            values.append(expected_totals(chain, lambda branch: nets.get(branch.target, 0), Budget(30_000))[0])
    return max(values)


@pytest.mark.parametrize(
    ("genre", "search", "seeds"), [("showdown", by_every_history, 8), ("stopping", by_every_policy, 16)]
)
def test_against_a_plainer_search(genre, search, seeds):
    compared = 0
    for seed in range(seeds):
        rules = loads(rule_set(genre, seed))
        with contextlib.suppress(OutOfReach, InputError):
            assert interpret(rules, "main", budget=20_000).figures["expected_net"] == search(rules), seed
            compared += 1
    assert compared >= seeds // 4
