"""What the runs engine gives to later stages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from math import inf

from certify import limits, progress
from certify.engines.engine import Forecast, Mechanism, Nets, Obstacle, Plan, Solved, SolvedChain
from certify.engines.runs.course import Course
from certify.engines.runs.dealing import Deal, Failure
from certify.engines.runs.examples import Examples
from certify.engines.runs.kinds import Sorter
from certify.engines.runs.two_runs import Results, in_two_runs, second_run
from certify.evaluate.numbers import Point, in_whole_weights
from certify.markov.chain import ABSORBING, Chain, ChanceNode
from certify.markov.length import Duration
from certify.play.events import Example, told
from certify.play.knowledge import Player
from certify.play.round import Round
from certify.play.state import Key

LONG_DEAL = 1_000_000  # cards weighed, from which two runs are better dealt apart
_WEIGHED_A_STEP = 8


class RunsPlan(Plan):
    in_turns = True

    def __init__(self, round_: Round, player: Player, shoe: str) -> None:
        super().__init__(round_, player, 1)
        self._shoe, self._stock = shoe, round_.stocks[shoe]
        self._work, self._steps = self._working(), 0
        self._results: Results = defaultdict(Fraction)
        self._ways: int | None = None
        self._most_kinds, self._apart, self._size = 0, False, 0

    def finishes_within(self, steps: float) -> bool:
        while self._steps <= steps:
            if (done := next(self._work, None)) is None:
                return True
            if done >> 14 != self._steps >> 14:
                progress.report("weighing the cards", 0)
            self._steps = done
        return False

    def forecast(self) -> Forecast:
        return Forecast(self._steps, is_least=True)

    def _working(self) -> Iterator[int]:
        stock = self._stock
        player = Player(self.round._replace(stocks={**self.round.stocks, self._shoe: stock._replace(replaced=True)}))
        self.player, self.layout = player, player.layout
        self._course = course = Course(player, self._shoe, sum(count.numerator for count in stock.counts))
        self._examples = Examples(course, stock)
        yield from course.lay_out()
        before, sorter = self._steps, Sorter(course, stock)
        kinds, later = sorter.by_node(), second_run(course)
        self._most_kinds = max(len(each.firsts) for each in kinds.values())
        try:
            deal = Deal(sorter, kinds, 0)
            for work in deal.run():
                if later and work > LONG_DEAL:
                    apart = in_two_runs(sorter, later, self._results)
                    yield from (before + self._checked(work + more) for more in apart)
                    if self._results:
                        self._apart, self._size = True, deal.size
                        return
                    later = []
                yield before + self._checked(work)
        except Failure as failure:
            raise failure.error.noting(told(self._examples.played(failure.node).events)) from None
        for (end, (_, _, length, orders, _)), hands in deal.stopped.items():
            self._results[end, length] += Fraction(sum(hands.values()), orders)
        ways = {each.ways for _, each in deal.stopped}
        self._ways, self._size = ways.pop() if len(ways) == 1 else None, deal.size

    def _checked(self, weighed: int) -> int:
        if weighed > 2 * limits.BRANCHES.most:
            reason = f"{self._most_kinds} kinds of card are told apart, and too many of each can be dealt"
            raise Obstacle.because(reason, next(e.span for e in self.program.draws if e.equipment == self._shoe))
        return weighed // _WEIGHED_A_STEP

    @cached_property
    def _nodes(self) -> list[int]:
        """The course's ends. In the chain they follow the start, and then comes a node for each length."""
        self.finishes_within(inf)
        return sorted({end for end, _ in self._results})

    @cached_property
    def ends(self) -> Mapping[int, Key]:
        return {at: self._course.stops[node].key for at, node in enumerate(self._nodes, 1)}

    def example(self, end: int) -> Example:
        return self._examples.played(self._nodes[end - 1])

    @cached_property
    def _solved(self) -> Solved:
        places, by_length = {node: at for at, node in enumerate(self._nodes, 1)}, dict[int, dict[int, Fraction]]()
        for (node, length), chance in sorted(self._results.items()):
            by_length.setdefault(length, {})[places[node]] = chance
        if sum(totals := [sum(each.values()) for each in by_length.values()]) != 1:
            raise ArithmeticError("the probabilities of the ends do not sum to 1")
        first = len(places) + 1
        nodes = [ChanceNode(range(first, first + len(totals)), in_whole_weights(totals)[0], 0, self._ways)]
        nodes += [ABSORBING] * len(places)
        nodes += [ChanceNode(list(e), in_whole_weights(list(e.values()))[0], n, 1) for n, e in by_length.items()]
        return SolvedChain(self, Duration(Chain(nodes, lambda _: self.program.phases[0])))

    def solve(self, nets: Nets, point: Point) -> Solved:
        return self._solved

    @property
    def size(self) -> int:
        return len(self.ends) + self._size

    def mechanisms(self) -> Iterator[Mechanism]:
        yield Mechanism("kinds of card by question", True, f"at most {self._most_kinds} in `{self._shoe}` at a time")
        detail = "each is dealt from the full shoe" if self._apart else "play has no two long runs"
        yield Mechanism("runs of cards as polynomials", self._apart, detail)

    def work(self, *, built: bool, settled: bool, solved: bool) -> int:
        return self._steps * built + len(self.ends) * settled
