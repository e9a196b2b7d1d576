"""What a bet is where there are fees, parts, raises, chips and caps. Each round is worked out here, in money."""

from fractions import Fraction
from math import ceil

import pytest

from certify import horizon, match
from tests.games import DIE, game

THROW = (
    "phases: {throw: {roll: {face: 1}, cases: [{when: face > 4, end: won}, {when: otherwise, end: lost}]}}"  # 1 in 3
)
FEE, PAYS = "commission: {rate: 5%, of: bet, paid: up front}", "pays: {won: 2, lost: lose}"


def fee(bet):
    return ceil(Fraction(bet, 20))


# Each wager, and for a bet: the net of a win, the net of a loss, and the most that is put down.
WAGERS = {
    "a fee, rounded up": (f"bet: 20, chip: 1, {FEE}, {PAYS}", lambda b: (2 * b - fee(b), -b - fee(b), b + fee(b))),
    "a fee, and no stated bet": (f"{FEE}, {PAYS}", lambda b: [Fraction(b * n, 20) for n in (39, -21, 21)]),
    "a fee on the possible win": (
        "bet: 20, chip: 1, commission: {rate: 5%, of: win, paid: up front}, pays: {won: 1 to 2, lost: lose}",
        lambda b: (b // 2 - fee(b // 2), -b - fee(b // 2), b + fee(b // 2)),
    ),
    "commission on a win": (
        f"bet: 20, chip: 1, commission: {{rate: 5%, of: win, paid: on a win}}, {PAYS}",
        lambda b: (2 * b - fee(2 * b), -b, b),
    ),
    "a fee and a cap": (
        f"bet: 20, chip: 1, cap: {{money: 30}}, {FEE}, {PAYS}",
        lambda b: (min(2 * b, 30) - fee(b), -b - fee(b), b + fee(b)),
    ),
    "a fee and a prize": (
        f"bet: 20, chip: 1, {FEE}, pays: {{won: {{pay: 1, prize: 7}}, lost: lose}}",
        lambda b: (b + 7 - fee(b), -b - fee(b), b + fee(b)),
    ),
    "a fee on a stake of two": (
        f"bet: 20, chip: 1, parts: {{only: {{stake: 2, {FEE}, {PAYS}}}}}",
        lambda b: (4 * b - fee(2 * b), -2 * b - fee(2 * b), 2 * b + fee(2 * b)),
    ),
    "parts, a basis and a raise": (
        f"bet: 20, chip: 1, basis: ante, parts: {{ante: {{stake: 1, {PAYS}}}, blind: {{stake: 1, {FEE}, {PAYS}}},"
        f" play: {{raise: 3 if face > 4 else 0, {PAYS}}}}}",
        lambda b: (10 * b - fee(b), -2 * b - fee(b), 5 * b + fee(b)),
    ),
}


def rules(wager):
    return game(DIE, THROW, f"wagers: {{main: {{{wager}}}}}")


@pytest.mark.parametrize("name", WAGERS)
def test_a_bet_is_what_the_player_names_and_a_fee_comes_on_top(name):
    wager, by_hand = WAGERS[name]
    for bet in (7, 20, 25):
        win, loss, down = by_hand(bet)
        found = match(rules(wager), bankroll=down, goal=down + win, bet=bet)
        assert ([each.net.value for each in found.one_round], found.required) == ([loss, win], down)
        assert found.reach_goal.value == Fraction(1, 3)
    win, loss, _ = by_hand(20)
    found = horizon(rules(wager), bet=20, rounds=1, rounds_per_hour=3)
    assert [each.net.value for each in found.after.distribution] == [loss, win]
    assert found.pace.house_win_per_hour == -win - 2 * loss


@pytest.mark.parametrize("name", ["a fee, rounded up", "a fee and a cap", "parts, a basis and a raise"])
def test_best_sizing_agrees_with_value_iteration(name):
    wager, by_hand = WAGERS[name]
    rounds, worth = [by_hand(bet) for bet in range(5, 26, 5)], [0.0] * 90 + [1.0] * 300
    for _ in range(150):
        for held in range(90):
            chances = ((worth[held + win] + 2 * worth[held + loss]) / 3 for win, loss, down in rounds if down <= held)
            worth[held] = max(chances, default=0)
    found = match(rules(wager), bankroll=42, goal=90, min_bet=5, max_bet=25, bet_step=5)
    assert float(found.best_sizing.reach_goal.value) == pytest.approx(worth[42], rel=1e-9)


def test_without_a_bet_a_chip_is_the_whole_unit_and_says_so():
    found = match(rules(WAGERS["a fee, rounded up"][0]), bankroll=1, goal=2)
    assert [21 * each.net.value for each in found.one_round] == [-21, 39]
    assert any("One chip is 21 in money" in each for each in found.assumptions)


def test_sizing_tries_a_larger_bet_that_a_cap_leaves_unraised():
    capped = game(
        DIE,
        """
        phases:
          decide: {choose: {move: [raised, stayed]}, goto: throw}
          throw: {roll: {face: 1}, cases: [{when: face > 2, end: won}, {when: otherwise, end: lost}]}
        wagers:
          main:
            bet: 1
            cap: {money: 20}
            parts:
              ante: {stake: 1, pays: {won: 1, lost: lose}}
              play: {raise: 9 if move == 'raised' else 0, pays: {won: 1, lost: lose}}
        """,
    )
    # Bets of 2 are raised, and need 20. At 10 the cap leaves nothing to raise for, and one win is the goal.
    found = match(capped, bankroll=10, goal=20, min_bet=2, max_bet=10, bet_step=8)
    assert (found.best_sizing.opening_bet, found.best_sizing.reach_goal.value) == (10, Fraction(2, 3))
