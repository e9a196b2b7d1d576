"""Random money rules on a small game with a choice: the engine against the interpreter."""

import json
import random
from fractions import Fraction

import pytest

import certify
from certify import crosscheck
from certify.rules.settings import parse_setting
from tests.crosscheck.agreement import LENGTHS_UP_TO, compare_wager

GAME = """
format: 1
title: Money
equipment: {die: {sides: 4}}
tables: {prizes: {1: 3, 2: 7.5, 3: 20, 4: 100}}
phases:
  first: {roll: {a: 1}, goto: decide}
  decide: {choose: {extra: [0, 1, 3]}, goto: second}
  second: {roll: {b: 1}, end: rolled}
"""
PAYS = ["lose", "lose", "push", "-1/2", "-2", "1", "7 to 6", "3 to 2", "9 to 5", "10"]


def random_part(chance, kind, meter):
    def pay():
        return chance.choice([*PAYS[5:], "push"] if kind == "bonus" else PAYS)

    pays = [
        {"name": name, "when": when, "pay": pay()}
        for name, when in (("Pair", "a == b"), ("Higher", "a > b"), ("Lower", "a < b"))
    ]
    if has_prize := chance.random() < 0.3:
        pays[1]["prize"] = chance.choice(["12", "prizes[b]"])
    if meter:
        pays[0]["meter_share"] = chance.choice(["100%", "sum(a) / 4"])
    part = {kind: "extra" if kind == "raise" else chance.choice(["1", "2", "1/2"]), "pays": pays}
    if chance.random() < 0.7:
        paid = "on a win" if kind == "bonus" else chance.choice(["up front", "on a win"])
        fee = {"rate": chance.choice(["5%", "10%", "1/3"]), "of": chance.choice(["bet", "win"]), "paid": paid}
        if chance.random() < 0.5:
            fee |= {"chip": chance.choice(["0.25", "1"]), "round": chance.choice(["up", "down", "nearest"])}
        elif chance.random() < 0.3:
            fee["round"] = "exact"
        if chance.random() < 0.3:
            fee["minimum"] = chance.choice(["1", "6"])
        if (fee["of"], paid) == ("win", "up front") and (has_prize or meter or chance.random() < 0.5):
            fee["possible_pay"] = "sum(a) / 3" if kind == "raise" else "2"
        part["commission"] = fee
    return part


def random_game(seed):
    chance = random.Random(seed)
    kinds = ["stake", *chance.choice([[], ["raise"], ["raise", "bonus"], ["stake", "raise"]])]
    meter = chance.choice([None, None, *range(len(kinds))])
    parts = {f"part{at}": random_part(chance, kind, at == meter) for at, kind in enumerate(kinds)}
    wager = {"bet": "size", "bet_sizes": ["3", "40"], "parts": parts}
    if chance.random() < 0.6:
        wager["chip"] = chance.choice(["0.5", "1", "5"])
    if chance.random() < 0.6:
        wager["cap"] = chance.choice([{"money": "30"}, {"units": "5/2"}, {"units": "1", "parts": list(parts)[-2:]}])
    if meter is not None:
        wager["progressive"] = {"meter": "meter", "seed": "10", "contribution": "10%"}
    options = {"size": chance.choice(["1", "5", "12.5"]), "meter": "33"}
    return certify.loads(f"{GAME}options: {json.dumps(options)}\nwagers: {json.dumps({'main': wager})}")


@pytest.mark.parametrize("seed", [*range(25), *(pytest.param(n, marks=pytest.mark.slow) for n in range(25, 60))])
def test_the_engine_pays_what_a_dealer_would(seed):
    rules = random_game(seed)
    engine, literal = (
        certify.analyze(rules).wagers["main"],
        crosscheck.interpret(rules, "main", lengths_up_to=LENGTHS_UP_TO),
    )

    def edge_with(name, value):
        settings = [parse_setting(name, str(Fraction(value)))]
        return crosscheck.interpret(rules, "main", settings=settings).figures["house_edge"]

    assert engine.house_edge.value == literal.figures["house_edge"]
    if not literal.tie_left_open:
        compare_wager(engine, literal)
    assert sum(line.contribution.value for part in engine.parts for line in part.lines) == engine.expected_net.value
    assert len(engine.by_bet_size) == 3
    for size in engine.by_bet_size:
        assert size.house_edge.value == edge_with("size", size.bet.value)
    if engine.progressive:
        even = engine.progressive.break_even_meter.value
        assert edge_with("meter", 0) < 0 if even is None else edge_with("meter", even) == 0
