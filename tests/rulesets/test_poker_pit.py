"""The bundled poker games on stripped decks: the tables of deals against the literal interpreter."""

from fractions import Fraction

import pytest
import yaml

import certify
from certify import crosscheck
from certify.analysis.figures import Estimate
from certify.engines.hands import keeping
from tests.engines.short_decks import figures, game, short_deck, tables

BUG = {"jokers": 1, "bug": ["joker"]}
DECKS = {
    "crazy-4-poker": short_deck("TJQKA", "CHS", less=["TC", "JC", "QC", "KC"]),
    "four-card-poker": short_deck("JQKA", "CHS", less=["JC"]),
    "high-card-flush": short_deck("289A", less=["2C", "8D"]),
    "casino-holdem": short_deck("23QKA", "HS", less=["3S"]),
    "criss-cross": short_deck("2TJA", "HS"),
    "ultimate-texas-holdem": short_deck("TJQKA", "HS", less=["TS"]),
    "deuces-wild": short_deck("2JQKA", "HS", wild=[2]),
    "pai-gow-poker": short_deck("2TQKA", "CHS", less=["2C", "TC"], **BUG),
}


def stripped(name, deck):
    return certify.loads(yaml.safe_dump({"extends": name, "equipment": {"deck": deck}}))


@pytest.mark.slow
@pytest.mark.parametrize("name", DECKS)
def test_the_interpreter_gives_the_same_figures(name):
    rules = stripped(name, DECKS[name])
    with tables(wanted=True):
        analysis = certify.analyze(rules, wagers=["main"], explain=True)
    assert "tables of deals" in [each.name for each in analysis.mechanisms["main"] if each.used]
    literal = crosscheck.interpret(rules, "main", budget=10**9).figures
    assert literal["variance"] > 0
    for figure in ("house_edge", "variance", "hit_frequency"):
        assert getattr(analysis.wagers["main"], figure).value == literal[figure], figure


@pytest.mark.parametrize("deck", ["a bug", pytest.param("three suits", marks=pytest.mark.slow)])
def test_settings_that_another_beats_are_left_out(deck, monkeypatch):
    rules = game("two hands set from one", deck, strategies={})
    plain, _ = figures(rules, tabulated=False)
    prune, dropped = keeping._prune, []
    monkeypatch.setattr(keeping, "_MOST_UNPRUNED", 0)
    monkeypatch.setattr(keeping, "_prune", lambda *given: dropped.append(prune(*given)) or dropped[-1])
    found, _ = figures(rules, tabulated=True)
    assert any(dropped)
    assert found["main"]["house_edge"] == plain["main"]["house_edge"]


@pytest.mark.slow
def test_face_up_pai_gow_is_estimated_near_its_published_edge():
    """1.81%, from https://www.mypokercoaching.com/face-up-pai-gow-odds/. So few rounds catch only a gross fault."""
    main = certify.analyze("face-up-pai-gow", wagers=["main"], estimate=True, rounds=3_000).wagers["main"]
    assert isinstance(main.house_edge, Estimate)
    assert main.house_edge.low < Fraction(181, 10_000) < main.house_edge.high


def test_a_setting_is_charted_by_the_hand_set_aside():
    with tables(wanted=True):
        chart = certify.strategy(game("two hands set from one", "a bug", strategies={})).to_json()
    assert "5 high" in chart and "1 card" not in chart
