"""Money rules. Each expected value is worked by hand beside it."""

import json
from fractions import Fraction as F

import pytest

import certify
from certify.render.json_output import record_json
from certify.render.terminal.analysis_text import analysis_text
from tests.games import DIE, game, only_wager, refusal

RACE = """
    phases:
      race:
        roll: {dice: 2}
        cases:
          - {when: sum(dice) == number, end: number}
          - {when: sum(dice) == 7, end: seven}
          - {when: otherwise, goto: race}
"""
ONE_ROLL = "phases: {roll: {roll: {face: 1}, cases: [{when: face == 6, end: six}, {when: otherwise, end: less}]}}"
JACKPOT = """
    options: {meter: 30, size: 2}
    phases: {roll: {roll: {dice: 2}, end: rolled}}
    wagers:
      jackpot:
        bet: size
        progressive: {meter: meter, seed: 18, contribution: 25%}
        pays:
          - {name: Twelve, when: sum(dice) == 12, pay: lose, meter_share: 100%}
          - {name: Eleven, when: sum(dice) == 11, pay: lose, meter_share: 10%}
          - {name: Two, when: sum(dice) == 2, pay: push, prize: 10}
          - {name: Other, when: otherwise, pay: lose}
"""
CAPPED = """
    options: {limit: 100}
    wagers:
      both:
        bet: 10
        cap: {money: limit}
        parts:
          first: {stake: 1, pays: {six: 8 to 1, less: lose}}
          second: {stake: 2, pays: {six: 2 to 1, less: lose}}
"""


def race(number, pays, rules):
    return only_wager(DIE, RACE, f"wagers: {{w: {{given: {{number: {number}}}, pays: {pays}, {rules}}}}}")


def one_roll(wager):
    return DIE, ONE_ROLL, f"wagers: {{w: {{{wager}}}}}"


@pytest.mark.parametrize(
    ("number", "side", "paid", "edge"),
    [
        *((number, "buy", "up front", F(1, 21)) for number in (4, 5, 6)),
        *((number, "buy", "on a win", F(1, n)) for number, n in ((4, 60), (5, 50), (6, 44))),
        *((number, "lay", "up front", F(1, n)) for number, n in ((4, 41), (5, 31), (6, 25))),
        *((number, "lay", "on a win", F(1, n)) for number, n in ((4, 60), (5, 50), (6, 44))),
    ],
)
def test_buy_and_lay_bets_at_true_odds_cost_their_commission(number, side, paid, edge):
    odds = F(6, number - 1)
    pays, of = f"{{number: {odds}, seven: lose}}", "bet"
    if side == "lay":
        pays, of = f"{{seven: {1 / odds}, number: lose}}", "win"
    wager = race(number, pays, f"commission: {{rate: 5%, of: {of}, paid: {paid}}}")
    assert wager.house_edge.value == wager.element_of_risk.value == edge


def test_a_fee_paid_up_front_is_inside_the_unit():
    wager = race(4, "{number: 2 to 1, seven: lose}", "commission: {rate: 5%, of: bet, paid: up front}")
    win = wager.parts[0].lines[0]
    # 21 is put down, and 60 comes back one time in three.
    assert (win.nominal_pay.value, win.pay.value, win.commission.value) == (2, F(39, 21), F(1, 21))
    assert wager.variance.value == F(60, 21) ** 2 * F(1, 3) * F(2, 3) == F(800, 441)


def test_among_parts_a_fee_paid_up_front_adds_to_the_stake():
    fair, fee = "pays: {six: 5, less: lose}", "commission: {rate: 10%, of: bet, paid: up front}"
    wager = only_wager(*one_roll(f"parts: {{a: {{stake: 1, {fair}}}, b: {{stake: 2, {fair}, {fee}}}}}"))
    assert (wager.basis.value, wager.expected_net.value) == (F(16, 5), F(-1, 5))


@pytest.mark.parametrize(("rounding", "fee"), [("up", 2), ("down", 1), ("nearest", 2), ("exact", F(3, 2))])
def test_a_commission_is_rounded_as_stated(rounding, fee):
    rules = f"bet: 30, chip: 1, commission: {{rate: 5%, of: bet, paid: up front, round: {rounding}}}"
    assert race(4, "{number: 2, seven: lose}", rules).house_edge.value == F(fee) / (30 + fee)


def test_wins_are_rounded_down_and_the_edge_is_given_for_each_size():
    wager = race(6, "{number: 7 to 6, seven: lose}", "bet: 5, chip: 1, bet_sizes: [6, 10]")
    # The bets win 5, 7 and 11, five times in eleven.
    assert [(size.bet.value, size.house_edge.value, size.expected_loss.value) for size in wager.by_bet_size] == [
        (5, F(1, 11), F(5, 11)),
        (6, F(1, 66), F(1, 11)),
        (10, F(1, 22), F(5, 11)),
    ]


def test_sizes_that_are_not_asked_for_are_shown_only_where_the_edge_varies():
    assert not race(6, "{number: 7 to 6, seven: lose}", "bet: 6, chip: 1").by_bet_size
    assert race(6, "{number: 7 to 6, seven: lose}", "bet: 5, chip: 1").by_bet_size


def test_half_a_stake_is_returned_in_whole_chips():
    wager = only_wager(*one_roll("bet: 5, chip: 1, pays: {six: push, less: -1/2}"))
    assert wager.house_edge.value == F(5, 6) * F(3, 5)


def test_a_cap_is_a_visible_line_that_makes_the_table_add_up():
    wager = only_wager(DIE, ONE_ROLL, CAPPED)
    first, second, cap = wager.parts
    assert (first.lines[0].pay.value, second.lines[0].pay.value) == (8, 2)
    assert [(line.pay.value, line.probability.value) for line in cap.lines] == [(-2, F(1, 6)), (0, F(5, 6))]
    assert sum(part.expected_net.value for part in wager.parts) == wager.expected_net.value == F(10 - 15, 6)
    assert sum(line.share_of_return.value for part in wager.parts for line in part.lines) == 1


def test_best_play_sees_the_cap():
    pieces = """
        phases:
          decide: {choose: {more: [0, 1]}, goto: roll}
          roll: {roll: {face: 1}, cases: [{when: face == 6, end: six}, {when: otherwise, end: less}]}
        wagers:
          w:
            bet: 10
            bet_sizes: [100]
            cap: {money: 400}
            parts:
              ante: {stake: 1, pays: {six: 4, less: lose}}
              extra: {raise: more, pays: {six: 6, less: lose}}
    """
    # At 10 the raise gains 1/6 and cancels the ante's loss. At 100 the ante alone fills the cap, so there is no raise.
    assert [size.house_edge.value for size in only_wager(DIE, pieces).by_bet_size] == [0, F(1, 6)]


def test_a_progressive_has_a_break_even_meter_and_a_long_run_edge():
    wager = only_wager(DIE, JACKPOT)
    # In 36 rounds 70 is lost, a prize of 10 is won, and so is 1.2 times the meter.
    assert wager.house_edge.value == (60 - F(6, 5) * 30) / 72
    assert wager.progressive.break_even_meter.value == 50
    # The meter takes in 18 of contributions and one seed of 18.
    assert wager.progressive.long_run_edge.value == F(60 - 36, 72)
    assert wager.progressive.average_meter.value == 30
    assert only_wager(DIE, JACKPOT, settings={"meter": 50}).house_edge.value == 0
    assert only_wager(DIE, JACKPOT, settings={"meter": 77}).progressive.long_run_edge.value == F(1, 3)


def test_money_can_be_left_open():
    import sympy

    wager = only_wager(DIE, JACKPOT, symbolic=["meter", "size"])
    assert sympy.sympify(f"{wager.house_edge.text} - (35*size - 10 - 6*meter/5) / (36*size)").simplify() == 0
    assert sympy.sympify(f"{wager.progressive.break_even_meter.text} - (35*size - 10) * 5/6").simplify() == 0


def test_rounding_has_no_formula():
    pieces = one_roll("bet: 5, chip: 1, pays: {six: odds, less: lose}")
    assert refusal("options: {odds: 4.5}", *pieces, symbolic=["odds"]).code == "not-symbolic"


def test_a_line_names_the_option_or_cell_that_it_is_paid_from():
    wager = only_wager(
        DIE,
        """
        options: {top: 5}
        tables: {odds: {low: {1: 2, 2: 3}}}
        phases: {roll: {roll: {face: 1}, end: rolled}}
        wagers:
          w:
            pays:
              - {name: Low, when: face < 3, pay: "odds['low'][face]"}
              - {name: Six, when: face == 6, pay: top if face > 0 else 1}
              - {name: Five, when: face == 5, pay: top - 1}
              - {when: otherwise, pay: lose}
        """,
    )
    assert [line.source for line in wager.parts[0].lines] == ["odds.low.2", "odds.low.1", "top", None, None]


def test_text_and_json_show_the_money():
    analysis = certify.analyze(game(DIE, JACKPOT))
    assert "lose + 100% of the meter" in analysis_text(analysis)
    assert json.loads(record_json(analysis))["wagers"]["jackpot"]["progressive"]["break_even_meter"]["exact"] == "50"
    sizes = json.loads(record_json(certify.analyze(game(DIE, ONE_ROLL, CAPPED))))["wagers"]["both"]["by_bet_size"]
    assert (sizes[1]["bet"]["exact"], sizes[1]["house_edge"]["exact"]) == ("20", "5/9")  # (15 - 5) / 6 / 3


PAYS = "pays: {six: 4, less: lose}"
METER = "bet: 1, progressive: {meter: 9, seed: 1, contribution: 1%}"
FEE_ON_WIN = "commission: {rate: 5%, of: win, paid: up front}"


@pytest.mark.parametrize(
    ("wager", "code", "words"),
    [
        (f"chip: 1, {PAYS}", "missing-key", "needs `bet`"),
        (f"cap: {{money: 5}}, {PAYS}", "missing-key", "needs `bet`"),
        (f"bet: 0, {PAYS}", "bad-amount", "a bet cannot be 0"),
        (f"bet: 5, bet_sizes: [-1], {PAYS}", "bad-amount", "a bet cannot be -1"),
        (f"bet: 5, chip: 0, {PAYS}", "bad-amount", "a chip cannot be 0"),
        (f"bet: face, {PAYS}", "no-value-yet", "`face`"),
        (f"cap: {{units: 5, parts: [side]}}, {PAYS}", "unknown-part", "`side`"),
        (f"cap: {{units: 5, money: 5}}, {PAYS}", "conflicting-keys", "both"),
        (f"commission: {{rate: 5, of: bet, paid: up front}}, {PAYS}", "bad-amount", "cannot be 5"),
        (f"commission: {{rate: 5%, of: bet}}, {PAYS}", "missing-key", "`paid`"),
        (f"commission: {{rate: 5%, of: loss, paid: up front}}, {PAYS}", "bad-value", "`loss`"),
        (f"commission: {{rate: 5%, of: bet, paid: up front, round: up}}, {PAYS}", "missing-key", "no chip"),
        (f"{FEE_ON_WIN}, pays: {{six: sum(face), less: lose}}", "no-value-yet", "`face`"),
        (f"{METER}, {PAYS}", "missing-key", "no pay line wins"),
        (f"{METER}, pays: {{six: {{pay: lose, meter_share: 2}}, less: lose}}", "bad-amount", "cannot be 2"),
        ("bet: 1, pays: {six: {pay: lose, meter_share: 1}, less: lose}", "missing-key", "no meter"),
        ("bet: 1, pays: {six: {prize: 5}, less: lose}", "missing-key", "the stake"),
    ],
)
def test_a_money_rule_that_cannot_be_applied_is_refused(wager, code, words):
    found = refusal(*one_roll(wager))
    assert (found.code, words in found.message, found.span is not None) == (code, True, True)
