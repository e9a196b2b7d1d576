"""The graph of a round: chance, choice and end nodes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from certify.evaluate.numbers import Weight
from certify.evaluate.values import Value
from certify.graph.knowledge import Belief, Player, Position
from certify.graph.state import Key, State


class Chance(NamedTuple):
    targets: Sequence[int]
    weights: Sequence[Weight]  # a branch's probability is its share of their sum
    length: int  # rolls, spins or cards
    ways: int | None  # equally likely results; None where they are not equally likely


class Choice(NamedTuple):
    targets: Sequence[int]
    choices: Sequence[Value]  # in the order that breaks ties


class End(NamedTuple):
    targets: Sequence[int] = ()


Node: TypeAlias = Chance | Choice | End


@dataclass(frozen=True, eq=False)
class Graph:
    """Play starts at node 0. `keys` says what each node stands for."""

    nodes: list[Node]
    keys: list[Key | Belief]
    player: Player
    opening: Position  # node 0 before anything is merged

    @property
    def ends(self) -> list[int]:
        return [place for place, node in enumerate(self.nodes) if type(node) is End]

    def state(self, node: int) -> State:
        """One of the states that the node stands for."""
        return self.player.position(self.keys[node]).worlds[0][0]
