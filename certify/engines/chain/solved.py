"""A graph, solved: first the policy, which depends on pays, and then the chain that it leaves."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from certify.engines.chain.best_play import Strategy, best_strategy
from certify.engines.chain.ending import doomed_nodes
from certify.evaluate.numbers import Point, in_whole_weights
from certify.evaluate.values import Value
from certify.markov.chain import Chain
from certify.markov.components import components
from certify.markov.length import Duration, UnknownDuration
from certify.play.dealer import choice_order
from certify.play.graph import ChanceNode, ChoiceNode, StateGraph
from certify.play.program import Pick
from certify.play.symmetry import renamed
from certify.rules.model import Rational

if TYPE_CHECKING:
    from certify.engines.hands.build import Tables
    from certify.engines.shoe.best_play import SplitPlay, Weights


class Solution(NamedTuple):
    graph: StateGraph
    policy: Strategy
    chain: Chain
    duration: Duration

    @property
    def ties(self) -> list[int]:
        """The choices that play comes to and that a tie decides."""
        return [place for place in self.policy.ties if place in self.chain.visits]

    @property
    def tie_depends_on_suits(self) -> bool:
        """Whether a tie goes to other cards once suits are renamed, so that suits were not interchangeable."""
        graph = self.graph
        for place in self.ties if graph.player.symmetry.points and not graph.is_summary else ():
            node, pick = graph.nodes[place], graph.player.program.instructions[graph.keys[place][0]]
            assert isinstance(node, ChoiceNode)
            for renaming in graph.player.symmetry.renamings() if isinstance(pick, Pick) and pick.among else ():
                _, first = min(
                    (choice_order(renamed(node.choices[at], renaming)), at) for at in self.policy.ties[place]
                )
                if node.targets[first] != node.targets[self.policy.chosen[place]]:
                    return True
        return False


def with_one_card_less(play: SplitPlay, graph: StateGraph, card: Value) -> Solution:
    """Best play found afresh, for the same aim."""
    return Solver(replace(graph, splits=play.skeleton.less(card))).solve(play.worth, {})


class Solver:
    def __init__(self, graph: StateGraph) -> None:
        self.graph = graph
        self.loops = components([node.targets for node in graph.nodes])
        self.doomed = doomed_nodes(graph, self.loops)
        self._policies: dict[Hashable, Strategy] = {}
        self._tabulated: dict[Hashable, Solution] = {}
        self._chains: dict[Hashable, Duration] = {}

    @cached_property
    def has_choices(self) -> bool:
        return bool(self.graph.splits) or any(type(node) is ChoiceNode for node in self.graph.nodes)

    def solve(self, worth: Mapping[int, Rational], point: Point) -> Solution:
        """`worth` is what the player plays for at each end; it is not read where there are no choices."""
        if self.graph.splits:
            return self._with_splits(worth)
        if self.graph.tables:
            return self._through_tables(self.graph.tables, worth)
        policy = Strategy({}, {}, {})
        if self.has_choices:
            aim = (tuple(worth.items()), tuple(point.items()))
            if aim not in self._policies:
                self._policies = dict(list(self._policies.items())[-3:])
                self._policies[aim] = best_strategy(self.graph, self.loops, self.doomed, worth, point)
            policy = self._policies[aim]
        mark = tuple(policy.chosen.values())
        if mark not in self._chains:
            self._chains = dict(list(self._chains.items())[-15:])
            nodes = self.graph.nodes
            made = {at: ChanceNode((nodes[at].targets[branch],), (1,), 0, 1) for at, branch in policy.chosen.items()}
            self._chains[mark] = Duration(Chain(self.graph, made, None if self.has_choices else self.loops))
        return Solution(self.graph, policy, self._chains[mark].chain, self._chains[mark])

    def _through_tables(self, tables: Tables, worth: Mapping[int, Rational]) -> Solution:
        from certify.engines.hands.solved import TablePlay

        aim = tuple(worth.items())
        if aim not in self._tabulated:
            play = TablePlay(tables, worth)
            chain = Chain(self.graph, play.nodes)
            solution = Solution(
                self.graph, Strategy({}, {}, dict.fromkeys(play.tied, ()), play), chain, Duration(chain)
            )
            # Each holds a choice for every deal, so only the first and the latest are kept.
            self._tabulated = {**dict(list(self._tabulated.items())[:1]), aim: solution}
        return self._tabulated[aim]

    @cached_property
    def _split_weights(self) -> Weights:
        from certify.engines.shoe.best_play import Weights

        assert self.graph.splits
        return Weights(self.graph.splits)

    def _with_splits(self, worth: Mapping[int, Rational]) -> Solution:
        """The chain is that of the first hand."""
        from certify.engines.shoe.best_play import SplitPlay

        aim = tuple(worth.items())
        if aim not in self._tabulated:
            play = SplitPlay(self._split_weights, worth)
            first = ChanceNode(tuple(play.first_hand), in_whole_weights(list(play.first_hand.values()))[0], 0, None)
            chain, policy = (
                Chain(self.graph, {0: first}),
                Strategy({}, {}, {0: ()} if play.tie_broken else {}, None, play),
            )
            self._tabulated = {
                **dict(list(self._tabulated.items())[:1]),
                aim: Solution(self.graph, policy, chain, UnknownDuration(chain)),
            }
        return self._tabulated[aim]
