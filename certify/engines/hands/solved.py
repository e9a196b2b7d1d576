"""What the tables give to later stages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from certify.engines.engine import HandChoices, Plan, SolvedChain
from certify.engines.hands.strategy import TablePlay
from certify.markov.chain import ABSORBING, Chain
from certify.markov.length import Duration
from certify.play.events import Event

if TYPE_CHECKING:
    from certify.crosscheck.simulator.history import Advisor


class SolvedTables(SolvedChain):
    """The chain has a state for each stage, and the ends."""

    def __init__(self, plan: Plan, play: TablePlay) -> None:
        self.play, stages, phases = play, play.tables.stages, plan.program.phases
        chain = Chain([*play.nodes, *[ABSORBING] * len(plan.ends)], lambda at: phases[stages[at].point])
        super().__init__(plan, Duration(chain))
        self._met = {at: stage for at, stage in enumerate(stages) if stage.choices and at in chain.visits}
        self.chooses, self.tie_broken = bool(self._met), any(at in chain.visits for at in play.tied)
        self.knows_worst = play.tried_all

    def choices_by_hand(self) -> Sequence[HandChoices]:
        return [
            HandChoices(each.point, each.known, () if each.of_cards else each.choices, [*self.play.hand_choices(at)])
            for at, each in self._met.items()
        ]

    def example_ends(self) -> Iterable[int]:
        return self.play.examples or self.probabilities

    def example(self, end: int) -> Sequence[Event]:
        return (self.play.examples.get(end) or self.plan.example(end)).events

    def advisor(self) -> Advisor:
        from certify.engines.hands.advisor import TableAdvisor

        return TableAdvisor(self.play)

    def worst_net(self) -> Fraction | None:
        return self.play.worst
