"""The simulation in a report: played again if it is short, else read back beside exact figures that are fresh."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from certify.analysis.checking.simulation import chunks, run
from certify.analysis.checking.simulation.estimates import Intervals
from certify.analysis.checking.simulation.records import FigureTest, SimulatedWager, Simulation
from certify.analysis.figures import Estimate, Exact, Figure
from certify.analysis.wagers.study import Study
from certify.verification.manifest import entries, entry, optional
from certify.verification.records import damaged

_SHORT = 2_000_000  # rounds, over all wagers
_A_FEW = 100


def simulation_again(
    study: Study,
    ids: Sequence[str],
    rounds: int,
    seed: int,
    stored: Mapping[str, Any],
    *,
    rerun: bool,
    intervals: Intervals | None,
) -> tuple[Simulation, bool]:
    """And whether it was played again."""
    if rounds < 1 or seed < 0:
        raise damaged("its simulation has no rounds, or no seed")
    short = rounds * len(study.select(ids or None)) <= _SHORT
    if (rerun or short) and stored.get("generator") == chunks.GENERATOR:
        return run.simulate(study, ids, rounds=rounds, seed=seed, jobs=1 if short else None, intervals=intervals), True
    return read_back(run.simulate(study, ids, rounds=_A_FEW, seed=seed, jobs=1), stored, rounds), False


def read_back(frame: Simulation, stored: Mapping[str, Any], rounds: int) -> Simulation:
    """The stored counts, beside the exact figures of `frame`, which is any run of the same wagers."""
    try:
        wagers = {id: _wager(each, stored["wagers"][id], rounds) for id, each in frame.wagers.items()}
    except (KeyError, TypeError, ValueError):
        raise damaged("its simulation cannot be read") from None
    read = replace(frame, rounds=rounds, generator=entry(stored, "generator", str), wagers=wagers)
    return replace(read, comparisons=entry(stored, "comparisons", int), agrees=optional(stored, "agrees", bool))


def _wager(frame: SimulatedWager, stored: Mapping[str, Any], rounds: int) -> SimulatedWager:
    chances = {(line.part, line.name): line.exact for line in frame.lines}
    lines = entries(stored, "lines", dict)
    return replace(
        frame,
        rounds=rounds,
        mean_net=read_estimate(stored["mean_net"]),
        standard_deviation=read_estimate(stored["standard_deviation"]),
        edge=_comparison(entry(stored, "edge", dict), frame.edge.exact),
        length=_comparison(entry(stored, "length", dict), frame.length.exact),
        lines=tuple(_comparison(each, chances.get((each["part"], each["name"]), Exact(Fraction(0)))) for each in lines),
        unanswered=entry(stored, "unanswered", int),
        agrees=optional(stored, "agrees", bool),
    )


def _comparison(stored: Mapping[str, Any], exact: Figure) -> FigureTest:
    p_values = [stored["p_value"], stored["adjusted_p_value"]]
    if not all(p is None or 0 <= p <= 1 for p in p_values):
        raise ValueError(p_values)
    return FigureTest(
        kind=entry(stored, "kind", str),
        part=optional(stored, "part", str),
        name=entry(stored, "name", str),
        exact=exact,
        simulated=read_estimate(stored["simulated"]),
        count=optional(stored, "count", int),
        p_value=p_values[0],
        adjusted_p_value=p_values[1],
        agrees=optional(stored, "agrees", bool),
    )


def read_estimate(stored: Mapping[str, Any]) -> Estimate:
    """By way of the shortest decimal, so that a count over a round number is rounded for print as it first was."""
    value, low, high, level = (
        Fraction(repr(float(x))) for x in (stored["value"], *stored["interval"], stored["level"])
    )
    return Estimate(value, low, high, level, entry(stored, "method", str))
