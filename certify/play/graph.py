"""A round with a node for each state: a draw, a choice or an end."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from certify.evaluate.values import Value
from certify.markov.chain import ChanceNode
from certify.play.knowledge import Belief, InformationSet, Player
from certify.play.state import Key


class ChoiceNode(NamedTuple):
    targets: Sequence[int]
    choices: Sequence[Value]  # in the order that breaks ties


class EndNode(NamedTuple):
    targets: Sequence[int] = ()


Node: TypeAlias = ChanceNode | ChoiceNode | EndNode


@dataclass(frozen=True, eq=False)
class StateGraph:
    """Play starts at node 0. `keys` says what each node stands for."""

    nodes: list[Node]
    keys: list[Key | Belief]
    player: Player
    opening: InformationSet  # node 0 before anything is merged

    def position(self, node: int) -> InformationSet:
        return self.player.position(self.keys[node])
