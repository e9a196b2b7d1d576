"""A whole simulation: the exact figures, the rounds, and the verdict."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from certify import cluster
from certify.analysis.checking.second_opinion import DISAGREES, NOT_CHECKED, against_the_interpreter, allowance
from certify.analysis.checking.simulation import chunks
from certify.analysis.checking.simulation.comparison import FALSE_ALARM, compared, judged, p_values, uncompared
from certify.analysis.checking.simulation.estimated_wagers import estimated
from certify.analysis.checking.simulation.estimates import Intervals
from certify.analysis.checking.simulation.estimator import choices_that_matter
from certify.analysis.checking.simulation.records import SimulatedWager, Simulation
from certify.analysis.records import WagerAnalysis
from certify.analysis.wagers.bets import Bet
from certify.analysis.wagers.edges import wager_analysis
from certify.analysis.wagers.study import Study
from certify.crosscheck import OutOfReach
from certify.diagnostics import BeyondExact
from certify.rules.envy import envy_id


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
        named, study = study.select(ids), study.with_envy()
        bets = [study.bets[id] for bet in named for id in (bet.id, *[envy_id(bet.id)] * bool(bet.wager.envy))]
        study.prepare(bets)
        exact = {bet.id: each for bet in bets if (each := _exactly(study, bet))}
        hands = {id: _most_hands(study, id) for id in exact}
        unsolved = [bet.id for bet in bets if bet.id not in exact]
        tallies, simulator = chunks.tallied(study, [bet.id for bet in bets], unsolved, rounds, seed, spread)
    bases, intervals = {id: simulator.bets[id].basis() for id in tallies}, intervals or Intervals()
    found = [compared(study.bets[id], each, bases[id], tallies[id], hands[id], intervals) for id, each in exact.items()]
    wagers = {wager.id: wager for wager in judged(found)}
    wagers |= {
        id: uncompared(estimated(study, study.bets[id], tallies[id], bases[id], seed), tallies[id]) for id in unsolved
    }
    return Simulation(
        *study.heading,
        rounds=rounds,
        seed=seed,
        generator=chunks.GENERATOR,
        comparisons=len(p_values(found)),
        false_alarm=FALSE_ALARM,
        wagers={id: wagers[id] for id in tallies},
        agrees=_all_agree(wagers),
    )


def _exactly(study: Study, bet: Bet) -> WagerAnalysis | None:
    """None if it is out of reach, and the rounds need nothing of it."""
    try:
        return wager_analysis(study, bet, study.solve(bet))
    except BeyondExact as error:
        if not (unmade := choices_that_matter(study, bet, study.strategy)):
            return None
        hint = f"name a --strategy that chooses `{'` and `'.join(unmade)}`, and the rounds need no best play"
        raise BeyondExact(error.diagnostic.code, error.diagnostic.message, error.diagnostic.span, hint) from None


def _all_agree(wagers: Mapping[str, SimulatedWager]) -> bool | None:
    verdicts = {wager.agrees for wager in wagers.values()}
    return False if False in verdicts else None if None in verdicts else True


def with_second_opinion(study: Study, run: Simulation) -> Simulation:
    """The rounds take their choices from the engine, so they cannot show a wrong one. The interpreter finds its own."""
    wagers, too_large, study = dict(run.wagers), set[str](), study.with_envy()
    for id, wager in run.wagers.items():
        if wager.agrees is None:
            continue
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
    return replace(run, wagers=wagers, agrees=_all_agree(wagers))


def _most_hands(study: Study, wager: str) -> int:
    """On which one round can settle the wager."""
    bet = study.bets[wager]
    hands = study.several_hands(bet, study.solve(bet))
    return hands.limit if hands else 1
