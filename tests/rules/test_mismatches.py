"""Comparisons that look like slips but are sound. The slips themselves are in mistakes.yaml."""

from fractions import Fraction

import pytest

import certify

GAME = """
format: 1
title: A game
equipment: {{deck: {{decks: 1, values: {{2: "'low'"}}}}}}
{constants}
phases:
  deal:
    deal: {{card: 1, other: 1}}
    let: {{hand: card + other, trump: "'hearts' if card.rank > 1 else 'unset'"}}
    end: dealt
wagers:
  main:
    pays:
      - {{when: "{when}", pay: 1 to 1}}
      - {{when: otherwise, pay: lose}}
"""


@pytest.mark.parametrize(
    ("constants", "when", "chance"),
    [
        ("", "card.suit == trump", Fraction(1, 4)),
        ("options: {suit: {default: clubs, values: [clubs, no_trumps]}}", "card.suit == suit", Fraction(1, 4)),
        ("options: {bar: {default: 2, values: [2, nothing]}}", "card.rank == bar", Fraction(1, 13)),
        ("tables: {t: {pair: 1, bonus: 2}}", "poker(hand).kind in t and t['bonus'] > 0", Fraction(3, 51)),
        ("tables: {best: [13, 14]}", "hand.rank == best", Fraction(2 * 4 * 4, 52 * 51)),
        ("", "card.rank in [1, 2, 14]", Fraction(2, 13)),
        ("", "card.value == 'low'", Fraction(1, 13)),
        ("", "card.rank / 8 in [1 to 2, 3 to 2]", Fraction(2, 13)),
        ("tables: {shares: [1/4, 1/2]}", "card.rank / 8 in shares", Fraction(2, 13)),
    ],
)
def test_a_sound_comparison_is_not_refused(constants, when, chance):
    rules = certify.loads(GAME.format(constants=constants, when=when))
    assert certify.analyze(rules).wagers["main"].hit_frequency.value == chance
