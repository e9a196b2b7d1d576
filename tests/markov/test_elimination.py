import random
from fractions import Fraction

import pytest

from certify.evaluate.numbers import symbols, value_at
from certify.markov import elimination
from certify.markov.components import components


@pytest.mark.parametrize(("size", "entries"), [(1, 0), (12, 3), (80, 4), (40, 39)])
def test_the_solution_satisfies_every_row(size, entries):
    chance = random.Random(size)
    rows = {n: {m: -chance.randint(1, 9) for m in chance.sample(range(size), entries)} for n in range(size)}
    for n, row in rows.items():
        row[n] = chance.randint(1, 5) - sum(row.values())
    sides = {n: Fraction(chance.randint(0, 9), chance.randint(1, 9)) for n in rows}
    values = elimination.solve(rows, sides)
    assert {n: sum(weight * values[m] for m, weight in row.items()) for n, row in rows.items()} == sides


def test_gamblers_ruin_with_an_open_weight_gives_the_classical_formula():
    up, goal = symbols(["up"])[0].numerator, 6
    rows = {n: {m: w for m, w in {n - 1: -1, n: up + 1, n + 1: -up}.items() if 0 < m < goal} for n in range(1, goal)}
    reaching = elimination.solve(rows, {goal - 1: symbols(["up"])[0]})
    odds = Fraction(7, 3)
    assert value_at(reaching[2], {"up": 1 / odds}) == (1 - odds**2) / (1 - odds**goal)


def test_components_come_in_the_order_of_play():
    found = components([[1], [2, 4], [1, 3], [3, 4], [], [0]])
    assert [sorted(each) for each in found] == [[0], [1, 2], [3], [4]]
