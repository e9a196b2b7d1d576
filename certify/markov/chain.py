"""An absorbing Markov chain: how often play visits each state, and where it ends."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from certify import limits
from certify.diagnostics import InputError
from certify.evaluate.numbers import Number, Weight, common_multiple, gcd, ratio, total
from certify.markov import elimination
from certify.markov.components import components
from certify.rules.model import Phase

Mass: TypeAlias = dict[Weight, Weight]  # a sum of fractions left unadded: numerators by denominator
Pair: TypeAlias = tuple[Weight, Weight]


class ChanceNode(NamedTuple):
    """The transitions from one state."""

    targets: Sequence[int]
    weights: Sequence[Weight]  # a transition's probability is its share of their sum
    length: int  # rolls, spins or cards
    ways: int | None  # equally likely results; None where they are not equally likely


ABSORBING = ChanceNode((), (), 0, 1)


def added_up(mass: Mass) -> Pair:
    """A numerator and a denominator. One term is left unreduced, so that its neighbours keep the same denominator."""
    if len(mass) == 1:
        for bottom, top in mass.items():
            return top, _weight(bottom)
    bottom = common_multiple(map(_weight, mass))
    top = sum(part * (bottom // _weight(under)) for under, part in mass.items())
    shared = gcd(top, bottom)
    return top // shared, bottom // shared


def _hashable(weight: Weight) -> Weight:
    return weight if type(weight) is int else ratio(weight, 1)


def _weight(key: Weight) -> Weight:
    return key.numerator


def spread(node: ChanceNode, top: Weight, bottom: Weight, masses: dict[int, Mass]) -> None:
    """Adds `top / bottom` times each branch's weight to the mass of its target."""
    bottom = _hashable(bottom)
    for target, weight in zip(node.targets, node.weights, strict=True):
        mass = masses.get(target)
        if mass is None:
            masses[target] = {bottom: top * weight}
        else:
            mass[bottom] = mass.get(bottom, 0) + top * weight


class Chain:
    """Play starts at node 0. `loops` are the strongly connected components, if those are known already."""

    def __init__(
        self,
        nodes: Sequence[ChanceNode],
        phase_of: Callable[[int], Phase],
        loops: list[list[int]] | None = None,
        *,
        has_symbols: bool = False,
    ) -> None:
        self.nodes, self.phase_of, self.has_symbols = nodes, phase_of, has_symbols
        self.loops = loops or components([node.targets for node in nodes])

    @cached_property
    def is_cyclic(self) -> bool:
        return any(len(loop) > 1 or loop[0] in self.nodes[loop[0]].targets for loop in self.loops)

    @cached_property
    def visits(self) -> dict[int, Pair]:
        """The expected number of visits to each node that play can reach."""
        return self.flow({0: {1: 1}})

    @cached_property
    def ends(self) -> dict[int, Number]:
        """The probability of each end."""
        found = {place: ratio(*pair) for place, pair in self.visits.items() if not self.nodes[place].targets}
        if total(found.values()) != 1:
            raise ArithmeticError("the probabilities of the ends do not sum to 1")
        return dict(sorted(found.items()))

    def flow(self, masses: dict[int, Mass], *, to_ends: bool = True) -> dict[int, Pair]:
        """All that passes through each node, when `masses` enter at theirs. One loop is solved at a time."""
        through: dict[int, Pair] = {}
        for loop in self.loops:
            if len(loop) > 1:
                self._flow_round(loop, masses, through)
                continue
            place = loop[0]
            node = self.nodes[place]
            if not (to_ends or node.targets):
                continue
            top, bottom = through[place] = added_up(masses.pop(place, {}))
            leaving = whole = sum(node.weights)
            if place in node.targets:
                leaving = whole - node.weights[node.targets.index(place)]
                through[place] = (top * whole, bottom * leaving)
            spread(node, top, bottom * leaving, masses)
        return through

    def _flow_round(self, loop: list[int], masses: dict[int, Mass], through: dict[int, Pair]) -> None:
        phase = self.phase_of(loop[0])
        if len(loop) > limits.LOOP.most:
            message = f"this game is too large to finish: phase `{phase.name}` is in a loop of {len(loop):,} states"
            raise limits.LOOP.refusal(message, phase.span, "keep fewer values from one time round to the next")
        # The unknown is a node's visits over its total weight, which keeps the coefficients whole.
        loop = sorted(loop)
        rows = {place: {place: sum(self.nodes[place].weights)} for place in loop}
        for place in loop:
            for target, weight in zip(self.nodes[place].targets, self.nodes[place].weights, strict=True):
                if target in rows:
                    rows[target][place] = rows[target].get(place, 0) - weight
        sides = {place: ratio(*added_up(masses.pop(place))) for place in loop if place in masses}
        try:
            shares = elimination.solve(rows, sides)
        except InputError as error:
            raise error.at(phase.span) from None
        for place, share in shares.items():
            node = self.nodes[place]
            through[place] = (share.numerator * sum(node.weights), share.denominator)
            spread(node, share.numerator, share.denominator, masses)

    def weighted_total(self, through: Mapping[int, Pair], factors: Mapping[int, int]) -> Number:
        mass: Mass = {}
        for place, factor in factors.items():
            top, bottom = through[place]
            mass[_hashable(bottom)] = mass.get(_hashable(bottom), 0) + top * factor
        return ratio(*added_up(mass))

    @cached_property
    def ways(self) -> int | None:
        """The number of equally likely ways to play a round, if every path has the same."""
        if self.is_cyclic:
            return None
        onward: dict[int, int] = {}
        for (place,) in reversed(self.loops):
            node = self.nodes[place]
            following = {onward[target] for target in node.targets} or {1}
            if node.ways is None or len(following) > 1:
                return None
            onward[place] = node.ways * following.pop()
        return onward[0]
