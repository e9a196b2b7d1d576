"""Past a limit comes a refusal that names it, within a cap on memory and processor time."""

import os
import resource
import subprocess
import sys

import pytest

import certify
from certify import limits
from certify.render.report.pdf import to_pdf
from tests.runaways import RUNAWAYS, SLOW_RUNAWAYS, game


def capped(*arguments, seconds=30, **variables):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

    command = [sys.executable, "-m", "certify", *map(str, arguments)]
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **variables}
    return subprocess.run(command, preexec_fn=cap, env=environment, capture_output=True, text=True, check=False)


def assert_refused(run, limit):
    assert (run.returncode, run.stdout) == (2, ""), run.stderr
    assert run.stderr.endswith(f"set the environment variable CERTIFY_MAX_{limit}\n")


@pytest.mark.slow
@pytest.mark.parametrize("name", {**RUNAWAYS, **SLOW_RUNAWAYS})
def test_a_runaway_is_refused(name, tmp_path):
    text, limit = {**RUNAWAYS, **SLOW_RUNAWAYS}[name]
    (tmp_path / "runaway.yaml").write_text(text)
    assert_refused(capped("analyze", tmp_path / "runaway.yaml", seconds=30 if name in RUNAWAYS else 120), limit)


def test_a_long_chain_of_files_is_refused(tmp_path):
    for place in range(500):
        (tmp_path / f"{place}.yaml").write_text(f"extends: {place + 1}.yaml")
    assert_refused(capped("analyze", tmp_path / "0.yaml"), "NESTING")


def test_a_ring_of_files_is_refused(tmp_path):
    for name, following in ("ab", "bc", "ca"):
        (tmp_path / f"{name}.yaml").write_text(f"extends: {following}.yaml")
    with pytest.raises(certify.InputError, match=r"c\.yaml:1:10: error\[extends-cycle\]"):
        certify.load(tmp_path / "a.yaml")


def test_the_variable_named_does_raise_the_limit(tmp_path):
    (tmp_path / "large.yaml").write_text(game(pay="10 ** 1200 / 10 ** 1199"))
    assert_refused(capped("analyze", tmp_path / "large.yaml"), "DIGITS")
    assert "-1000.0000%" in capped("analyze", tmp_path / "large.yaml", CERTIFY_MAX_DIGITS="3000").stdout.replace(
        ",", ""
    )


def test_too_much_output_is_neither_printed_nor_saved(tmp_path):
    assert_refused(capped("analyze", "big-six", "--format", "json", CERTIFY_MAX_OUTPUT_BYTES="2000"), "OUTPUT_BYTES")
    assert_refused(
        capped("export", "big-six", "-o", tmp_path / "a.json", CERTIFY_MAX_OUTPUT_BYTES="2000"), "OUTPUT_BYTES"
    )
    assert not list(tmp_path.iterdir())


def test_a_report_of_endless_tables_is_not_laid_out():
    with pytest.raises(certify.InputError, match="CERTIFY_MAX_LAYOUT_ROWS"):
        to_pdf("<tr></tr>" * (limits.LAYOUT_ROWS.most + 1))
