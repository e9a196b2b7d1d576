"""A whole simulation: the exact figures, the rounds, and the verdict."""

from __future__ import annotations

from collections.abc import Sequence

from certify import cluster, progress
from certify.analysis.simulation import chunks
from certify.analysis.simulation.comparison import FALSE_ALARM, compared, judged, require_exact
from certify.analysis.simulation.records import Simulation
from certify.analysis.study import Study
from certify.analysis.wagers import analyze
from certify.crosscheck import OutOfReach
from certify.crosscheck.simulator.tally import Tally
from certify.diagnostics import InputError


def simulate(
    study: Study,
    ids: Sequence[str] | None,
    *,
    rounds: int,
    seed: int,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Simulation:
    with cluster.workers(jobs, scheduler) as spread:
        analysis = analyze(study, ids)
        for wager in analysis.wagers.values():
            require_exact(wager)
        tallies = {id: Tally() for id in analysis.wagers}
        game, simulator = chunks.packed(study, list(tallies)), chunks.simulator_of(study, list(tallies))
        try:
            with chunks.holding(game, simulator):
                for counted in spread(chunks.play, chunks.tasks(game, rounds, seed)):
                    for id, tally in tallies.items():
                        tally.add(counted[id])
                    progress.report("simulating", tally.lengths.total() / rounds)
        except OutOfReach:
            raise InputError("too-large", "a pool or a power in this game is too large to simulate") from None
    found = [compared(study.bets[id], analysis.wagers[id], simulator.bets[id].basis(), t) for id, t in tallies.items()]
    wagers = {wager.id: wager for wager in judged(found)}
    return Simulation(
        title=analysis.title,
        variant=analysis.variant,
        settings=analysis.settings,
        strategy=analysis.strategy,
        rounds=rounds,
        seed=seed,
        generator=chunks.GENERATOR,
        comparisons=sum(2 + len(wager.lines) for wager in found),
        false_alarm=FALSE_ALARM,
        wagers=wagers,
        agrees=all(wager.agrees for wager in wagers.values()),
    )
