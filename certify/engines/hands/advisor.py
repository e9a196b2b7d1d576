"""Follows a history through the stages of a tabulated game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from certify.crosscheck import values as literal
from certify.crosscheck.simulator.history import Chose, Drew, Shown, Sight
from certify.engines.advice import Follower, Lost, found
from certify.engines.hands.build import Dealt
from certify.engines.hands.flow import Stage
from certify.engines.hands.strategy import TablePlay
from certify.engines.hands.terms import COLUMN, LAST, ROW
from certify.evaluate.operators import members
from certify.evaluate.values import Value, cards_among, identity, pool
from certify.play.program import Draw

T = TypeVar("T")


class AtStage(NamedTuple):
    stage: Stage
    in_view: Dealt


class TableAdvisor(Follower[AtStage]):
    def __init__(self, play: TablePlay) -> None:
        self.play, self.tables = play, play.tables
        super().__init__(self.tables.player.layout.stocks.values())
        self.places = {card: place for place, card in enumerate(self.tables.cards)}
        self.values = play.values  # filled now, so that forked workers share them

    def follow(self, standing: AtStage | None, sights: Sequence[Sight]) -> AtStage:
        stage, earlier = standing or (self.tables.stages[0], {ROW: [], COLUMN: [], LAST: []})
        in_view = {role: list(cards) for role, cards in earlier.items()}
        draws, choices = _only(Drew, sights), _only(Chose, sights)
        shown = (pair for sight in _only(Shown, sights) for pair in sight.values)
        lying: dict[str, literal.Value | None] = {}  # shown together, and not yet come to
        while stage.following:
            branch, seen = 0, None
            if stage.choices:
                if (chose := next(choices, None)) is None:
                    return AtStage(stage, in_view)
                branch = self._taken(stage, in_view, self.translated(chose.choice))
            elif stage.fork:
                branch, _ = self.play.way_on(stage, in_view)
            elif isinstance(self.tables.player.program.instructions[stage.point], Draw):
                seen = found(next(draws, None)).drawn
            elif stage.deals:
                while stage.deals[0] not in lying:
                    lying.update([found(next(shown, None))])
                seen = lying.pop(stage.deals[0])
            if stage.deals:
                in_view[min(stage.deals[1])[0]] += [
                    self.places[card] for card in cards_among(members(self.translated(found(seen))))
                ]
            stage = stage.following[branch]
        raise Lost

    def pick(self, standing: AtStage, allowed: Sequence[Value]) -> int:
        branch, row = self.play.way_on(*standing)
        choice = standing.stage.choices[branch]
        kept = standing.stage.of_cards and pool(self.tables.cards[card] for card in row[: choice.size])
        return _place_of(choice if kept is False else kept, allowed)

    def _taken(self, stage: Stage, in_view: Dealt, choice: Value) -> int:
        """Cards that are kept go to the front of the row."""
        if not stage.of_cards:
            return _place_of(choice, stage.choices)
        kept = [self.places[card] for card in cards_among(members(choice))]
        in_view[ROW] = [*kept, *(Counter(in_view[ROW]) - Counter(kept)).elements()]
        return [each.size for each in stage.choices].index(len(kept))


def _only(kind: type[T], sights: Sequence[Sight]) -> Iterator[T]:
    return (sight for sight in sights if isinstance(sight, kind))


def _place_of(choice: Value, among: Sequence[Value]) -> int:
    if choice in among:
        return among.index(choice)
    return found(next((place for place, each in enumerate(among) if identity(each) == identity(choice)), None))
