"""Warnings that the game computed is not the one meant: unread overrides, and raises written as wagers."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import certify
from certify.analysis.design.validation.slips import slips
from certify.api.arguments import study_of
from certify.cli import commands
from tests.games import DIE, game

BASE = """
format: 1
title: Base
equipment: {die: {sides: 6}}
options: {high_pay: 1 to 1, spare: 1}
tables:
  prizes: {crown: 3 to 1, anchor: 1 to 1}
  place: {5: 4 to 1, 6: 4 to 1}
define: {is_high: d > 4, "symbol(x)": "'crown' if x == 6 else 'anchor'"}
variants: {tight: {high_pay: 1 to 2}, table_a: {high_pay: 1 to 3}}
phases:
  throw: {roll: {d: 1}, goto: decide}
  decide: {choose: {action: [stay, quit]}, end: done}
strategies: {timid: {action: "'quit'"}}
wagers:
  field:
    played_for: itself
    parts:
      ante: {stake: 1, pays: [{when: is_high, pay: high_pay}, {when: otherwise, pay: lose}]}
      extra: {stake: 1, pays: [{when: is_high, pay: "prizes[symbol(d)]"}, {when: otherwise, pay: lose}]}
  place_{n}:
    for: {n: [5, 6]}
    played_for: field
    pays: [{when: d == n, pay: "place[n]"}, {when: otherwise, pay: lose}]
"""
LOSES = "{played_for: field, pays: {done: lose}}"


@pytest.fixture
def extended(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)

    def write(text, name="game.yaml", base="base.yaml"):
        (tmp_path / name).write_text(f"extends: {base}\n{text}\n")
        return tmp_path / name

    return write


def found(rules, **setup):
    return list(slips(study_of(rules, warn=False, **setup)))


@pytest.mark.parametrize(
    ("text", "place", "meant"),
    [
        ("options: {hihg_pay: 2 to 1}", "hihg_pay", "high_pay"),
        ("tables: {hihg_pay: 2 to 1}", "hihg_pay", "high_pay"),
        ("tables: {prises: {crown: 2}}", "prises", "prizes"),
        ("tables: {prizes: {crwon: 2}}", "crwon", "crown"),
        ("tables: {prizes: {Crown: 2}}", "Crown", "crown"),
        ("tables: {place: {55: 2}}", "55", "5"),
        ("define: {is_hihg: d > 3}", "is_hihg", "is_high"),
        ('define: {"simbol(x)": "1"}', '"simbol(x)"', "symbol"),
        ("phases: {thorw: {roll: {d: 1}, end: done}}", "thorw", "throw"),
        (f"wagers: {{feild: {LOSES}}}", "feild", "field"),
        (f"wagers: {{Field: {LOSES}}}", "Field", "field"),
        ("wagers: {field: {parts: {extar: {stake: 1, pays: {done: lose}}}}}", "extar", "extra"),
        ("variants: {tigth: {high_pay: 1}}", "tigth", "tight"),
        ("variants: {new: {prizes: {crwon: 1, anchor: 1}}}", "{crwon: 1, anchor: 1}", "crown"),
        ("""strategies: {timmid: {action: "'stay'"}}""", "timmid", "timid"),
    ],
)
def test_a_misspelt_override_is_pointed_out(extended, text, place, meant):
    (slip,) = found(extended(text))
    assert (slip.span.line, slip.span.text) == (2, place)
    assert slip.detail.endswith(f"did you mean `{meant}`?")


@pytest.mark.parametrize(
    "text",
    [
        "options: {high_pay: 2 to 1}\ntables: {prizes: {crown: 2}, place: {5: 3}}",
        "options: {edge: 3}\ndefine: {is_high: d > edge}",
        "tables: {place: {4: 4 to 1}}\nwagers: {'place_{n}': {for: {n: [4, 5]}}}",
        "tables: {prizes: {spade: 1}}\ndefine: {symbol(x): \"'spade'\"}",
        f"wagers: {{field_2: {LOSES}, side: {LOSES}}}\nvariants: {{table_b: {{high_pay: 1}}}}",
        "options: {limit: 500}\nrules: The most that may be bet is <<limit>>.",
    ],
)
def test_a_sound_extension_gets_no_warning(extended, text):
    assert found(extended(text)) == []


def test_a_slip_in_a_file_in_between_is_found(extended):
    extended("options: {hihg_pay: 2}", "middle.yaml")
    (slip,) = found(extended("title: Top", base="middle.yaml"))
    assert slip.span.source.name.endswith("middle.yaml")


def test_setting_what_nothing_reads(extended):
    assert [each.says for each in found(extended(""), settings={"spare": 2})] == ["Nothing reads `spare`, which is set"]
    assert [each.code for each in found(extended("variants: {odd: {spare: 2}}"))] == ["nothing-reads"]
    assert [each.code for each in found(extended("options: {spare: 2}"))] == ["nothing-reads"]


def test_a_null_that_removes_nothing_is_refused(extended):
    with pytest.raises(certify.InputError, match="nothing to remove"):
        certify.load(extended("wagers: {feild: null}"))


@pytest.mark.parametrize(
    "command", ["analyze", "tree", "check", "compare", "strategy", "sensitivity", "simulate --rounds 50 --wager field"]
)
def test_each_command_warns_once(extended, caplog, command):
    name, *flags = command.split()
    CliRunner().invoke(commands, [name, str(extended("options: {hihg_pay: 2}")), *flags], catch_exceptions=False)
    (message,) = caplog.messages
    assert "game.yaml:2:11: warning[nothing-reads]" in message


def test_validate_and_the_report_give_it_as_one_finding(extended, tmp_path):
    path = extended("options: {hihg_pay: 2}")
    assert [each.code for each in certify.validate(path).findings if "hihg" in each.headline] == ["nothing-reads"]
    certify.report(path, tmp_path / "r.html")
    summary = (tmp_path / "r.html").read_text()
    assert summary.index("Nothing reads <var>hihg_pay") < summary.index('<table class="figures')


DUEL = """
phases:
  mine: {roll: {p: 1}, goto: decide}
  decide:
    choose: {action: [raise, fold]}
    cases: [{when: action == 'fold', end: folded}, {when: otherwise, goto: theirs}]
  theirs:
    roll: {d: 1}
    cases: [{when: p > d, end: won}, {when: otherwise, end: lost}]
wagers:
  ante: {played_for: itself, pays: {won: 1, otherwise: lose}}
"""


def duel(other, phases=DUEL):
    return game(DIE, f"{phases}  other: {other}")


@pytest.mark.parametrize(
    "other",
    [
        "{played_for: ante, pays: {won: 1, lost: lose, folded: push}}",
        "{played_for: itself, pays: {won: 1, lost: lose, otherwise: push}}",
        "{played_for: ante, match: first, pays: [{when: action != 'raise', pay: 0}, {when: p > d, pay: 1}, "
        "{when: otherwise, pay: lose}]}",
        "{played_for: ante, pays: [{when: otherwise, pay: (1 if p > d else -1) if action == 'raise' else 0}]}",
        "{played_for: ante, pays: {won: 2, lost: -2, folded: lose}}",
        "{played_for: ante, pays: [{when: outcome != 'folded' and p == 6, pay: 1}, {when: otherwise, pay: push}]}",
    ],
)
def test_a_raise_written_as_a_wager(other):
    (slip,) = found(duel(other))
    assert (slip.code, slip.span.text) == ("raise-as-a-wager", "other")
    assert "parts: {ante: {stake: 1" in slip.detail


def test_a_raise_whose_size_is_chosen():
    phases = DUEL.replace("[raise, fold]", "[1, 3]").replace("action == 'fold'", "action == 0")
    (slip,) = found(duel("{played_for: ante, pays: {won: action, otherwise: -action}}", phases))
    assert "decides how much is at risk" in slip.detail


@pytest.mark.parametrize(
    "other",
    [
        "{played_for: ante, pays: [{when: p == 6, pay: 4}, {when: otherwise, pay: lose}]}",
        "{played_for: ante, pays: {lost: 1, otherwise: lose}}",
        "{played_for: ante, pays: {folded: 3, otherwise: lose}}",
        "{played_for: ante, pays: {won: 1, lost: lose, folded: -1/2}}",
        "{played_for: ante, pays: [{when: p == 6, pay: 3}, {when: p == 5, pay: push}, {when: otherwise, pay: lose}]}",
        "{played_for: itself, pays: {won: 6 to 5, otherwise: lose}}",
    ],
)
def test_a_true_side_bet_gets_no_warning(other):
    assert found(duel(other)) == []


def test_the_parts_that_are_shown_give_the_game_that_was_meant():
    (slip,) = found(duel("{played_for: ante, pays: {won: 1, lost: lose, folded: push}}"))
    parts = slip.detail.split("`")[-2].replace("...", "{won: 1, otherwise: lose}")
    rules = game(DIE, DUEL.partition("  ante:")[0] + f"  main: {{{parts}}}")
    # A raise on p wins 2 with chance (p - 1)/6, and so is worth (2p - 8)/3. A fold costs 1.
    expected = sum(max(-1, Fraction(2 * p - 8, 3)) for p in range(1, 7)) / 6
    assert certify.analyze(rules).wagers["main"].expected_net.value == expected


def test_an_acknowledged_side_bet_is_not_warned_of(caplog):
    other = "{played_for: ante, pays: {won: 1, lost: lose, folded: push}}"
    certify.analyze(duel(other + "\nacknowledged: [{finding: raise-as-a-wager, wager: other, reason: Returned}]"))
    assert not caplog.messages
    certify.analyze(duel(other))
    assert "raise-as-a-wager" in caplog.text
    assert "raise-as-a-wager" in [each.code for each in certify.validate(duel(other)).findings]


@pytest.mark.parametrize("name", certify.bundled())
def test_no_bundled_game_is_warned_of(name):
    assert found(name) == []
