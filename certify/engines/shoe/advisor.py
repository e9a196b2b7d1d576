"""Follows one hand's history through the spots of a game with splits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from certify.crosscheck.simulator.history import Chose, Drew, Shown, Sight, Went
from certify.engines.advice import Follower, Lost, found
from certify.engines.shoe.best_play import SplitPlay
from certify.engines.shoe.states import BITS, CHOICE, DRAW, ROUND, SPLIT, SPLIT_HAND, HandState, Node, Transition
from certify.evaluate.values import Value
from certify.play.program import Draw, TurnUp


class SplitAdvisor(Follower[Node]):
    def __init__(self, play: SplitPlay) -> None:
        self.play, self.skeleton = play, play.skeleton
        super().__init__(self.skeleton.layout.stocks.values())
        self.edges, self.phases_after = cache(_by_cards), cache(self._phases_after)

    def follow(self, standing: Node | None, sights: Sequence[Sight]) -> Node:
        spot, out = standing or (self.skeleton.root, 0)
        program = self.skeleton.program
        sights = [Went(program.phases[spot.key[0] if standing else program.start].name), *sights]
        choices = (sight.choice for sight in sights if isinstance(sight, Chose))
        draws = (sight for sight in sights if isinstance(sight, Drew) and sight.size)
        while True:
            if spot.kind == SPLIT:  # the other card goes to a hand that this one does not see
                spot, out = spot.targets[0], out - spot.edges[0].cards
            elif spot.kind == DRAW:
                here = program.instructions[spot.key[0]]
                drew = found(next(draws, None)) if isinstance(here, Draw) and spot.length else None
                edge = self._edge(spot, drew, sights)
                spot, out = edge.target, out + edge.cards
            elif spot.kind != CHOICE:
                raise Lost
            elif (choice := next(choices, None)) is None:
                return spot, out
            else:
                spot = spot.targets[self._place_of(self.translated(choice), spot.choices)]

    def pick(self, standing: Node, allowed: Sequence[Value]) -> int:
        spot = standing[0]
        for choice, target in zip(spot.choices, spot.targets, strict=True):
            if spot.part == SPLIT_HAND and target.kind == SPLIT and choice in allowed:
                return allowed.index(choice)
        return self._place_of(spot.choices[self.play.choice_at(standing)], allowed)

    def _place_of(self, choice: Value, among: Sequence[Value]) -> int:
        return found(next((place for place, each in enumerate(among) if each == choice), None))

    def _edge(self, spot: HandState, drew: Drew | None, sights: Sequence[Sight]) -> Transition:
        here, classes = self.skeleton.program.instructions[spot.key[0]], self.skeleton.classes
        if isinstance(here, TurnUp) and not here.shown:
            return self._after_peek(spot, sights)
        if not spot.edges[0].cards:  # face down or burnt
            return spot.edges[0]
        seen = drew.drawn if drew else None
        if isinstance(here, TurnUp):
            seen = dict(pair for sight in sights if isinstance(sight, Shown) for pair in sight.values).get(here.name)
        places = (found(classes.places.get(classes.key(card))) for card in self.translated(found(seen)))
        return found(self.edges(spot).get(sum(1 << BITS * place for place in places)))

    def _after_peek(self, spot: HandState, sights: Sequence[Sight]) -> Transition:
        """The player learns of the card only by where play goes."""
        going_on = [edge for edge in spot.edges if not edge.cards]
        if len(going_on) == 1:
            return going_on[0]
        went = [phase for phase, _ in groupby(sight.phase for sight in sights if isinstance(sight, Went))]
        for edge in going_on:
            phases = self.phases_after(spot, edge.target)
            if any(went[at : at + len(phases)] == phases for at in range(len(went))):
                return edge
        raise Lost

    def _phases_after(self, peek: HandState, target: HandState) -> list[str]:
        skeleton, (name, places) = self.skeleton, found(target.unseen)
        state, passed = skeleton.layout.state(peek.key), [skeleton.program.place(peek.key[0])]
        state[skeleton.layout.slots[name]] = (skeleton.classes.items[min(places)],)
        skeleton.advance(peek.key[0] + 1, state, ROUND, passed)
        return [phase.rpartition(" > ")[2] for phase, _ in groupby(passed)]


def _by_cards(spot: HandState) -> dict[int, Transition]:
    return {edge.cards: edge for edge in spot.edges}
