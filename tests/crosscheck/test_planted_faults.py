"""The checks can fail: each fault is planted in the engine, and both the interpreter and the simulator must see it."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import certify
from certify import crosscheck
from certify.api.simulations import simulate
from certify.cli import commands
from certify.graph import dealer, library, program

HEAD = "format: 1\ntitle: Test\n"
SIX = """
equipment: {die: {sides: 6}}
phases: {throw: {roll: {face: 1}, cases: [{when: face == 6, end: won}, {when: otherwise, end: lost}]}}
wagers: {main: {pays: {won: 4 to 1, lost: lose}}}
"""
# Eight cards: four kings and four aces.
DECK = "equipment: {deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q]}}"
PAIR = """
phases:
  first: {deal: {a: 1}, goto: second}
  second: {deal: {b: 1}, cases: [{when: a.rank == b.rank, end: won}, {when: otherwise, end: lost}]}
wagers: {main: {pays: {won: 1 to 1, lost: lose}}}
"""
GUESS = """
phases:
  first: {deal: {hole: 1}, face_down: [hole], goto: guess}
  guess: {choose: {rank: [13, 14]}, goto: turn}
  turn: {show: [hole], cases: [{when: hole.rank == rank, end: won}, {when: otherwise, end: lost}]}
wagers: {main: {pays: {won: 1 to 1, lost: lose}}}
"""


def a_wrong_weight(patch):
    sound = library.stock_of

    def loaded(*arguments):
        stock = sound(*arguments)
        return stock._replace(counts=(*stock.counts[:-1], Fraction(11, 10)), ways=None)

    patch.setattr(library, "stock_of", loaded)


def a_card_not_removed(patch):
    sound = dealer.draws

    def replaced(classes, left, size):
        return ((drawn, ways, left) for drawn, ways, _ in sound(classes, left, size))

    patch.setattr(dealer, "draws", replaced)


def a_face_down_card_seen(patch):
    sound = program.Program._laid_out
    patch.setattr(program.Program, "_laid_out", lambda self, phase: sound(self, phase._replace(face_down=())))


@pytest.mark.parametrize(
    ("text", "plant", "true_edge", "faulty_edge"),
    [
        (SIX, a_wrong_weight, 1 - 5 * Fraction(1, 6), 1 - 5 * Fraction(11, 61)),
        (DECK + PAIR, a_card_not_removed, 1 - 2 * Fraction(3, 7), 0),
        (DECK + GUESS, a_face_down_card_seen, 0, -1),
    ],
    ids=["a wrong weight", "a card not removed", "a face-down card seen"],
)
def test_both_checks_catch(text, plant, true_edge, faulty_edge, monkeypatch):
    def checked():
        rules = certify.loads(HEAD + text)
        engine = certify.analyze(rules).wagers["main"].house_edge.value
        literal = crosscheck.interpret(rules, "main").figures["house_edge"]
        return engine, literal, simulate(rules, rounds=60_000, seed=1, jobs=1)

    engine, literal, run = checked()
    assert (engine, literal, run.agrees) == (true_edge, true_edge, True)
    plant(monkeypatch)
    engine, literal, run = checked()
    assert (engine, literal, run.agrees) == (faulty_edge, true_edge, False)
    wager = run.wagers["main"]
    assert not wager.edge.agrees
    assert not all(line.agrees for line in wager.lines)
    assert abs(wager.edge.simulated.value - true_edge) < 0.03
    assert bool(wager.unanswered) == (plant is a_face_down_card_seen)


def test_the_command_exits_1_and_names_the_wager(monkeypatch):
    a_wrong_weight(monkeypatch)
    done = CliRunner().invoke(commands, "simulate lightning-craps --wager pass --rounds 200000 --jobs 1")
    assert done.exit_code == 1
    assert "The simulation DISAGREES with the exact figures of `pass`." in done.stdout
