"""A tabulated game, played for one aim."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from certify.engines.engine import HandChoice
from certify.engines.hands.best_play import TIED, ExpectedValues
from certify.engines.hands.build import Dealt, Tables
from certify.engines.hands.flow import Script, Stage
from certify.engines.hands.probabilities import Probabilities
from certify.engines.hands.terms import COLUMN, LAST, ROW, places_of
from certify.evaluate.rankings import Holding
from certify.markov.chain import ChanceNode
from certify.play.dealer import choice_order
from certify.play.events import Example
from certify.rules.model import Rational

if TYPE_CHECKING:
    pass

_EXAMPLE_ROUNDS = 400
_CARD = "card"  # as a role: the place is that in the deck


class TablePlay:
    """`worth` is by end node."""

    def __init__(self, tables: Tables, worth: Mapping[int, Rational]) -> None:
        self.tables, self.worth = tables, worth
        self.chooses = any(stage.choices for stage in tables.stages)
        weights, self.tied = self._kept("weights", self._weights)
        self.nodes = [
            ChanceNode(tuple(map(int, own)), tuple(own.values()), stage.length, stage.ways)
            for stage, own in zip(tables.stages, weights, strict=True)
        ]
        # While the tables are at hand, so that a report need not fill them again.
        for name in ("_entries", "_examples", "worst") if tables.fingerprint else ():
            getattr(self, name)

    def _kept(self, what: str, work: Callable[[], Any]) -> Any:
        return self.tables.kept(f"{what} for {sorted(self.worth.items())}", work)

    @cached_property
    def values(self) -> ExpectedValues:
        return ExpectedValues(self.tables, self.worth)

    @cached_property
    def _probabilities(self) -> Probabilities:
        return Probabilities(self.tables, self.values if self.chooses else None)

    def _weights(self) -> tuple[list[dict[int, int]], list[int]]:
        return self._probabilities.weights(), sorted(self.tables.places[stage] for stage in self._probabilities.tied)

    @cached_property
    def worst(self) -> Fraction | None:
        """The least expected worth of any way to play, where there are choices."""
        opposite = {end: -net for end, net in self.worth.items()}
        return (
            Fraction(self._kept("worst", lambda: str(-ExpectedValues(self.tables, opposite, keeps_choices=False).mean)))
            if self.chooses
            else None
        )

    @cached_property
    def _entries(self) -> dict[str, list[Any]]:
        def written(stage: Stage) -> Iterator[list[Any]]:
            for each in self._probabilities.tallies[stage].choices():
                yield [*each[:5], str(each.frequency), list(map(str, each.values))]

        places = self.tables.places.items()
        found: dict[str, list[Any]] = self._kept(
            "tallies", lambda: {str(at): list(written(s)) for s, at in places if s.choices}
        )
        return found

    @cached_property
    def _examples(self) -> list[tuple[int, list[int], list[int]]]:
        """An end, a shuffle that comes to it, and the choices made on the way."""

        def dealt() -> list[tuple[int, list[int], list[int]]]:
            size = self.tables.deck.size
            shuffles = (random.Random(seed).sample(range(size), size) for seed in range(_EXAMPLE_ROUNDS))
            return list(
                {end: (end, cards, made) for cards in shuffles for end, made in [self._ending(cards)] if end}.values()
            )

        return list(self._kept("examples", dealt))

    def hand_choices(self, place: int) -> Iterator[HandChoice]:
        for kind, ranks, strength, suited, chosen, frequency, values in self._entries[str(place)]:
            if not isinstance(chosen, int):
                chosen = Holding(*chosen)._replace(groups=tuple(chosen[3]))
            yield HandChoice(kind, ranks, strength, suited, chosen, Fraction(frequency), list(map(Fraction, values)))

    @cached_property
    def examples(self) -> dict[int, Example]:
        """For the ends that a few hundred shuffles come to, a round played in this way."""
        every = {_CARD: list(range(self.tables.deck.size))}
        return {end: self.tables.played(self._script(cards, choices), every) for end, cards, choices in self._examples}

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

    def _ending(self, cards: list[int]) -> tuple[int | None, list[int]]:
        """The end that this shuffle comes to, unless only its suits renamed do; and the choices made on the way."""
        tables = self.tables
        stage, dealt, _, choices = self._walk(cards, self.choice)
        profile = tables.profile_of(stage, dealt)
        last = [np.array([card], dtype=np.int8) for card in dealt[LAST]]
        case = int(tables.cases_of(stage.last_hand, dealt, last)[0]) if stage.last_hand else 0
        return tables.ends[stage].get((profile, case)), choices
