"""Follows every history that the player can see.

After a history the player knows which full states play may be in, and by Bayes' rule the chance of each. Two histories
lead to one node only if they leave exactly the same states with the same chances. With nothing hidden a node is one
state, and a loop is a way back to it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from certify.crosscheck.evaluation import leaves_open
from certify.crosscheck.play import Game, State
from certify.crosscheck.values import Value
from certify.rules.model import Choose

T = TypeVar("T")
Knowledge: TypeAlias = frozenset[tuple[State, Fraction]]


class Possibility(NamedTuple):
    probability: Fraction
    length: int
    target: int


Move: TypeAlias = list[Possibility]  # what may follow one choice, or a node with nothing to choose


class Histories(NamedTuple, Generic[T]):
    """Nodes are numbered as they are found, from 0."""

    moves: dict[int, list[Move]]  # in the order in which the choices are listed
    ends: dict[int, T]


def explore(game: Game, first: State, settle: Callable[[State], T]) -> Histories[T]:
    # A player who has nothing to decide may as well see everything.
    actions = [phase.action for phase in game.rules.phases_from(game.start)]
    decides = any(isinstance(action, Choose) and leaves_open(game.strategy, action.name) for action in actions)
    nodes: list[Knowledge] = [frozenset({(first, Fraction(1))})]
    numbers = {nodes[0]: 0}

    def move(known: Knowledge, choice: Value | None) -> Move:
        sights: dict[tuple[int, object], dict[State, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
        for state, chance in known:
            for step in game.steps(state, choice):
                sight = step.seen if decides and step.state.place else step.state
                sights[step.length, sight][step.state] += chance * step.probability
        branches: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
        for (length, _), states in sights.items():
            total = sum(states.values(), Fraction(0))
            game.evaluator.budget.spend(total.denominator.bit_length() // 8)
            learned = frozenset((state, chance / total) for state, chance in states.items())
            if numbers.setdefault(learned, len(nodes)) == len(nodes):
                nodes.append(learned)
            branches[length, numbers[learned]] += total
        return [Possibility(probability, length, target) for (length, target), probability in branches.items()]

    histories = Histories[T]({}, {})
    for number, known in enumerate(nodes):
        state, _ = next(iter(known))  # any will do: the place and the choices depend only on what was seen
        if state.place:
            histories.moves[number] = [move(known, choice) for choice in game.choices(state)]
        else:
            histories.ends[number] = settle(state)
    return histories
