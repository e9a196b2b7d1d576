"""Prose that quotes options and cells."""

import html
import re

import pytest

import certify
from certify.analysis.wagers.edges import analyze
from certify.analysis.wagers.study import Study
from certify.api.arguments import study_of
from certify.rules.oversights import oversights
from certify.rules.quoting import quoted
from tests.games import DIE, game

GAME = """
options: {top: 4 to 1, fee: 5%, rolls: 2, kind: false, tie: {default: lose, values: [lose, push]}, bare: 3}
tables: {pays: {1: 3 to 2, 2: 30 for 1}, hands: {full house: 9 to 1}}
variants: {short: {pays: {1: 1 to 1}}}
phases: {throw: {about: Six pays <<top>>, roll: {d: 1}, end: thrown}}
wagers:
  six_{n}:
    for: {n: [1, 2]}
    title: Six or {n} at <<pays.{n}>>
    about: One of <<rolls>>
    pays:
      - {name: Six at <<top>>, when: d == 6, pay: top}
      - {name: Mine, when: d == n and n in pays, pay: "pays[n]"}
      - {name: Five, when: d == 5, pay: bare}
      - {name: Rest, when: otherwise, pay: lose}
"""


def said(text, rules=None, **setup):
    study = study_of(rules or game(DIE, GAME), **setup)
    return quoted(text, study.rules, study.constants)


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("<<top>>", {}, "4 to 1"),
        ("<< top >>", {"top": "3.5"}, "7 to 2"),
        ("<<fee>>", {"fee": "1/40"}, "2.5%"),
        ("<<rolls>> rolls", {"rolls": 3}, "3 rolls"),
        ("<<bare>>", {}, "3 to 1"),
        ("<<pays.2>>", {"pays.2": "24 to 1"}, "25 for 1"),
        ("<<hands.full house>>, <<hands.full_house>>", {}, "9 to 1, 9 to 1"),
        ("<<pays>>", {}, "3 to 2 on 1, 30 for 1 on 2"),
        ("<<kind | true = is | is not>>", {}, "is not"),
        ("<<kind | yes = is | is not>>", {"kind": True}, "is"),
        ("<<tie | lose = loses | push = pushes>>", {"tie": "push"}, "pushes"),
        ("<<rolls | 1 = once>>", {}, "2"),
    ],
)
def test_a_quote_follows_the_settings(text, settings, expected):
    assert said(text, settings=settings) == expected


@pytest.mark.parametrize(
    "text", ["{top}", "{{top}}", "${top}", "{pays.1} of {1, 2}", "a << b >> 3", "<<tpo>>", "<top>"]
)
def test_other_text_stays_as_it_is(text):
    assert said(text) == text


def test_a_cell_that_is_gone_pays_nothing():
    assert said("<<pays.2>>", variant="short") == "nothing"
    rules = certify.loads("extends: three-card-poker\ntables: {pair_plus_pays: {pair: null}}")
    assert "and nothing for a pair" in said(rules.rules, rules)
    assert not oversights(rules)


def test_a_wagers_own_prose_follows_between_studies_that_share_their_work():
    comparison = certify.compare(game(DIE, GAME), settings={"top": ["5 to 1"]})
    assert comparison.wagers["six_2"].title == "Six or 2 at 30 for 1"
    study = Study(game(DIE, GAME))
    for rolls in (2, 7):
        varied = study.varied(assumed={"rolls": rolls, "top": rolls})
        wager = analyze(varied).wagers["six_1"]
        assert (wager.about, wager.parts[0].lines[0].event) == (f"One of {rolls}", f"Six at {rolls} to 1")


def test_no_quote_is_left_in_a_report(tmp_path):
    prose = "rules: It pays <<top>>.\nassumptions: [Still <<top>>]\n"
    claim = "claims: {c: {about: Sixes at <<top>>, source: S, printed: 1/6, probability: d == 6}}"
    rules = certify.loads(f"format: 1\ntitle: Pays <<top>>\n{prose}{DIE}\n{GAME}{claim}")
    certify.report(rules, tmp_path / "r.html", settings={"top": "9 to 2"})
    text = html.unescape(re.sub(r"<[^>]*>", "", (tmp_path / "r.html").read_text()))
    assert "<<" not in text
    for words in (
        "Pays 9 to 2",
        "It pays 9 to 2.",
        "Still 9 to 2",
        "Six pays 9 to 2",
        "Six at 9 to 2",
        "Sixes at 4 to 1",
    ):
        assert words in text


def test_a_quote_follows_a_pay_sheet(tmp_path):
    rules, sheet = game(DIE, "rules: <<top>>", GAME.replace("Six at <<top>>", "Six")), tmp_path / "pays.csv"

    def table(wager, mine):
        return f"{wager},Six,2 to 1\n{wager},Mine,{mine}\n{wager},Five,3 to 1\n{wager},Rest,lose\n"

    rows = [table("six_1", "3 to 2"), table("six_2", "29 to 1")]
    sheet.write_text("wager,line,pay\n" + "".join(rows))
    assert said("<<top>>", rules, pays=sheet) == "2 to 1"
    sheet.write_text("wager,line,pay\n" + rows[0])
    assert said("<<top>>", rules, pays=sheet) == "4 to 1 (but 2 to 1 on Six or 1 at 3 to 2)"


@pytest.mark.parametrize(
    ("text", "hint"),
    [("<<tpo>>", "did you mean `top`?"), ("<<hands.full hose>>", "`full house`"), ("<<tie | psh = a | b>>", "`psh`")],
)
def test_a_quote_of_nothing_is_pointed_out(text, hint):
    (found,) = (each for each in oversights(game(DIE, f"rules: It pays {text}.", GAME)) if each.code == "unknown-quote")
    assert (found.span.line, found.span.text) == (4, text)
    assert hint in found.detail


@pytest.mark.parametrize("name", certify.bundled())
def test_a_bundled_games_quotes_are_filled_under_each_variant(name):
    rules = certify.load(name)
    assert not oversights(rules)
    for variant in (None, *rules.variants):
        assert "<<" not in said(" ".join([rules.rules, *rules.assumptions]), rules, variant=variant)


def test_three_card_poker_says_what_a_flush_pays():
    rules = certify.load("three-card-poker")
    assert "4 to 1 for a flush" in said(rules.rules, rules)
    assert "3 to 1 for a flush" in said(rules.rules, rules, variant="flush_pays_3")
