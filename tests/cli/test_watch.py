import json
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager

BASE = """
format: 1
title: One Six
equipment: {die: {sides: 6}}
options: {prize: 4 to 1}
phases: {throw: {roll: {face: 1}, end: thrown}}
wagers: {main: {pays: [{when: face == 6, pay: prize}, {when: otherwise, pay: lose}]}}
"""


@contextmanager
def watching(path, *flags):
    """Gives a function that returns what is printed up to the next wait."""
    command = [sys.executable, "-m", "certify", "analyze", str(path), "--watch", *flags]

    def listen():  # a shell's background job ignores Ctrl-C, and so would its children
        signal.signal(signal.SIGINT, signal.default_int_handler)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, preexec_fn=listen, **pipes) as process:
        stuck = threading.Timer(60, process.kill)
        stuck.start()

        def printed():
            lines = []
            while (line := process.stdout.readline()) and not line.startswith("Watching"):
                lines.append(" ".join(line.split()))
            return "\n".join(lines)

        try:
            yield printed
        finally:
            process.send_signal(signal.SIGINT)
            status = process.wait()
            stuck.cancel()
    assert status == 0


def test_each_save_shows_the_figures_and_the_change(tmp_path):
    base, mine = tmp_path / "base.yaml", tmp_path / "mine.yaml"
    base.write_text(BASE)
    mine.write_text("extends: base.yaml")
    with watching(mine) as printed:
        assert "16.6667% 1/6" in (first := printed()) and "changed" not in first
        base.write_text(BASE.replace("4 to 1", "5 to 1"))
        assert "main house edge 16.6667% 0.0000% -16.6667%" in printed()
        mine.write_text("extends: base.yaml\noptoins: {}")
        assert "did you mean `options`?" in printed()
        draft = tmp_path / "draft"
        draft.write_text("extends: base.yaml\noptions: {prize: 3}\nwagers: {side: {pays: {thrown: lose}}}")
        draft.replace(mine)
        after = printed()
        assert "main house edge 0.0000% 33.3333% +33.3333%" in after and "side house edge 100.0000% new" in after
        mine.touch()
        assert "No edge, variance, frequency or length has changed." in printed()


def test_a_file_that_starts_broken_is_watched_too(tmp_path):
    base, mine = tmp_path / "base.yaml", tmp_path / "mine.yaml"
    base.write_text(BASE + "titel: Oops")
    mine.write_text("extends: base.yaml")
    with watching(mine, "--format", "json") as printed:
        assert "unknown-key" in printed()
        base.write_text(BASE)
        assert json.loads(printed().partition("---\n")[2])["changes"] is None
        base.write_text(BASE.replace("4 to 1", "2 to 1"))
        edge = json.loads(printed().partition("---\n")[2])["changes"][0]
        assert (edge["figure"], edge["before"]["exact"], edge["after"]["exact"]) == ("house_edge", "1/6", "1/2")
