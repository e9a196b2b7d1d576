"""Pays, stakes and weights that no float holds."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import certify
from certify.analysis.checking.simulation.bounded_mean import bounded_mean_test
from certify.analysis.checking.simulation.comparison import _mean_test
from certify.cli import commands

HUGE, TINY = "1" + "0" * 400, "0." + "0" * 399 + "1"
GAME = """
format: 1
title: Six
equipment: {die: {sides: 6, weights: [1, 1, 1, 1, 1, weight]}}
options: {win: 4, loss: 1, weight: 1, amount: 1}
phases: {throw: {roll: {face: 1}, cases: [{when: face == 6, end: won}, {when: otherwise, end: lost}]}}
wagers: {main: {parts: {only: {stake: amount, pays: {won: win, lost: -loss}}}}}
"""
EXTREMES = {
    "a huge pay": {"win": HUGE},
    "a huge loss": {"loss": HUGE},
    "tiny pays": {"win": TINY, "loss": TINY},
    "a rare huge pay": {"win": HUGE, "weight": TINY},
    "a huge stake": {"amount": HUGE},
}


@pytest.mark.parametrize("name", EXTREMES)
def test_a_simulation_agrees(name):
    assert certify.simulate(certify.loads(GAME), rounds=600, jobs=1, settings=EXTREMES[name]).agrees


@pytest.mark.parametrize("size", [Fraction(1), Fraction(10**400), Fraction(1, 10**400)], ids=["1", "huge", "tiny"])
def test_the_tests_of_a_mean_keep_their_power_at_any_size(size):
    coin = {size: Fraction(1, 2), -size: Fraction(1, 2)}
    assert _mean_test(coin, Fraction(0), size, 10) == pytest.approx(2 / 2**10, rel=1e-6)
    assert bounded_mean_test({size: 50, -size: 50}, Fraction(0), -size, size) == 1
    assert bounded_mean_test({size: 90, -size: 10}, Fraction(0), -size, size) < 1e-9


@pytest.mark.parametrize("name", EXTREMES)
@pytest.mark.parametrize(
    "line",
    [
        "tune --for win --edge 0%..9%",
        "sensitivity --format json",
        "session --rounds 10 --rounds-per-hour 5 --format json",
        "session --bankroll 5 --goal 10",
        "export -o pays.xlsx",
        "audit trial.csv",
    ],
)
def test_a_command_answers_or_refuses(line, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "six.yaml").write_text(GAME)
    (tmp_path / "trial.csv").write_text("result,count\nwon,20\nlost,80\n")
    command, *rest = line.split()
    settings = [f"--set={option}={value}" for option, value in EXTREMES[name].items()]
    done = CliRunner().invoke(commands, [command, "six.yaml", *rest, *settings], catch_exceptions=False)
    assert done.stdout if done.exit_code == 0 else "error[" in done.stderr
    assert "Infinity" not in done.stdout and "NaN" not in done.stdout
