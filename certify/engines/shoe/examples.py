"""An example round of a game with splits."""

from __future__ import annotations

from fractions import Fraction
from heapq import heappop, heappush
from itertools import count

from certify.engines.shoe.best_play import SplitPlay
from certify.engines.shoe.states import CHOICE, DRAW, EXIT, HANDOVER, HandState, Transition
from certify.evaluate.values import pool
from certify.play.events import Event
from certify.play.program import Draw
from certify.play.state import FaceDown


def likely_round(play: SplitPlay, end: int) -> list[Event]:
    """A likely way to `end` without a split, with the choices of the play and cards that the shoe holds."""
    shoe, turn = play.shoe, count()
    waiting: list[tuple[Fraction, int, HandState, int, HandState | None, list[Event]]] = []
    seen: set[tuple[HandState, int]] = set()
    heappush(waiting, (Fraction(-1), next(turn), play.space.root, 0, None, []))
    while True:
        odds, _, hand_state, out, stop, events = heappop(waiting)
        if hand_state.kind == EXIT and stop and stop.ends[hand_state] == end:
            return events
        if stop is None and (hand_state, out) in seen:
            continue
        seen.add((hand_state, out))
        if hand_state.kind == HANDOVER and end in hand_state.ends.values():
            heappush(waiting, (odds, next(turn), hand_state.targets[0], out, hand_state, events))
        elif hand_state.kind == CHOICE:
            place, name = play.choice_at((hand_state, out)), _name(play, hand_state)
            chosen = play.space.event(hand_state, "choose", name, hand_state.choices[place])
            heappush(waiting, (odds, next(turn), hand_state.targets[place], out, stop, [*events, chosen]))
        for edge in hand_state.edges if hand_state.kind == DRAW else ():
            if ways := edge.orders * shoe.ways(edge.places, out):
                chance = odds * ways / shoe.size ** len(edge.places)  # near enough to rank them
                told = [*events, *_drawn(play, hand_state, edge)]
                heappush(waiting, (chance, next(turn), edge.target, out + edge.cards, stop, told))


def _name(play: SplitPlay, hand_state: HandState) -> str:
    if hand_state.turns_up and hand_state.unseen:
        return hand_state.unseen[0]
    return getattr(play.space.program.instructions[hand_state.key[0]], "name", "")


def _drawn(play: SplitPlay, hand_state: HandState, edge: Transition) -> list[Event]:
    """Nothing for a peek that lets play go on."""
    space = play.space
    dealt = not hand_state.turns_up and isinstance(space.program.instructions[hand_state.key[0]], Draw)
    if not edge.places and not dealt:
        return []
    cards = pool(space.classes.items[place] for place in edge.places) or FaceDown(hand_state.length, space.equipment)
    return [space.event(hand_state, "deal" if dealt else "turn up", _name(play, hand_state), cards)]
