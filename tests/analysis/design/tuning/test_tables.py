import random
from fractions import Fraction as F
from itertools import product

import pytest

import certify
from certify.analysis.design.tuning.ladders import Ladders
from certify.api.tuning import pay_tables
from tests.games import DIE, game

CHUCK = game(
    DIE,
    """
    tables: {pays: {1: 1, 2: 2, 3: 3}}
    phases: {throw: {roll: {dice: 3}, end: done}}
    wagers:
      six:
        pays:
          - {name: Sixes, when: "count(dice, 6) > 0", pay: "pays[count(dice, 6)]"}
          - {name: None, when: otherwise, pay: lose}
    """,
)


def test_pruning_loses_no_table():
    chance = random.Random(7)
    for _ in range(150):
        size = chance.randint(1, 4)
        pays = [sorted(chance.sample(range(-1, 12), 5)) for _ in range(size)]
        costs, present = [chance.randint(1, 9) for _ in pays], [chance.randint(1, 4) for _ in pays]
        least = chance.randint(0, 30 * size)
        expected = [
            table
            for table in product(*pays)
            if least <= sum(map(int.__mul__, costs, table)) <= least + 20
            and all(table[a] < table[b] for a in range(size) for b in range(size) if present[a] < present[b])
        ]
        assert sorted(Ladders(pays, costs, present).tables(least, least + 20)) == expected


@pytest.mark.parametrize(("rank", "sign"), [("volatility", 1), ("high-volatility", -1)])
def test_tables_are_those_that_counting_by_hand_finds(rank, sign):
    ways = (125, 75, 15, 1)
    pays = [*range(50), *range(50, 100, 5), *range(100, 300, 25)]
    variances = {}
    for table in product(range(3), range(10), pays):
        mean = F(sum(map(int.__mul__, ways, (-1, *table))), 216)
        if table[0] < table[1] < table[2] and F(2, 100) <= -mean <= F(4, 100):
            variances[table] = F(sum(w * pay * pay for w, pay in zip(ways, (-1, *table), strict=True)), 216) - mean**2
    search = pay_tables(CHUCK, ["pays"], "2%..4%", rank=rank, top=4, whole=True)
    assert search.found == len(variances)
    best = sorted(variances, key=lambda table: sign * variances[table])[:4]
    assert [(tuple(each.pays.values()), each.variance.value) for each in search.tables] == [
        (t, variances[t]) for t in best
    ]


def test_a_line_that_pushes_ranks_last_by_hit_frequency():
    hits = [each.hit_frequency.value for each in pay_tables(CHUCK, ["pays"], "2%..4%", top=100, whole=True).tables]
    assert (hits[0], hits[-1]) == (F(91, 216), F(16, 216))


def test_lines_not_searched_keep_their_place():
    search = pay_tables(CHUCK, ["pays.2"], "-50%..50%")
    assert {each.written[0] for each in search.tables} == {
        "7 to 6",
        "6 to 5",
        "7 to 5",
        "3 to 2",
        "9 to 5",
        "2 to 1",
        "5 to 2",
    }


def test_an_empty_range_says_what_can_be_reached():
    with pytest.raises(certify.InputError) as caught:
        pay_tables(CHUCK, ["pays"], "90%..95%", whole=True)
    assert "the nearest edge below is 50.0000%, at push, 1 to 1, 2 to 1" in caught.value.diagnostic.notes  # 108/216
