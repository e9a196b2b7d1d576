"""Simulated play, held against the exact figures."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from certify.api.arguments import AnyGame, Pays, Settings, names, study_of
from certify.api.ranges import Amount, quantity
from certify.diagnostics import InputError
from certify.progress import Listener, telling

if TYPE_CHECKING:
    from certify.analysis.checking.simulation.records import Simulation

_MOST_ROUNDS = 10**13
_MOST_SEED = 2**53 - 1  # that every reader of JSON keeps


@telling
def simulate(
    game: AnyGame,
    *,
    rounds: Amount = 1_000_000,
    seed: Amount = 0,
    wagers: Sequence[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    pays: Pays | None = None,
    progress: Listener | None = None,
) -> Simulation:
    """Plays `rounds` rounds of each wager, and compares each pay line, the edge and the length with the exact ones.

    The work goes to `jobs` processes, by default one for each core, or to the Dask cluster at `scheduler`. The counts
    depend on neither.
    """
    count, first = rounds_and_seed(rounds, seed)
    study = study_of(game, variant, settings, strategy, pays=pays, wagers=wagers)
    from certify.analysis.checking.simulation import run

    played = run.simulate(study, names(wagers), rounds=count, seed=first, jobs=jobs, scheduler=scheduler)
    return run.with_second_opinion(study, played)


def rounds_and_seed(rounds: Amount, seed: Amount, flag: str = "--rounds") -> tuple[int, int]:
    return _whole(rounds, flag, 1, _MOST_ROUNDS), _whole(seed, "--seed", 0, _MOST_SEED)


def _whole(given: Amount, flag: str, least: int, most: int) -> int:
    found = quantity(given, flag, whole=True)
    if found.denominator > 1 or not least <= found <= most:
        raise InputError("bad-setting", f"{flag} must be a whole number from {least} to {most:,}")
    return int(found)
