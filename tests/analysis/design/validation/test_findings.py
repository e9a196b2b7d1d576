"""Each finding on a game that has the flaw, and on the nearest game that does not."""

from fractions import Fraction

import pytest

from certify.analysis.design.validation import review
from certify.api.validation import validate
from tests.games import DIE, game

THROW = "phases: {throw: {roll: {d: 1}, end: thrown}}"
TWO_DICE = "phases: {throw: {roll: {d: 2}, end: thrown}}"


def wager(name, *lines):
    pays = ", ".join(f'{{name: L{at}, when: "{when}", pay: "{pay}"}}' for at, (when, pay) in enumerate(lines))
    return f"{name}: {{match: first, pays: [{pays}, {{name: Rest, when: otherwise, pay: lose}}]}}"


def wagers(*each):
    return "wagers: {" + ", ".join(each) + "}"


def found(code, *pieces, **setup):
    return [finding for finding in validate(game(*pieces), **setup).findings if finding.code == code]


def codes(*pieces, **setup):
    return [finding.code for finding in validate(game(*pieces), **setup).findings]


@pytest.mark.parametrize(
    ("pay", "expected"), [(4, []), (5, ["no-edge"]), (6, ["player-advantage", "pay-above-true-odds"])]
)
def test_a_face_is_fair_at_five_to_one(pay, expected):
    validation = validate(game(DIE, THROW, wagers(wager("six", ("d == 6", pay)))))
    assert [finding.code for finding in validation.findings] == expected
    assert validation.passed == (pay == 4)


def test_true_odds_leave_out_pushes():
    (finding,) = found("pay-above-true-odds", DIE, THROW, wagers(wager("six", ("d == 6", 4), ("d <= 2", "push"))))
    assert "pays 4 to 1" in finding.detail
    assert "true odds are 3 to 1" in finding.detail


def test_lines_that_beat_the_house_only_together_are_not_above_true_odds():
    assert codes(DIE, THROW, wagers(wager("high", ("d == 6", 3), ("d == 5", 2)))) == ["player-advantage"]


def test_an_overpaid_raise_is_found_behind_a_house_edge():
    parts = """
    wagers:
      main:
        parts:
          line: {stake: 10, pays: [{when: d == 6, pay: 1}, {when: otherwise, pay: lose}]}
          odds: {raise: 1, pays: [{when: d == 6, pay: 3}, {when: d == 5, pay: 2}, {when: otherwise, pay: lose}]}
    """
    (finding,) = validate(game(DIE, THROW, parts)).findings
    assert (finding.code, finding.headline) == ("pay-above-true-odds", "Main (odds) pays above true odds")
    assert "on average 5 to 2" in finding.detail


def test_a_chosen_raise_and_a_line_that_best_play_avoids_are_no_findings():
    rules = """
    phases:
      throw: {roll: {d: 1}, goto: decide}
      decide: {choose: {action: [stay, double, quit]}, end: done}
    wagers:
      main:
        parts:
          ante:
            stake: 1
            match: first
            pays: [{when: action == 'quit', pay: -2}, {when: d == 6, pay: 1}, {when: otherwise, pay: lose}]
          more:
            raise: 1 if action == 'double' else 0
            pays: [{when: d == 6, pay: 1}, {when: otherwise, pay: lose}]
    """
    assert codes(DIE, rules) == []


@pytest.mark.parametrize(
    ("rare", "pay", "flagged"),
    [("sum(d) == 2", 1, True), ("sum(d) == 2", 2, False), ("sum(d) == 10", 1, False), ("sum(d) == 2", "push", False)],
)
def test_rarer_pays_less_needs_both_strictly(rare, pay, flagged):
    findings = found("rarer-pays-less", DIE, TWO_DICE, wagers(wager("main", (rare, pay), ("sum(d) == 4", 2))))
    assert [finding.detail for finding in findings] == [
        "“L0” (1 in 36) pays 1 to 1, but “L1” (1 in 12) pays 2 to 1."
    ] * flagged


@pytest.mark.parametrize(("zero", "flagged"), [("0", True), ("push", False), ("0 for 1", False), ("1 for 1", False)])
def test_a_zero_among_for_odds(zero, flagged):
    direct = wagers(wager("main", ("d == 6", "3 for 1"), ("d == 5", zero)))
    assert len(found("zero-among-for-odds", DIE, THROW, direct)) == flagged
    table = f"tables:\n  prizes:\n    6: 3 for 1\n    5: {zero}"
    findings = found("zero-among-for-odds", table, DIE, THROW, wagers(wager("main", ("d in prizes", "prizes[d]"))))
    assert [(each.place.line, each.place.column) for each in findings] == [(6, 8)] * flagged


def test_a_zero_among_to_odds_or_as_a_fee_is_meant():
    options = "options: {fee: 0, other: 2 for 1}"
    lines = wagers(wager("a", ("d == 6", "3 to 1"), ("d == 5", 0)), wager("b", ("d == 6", "3 for 1 - fee")))
    assert not found("zero-among-for-odds", options, DIE, THROW, lines)


def test_a_zero_that_only_a_variant_writes():
    tables = "tables: {prizes: {6: 3 for 1, 5: 2 for 1}}\nvariants: {a: {prizes.5: 0}, b: {prizes: {6: 2 to 1, 5: 0}}}"
    (finding,) = found("zero-among-for-odds", tables, DIE, THROW, wagers(wager("main", ("d >= 5", "prizes[d]"))))
    assert finding.variations == ("a",)


def test_a_shadowed_line_is_never_reached():
    (finding,) = found("line-never-reached", DIE, THROW, wagers(wager("main", ("d >= 5", 1), ("d == 6", 2))))
    assert "“L1”" in finding.headline
    assert finding.place.line == 5


def test_a_line_for_some_members_or_settings_is_reached():
    rules = """
    options: {extra: false}
    wagers:
      face_{n}:
        for: {n: [1, 6]}
        match: first
        pays:
          - {when: d == n and n == 6, pay: 2}
          - {when: d == n and extra, pay: 2}
          - {when: otherwise, pay: lose}
    """
    assert codes(DIE, THROW, rules) == []
    assert codes(DIE, THROW, rules, wagers=["face_1"]) == []
    assert codes(DIE, THROW, rules, settings={"extra": "false"}) == []


def test_a_cell_that_play_never_gives_is_never_reached():
    main = wager("main", ("d in prizes", "prizes[d]"))
    tables = "tables:\n  prizes:\n    6: 2\n    7: 9"
    (finding,) = found("line-never-reached", tables, DIE, THROW, wagers(main))
    assert ("`prizes.7`" in finding.headline, finding.place.line) == (True, 6)
    assert not found("line-never-reached", tables, DIE, THROW, wagers(main, wager("b", ("d == 1", "prizes[7] - 6"))))


def test_a_wager_that_is_never_offered():
    never = "gone: {where: 1 > 2, pays: {thrown: lose}}"
    assert codes(DIE, THROW, wagers(wager("six", ("d == 6", 4)), never)) == ["wager-never-offered"]
    excuse = "acknowledged: [{finding: wager-never-offered, wager: gone, reason: Later}]"
    (finding,) = validate(game(DIE, THROW, wagers(wager("six", ("d == 6", 4)), never), excuse)).findings
    assert finding.reason == "Later"


SIDE_ROAD = """
phases:
  throw:
    roll: {d: 1}
    cases: [{when: d == top, goto: again}, {when: d == 1, end: won}, {when: otherwise, end: lost}]
  again: {roll: {d: 1}, end: lost}
wagers: {main: {pays: {won: 1, lost: lose}}}
"""


def test_a_case_and_a_phase_never_reached():
    findings = validate(game(DIE, SIDE_ROAD, "tables: {top: 7}")).findings
    assert [finding.headline for finding in findings] == [
        "Phase `again` is never reached",
        "The case `d == top` of phase `throw` is never reached",
    ]


@pytest.mark.parametrize(
    "use",
    [
        "options: {top: {default: 7, values: [6, 7]}}",
        "tables: {top: 7}\nvariants: {low: {top: 6}}",
        "tables: {top: 7}\nclaims: {rolls: {source: S, printed: 7/6, length: mean, set: {top: 6}}}",
    ],
)
def test_a_phase_that_one_variation_or_claim_uses_is_reached(use):
    assert codes(DIE, SIDE_ROAD, use) == []


def test_a_case_behind_a_slot_that_is_not_there_is_never_reached():
    rules = """
    equipment: {wheel: {slots: {a: 1, b: 2, c: 0}}}
    phases: {spin: {spin: s, cases: [{when: s == 'a', end: won}, {when: s == 'b', end: lost}, {when: s == 'c', end: lost}]}}
    wagers: {main: {pays: {won: 1, lost: lose}}}
    """  # noqa: E501
    assert codes(rules) == ["case-never-reached"]


@pytest.mark.parametrize(
    ("option", "pay", "idle"),
    [
        ("3", "2", True),
        ("3", "2 + 0 * x", True),
        ("true", "2 if x or d == 6 else 1", True),
        ("{default: 3, values: [3, 4]}", "min(2, x)", True),
        ("3", "min(2, x)", False),  # a cap that does not bind yet
        ("3", "2 if x < 500 else 1", False),
        ("true", "2 if x else 1", False),
        ("{default: a, values: [a, b]}", "1 if x == 'b' and y else 2", False),  # only together with another
    ],
)
def test_an_option_that_changes_nothing(option, pay, idle):
    options = f"options: {{x: {option}, y: false}}"
    findings = found("option-changes-nothing", options, DIE, THROW, wagers(wager("six", ("d == 6", pay))))
    assert any("`x`" in finding.headline for finding in findings) == idle


def test_an_option_that_matters_only_inside_a_variant_that_sets_it():
    options = "options: {x: false, n: 1}\nvariants: {v: {x: true, n: 2}}"
    assert not found("option-changes-nothing", options, DIE, THROW, wagers(wager("six", ("d == 6", "n if x else 1"))))


def opposite(*each):
    return found("opposite-wagers", DIE, THROW, wagers(*each))


def test_opposite_wagers_that_always_win():
    # 1 on the six and s on the rest win 9 - s or s/4 - 1, so any s from 4 to 9 never loses.
    (finding,) = opposite(wager("six", ("d == 6", 9)), wager("rest", ("d < 6", "1/4")))
    assert finding.wagers == ("six", "rest")
    assert finding.headline == "Six and Rest together never lose, and sometimes win"
    assert finding.detail == "With 1 on Six and 4 on Rest, the player wins from 0 to 5 in every round."


def test_opposite_wagers_that_cover_each_other_at_a_risk():
    # One on each: 6 wins 8, 5 loses 1, and the rest lose 1/2, which is 5/6 on average.
    (finding,) = opposite(wager("six", ("d == 6", 9)), wager("rest", ("d == 5", "push"), ("d < 5", "1/2")))
    assert "cover each other" in finding.headline
    assert "0.8333" in finding.detail


def test_wagers_that_cancel_or_can_both_lose_are_not_opposite():
    assert not opposite(wager("high", ("d > 2", 1)), wager("low", ("d <= 2", 1)))
    assert not opposite(wager("six", ("d == 6", 30)), wager("one", ("d == 1", 4)))


def test_opposite_wagers_that_read_different_things_of_a_card():
    rules = "equipment: {deck: {decks: 1}}\nphases: {deal: {deal: {c: 1}, end: dealt}}"
    pair = wagers(wager("red", ("c.color == 'red'", 2)), wager("dark", ("c.suit in ['clubs', 'spades']", 1)))
    assert [finding.wagers for finding in found("opposite-wagers", rules, pair)] == [("red", "dark")]
    unrelated = wagers(wager("red", ("c.color == 'red'", 2)), wager("low", ("c.rank < 8", 1)))
    assert not found("opposite-wagers", rules, unrelated)


def test_the_founding_games():
    craps = [each for each in validate("lightning-craps").findings if each.fails]
    assert [(each.wagers, each.figure.value) for each in craps] == [(("dont_pass",), Fraction(-7, 495))]
    aces = [each for each in validate("lightning-aces").findings if each.fails]
    assert [(each.code, each.variations) for each in aces] == [
        ("player-advantage", ("bonus_ties_push",)),
        ("no-edge", ("ties_push",)),
    ]


def test_a_case_that_the_allowance_cannot_settle_is_not_called_unreached(monkeypatch):
    monkeypatch.setattr(review, "_WORK", 1)
    validation = validate(game(DIE, SIDE_ROAD, "tables: {top: 6}"))
    assert validation.findings == ()
    assert "whether every case of phase `throw` is reached" in validation.not_checked


def test_cases_behind_a_hidden_draw_and_a_played_phase():
    rules = """
    phases:
      start: {play: hide, goto: guess}
      hide:
        roll: {d: 1}
        face_down: [d]
        let: {high: d > 3}
        cases: [{when: d == 9, end: odd}, {when: d == 6, end: six}, {when: otherwise, end: rest}]
      guess:
        choose: {call: [2, 3]}
        cases: [{when: d == call, end: won}, {when: d > 6 * call, end: won}, {when: otherwise, end: lost}]
    wagers: {main: {pays: {won: 1, lost: lose}}}
    """
    assert [finding.headline.split("`")[1] for finding in validate(game(DIE, rules)).findings] == [
        "d == 9",
        "d > 6 * call",
    ]
