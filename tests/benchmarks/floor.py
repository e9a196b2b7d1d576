"""How many of a folder's wagers are exact within 10 s and within 60 s, each asked for alone."""

import shlex
from pathlib import Path

import certify
from tests.benchmarks.measuring import Failure
from tests.benchmarks.tables import Row, Table, seconds

_QUICK, _PATIENCE = 10, 60


def _wagers(path):
    """One id for each wager as written, so that a family counts once."""
    try:
        return list(certify.load(path).wagers)
    except certify.InputError:
        return [None]


def _time_to_exact(bench, path, wager):
    command = f"analyze {shlex.quote(str(path))} --format json" + (f" --wager {shlex.quote(wager)}" if wager else "")
    try:
        run = bench.once("-m", "certify", *shlex.split(command), patience=_PATIENCE)
    except Failure:
        return None
    is_exact = all(each["house_edge"].get("exact") for each in run.json()["wagers"].values())
    return run.seconds if is_exact else None


def table(folder):
    def measure(bench):
        paths = sorted(Path(folder).resolve().glob("*.yaml"))
        if not paths:
            raise Failure(f"{folder} holds no .yaml file")
        times = {(path.stem, wager): _time_to_exact(bench, path, wager) for path in paths for wager in _wagers(path)}
        rest = [
            f"`{name}`{f' `{wager}`' if wager else ''}{f' ({seconds(time)} s)' if time else ''}"
            for (name, wager), time in times.items()
            if time is None or time > _QUICK
        ]
        within = [sum(time is not None and time <= most for time in times.values()) for most in (_QUICK, _PATIENCE)]
        return [*map(str, (len(times), *within)), ", ".join(rest)]

    return Table(
        "A folder of games",
        "Each wager alone, in a whole process, once. A family counts as one wager, and so does a file that is refused.",
        ["folder", "wagers", f"exact within {_QUICK} s", f"exact within {_PATIENCE} s", "the others"],
        [Row("floor", f"`{Path(folder).name}`", measure)],
    )
