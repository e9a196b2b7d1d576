"""Best play, backwards through the tables."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from certify.cluster import on_all_cores
from certify.engines.hands.build import Tables
from certify.engines.hands.flow import Stage
from certify.engines.hands.hands import Array
from certify.engines.hands.steps import beginnings, blocks_of, branching, exact_type, grows
from certify.evaluate.numbers import in_whole_weights
from certify.rules.model import Rational

TIED = 128  # added to a choice's number where another is as good


class ExpectedValues:
    """The expected worth from each cell on, with best play. `worth` is by end node."""

    def __init__(self, tables: Tables, worth: Mapping[int, Rational], *, keeps_choices: bool = True) -> None:
        self.tables = tables
        numerators, scale = in_whole_weights(list(worth.values()))
        whole, self.most = dict(zip(worth, numerators, strict=True)), max(1, *map(abs, numerators))
        self.denominators: dict[Stage, int] = {}
        self.scale, self.worth = scale, dict[Stage, Array]()
        for stage in reversed(tables.stages):
            onward = lcm(*(self.denominators[each] for each in stage.following))
            self.denominators[stage] = onward * (1 if stage.choices else branching(tables, stage))
            if not stage.following:
                self.worth[stage] = np.zeros(tables.results(stage).shape[::-1], dtype=self.kind(stage))
                for (profile, case), end in tables.ends[stage].items():
                    self.worth[stage][case, profile] = whole[end]
        choices = [stage for stage in tables.stages if stage.choices and keeps_choices]
        self.chosen = {stage: np.zeros(tables.grid_of(stage).shape, dtype=np.uint8) for stage in choices}
        self.equals: dict[Stage, dict[int, Array]] = {stage: {} for stage in choices}  # by row, its tied sets of cards
        self.grown: dict[Stage, Array] = {}
        for rows in sorted({stage.rows for stage in tables.stages}, reverse=True):
            self._step_back([stage for stage in tables.stages if stage.rows == rows])

    def kind(self, stage: Stage, margin: int = 1) -> Any:
        return exact_type((self.most + 1) * self.denominators[stage] * margin)

    @property
    def mean(self) -> Fraction:
        """The expected worth of a round."""
        first = self.tables.stages[0]
        return Fraction(int(self.of(first, slice(0, 1), {})[0, 0]), self.denominators[first] * self.scale)

    def _step_back(self, stages: list[Stage]) -> None:
        tables, renamings = self.tables, len(self.tables.deck.renamings)
        parents = [each for each in tables.stages if grows(each) and each.following[0] in stages]
        sums = {each: np.zeros(tables.grid_of(each).shape, dtype=self.kind(each, renamings)) for each in parents}

        def of_block(block: slice) -> dict[Stage, Array]:
            known: dict[Stage, Array] = {}
            for stage in stages:
                if stage.choices:
                    self.of(stage, block, known)
            members = tables.grid_of(stages[0]).rows.members[block, None]
            return {
                p: self.of(p.following[0], block, known).astype(sums[p].dtype) * members.astype(sums[p].dtype)
                for p in parents
            }

        for block, weighted in on_all_cores(of_block, blocks_of(tables, stages), "finding best play"):
            for parent, values in weighted.items():
                self._hand_up(parent, block, values, sums[parent])
        for parent, total in sums.items():
            grid = tables.grid_of(parent)
            # Each class was added in one of its forms; all the forms together make it `renamings` times over.
            every = sum(
                total.take(to, axis=1) * same[:, None]
                for to, same in zip(grid.columns.renamed, grid.rows.unmoved, strict=True)
            )
            if np.any(every % renamings):
                raise ArithmeticError("suit classes do not add up")
            self.grown[parent] = np.asarray(every // renamings).astype(self.kind(parent))

    def _hand_up(self, parent: Stage, block: slice, values: Array, total: Array) -> None:
        back = np.argsort(self.tables.grid_of(parent).columns.renamed, axis=1) if parent.columns else None
        for classes, renamings in beginnings(self.tables, parent, block):
            if back is None:
                np.add.at(total[:, 0], classes, values[:, 0])
                continue
            for row, place, renaming in zip(values, classes.tolist(), renamings.tolist(), strict=True):
                total[place] += row.take(back[renaming])

    def of(self, stage: Stage, block: slice, known: dict[Stage, Array]) -> Array:
        if stage not in known:
            known[stage] = self._worked_out(stage, block, known)
        return known[stage]

    def options(self, stage: Stage, block: slice, known: dict[Stage, Array]) -> list[Array]:
        """The value of each choice, over the stage's own denominator."""
        scales = (self.denominators[stage] // self.denominators[each] for each in stage.following)
        values = (self.of(each, block, known).astype(self.kind(stage), copy=False) for each in stage.following)
        return [value if scale == 1 else value * scale for value, scale in zip(values, scales, strict=True)]

    def _worked_out(self, stage: Stage, block: slice, known: dict[Stage, Array]) -> Array:
        if stage.choices:
            return self._best(stage, block, self.options(stage, block, known))
        if grows(stage):
            return self.grown[stage][block]
        if stage.following:
            after = self.of(stage.following[0], block, known)
            return (
                after
                if stage.following[0].columns == stage.columns
                else after.sum(axis=1, keepdims=True, dtype=self.kind(stage))
            )
        results = self.tables.results(stage)
        profiles = results.profiles[block].astype(np.intp)
        cases = self.tables.grid_of(stage).possible(block)[None] if results.counts is None else results.counts[:, block]
        value = np.zeros(cases.shape[1:], dtype=self.kind(stage))
        for worth, ways in zip(self.worth[stage], cases, strict=True):
            value += (worth[:1] if worth.min() == worth.max() else worth.take(profiles)) * ways
        return value

    def _best(self, stage: Stage, block: slice, options: list[Array]) -> Array:
        if stage in self.tables.allowed:
            profiles, floor = self.tables.results(stage).profiles[block], -(self.most + 1) * self.denominators[stage]
            masks = [each.take(profiles) for each in self.tables.allowed[stage]]
            options = [
                np.where(mask, value, np.array(floor, value.dtype)) for mask, value in zip(masks, options, strict=True)
            ]
        best, chosen = options[0], np.zeros(options[0].shape, dtype=np.uint8)
        for place, value in enumerate(options[1:], 1):
            if stage.following[place] not in stage.following[:place]:
                chosen[value == best] |= TIED
            chosen[value > best] = place
            best = np.maximum(best, value)
        if stage in self.chosen:
            self.chosen[stage][block] = chosen
        if stage in self.chosen and stage.of_cards:
            tied = np.flatnonzero(chosen[:, 0] >= TIED)
            equal = np.array([value[tied, 0] == best[tied, 0] for value in options]).T
            self.equals[stage].update(zip((tied + block.start).tolist(), equal, strict=True))
        found: Array = best * self.tables.grid_of(stage).possible(block) if stage in self.tables.allowed else best
        return found
