"""Probability, forwards through the tables."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any, NamedTuple

import numpy as np

from certify.cluster import on_all_cores
from certify.engines.hands.best_play import TIED, ExpectedValues
from certify.engines.hands.build import Tables
from certify.engines.hands.flow import Stage
from certify.engines.hands.hands import Array
from certify.engines.hands.steps import beginnings, blocks_of, branching, grows
from certify.engines.hands.tally import HandTotals
from certify.engines.hands.terms import ROW, places_of


class _Outflow(NamedTuple):
    """What goes through one block."""

    branches: dict[tuple[int, int], int]  # numerators, by node and target
    tied: set[Stage]


class Probabilities:
    """The probability of each cell: that of any one deal of its suit class."""

    def __init__(self, tables: Tables, values: ExpectedValues | None) -> None:
        self.tables, self.values, self.renamings = tables, values, len(tables.deck.renamings)
        self.denominators = {tables.stages[0]: 1}
        for stage in tables.stages:
            for each in stage.following:
                self.denominators[each] = lcm(self.denominators.get(each, 1), self._onward(stage))
        self.growing = {s: np.zeros(tables.grid_of(s).shape, dtype=self.kind(s)) for s in tables.stages if grows(s)}
        equals = values.equals.items() if values else ()
        self._lowest = {stage: _lowest_of_tied(tables, stage, tied) for stage, tied in equals if stage.of_cards}
        self.tallies = (
            {stage: HandTotals(tables, stage, values, self._onward(stage)) for stage in values.chosen} if values else {}
        )
        self.branches: dict[tuple[int, int], int] = {}
        self.tied: set[Stage] = set()
        for rows in sorted({stage.rows for stage in tables.stages}):
            stages = [stage for stage in tables.stages if stage.rows == rows]
            for _, passage in on_all_cores(partial(self._passage, stages), blocks_of(tables, stages), "following play"):
                self.tied |= passage.tied
                for branch, mass in passage.branches.items():
                    self.branches[branch] = self.branches.get(branch, 0) + mass

    def _onward(self, stage: Stage) -> int:
        splits = self.renamings if stage.of_cards else 1 if stage.choices else branching(self.tables, stage)
        return self.denominators[stage] * splits

    def kind(self, stage: Stage) -> Any:
        """Wide enough for all that leaves the stage, added up."""
        return object if self._onward(stage) >= 2**63 else np.int64

    def masses(self, stages: list[Stage], block: slice) -> dict[Stage, Array]:
        """Of the stages with one size of row. A stage that nothing reaches is left out."""
        tables = self.tables
        masses: dict[Stage, Array] = {} if stages[0].rows else {stages[0]: np.ones((1, 1), dtype=np.int64)}

        def send(origin: Stage, target: Stage, mass: Array) -> None:
            scale = self.denominators[target] // self._onward(origin)
            mass = mass.astype(self.kind(target), copy=False)
            mass = mass if scale == 1 else mass * scale
            masses[target] = masses[target] + mass if target in masses else mass

        for parent, before in self.growing.items():
            if parent.following[0] in stages and before.any():
                send(parent, parent.following[0], self._handed_down(parent, block, before))
        for stage in (each for each in stages if each in masses):
            for place, target in enumerate(stage.following if not grows(stage) else ()):
                if stage.choices:
                    send(stage, target, masses[stage] * self.share(stage, block, place))
                else:
                    send(stage, target, masses[stage] * tables.grid_of(target).possible(block))
        return masses

    def _handed_down(self, parent: Stage, block: slice, before: Array) -> Array:
        grid = self.tables.grid_of(parent.following[0])
        mass = np.zeros((block.stop - block.start, grid.shape[1]), dtype=before.dtype)
        for classes, renamings in beginnings(self.tables, parent, block):
            mass += before.take(grid.columns.renamed[renamings] + classes[:, None] * grid.shape[1])
        found: Array = mass * grid.possible(block)
        return found

    def share(self, stage: Stage, block: slice, place: int) -> Array:
        """How often each cell makes this choice: once or never, or for a set of cards so many times in `renamings`."""
        assert self.values
        made: Array = self.values.chosen[stage][block] % TIED == place
        if not stage.of_cards:
            return made
        times = made * self.renamings
        rows, lowest = self._lowest[stage]
        here = slice(*np.searchsorted(rows, [block.start, block.stop]))
        times[rows[here] - block.start, 0] = lowest[here, place]
        return times

    def _passage(self, stages: list[Stage], block: slice) -> _Outflow:
        tables, passage = self.tables, _Outflow({}, set())
        known: dict[Stage, Array] = {}
        for stage, mass in self.masses(stages, block).items():
            place = tables.places[stage]
            if grows(stage):
                self.growing[stage][block] = mass
            elif stage.choices or not stage.following:
                weighted = mass * tables.grid_of(stage).rows.members[block, None]
                for target, passing in self._leaving(stage, block, weighted):
                    passage.branches[place, target] = passage.branches.get((place, target), 0) + passing
                if stage.choices and self.values and np.any(mass[self.values.chosen[stage][block] >= TIED]):
                    passage.tied.add(stage)
                if stage.choices:
                    self.tallies[stage].add(block, weighted * (self.renamings if stage.of_cards else 1), known)
        return passage

    def _leaving(self, stage: Stage, block: slice, weighted: Array) -> Iterator[tuple[int, int]]:
        for place, target in enumerate(stage.following):
            yield self.tables.places[target], int((weighted * self.share(stage, block, place)).sum())
        if stage.following:
            return
        results, cells = self.tables.results(stage), np.flatnonzero(weighted)
        profiles = np.broadcast_to(results.profiles[block], weighted.shape).ravel().take(cells).astype(np.intp)
        reached, sums = weighted.ravel().take(cells), np.zeros(results.shape[::-1], dtype=weighted.dtype)
        for case, total in enumerate(sums):
            np.add.at(
                total,
                profiles,
                reached if results.counts is None else reached * results.counts[case, block].ravel().take(cells),
            )
        yield from ((end, int(sums[case, profile])) for (profile, case), end in self.tables.ends[stage].items())

    def weights(self) -> list[dict[int, int]]:
        """For each stage, all the deals that pass to each node that follows it."""
        tables = self.tables
        passing = [bool(stage.following and not stage.choices) for stage in tables.stages]
        weights = [
            {tables.places[s.following[0]]: 1} if passes else {}
            for s, passes in zip(tables.stages, passing, strict=True)
        ]
        for (place, target), mass in self.branches.items():
            if mass:
                weights[place][target] = mass
        showdowns = (pair for pair in zip(tables.stages, weights, strict=True) if not pair[0].following)
        if sum(Fraction(sum(own.values()), self._onward(stage)) for stage, own in showdowns) != 1:
            raise ArithmeticError("the probabilities of the ends do not sum to 1")
        return weights


def _lowest_of_tied(tables: Tables, stage: Stage, equals: Mapping[int, Array]) -> tuple[Array, Array]:
    """The rows with tied sets of cards, and in how many renamings of the suits each set is the lowest of them."""
    rows = np.array(sorted(equals), dtype=np.intp)
    tied = np.array([equals[row] for row in rows.tolist()], dtype=bool).reshape(len(rows), len(stage.choices))
    times = np.zeros(tied.shape, dtype=np.int64)
    for renaming in tables.deck.renamings:
        bits = [np.int64(1) << 53 - renaming[each[rows]] for each in tables.grid_of(stage).rows.standard]
        keys = [(len(c) << 55) - sum((bits[at] for at in places_of(c, ROW)), rows * 0) for c in stage.choices]
        times[np.arange(len(rows)), np.where(tied, np.array(keys).T, 2**62).argmin(axis=1)] += 1
    return rows, times
