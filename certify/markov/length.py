"""How long play lasts: exact moments, and the exact distribution as far as it is asked for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from math import lcm

from certify.evaluate.numbers import Number
from certify.markov.chain import ABSORBING, Chain, ChanceNode, Mass, Pair, spread
from certify.rules.model import Phase

_OVER = -1  # every end, as one node
_FEW_STATES, _MOST_PASSES = 50, 12
Front = tuple[int, dict[int, int]]  # a denominator, and the numerator of the chance of being at each node


class Duration:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.work = 0  # branches followed by `distribution`, weighed by the size of their numbers

    @cached_property
    def lengths(self) -> dict[int, int]:
        return {place: length for place in self.chain.visits if (length := self.chain.nodes[place].length)}

    @cached_property
    def lumped(self) -> Duration:
        """The same, on a chain in which states that have as long to go are one. A score seldom bears on that."""
        chain, nodes = self.chain, self.chain.nodes
        if chain.has_symbols or not chain.is_cyclic or len(nodes) < _FEW_STATES:
            return self
        live = sorted(place for loop in chain.loops for place in loop if nodes[place].targets)
        lump = [_OVER] * len(nodes)
        for place in live:
            lump[place] = 0
        count = 1
        for _ in range(_MOST_PASSES):
            found: dict[tuple[int, int, frozenset[tuple[int, int]]], int] = {}
            finer = lump.copy()
            for place in live:
                targets, weights, length, _ways = nodes[place]
                onward: dict[int, int] = {}
                for target, weight in zip(map(lump.__getitem__, targets), weights, strict=True):
                    onward[target] = onward.get(target, 0) + weight
                finer[place] = found.setdefault((lump[place], length, frozenset(onward.items())), len(found))
            if len(found) == count and finer == lump:
                steps = [(length, sorted(ways)) for _, length, ways in found]
                few = [
                    ChanceNode([to % (count + 1) for to, _ in ways], [w for _, w in ways], n, None) for n, ways in steps
                ]
                return Duration(Chain([*few, ABSORBING], partial(_phase_of_lump, chain, lump)))
            if 3 * len(found) > len(live):
                break
            lump, count = finer, len(found)
        return self

    @cached_property
    def mean(self) -> Number:
        return self.chain.weighted_total(self.chain.visits, self.lengths)

    def _elapsed(self, *, to_ends: bool) -> dict[int, Pair]:
        """For each node, the length so far, summed over its expected visits."""
        masses: dict[int, Mass] = {}
        for place, length in self.lengths.items():
            node, (top, bottom) = self.chain.nodes[place], self.chain.visits[place]
            spread(node, top * length, bottom * sum(node.weights), masses)
        return self.chain.flow(masses, to_ends=to_ends)

    @cached_property
    def variance(self) -> Number:
        if not self.chain.is_cyclic and not self.chain.has_symbols:
            return sum(length * length * chance for length, chance in self.distribution()) - self.mean * self.mean
        # A step of n after a length of s adds 2sn + n^2 to the square.
        cross = self.chain.weighted_total(self._elapsed(to_ends=False), self.lengths)
        squares = self.chain.weighted_total(self.chain.visits, {place: n * n for place, n in self.lengths.items()})
        return 2 * cross + squares - self.mean * self.mean

    def of_rounds_ending_at(self, ends: Iterable[int]) -> Number:
        """The mean of the length, counting 0 for a round that ends elsewhere."""
        return self.chain.weighted_total(self._elapsed(to_ends=True), dict.fromkeys(ends, 1))

    @cached_property
    def _steps(self) -> dict[int, tuple[int, int, list[tuple[int, int]]]]:
        """Each node's length, total weight and branches, with every end as one."""
        nodes, steps = self.chain.nodes, {}
        for place in self.chain.visits:
            node = nodes[place]
            branches = [branch for branch in zip(node.targets, node.weights, strict=True) if nodes[branch[0]].targets]
            whole = sum(node.weights) if branches else 1
            ending = whole - sum(weight for _, weight in branches)
            steps[place] = (node.length, whole, [*branches, (_OVER, ending)] if ending else branches)
        return steps

    def distribution(self, enough: Callable[[], bool] = bool) -> Iterator[tuple[int, Fraction]]:
        """Each possible length with its probability, from the shortest, until `enough`. No weight may be open."""
        steps = self._steps
        arrivals: dict[int, list[Front]] = {0: [(1, {0: 1})]}
        while arrivals and not enough():
            now = min(arrivals)
            ended = Fraction(0)
            while fronts := arrivals.pop(now, None):
                bottom, masses = _merged(fronts)
                ended += Fraction(masses.pop(_OVER, 0), bottom)
                scale = lcm(*{steps[place][1] for place in masses})
                onward: dict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
                for place, mass in masses.items():
                    length, whole, branches = steps[place]
                    share, reached = mass * (scale // whole), onward[length]
                    for target, weight in branches:
                        reached[target] += share * weight
                self.work += (10 + sum(len(steps[place][2]) for place in masses)) * (
                    1 + bottom.bit_length() // 1000
                ) ** 2
                for length, reached in onward.items():
                    arrivals.setdefault(now + length, []).append((bottom * scale, reached))
            if ended:
                yield now, ended


def _merged(fronts: list[Front]) -> Front:
    if len(fronts) == 1:
        return fronts[0]
    bottom, masses = lcm(*(under for under, _ in fronts)), defaultdict[int, int](int)
    for under, front in fronts:
        for place, mass in front.items():
            masses[place] += mass * (bottom // under)
    return bottom, masses


def _phase_of_lump(chain: Chain, lumps: list[int], lump: int) -> Phase:
    return chain.phase_of(lumps.index(lump))
