"""How long play lasts: exact moments, and the exact distribution as far as it is asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property

from certify.evaluate.numbers import Number, ratio
from certify.graph.nodes import Chance
from certify.solve.chain import Chain, Mass, Pair, added_up, spread

_OVER = -1  # every end, as one node


class Duration:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.lengths = {place: chain.nodes[place].length for place in chain.visits if chain.nodes[place].length}
        self.work = 0  # branches followed by `distribution`, weighed by the size of their numbers

    @cached_property
    def mean(self) -> Number:
        return self.chain.weighted_total(self.chain.visits, self.lengths)

    @cached_property
    def _elapsed(self) -> dict[int, Pair]:
        """For each node, the length so far, summed over its expected visits."""
        masses: dict[int, Mass] = {}
        for place, length in self.lengths.items():
            node, (top, bottom) = self.chain.nodes[place], self.chain.visits[place]
            spread(node, top * length, bottom * sum(node.weights), masses)
        return self.chain.flow(masses)

    @cached_property
    def variance(self) -> Number:
        # A step of n after a length of s adds 2sn + n^2 to the square.
        cross = self.chain.weighted_total(self._elapsed, self.lengths)
        squares = self.chain.weighted_total(self.chain.visits, {place: n * n for place, n in self.lengths.items()})
        return 2 * cross + squares - self.mean * self.mean

    def of_rounds_ending_at(self, end: int) -> Number:
        """The mean of the length, counting 0 for a round that ends elsewhere."""
        return ratio(*self._elapsed[end])

    @cached_property
    def _nodes(self) -> dict[int, Chance]:
        nodes = self.chain.nodes
        found = {}
        for place in self.chain.visits:
            node = nodes[place]
            if not any(nodes[target].targets for target in node.targets):
                node = Chance((_OVER,), (1,), node.length, None)
            found[place] = node
        return found

    def distribution(self, enough: Callable[[], bool]) -> Iterator[tuple[int, Fraction]]:
        """Each possible length with its probability, from the shortest, until `enough`. No weight may be open."""
        arrivals: dict[int, dict[int, Mass]] = {0: {0: {1: 1}}}
        while arrivals and not enough():
            now = min(arrivals)
            ended = Fraction(0)
            while masses := arrivals.pop(now, None):
                ended += Fraction(*added_up(masses.pop(_OVER, {})))
                for place, mass in masses.items():
                    node, (top, bottom) = self._nodes[place], added_up(mass)
                    spread(node, top, bottom * sum(node.weights), arrivals.setdefault(now + node.length, {}))
                    self.work += len(node.targets) * (1 + (bottom.bit_length() // 400) ** 2)
            if ended:
                yield now, ended
