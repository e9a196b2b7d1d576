"""What the shoe engine gives to later stages."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from certify.engines.engine import ChoicePoint, Mechanism, Nets, Plan, Solved, WholeRounds
from certify.engines.shoe.best_play import SplitPlay, Weights
from certify.engines.shoe.examples import likely_round
from certify.engines.shoe.sampling import Sampler
from certify.engines.shoe.state_space import StateSpace
from certify.engines.shoe.states import CHOICE, ROUND, SPLIT
from certify.evaluate.numbers import Point
from certify.evaluate.values import Value
from certify.play.events import Event, Example
from certify.play.knowledge import InformationSet, Player
from certify.play.round import Round
from certify.play.state import Key

if TYPE_CHECKING:
    from certify.crosscheck.simulator.history import Advisor

# Steps of work: the sampled figures; a state laid out and weighed for every shoe; a state played again.
_SAMPLES, _A_STATE, _A_STATE_AGAIN = 60_000, 17, 3


class ShoePlan(Plan):
    def __init__(self, round_: Round, player: Player, method: str) -> None:
        super().__init__(round_, player, 1)
        self._method, self._solved = method, dict[object, Solved]()

    @cached_property
    def space(self) -> StateSpace:
        return StateSpace(self.player)

    @cached_property
    def ends(self) -> Mapping[int, Key]:
        return {end: key for key, end in self.space.find_ends().items()}

    def example(self, end: int) -> Example:
        return self.space.examples[end]

    @cached_property
    def _weights(self) -> Weights:
        return Weights(self.space)

    def solve(self, nets: Nets, point: Point) -> Solved:
        aim = tuple(nets.items())
        if aim not in self._solved:
            # Each holds a value for every hand, so only the first and the latest are kept.
            first = dict(list(self._solved.items())[:1])
            self._solved = {**first, aim: SolvedShoe(self, SplitPlay(self._weights, nets))}
        return self._solved[aim]

    @property
    def size(self) -> int:
        return len(self.space.hand_states)

    def mechanisms(self) -> Iterator[Mechanism]:
        yield Mechanism(self._method, True, "means add up over hands")

    def work(self, *, built: bool, settled: bool, solved: bool) -> int:
        return _SAMPLES + self.size * (_A_STATE if built else _A_STATE_AGAIN) if settled or solved else 0


class _Hands:
    def __init__(self, play: SplitPlay) -> None:
        self._play = play
        self.expected: Mapping[int, Fraction] = play.every_hand
        self.unsplit: Mapping[int, Fraction] = play.unsplit_ends
        splits = {split for split, _ in play.splits}
        self.limit = max((split.limit for split in splits), default=1)
        self.most = max(map(play.limit_of, splits), default=1)

    @property
    def whole_rounds(self) -> WholeRounds | None:
        return self._play.whole_rounds

    def sample(self, split_rounds: int, rounds: int) -> tuple[Counter[tuple[int, ...]], Counter[int]]:
        sampler = Sampler(self._play)
        return sampler.split_rounds(split_rounds), sampler.lengths(rounds)


class SolvedShoe(Solved):
    def __init__(self, plan: Plan, play: SplitPlay) -> None:
        super().__init__(plan, play.first_hand)
        self.play, self.hands, self.chooses, self.tie_broken = play, _Hands(play), True, play.tie_broken

    def choice_points(self) -> Sequence[ChoicePoint]:
        play, found = self.play, []
        for node in play.weights.unsplit:
            hand_state, out = node
            if (
                hand_state.kind == CHOICE
                and hand_state.part == ROUND
                and (orders := play.orders_left(node) * play.scale)
            ):
                places = play.weights.open_choices(node)
                found.append(
                    ChoicePoint(
                        InformationSet.of(hand_state.key[0], self.plan.layout.state(hand_state.key)),
                        play.chance_of(node),
                        {
                            hand_state.choices[at]: Fraction(play.values[hand_state.targets[at], out], orders)
                            for at in places
                        },
                        hand_state.choices[play.chosen[node]],
                        tied=node in play.tied,
                        may_split=any(target.kind == SPLIT and target.limit > 1 for target in hand_state.targets),
                    )
                )
        return found

    def example_ends(self) -> Iterable[int]:
        return self.play.unsplit_ends

    def example(self, end: int) -> Sequence[Event]:
        return likely_round(self.play, end)

    def advisor(self) -> Advisor:
        from certify.engines.shoe.advisor import SplitAdvisor

        return SplitAdvisor(self.play)

    def without(self, card: Value) -> Solved:
        return SolvedShoe(self.plan, SplitPlay(Weights(self.play.space.less(card)), self.play.worth))
