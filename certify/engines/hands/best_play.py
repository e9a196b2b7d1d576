"""Best play, backwards through the tables."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import Any

import numpy as np

from certify.cluster import on_all_cores
from certify.engines.engine import Obstacle
from certify.engines.hands.build import Tables
from certify.engines.hands.compiled import Array, exact_type
from certify.engines.hands.flow import Stage
from certify.engines.hands.readings import blocks
from certify.engines.hands.steps import Steps, branching
from certify.engines.hands.terms import Contest
from certify.evaluate.numbers import in_whole_weights
from certify.rules.model import Rational

TIED = 128  # added to a choice's number where another is as good
_LINES = 100_000  # in a block, which stays in the processor's cache


class ExpectedValues:
    """The expected worth from each line on, with best play. `worth` is by end node."""

    def __init__(self, tables: Tables, worth: Mapping[int, Rational], *, keeps_choices: bool = True) -> None:
        self.tables, steps = tables, Steps(tables)
        numerators, self.scale = in_whole_weights(list(worth.values()))
        self.worth, self.most = dict(zip(worth, numerators, strict=True)), max([1, *map(abs, numerators)])
        self.denominators: dict[Stage, int] = {}
        self.values: dict[Stage, Array] = {}  # in the end, only those that a choice is made between
        self.chosen: dict[Stage, Array] = {}  # by line
        self.best_holds: dict[Stage, list[Array]] = {}  # by size, whether each set of cards is as good as any
        shown = {after for stage in tables.stages if stage.choices and keeps_choices for after in stage.following}
        last_use = {after: stage for stage in reversed(tables.stages) for after in stage.following}
        for stage in reversed(tables.stages):
            onward = lcm(*(self.denominators[each] for each in stage.following))
            self.denominators[stage] = onward * (
                branching(tables, stage) if stage.is_deal or not stage.following else 1
            )
            if stage.is_deal:
                wide = exact_type(self.bound(stage) * 8)  # a deal is added in each order of its cards, and then divided
                self.values[stage] = steps.back(stage, self.values[stage.following[0]], wide).astype(
                    self.kind(stage), copy=False
                )
            elif stage.of_cards:
                self.values[stage] = self._best_hold(stage, self.options(stage))
            else:
                self.values[stage] = self._best(stage, self.options(stage)) if stage.following else self._settled(stage)
            for after in {each for each in stage.following if last_use[each] is stage} - shown:
                del self.values[after]
        first = tables.stages[0]
        self.mean = Fraction(int(self.values[first][0]), self.denominators[first] * self.scale)  # of a round

    def bound(self, stage: Stage) -> int:
        return (self.most + 1) * self.denominators[stage] * int(self.tables.level(stage).ways.max(initial=1))

    def kind(self, stage: Stage) -> Any:
        return exact_type(self.bound(stage))

    def options(self, stage: Stage) -> list[Array]:
        """The value of each choice, over the stage's own denominator."""
        scales = (self.denominators[stage] // self.denominators[each] for each in stage.following)
        values = (self.values[each].astype(self.kind(stage), copy=False) for each in stage.following)
        return [value if scale == 1 else value * scale for value, scale in zip(values, scales, strict=True)]

    def _settled(self, stage: Stage) -> Array:
        tables, level, counts = self.tables, self.tables.level(stage), self.tables.counts(stage)
        worth = np.zeros((len(counts), tables.reader.size(stage.features)), self.kind(stage))
        for (profile, case), end in tables.ends[stage].items():
            worth[case, profile] = self.worth.get(end, 0)  # without choices, no worth is given
        if stage.kept and tables.holds(stage).pruned:
            self._check_stronger_is_better(stage, worth)
        profiles, value = tables.profiles(stage), np.zeros(level.size, worth.dtype)
        paid = [(case, own[:1] if own.min() == own.max() else own) for case, own in enumerate(worth) if own.any()]

        def add_up(lines: slice) -> None:
            some = profiles[lines].astype(np.intp)
            for case, own in paid:
                value[lines] += (own if len(own) == 1 else own.take(some)) * counts[case, lines]

        list(on_all_cores(add_up, blocks(level.size, _LINES), "finding best play"))
        return value * level.ways if level.ways.max(initial=0) > 1 else value

    def _check_stronger_is_better(self, stage: Stage, worth: Array) -> None:
        features = stage.last_hand.features if stage.last_hand else ()
        known = np.zeros(worth.shape, bool)
        for profile, case in self.tables.ends[stage]:
            known[case, profile] = True
        known, worth = (
            each.reshape(*map(self.tables.reader.sizes.__getitem__, features), -1) for each in (known, worth)
        )
        for axis in (at for at, each in enumerate(features) if isinstance(each, Contest)):
            if np.any(np.diff(worth, axis=axis) > 0) or np.any(np.diff(known, axis=axis)):
                raise Obstacle.because(
                    "a weaker hand may pay more, so every way to set the cards would have to be tried"
                )

    def _best(self, stage: Stage, options: list[Array]) -> Array:
        if stage in self.tables.allowed:
            profiles, floor = self.tables.profiles(stage), np.array(-self.bound(stage), self.kind(stage))
            masks = (each.take(profiles) for each in self.tables.allowed[stage])
            options = [np.where(mask, value, floor) for mask, value in zip(masks, options, strict=True)]
        best, chosen = options[0], np.zeros(len(options[0]), dtype=np.uint8)
        for place, value in enumerate(options[1:], 1):
            if stage.following[place] not in stage.following[:place]:
                chosen |= (value == best).view(np.uint8) * TIED
            np.putmask(chosen, value > best, place)
            best = np.maximum(best, value)
        self.chosen[stage] = chosen
        return best

    def _best_hold(self, stage: Stage, options: list[Array]) -> Array:
        hands = [self.tables.holds(after).hands for after in stage.following]
        best = np.full(self.tables.level(stage).size, -self.bound(stage), self.kind(stage))
        for own, values in zip(hands, options, strict=True):
            np.maximum.at(best, own, values)
        self.best_holds[stage] = [values == best.take(own) for own, values in zip(hands, options, strict=True)]
        return best
