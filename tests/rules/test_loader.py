"""Files, `extends` and settings. What the loader refuses inside a file is in mistakes.yaml."""

import random
from fractions import Fraction as F

import pytest

from certify.diagnostics import InputError
from certify.rules.files import bundled
from certify.rules.loader import load, loads
from certify.rules.settings import constants_under, parse_setting

BASE = """\
format: 1
title: Base
assumptions: [One., Two.]
equipment:
  die: {sides: 2, weights: [1, 2]}
options:
  prize: 3:2
  tie: {default: lose, values: [lose, push]}
  doubled: false
  mode: {default: plain, values: [plain, wild]}
variants:
  kind: {tie: push}
tables:
  pays: {1: 0.95, 2: 30 for 1, two pair: 2}
  words: [no, on, 00, 0]
phases:
  throw:
    roll: {dice: 1}
    let: {total: sum(dice)}
    end: thrown
wagers:
  main:
    pays: {thrown: prize}
  side:
    pays: {thrown: tie}
claims:
  edge: {source: A book, printed: 1/2, wager: main, figure: house_edge}
"""


def refusal(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return caught.value.diagnostic


@pytest.fixture
def extended(tmp_path):
    def extend(text):
        (tmp_path / "base.yaml").write_text(BASE)
        (tmp_path / "house").mkdir()
        (tmp_path / "house" / "mine.yaml").write_text(f"extends: ../base.yaml\n{text}")
        return load(tmp_path / "house" / "mine.yaml")

    return extend


def under(**settings):
    return constants_under(loads(BASE), [parse_setting(name, text) for name, text in settings.items()])


def test_yamls_own_readings_are_not_used():
    constants = under()
    assert constants["prize"] == F(3, 2)
    assert constants["pays"] == {1: F(19, 20), 2: 29, "two pair": 2}
    assert constants["words"] == ("no", "on", "00", 0)


def test_a_rule_set_cannot_be_changed():
    rules = loads(BASE)
    with pytest.raises(TypeError):
        rules.tables["pays"][1] = 2
    with pytest.raises(AttributeError):
        rules.title = "Other"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_as_windows_editors_save_them(tmp_path, encoding):
    path = tmp_path / "game.yaml"
    path.write_bytes(BASE.replace("Base", "Dé").replace("\n", "\r\n").encode(encoding))
    rules = load(path)
    assert (rules.name, rules.title) == ("game", "Dé")


def test_a_mistyped_name_gets_the_nearest_game():
    diagnostic = refusal(load, "lightning-crap")
    assert diagnostic.code == "no-such-file"
    assert "`lightning-craps`" in diagnostic.hint


def test_a_folder_is_not_a_rule_set(tmp_path):
    assert refusal(load, tmp_path).code == "no-such-file"


@pytest.mark.parametrize(
    ("text", "code"), [("", "empty"), ("- a", "bad-value"), ("title: A", "missing-key"), ("a: \x00", "bad-yaml")]
)
def test_texts_that_are_not_rule_sets(text, code):
    assert refusal(loads, text).code == code


def test_aliases_cannot_expand_without_bound():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
    assert refusal(loads, f"a0: &a0 [x]\n{levels}").code == "too-large"


def test_a_diagnostic_shows_the_place_the_line_and_a_hint():
    assert str(refusal(loads, BASE.replace("thrown: prize", "thrown: prise"), "game.yaml")).splitlines() == [
        "game.yaml:23:20: error[unknown-name]: nothing is named `prise`",
        "   23 |     pays: {thrown: prise}",
        "      |                    ^^^^^",
        "  hint: did you mean `prize`?",
    ]


def test_a_damaged_file_loads_or_is_refused_with_a_place():
    chance = random.Random(3)
    text = bundled()["lightning-aces"].read_text(encoding="utf-8")
    start, refused = text.index("equipment:"), []
    for _ in range(150):
        at = chance.randrange(start, len(text))
        damaged = text[:at] + chance.choice(["", *"[]{}:,'\"-*&0%\n"]) + text[at + chance.randrange(4) :]
        try:
            loads(damaged)
        except InputError as error:
            refused.append(error.diagnostic)
    assert len(refused) > 50
    assert all(diagnostic.span and diagnostic.hint for diagnostic in refused)


def test_extends_merges_mappings_key_by_key(extended):
    rules = extended("tables: {pays: {2: 5, 3: 7}}\noptions: {tie: {default: push}}")
    assert rules.title == "Base"
    assert rules.tables["pays"] == {1: F(19, 20), 2: 5, "two pair": 2, 3: 7}
    assert (rules.options["tie"].default, rules.options["tie"].values) == (0, (-1, 0))


def test_extends_replaces_lists_equipment_and_phases_whole(extended):
    rules = extended("assumptions: [Three.]\nequipment: {die: {sides: 8}}\nphases: {throw: {end: thrown}}")
    assert rules.assumptions == ("Three.",)
    assert rules.equipment["die"].weights is None
    assert (rules.phases["throw"].action, rules.phases["throw"].lets) == (None, ())


def test_null_removes(extended):
    assert list(extended("wagers: {side: null}").wagers) == ["main"]


def test_claims_are_not_inherited(extended):
    assert list(loads(BASE).claims) == ["edge"]
    assert not extended("title: Mine").claims


def test_a_bundled_game_is_extended_by_name():
    assert loads("extends: lightning-aces\noptions: {two_ahead: 3 to 2}").options["two_ahead"].default == F(3, 2)


def test_a_mistake_is_placed_in_the_file_that_has_it(extended):
    span = refusal(extended, "options: {prize: null}").span
    assert span.source.name.endswith("base.yaml")
    assert span.text == "prize"


def test_files_cannot_extend_each_other(tmp_path):
    (tmp_path / "a.yaml").write_text("extends: b.yaml")
    (tmp_path / "b.yaml").write_text("extends: a.yaml")
    assert refusal(load, tmp_path / "a.yaml").code == "extends-cycle"


def test_extends_takes_no_absolute_path(tmp_path):
    (tmp_path / "base.yaml").write_text(BASE)
    assert refusal(loads, f"extends: {tmp_path / 'base.yaml'}").code == "no-such-file"


def test_options_and_cells_are_set_from_text():
    constants = under(prize="7 to 6", tie="push", words="[0, 00]", **{"pays.2": "95%", "pays.two_pair": "3"})
    assert (constants["prize"], constants["tie"], constants["words"]) == (F(7, 6), 0, (0, "00"))
    assert constants["pays"] == {1: F(19, 20), 2: F(19, 20), "two pair": 3}


@pytest.mark.parametrize(("text", "truth"), [("on", True), ("yes", True), ("no", False), ("true", True)])
def test_a_true_or_false_option_takes_switch_words(text, truth):
    assert under(doubled=text)["doubled"] is truth


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("prise", "2", "unknown-option"),
        ("pays.9", "2", "unknown-option"),
        ("prize.1", "2", "unknown-option"),
        ("prize", "", "no-value"),
        ("prize", "7-6", "bad-setting"),
        ("prize", "[1, 2]", "bad-setting"),
        ("tie", "2", "bad-setting"),
        ("doubled", "1", "bad-setting"),
        ("mode", "wilde", "bad-setting"),
    ],
)
def test_bad_settings(name, text, code):
    assert refusal(lambda: under(**{name: text})).code == code
