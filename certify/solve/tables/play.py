"""A tabulated game, played for one aim. All that a report asks of it is worked out in one go, and cached."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from certify import cache
from certify.evaluate.values import show
from certify.graph.dealer import choice_order
from certify.graph.nodes import Chance
from certify.graph.tables.build import Dealt, Tables
from certify.graph.tables.flow import Script, Stage
from certify.graph.tables.rehearsal import Rehearsal
from certify.graph.tables.terms import COLUMN, LAST, ROW, places_of
from certify.rules.model import Rational
from certify.solve.tables.tally import Entry
from certify.solve.tables.traffic import Traffic
from certify.solve.tables.values import TIED, Values

_EXAMPLE_ROUNDS = 400
_CARD = "card"  # as a role: the place is that in the deck


class TablePlay:
    """`worth` is by end node."""

    def __init__(self, tables: Tables, worth: Mapping[int, Rational]) -> None:
        self.tables, self.worth = tables, worth
        self._summary = cache.remembered(f"{tables.fingerprint} for {sorted(worth.items())}", self._summarised)
        self.tied: list[int] = self._summary["tied"]
        self.worst = Fraction(self._summary["worst"])  # the least expected worth of any way to play
        self.nodes = {
            place: Chance(tuple(map(int, weights)), tuple(weights.values()), stage.length, stage.ways)
            for place, (stage, weights) in enumerate(zip(tables.stages, self._summary["weights"], strict=True))
        }

    @cached_property
    def values(self) -> Values:
        return Values(self.tables, self.worth)

    def _summarised(self) -> dict[str, Any]:
        tables, chooses = self.tables, any(stage.choices for stage in self.tables.stages)
        worst = -Values(tables, {end: -net for end, net in self.worth.items()}).mean if chooses else 0
        traffic = Traffic(tables, self.values if chooses else None)
        entries = {
            tables.places[stage]: [
                [*each[:5], str(each.chance), {name: str(value) for name, value in each.values.items()}]
                for each in tally.entries([] if stage.of_cards else list(map(show, stage.choices)))
            ]
            for stage, tally in traffic.tallies.items()
        }
        shuffled = (
            random.Random(seed).sample(range(tables.deck.size), tables.deck.size) for seed in range(_EXAMPLE_ROUNDS)
        )
        examples = {end: (cards, choices) for cards in shuffled for end, choices in [self._ending(cards)]}
        return {
            "weights": traffic.weights(),
            "tied": sorted(tables.places[stage] for stage in traffic.tied),
            "worst": str(worst),
            "entries": entries,
            "examples": [(end, *played) for end, played in examples.items()],
        }

    def entries(self, place: int) -> list[Entry]:
        return [
            Entry(kind, ranks, strength, suited, choice, Fraction(chance), {k: Fraction(v) for k, v in values.items()})
            for kind, ranks, strength, suited, choice, chance, values in self._summary["entries"][str(place)]
        ]

    def examples(self) -> dict[int, Rehearsal]:
        """For the ends that a few hundred shuffles come to, a round played in this way."""
        every = {_CARD: list(range(self.tables.deck.size))}
        return {
            end: self.tables.rehearsed(self._script(cards, choices), every)
            for end, cards, choices in self._summary["examples"]
        }

    def cell(self, stage: Stage, in_view: Dealt) -> tuple[int, int, list[int]]:
        """The row and column of the cards in view, and the renaming of cards that takes them there."""
        deck, grid = self.tables.deck, self.tables.grid_of(stage)
        row = int(grid.rows.class_of[deck.number([np.array(card, dtype=np.int8) for card in in_view[ROW]])])
        standard = [int(each[row]) for each in grid.rows.standard]
        renaming = next(to for to in deck.renamings.tolist() if sorted(to[card] for card in in_view[ROW]) == standard)
        return row, int(deck.number([np.array(renaming[card], dtype=np.int8) for card in in_view[COLUMN]])), renaming

    def choice(self, stage: Stage, in_view: Dealt) -> int:
        """Which of the stage's choices is made. A set of places is among the row's cards in the order of the deck."""
        row, column, renaming = self.cell(stage, in_view)
        chosen = int(self.values.chosen[stage][row, column]) % TIED
        if not stage.of_cards:
            return chosen
        cards, as_standard = sorted(in_view[ROW]), sorted(in_view[ROW], key=renaming.__getitem__)
        best = np.flatnonzero(self.values.equals[stage][row]).tolist() if row in self.values.equals[stage] else [chosen]
        sets = (tuple(sorted(cards.index(as_standard[at]) for at in places_of(stage.choices[b], ROW))) for b in best)
        return stage.choices.index(frozenset((ROW, place) for place in min(sets, key=choice_order)))

    def _walk(self, cards: list[int], choose: Callable[[Stage, Dealt], int]) -> tuple[Stage, Dealt, Script, list[int]]:
        stage, script, choices, shoe = self.tables.stages[0], Script(), [], iter(cards)
        dealt: Dealt = {ROW: [], COLUMN: [], LAST: []}
        while stage.following:
            if stage.deals:
                name, places = stage.deals
                drawn = [next(shoe) for _ in places]
                dealt[min(places)[0]] += drawn
                script = script._replace(deals=(*script.deals, (name, frozenset((_CARD, card) for card in drawn))))
            if stage.choices:
                choices.append(choose(stage, dealt))
                choice = stage.choices[choices[-1]]
                if stage.of_cards:
                    dealt[ROW].sort()
                    choice = frozenset((_CARD, dealt[ROW][place]) for place in places_of(choice, ROW))
                script = script._replace(choices=(*script.choices, choice))
            stage = stage.following[choices[-1] if stage.choices else 0]
        return stage, dealt, script, choices

    def _script(self, cards: list[int], choices: list[int]) -> Script:
        made = iter(choices)
        return self._walk(cards, lambda _stage, _dealt: next(made))[2]

    def _ending(self, cards: list[int]) -> tuple[int, list[int]]:
        """The end that this shuffle comes to, and the choices made on the way."""
        tables = self.tables
        stage, dealt, _, choices = self._walk(cards, self.choice)
        profile = tables.profile_of(stage, dealt)
        last = [np.array([card], dtype=np.int8) for card in dealt[LAST]]
        case = int(tables.cases_of(stage.last_hand, dealt, last)[0]) if stage.last_hand else 0
        return tables.ends[stage][profile, case], choices
