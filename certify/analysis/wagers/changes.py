"""How the main figures differ between two analyses of one game."""

from __future__ import annotations

from dataclasses import dataclass

from certify.analysis.figures import Figure
from certify.analysis.records import Analysis

FIGURES = ("house_edge", "element_of_risk", "variance", "hit_frequency", "push_frequency", "expected_length")


@dataclass(frozen=True)
class Change:
    wager: str
    figure: str
    before: Figure | None  # None for a new wager, of which only the edge is given
    after: Figure | None  # None for one that is gone


def changes(before: Analysis, after: Analysis) -> list[Change]:
    found = []
    for id in {**after.wagers, **before.wagers}:
        pair = before.wagers.get(id), after.wagers.get(id)
        for name in FIGURES if all(pair) else FIGURES[:1]:
            old, new = (getattr(wager, name, None) for wager in pair)
            if old != new:
                found.append(Change(id, name, old, new))
    return found
