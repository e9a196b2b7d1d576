"""The same work by certify and by a general tool. The two must give the same fractions."""

from collections import Counter
from fractions import Fraction
from importlib.util import find_spec

from tests.benchmarks.measuring import HERE, game, must_agree
from tests.benchmarks.tables import Row, Table, megabytes, seconds, verdict

PACKAGES = {"icepool": "icepool", "Storm": "stormpy"}
_BACCARAT = ("banker", "player", "tie")


def _figures(*names):
    """Reads figures, each named `wager.figure`, from the JSON of `analyze`."""
    return lambda run: {name: run.figure(*name.split(".")) for name in names}


def _hand_counts(run):
    counts = Counter()
    for line in run.json()["wagers"]["main"]["parts"][0]["lines"]:
        kind = line["event"].removeprefix("Hand: ").replace("royal", "straight")
        counts[kind] += Fraction(line["combinations"])
    return counts


def _row(group, work, peer, most_ratio, race):
    """`race` gives our run and the peer's, once their results have agreed."""

    def measure(bench):
        if not find_spec(PACKAGES[peer]):
            return [f"{peer}: skipped, as {PACKAGES[peer]} is not installed"]
        ours, theirs = race(bench)
        ratio = ours.seconds / theirs.seconds
        times = [seconds(ours.seconds), seconds(theirs.seconds), _in_words(ratio)]
        target = "faster" if most_ratio == 1 else _in_words(most_ratio)
        return [peer, *times, target, verdict(ratio <= most_ratio), megabytes(ours), megabytes(theirs)]

    return Row(group, work, measure)


def _in_words(ratio):
    times = f"{max(ratio, 1 / ratio):,.2f}".rstrip("0").rstrip(".")
    return f"{times}× as {'long' if ratio > 1 else 'fast'}"


def _icepool(work, most_ratio, script, arguments, read, group="icepool"):
    def race(bench):
        ours = bench.certify(f"analyze {arguments} --format json")
        theirs = bench.whole_process(HERE / "peers" / f"icepool_{script}.py")
        must_agree(read(ours), theirs.answers())
        return ours, theirs

    return _row(group, f"{work}, whole process", "icepool", most_ratio, race)


def _storm(work, most_ratio, script, *arguments):
    def race(bench):
        runs = [
            bench.after_imports(HERE / "after_imports.py", *arguments),
            bench.after_imports(HERE / "peers" / f"storm_{script}.py"),
        ]
        must_agree(*({name: value for name, value in run.answers().items() if name != "cpu"} for run in runs))
        return runs

    return _row("storm", f"{work}, after imports", "Storm", most_ratio, race)


TABLE = Table(
    "Beside icepool and Storm",
    "Both sides gave the same exact fractions. A whole process is timed by the clock. After imports, the time is\n"
    "processor seconds, and includes reading the rule set or the model. Storm finds only probabilities; `analyze`\n"
    "also finds every figure and the distribution of the length, and a match also finds its expected rounds.",
    ["work", "peer", "certify, s", "peer, s", "certify is", "target", "met", "certify, MB", "peer, MB"],
    [
        _icepool(
            "Lightning Aces", 1.5, "lightning_aces", "lightning-aces", _figures("main.house_edge", "main.variance")
        ),
        _icepool(
            "Lightning Craps",
            1.5,
            "lightning_craps",
            "lightning-craps",
            _figures("pass.house_edge", "pass.expected_length"),
        ),
        _icepool(
            "Baccarat, three wagers",
            1 / 5,
            "baccarat",
            game("baccarat"),
            _figures(*(f"{wager}.{figure}" for wager in _BACCARAT for figure in ("house_edge", "hit_frequency"))),
        ),
        _icepool("Seven-card poker counts", 1, "seven_cards", "poker-hands --set cards=7", _hand_counts),
        _icepool(
            "Three Card Poker",
            1 / 40,
            "three_card_poker",
            "three-card-poker --wager ante",
            _figures("ante.house_edge", "ante.average_wager"),
            group="three-card-poker",
        ),
        _storm("Fire Bet, `analyze`", 1, "fire_bet", "analysis", "craps", "fire"),
        _storm("Fire Bet, probabilities only", 1, "fire_bet", "probabilities", "craps", "fire"),
        _storm("All of All/Tall/Small, `analyze`", 3, "all", "analysis", "craps", "all"),
        _storm("All of All/Tall/Small, probabilities only", 3, "all", "probabilities", "craps", "all"),
        _storm("Ruin with 1,000 chips", 1, "ruin", "ruin"),
    ],
)
