"""Odds in prose, against the odds that are paid."""

import json

import pytest

import certify
from tests.games import DIE, game

GAME = """
tables: {prizes: {crown: 4 to 1, double crown: 6 to 1, anchor: 3 to 2}}
define: {symbol: "'double crown' if sum(d) == 12 else 'crown' if sum(d) == 11 else 'anchor'"}
phases: {throw: {roll: {d: 2}, end: thrown}}
wagers:
  main:
    pays: [{name: Symbol, when: sum(d) > 9, pay: "prizes[symbol]"}, {name: Less, when: otherwise, pay: lose}]
  seven:
    about: ABOUT
    pays: [{name: Natural, when: sum(d) == 7, pay: 4 to 1 - 5%}, {name: Other, when: otherwise, pay: lose}]
"""
LEAN = "variants: {lean: {prizes.crown: 3 to 1}}"


def warned(prose, *more, about="A side bet", **setup):
    rules = game(DIE, f"rules: {json.dumps(prose)}", GAME.replace("ABOUT", about), *more)
    return [each for each in certify.validate(rules, **setup).findings if each.code == "prose-odds-not-paid"]


@pytest.mark.parametrize(
    "prose",
    [
        "The best throw pays 7 to 1.",
        "The best throw pays 7:1.",
        "The best throw is a 7-to-1 winner.",
        "The best throw returns 6 for 1.",
        "The best throw pays 1,000 to 1.",
        "The least pays 1 to 2.",
        "The least pays even money.",
        "It pays 6 to 1 for a crown.",
        "An anchor pays 4 to 1.",
        "Natural: 6 to 1",
        "It pays 4 to 1 for a double crown and 6 to 1 otherwise.",
    ],
)
def test_odds_that_are_not_paid(prose):
    assert len(warned(prose + " A double crown pays 6 to 1.")) == 1


@pytest.mark.parametrize(
    "prose",
    [
        "It pays 6 to 1 for a double crown, 4 to 1 for a crown and 3:2 for an anchor.",
        "A crown pays 5 for 1, and an anchor 1.5 to 1.",
        "A natural pays 4 to 1 less 5%, which is 3.95 to 1.",
        "Totals of 2 to 6 and 8 to 9 lose. Bet 1 to 3 chips, from 10:30 to 18:05. Count down from 9 to 1.",
        "The true odds of a seven are 5 to 1, and two sixes are 35 to 1 against.",
        "An anchor pays 3 to 2 rather than 2 to 1, and not the usual 5 to 2.",
        "Even money bets are not offered. Chips cost 5 for 3 rounds.",
    ],
)
def test_no_false_alarm(prose):
    assert warned(prose) == []


def test_a_variant_that_leaves_the_prose_behind():
    (finding,) = warned("It pays 4 to 1 for a crown.", LEAN)  # although Natural is still written 4 to 1
    assert (finding.variations, finding.place.line, finding.place.column) == (("lean",), 4, 17)
    assert "it pays 3 to 1" in finding.detail
    assert warned("It pays <<prizes.crown>> for a crown.", LEAN) == []
    assert warned("A crown pays 4 to 1. At a lean table it pays 3 to 1 for a crown.", LEAN) == []


def test_a_wagers_own_prose_is_held_to_its_own_pays():
    assert len(warned("Two dice.", about="Pays 6 to 1")) == 1
    assert warned("Two dice.", about="Pays 4 to 1 less a fee") == []


def test_wagers_that_were_not_asked_for_count_as_written():
    assert warned("It pays 6 to 1 for a double crown.", wagers=["seven"]) == []
    assert len(warned("It pays 9 to 1 for a double crown.", wagers=["seven"])) == 1


def test_a_pay_sheet_that_leaves_the_prose_behind(tmp_path):
    (tmp_path / "pays.csv").write_text("line,pay\ndouble crown,6 to 1\ncrown,5 to 1\nanchor,3 to 2\n")
    assert len(warned("It pays 4 to 1 for a crown.", pays=tmp_path / "pays.csv")) == 1
    assert warned("It pays <<prizes.crown>> for a crown.", pays=tmp_path / "pays.csv") == []


@pytest.mark.parametrize(("variant", "warns"), [(None, False), ("lean", True)])
def test_a_report_answers_for_the_prose_that_it_prints(tmp_path, variant, warns):
    certify.report(game(DIE, "rules: A crown pays 4 to 1.", GAME, LEAN), tmp_path / "r.html", variant=variant)
    assert ("The prose says “4 to 1”" in (tmp_path / "r.html").read_text()) is warns
