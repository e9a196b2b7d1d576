"""Probability, forwards through the tables."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from certify.engines.engine import HandChoice
from certify.engines.hands.best_play import TIED, ExpectedValues
from certify.engines.hands.build import Tables
from certify.engines.hands.compiled import Array
from certify.engines.hands.deck import rising_key
from certify.engines.hands.flow import Stage
from certify.engines.hands.steps import Steps, branching, orderings
from certify.engines.hands.tally import choices_by_hand, holds_by_hand


class Probabilities:
    """`weights` has, for each stage, all the deals that pass to each node that follows it."""

    def __init__(self, tables: Tables, values: ExpectedValues) -> None:
        self.tables, self.values, self.steps = tables, values, Steps(tables)
        self.denominators = {tables.stages[0]: 1}
        for stage in tables.stages:
            for each in stage.following:
                self.denominators[each] = lcm(self.denominators.get(each, 1), self._onward(stage))
        self.weights: list[dict[int, int]] = [{} for _ in tables.stages]
        self.tallies: dict[Stage, list[HandChoice]] = {stage: [] for stage in tables.stages if stage.choices}
        self.tied: set[Stage] = set()
        masses, ended = {tables.stages[0]: np.ones(1, np.int64)}, Fraction(0)
        for stage, weights in zip(tables.stages, self.weights, strict=True):
            if stage.is_deal:
                weights[tables.places[stage.following[0]]] = 1
            if (mass := masses.pop(stage, None)) is None:
                continue
            if not stage.following:
                weights.update(self._ends(stage, mass))
                ended += Fraction(sum(weights.values()), self._onward(stage))
            for after, passing in self._passing(stage, mass.astype(self.kind(stage), copy=False), weights):
                scale = self.denominators[after] // self._onward(stage)
                passing = passing.astype(self.kind(after), copy=False)
                passing = passing if scale == 1 else passing * scale
                masses[after] = masses[after] + passing if after in masses else passing
        if ended != 1:
            raise ArithmeticError("the probabilities of the ends do not sum to 1")

    def _onward(self, stage: Stage) -> int:
        if stage.choices or stage.fork:
            return self.denominators[stage] * (len(self.tables.deck.renamings) if stage.of_cards else 1)
        return self.denominators[stage] * branching(self.tables, stage) * orderings(stage)

    def kind(self, stage: Stage) -> Any:
        """Wide enough for all that leaves the stage, added up."""
        return object if self._onward(stage) >= 2**63 else np.int64

    def _passing(self, stage: Stage, mass: Array, weights: dict[int, int]) -> Iterator[tuple[Stage, Array]]:
        if stage.is_deal:
            yield stage.following[0], self.steps.forward(stage, mass, self.kind(stage))
        elif stage.following:
            for after, passing in zip(stage.following, self._shares(stage, mass), strict=True):
                if total := int(passing @ self.tables.level(after).ways):
                    weights[self.tables.places[after]] = weights.get(self.tables.places[after], 0) + total
                    yield after, passing

    def _shares(self, stage: Stage, mass: Array) -> Iterator[Array]:
        tables, values = self.tables, self.values
        if stage.of_cards:
            hands = [tables.holds(after).hands for after in stage.following]
            shares = [mass.take(own) * times for own, times in zip(hands, self._times_held(stage, mass), strict=True)]
            self.tallies[stage] = list(holds_by_hand(tables, stage, values, shares, self._onward(stage)))
            yield from shares
            return
        chosen = values.chosen[stage]
        if stage.choices:
            if np.any(mass[(chosen >= TIED) & (tables.level(stage).ways > 0)]):
                self.tied.add(stage)
            self.tallies[stage] = list(choices_by_hand(tables, stage, values, mass, self._onward(stage)))
        yield from (mass * (chosen % TIED == place) for place in range(len(stage.following)))

    def _times_held(self, stage: Stage, mass: Array) -> Iterator[Array]:
        """In how many renamings of the suits each set of cards is kept. Of equals, the fewest and lowest."""
        renamings, best = self.tables.deck.renamings, self.values.best_holds[stage]
        holds, settled = [self.tables.holds(after) for after in stage.following], np.zeros(len(mass), bool)
        if np.any(
            mass[sum(np.bincount(h.hands[own], minlength=len(mass)) for h, own in zip(holds, best, strict=True)) > 1]
        ):
            self.tied.add(stage)
        for (hands, rows, _), kept, own in zip(holds, stage.choices, best, strict=True):
            own = own & ~settled.take(hands)
            equals = np.bincount(hands[own], minlength=len(mass))
            tied, settled = np.flatnonzero(own & (equals.take(hands) > 1)), settled | (equals > 0)
            times, cards = own * len(renamings), rows[tied, : kept.size]
            starts = np.flatnonzero(np.diff(hands[tied], prepend=-1))
            times[tied] = 0
            for renaming in renamings if len(tied) else ():
                keys = rising_key(renaming.take(cards))
                times[tied] += keys == np.repeat(np.minimum.reduceat(keys, starts), np.diff(starts, append=len(tied)))
            yield times

    def _ends(self, stage: Stage, mass: Array) -> Iterator[tuple[int, int]]:
        tables, lines = self.tables, np.flatnonzero(mass)
        reached = mass.take(lines).astype(self.kind(stage)) * tables.level(stage).ways.take(lines)
        profiles, counts = tables.profiles(stage)[lines].astype(np.intp), tables.counts(stage)
        sums = np.zeros((len(counts), tables.reader.size(stage.features)), reached.dtype)
        for total, ways in zip(sums, counts, strict=True):
            if len(total) == 1:
                total[0] = reached @ ways.take(lines)
            else:
                np.add.at(total, profiles, reached * ways.take(lines))
        return (
            (end, int(sums[case, profile]))
            for (profile, case), end in tables.ends[stage].items()
            if sums[case, profile]
        )
