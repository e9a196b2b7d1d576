import csv
import json
import shutil
import subprocess
from fractions import Fraction

import openpyxl
import pytest

import certify
from certify.api.exports import export
from tests.games import DIE, game

RULES = game(
    DIE,
    """
    phases:
      throw: {roll: {x: 1}, end: done}
      look: {roll: {x: 1}, goto: decide}
      decide: {choose: {action: [stay, raise]}, end: done}
    wagers:
      single:
        title: "=HYPERLINK(1)"
        pays:
          - {name: "=1+1", when: x == 1, pay: 7/6}
          - {name: "@two", when: x == 2, pay: 19/20}
          - {name: "<r>x</r>", when: x == 3, pay: -1/2}
          - {name: Four, when: x == 4, pay: 1}
          - {name: Five, when: x == 5, pay: push}
          - {name: Total, when: otherwise, pay: lose}
      hedged:
        parts:
          high: {stake: 2, pays: [{name: High, when: x > 4, pay: 2}, {name: Not high, when: otherwise, pay: lose}]}
          odd: {stake: 1, pays: [{name: Odd, when: x % 2 == 1, pay: 1}, {name: Even, when: otherwise, pay: lose}]}
      chosen:
        start: look
        parts:
          ante: {stake: 1, pays: [{name: Win, when: x > 4, pay: 1}, {name: Loss, when: otherwise, pay: lose}]}
          extra:
            raise: x if action == 'raise' else 0
            pays: [{name: Big win, when: x > 4, pay: 1/9}, {name: Big loss, when: otherwise, pay: lose}]
    """,
)


def opened(tmp_path, rules=RULES, **how):
    export(rules, tmp_path / "pays.xlsx")
    return openpyxl.load_workbook(tmp_path / "pays.xlsx", **how)


def beside(sheet, label, columns=1):
    return next(cell for row in sheet.iter_rows() for cell in row if cell.value == label).offset(column=columns)


def words(sheet):
    return " ".join(str(value) for row in sheet.values for value in row if value)


def test_figures_are_formulas_stored_with_their_results(tmp_path):
    formulas, results = opened(tmp_path)["hedged"], opened(tmp_path, data_only=True)["hedged"]
    # Faces 1 to 6 net -1, -3, -1, -3, 5 and 3.
    for name, value in {"House edge": 0, "Variance": 9, "Standard deviation": 3, "Hit frequency": 1 / 3}.items():
        assert beside(formulas, name).data_type == "f"
        assert beside(results, name).value == pytest.approx(value)
    assert beside(results, "Hit frequency", 2).value == "1/3"


def test_it_says_where_play_is_held_fixed(tmp_path):
    book = opened(tmp_path, data_only=True)
    assert [sheet.title for sheet in book if "Held fixed" in words(sheet)] == ["Summary", "chosen"]


def test_names_stay_text(tmp_path):
    book = opened(tmp_path)
    assert {beside(book["single"], name, 0).data_type for name in ("=1+1", "@two", "=HYPERLINK(1)")} == {"s"}
    assert beside(book["Summary"], "=HYPERLINK(1)", 0).data_type == "s"
    export(RULES, tmp_path / "pays.csv")
    rows = list(csv.DictReader((tmp_path / "pays.csv").read_text().splitlines()))
    assert [(row["line"], row["pays"]) for row in rows[:2]] == [("'=1+1", "7 to 6"), ("'@two", "19 to 20")]
    for name in ("pays.csv", "pays.xlsx"):
        assert certify.analyze(RULES, pays=tmp_path / name).wagers == certify.analyze(RULES).wagers


def test_sheet_names_are_legal_and_unique(tmp_path):
    ids = ["summary", "History", "a/b", "a:b", "it's", "x" * 40, "x" * 41, "win", "WIN", "[]"]
    wagers = "\n".join(f'  "{id}": {{pays: {{done: {pay}}}}}' for pay, id in enumerate(ids))
    rules = game(DIE, "phases: {throw: {roll: {x: 1}, end: done}}", f"wagers:\n{wagers}")
    names = opened(tmp_path, rules).sheetnames
    assert len({name.lower() for name in names} - {"history"}) == len(ids) + 1
    assert all(len(name) <= 31 and not set(name) & set("[]:*?/\\'") for name in names)
    assert certify.analyze(rules, pays=tmp_path / "pays.xlsx").wagers == certify.analyze(rules).wagers


def test_a_count_too_long_for_a_float_keeps_every_digit(tmp_path):
    rules = game("""
        equipment: {coin: {faces: [0, 1]}}
        phases: {throw: {roll: {x: 64}, end: done}}
        wagers: {main: {pays: [{name: All, when: sum(x) == 64, pay: 1}, {name: Not all, when: otherwise, pay: lose}]}}
    """)
    sheet = opened(tmp_path, rules, data_only=True)["main"]
    assert beside(sheet, "Not all", 3).value == f"{2**64 - 1:,}"
    assert beside(sheet, "All", 4).value == pytest.approx(2**-64, abs=0)
    assert "keep 15 digits" in words(sheet)


def test_json_is_exact(tmp_path):
    export(RULES, tmp_path / "pays.json", wagers=["single"])
    wager = json.loads((tmp_path / "pays.json").read_text())["wagers"]["single"]
    assert [line["pay"]["exact"] for line in wager["pay_sheet"]] == ["7/6", "19/20", "-1/2", "1", "0", "-1"]
    assert Fraction(wager["house_edge"]["exact"]) == -Fraction(70 + 57 - 30, 360)


def test_no_file_is_written_or_lost_by_mistake(tmp_path):
    with pytest.raises(certify.InputError, match="cannot tell what to write"):
        export(RULES, tmp_path / "pays.xls")
    with pytest.raises(certify.InputError, match="would replace the pay sheet"):
        export(RULES, tmp_path / "pays.csv", pays=tmp_path / "pays.csv")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_agrees_with_the_engine_after_pays_change(tmp_path):
    book = opened(tmp_path)
    changes = {
        "single": {"@two": "3:2", "Four": "Lose 1/4", "Five": "30 for 1"},
        "hedged": {"High": 0.5, "Even": "Push"},
        "chosen": {"Big win": "7/6", "Win": "Even money"},  # best play stays as it is
    }
    for wager, pays in changes.items():
        for line, pay in pays.items():
            beside(book[wager], line).value = pay
    book.save(tmp_path / "changed.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "done", "changed.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    done = openpyxl.load_workbook(tmp_path / "done/changed.xlsx", data_only=True)
    analysis = certify.analyze(RULES, pays=tmp_path / "done/changed.xlsx")
    assert analysis.wagers["single"].expected_net.value == Fraction(14 + 18 - 6 - 3 + 348 - 12, 72)
    for row, (id, wager) in enumerate(analysis.wagers.items(), 5):
        for name in ("House edge", "Return to player", "Element of risk", "Hit frequency", "Push frequency"):
            exact = getattr(wager, name.lower().replace(" ", "_")).value
            assert beside(done[id], name).value == pytest.approx(float(exact), abs=1e-12), (id, name)
        assert beside(done[id], "Standard deviation").value == pytest.approx(float(wager.variance.value) ** 0.5)
        assert beside(done[id], "Pays are").value.startswith("Changed")
        assert done["Summary"].cell(row, 2).value == pytest.approx(float(wager.house_edge.value))
