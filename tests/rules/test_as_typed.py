"""A rule set as people type and save it gives the figures of the clean file."""

import re
from fractions import Fraction

import pytest

import certify
from tests.games import DIE, game, only_wager

CLEAN = """\
format: 1
title: "Café: two cards"
equipment:
  deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9]}
options:
  fee: 2.5%
  consolation: {default: 0.25}
tables:
  prizes:
    pair: 3 to 2
    high card: lose
phases:
  deal:
    deal: {cards: 2 of deck}
    match: first
    cases:
      - when: all(c.color == 'red' for c in cards) and not poker(cards).kind == 'pair'
        end: red
      - {when: "count(cards.rank, 14) >= 1 and len(cards) != 0", end: ace}
      - {when: otherwise, end: other}
wagers:
  main:
    played_for: itself
    pays:
      red: even money
      ace: consolation * 2 - fee
      otherwise: "prizes[poker(cards).kind]"
  side:
    commission: {rate: 0.05, of: win, paid: on a win}
    pays: {red: 1.5 to 1, ace: push, otherwise: -0.5}
"""
# Of the 190 pairs of 20 cards, 40 are red and unpaired, 54 others hold an ace, 24 others are pairs, and 72 are left.
NETS = {
    "main": (40 + 54 * Fraction(19, 40) + 24 * Fraction(3, 2) - 72) / 190,
    "side": (40 * Fraction(3, 2) * Fraction(19, 20) - 96 * Fraction(1, 2)) / 190,
}


def tabs(width):
    return lambda text: re.sub("(?m)^ +", lambda found: found[0].replace(" " * width, "\t"), text)


def quotes(double, single):
    return lambda text: re.sub(
        "'(.*?)'", rf"{single[0]}\1{single[1]}", re.sub('"(.*?)"', rf"{double[0]}\1{double[1]}", text)
    )


def own_words(change):
    return lambda text: re.sub(rf"\b({OWN_WORDS})\b", lambda found: change(found[0]), text)


OWN_WORDS = (
    "format|title|equipment|decks|without|options|default|tables|phases|match|first|cases|when|end|of|wagers|"
    "played_for|itself|pays|otherwise|commission|rate|paid|win|push|lose|to|even money|pair|high card|"
    "all|for|in|and|not|poker|kind|count|len|rank"
)
WAYS = {
    "clean": str,
    "a tab for each level": tabs(2),
    "tabs that stand for four spaces": tabs(4),
    "tabs that stand for eight spaces": tabs(8),
    "tabs after colons and dashes": lambda text: re.sub(r"(?m)(^ *-|:) (?!two)", "\\1\t", tabs(2)(text)),
    "tabs at line ends": lambda text: text.replace("\n", "\t\n\t\n"),
    "curly quotes": quotes("“”", "‘’"),
    "German quotes": quotes("„“", "‚‘"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "narrow spaces": lambda text: text.replace(" to ", "\u202fto\u2009").replace("%", "\u202f%"),
    "dashes": lambda text: text.replace("-", "–"),
    "minus and other signs": lambda text: text.translate({45: "−", 42: "×"}).replace(">=", "≥").replace("!=", "≠"),
    "full-width odds": lambda text: text.replace("3 to 2", "３：２"),
    "capitals": own_words(str.upper),
    "title case": own_words(str.title),
    "decimal commas": lambda text: re.sub(r"(\d)\.(\d)", r"\1,\2", text),
    "zero-width spaces": lambda text: text.replace("lose", "lose\u200b").replace("é", "e\u0301"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
}


def nets(rules, **setup):
    return {name: wager.expected_net.value for name, wager in certify.analyze(rules, **setup).wagers.items()}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_typing_gives_the_same_game(way):
    text = WAYS[way](CLEAN)
    assert (text == CLEAN) == (way == "clean")
    rules = certify.loads(text)
    assert (rules.title, nets(rules)) == ("Café: two cards", NETS)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_all_of_them_at_once_in_each_encoding(encoding, tmp_path):
    text = CLEAN
    for way in ("capitals", "a tab for each level", "curly quotes", "dashes", "decimal commas", "no-break spaces"):
        text = WAYS[way](text)
    (tmp_path / "game.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert nets(tmp_path / "game.yaml") == NETS


@pytest.mark.parametrize(
    "prose", ["The dealer’s “push”", "“Big” or “Small”", "“Big”, the bet on 11 or more", "Loses – as ever"]
)
def test_prose_keeps_its_typography(prose):
    assert certify.loads(f"extends: craps\ntitle: {prose}").title == prose


def test_curly_quotes_inside_straight_ones_stay():
    assert certify.loads('extends: craps\ntitle: "He calls: “go”, “stop”"').title == "He calls: “go”, “stop”"


def test_a_key_in_capitals_replaces_the_one_that_it_extends(tmp_path):
    (tmp_path / "clean.yaml").write_text(CLEAN, encoding="utf-8")
    changes = "Extends: clean.yaml\nWagers: {side: {Commission: {Rate: 0}, Pays: {Otherwise: push}}}"
    assert nets(certify.loads(changes, str(tmp_path / "mine.yaml")))["side"] == Fraction(60, 190)


@pytest.mark.parametrize(
    ("pay", "net"), [("1,5", "3/2"), ("−0,5", "-1/2"), ("1,000 to 1", "1000"), ("12,25:1", "49/4"), ("0,950", "19/20")]
)
def test_a_pay_or_a_setting_can_only_be_a_number(pay, net):
    phases = "phases: {throw: {roll: {face: 1}, end: thrown}}"
    assert only_wager(DIE, phases, f"wagers: {{main: {{pays: {{thrown: {pay}}}}}}}").expected_net.value == Fraction(net)
    rules = game(DIE, phases, "options: {prize: 1}", "wagers: {main: {pays: {thrown: prize}}}")
    assert nets(rules, settings={"prize": pay}) == {"main": Fraction(net)}
