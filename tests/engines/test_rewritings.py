"""What the planner does to a round that is slow as written: against the interpreter, and however it is spelled."""

from pathlib import Path

import pytest
import yaml

import certify
from certify import crosscheck, progress
from tests.crosscheck.agreement import LENGTHS_UP_TO, as_if_slow, compare_wager
from tests.crosscheck.generator import as_text
from tests.crosscheck.test_one_answer import figures, others

GAMES = yaml.safe_load(Path(__file__).with_name("rewritings.yaml").read_text(encoding="utf-8"))


def document(name):
    return {"format": 1, "title": name} | {k: v for k, v in GAMES[name].items() if k not in ("uses", "engines")}


@pytest.mark.parametrize("name", GAMES)
def test_it_is_explained_and_agrees_with_the_interpreter(name):
    rules = certify.loads(as_text(document(name)))
    with as_if_slow(*GAMES[name].get("engines", ())):
        analysis = certify.analyze(rules, explain=True)
    assert {each.name for own in analysis.mechanisms.values() for each in own if each.used} >= {*GAMES[name]["uses"]}
    for id, wager in analysis.wagers.items():
        compare_wager(wager, crosscheck.interpret(rules, id, lengths_up_to=LENGTHS_UP_TO, budget=10**7))


@pytest.mark.parametrize("name", GAMES)
def test_every_spelling_gives_the_figures_of_the_plain_graph(name):
    expected = figures(as_text(document(name)))
    with as_if_slow(*GAMES[name].get("engines", ())):
        found = [each for each in map(figures, others(document(name), name, 6)) if each]
    assert len(found) >= 3
    assert all(each == expected for each in found)


def test_a_sliced_wager_is_still_refused_for_a_mistake_that_is_quickly_seen():
    written = document("a side bet on a game with a choice")
    written["phases"] = written["phases"] | {"draw": {"deal": {"extra": 30}, "end": "shown"}}
    with pytest.raises(certify.InputError):
        certify.analyze(certify.loads(as_text(written)), wagers="side")


SLOW = """
format: 1
title: Slow
equipment: {shoe: {decks: 2}}
phases:
  deal: {deal: {hand: 3}, goto: decide}
  decide: {choose: {side: [1, -1]}, goto: more}
  more: {deal: {others: 3}, end: dealt}
wagers:
  main: {pays: {dealt: "side * (len(unique(hand + others)) + sum((hand + others).rank) % 7)"}}
"""


@pytest.mark.slow
def test_a_long_wait_is_announced_with_what_stands_in_the_way():
    class Told(Exception):
        pass

    def listen(doing, _):
        if isinstance(doing, progress.Notice):
            raise Told(doing)

    with pytest.raises((Told, certify.InputError)) as caught:
        certify.analyze(certify.loads(SLOW), progress=listen)
    said = str(getattr(caught.value, "diagnostic", caught.value))
    assert (
        "--estimate" in said and ":7:3: runs of cards, counted by kind cannot be used, because the player has" in said
    )
