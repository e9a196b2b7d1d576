"""Arranges one decision's table: a column for each choice where they are few, and a long table cut short."""

from __future__ import annotations

from dataclasses import dataclass

from certify.analysis.playing.strategy.records import Decision, Situation
from certify.render.terminal.play_text import MOST_CHOICE_COLUMNS, has_one_value, runner_up

_MOST_ROWS = 45


@dataclass(frozen=True)
class StrategyTable:
    choices: tuple[str, ...]  # empty where they are too many for a column each
    rows: tuple[tuple[Situation, str | None], ...]  # each with the best of its other choices
    left_out: int
    one_value: bool  # one column serves, since a row has the value only of its own choice


def strategy_table(decision: Decision) -> StrategyTable:
    choices = tuple(dict.fromkeys(label for row in decision.situations for label in row.values))
    rows = tuple((row, runner_up(row)) for row in decision.situations[:_MOST_ROWS])
    few = choices if len(choices) <= MOST_CHOICE_COLUMNS else ()
    return StrategyTable(few, rows, len(decision.situations) - len(rows), has_one_value(decision))
