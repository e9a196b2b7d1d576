"""An example round of a game with splits."""

from __future__ import annotations

from fractions import Fraction
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING

from certify.engines.shoe.states import CHOICE, DRAW, EXIT, HANDOVER, HandState, Transition
from certify.evaluate.values import pool
from certify.play.events import Event
from certify.play.program import Draw
from certify.play.state import FaceDown

if TYPE_CHECKING:
    from certify.engines.shoe.best_play import SplitPlay


def likely_round(play: SplitPlay, end: int) -> list[Event]:
    """A likely way to `end` without a split, with the choices of the play and cards that the shoe holds."""
    shoe, turn = play.shoe, count()
    waiting: list[tuple[Fraction, int, HandState, int, HandState | None, list[Event]]] = []
    seen: set[tuple[HandState, int]] = set()
    heappush(waiting, (Fraction(-1), next(turn), play.skeleton.root, 0, None, []))
    while True:
        odds, _, spot, out, stop, events = heappop(waiting)
        if spot.kind == EXIT and stop and stop.ends[spot] == end:
            return events
        if stop is None and (spot, out) in seen:
            continue
        seen.add((spot, out))
        if spot.kind == HANDOVER and end in spot.ends.values():
            heappush(waiting, (odds, next(turn), spot.targets[0], out, spot, events))
        elif spot.kind == CHOICE:
            place, name = play.choice_at((spot, out)), _name(play, spot)
            chosen = play.skeleton.event(spot, "choose", name, spot.choices[place])
            heappush(waiting, (odds, next(turn), spot.targets[place], out, stop, [*events, chosen]))
        for edge in spot.edges if spot.kind == DRAW else ():
            if ways := edge.orders * shoe.ways(edge.places, out):
                chance = odds * ways / shoe.size ** len(edge.places)  # near enough to rank them
                told = [*events, *_drawn(play, spot, edge)]
                heappush(waiting, (chance, next(turn), edge.target, out + edge.cards, stop, told))


def _name(play: SplitPlay, spot: HandState) -> str:
    if spot.turns_up and spot.unseen:
        return spot.unseen[0]
    return getattr(play.skeleton.program.instructions[spot.key[0]], "name", "")


def _drawn(play: SplitPlay, spot: HandState, edge: Transition) -> list[Event]:
    """Nothing for a peek that lets play go on."""
    skeleton = play.skeleton
    dealt = not spot.turns_up and isinstance(skeleton.program.instructions[spot.key[0]], Draw)
    if not edge.places and not dealt:
        return []
    cards = pool(skeleton.classes.items[place] for place in edge.places) or FaceDown(spot.length, skeleton.equipment)
    return [skeleton.event(spot, "deal" if dealt else "turn up", _name(play, spot), cards)]
