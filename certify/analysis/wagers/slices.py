"""A wager that is worked out from only the deals that it reads."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from certify.engines.engine import Solved
from certify.play.events import Event

if TYPE_CHECKING:
    from certify.crosscheck.simulator.history import Advisor

T = TypeVar("T")


class SolvedSlice(Solved):
    """The length of play, and the choices made, are those of the `whole` round, if that is at hand."""

    def __init__(self, own: Solved, whole: Solved | None, *, chooses: bool) -> None:
        super().__init__(own.plan, own.probabilities)
        self.own, self.whole, self.key = own, whole, (own.key, whole and whole.key)
        self.chooses = chooses
        if whole:
            self.duration, self.ways, self.tie_broken = whole.duration, whole.ways, whole.tie_broken
            self.chooses = whole.chooses if whole.plan.program.choice_ahead else chooses

    def example_ends(self) -> Iterable[int]:
        return self.own.example_ends()

    def example(self, end: int) -> Sequence[Event]:
        return self.own.example(end)

    def advisor(self) -> Advisor:
        return self.whole.advisor() if self.whole and self.whole.plan.program.choice_ahead else first_allowed


def first_allowed(_history: object, allowed: Sequence[T]) -> T:
    """An advisor, for where the choice does not matter."""
    return allowed[0]
