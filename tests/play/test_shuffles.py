"""`keep_out` leaves cards on the table, not names: one card under two names is one card."""

from fractions import Fraction

import pytest

import certify
from tests.crosscheck.agreement import compare
from tests.games import game, only_wager, refusal

GAME = """
equipment: {deck: {decks: DECKS, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q]}}
phases:
  one: {deal: {first: 1}, goto: two}
  two: {BETWEEN, goto: three}
  three: {shuffle: deck, keep_out: first + second, deal: {last: 1}, end: done}
wagers: {main: {pays: [{name: Match, when: last.rank == first.rank, pay: 1}, {when: otherwise, pay: lose}]}}
"""
DEALT_AGAIN = "shuffle: deck, deal: {second: 1}"
SAME_CARD = "let: {second: first}"
KEPT = "shuffle: deck, keep_out: first, deal: {second: 1}"


def written(between, decks=1):
    return GAME.replace("BETWEEN", between).replace("DECKS", str(decks))


@pytest.mark.parametrize(
    ("between", "decks", "chance"),
    [
        # Of eight cards the second is the first itself, another of its rank, or one of the other rank.
        (DEALT_AGAIN, 1, Fraction(1, 8) * Fraction(3, 7) + Fraction(3, 8) * Fraction(2, 6) + Fraction(4, 8) / 2),
        (SAME_CARD, 1, Fraction(3, 7)),
        (KEPT, 2, Fraction(7, 15) * Fraction(6, 14) + Fraction(8, 15) * Fraction(7, 14)),
    ],
)
def test_each_card_is_kept_out_once(between, decks, chance):
    assert only_wager(written(between, decks)).hit_frequency.value == chance
    assert compare("format: 1\ntitle: Test" + written(between, decks), budget=10**6) == "varies"
    assert certify.simulate(game(written(between, decks)), rounds=20_000, jobs=1).agrees


@pytest.mark.parametrize("between", [DEALT_AGAIN, SAME_CARD])
def test_with_copies_in_the_shoe_it_cannot_be_told_and_is_refused(between):
    problem = refusal(written(between, decks=2))
    assert (problem.code, problem.span.text) == ("bad-equipment", "first + second")
