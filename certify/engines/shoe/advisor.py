"""Follows one hand's history through the states of a game with splits."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import groupby

from certify.crosscheck.simulator.history import Chose, Drew, Shown, Sight, Went
from certify.engines.advice import Follower, Lost, found
from certify.engines.shoe.best_play import SplitPlay
from certify.engines.shoe.states import BITS, CHOICE, DRAW, ROUND, SPLIT, SPLIT_HAND, HandState, Node, Transition
from certify.evaluate.operators import members
from certify.evaluate.values import Value
from certify.play.program import Draw, TurnUp


class SplitAdvisor(Follower[Node]):
    def __init__(self, play: SplitPlay) -> None:
        self.play, self.space = play, play.space
        super().__init__(self.space.layout.stocks.values())
        self.edges, self.phases_after = cache(_by_cards), cache(self._phases_after)

    def follow(self, standing: Node | None, sights: Sequence[Sight]) -> Node:
        hand_state, out = standing or (self.space.root, 0)
        program = self.space.program
        sights = [Went(program.phases[hand_state.key[0] if standing else program.start].name), *sights]
        choices = (sight.choice for sight in sights if isinstance(sight, Chose))
        draws = (sight for sight in sights if isinstance(sight, Drew) and sight.size)
        while True:
            if hand_state.kind == SPLIT:  # the other card goes to a hand that this one does not see
                hand_state, out = hand_state.targets[0], out - hand_state.edges[0].cards
            elif hand_state.kind == DRAW:
                here = program.instructions[hand_state.key[0]]
                drew = found(next(draws, None)) if isinstance(here, Draw) and hand_state.length else None
                edge = self._edge(hand_state, drew, sights)
                hand_state, out = edge.target, out + edge.cards
            elif hand_state.kind != CHOICE:
                raise Lost
            elif (choice := next(choices, None)) is None:
                return hand_state, out
            else:
                hand_state = hand_state.targets[self._place_of(self.translated(choice), hand_state.choices)]

    def pick(self, standing: Node, allowed: Sequence[Value]) -> int:
        hand_state = standing[0]
        for choice, target in zip(hand_state.choices, hand_state.targets, strict=True):
            if hand_state.part == SPLIT_HAND and target.kind == SPLIT and choice in allowed:
                return allowed.index(choice)
        return self._place_of(hand_state.choices[self.play.choice_at(standing)], allowed)

    def _place_of(self, choice: Value, among: Sequence[Value]) -> int:
        return found(next((place for place, each in enumerate(among) if each == choice), None))

    def _edge(self, hand_state: HandState, drew: Drew | None, sights: Sequence[Sight]) -> Transition:
        here, classes = self.space.program.instructions[hand_state.key[0]], self.space.classes
        if isinstance(here, TurnUp) and not here.shown:
            return self._after_peek(hand_state, sights)
        if not hand_state.edges[0].cards:  # face down or burnt
            return hand_state.edges[0]
        seen = drew.drawn if drew else None
        if isinstance(here, TurnUp):
            seen = dict(pair for sight in sights if isinstance(sight, Shown) for pair in sight.values).get(here.name)
        places = (found(classes.places.get(classes.key(card))) for card in members(self.translated(found(seen))))
        return found(self.edges(hand_state).get(sum(1 << BITS * place for place in places)))

    def _after_peek(self, hand_state: HandState, sights: Sequence[Sight]) -> Transition:
        """The player learns of the card only by where play goes."""
        going_on = [edge for edge in hand_state.edges if not edge.cards]
        if len(going_on) == 1:
            return going_on[0]
        went = [phase for phase, _ in groupby(sight.phase for sight in sights if isinstance(sight, Went))]
        for edge in going_on:
            phases = self.phases_after(hand_state, edge.target)
            if any(went[at : at + len(phases)] == phases for at in range(len(went))):
                return edge
        raise Lost

    def _phases_after(self, peek: HandState, target: HandState) -> list[str]:
        space, (name, places) = self.space, found(target.unseen)
        state, passed = space.layout.state(peek.key), [space.program.place(peek.key[0])]
        state[space.layout.slots[name]] = (space.classes.items[min(places)],)
        space.advance(peek.key[0] + 1, state, ROUND, passed)
        return [phase.rpartition(" > ")[2] for phase, _ in groupby(passed)]


def _by_cards(hand_state: HandState) -> dict[int, Transition]:
    return {edge.cards: edge for edge in hand_state.edges}
