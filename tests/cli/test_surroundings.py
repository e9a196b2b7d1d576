"""The program in a real process, where its output or its start goes wrong."""

import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
FULL = Path("/dev/full")

# Ctrl-C comes as a module loads, and the module turns it into an error of its own, as numpy may.
CTRL_C = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Finder:
    def find_spec(self, name, *_):
        if name == MODULE:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError(name)
sys.meta_path.insert(0, Finder())
from certify.cli import main
main()
"""


def run(*arguments, **setup):
    setup = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **setup}
    return subprocess.run([sys.executable, "-m", "certify", *arguments], check=False, **setup)


@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", [["schema"], ["--version"], ["schema", "--help"]])
def test_a_full_disk_is_one_line_and_status_2(arguments):
    with FULL.open("w") as full:
        done = run(*arguments, stdout=full, text=True)
        assert run(*arguments, stdout=full, stderr=full).returncode == 2
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "No space left" in done.stderr


@posix
def test_a_closed_pipe_is_quiet_and_is_no_failed_check():
    reader, writer = os.pipe()
    os.close(reader)
    done = run("schema", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.parametrize("module", ["click", "yaml"])
def test_ctrl_c_during_start_up(module):
    script = CTRL_C.replace("MODULE", repr(module))
    done = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "Interrupted.\n")


def test_an_svg_does_not_depend_on_the_encoding_of_stdout(tmp_path):
    (tmp_path / "game.yaml").write_text("extends: lightning-aces\ntitle: Dés ♠ 骰", encoding="utf-8")
    done = run("tree", tmp_path / "game.yaml", "--format", "svg", env={**os.environ, "PYTHONIOENCODING": "cp1252"})
    assert "Dés ♠ 骰" in "".join(ElementTree.fromstring(done.stdout).itertext())
