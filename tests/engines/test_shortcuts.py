"""Suit classes, the last deal in numpy and the showdown, each against the graph without it."""

import pytest

from certify.engines.chain import last_draws
from certify.engines.chain.showdown import Showdown
from certify.play.symmetry import SuitSymmetry
from tests.engines.short_decks import assert_alike, cases, figures, game

SUITS, LAST_DEAL, SHOWDOWN = "suit classes", "last deal counted in numpy", "last hand counted as below, level or above"


def on_each_deck(*shapes):
    return pytest.mark.parametrize(("shape", "deck"), list(cases(shapes)))


@on_each_deck("holding any cards", "holds that tie, and differ in their spread", "every hold ties", "trumps", "colours")
def test_suit_classes(shape, deck, monkeypatch):
    rules = game(shape, deck)
    quick, used = figures(rules, tabulated=False)
    monkeypatch.setattr(SuitSymmetry, "_contents", lambda _, suit: [suit])  # no two suits hold the same cards
    plain, others = figures(rules, tabulated=False)
    assert SUITS not in others
    assert SUITS in used or deck != "three ranks" or "hold" in shape  # a tie between holds may go by suit
    assert_alike(quick, plain)


@on_each_deck("a showdown with no card in view", "a side bet played for the main one", "holding against a dealer")
def test_the_last_deal_and_the_showdown(shape, deck, monkeypatch):
    rules = game(shape, deck)
    monkeypatch.setattr(last_draws, "LARGE_DEAL", 10**30)
    plain, used = figures(rules, tabulated=False)
    assert not {LAST_DEAL, SHOWDOWN} & used

    monkeypatch.setattr(last_draws, "LARGE_DEAL", 0)
    quick, used = figures(rules, tabulated=False)
    assert {LAST_DEAL, SHOWDOWN} <= used
    assert_alike(quick, plain)

    monkeypatch.setattr(Showdown, "applies", False)
    quick, used = figures(rules, tabulated=False)
    assert {LAST_DEAL, SHOWDOWN} & used == {LAST_DEAL}
    assert_alike(quick, plain)
