"""Says in words how a wager differs between two games."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from certify import numerals
from certify.analysis.design.comparison.records import Offering
from certify.analysis.figures import Estimate

_MULTIPLES = {2: "twice", 3: "three times", 4: "four times", 5: "five times", 10: "ten times"}
_NEAR = Fraction(1, 20)  # how far a ratio may be from a multiple to be called "about" it


class Party(NamedTuple):
    label: str
    entry: Offering


def remark(first: Party, other: Party) -> str:
    """Empty where the edge, the loss per roll and the variance are all the same."""
    old, new = first.entry.figures, other.entry.figures
    was, now = old.house_edge.value, new.house_edge.value
    if was is None or now is None:
        return ""
    if isinstance(old.house_edge, Estimate) or isinstance(new.house_edge, Estimate):
        edges = f"{new.house_edge:.4%} in {other.label} against {old.house_edge:.4%} in {first.label}"
        return f"The house edge is only estimated, so the difference may be chance: {edges}."
    if was != now:
        change = f"{numerals.decimal(100 * abs(now - was), 4)} percentage points {'higher' if now > was else 'lower'}"
        turn = " The player has the advantage." if now < 0 <= was else ""
        edges = f"{numerals.percent(now)} against {numerals.percent(was)}"
        return f"The house edge is {change} in {other.label} than in {first.label}: {edges}.{turn}"
    # Two simulated figures differ by chance alone, so only exact ones are spoken of.
    lengths = [
        None if isinstance(each, Estimate) else each.value for each in (old.expected_length, new.expected_length)
    ]
    if now and lengths[0] and lengths[1] and lengths[0] != lengths[1] and first.entry.unit == other.entry.unit:
        quick, slow = (first, other) if lengths[0] < lengths[1] else (other, first)
        short, long, unit = min(lengths[0], lengths[1]), max(lengths[0], lengths[1]), first.entry.unit
        pace = f"a round lasts {numerals.decimal(short, 2)} {unit}s against {numerals.decimal(long, 2)}"
        cost = f", at {_times(long / short)} the {'loss' if now > 0 else 'gain'} per {unit}"
        return f"{quick.label} has the same house edge as {slow.label}, {numerals.percent(now)}{cost}: {pace}."
    if isinstance(old.variance, Estimate) or isinstance(new.variance, Estimate):
        return ""
    if old.variance.value is not None and new.variance.value is not None and old.variance != new.variance:
        swings = "more" if new.variance.value > old.variance.value else "less"
        return f"{other.label} has the same house edge as {first.label}, and is {swings} volatile."
    return ""


def _times(ratio: Fraction) -> str:
    multiple = round(ratio)
    if multiple in _MULTIPLES and abs(ratio - multiple) <= _NEAR * multiple:
        return "about " * (ratio != multiple) + _MULTIPLES[multiple]
    return f"about {numerals.significant(ratio, 3)} times"
