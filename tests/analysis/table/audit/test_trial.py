import json
from fractions import Fraction as F

import openpyxl
import pytest
import xlsxwriter
from click.testing import CliRunner

from certify import InputError
from certify.api.audits import audit
from certify.cli import commands
from tests.games import DIE, game

GAME = game(
    DIE,
    """
    phases:
      play:
        roll: {face: 1}
        cases:
          - {when: face == 6, end: top_face}
          - {when: "face in [4, 5]", end: high}
          - {when: otherwise, end: low}
    wagers:
      main:
        pays:
          - {name: Six, when: face == 6, pay: 7 to 6}
          - {name: Five, when: face == 5, pay: 1 to 1}
          - {name: Four, when: face == 4, pay: push}
          - {name: Seven, when: face == 7, pay: 9 to 1}
          - {name: One to three, when: face <= 3, pay: lose}
      both:
        parts:
          base:
            stake: 1
            pays: [{name: Up, when: face >= 4, pay: 1 to 1}, {name: Down, when: face < 4, pay: lose}]
          extra:
            stake: 1
            pays: [{name: Best, when: face == 6, pay: 4 to 1}, {name: Rest, when: face < 6, pay: lose}]
    """,
)
# Six 2, Five 1, Four 1, One to three 4: a net of 7/3 + 1 - 4.
ALIKE = [
    "result,count\nSix,2\nFive,1\nFour,1\nOne to three,4",
    "Results\n\nPay Line;Times\nTOP_FACE;2\nfive;1\n;\nFour;1\nlow;4\nTotal;8",
    "event,hands\nSix,2\nFive,1\nFour,1\nTotal,8",
    "round,outcome\n1,top face\n2,Six\n3,Five\n4,Four\n5,low\n6,low\n7,LOW\n8,one_to_three",
    "net\n1.17\n7/6\n1\n0\n-1\n-1\n-1\n-1",
    "Bet;House win\n6;-7\n12;(14,00)\n$5;-5\n5;0\n2,5;2,5\n1;1\n1;1\n1;1",
    "net,count\n7/6,2\n1,1\n0,1\n-1,4",
    "rounds,stake,player net\n3,6,20\n5,3,-12",
    "Hands played,8\nStake,3\nPlayer loss,2",
]


@pytest.fixture
def run(tmp_path):
    def run(text, wager="main", **options):
        (path := tmp_path / "trial.csv").write_text(text + "\n", encoding="utf-8")
        return audit(GAME, path, wagers=wager and [wager], **options)

    return run


@pytest.mark.parametrize("text", ALIKE)
def test_every_form_gives_the_same_edge(run, text):
    found = run(text).wagers["main"]
    assert (found.rounds, found.edge.observed, found.house_edge, found.fits) == (8, F(1, 12), F(5, 36), True)


@pytest.mark.parametrize("writer", ["shared strings", "inline strings", "openpyxl"])
def test_a_workbook(tmp_path, writer):
    rows = [["Trial"], [], [None, "Result", None, "Net"], *[[None, "Six", "a & b", 7 / 6]] * 3000]
    rows += [[None, "low", None, -1]] * 1000
    path = tmp_path / "trial.xlsx"
    if writer == "openpyxl":
        book = openpyxl.Workbook()
        sheet = book.create_sheet("Main")
        for row in rows:
            sheet.append(row)
        book.save(path)
    else:
        with xlsxwriter.Workbook(path, {"constant_memory": writer == "inline strings"}) as book:
            sheet = book.add_worksheet("Main")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    found = audit(GAME, path).wagers["main"]
    assert (found.rounds, found.edge.player_net, found.fits) == (4000, 2500, False)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="damaged"):
        audit(GAME, path)


@pytest.mark.parametrize(
    "text",
    [
        "part,line,count\nbase,Up,2\n,Down,1\nextra,Best,1\n,Rest,2",
        "line,count\nUp,2\nDown,1\nextra: Best,1",
        "base,extra\nUp,Best\nUp,Rest\nDown,Rest",
        "result,net\nUp,5\nUp,0\nDown,-2",
        "outcome,net\ntop_face,5\nhigh,0\nlow,-2",
        "outcome\ntop_face\nhigh\nlow",
    ],
)
def test_a_wager_of_several_parts(run, text):
    found = run(text, "both").wagers["both"]
    assert (found.rounds, found.edge.player_net, found.edge.observed, found.fits) == (3, 3, F(-1, 2), True)


def test_a_printed_name_wins_over_an_outcome_in_another_part(tmp_path):
    rows = "Player wins,239\nDealer does not qualify,210\nTie,1\nDealer wins,224\nPlayer folds,326\nstraight,33\n"
    (path := tmp_path / "trial.csv").write_text(f"line,count\n{rows}three of a kind,2\nstraight flush,2\n")
    found = audit("three-card-poker", path, wagers=["ante"]).wagers["ante"]
    assert found.edge.player_net == 2 * (239 - 224) + 210 - 326 + 33 + 2 * 4 + 2 * 5
    assert (found.rounds, found.fits) == (1000, True)


def test_one_part_alone_gives_no_edge(run):
    found = run("line,count\nUp,52\nDown,48", None).wagers["both"]
    assert (found.edge, found.fits) == (None, True)


def test_the_line_that_is_off_is_named(run):
    (table,) = run("line,count\nSix,1150\nFive,970\nFour,970\nlow,2910").wagers["main"].tables
    assert [line.event for line in table.lines if line.off] == ["Six"]


def test_wagers_share_the_level(run):
    text = "wager,rounds,player net\nmain,600,-30\nboth,600,-100"
    assert run(text, None).wagers["main"].p_value == pytest.approx(2 * run(text).p_value)


@pytest.mark.parametrize(
    ("text", "wager", "named"),
    [
        ("result\nSix\nseven\nlow", "main", "row 3: `Seven`"),
        ("net\n1\n-1\n2", "main", "row 4: a net of 2"),
        ("result,net\nFive,1\nFour,1", "main", "row 3: a net of 1 for `Four`"),
        ("rounds,house win\n10,11", "main", "row 2: a net of -11 units in 10 rounds"),
        ("base,extra\nDown,Best", "both", "row 2: `Down` with `Best`"),
    ],
)
def test_an_impossible_result_is_decisive(run, text, wager, named):
    found = run(text, wager, significance="1e-9")
    assert (found.fits, found.p_value, found.wagers[wager].impossible) == (False, 0, (named,))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("result,count\nSix,1\nFiv,2", {}, "`Fiv` in row 3 is not a result(.|\n)*`Five`"),
        ("result,count\nSix,1\nFive,-2", {}, "row 3 is negative"),
        ("result,count\nSix,1.5", {}, "row 2 is not a whole number"),
        ("result,count\nSix,1,000", {}, "row 2 has more cells"),
        ("result,count\nSix,", {}, "row 2 has no count"),
        ("result,count\nSix,0", {}, "no rounds"),
        ("result,count\nSix,5\nTotal,4", {}, "add up to 5"),
        ("result,Anzahl\nSix,10\nFive,12", {}, "may hold counts"),
        ("result\nhigh", {}, "several lines"),
        ("rounds,net win\n10,2", {}, "whose win"),
        ("rounds,player wins\n10,4", {}, "no row of headings"),
        ("rounds,net\n10,2", {}, "whose win"),
        ("rounds,house win\n10,2", {"net_of": "player"}, "--net-of says player"),
        ("rounds;house win\n5000;1.250", {}, "decimal mark or a thousands mark"),
        ("net\n5\n-5\n-5", {}, "--stake"),
        ("net\n1", {"wager": None}, "which wager"),
        ("wager,net\nmian,1", {}, "`mian` in row 2"),
        ("a,b\n1,2", {}, "no row of headings"),
        ("net\n1", {"significance": "95%"}, "--significance"),
        ("net\n1", {"stake": 0}, "--stake"),
    ],
)
def test_bad_input(run, text, options, cause):
    with pytest.raises(InputError, match=cause):
        run(text, **options)


@pytest.mark.parametrize(("net", "status"), [("-14", 0), ("200", 1), ("many", 2)])
def test_exit_status_and_json(tmp_path, net, status):
    (path := tmp_path / "trial.csv").write_text(f"rounds,net win\n1000,{net}\n")
    arguments = ["audit", "craps", str(path), "--wager", "pass", "--net-of", "player", "--format", "json"]
    done = CliRunner().invoke(commands, arguments, catch_exceptions=False)
    assert done.exit_code == status
    if status < 2:
        data = json.loads(done.stdout)
        assert (data["fits"], data["p_values"]) == (not status, "floating point, not exact")
        assert data["wagers"]["pass"]["house_edge"]["exact"] == "7/495"
