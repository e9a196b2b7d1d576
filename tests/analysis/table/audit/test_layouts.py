"""Trials as people lay them out. The sums are worked by hand."""

import pytest

from certify import InputError
from certify.api.audits import audit
from certify.render.terminal.audit_text import audit_text
from tests.games import DIE, game
from tests.sheets.workbooks import write_either, write_workbook

GAME = game(
    DIE,
    """
    phases: {play: {roll: {face: 1}, end: done}}
    wagers:
      main:
        pays:
          - {name: Six, when: face == 6, pay: 3}
          - {name: Five, when: face == 5, pay: push}
          - {name: Miss, when: otherwise, pay: lose}
      total:
        pays:
          - {name: Total 1, when: face == 1, pay: 1}
          - {name: Total 2, when: face == 2, pay: 1}
          - {name: Sum, when: otherwise, pay: lose}
    """,
)
HEAD = "Date|Hands|House win"
DAYS = "Mon|100|10 / Tue|200|40 / Wed|130|20 / Thu|170|30"
COUNTS = "Six|100 / Five|100 / Miss|400"
# In each, the house wins 100 in 600 rounds.
ALIKE = [
    *(f"{HEAD} / {DAYS} / {label}|600|100" for label in ("", "Subtotal", "Total for May", "May total", "GRAND TOTAL:")),
    f"{HEAD} / Total|600|100 / {DAYS}",
    f"{HEAD} / |600|100 / {DAYS}",
    f"{HEAD} / {DAYS} / Total|600|100 / Average|150|25",
    f"{HEAD} / Mon|100|10 / Tue|200|40 / Sub-total|300|50 / Wed|130|20 / Thu|170|30 / Sub-total|300|50 / Total|600|100",
    f"{HEAD} / Mon|100|10 / Tue|200|40 / |300|50 / Wed|130|20 / Thu|170|30 / |300|50 / |600|100",
    f"{HEAD} / Mon|100|10 / |100|20 / |200|40 / Tue|100|20 / |100|10",  # merged dates, and rounds that add up by chance
    f"Pit|{HEAD} / A|Mon|100|10 / A|Tue|500|90 / |Total|600|100",
    "Date|Number of|House / |hands|win / Mon|600|100",
    "Date|Hands|House win|Win % / Mon|600|100|17",
    "Date|Hands|Drop|Average bet|House win / Mon|600|9000|5|500",
    "Row Labels|Sum of Hands|Sum of House win / Mon|100|10 / Tue|500|90 / (blank) / Grand Total|600|100",
    "Row Labels|Count of Round|Sum of Player net / Mon|100|-10 / Tue|500|-90 / Grand Total|600|-100",
    "Row Labels|Sum of Hands|Sum of House win / main|600|100 / total|50|9 / Grand Total|650|109",
    "Side bet|Hands|House win / main|600|100 / total|50|9",
    f"Result|Total / {COUNTS}",
    f"Count of Result / Result|Total / {COUNTS} / Grand Total|600",
    f"Row Labels|Count of Result / {COUNTS} / Grand Total|600",
    "Count of Result|Column Labels / Row Labels|1|2|Grand Total / Six|40|60|100 / Five|50|50|100 / Miss|150|250|400",
    "Row Labels|Count of Net|Sum of Net / Six|100|300 / Five|100|0 / Miss|400|-400",
    f"Result|Count / {COUNTS} / |600",
    "Result|Count / Six|100 / Five|100 / Subtotal|200 / Miss|400 / Total|600",
    "Result|Count / Six|100 / Five|100 / Subtotal|200 / Total|600",
    "Result|Count (expected)|Count (observed) / Six|90|100 / Five|110|100 / Miss|400|400",
    "Day|Result|Count / Mon|Six|100 / |Miss|150 / Mon Total||250 / Tue|Five|100 / |Miss|250 / Tue Total||350",
    "Round|Net / " + " / ".join(f"{n + 1}|{(3, 0, -1, -1, -1, -1)[n % 6]}" for n in range(600)) + " / |-100",
]


def audited(path, wager="main", **options):
    return audit(GAME, path, wagers=[wager], **options).wagers[wager]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("text", ALIKE, ids=lambda text: text[:90])
def test_each_round_counts_once(tmp_path, kind, text):
    found = audited(write_either(tmp_path, kind, text))
    assert (found.rounds, found.edge.player_net, found.fits) == (600, -100, True)


def test_a_wager_or_a_result_may_be_named_like_a_total(tmp_path):
    text = "Wager|Result|Count / Total|Total 1|10 / |Total 2|10 / |Sum|20"
    found = audited(write_either(tmp_path, "csv", text), "total")
    assert (found.rounds, found.edge.player_net) == (40, 0)


def test_the_total_of_a_roll_is_not_a_count(tmp_path):
    assert audited(write_either(tmp_path, "csv", "Result|Total / Six|6 / Miss|2 / Miss|4 / Five|5")).rounds == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEAD} / {DAYS} / Gesamt|600|100", "B6: row 6 is the sum of rows 2 to 5"),
        (f"{HEAD} / {DAYS} / All|600|101", "B6: row 6 is the sum"),
        (f"{HEAD} / May|600|100 / {DAYS}", "B2: row 2 is the sum of rows 3 to 6"),
        ("Hands|House win / 100|10 / 200|40 / 300|50", "A4: row 4 is the sum"),
        (f"{HEAD} / {DAYS} / |430|70", "B6: row 6 has no label"),
        (f"{HEAD} / {DAYS} / Subtotal|500|70", "A6: row 6 is labelled `Subtotal`"),
        (f"{HEAD} / {DAYS} / Total|500|70", "add up to 600"),
        ("Net / -1 / -1 / 3 / -1 / -1 / -1 / -2", "A8: row 8 is the sum"),
        *(
            (f"Month|{name}|House win / May|9000|1200", f"B1: `{name}` is not the amount bet")
            for name in ("Drop", "Buy-in", "Handle")
        ),
        ("Hands|Drop|House win / 600|900|100", "B1: `Drop` shows that the nets are money"),
        ("Hands|Total bet|House win / 600|3000|500", "B1: `Total bet` shows"),
        ("Hands|Bet|House win / 600|3000|500", "B1: `Bet` is as large"),
        ("Stake|5 / Date|Hands|House win / Mon|600|500", "A1: `Stake` shows"),
        ("May|2026 / Drop|900 / Hands|600 / House win|100", "A2: `Drop` shows"),
        ("Month|House win / May|1200", "B2: most nets are not results"),
        ("Hands|House win / 600|41000", "B2: .* looks like money"),
        ("Hands|Player win|Player loss / 600|300|400", "C1: `Player loss` differs"),
        ("Day|Result|Anzahl / a|Six|9 / a|Miss|30 / b|Six|7 / b|Miss|41", "C1: .* may hold counts"),
        ("Day|Result|Total / a|Six|90 / a|Miss|300 / b|Miss|410", "C1: .* may hold counts"),
        ("Net / -1 / 46209 @d-mmm", "A3: the net `46209 shown as a date"),
        ("Hands|House win / 600|0.17 @0%", "B2: .* percentage"),
        ('Hands|House win / 6 @0" K"|1', "A2: the count `6 shown as # K`"),
    ],
)
def test_what_is_unclear_names_the_cell(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        audited(write_either(tmp_path, "csv", text))


def test_an_edge_that_no_play_can_have_is_not_printed(tmp_path):
    found = audit(GAME, write_either(tmp_path, "csv", "Hands|House win / 600|41000"), wagers=["main"], stake=5)
    assert (found.fits, found.wagers["main"].edge) == (False, None)
    assert "observed" not in audit_text(found)


@pytest.mark.parametrize("other", [f"{HEAD} / {DAYS}", "Hands|House win / 600|100"])
def test_a_copy_or_a_summary_on_another_sheet_is_refused(tmp_path, other):
    with pytest.raises(InputError, match=r"`Sheet2`, cell .2: .* count twice"):
        audited(write_workbook(tmp_path / "trial.xlsx", f"{HEAD} / {DAYS}", other))


def test_what_is_hidden_or_not_read_gets_a_warning(tmp_path, caplog):
    def hide(book):
        book["Sheet1"].row_dimensions[3].hidden = True

    sheets = (f"{HEAD}|Void / {DAYS} / |600|100", "Row Labels|Sum of Hands|Sum of House win / May|600|100", "Notes")
    assert audited(write_workbook(tmp_path / "trial.xlsx", *sheets, change=hide)).rounds == 600
    named = ["other rows: row 6", "void: 3", "`Void` in D1", "`Sheet3` is not read", "`Sheet2` is not read"]
    assert [words in message for words, message in zip(named, caplog.messages, strict=True)] == [True] * 5
