import io
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import zlib
from pathlib import Path

import pypdf
import pytest
from click.testing import CliRunner
from pypdf.generic import StreamObject

from certify.cli import commands
from certify.diagnostics import InputError
from certify.limits import REPORT_BYTES
from certify.rules import files
from certify.verification import simulated
from certify.verification.verifier import verify_pdf
from tests.verification.reports import GAME, Forgery, failed, genuine, stored, without_pango, written

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def results(found):
    return {check.name: check.result for check in found.checks}


def test_a_report_verifies_with_no_pango_no_cache_no_other_rule_set_and_no_network(tmp_path, monkeypatch):
    (tmp_path / "r.pdf").write_bytes(genuine())
    monkeypatch.setitem(sys.modules, "weasyprint", None)
    for module, name in [(files, "bundled"), (files, "read_source"), (socket, "socket")]:
        monkeypatch.setattr(module, name, None)
    done = run("verify", tmp_path / "r.pdf", "--format", "json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["verified"]) == (0, True)
    assert (
        [check["name"] for check in found["checks"] if check["result"] != "passed"] == found["skipped"] == ["Drawing"]
    )
    assert [(each["wager"], each["house_edge"]["exact"]) for each in found["edges"]] == [
        ("six", "1/6"),
        ("low", "1/12"),
    ]
    assert "Literal interpreter" in [check["name"] for check in found["checks"]]


@pytest.mark.slow
def test_a_report_verifies_whole_where_it_can_be_laid_out_again(tmp_path):
    (tmp_path / "r.pdf").write_bytes(genuine())
    done = run("verify", tmp_path / "r.pdf")
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, "Verified.")
    assert "Drawing: passed" in done.stdout


@pytest.mark.slow
def test_the_verdict_names_what_was_skipped(tmp_path, monkeypatch):
    (tmp_path / "r.pdf").write_bytes(stored("point"))
    monkeypatch.setattr(simulated, "_SHORT", 0)
    with without_pango():
        done = run("verify", tmp_path / "r.pdf")
        assert run("verify", tmp_path / "r.pdf", "--redraw").exit_code == 2
    verdict = "Verified in part. Skipped: Simulation (see --rerun); Drawing."
    assert (done.exit_code, done.stdout.splitlines()[-1]) == (0, verdict)


def test_the_results_are_what_analyze_prints(tmp_path):
    (tmp_path / "sixes.yaml").write_text(GAME)
    attached = pypdf.PdfReader(io.BytesIO(genuine())).attachments
    assert attached["results.json"] == [run("analyze", tmp_path / "sixes.yaml", "--format", "json").stdout_bytes]
    assert attached["sixes.yaml"] == [GAME.encode()]


def test_a_difference_is_named_with_status_1(tmp_path):
    (tmp_path / "r.pdf").write_bytes(Forgery(genuine()).retype(2, "16.6667%", "16.6661%").mended())
    with without_pango():
        done = run("verify", tmp_path / "r.pdf")
    assert done.exit_code == 1
    assert re.search(r"computed again.*\n +Six +16.6667% +1/6\n +Low +8.3333% +1/12\n\nNOT VERIFIED", done.stdout)
    assert 'page 2: Summary / Six / House advantage differs: reads "16.6661%", should read "16.6667%"' in done.stdout


@pytest.mark.slow
def test_a_report_carries_all_that_it_was_made_from(tmp_path, monkeypatch):
    made = tmp_path / "made"
    (made / "base").mkdir(parents=True)
    (made / "base/sixes.yaml").write_text(GAME)
    (made / "sixes.yaml").write_text("extends: base/sixes.yaml\ntitle: 'Sixes (שש 6) ﬁne Ünï'\n")
    (made / "pays.csv").write_text("wager,line,pay\nlow,Low,3 to 2\nlow,High,lose\n")
    (made / "house.yaml").write_text(
        "format: 1\ntitle: House\nrequirements: {edge: {figure: house_edge, at_most: 20%}}"
    )
    asked = {"settings": {"prize": "9 to 2"}, "pays": made / "pays.csv", "profiles": [made / "house.yaml"]}
    pdf = written(made / "sixes.yaml", tmp_path / "r.pdf", **asked, simulate=2000, seed=5, client="Casino", paper="a4")
    shutil.rmtree(made)
    monkeypatch.setattr(files, "bundled", None)
    reader = pypdf.PdfReader(io.BytesIO(pdf))
    assert {"sixes.yaml", "sixes-2.yaml", "pays.csv", "house.yaml"} < set(reader.attachments)
    assert not any(str(tmp_path).encode() in content for (content,) in reader.attachments.values())
    assert round(reader.pages[0].mediabox.width) == 595
    assert "Prepared for Casino" in reader.pages[0].extract_text()
    found = verify_pdf(pdf)
    assert (failed(found), results(found)["Simulation"]) == ([], "passed")
    monkeypatch.setattr(simulated, "_SHORT", 0)
    found = verify_pdf(pdf)
    assert (failed(found), results(found)["Simulation"]) == ([], "not checked")
    assert "Results" in failed(
        verify_pdf(Forgery(pdf).edit("figures.json", '"unanswered": 0', '"unanswered": 1').mended(), rerun=True)
    )


@pytest.mark.slow
def test_an_attachment_cannot_extend_a_file(tmp_path):
    (tmp_path / "outside.yaml").write_text(GAME)
    for name in (os.path.relpath(tmp_path / "outside.yaml"), "craps"):
        with pytest.raises(InputError, match="not among the files given"):
            verify_pdf(Forgery(genuine()).write("sixes.yaml", f"extends: {name}\n").mended())


def blank(password=None):
    writer, output = pypdf.PdfWriter(), io.BytesIO()
    writer.add_blank_page(100, 100)
    if password:
        writer.encrypt(password)
    writer.write(output)
    return output.getvalue()


def bomb():
    forgery = Forgery(genuine())
    StreamObject.set_data(forgery._stream("results.json"), zlib.compress(bytes(20_000_000)))
    return forgery.pdf()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: b"", "not-a-report"),
        (blank, "not-a-report"),
        (lambda: blank("secret"), "not-a-report"),
        (lambda: genuine()[:40_000], "bad-report"),
        (lambda: genuine()[:2000] + bytes(3000) + genuine()[5000:], "bad-report"),
        (lambda: Forgery(genuine()).write("settings.json", "[" * 100_000).mended(), "bad-report"),
        (lambda: Forgery(genuine()).edit("settings.json", '"name": "', '"name": "../').mended(), "bad-report"),
        (lambda: Forgery(genuine()).mended(format=2), "unknown-format"),
        (lambda: Forgery(genuine()).mended(version="0.2.0, and approved"), "bad-report"),
        (bomb, "too-large"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused(tmp_path, monkeypatch, content, code):
    monkeypatch.setattr(REPORT_BYTES, "most", 10_000_000)
    (tmp_path / "r.pdf").write_bytes(content())
    done = run("verify", tmp_path / "r.pdf")
    assert (done.exit_code, done.stdout) == (2, "")
    assert f"error[{code}]" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("game", ["lightning-craps", "lightning-aces", "sic-bo", "three-card-poker"])
def test_real_reports_verify(tmp_path, monkeypatch, game):
    pdf = written(game, tmp_path / "r.pdf", paper="a4", profiles=["maryland"])
    monkeypatch.setattr(files, "bundled", None)  # the claims of Lightning Craps refer to another bundled game
    assert verify_pdf(pdf).differences == ()


@pytest.mark.slow
def test_another_process_in_another_folder_writes_the_same_bytes(tmp_path):
    (tmp_path / "sixes.yaml").write_text(GAME)
    pdf, command = genuine(), [sys.executable, "-m", "certify", "report", "sixes.yaml", "--date", "2025-03-01"]
    subprocess.run(command, cwd=tmp_path, check=True, env=os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": str(ROOT)})
    assert (tmp_path / "sixes.pdf").read_bytes() == pdf


@pytest.mark.slow
def test_a_rerun_with_nothing_to_play_is_told(caplog):
    verify_pdf(genuine(), rerun=True)
    assert "--rerun has no effect" in caplog.text
