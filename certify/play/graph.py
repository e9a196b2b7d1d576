"""The graph of a round: chance, choice and end nodes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from certify.evaluate.numbers import Weight
from certify.evaluate.values import Value
from certify.play.knowledge import Belief, InformationSet, Player
from certify.play.state import Key, State

if TYPE_CHECKING:
    from certify.engines.hands.build import Tables
    from certify.engines.hands.examples import Rehearsal
    from certify.engines.shoe.state_space import StateSpace


class ChanceNode(NamedTuple):
    targets: Sequence[int]
    weights: Sequence[Weight]  # a branch's probability is its share of their sum
    length: int  # rolls, spins or cards
    ways: int | None  # equally likely results; None where they are not equally likely


class ChoiceNode(NamedTuple):
    targets: Sequence[int]
    choices: Sequence[Value]  # in the order that breaks ties


class Tabulated(NamedTuple):
    """A chance node that stands for many deals. Its weights depend on the choices made before it."""

    targets: Sequence[int]


class EndNode(NamedTuple):
    targets: Sequence[int] = ()


Node: TypeAlias = ChanceNode | ChoiceNode | Tabulated | EndNode


@dataclass(frozen=True, eq=False)
class StateGraph:
    """Play starts at node 0. `keys` says what each node stands for."""

    nodes: list[Node]
    keys: list[Key | Belief]
    player: Player
    opening: InformationSet  # node 0 before anything is merged
    tables: Tables | None = None  # where nodes stand for stages of play, and only the ends have states
    examples: Mapping[int, Rehearsal] = field(default_factory=dict)  # with tables, a deal that comes to each end
    obstacle: str | None = None  # why a card game has no tables
    shortcuts: frozenset[str] = frozenset()  # the modules that counted a deal without listing it
    splits: StateSpace | None = None  # where a hand may become several: then only the ends are nodes

    @property
    def is_summary(self) -> bool:
        """Whether only its ends have states."""
        return bool(self.tables or self.splits)

    @property
    def ends(self) -> list[int]:
        return [place for place, node in enumerate(self.nodes) if type(node) is EndNode]

    def state(self, node: int) -> State:
        """One of the states that the node stands for."""
        return self.player.position(self.keys[node]).worlds[0][0]
