"""What happened in a round that serves as an example."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from certify.diagnostics import InputError
from certify.play.knowledge import InformationSet, Player


class Event(NamedTuple):
    phase: str
    verb: str
    name: str
    value: str


class Example(NamedTuple):
    """Real rolls and cards, and where they leave play."""

    position: InformationSet
    events: list[Event]

    def explaining(self, error: InputError, player: Player) -> InputError:
        """The error, with the state that play came to and the way there."""
        return player.dealer.explained(error, self.position.point, self.position.state).noting(told(self.events))


def told(events: Sequence[Event]) -> str:
    steps = [f"{event.verb} {event.name} = {event.value}" for event in events]
    steps = steps if len(steps) <= 12 else [*steps[:4], f"({len(steps) - 10} more)", *steps[-6:]]
    return f"for example: {', then '.join(steps)}" if steps else "this happens before anything is drawn"
