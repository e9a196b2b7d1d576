import random
from fractions import Fraction
from itertools import product

import pytest

from certify.markov.steering import Gamble, SteeredWalk
from certify.markov.walk import Walk


def by_gauss(steps_at):
    """The chance of the top and the duration from each place, from the first-step equations as they stand."""
    size, rows = len(steps_at), []
    for place, steps in enumerate(steps_at):
        row = [Fraction(place == other) for other in range(size)] + [Fraction(0), Fraction(1)]
        for step, weight in steps.items():
            chance = Fraction(weight, sum(steps.values()))
            if place + step >= size:
                row[size] += chance
            elif place + step >= 0:
                row[place + step] -= chance
        rows.append(row)
    for at in range(size):
        pivot = [each / rows[at][at] for each in rows[at]]
        rows = [[a - row[at] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [tuple(row[size:]) for row in rows]


def some_steps(rng, reach):
    moves = rng.sample([step for step in range(-reach, reach + 1) if step], rng.randint(1, 4))
    return {0: rng.randint(1, 3)} | {move: rng.randint(1, 9) for move in moves}


def test_any_walk_agrees_with_plain_elimination():
    rng = random.Random(1)
    for _ in range(250):
        steps, places = some_steps(rng, rng.choice([2, 6, 20])), rng.randint(1, 14)
        walk = Walk(steps, places)
        assert [walk.passage(start) for start in range(places)] == by_gauss([steps] * places), (steps, places)


def test_a_jackpot_costs_no_more_than_the_board_is_wide():
    assert Walk({-1: 9, 10**30: 1}, 50).passage(4).top == 1 - Fraction(9, 10) ** 5


@pytest.mark.parametrize("proposed", [True, False])
def test_steering_equals_the_best_of_all_policies(proposed, monkeypatch):
    if not proposed:
        monkeypatch.setattr(SteeredWalk, "_proposal", lambda walk: [0] * walk.places)
    rng = random.Random(2)
    for _ in range(20):
        choices = [Gamble(lowest, some_steps(rng, 3) | {-4: 1}) for lowest in (0, 0, 2)]
        allowed = [[choice.steps for choice in choices if choice.lowest <= place] for place in range(4)]
        every = [by_gauss(policy) for policy in product(*allowed)]
        walk = SteeredWalk(choices, 4)
        policy = [equals[-1] for equals in walk.best_choices()]
        found = [walk.passage(policy, start) for start in range(4)]
        assert [each.top for each in found] == [max(each[start][0] for each in every) for start in range(4)]
        assert found == by_gauss([choices[index].steps for index in policy])


def test_steering_sees_a_gain_too_small_for_a_float():
    choices = [Gamble(0, {-1: 10**40, 1: 10**40 + gain}) for gain in (0, 1)]
    assert SteeredWalk(choices, 5).best_choices() == [[1]] * 5
