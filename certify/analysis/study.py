"""A rule set under one set of settings, and the graphs solved for it so far."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from certify.analysis.bets import Bet, bets_of
from certify.analysis.figures import Figure
from certify.analysis.settlement import Settlement, net_of, settle
from certify.analysis.symbols import figure, opened
from certify.diagnostics import InputError, Span, nearest
from certify.evaluate.numbers import Number, value_at
from certify.graph.equipment import Adjustments
from certify.graph.library import Library, Question
from certify.graph.nodes import Graph
from certify.graph.unfold import Round
from certify.rules.model import RuleSet, Setting
from certify.rules.settings import constants_under, variant_settings
from certify.rules.syntax import Expression
from certify.rules.vocabulary import SUITS
from certify.solve.solution import Solution, Solver


class Study:
    """`settings` apply after the variant's. `adjustments` replace the weight of a face or the count of a card."""

    def __init__(
        self,
        rules: RuleSet,
        settings: Sequence[Setting] = (),
        variant: str | None = None,
        strategy: str | None = None,
        symbolic: Sequence[str] = (),
        adjustments: Adjustments | None = None,
    ) -> None:
        if strategy is not None and strategy not in rules.strategies:
            raise InputError(
                "unknown-strategy", f"no strategy is named `{strategy}`", None, nearest(strategy, rules.strategies)
            )
        self.rules, self.variant, self.strategy = rules, variant, strategy
        self.settings, self.symbolic, self.adjustments = tuple(settings), tuple(symbolic), adjustments or {}
        self.constants = constants_under(rules, (*variant_settings(rules, variant), *settings))
        self.values, weights, self.point, self.symbols = opened(rules, self.constants, symbolic)
        self._weights = {**self.adjustments, **weights}
        self._settled: dict[tuple[Bet, Graph], dict[int, Settlement]] = {}
        self._solvers: dict[Graph, Solver] = {}

    def varied(self, **changes: Any) -> Study:
        """The same, but for the arguments given. It shares the graphs that the change leaves alone."""
        own = {name: getattr(self, name) for name in ("settings", "variant", "strategy", "symbolic", "adjustments")}
        study = Study(self.rules, **{**own, **changes})
        study.library, study._solvers = self.library, self._solvers
        return study

    @cached_property
    def library(self) -> Library:
        return Library(self.rules)

    @cached_property
    def bets(self) -> dict[str, Bet]:
        return bets_of(self.rules, self.values)

    def select(self, ids: Iterable[str] | None = None, span: Span | None = None) -> list[Bet]:
        """The bets named, or all. A family's id names each of its bets."""
        chosen: dict[str, Bet] = {}
        for name in ids or ():
            named = {id: bet for id, bet in self.bets.items() if name in (id, bet.wager.id)}
            if not named:
                raise InputError("unknown-wager", f"no wager is named `{name}`", span, nearest(name, self.bets))
            chosen |= named
        if not self.bets:
            raise InputError("unknown-wager", "no wager is offered under these settings", span, "check each `where`")
        return list((chosen or self.bets).values())

    def figure(self, number: Number) -> Figure:
        return figure(number, self.point)

    def round(self, question: Question) -> Round:
        return self.library.round(question, self.values, self._weights)

    def round_of(self, bet: Bet, also_reads: Sequence[Expression] = ()) -> Round:
        lead = bet.lead(self.bets)
        reads = [*bet.reads, *also_reads, *(lead.reads if lead is not bet else ())]
        starting = {**lead.starting, **bet.starting}
        question = Question(
            bet.wager.start.name, starting, reads, self.strategy, also_known=(self.values, lead.starting)
        )
        round_ = self.round(question)
        if lead is not bet:
            alone = self.round(question._replace(starting={**bet.starting, **lead.starting}))
            overrides = bet.starting.keys() & self.values.keys() & round_.program.names_read - lead.starting.keys()
            if overrides or alone[1:4] != round_[1:4]:
                assert bet.wager.played_for
                message = f"`{bet.id}` and `{lead.id}` start with different values, so they are not in one round"
                raise InputError("bad-played-for", message, bet.wager.played_for.span, "give both the same `given`")
        return round_

    def solver(self, round_: Round) -> Solver:
        graph = self.library.graph(round_)
        if graph not in self._solvers:
            self._solvers[graph] = Solver(graph)
        return self._solvers[graph]

    def settlements(self, bet: Bet, graph: Graph) -> dict[int, Settlement]:
        if (bet, graph) not in self._settled:
            self._settled[bet, graph] = settle(bet, graph, self.point)
        return self._settled[bet, graph]

    def solve(self, bet: Bet, round_: Round | None = None, *, worst: bool = False) -> Solution:
        """The bet's round, with each choice made for the bet that it is played for."""
        round_ = round_ or self.round_of(bet)
        solver, worth = self.solver(round_), {}
        if solver.has_choices:
            settled = self.settlements(bet.lead(self.bets), solver.graph)
            nets = {each: value_at(net_of(each), self.point) for each in set(settled.values())}
            worth = {end: -nets[each] if worst else nets[each] for end, each in settled.items()}
        solution = solver.solve(worth, self.point)
        if solution.tie_depends_on_suits:
            return self.solve(bet, round_._replace(named_suits=frozenset(SUITS)), worst=worst)
        return solution
