from fractions import Fraction as F

import pytest

import certify
from certify.analysis.figures import Exact
from certify.api.tuning import tune
from tests.games import DIE, game

ROLL = "phases: {throw: {roll: {face: 1}, end: done}}"


def six(pay, options, equipment=DIE, terms=""):
    lines = f"[{{name: Six, when: face == 6, pay: '{pay}'}}, {{name: Other, when: otherwise, pay: lose}}]"
    return game(equipment, f"options: {options}", ROLL, f"wagers: {{six: {{{terms} pays: {lines}}}}}")


def refused(*arguments, **keywords):
    with pytest.raises(certify.InputError) as caught:
        tune(*arguments, **keywords)
    return caught.value.diagnostic


@pytest.mark.parametrize("edge", ["2%", "0.02", "1/50", F(1, 50)])
def test_a_pay_is_solved_exactly(edge):
    found = tune(six("odds", "{odds: 4}"), "odds", edge)  # (5 - odds) / 6
    assert found.value == Exact(F(122, 25))
    assert [(trial.written, trial.house_edge) for trial in found.nearest] == [("9 to 2", F(1, 12)), ("5 to 1", 0)]


def test_the_wager_is_inferred_from_the_cell():
    found = tune("craps", "place_pays.6", "0")
    assert (found.wager, found.value) == ("place_6", Exact(F(6, 5)))
    assert refused("craps", "commission", "2%").code == "ambiguous-wager"


def test_no_pay_below_lose_and_no_negative_weight():
    rules = six("odds", "{odds: 4}")
    assert tune(rules, "odds", "100%").value == Exact(F(-1))
    assert "highest: 100.0000% (at lose)" in refused(rules, "odds", "101%").notes[0]
    assert tune(rules, "die.6", "0").value == Exact(F(5, 4))  # (5 - 4w) / (5 + w)
    assert "-400.0000% (approached as it grows); highest: 100.0000%" in refused(rules, "die.6", "110%").notes[0]


def test_an_irrational_value_is_an_interval():
    found = tune(six("odds * odds", "{odds: 2}"), "odds", "0")
    assert found.value.polynomial == "odds**2 - 5"
    assert found.value.low**2 < 5 < found.value.high**2
    assert found.confirmed_by[0].house_edge > 0 > found.confirmed_by[1].house_edge


GAMBLE = (
    DIE,
    "options: {odds: 1}",
    """
    phases:
      decide: {choose: {action: [quit, roll]}, goto: throw}
      throw: {roll: {face: 1}, end: done}
    wagers:
      main:
        match: first
        pays:
          - {when: action == 'quit', pay: -1/2}
          - {when: face == 6, pay: odds}
          - {when: otherwise, pay: lose}
    """,
)


def test_best_play_is_solved_again_where_it_shifts():
    # The edge is the lesser of 1/2 and (5 - odds) / 6.
    assert tune(game(*GAMBLE), "odds", "10%").value == Exact(F(22, 5))
    assert tune(game(*GAMBLE), "die.6", "10%").value == Exact(F(45, 11))
    assert "to 50.0000%" in refused(game(*GAMBLE), "odds", "60%", settings={"odds": 4}).notes[0]


def test_a_count_is_searched_over_whole_values():
    for equipment, phase in (
        ("{die: {sides: size}}", "roll: {face: 1}"),
        ("{w: {slots: {6: 1, 0: size - 1}}}", "spin: face"),
    ):
        rules = game(
            f"equipment: {equipment}",
            "options: {size: 6}",
            f"phases: {{throw: {{{phase}, end: done}}}}",
            "wagers: {six: {pays: [{when: face == 6, pay: 4}, {when: otherwise, pay: lose}]}}",
        )
        found = tune(rules, "size", "50%")  # 1 - 5 / size
        assert found.value == Exact(F(10))
        assert refused(rules, "size", "40%").notes[1:] == (
            "the nearest edge below is 37.5000% (3/8), at 8",
            "the nearest edge above is 44.4444% (4/9), at 9",
        )
        assert tune(rules, "size", "95%", within="90..110").value == Exact(F(100))


def test_listed_values():
    assert tune("roulette", "zeros", "1/37", wager="red").value == Exact(F(1))
    assert "3 gives 7.6923% (1/13)" in refused("roulette", "zeros", "2%", wager="red").notes
    assert refused("roulette", "on_zero", "2%", wager="red").code == "not-a-number"
    unlisted = tune(six("odds", "{odds: {default: 4, values: [3, 4]}}"), "odds", "0")
    assert unlisted.value == Exact(F(5))
    assert "does not list" in unlisted.notes[0]


def test_a_cap_and_a_rounded_pay_are_searched_piecewise():
    assert tune(six("min(cap, 7)", "{cap: 20}"), "cap", "2%").value == Exact(F(122, 25))
    rounded = six("floor(odds * 2) / 2", "{odds: 3}")
    assert F(9, 2) <= tune(rounded, "odds", "1/12").value.value < 5
    assert "the nearest edge above is 8.3333% (1/12), at 4.5" in refused(rounded, "odds", "2%").notes


def test_money_rules():
    capped = six("odds", "{odds: 9, most: 3}", terms="cap: {units: most},")
    assert tune(capped, "most", "2%").value == Exact(F(122, 25))
    assert tune(capped, "odds", "50%").value == Exact(F(2))
    assert refused(capped, "odds", "2%").code == "unreachable-edge"


def test_the_break_even_meter():
    rules = game(
        DIE,
        "options: {meter: 12}",
        ROLL,
        """
        wagers:
          jackpot:
            bet: 5
            progressive: {meter: meter, seed: 10, contribution: 10%}
            pays: [{when: face == 6, pay: lose, meter_share: 100%}, {when: otherwise, pay: lose}]
        """,
    )
    assert tune(rules, "meter", 0).value == Exact(F(30))  # six bets of 5 for each win
