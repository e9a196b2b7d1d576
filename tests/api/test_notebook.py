"""The API as it is used in a notebook."""

import copy
import json
import math
import pickle
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction as F
from pathlib import Path
from unittest.mock import patch

import pandas as pd
import pytest
from click.testing import CliRunner

import certify
from certify import Estimate, Exact, Undefined
from certify.cli import commands
from certify.engines.chain.unfold import Unfolder
from tests.games import DIE, game

EDGE = Exact(F(7, 495))
GUESS = Estimate(F(1, 4), F(1, 5), F(3, 10), F(95, 100), "simulated")
STORED = Path(__file__).parents[1] / "verification" / "stored" / "sixes-0.1.0.pdf"
CALLS = {
    "analyze red-dog": lambda: certify.analyze("red-dog"),
    "tree lightning-craps": lambda: certify.tree("lightning-craps"),
    "check lightning-craps": lambda: certify.check("lightning-craps"),
    "validate lightning-craps": lambda: certify.validate("lightning-craps"),
    "compare lightning-aces": lambda: certify.compare("lightning-aces"),
    "compare craps --wager field --sweep field_twelve=2..3": lambda: certify.compare(
        "craps", wagers=["field"], sweep=("field_twelve", "2..3")
    ),
    "tune craps --wager field --for field_twelve --edge 2%": lambda: certify.tune(
        "craps", "field_twelve", "2%", wager="field"
    ),
    "tune craps --wager field --for field_twelve --edge 0%..6%": lambda: certify.pay_tables(
        "craps", ["field_twelve"], "0%..6%", wager="field"
    ),
    "sensitivity craps --wager field": lambda: certify.sensitivity("craps", wagers=["field"]),
    "simulate lightning-aces --rounds 1000 --jobs 1": lambda: certify.simulate("lightning-aces", rounds=1000, jobs=1),
    "session lightning-aces --bankroll 5 --goal 10": lambda: certify.match("lightning-aces", bankroll=5, goal=10),
    "session lightning-aces --rounds 10": lambda: certify.horizon("lightning-aces", rounds=10),
    "audit lightning-craps t.csv --wager odds_4": lambda: certify.audit("lightning-craps", "t.csv", wagers=["odds_4"]),
    "strategy red-dog": lambda: certify.strategy("red-dog"),
    "removal perfect-pairs": lambda: certify.removal("perfect-pairs"),
    "removal perfect-pairs --remove 5=4": lambda: certify.remainder("perfect-pairs", remove={"5": 4}),
    "verify r.pdf": lambda: certify.verify("r.pdf"),
}


def test_a_figure_is_a_number():
    assert (float(EDGE), math.sqrt(Exact(F(1, 4))), round(EDGE, 3), int(Exact(F(7, 2)))) == (7 / 495, 0.5, 0.014, 3)
    assert 0.01 < EDGE < 0.02
    assert Decimal("0.01") < EDGE <= F(7, 495)
    assert F(7, 495) == EDGE != 7 / 495
    assert {F(7, 495): "found"}[EDGE] == "found"
    assert (max(EDGE, GUESS), sum([EDGE, EDGE]), 1 - EDGE, 1 / EDGE) == (GUESS, F(14, 495), F(488, 495), F(495, 7))
    assert Exact(F(0)), "a field that may be None is tested for truth"


@pytest.mark.parametrize(
    ("figure", "spec", "text"),
    [
        (EDGE, ".4%", "1.4141%"),
        (EDGE, "", "7/495"),
        (EDGE, ">+8.3f", "  +0.014"),
        (EDGE, ".2e", "1.41e-02"),
        (EDGE, ".22f", "0.0141414141414141414141"),
        (Exact(F(1, 8)), ".2f", "0.13"),
        (Exact(F(-1, 10**9)), ".2%", "-0.00%"),
        (Exact(F(10**20)), ",", "100,000,000,000,000,000,000"),
        (GUESS, ".1%", "~25.0%"),
        (GUESS, "7.2f", "  ~0.25"),
        (GUESS, "", "~0.25"),
        (Undefined("never"), ".2%", "undefined"),
    ],
)
def test_formats(figure, spec, text):
    assert format(figure, spec) == text


def test_what_is_not_exact_never_gives_a_fraction():
    assert type(GUESS * 2) is type(EDGE + GUESS) is float
    with pytest.raises(TypeError, match="the wager never wins"):
        float(Undefined("the wager never wins"))


def test_the_figures_that_are_worked_out_from_others():
    field = certify.analyze("craps", wagers=["field"]).wagers["field"]
    assert float(field.standard_deviation) == pytest.approx(math.sqrt(42 / 36 - 1 / 18**2))
    assert sorted(line.one_in for line in field.parts[0].lines)[-1] == 36


def lacking(data, record, path=""):
    """The keys of a document that are no attribute of the record."""
    if isinstance(data, list):
        for each, member in zip(data, record, strict=True):
            yield from lacking(each, member, path)
    elif (isinstance(data, dict) and not isinstance(record, F | tuple)) or hasattr(record, "_fields"):
        for key, value in data.items():
            if isinstance(record, Mapping) or hasattr(record, key):
                yield from lacking(value, record[key] if isinstance(record, Mapping) else getattr(record, key), key)
            elif key != "format":
                yield f"{path}.{key}"


@pytest.mark.slow
@pytest.mark.parametrize("command", CALLS)
def test_a_result_gives_json_rows_and_a_table(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("result,count\nmade,30\nmiss_out,70\n")
    Path("r.pdf").write_bytes(STORED.read_bytes())
    result = CALLS[command]()
    assert result.to_json() == CliRunner().invoke(commands, f"{command} --format json").stdout
    assert list(lacking(json.loads(result.to_json()), result)) == []
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()
    frame = pd.DataFrame(result.rows())
    assert {type(cell) for row in result.rows() for cell in row.values()} <= {str, int, float, bool, type(None)}
    assert result._repr_html_().count("<tr>") == len(frame) + 1 > 1


def test_rows_are_floats_unless_fractions_are_asked_for():
    analysis = certify.analyze("lightning-craps")
    assert pd.DataFrame(analysis.rows()).set_index("id").house_edge["pass"] == 7 / 495
    lines = pd.DataFrame(analysis.wagers["pass"].rows(exact=True))
    assert (lines.probability.sum(), lines.contribution.sum()) == (1, F(-7, 495))


def test_an_estimate_shows_as_one():
    run = certify.simulate("lightning-aces", rounds=1000, jobs=1)
    assert all(row["simulated_low"] <= row["simulated"] <= row["simulated_high"] for row in run.rows())
    assert "estimate" in run._repr_html_()


def test_a_rule_sets_text_stays_text_in_a_notebook():
    wagers = "wagers: {w: {title: <img src=x>, pays: [{name: <b>, when: otherwise, pay: 1}]}}"
    analysis = certify.analyze(game(DIE, "phases: {p: {roll: {d: 1}, end: x}}", wagers))
    page = analysis._repr_html_() + analysis.wagers["w"]._repr_html_()
    assert ("<img" in page, "<b>" in page, "&lt;img" in page, "&lt;b&gt;" in page) == (False, False, True, True)


@pytest.mark.parametrize("again", [lambda each: pickle.loads(pickle.dumps(each)), copy.deepcopy])
def test_a_rule_set_is_pickled_with_all_that_it_refers_to(again, tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("format: 1\nextends: lightning-craps\ntitle: Mine\n")
    rules = again(certify.load(path))
    path.unlink()
    assert (rules.name, again(certify.Game(rules)).analyze().wagers["pass"].house_edge) == ("mine", F(7, 495))
    assert certify.check(again(certify.load("lightning-craps"))) == certify.check("lightning-craps")


def test_a_game_is_solved_once_for_many_pay_tables(tmp_path):
    craps, sheet = certify.Game("craps"), tmp_path / "pays.csv"
    craps.export(sheet, wagers=["field"])
    with patch.object(Unfolder, "run", side_effect=AssertionError):
        for pay in range(1, 40):
            edge = craps.analyze(wagers=["field"], settings={"field_twelve": pay}).wagers["field"].house_edge
            assert edge == F(20 - 14 - 2 - pay, 36)
        assert certify.analyze(craps, wagers=["field"], pays=sheet).wagers["field"].house_edge == F(2, 36)


def test_a_long_call_tells_how_far_it_has_come():
    heard = []
    certify.removal("perfect-pairs", progress=lambda doing, share: heard.append((doing, share)))
    assert (heard[0][1], heard[-1][1], len(heard) > 2) == (0, 1, True)
    assert all(doing and 0 <= share <= 1 for doing, share in heard)
