"""Which variations are checked, how their findings fold, and how they are acknowledged."""

import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

import certify
from certify.analysis.design.validation import review
from certify.analysis.submission.dossier import assembly
from certify.analysis.wagers.study import Study
from certify.api.validation import validate
from certify.cli import commands
from certify.rules.files import bundled
from tests.games import DIE, LARGEST, game

# Fair at 5 to 1, and each switch adds 1 to the pay.
SWITCHES = """
options: {base: 2, a: false, b: false, c: false, d: false}
phases: {throw: {roll: {die: 1}, end: thrown}}
wagers:
  face_{n}:
    for: {n: [1, 2]}
    pays:
      - {when: die == n, pay: "base + count([a, b, c, d], true)"}
      - {when: otherwise, pay: lose}
""".replace("die", "top")


def of(validation, code):
    return [finding for finding in validation.findings if finding.code == code]


def refusal(*pieces):
    with pytest.raises(certify.InputError) as caught:
        validate(game(*pieces))
    return caught.value.diagnostic


def test_every_combination_is_checked():
    validation = validate(game(DIE, SWITCHES))
    assert (validation.coverage.checked, validation.coverage.complete) == (16, True)
    (advantage,), (fair,) = of(validation, "player-advantage"), of(validation, "no-edge")
    assert advantage.variations == ("`a` = true, `b` = true, `c` = true and `d` = true",)
    assert (advantage.wagers, advantage.figure.value) == (("face_1", "face_2"), Fraction(-1, 6))
    assert len(fair.variations) == 4


def test_a_variant_is_combined_with_the_options_that_it_leaves_alone():
    validation = validate(game(DIE, SWITCHES, "variants: {lean: {base: 1, a: false}}"))
    lean = [each for each in validation.variations if each.variant == "lean"]
    assert (len(lean), validation.coverage.checked) == (8, 24)
    assert not any("a" in each.settings for each in lean)


def test_one_cause_is_one_finding():
    (finding,) = of(validate(game(DIE, SWITCHES), settings={"base": 6}), "player-advantage")
    assert (len(finding.variations), finding.figure.value) == (16, Fraction(-1, 6))
    assert "rises to 83.3333%" in finding.detail


def test_too_many_combinations_are_covered_from_the_smallest(monkeypatch):
    monkeypatch.setattr(review, "_WORK", 0)
    coverage = validate(game(DIE, SWITCHES)).coverage
    assert (coverage.checked, coverage.complete, coverage.at_once) == (5, False, 1)
    assert "The first left out is `a` = true and `b` = true." in coverage.statement
    monkeypatch.setattr(review, "_WORK", 2700)
    validation = validate(game(DIE, SWITCHES))
    sizes = [len(each.settings) for each in validation.variations]
    assert sizes[:11] == [0, *[1] * 4, *[2] * 6]
    assert f"every pair of them, and the first {sizes.count(3)} combinations of 3" in validation.coverage.statement
    assert validate(game(DIE, SWITCHES), exhaustive=True).coverage.checked == 16


# Wins on a roll of 1. Only `rich` on five sides favours the player: 4.5/5 - 4/5 = 1/10.
TABLES = """
equipment: {die: {sides: sides}}
options: {sides: {default: 8, values: [8, 6, 5]}, tries: {default: 1, values: [1, 0]}, pay: 3}
variants: {lean: {pay: 2}, rich: {pay: 4.5}}
phases: {throw: {roll: {d: 1}, let: {won: d <= tries}, end: thrown}}
wagers: {main: {pays: [{when: won, pay: pay}, {when: otherwise, pay: lose}]}}
"""


def test_a_change_of_pays_is_checked_when_no_more_solves_are_allowed(monkeypatch):
    monkeypatch.setattr("certify.engines.chain.solved._A_NODE", 100_000)
    monkeypatch.setattr(review, "_WORK", 100_000)
    validation = validate(game(TABLES))
    (finding,) = of(validation, "player-advantage")
    assert (finding.variations, finding.figure.value) == (("variant `rich` with `sides` = 5",), Fraction(-1, 10))
    # Three pay tables on each of the four games that one option alone gives; two games need both options.
    assert (validation.coverage.checked, validation.coverage.complete, validation.verdict) == (12, False, "failed")


def test_the_report_checks_combinations_too(tmp_path):
    certify.report(game(TABLES), tmp_path / "report.html")
    assert "favours the player by 10.0000%" in (tmp_path / "report.html").read_text()


def test_stopping_short_is_incomplete_everywhere(monkeypatch, tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text("format: 1\ntitle: T\n" + TABLES.replace("4.5", "3.5"))
    whole = validate(path)
    assert (whole.verdict, whole.passed, whole.coverage.checked) == ("passed", True, 18)
    monkeypatch.setattr(review, "_WORK", 0)
    monkeypatch.setattr(assembly, "_WORK", 0)
    text = CliRunner().invoke(commands, ["validate", str(path)])
    assert (text.exit_code, text.stdout.splitlines()[-1]) == (0, "Incomplete: no findings in what was checked.")
    data = json.loads(CliRunner().invoke(commands, ["validate", str(path), "--format", "json"]).stdout)
    assert (data["verdict"], data["passed"]) == ("incomplete", False)
    certify.report(path, tmp_path / "report.html")
    assert "The search for findings is incomplete" in (tmp_path / "report.html").read_text()


def test_a_search_that_is_cut_short_is_incomplete(monkeypatch):
    rules = game(
        DIE,
        """
        options: {limit: 50}
        phases: {throw: {roll: {d: 1}, end: thrown}}
        wagers: {main: {pays: [{when: d == 6, pay: "min(4, limit)"}, {when: otherwise, pay: lose}]}}
        """,
    )
    monkeypatch.setattr(review, "_WORK", 0)
    validation = validate(rules)
    assert (validation.coverage.complete, validation.verdict, validation.passed) == (True, "incomplete", False)
    assert "whether option `limit` changes anything" in validation.skipped


@pytest.mark.slow
def test_the_cases_of_a_tabulated_game_are_settled_only_if_play_shows_them():
    assert validate("three-card-poker").verdict == "passed"
    text = bundled()["three-card-poker"].read_text().partition("\nclaims:")[0]
    never = "      - {when: poker3(dealer).top > 14, end: tie}\n      - {when: not qualifies"
    validation = validate(certify.loads(text.replace("      - {when: not qualifies", never)))
    assert validation.verdict == "incomplete"
    assert validation.skipped == ("whether every case of phase `showdown` is reached",)


def test_settings_and_wagers_narrow_it():
    validation = validate(game(DIE, SWITCHES), settings={"a": False, "b": False}, wagers=["face_2"])
    assert (validation.coverage.checked, validation.passed) == (4, True)
    assert "options that change nothing" in validation.not_checked
    with pytest.raises(certify.InputError, match="did you mean `face_"):
        validate(game(DIE, SWITCHES), wagers=["face_3"])


def test_a_gap_that_two_options_open_names_them():
    problem = refusal(DIE, SWITCHES.replace("otherwise", '"top != n and not (b and d)"'))
    assert problem.code == "gap"
    assert problem.notes[-1] == "under `b` = true and `d` = true (--set b=true --set d=true)"


def test_a_strategy_must_be_playable_under_every_variation():
    rules = """
    options: {may_quit: true}
    phases:
      throw: {roll: {d: 1}, goto: decide}
      decide: {choose: {action: {stay: true, quit: may_quit}}, end: done}
    wagers: {main: {pays: {done: -1/2 if action == 'quit' else -1}}}
    strategies: {timid: {action: "'quit'"}}
    """
    problem = refusal(DIE, rules)
    assert problem.code == "forbidden-choice"
    assert problem.notes[-2:] == ("playing strategy `timid`", "under `may_quit` = false (--set may_quit=false)")


def test_a_claim_must_be_computable():
    assert (
        refusal(DIE, SWITCHES, "claims: {x: {source: S, printed: 1, mean: 1 / (top - 3)}}").code == "division-by-zero"
    )


PROMOTION = SWITCHES.replace("base: 2", "base: 0") + "variants: {promo: {base: 6}, slip: {base: 7}}"


def acknowledged(entry):
    return validate(game(DIE, PROMOTION, f"acknowledged: [{{finding: player-advantage, reason: Meant, {entry}}}]"))


def test_an_acknowledgement_covers_only_what_it_names():
    def failing(validation):
        return [(each.wagers, each.variations[0]) for each in validation.findings if each.fails]

    assert failing(acknowledged("variant: promo")) == [(("face_1", "face_2"), "slip")]
    assert failing(acknowledged("wager: face_1")) == [(("face_2",), "promo"), (("face_2",), "slip")]
    whole = acknowledged("wager: 'face_{n}', variant: [promo, slip]")
    assert whole.passed
    assert [each.reason for each in of(whole, "player-advantage")] == ["Meant", "Meant"]


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ("finding: no-edg", "unknown-finding"),
        ("finding: cross-check-failed", "unknown-finding"),
        ("finding: no-edge, wager: face_3", "unknown-wager"),
        ("finding: no-edge, variant: promo", "unknown-variant"),
    ],
)
def test_an_acknowledgement_must_name_what_exists(entry, code):
    problem = refusal(DIE, SWITCHES, f"acknowledged: [{{{entry}, reason: Meant}}]")
    assert (problem.code, problem.span.line) == (code, 14)


def test_an_acknowledgement_that_matches_nothing_is_reported():
    rules = game(DIE, SWITCHES, "acknowledged: [{finding: rarer-pays-less, reason: Meant}]")
    assert len(of(validate(rules), "acknowledgement-unused")) == 1
    assert not of(validate(rules, wagers=["face_1"]), "acknowledgement-unused")


def test_an_inherited_acknowledgement_may_outlive_its_wager():
    rules = certify.loads("format: 1\ntitle: T\nextends: lightning-craps\nwagers: {'odds_{point}': null}")
    assert not of(validate(rules), "acknowledgement-unused")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["lightning-craps"], 1), (["lightning-craps", "--variant", "bar_12"], 0), (["keno", "--set", "fe=1"], 2)],
)
def test_exit_status(arguments, status):
    assert CliRunner().invoke(commands, ["validate", *arguments]).exit_code == status


def test_json():
    data = json.loads(CliRunner().invoke(commands, ["validate", "lightning-craps", "--format", "json"]).stdout)
    first = data["findings"][0]
    assert (data["passed"], first["code"], first["figure"]["exact"]) == (False, "player-advantage", "-7/495")
    assert set(first["place"]) == {"file", "line", "column"}
    assert [each["variant"] for each in data["variations"]] == [None, "bar_12"]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in bundled() if not name.startswith(("lightning", *LARGEST))])
def test_a_bundled_game_leaves_nothing_unexplained(name):
    study = Study(certify.load(name))
    validation = review.validate(study)
    # Tabulated deals and splits are too costly for every combination, and their cases cannot be walked.
    if all(study.solve(bet).plan.graph for bet in study.select()):
        assert validation.coverage.complete
    assert [each.headline for each in validation.findings if each.reason is None] == []
