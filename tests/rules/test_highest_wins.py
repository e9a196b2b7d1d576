"""A hand that holds several kinds: against a count of every deal, and the interpreter."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

import certify
from tests.crosscheck.agreement import compare
from tests.evaluate.twice import both_ways
from tests.games import DIE, game, only_wager, refusal

# Three suits of ten to ace, less two cards, so that no seven make a flush but the royal in spades.
SEVEN = """
    equipment: {deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, TC, JC, QC, KC, AC, TD, JH]}}
    tables: {pays: {royal flush: 9, full house: 5, flush: 4, three of a kind: 3, straight: 2}}
    define: {kind: "KIND"}
    phases: {deal: {deal: {cards: SIZE}, end: dealt}}
    wagers:
      main:
        pays: [{name: Hand, when: kind in pays, pay: "pays[kind]"}, {name: Less, when: otherwise, pay: -40}]
"""
HIGHEST, BY_RANK = "highest_paid(poker(cards), pays)", "poker(cards).kind"


def seven(kind, size=7):
    return SEVEN.replace("KIND", kind).replace("SIZE", str(size))


def by_hand(trips_first):
    deck, total = [rank + suit for rank in "TJQKA" for suit in "DHS" if rank + suit not in ("TD", "JH")], 0
    for cards in combinations(deck, 7):
        sets = sorted(Counter(card[0] for card in cards).values(), reverse=True)
        wins = [9] * (sum(card[1] == "S" for card in cards) == 5) + [5] * (sets[0] == 3 and sets[1] > 1)
        wins += [2] * (len(sets) == 5) + [3] * (sets[0] == 3)
        total += (max(wins) if trips_first else wins[0]) if wins else -40
    return Fraction(total, 1716)


@pytest.mark.slow
def test_three_of_a_kind_is_paid_before_a_straight():
    assert by_hand(True) > by_hand(False)
    assert (wager := only_wager(seven(HIGHEST))).expected_net.value == by_hand(True)
    assert [line.event for line in wager.parts[0].lines][2:4] == ["Hand: three of a kind", "Hand: straight"]
    assert only_wager(seven(BY_RANK)).expected_net.value == by_hand(False)
    assert only_wager(seven(HIGHEST), settings={"pays.three of a kind": 1}).expected_net.value == by_hand(False)
    assert certify.simulate(game(seven(HIGHEST)), rounds=1500, jobs=1).agrees


@pytest.mark.parametrize(("kind", "size", "warned"), [(BY_RANK, 7, True), (BY_RANK, 6, False), (HIGHEST, 7, False)])
def test_validate_warns_only_where_one_deal_holds_both(kind, size, warned):
    found = [each for each in certify.validate(game(seven(kind, size))).findings if each.code == "lower-kind-pays-more"]
    says = "Main pays three of a kind above straight, but not when the cards hold both"
    assert [each.headline for each in found] == [says] * warned


def test_both_evaluations_agree_on_random_cards_and_pays():
    chance = random.Random(2)
    kinds = [
        "five of a kind",
        "straight flush",
        "four of a kind",
        "full house",
        "flush",
        "straight",
        "two pair",
        "pair",
    ]
    deck = [*(rank + suit for rank in "9TJQKA" for suit in "CDS"), "?", "*"]
    for _ in range(10):
        cells = ", ".join(f"{kind}: {chance.randint(1, 4)}" for kind in chance.sample(kinds, 5))
        rules = game(seven(BY_RANK).replace("tables: {", f"tables: {{t: {{{cells}}}, "))
        seen = both_ways(rules, "(highest_paid(poker(a), t), holds(poker(a), 'straight'), holds(poker(a), 'two pair'))")
        for _ in range(25):
            seen(" ".join(chance.sample(deck, 7)))


def test_a_flush_may_hold_a_straight_and_four_alike_are_not_two_pair():
    seen = both_ways(game(seven(BY_RANK)), "(holds(poker(a), 'straight'), holds(poker(a), 'two pair'))")
    assert [seen("2S 3S 4S 5S 6H 9S"), seen("2S 2H 2D 2C 6H")] == [[True, False], [False, False]]


OVERLAPPING = """
    options: {even: 2}
    phases: {throw: {roll: {face: 1}, end: thrown}}
    wagers:
      main:
        match: highest
        pays:
          - {name: Even, when: face % 2 == 0, pay: even}
          - {name: High, when: face >= 4, pay: face - 3}
          - {name: Also high, when: face >= 5, pay: 2}
          - {name: Low, when: otherwise, pay: lose}
"""


@pytest.mark.parametrize(
    ("even", "lines"),
    [(2, [("Even", 2), ("High", 1), ("High", 1), ("Low", 2)]), (3, [("Even", 3), ("High", 1), ("Low", 2)])],
)
def test_of_the_lines_that_hold_the_first_of_the_highest_is_paid(even, lines):
    text = OVERLAPPING.replace("even: 2", f"even: {even}")
    assert [(line.event, line.combinations) for line in only_wager(DIE, text).parts[0].lines] == lines
    assert compare(game(DIE, text).files[0].text) == "varies"
    assert certify.simulate(game(DIE, text), rounds=3000, jobs=1).agrees


def test_a_rule_sets_own_function_of_the_same_name_stands():
    text = "define: {holds(n): n > 3}\n" + OVERLAPPING.replace("\n    ", "\n").replace("face >= 4", "holds(face)")
    assert only_wager(DIE, text).expected_net.value == Fraction(2 + 2 + 2 + 3 - 2, 6)
    assert certify.simulate(game(DIE, text), rounds=1000, jobs=1).agrees


def test_a_pay_sheet_cannot_change_which_kind_pays_most_behind_the_rules_back(tmp_path):
    pays = {"royal flush": 9, "full house": 5, "three of a kind": 3, "straight": 4}
    rows = "".join(f"main,Hand: {kind},{pay} to 1\n" for kind, pay in pays.items())
    (sheet := tmp_path / "pays.csv").write_text(f"wager,line,pays\n{rows}main,Less,lose\n")
    assert "`highest_paid` would still go by the old ones" in refusal(seven(HIGHEST), pays=sheet).message
