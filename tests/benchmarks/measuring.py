"""Times programs, each run in a fresh process, and reads their answers as exact fractions."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
_SECONDS_OF_REPEATS = 1.5


class Failure(Exception):
    """A program failed, or gave a wrong result."""


class Unfinished(Failure):
    """A program ran out of time, or refused its work as too large."""


class Run(NamedTuple):
    seconds: float
    megabytes: float  # of the largest process
    printed: str

    def json(self):
        return json.loads(self.printed)

    def answers(self):
        """Of a script that prints a name, a tab and a number on each line."""
        lines = (line.split("\t") for line in self.printed.splitlines() if "\t" in line)
        return {name: Fraction(number) for name, number in lines}

    def figure(self, wager, name):
        return Fraction(self.json()["wagers"][wager][name]["exact"])


@dataclass(frozen=True)
class Bench:
    folder: Path  # where programs run and leave their files
    most_runs: int

    def once(self, *arguments, patience=0, cores=0):
        """Runs Python with these arguments."""
        record = self.folder / "stopwatch.txt"
        stopwatch = [sys.executable, "-S", HERE / "stopwatch.py", record, patience, cores]
        done = subprocess.run(
            [str(word) for word in (*stopwatch, sys.executable, *arguments)],
            cwd=self.folder,
            env={**os.environ, "CERTIFY_NO_CACHE": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            raise Failure(done.stderr)
        status, seconds, megabytes = map(float, record.read_text().split())
        if status and patience and seconds >= patience:
            raise Unfinished(f"stopped at {patience} s and {megabytes:,.0f} MB")
        if status == 2 and "[too-large]" in done.stderr:
            raise Unfinished(f"refused as too large in {seconds:.1f} s")
        if status:
            raise Failure(f"exit status {status:.0f} from {shlex.join(map(str, arguments))}\n{done.stderr[-2000:]}")
        return Run(seconds, megabytes, done.stdout)

    def runs(self, *arguments, **limits):
        found = [self.once(*arguments, **limits)]
        while len(found) < self.most_runs and sum(run.seconds for run in found) < _SECONDS_OF_REPEATS:
            found.append(self.once(*arguments, **limits))
        return found

    def whole_process(self, *arguments, **limits):
        """The quickest run by the clock, start-up included."""
        return min(self.runs(*arguments, **limits))

    def after_imports(self, *arguments):
        """The quickest run by the processor seconds that the script itself reports."""
        return min(run._replace(seconds=float(run.answers()["cpu"])) for run in self.runs(*arguments))

    def certify(self, command, **limits):
        return self.whole_process("-m", "certify", *shlex.split(command), **limits)


def game(name):
    """One of the benchmark's own rule sets, as a word of a command."""
    return shlex.quote(str(HERE / "games" / f"{name}.yaml"))


def must_agree(found, expected):
    """Both map names to exact numbers."""
    if not expected:
        raise Failure("there is no result to compare with")
    for name in sorted(found.keys() | expected.keys()):
        if found.get(name) != expected.get(name):
            raise Failure(f"results differ in `{name}`: {found.get(name)!s:.200} against {expected.get(name)!s:.200}")
