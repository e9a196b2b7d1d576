"""Rounds a second on one core, once the first million have been played: `python -m tests.benchmarks.simulation`."""

from time import process_time

import numpy as np

from certify.analysis.checking.simulation.chunks import simulator_of
from certify.api.arguments import study_of

CHUNK = 1 << 17


def rate(game, wager):
    study = study_of(game)
    simulator = simulator_of(study, [wager] if wager else list(study.bets))
    for seeds in (range(8), range(8, 12)):
        start = process_time()
        for seed in seeds:
            simulator.play(CHUNK, np.random.SeedSequence(seed))
    return len(seeds) * CHUNK / (process_time() - start)


if __name__ == "__main__":
    for game, wager in (("lightning-craps", "pass"), ("baccarat", "banker"), ("baccarat", None)):
        print(f"{game}, {wager or 'every wager'}: {rate(game, wager):,.0f}", flush=True)
