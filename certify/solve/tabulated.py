"""Best play and the flow of probability through tables of deals.

Values go back, and probability goes forward, one size of the growing pool at a time. Every array holds numerators over
one denominator for its stage: in 64 bits where a bound proves that they fit, and otherwise as Python's integers.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import comb, lcm
from typing import NamedTuple

import numpy as np

from certify.evaluate.numbers import in_whole_weights
from certify.graph.nodes import Chance
from certify.graph.tables.build import Tables
from certify.graph.tables.flow import Stage
from certify.graph.tables.grid import on_all_cores
from certify.graph.tables.hands import Array
from certify.graph.tables.terms import ROW, places_of
from certify.rules.model import Rational

TIED = 128  # added to a choice's number where another is as good


def exact_type(bound: int) -> type:
    return np.int32 if bound < 2**31 else np.int64 if bound < 2**63 else object


def _grows(stage: Stage) -> bool:
    return bool(stage.following) and stage.following[0].rows > stage.rows


def _branching(tables: Tables, stage: Stage) -> int:
    """The number of equally likely ways on from each cell of a deal or a showdown."""
    if not stage.following:
        return tables.results(stage).hands
    after = stage.following[0]
    return comb(tables.grid_of(stage).unseen, after.rows + after.columns - stage.rows - stage.columns)


def _blocks(tables: Tables, stages: Sequence[Stage]) -> list[slice]:
    return tables.grid(stages[0].rows, max(stage.columns for stage in stages)).blocks()


def _parents(tables: Tables, parent: Stage, block: slice) -> Iterator[tuple[Array, Array]]:
    """For each way that a row's cards could have begun: that hand's class, and the renaming that takes it there."""
    before, cards = tables.grid_of(parent), tables.grid_of(parent.following[0]).rows.standard
    for some in combinations(cards, parent.rows):
        hands = np.broadcast_to(tables.deck.rising_number([each[block] for each in some]), block.stop - block.start)
        yield before.rows.class_of.take(hands), before.rows.to_standard.take(hands) if parent.columns else hands * 0


class Values:
    """The expected worth from each cell on, with best play. `worth` is by end node."""

    def __init__(self, tables: Tables, worth: Mapping[int, Rational]) -> None:
        self.tables = tables
        numerators, scale = in_whole_weights(list(worth.values()))
        whole, self.most = dict(zip(worth, numerators, strict=True)), max(1, *map(abs, numerators))
        self.denominators: dict[Stage, int] = {}
        self.scale, self.worth = scale, dict[Stage, Array]()
        for stage in reversed(tables.stages):
            onward = lcm(*(self.denominators[each] for each in stage.following))
            self.denominators[stage] = onward * (1 if stage.choices else _branching(tables, stage))
            if not stage.following:
                self.worth[stage] = np.zeros(tables.results(stage).shape[::-1], dtype=self.kind(stage))
                for (profile, case), end in tables.ends[stage].items():
                    self.worth[stage][case, profile] = whole[end]
        choices = [stage for stage in tables.stages if stage.choices]
        self.chosen = {stage: np.zeros(tables.grid_of(stage).shape, dtype=np.uint8) for stage in choices}
        self.equals: dict[Stage, dict[int, Array]] = {stage: {} for stage in choices}  # by row, its tied sets of cards
        self.grown: dict[Stage, Array] = {}
        for rows in sorted({stage.rows for stage in tables.stages}, reverse=True):
            if any(stage.rows <= rows for stage in choices):
                self._step_back([stage for stage in tables.stages if stage.rows == rows])

    def kind(self, stage: Stage, margin: int = 1) -> type:
        return exact_type((self.most + 1) * self.denominators[stage] * margin)

    def _step_back(self, stages: list[Stage]) -> None:
        tables, renamings = self.tables, len(self.tables.deck.renamings)
        parents = [each for each in tables.stages if _grows(each) and each.following[0] in stages]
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

        for block, weighted in on_all_cores(of_block, _blocks(tables, stages), "finding best play"):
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
        for classes, renamings in _parents(self.tables, parent, block):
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
        if _grows(stage):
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
        self.chosen[stage][block] = chosen
        if stage.of_cards:
            tied = np.flatnonzero(chosen[:, 0] >= TIED)
            equal = np.array([value[tied, 0] == best[tied, 0] for value in options]).T
            self.equals[stage].update(zip((tied + block.start).tolist(), equal, strict=True))
        found: Array = best * self.tables.grid_of(stage).possible(block) if stage in self.tables.allowed else best
        return found


class _Passage(NamedTuple):
    """What goes through one block."""

    branches: dict[tuple[int, int], int]  # numerators, by node and target
    tied: set[Stage]


class Traffic:
    """The probability of each cell: that of any one deal of its suit class."""

    def __init__(self, tables: Tables, values: Values | None) -> None:
        self.tables, self.values, self.renamings = tables, values, len(tables.deck.renamings)
        self.denominators = {tables.stages[0]: 1}
        for stage in tables.stages:
            for each in stage.following:
                self.denominators[each] = lcm(self.denominators.get(each, 1), self._onward(stage))
        self.growing = {s: np.zeros(tables.grid_of(s).shape, dtype=self.kind(s)) for s in tables.stages if _grows(s)}
        self.branches: dict[tuple[int, int], int] = {}
        self.tied: set[Stage] = set()
        for rows in sorted({stage.rows for stage in tables.stages}):
            stages = [stage for stage in tables.stages if stage.rows == rows]
            for _, passage in on_all_cores(partial(self._passage, stages), _blocks(tables, stages), "following play"):
                self.tied |= passage.tied
                for branch, mass in passage.branches.items():
                    self.branches[branch] = self.branches.get(branch, 0) + mass

    def _onward(self, stage: Stage) -> int:
        splits = self.renamings if stage.of_cards else 1 if stage.choices else _branching(self.tables, stage)
        return self.denominators[stage] * splits

    def kind(self, stage: Stage) -> type:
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
            for place, target in enumerate(stage.following if not _grows(stage) else ()):
                if stage.choices:
                    send(stage, target, masses[stage] * self.share(stage, block, place))
                else:
                    send(stage, target, masses[stage] * tables.grid_of(target).possible(block))
        return masses

    def _handed_down(self, parent: Stage, block: slice, before: Array) -> Array:
        grid = self.tables.grid_of(parent.following[0])
        mass = np.zeros((block.stop - block.start, grid.shape[1]), dtype=before.dtype)
        for classes, renamings in _parents(self.tables, parent, block):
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
        for row, first in self._first_by_suits(stage).items():
            if block.start <= row < block.stop:
                times[row - block.start] = first[place]
        return times

    def _first_by_suits(self, stage: Stage) -> dict[int, list[int]]:
        """Of tied sets of cards the lowest is taken, and which that is depends on the suits that the class stands for."""
        assert self.values
        known: dict[Stage, dict[int, list[int]]] = self.__dict__.setdefault("_firsts", {})
        if stage not in known:
            rows = np.array(list(self.values.equals[stage]), dtype=np.intp)
            tied = np.array(list(self.values.equals[stage].values()), dtype=bool).reshape(len(rows), len(stage.choices))
            times = np.zeros(tied.shape, dtype=np.int64)
            for renaming in self.tables.deck.renamings:
                bits = [np.int64(1) << 53 - renaming[each[rows]] for each in self.tables.grid_of(stage).rows.standard]
                keys = [(len(c) << 55) - sum((bits[at] for at in places_of(c, ROW)), rows * 0) for c in stage.choices]
                times[np.arange(len(rows)), np.where(tied, np.array(keys).T, 2**62).argmin(axis=1)] += 1
            known[stage] = dict(zip(rows.tolist(), times.tolist(), strict=True))
        return known[stage]

    def _passage(self, stages: list[Stage], block: slice) -> _Passage:
        tables, passage = self.tables, _Passage({}, set())
        for stage, mass in self.masses(stages, block).items():
            place = tables.places[stage]
            if _grows(stage):
                self.growing[stage][block] = mass
            elif stage.choices or not stage.following:
                weighted = mass * tables.grid_of(stage).rows.members[block, None]
                for target, passing in self._leaving(stage, block, weighted):
                    passage.branches[place, target] = passage.branches.get((place, target), 0) + passing
                if stage.choices and self.values and np.any(mass[self.values.chosen[stage][block] >= TIED]):
                    passage.tied.add(stage)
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

    def chance_of(self, stage: Stage, numerator: int) -> Fraction:
        return Fraction(numerator, self._onward(stage))

    def nodes(self) -> dict[int, Chance]:
        """Each stage as a chance node, weighted by all the deals that pass along each branch."""
        weights: dict[int, dict[int, int]] = {}
        for (place, target), mass in self.branches.items():
            if mass:
                weights.setdefault(place, {})[target] = mass
        nodes = {}
        for stage, place in self.tables.places.items():
            own = (
                weights.get(place, {})
                if stage.choices or not stage.following
                else {self.tables.places[stage.following[0]]: 1}
            )
            nodes[place] = Chance(tuple(own), tuple(own.values()), stage.length, stage.ways)
        ended = (
            self.chance_of(s, sum(nodes[place].weights)) for s, place in self.tables.places.items() if not s.following
        )
        if sum(ended) != 1:
            raise ArithmeticError("the probabilities of the ends do not sum to 1")
        return nodes
