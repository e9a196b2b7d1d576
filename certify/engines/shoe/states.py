"""A hand state is a state of play with the shoe left out."""

from __future__ import annotations

from typing import NamedTuple

from certify.evaluate.values import Value
from certify.play.events import Event
from certify.play.state import Key

DRAW, CHOICE, SPLIT, HANDOVER, EXIT = range(5)
# Whose play a hand state is part of.
ROUND, SPLIT_HAND, SHARED = range(3)

BITS = 6  # a set of cards is one integer, with this many bits for the count of each class
MOST_CARDS = 2**BITS - 4


def count_in(cards: int, place: int) -> int:
    return cards >> BITS * place & (1 << BITS) - 1


class Transition(NamedTuple):
    cards: int
    places: tuple[int, ...]  # the class of each card, rising
    orders: int  # in which they can be drawn
    target: HandState


class Opening(NamedTuple):
    """What was seen before a split could be offered. It is kept apart from the state, which may forget it."""

    table: tuple[tuple[int, Value], ...] = ()  # by instruction, what was dealt or chosen that is no part of the hand
    dealt: bool = False  # whether the shoe has given the hand a card
    given: int = 0  # of a split hand whose pair did not come from the shoe: its first card


class HandState:
    """`unseen` has a face-down name that the dealer has peeked at, and the classes that its card can still be."""

    __slots__ = (
        "choices", "edges", "ends", "instead", "key", "kind", "length", "limit", "opening", "origin", "part",
        "targets", "turns_up", "unseen",
    )  # fmt: skip

    def __init__(self, key: Key, part: int, unseen: tuple[str, frozenset[int]] | None, opening: Opening) -> None:
        self.key, self.part, self.unseen, self.opening = key, part, unseen, opening
        self.kind = -1  # until it is looked at
        self.origin: tuple[HandState, Event | None] | None = None  # one way here, for examples
        self.edges: list[Transition] = []  # of a draw; an edge without cards is a peek that tells only so much
        self.length = 0
        self.turns_up = False  # the draw is of the card that `unseen` speaks of
        self.choices: list[Value] = []
        self.targets: list[HandState] = []  # of each choice; of a split, its hand; of a handover, the shared play
        self.instead = 0  # the choices from here on are open only where the first, a strategy's split, is not
        self.limit = 0  # of a split: the most hands
        self.ends: dict[HandState, int] = {}  # of a handover: the end node after each exit of the shared play

    def events(self) -> list[Event]:
        found, hand_state = [], self
        while hand_state.origin:
            hand_state, event = hand_state.origin
            found += [event] if event else []
        return found[::-1]


Node = tuple[HandState, int]  # with the cards that it has taken
