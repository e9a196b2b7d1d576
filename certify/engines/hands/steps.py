"""How one stage leads to the next, cell by cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Any

import numpy as np

from certify.engines.hands.build import Tables
from certify.engines.hands.flow import Stage
from certify.engines.hands.hands import Array


def exact_type(bound: int) -> Any:
    return np.int32 if bound < 2**31 else np.int64 if bound < 2**63 else object


def grows(stage: Stage) -> bool:
    return bool(stage.following) and stage.following[0].rows > stage.rows


def branching(tables: Tables, stage: Stage) -> int:
    """The number of equally likely ways on from each cell of a deal or a showdown."""
    if not stage.following:
        return tables.results(stage).hands
    after = stage.following[0]
    return comb(tables.grid_of(stage).unseen, after.rows + after.columns - stage.rows - stage.columns)


def blocks_of(tables: Tables, stages: Sequence[Stage]) -> list[slice]:
    return tables.grid(stages[0].rows, max(stage.columns for stage in stages)).blocks()


def beginnings(tables: Tables, parent: Stage, block: slice) -> Iterator[tuple[Array, Array]]:
    """For each way that a row's cards could have begun: that hand's class, and the renaming that takes it there."""
    before, cards = tables.grid_of(parent), tables.grid_of(parent.following[0]).rows.standard
    for some in combinations(cards, parent.rows):
        hands = np.broadcast_to(tables.deck.rising_number([each[block] for each in some]), block.stop - block.start)
        yield before.rows.class_of.take(hands), before.rows.to_standard.take(hands) if parent.columns else hands * 0
