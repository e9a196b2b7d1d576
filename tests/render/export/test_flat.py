import csv
from fractions import Fraction

import pytest

import certify
from tests.games import DIE, game

GAME = game(
    DIE,
    """
    phases:
      play: {roll: {x: 1}, end: done}
    wagers:
      main:
        pays:
          - {name: "1-2", when: x < 3, pay: 7 to 6}
          - {name: "May 3", when: x == 3, pay: push}
          - {name: "4", when: x == 4, pay: 1}
          - {name: Others, when: otherwise, pay: lose}
    """,
)


def exported(rules, path, **options):
    certify.export(rules, path, **options)
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_form_for_excel_has_nothing_that_looks_like_a_date(tmp_path, caplog):
    plain, safe = exported(GAME, tmp_path / "plain.csv"), exported(GAME, tmp_path / "safe.csv", excel=True)
    assert list(plain[0]) == list(safe[0])
    assert [Fraction(row["exact return"]) * 18 for row in plain] == [7, 0, 3, -6]
    assert [row["exact return"] for row in safe] == ["7 over 18", "0", "1 over 6", "minus 1 over 3"]
    assert [row["line"] for row in safe] == ["'1-2", "'May 3", "4", "Others"]
    assert certify.analyze(GAME, pays=tmp_path / "safe.csv").wagers == certify.analyze(GAME).wagers
    assert caplog.messages == []


def test_a_long_count_is_text(tmp_path):
    rules = game(
        "equipment: {die: {sides: 1000}}",
        """
        phases:
          a: {roll: {a: 1}, cases: [{when: a == 1, goto: b}, {when: otherwise, end: miss}]}
          b: {roll: {b: 1}, cases: [{when: b == 1, goto: c}, {when: otherwise, end: miss}]}
          c: {roll: {c: 1}, cases: [{when: c == 1, goto: d}, {when: otherwise, end: miss}]}
          d: {roll: {d: 1}, cases: [{when: d == 1, end: hit}, {when: otherwise, end: miss}]}
        wagers: {main: {pays: {hit: 9, miss: lose}}}
        """,
    )
    hit, miss = exported(rules, tmp_path / "safe.csv", excel=True)
    assert (hit["combinations"], miss["combinations"]) == ("1", f"{1000**4 - 1} ways")


def test_json_has_no_form_for_excel(tmp_path):
    with pytest.raises(certify.InputError, match="--excel"):
        certify.export(GAME, tmp_path / "pays.json", excel=True)
