"""No flag is dropped, idle or misread without a word."""

import json
from fractions import Fraction
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import certify
from certify.cli import commands
from tests.games import DIE

ONE_THROW = """
phases: {throw: {roll: {face: 1}, cases: [{when: face > 1, end: done}, {when: otherwise, end: won}]}}
wagers: {main: {pays: {won: 4, done: lose}}}
"""
CONTEXT = click.Context(commands)
SINGLE = [
    (name, flag.opts)
    for name in commands.list_commands(CONTEXT)
    for flag in commands.get_command(CONTEXT, name).params
    if isinstance(flag, click.Option) and not flag.multiple and not flag.is_flag
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: CliRunner().invoke(commands, [*line.split(), *more], catch_exceptions=False)


def test_every_flag_that_takes_one_value_refuses_two(run):
    assert len(SINGLE) > 80
    for name, spellings in SINGLE:
        done = run(f"{name} {spellings[0]} a craps {spellings[-1]}=b")
        assert (done.exit_code, done.stdout) == (2, "")
        assert f"{spellings[-1]} is given more than once: `a`, `b`" in done.stderr


@pytest.mark.parametrize(
    ("line", "again"),
    [
        ("session lightning-craps --wager pass --rounds 2", "--wager=pass --rounds 2 --no-cache --no-cache"),
        ("analyze lightning-aces --variant bonus --set two_ahead=2", "--variant bonus --set two_ahead=2"),
        ("compare lightning-aces --sweep two_ahead=1..2", "--sweep two_ahead=1..2"),
        ("tune craps --wager field --for field_twelve --edge 2%", "--for field_twelve"),
        ("tune craps --wager field --for field_twelve --edge 0%..6%", "--for field_twelve"),
    ],
)
def test_the_same_value_twice_is_that_value(run, line, again):
    once, twice = run(line), run(f"{line} {again}")
    assert (once.exit_code, twice.exit_code, twice.stdout) == (0, 0, once.stdout)


def test_a_value_that_looks_like_a_flag_is_no_repeat(run):
    assert "no variant is named `--wager`" in run("tree craps --wager pass --variant --wager").stderr


@pytest.mark.parametrize(
    "settings",
    [
        ["field_twelve=2", "field_twelve=3"],
        ["place_pays.6=1", "place_pays.6.0=2"],
        ["place_pays.6=1", "place_pays={4: 2, 5: 2, 6: 2, 8: 2, 9: 2, 10: 2}"],
    ],
)
def test_a_setting_cannot_undo_another(run, settings):
    done = run("analyze craps --wager place_6", *(f"--set={each}" for each in settings))
    assert (done.exit_code, "repeated-flag" in done.stderr) == (2, True)


def test_a_cell_may_follow_its_table():
    settings = {"place_pays": "{4: 2, 5: 2, 6: 2, 8: 2, 9: 2, 10: 2}", "place_pays.6": 1}
    edge = certify.analyze("craps", wagers=["place_6"], settings=settings).wagers["place_6"].house_edge
    assert edge.value == Fraction(6 - 5, 11)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("analyze craps --wager pass --set field_twelve=3", "--set field_twelve has no effect on `pass`"),
        ("tree craps --wager pass --symbolic field_twelve", "--symbolic field_twelve has no effect"),
        ("session lightning-aces --bet 5", "--bet has no effect"),
        ("session perfect-pairs --bankroll 2 --goal 3 --all-variants", None),
        ("session mine.yaml --bankroll 2 --goal 3 --all-variants", "--all-variants has no effect"),
        ("sensitivity perfect-pairs --bias 1%", "--bias has no effect"),
        ("sensitivity perfect-pairs", None),
        ("audit mine.yaml trial.csv --stake 5", "--stake has no effect"),
        ("audit mine.yaml trial.csv --net-of house", "--net-of has no effect"),
        ("tree lightning-aces -o tree.png", "tree.png gets text"),
        ("analyze craps --wager field --set field_twelve=3 --symbolic die.6", None),
        ("analyze lightning-aces --set two_ahead=1.000", "for thousands, write 1000"),
        ("compare lightning-aces --sweep two_ahead=1,5,2,5", "read as the list 1; 5; 2; 5"),
        ("compare lightning-aces --sweep two_ahead=1:10", "a range is FROM..TO"),
        ("compare lightning-aces --sweep two_ahead=100,200,300", None),
    ],
)
def test_an_idle_or_doubtful_flag_gets_a_warning_and_the_answer(run, caplog, line, said):
    Path("mine.yaml").write_text(f"format: 1\ntitle: Mine\n{DIE}\n{ONE_THROW}")
    Path("trial.csv").write_text("result,count\ndone,20\nwon,4\n")
    assert run(line).exit_code == 0
    assert said in caplog.text if said else not caplog.text


@pytest.mark.parametrize("written", ["1200", "1,200", "1 200", "1\u202f200", "1'200", "1_200", "1200.0", "1.200,00"])
def test_a_number_in_a_flag_is_read_as_meant(written):
    assert certify.match("lightning-aces", bankroll=written, goal=1200).bankroll == 1200
    assert certify.horizon("lightning-aces", rounds_per_hour=written).pace.rounds_per_hour == 1200


def test_a_decimal_comma_in_a_flag(run):
    assert certify.match("lightning-aces", bankroll="7,5", goal="7.5").bankroll == Fraction(15, 2)
    assert certify.horizon("lightning-aces", level="97,5 %").level == Fraction(39, 40)
    swept = [
        json.loads(run("compare lightning-aces --format json --sweep", f"two_ahead={values}").stdout)
        for values in ("1,5; 1,000", "1.5,1000")
    ]
    assert swept[0] == swept[1]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("simulate lightning-aces --rounds 1,5", "do not mark off thousands"),
        ("simulate lightning-aces --rounds 100,00", "do not mark off thousands"),
        ("simulate lightning-aces --seed 1,2,3", "do not mark off thousands"),
        ("simulate lightning-aces --rounds 10.000", "write 10000 or 10"),
        ("simulate lightning-aces --rounds 500%", "is not a number"),
        ("session lightning-aces --rounds 1.000", "a decimal point or a thousands point"),
        ("session lightning-aces --rounds 5 --bet 5:1", "is not a number"),
        ("session lightning-aces --bankroll 2 --goal 2.500", "write 2500 or 2.5"),
        ("tune lightning-aces --for two_ahead --edge 1,414%", "a decimal comma or a thousands comma"),
        ("tune lightning-aces --for two_ahead --edge 2:4", "is not a number"),
        ("tune lightning-aces --for two_ahead --edge -1..4%", "only one end is a percentage"),
        ("tune lightning-aces --for two_ahead --edge 2% --within 1:10", "is odds, not a range"),
        ("compare lightning-aces --sweep two_ahead=1%..5%:1", "the step is not"),
        ("removal red-dog --remove 7=1,000", "could mark off thousands"),
    ],
)
def test_a_number_that_could_be_misread_is_refused(run, line, said):
    done = run(line)
    assert (done.exit_code, done.stdout) == (2, "")
    assert said in done.stderr
