"""What a wager comes to in an hour."""

from __future__ import annotations

from fractions import Fraction

from certify.analysis.figures import Exact
from certify.analysis.horizons.records import Pace
from certify.analysis.records import WagerAnalysis


def pace(wager: WagerAnalysis, per_hour: Fraction, bet: Fraction = Fraction(1), *, in_rolls: bool) -> Pace | None:
    """None where a figure is not exact, or where rolls are given and do not measure the wager's length."""
    figures = (wager.expected_length, wager.push_frequency, wager.basis, wager.expected_net)
    known = [figure.value for figure in figures if isinstance(figure, Exact)]
    if len(known) < len(figures):
        return None
    length, pushes, basis, net = known
    if in_rolls and (wager.length.unit != "roll" or not length):
        return None
    rounds = per_hour / length if in_rolls else per_hour
    return Pace(
        rolls_per_hour=per_hour if in_rolls else None,
        rounds_per_hour=rounds,
        decisions_per_hour=rounds * (1 - pushes),
        staked_per_hour=rounds * basis * bet,
        house_win_per_hour=-rounds * net * bet,
    )
