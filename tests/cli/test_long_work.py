import signal
import subprocess
import sys

import pytest

from tests.games import refusal

SHOWDOWN = """
    equipment: {deck: {decks: 1}}
    phases:
      first: {deal: {mine: 2}, goto: flop}
      flop: {deal: {board: BOARD}, goto: second}
      second: {deal: {theirs: 2}, end: done}
    wagers:
      main: {pays: [{when: poker(mine + board) > poker(theirs + board), pay: 1}, {when: otherwise, pay: lose}]}
"""


def test_a_game_too_large_is_refused_with_its_phase():
    problem = refusal(SHOWDOWN.replace("BOARD", "9"))
    assert (problem.code, problem.span.text) == ("too-large", "flop")
    assert "CERTIFY_MAX_BRANCHES" in problem.hint


@pytest.mark.slow
def test_long_work_shows_progress_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "certify", "removal", "caribbean-stud", "--no-cache"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=tmp_path) as run:
        assert any(line.rstrip().endswith("%") for line in run.stderr)
        run.send_signal(signal.SIGINT)
        printed, said = run.communicate()
    assert (run.returncode, printed, said.splitlines()[-1]) == (130, "", "Interrupted.")
