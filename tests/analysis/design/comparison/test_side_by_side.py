from fractions import Fraction as F

from certify.api.comparing import compare
from tests.games import DIE, game


def edges(comparison, id):
    return [entry.figures.house_edge.value for entry in comparison.wagers[id].entries]


def test_the_same_edge_at_about_twice_the_loss_per_roll():
    comparison = compare("lightning-craps", "craps", wagers=["pass"])
    difference = comparison.wagers["pass"].entries[1].difference
    assert difference.house_edge.value == 0
    assert difference.expected_length.value == F(557, 165) - (1 + F(9678, 13860))
    assert "same house edge as Craps, 1.4141%, at about twice the loss per roll" in comparison.wagers["pass"].remarks[0]


def test_one_game_stands_beside_its_variants():
    comparison = compare("lightning-craps")
    assert [column.label for column in comparison.columns] == ["base", "bar_12"]
    assert edges(comparison, "dont_pass") == [F(-7, 495), F(3, 220)]
    assert [(r.kind, r.name, r.before, r.after) for r in comparison.rules] == [("setting", "twelve", "1 to 1", "push")]


def test_values_of_settings_are_combined():
    comparison = compare("craps", wagers=["field"], settings={"field_two": 3, "field_twelve": [2, 3]})
    assert edges(comparison, "field") == [F(2, 36), F(1, 36), 0]


def test_a_variant_goes_to_the_games_that_have_it():
    comparison = compare("lightning-craps", "craps", wagers=["dont_pass"], variants=["bar_12"])
    assert edges(comparison, "dont_pass") == [F(-7, 495), F(3, 220), F(3, 220)]


def test_each_kind_of_rule_that_differs_is_named():
    def version(equipment, table, dice, pay, money=""):
        return game(
            equipment,
            f"tables: {{wins: {table}}}",
            f"phases: {{throw: {{roll: {{dice: {dice}}}, end: done}}}}",
            f"wagers: {{main: {{{money} pays: {{done: \"{pay} if max(dice) in wins['high'] else -1\"}}}}}}",
        )

    first = version(DIE, "{high: [5, 6], low: [1, 2]}", 1, 1)
    other = version("equipment: {die: {sides: 8}}", "{high: [8], low: [2, 1]}", 2, 3, "cap: {units: 2},")
    assert [(rule.kind, rule.name) for rule in compare(first, other).rules] == [
        ("table", "wins.high"),
        ("equipment", "die"),
        ("phase", "throw"),
        ("pays", "main"),
    ]
    assert "capped at 2 units" in compare(first, other).rules[-1].after
    assert compare(first, version(DIE, "{high: [6, 5], low: [1, 2]}", 1, "1 to 1")).rules == ()


def test_a_sweep_follows_the_wagers_that_move():
    sweep = compare("craps", sweep=("field_twelve", "2..3:1/2")).sweep
    (series,) = sweep.series
    assert [each.house_edge.value for each in series.figures] == [F(2, 36), F(3, 72), F(1, 36)]
    assert "pass" in sweep.unchanged


def test_a_sweep_may_take_a_wager_off_the_table():
    (series,) = compare("roulette", wagers=["five_number"], sweep=("zeros", "1,2")).sweep.series
    assert [each and each.house_edge.value for each in series.figures] == [None, F(3, 38)]
