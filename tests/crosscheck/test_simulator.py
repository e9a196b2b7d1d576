"""The simulator alone, against chances worked out by hand."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import certify
from certify.crosscheck.simulator import columns
from certify.crosscheck.simulator.history import Drew, Shown, Went
from certify.crosscheck.simulator.tally import Simulator
from tests.games import game

ROUNDS = 20_000
URN = "equipment: {bag: {urn: {1: 1, 2: 1, 3: 1}}}"


def played(*pieces, advisor=None, rounds=ROUNDS):
    simulator = Simulator(game(*pieces), {}, ["main"], {}, lambda _: advisor)
    return simulator.play(rounds, np.random.SeedSequence(7))["main"]


def assert_nets(tally, chances):
    nets = Counter()
    for settlement, count in tally.settlements.items():
        nets[settlement.net] += count
    assert nets.keys() == chances.keys()
    for net, chance in chances.items():
        assert abs(nets[net] - ROUNDS * chance) <= 4.5 * (ROUNDS * chance * (1 - chance)) ** 0.5


def paying(expression):
    return f"wagers: {{main: {{pays: [{{name: Any, when: otherwise, pay: '{expression}'}}]}}}}"


def test_every_order_of_a_shoe_is_equally_likely():
    tally = played(URN, "phases: {p: {deal: {a: 1, b: 1, c: 1}, end: done}}", paying("100 * a + 10 * b + c"))
    assert_nets(tally, dict.fromkeys([123, 132, 213, 231, 312, 321], 1 / 6))
    assert tally.lengths == {3: ROUNDS}


def test_a_shuffle_returns_all_but_what_is_kept_out():
    phases = """
    phases:
      first: {deal: {pair: 2}, goto: again}
      again: {shuffle: bag, keep_out: "highest(pair, 1)", deal: {last: 1}, end: done}
    """
    chances = {21: 1 / 6, 23: 1 / 6, 31: 1 / 3, 32: 1 / 3}
    assert_nets(played(URN, phases, paying("10 * max(pair) + last")), chances)


@pytest.mark.parametrize("scale", ["1", "100001", "10 ** 30 + 1"])
def test_weights_of_any_size_are_kept(scale):
    die = f"equipment: {{die: {{sides: 3, weights: [({scale}) / 3, 0, {scale}]}}}}"
    assert_nets(played(die, "phases: {p: {roll: {a: 1}, end: done}}", paying("sum(a)")), {1: 1 / 4, 3: 3 / 4})


def test_an_error_counts_only_where_the_value_is_used():
    phases = "phases: {p: {deal: {a: 1}, end: done}}"
    assert_nets(played(URN, phases, paying("0 if a == 1 else 2 / (a - 1)")), dict.fromkeys([0, 1, 2], 1 / 3))
    with pytest.raises(certify.InputError, match="divides by zero"):
        played(URN, phases, paying("2 / (a - 1)"))


def test_running_out_is_an_error():
    with pytest.raises(certify.InputError, match="nothing left"):
        played(URN, "phases: {p: {deal: {a: 4}, end: done}}", paying("1"))


def test_the_advisor_is_told_what_was_seen_once_and_nothing_hidden():
    phases = """
    phases:
      first: {deal: {hole: 1}, face_down: [hole], let: {odd: hole != 2}, goto: guess}
      guess: {show: [odd], choose: {n: [1, 2, 3]}, end: done}
    """
    told = []

    def advisor(history, allowed):
        sights = []
        while history.sight:
            sights, history = [history.sight, *sights], history.before
        told.append(sights)
        return allowed[0 if sights[-1].values[0][1].value else 1]

    assert_nets(played(URN, phases, paying("1 if hole == n else 0"), advisor=advisor), {1: 2 / 3, 0: 1 / 3})
    assert [sights[:2] for sights in told] == [[Drew("hole", 1, None), Went("guess")]] * 2
    assert [(type(last), [name for name, _ in last.values]) for _, _, last in told] == [(Shown, ["odd"])] * 2


def test_forgetting_bounds_memory_and_changes_no_count(monkeypatch):
    rules = game(
        "equipment: {die: {sides: 100}}",
        "phases: {p: {roll: {a: 3}, end: done}}",
        paying("1 if sum(a) > 150 else -1/2"),
    )

    def run():
        simulator = Simulator(rules, {}, ["main"], {}, None)
        tallies = [simulator.play(300, np.random.SeedSequence(seed)) for seed in range(8)]
        return tallies, len(simulator.register.values)

    tallies, kept = run()
    monkeypatch.setattr(columns, "_MOST_REMEMBERED", 500)
    again, bounded = run()
    assert again == tallies
    assert {each.net for each in tallies[0]["main"].settlements} == {1, Fraction(-1, 2)}
    assert bounded < 800 < kept


def test_many_columns_are_told_apart_without_overflow():
    rows = np.random.default_rng(1).integers(2, size=(50, 90))
    rows[25:, 26:] = rows[:25, 26:]  # pairs that differ only in the first columns
    _, kinds = columns.alike(list(rows.T), len(rows))
    assert len(set(kinds.tolist())) == len({tuple(row) for row in rows.tolist()}) == 50


def test_it_imports_nothing_of_the_engine():
    script = (
        "import sys, types\n"
        "package = sys.modules['certify'] = types.ModuleType('certify')\n"
        f"package.__path__ = {list(certify.__path__)}\n"
        "import certify.crosscheck.simulator.tally\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    stages = {name.split(".")[1] for name in loaded if name.startswith("certify.")}
    assert {"crosscheck", "rules"} <= stages
    assert not stages & {"evaluate", "graph", "solve", "analysis"}
