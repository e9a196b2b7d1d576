"""A whole simulation: the exact figures, the rounds, and the verdict."""

from __future__ import annotations

from collections.abc import Sequence

from certify import cluster, progress
from certify.analysis.simulation import chunks
from certify.analysis.simulation.comparison import FALSE_ALARM, compared, judged, p_values, require_exact
from certify.analysis.simulation.records import Simulation
from certify.analysis.study import Study
from certify.analysis.wagers import analyze
from certify.crosscheck import OutOfReach
from certify.crosscheck.simulator.tally import Tally
from certify.crosscheck.splits import can_split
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
        hands = {id: _most_hands(study, id) for id in analysis.wagers}
        for id, wager in analysis.wagers.items():
            require_exact(wager, hands[id])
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
    found = [
        compared(study.bets[id], analysis.wagers[id], simulator.bets[id].basis(), tally, hands[id])
        for id, tally in tallies.items()
    ]
    wagers = {wager.id: wager for wager in judged(found)}
    return Simulation(
        *study.heading,
        rounds=rounds,
        seed=seed,
        generator=chunks.GENERATOR,
        comparisons=len(p_values(found)),
        false_alarm=FALSE_ALARM,
        wagers=wagers,
        agrees=all(wager.agrees for wager in wagers.values()),
    )


def _most_hands(study: Study, wager: str) -> int:
    """On which one round can settle the wager."""
    bet = study.bets[wager]
    if not can_split(study.rules, bet.wager.start.name):
        return 1
    play = study.several_hands(bet, study.solve(bet))
    return max(split.limit for split, _ in play.splits) if play else 1
