"""certify's side of the rows that leave imports out: `after_imports.py WORK [ARGUMENT]...`.

Each work does what is timed, and returns a function that names its results.
"""

import multiprocessing
import sys
import time
from collections import Counter
from fractions import Fraction
from importlib import import_module

import certify
from certify.analysis.wagers.settlement import net_of
from certify.analysis.wagers.study import Study
from certify.api.matches import match


def analysis(game, wager):
    found = certify.analyze(game, wagers=[wager]).wagers[wager]
    return lambda: {f"net {each.net.value}": each.probability.value for each in found.distribution}


def probabilities(game, wager):
    study = Study(certify.load(game))
    bet = study.bets[wager]
    solution = study.solve(bet)
    ends = solution.chain.ends

    def by_net():
        settlements, chances = study.settlements(bet, solution.plan), Counter()
        for end, chance in ends.items():
            chances[f"net {net_of(settlements[end])}"] += Fraction(chance)
        return chances

    return by_net


def ruin():
    # With wins of 1, 2 and 3 chips there is no textbook formula to fall back on.
    found = match("lightning-aces", bankroll=500, goal=1000, settings={"two_ahead": 2, "three_ahead": 3})
    return lambda: {"reach_goal": found.reach_goal.value}


def modules_used(work, arguments):
    work(*arguments)
    return list(sys.modules)


def main(name, *arguments):
    work = {"analysis": analysis, "probabilities": probabilities, "ruin": ruin}[name]
    # certify imports as it goes. A rehearsal in another process finds what, and leaves nothing remembered in this one.
    with multiprocessing.get_context("fork").Pool(1) as rehearsal:
        for module in rehearsal.apply(modules_used, (work, arguments)):
            import_module(module)
    start = time.process_time()
    results = work(*arguments)
    print("cpu", time.process_time() - start, sep="\t")
    sys.set_int_max_str_digits(0)
    for result, value in results().items():
        print(result, value, sep="\t")


if __name__ == "__main__":
    main(*sys.argv[1:])
