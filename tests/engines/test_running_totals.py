from fractions import Fraction
from math import comb
from unittest.mock import patch

import pytest

from tests.games import DIE, only_wager

WEIGHTED = "equipment: {die: {faces: [1, 2, 4, 5], weights: [1, 2, 3, 1/2]}}"


def paying(pay, dice):
    return f"phases: {{a: {{roll: {{d: {dice}}}, end: x}}}}", f'wagers: {{main: {{pays: {{x: "{pay}"}}}}}}'


@pytest.mark.parametrize(
    "pay",
    [
        "sum(d) % 5 - count(d, [1, 2])",
        "max(d) - min(d) + longest_run(d) * len(unique(d))",
        "most_alike(d) + sum(d)",
        "max([count(d, face) for face in [1, 4]])",
        "count(d, max(d))",
    ],
)
def test_totals_give_what_listing_every_roll_does(pay):
    with patch("certify.engines.chain.running_totals.MANY_DICE", 99):
        listed = only_wager(WEIGHTED, *paying(pay, 7))
    assert only_wager(WEIGHTED, *paying(pay, 7)) == listed


@pytest.mark.slow
def test_sixes_among_two_hundred_dice_are_binomial():
    wager = only_wager(DIE, *paying("1 if count(d, 6) == 30 else 0", 200))
    assert wager.hit_frequency.value == Fraction(comb(200, 30) * 5**170, 6**200)
