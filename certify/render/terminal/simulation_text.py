"""A simulation, as text and as JSON."""

from __future__ import annotations

from fractions import Fraction

from certify import numerals
from certify.analysis.checking.second_opinion import AGREES, DISAGREES, NOT_CHECKED
from certify.analysis.checking.simulation.records import FigureTest, SimulatedWager, Simulation
from certify.analysis.figures import Estimate
from certify.render.terminal.tables import Style, four_places, heading, rounded, six_places, table

_STYLES: dict[str, Style] = {"line": numerals.probability, "edge": numerals.percent, "length": four_places}
_OF_CHOICES = {
    AGREES: "The rounds take the engine's choices. The literal interpreter makes its own, and gets the same figures.",
    DISAGREES: "DISAGREES: the literal interpreter, which makes its own choices, gets other figures.",
    NOT_CHECKED: "Choices not checked: the rounds take the engine's, and the literal interpreter cannot confirm them.",
}
_LEAST_P = Fraction(1, 10**9)


def simulation_text(simulation: Simulation) -> str:
    lines = heading(simulation)
    lines.append(f"Simulated rounds of each wager: {_count(simulation.rounds)}. Seed: {simulation.seed}.")
    lines.append("~ marks a simulated figure.")
    for wager in simulation.wagers.values():
        lines += ["", *_wager(wager)]
    failed = [f"`{wager.id}`" for wager in simulation.wagers.values() if wager.agrees is False]
    alone = [f"`{wager.id}`" for wager in simulation.wagers.values() if wager.agrees is None]
    verdict = f"DISAGREES with the exact figures of {', '.join(failed)}" if failed else "agrees with the exact figures"
    chance = numerals.plain(Fraction(str(simulation.false_alarm)) * 100)
    if not failed and any(wager.interpreter == NOT_CHECKED for wager in simulation.wagers.values()):
        verdict += ", given the engine's choices"
    lines += ["", *[f"Not compared, as there are no exact figures: {', '.join(alone)}."] * bool(alone)]
    if len(alone) == len(simulation.wagers):
        return "\n".join(lines) + "\n"
    lines.append(f"The simulation {verdict}{' of the other wagers' if alone and not failed else ''}.")
    lines.append(
        f"Over all {_count(simulation.comparisons)} comparisons, "
        f"right figures would fail by chance in at most {chance}% of runs."
    )
    return "\n".join(lines) + "\n"


def p_value(chance: float) -> str:
    exact = Fraction(chance)
    return f"< {numerals.significant(_LEAST_P, 1)}" if exact < _LEAST_P else numerals.probability(exact, 4)


def _count(count: int) -> str:
    return numerals.whole(count, grouped=True)


def _wager(wager: SimulatedWager) -> list[str]:
    rows = [_row(each) for each in (*wager.lines, wager.edge, wager.length)]
    deviation = rounded(wager.exact_variance, lambda variance: six_places(numerals.square_root(variance)))
    rows.append(["Mean net", "", rounded(wager.mean_net), rounded(wager.exact_mean_net), "", ""])
    rows.append(["Standard deviation", "", rounded(wager.standard_deviation), deviation, "", ""])
    lines = [f"{wager.title} ({wager.id})", *table(["", "Count", "Simulated", "Exact", "p", ""], rows, "lrrrrl")]
    first_part = (line.exact.value or 0 for line in wager.lines if line.part == wager.lines[0].part)
    if sum(first_part) > 1:
        lines.append("  A round may have several hands: a line counts hands, and its figure is their mean per round.")
    if wager.agrees is not None and wager.edge.p_value is None:
        lines.append("  The house edge is not tested: with no finite variance, no number of rounds would settle it.")
    if isinstance(wager.length.exact, Estimate):
        lines.append("  A ~ under Exact marks the analysis's own estimate, which is not tested.")
    if wager.unanswered:
        lines.append(
            f"  DISAGREES: {_count(wager.unanswered)} rounds came to a choice that the exact play never meets."
        )
    if wager.interpreter:
        lines.append(f"  {_OF_CHOICES[wager.interpreter]}")
    return lines


def _row(each: FigureTest) -> list[str]:
    style = _STYLES[each.kind]
    return [
        f"{each.part}: {each.name}" if each.part else each.name,
        "" if each.count is None else _count(each.count),
        rounded(each.simulated, style),
        rounded(each.exact, style),
        "" if each.p_value is None else p_value(each.p_value),
        "DISAGREES" if each.agrees is False else "",
    ]
