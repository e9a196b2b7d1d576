"""The engine against the interpreter where random rule sets seldom go."""

import pytest

from tests.crosscheck.agreement import compare

ONE_DEAL = """
format: 1
title: Corner
equipment:
  die: {faces: [0, 1, 2]}
  shoe: {decks: 2, jokers: 1, wild: [joker], without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q, KC, KD, AC, AD]}
tables: {table: {0: 5, 1: [1, 2], 2: word}, pairs: [[1, 2], [0, 0]]}
define: {"first(a, b)": a, "over(x)": "[y for y in dice if y > x]", spread: max(dice) - min(dice)}
phases: {only: {ACTION, end: done}, unused: {roll: {dice: 2}, end: done}}
wagers: {main: {pays: {done: "PAY"}}}
"""
OF_DICE = """
-sum(dice) // 2
(-sum(dice)) % 3
sum(dice) % (-2)
(sum(dice) / 2) // (1/3)
(sum(dice) + 1) ** -2
sum(dice) ** 0
2 ** (sum(dice) / 2)
1 / sum(dice)
one + 1
dice + 1
sum(one + one)
max(one, 1)
max(dice, 1)
max(one)
sum(one == 1)
sum(max(dice))
len(subsets(dice))
len(subsets(dice, 3))
len(unique(subsets(dice + one, 2)))
sum(len(s) for s in subsets(dice))
sum(highest(dice, 0))
sum(lowest(dice + one, 2))
len(span(one, max(dice)))
len(without(dice, one))
len(without(dice, 1))
longest_run([d / 2 for d in dice + one])
longest_run(over(2)) + most_alike(over(2))
max(over(0))
kickers(dice + one)[1]
kickers(dice)[one]
sum(len(over(y)) for y in dice)
first(spread, 1 / 0)
count(dice, one) + count(dice, [])
count([one, max(dice)], 2)
1 if dice in pairs else 0
1 if dice in [1, 2] else 0
1 if one in table else 0
1 if table[one] == 5 else 0
1 if dice == [1, 2] else 0
1 if dice == 1 else 0
1 if [one, 1] == dice else 0
1 if (one, 1) == (1, one) else 0
1 if (one > 0, max(dice)) > (true, 1) else 0
1 if (one == 1) == 1 else 0
1 if (one > 0) < true else 0
1 if one else 0
1 if one > 0 and 1 / one > 1/2 else 0
1 if all(d > 0 for d in over(1)) else 0
max((d % 2, d) for d in dice)[1]
(one == 1) + 1
"""
OF_CARDS = """
poker3(hand).top
1 if poker3(hand).kind == 'flush' else 0
poker3(hand + hand).top
poker(hand + hand).top
1 if poker(hand + hand).kind == 'five of a kind' else 0
1 if poker(hand + hand) > poker3(hand) else 0
len(unique(hand)) + most_alike(hand) / 4
count(hand.color, 'joker') + count(hand.wild, false) / 4
sum(hand.value)
sum(c.value for c in hand if not c.wild)
max(poker3(s) for s in subsets(hand + hand, 3)).top
max(hand).rank
len(without(hand, unique(hand)))
"""


@pytest.mark.parametrize(
    ("action", "pay"),
    [("roll: {dice: 2, one: 1}", pay) for pay in OF_DICE.strip().splitlines()]
    + [("deal: {hand: 3}", pay) for pay in OF_CARDS.strip().splitlines()],
)
def test_expressions(action, pay):
    assert compare(ONE_DEAL.replace("ACTION", action).replace("PAY", pay), budget=500_000) != "out of reach"


GUESS = """
format: 1
title: Corner
equipment: {bag: {urn: {1: 3, 2: 2, 3: 2}}, die: {sides: 3}}
phases:
  hide: {deal: {ball: 1}, face_down: [ball], let: {secret: sum(ball)}, goto: a}
  PHASES
  guess: {choose: {guess: [1, 2, 3]}, end: guessed}
wagers:
  main:
    given: {note: 1, guess: 0}
    pays: [{when: guess == secret, pay: secret}, {when: otherwise, pay: -note / 10}]
strategies: {by_note: {guess: note}}
"""
LEAKS = {
    "shown": "a: {show: [ball], let: {note: secret}, goto: guess}",
    "only a note shown": "a: {let: {note: 1 + secret % 2}, goto: b}; b: {show: [note], goto: guess}",
    "a note not shown": "a: {let: {note: secret}, goto: guess}",
    "a note wiped": "a: {let: {note: secret}, goto: b}; b: {let: {note: 2}, goto: guess}",
    "by a case": "a: {cases: [{when: ball == 3, let: {note: 3}, goto: guess}, {when: otherwise, goto: guess}]}",
    "by the way taken": "a: {cases: [{when: ball == 2, goto: b}, {when: otherwise, goto: guess}]}; b: {goto: guess}",
    "by an outcome": "a: {play: b, let: {note: outcome}, goto: guess};"
    "b: {cases: [{when: ball == 2, end: 2}, {when: otherwise, end: 3}]}",
    "by how many lie face down": "a: {deal: {more: secret // 2}, face_down: [more], goto: guess}",
    "by how many are rolled": "a: {roll: {more: secret // 2}, goto: guess}",
    "by what is left": "a: {deal: {more: 4}, goto: guess}",
    "by a burnt ball that is shown": "a: {deal: {more: 3}, face_down: [more], goto: b}; b: {show: [more], goto: guess}",
    "not after a shuffle": "a: {shuffle: bag, deal: {more: 4}, goto: guess}",
    "kept out of a shuffle": "a: {shuffle: bag, keep_out: ball, deal: {more: 4}, goto: guess}",
    "by a peek at another ball": "a: {deal: {more: 2}, face_down: [more],"
    "cases: [{when: sum(more) > 3, end: peeked}, {when: otherwise, goto: guess}]}",
    "not by a later ball": "a: {deal: {ball: 1}, face_down: [ball], goto: b}; b: {show: [ball], goto: guess}",
    "by an unread name": "a: {deal: {more: 3}, face_down: [more], let: {unread: sum(more), more: 0}, goto: b};"
    "b: {show: [more], goto: guess}",
    "shown after it grew": "a: {deal: {more: 1}, let: {ball: ball + more}, goto: b}; b: {show: [ball], goto: guess}",
    "one of two shown": "a: {roll: {more: 1}, face_down: [more], let: {note: 1 + (secret + more) % 3}, goto: b};"
    "b: {show: [more], goto: guess}",
    "in a loop that starts afresh": "a: {cases: [{when: ball == 3, goto: b}, {when: otherwise, goto: guess}]};"
    "b: {shuffle: bag, goto: hide}",
    "in an idle loop": "a: {roll: {x: 1}, cases: [{when: x == 1, goto: a}, {when: otherwise, goto: guess}]}",
    "for a price": "a: {choose: {look: [false, true]}, cases: [{when: look, goto: b}, {when: otherwise, goto: guess}]};"
    "b: {roll: {x: 1}, show: [ball], cases: [{when: x == 1, end: caught}, {when: otherwise, goto: guess}]}",
}


@pytest.mark.parametrize("leak", LEAKS)
def test_what_the_player_learns(leak):
    text = GUESS.replace("PHASES", "\n  ".join(phase.strip() for phase in LEAKS[leak].split(";")))
    assert compare(text) == "varies"
    assert compare(text, strategy="by_note") != "out of reach"
