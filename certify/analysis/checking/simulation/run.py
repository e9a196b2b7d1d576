"""A whole simulation: the exact figures, the rounds, and the verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from certify import cluster, progress
from certify.analysis.checking.second_opinion import DISAGREES, NOT_CHECKED, against_the_interpreter, allowance
from certify.analysis.checking.simulation import chunks
from certify.analysis.checking.simulation.comparison import FALSE_ALARM, compared, judged, p_values, require_exact
from certify.analysis.checking.simulation.estimates import Intervals
from certify.analysis.checking.simulation.records import Simulation
from certify.analysis.wagers.edges import analyze, wager_analysis
from certify.analysis.wagers.study import Study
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
    intervals: Intervals | None = None,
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
                    progress.report(progress.Steady("simulating"), tally.lengths.total() / rounds)
        except OutOfReach:
            raise InputError("too-large", "a pool or a power in this game is too large to simulate") from None
    found = [
        compared(
            study.bets[id], analysis.wagers[id], simulator.bets[id].basis(), tally, hands[id], intervals or Intervals()
        )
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


def with_second_opinion(study: Study, run: Simulation) -> Simulation:
    """The rounds take their choices from the engine, so they cannot show a wrong one. The interpreter finds its own."""
    wagers, too_large = dict(run.wagers), set[str]()
    for id, wager in run.wagers.items():
        bet = study.bets[id]
        solution, start = study.solve(bet), bet.wager.start.name
        if not solution.chooses:
            continue
        verdict = NOT_CHECKED
        if start not in too_large:
            try:
                figures, steps = wager_analysis(study, bet, solution), allowance(study.rules, start)
                verdict = against_the_interpreter(study, study.variant, study.settings, figures, steps)
            except OutOfReach:
                too_large.add(start)
        wagers[id] = replace(wager, interpreter=verdict, agrees=wager.agrees and verdict != DISAGREES)
    return replace(run, wagers=wagers, agrees=all(wager.agrees for wager in wagers.values()))


def _most_hands(study: Study, wager: str) -> int:
    """On which one round can settle the wager."""
    bet = study.bets[wager]
    hands = study.several_hands(bet, study.solve(bet))
    return hands.limit if hands else 1
