"""What is found about how to play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from certify.analysis.figures import Figure


@dataclass(frozen=True)
class Situation:
    """One row of a strategy table."""

    seen: tuple[str, ...]  # under each of the decision's `columns`
    frequency: Figure  # times in a round
    choice: str
    values: Mapping[str, Figure]  # the round's expected net after each choice allowed throughout the row
    tied: bool  # somewhere in the row another choice is as good
    example: str  # one way to come here, where the columns do not settle the choice


@dataclass(frozen=True)
class Decision:
    """The choice in one phase."""

    phase: str
    name: str
    in_view: tuple[str, ...]
    face_down: tuple[str, ...]
    frequency: Figure  # times in a round
    shares: Mapping[str, Figure]  # how often each choice is made, of the times that the player chooses here
    advice: tuple[str, ...]  # the table in sentences, where it is short enough
    columns: tuple[str, ...]
    settled: bool  # whether the columns alone settle the choice; if not, what else was seen matters too
    situations: tuple[Situation, ...]


@dataclass(frozen=True)
class Alternative:
    strategy: str | None  # None for the worst play
    house_edge: Figure
    cost: Figure  # its house edge less that of best play


@dataclass(frozen=True)
class WagerPlay:
    id: str
    title: str
    house_edge: Figure
    tie_broken: bool
    decisions: tuple[Decision, ...]
    alternatives: tuple[Alternative, ...]


@dataclass(frozen=True)
class Playbook:
    """Of each wager that the player plays for. A game without choices has none."""

    title: str
    strategy: str | None  # None for best play
    wagers: Mapping[str, WagerPlay]
