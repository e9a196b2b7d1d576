"""Each way of printing a figure is read as meant, or refused."""

import pytest

import certify
from tests.games import DIE, game

THROW = "source: A leaflet\nphases: {throw: {roll: {face: 1}, end: done}}\nwagers: {main: {pays: {done: lose}}}"


def checks(*pairs):
    claims = [f'  c{at}: {{printed: "{printed}", mean: "{value}"}}' for at, (printed, value) in enumerate(pairs)]
    return certify.check(game(DIE, THROW, "\n".join(["claims:", *claims])))


@pytest.mark.parametrize(
    ("printed", "value", "verdict"),
    [
        ("1,5", "3/2", "exact"),
        ("1,5", "15", "wrong"),
        ("16,67 %", "1/6", "rounded"),
        ("16,66%", "1/6", "wrong"),
        ("0,125", "1/8", "exact"),
        ("−1,41%", "-7/495", "rounded"),
        ("1.234,5", "2469/2", "exact"),
        ("1 234,5", "2469/2", "exact"),
        ("1'234.5", "2469/2", "exact"),
        ("2.598.960", "2598960", "exact"),
        ("2\u202f598\u202f960", "2598960", "exact"),
        ("25,98,960", "2598960", "exact"),
        ("0.166 667", "1/6", "rounded"),
        ("3,744", "3744", "exact"),
        ("3,744", "3745", "wrong"),
        ("1.667", "5/3", "rounded"),
        ("1 in 2,5", "2/5", "exact"),
        ("1 in 649 740", "1/649740", "exact"),
        ("1,5 to 1", "3/2", "exact"),
        ("94.33:1", "283/3", "rounded"),
        ("5,59 billion", "5587000000", "rounded"),
        ("1,5/2", "3/4", "exact"),
        ("4/2,598,960", "1/649740", "exact"),
        ("50/3%", "1/6", "exact"),
        ("1 - 1/36", "35/36", "exact"),
        ("max(1, 2)", "2", "exact"),
    ],
)
def test_read_as_meant(printed, value, verdict):
    assert checks((printed, value))[0].verdict == verdict


@pytest.mark.parametrize(
    ("printed", "value", "said"),
    [
        ("1,667", "5/3", "decimal comma or a thousands comma"),
        ("1,414%", "7/495", "decimal comma or a thousands comma"),
        ("3.744", "3744", "decimal point or a thousands point"),
        ("1,2,3", "123", "neither decimal marks nor thousands"),
        ("1,5 + 2.5", "4", "neither decimal marks nor thousands"),
        ("35-1", "35", "odds, a range or a subtraction"),
        ("2%-3%", "1/40", "odds, a range or a subtraction"),
        ("(1.41%)", "-7/495", "a negative figure"),
        ("1 100/201", "301/201", "cannot read"),
    ],
)
def test_refused_with_the_doubt_named(printed, value, said):
    with pytest.raises(certify.InputError, match=said):
        checks((printed, value))


def test_a_sources_other_figures_settle_its_decimal_mark():
    german = checks(("0,5", "1/2"), ("1,667", "5/3"), ("3.744", "3744"), ("1.234,4", "2469/2"))
    assert [each.verdict for each in german] == ["exact", "rounded", "exact", "wrong"]
    assert german[3].as_printed == "1.234,5"
    english = checks(("0.5", "1/2"), ("1,667", "5/3"), ("3.744", "3744"))
    assert [each.verdict for each in english] == ["exact", "wrong", "wrong"]
    with pytest.raises(certify.InputError, match="decimal comma or a thousands comma"):
        checks(("0,5", "1/2"), ("1,500", "1500"))
