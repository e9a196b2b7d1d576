"""Time and memory at a usual size and at ten times it. Each edge is checked against a sum worked here."""

from collections import Counter
from fractions import Fraction
from math import comb

from tests.benchmarks.measuring import Unfinished, game, must_agree
from tests.benchmarks.tables import Row, Table, megabytes, seconds

PATIENCE = 15  # seconds


def _totals(dice):
    """The probability of each total."""
    ways = Counter({0: 1})
    for _ in range(dice):
        ways = sum((Counter({total + face: count for total, count in ways.items()}) for face in range(1, 7)), Counter())
    return {total: Fraction(count, 6**dice) for total, count in ways.items()}


# Each of these gives the arguments of `analyze` at a size, and the house edges that it must find.


def _total_of_dice(dice):
    wins = sum(chance for total, chance in _totals(dice).items() if 2 * total > 7 * dice)
    return f"{game('dice')} --wager high --set thrown={dice}", {"high": 1 - 2 * wins}


def _aces_among_dice(dice):
    wins = sum(comb(dice, aces) * 5 ** (dice - aces) for aces in range(dice // 6 + 1, dice + 1))
    return f"{game('dice')} --wager aces --set thrown={dice}", {"aces": 1 - Fraction(2 * wins, 6**dice)}


def _ring(spaces):
    # With an even number of spaces only parity counts. Its mean m has m = 1/6 + (2/6 - 3/6) m.
    return f"{game('ring')} --set spaces={spaces}", {"even": -Fraction(1, 7)}


def _ladder(rungs):
    # Gambler's ruin from the middle, at odds of 2 to 1 against each step.
    return f"{game('ladder')} --set rungs={rungs}", {"top": 1 - Fraction(2, 2 ** (rungs // 2) + 1)}


def _decks(decks):
    return f"baccarat --set decks={decks}", {"player_pair": 1 - 12 * Fraction(4 * decks - 1, 52 * decks - 1)}


def _wagers(wagers):
    chances, pays = _totals(3), range(1, wagers // 10 + 1)
    edges = {f"total_{total}_pays_{pay}": 1 - (pay + 1) * chances[total] for total in range(6, 16) for pay in pays}
    return f"{game('layout')} --set best_pay={len(pays)}", edges


def _row(work, usual, case):
    def at(bench, size):
        arguments, edges = case(size)
        run = bench.certify(f"analyze {arguments} --format json", patience=PATIENCE)
        found = run.json()["wagers"]
        must_agree({wager: Fraction(found[wager]["house_edge"]["exact"]) for wager in edges.keys() & found}, edges)
        return run

    def measure(bench):
        small = at(bench, usual)
        cells = [f"{usual:,} to {10 * usual:,}", seconds(small.seconds), megabytes(small)]
        try:
            large = at(bench, 10 * usual)
        except Unfinished as reason:
            return [*cells, str(reason)]
        ratios = (large.seconds / small.seconds, large.megabytes / small.megabytes)
        return [*cells, seconds(large.seconds), megabytes(large), *(f"{ratio:.1f}×" for ratio in ratios)]

    return Row("growth", work, measure)


TABLE = Table(
    "Growth",
    "`analyze`, whole process, at a usual size and at ten times it. The edges equal sums worked separately.",
    ["what grows", "size", "seconds", "MB", "seconds at ten times", "MB at ten times", "time", "memory"],
    [
        _row("dice, read for their total", 2, _total_of_dice),
        _row("dice, read for their aces", 5, _aces_among_dice),
        _row("states in one loop, short play", 500, _ring),
        _row("states in one loop, long play", 100, _ladder),
        _row("decks, in baccarat with its side bets", 8, _decks),
        _row("wagers, on three dice", 50, _wagers),
    ],
)
