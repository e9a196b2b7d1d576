import json
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import pytest
from click.testing import CliRunner

import certify
from certify.analysis.table.matches.flat import default_match
from certify.analysis.wagers.study import Study
from certify.api.matches import match
from certify.cli import commands
from certify.markov.elimination import solve
from tests.games import DIE, game

ACES = dict(enumerate([2525, 2585, 1190, 250, 25, 1]))  # of the 6,576 throws without a straight
PAYS = {  # a tie, then a lead of one, two, and three or more
    None: (-1, 1, 1, 1),
    "bonus": (-1, 1, Fraction(3, 2), 2),
    "ties_push": (0, 1, 1, 1),
    "bonus_ties_push": (0, 1, Fraction(3, 2), 2),
}
ROLL = "phases: {throw: {roll: {face: 1}, end: thrown}}"


def one_die(pay, wins="face > 4", more=""):
    pays = f"[{{name: Win, when: {wins}, pay: {pay}}}, {{name: Loss, when: otherwise, pay: lose}}]"
    return game(DIE, ROLL, f"wagers: {{main: {{pays: {pays}{more}}}}}")


def table_nets(variant, players):
    """Given the banker's aces the players are independent, so their results are convolved."""
    found = Counter()
    for banker, ways in ACES.items():
        sums = {0: ways}
        for _ in range(players):
            before, sums = sums, Counter()
            for (net, weight), aces in product(before.items(), ACES):
                sums[net + (PAYS[variant][min(aces - banker, 3)] if aces >= banker else -1)] += weight * ACES[aces]
        found.update(sums)
    return found


def figures(found):
    return found.reach_goal.value, found.expected_rounds.value


def session(line):
    return CliRunner().invoke(commands, ["session", *line.split()], catch_exceptions=False)


def test_a_long_match_is_the_gamblers_ruin_and_exports_in_full():
    win = Fraction(2392225, 7207296)
    ratio = (1 - win) / win
    reach = (ratio**1000 - 1) / (ratio**2000 - 1)
    data = json.loads(session("lightning-aces --bankroll 1000 --goal 2000 --format json").stdout)
    assert len(data["reach_goal"]["exact"]) > 2 * 4300
    for name, value in {"reach_goal": reach, "expected_rounds": (1000 - 2000 * reach) / (1 - 2 * win)}.items():
        assert Fraction(*(int(Decimal(part)) for part in data[name]["exact"].split("/"))) == value
        assert data[name]["value"] == float(value)


@pytest.mark.parametrize("variant", PAYS)
def test_each_variant_agrees_with_general_elimination(variant):
    nets, halves = table_nets(variant, 1), range(2, 60)
    rows = {held: Counter({held: nets.total()}) for held in halves}
    wins = Counter()
    for held, (net, weight) in product(halves, nets.items()):
        if (to := int(held + 2 * net)) in halves:
            rows[held][to] -= weight
        elif to >= 60:
            wins[held] += weight
    expected = tuple(solve(rows, sides)[30] for sides in (wins, dict.fromkeys(halves, nets.total())))
    assert figures(match("lightning-aces", bankroll=15, goal=30, variant=variant)) == expected


@pytest.mark.parametrize(("variant", "players"), [*product(PAYS, [1, 6]), *product(["bonus"], [2, 3, 4, 5])])
def test_a_full_table_is_a_mixture_over_the_bankers_throw(variant, players):
    nets = table_nets(variant, players)
    wager = certify.analyze("lightning-aces-table", variant=variant, settings={"players": players}).wagers["table"]
    found = {row.net.value: row.probability.value for row in wager.distribution}
    assert found == {net: Fraction(weight, nets.total()) for net, weight in nets.items()}
    assert wager.parts[0].lines[0].probability.value == found[players * PAYS[variant][3]]


def test_half_chips_are_kept_or_rounded_down():
    # From 1: a win gives 2.5. From 2.5 a win ends it and a loss gives 1.5; from 1.5 a win ends it and a loss does too.
    assert figures(match(one_die("3 to 2"), bankroll=1, goal=3)) == (Fraction(5, 27), Fraction(14, 9))
    assert match(one_die("3 to 2"), bankroll=1, goal=3, round_down=True).reach_goal.value == Fraction(1, 7)


def test_a_bet_scales_the_match_and_odd_chips_are_idle():
    assert figures(match(one_die(1), bankroll=7, goal=15, bet=5)) == (Fraction(1, 7), Fraction(12, 7))


def test_a_raise_must_be_covered_even_if_it_cannot_be_lost():
    parts = "{ante: {stake: 1, pays: PAYS}, play: {raise: 2 if face > 4 else 0, pays: {thrown: push}}}"
    pays = "[{name: Win, when: face > 4, pay: 1}, {name: Loss, when: otherwise, pay: lose}]"
    rules = game(DIE, ROLL, f"wagers: {{main: {{parts: {parts.replace('PAYS', pays)}}}}}")
    assert figures(match(rules, bankroll=3, goal=4)) == (Fraction(1, 3), 1)
    assert figures(match(rules, bankroll=2, goal=4)) == (0, 0)
    assert figures(match(rules, bankroll=2, goal=2)) == (1, 0)


def test_a_cap_in_money_does_not_grow_with_the_bet():
    rules = one_die(10, more=", bet: 5, cap: {money: 100}")
    assert match(rules, bankroll=20, goal=40).one_round[-1].net.value == 10
    assert match(rules, bankroll=20, goal=40, bet=20).one_round[-1].net.value == 100


def test_bold_play_is_best_against_an_edge():
    """Dubins and Savage: from 3/8 of the goal, win and then win, or win, lose and win."""
    found = match(one_die(1), bankroll=6, goal=16, min_bet=1)
    win = Fraction(1, 3)
    assert found.best_sizing.reach_goal.value == win * (win + (1 - win) * win)
    assert found.reach_goal.value == Fraction(2**6 - 1, 2**16 - 1)
    stretches = [(each.low, each.high, each.rule) for each in found.best_sizing.stretches]
    assert stretches == [(1, 8, "most"), (9, 15, "enough")]


def test_the_least_bet_is_best_with_an_edge():
    found = match(one_die(1, "face > 2"), bankroll=6, goal=16, max_bet=5)
    assert figures(found.best_sizing) == figures(found)
    assert [(each.rule, each.first_bet) for each in found.best_sizing.stretches] == [("fixed", 1)]


def test_sizing_with_half_chips_agrees_with_value_iteration():
    nets, worth = table_nets("bonus", 1), Counter(dict.fromkeys(range(40, 70), 1.0))
    steps = [(int(2 * net), weight / nets.total()) for net, weight in nets.items()]
    for _, held in product(range(300), range(4, 40)):
        worth[held] = max(sum(p * worth[held + bet * s] for s, p in steps) for bet in range(2, min(5, held // 2) + 1))
    found = match("lightning-aces", bankroll=10, goal=20, min_bet=2, max_bet=5, variant="bonus")
    assert float(found.best_sizing.reach_goal.value) == pytest.approx(worth[20], rel=1e-12)


def test_the_default_match_is_even_or_left_out():
    def default(rules):
        study = Study(rules)
        return default_match(study, study.select()[0])

    assert figures(default(one_die(1, "face > 3"))) == (Fraction(1, 2), 400)
    assert default(one_die("push", "face > 0")) is None
    assert default(one_die("0.9999")) is None


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--bankroll 10 --goal 5", "--goal is below the bankroll"),
        ("--bankroll 10", "needs --goal"),
        ("--bankroll -1 --goal 5", "--bankroll must be above 0"),
        ("--bankroll 1e999999999 --goal 5", "--bankroll must be a number"),
        ("--bankroll 1 --goal 5/0", "--goal must be a number"),
        ("--bankroll 1 --goal 5 --bet 0", "--bet must be above 0"),
        ("--bankroll 1 --goal 5 --min-bet 3 --max-bet 2", "--max-bet is below"),
        ("--bankroll 1 --goal 5 --max-bet 2 --bet 3", "--bet is outside"),
        ("--bankroll 1 --goal 5 --rounds 3", "--rounds does not apply"),
        ("--bankroll 1 --goal 5 --wager mian", "did you mean `main`"),
        ("--bankroll 1 --goal 1000000000000000000000", "too large to solve exactly"),
        ("--bankroll 1 --goal 5000 --max-bet 5", "sizing is too large"),
        ("--bankroll 1 --goal 5000 --min-bet 1", "sizing is too large"),
    ],
)
def test_bad_terms_are_refused_by_name(line, said):
    done = session(f"lightning-aces {line}")
    assert (done.exit_code, done.stdout) == (2, "")
    assert said in done.stderr


def test_a_wager_must_be_named_and_must_not_always_push():
    with pytest.raises(certify.InputError, match="name one with --wager"):
        match("craps", bankroll=1, goal=2)
    with pytest.raises(certify.InputError, match=r"(?s)--wager.*always pushes"):
        match(one_die("push", "face > 0"), bankroll=1, goal=2)
