"""Computes the quantity that a claim is about."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields
from fractions import Fraction
from typing import TypeVar

from certify import limits, numerals
from certify.analysis.figures import Estimate, Exact, Figure, Undefined
from certify.analysis.records import WagerAnalysis
from certify.analysis.wagers.bets import Bet, starting_values
from certify.analysis.wagers.edges import UNKNOWN_LENGTH, wager_analysis
from certify.analysis.wagers.lengths import length_of
from certify.analysis.wagers.settlement import fixed_names, net_of, unlisted_in
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError, nearest
from certify.evaluate import operators
from certify.evaluate.compiler import Compiler, evaluate
from certify.evaluate.numbers import value_at
from certify.evaluate.values import Value
from certify.markov.length import Duration
from certify.play.questions import Question
from certify.rules.definitions import written_out
from certify.rules.model import NET, Claim, Mention
from certify.rules.syntax import Expression

T = TypeVar("T")

_FIGURES = (*(field.name for field in fields(WagerAnalysis) if field.type == "Figure"), "standard_deviation")
_OF_ENVY = {"house_edge_with_envy": "house_edge", "envy_per_player": "per_player"}
_LENGTHS = ("mean", "variance", "median")
_ROOT_PLACES = 40


def claimed_figure(study: Study, claim: Claim) -> Figure:
    """For every kind of claim but a formula. `study` has the claim's rule set and settings."""
    bet = _one_bet(study, claim.wager) if claim.wager else None
    if claim.kind == "figure":
        assert bet
        return _wager_figure(study, bet, _named(claim, (*_FIGURES, *(_OF_ENVY if bet.wager.envy else ()))))
    rounds = _Rounds(study, claim, bet)
    if claim.kind == "length_at_least":
        return rounds.at_least()
    if claim.kind == "length" and not claim.condition:
        found: Figure = getattr(
            length_of(study, rounds.solution.plan.program, rounds.duration), _named(claim, _LENGTHS)
        )
        return found
    return rounds.average()


def _one_bet(study: Study, wager: Mention) -> Bet:
    if wager.name not in study.bets:
        raise InputError(
            "unknown-wager", f"no wager is named `{wager.name}`", wager.span, nearest(wager.name, study.bets)
        )
    return study.bets[wager.name]


def _named(claim: Claim, known: tuple[str, ...]) -> str:
    assert claim.figure
    name, span = claim.figure
    if name not in known:
        raise InputError("unknown-figure", f"`{claim.kind}` cannot be `{name}` here", span, nearest(name, known))
    return name


def _wager_figure(study: Study, bet: Bet, name: str) -> Figure:
    analysis = wager_analysis(study, bet, study.solve(bet))
    if name in _OF_ENVY:
        of_envy: Figure = getattr(analysis.envy, _OF_ENVY[name], analysis.house_edge)
        return of_envy
    if getattr(analysis, name, None) == UNKNOWN_LENGTH:
        analysis = wager_analysis(study, bet, study.solve(bet, study.round_of(bet)))
    found: Figure = getattr(analysis, "variance" if name == "standard_deviation" else name)
    if isinstance(found, Estimate):
        message = f"with splits, `{name}` of `{bet.id}` is only simulated, so no printed figure can be held against it"
        raise InputError("not-exact", message, None, "`certify analyze` gives its interval; a mean can be claimed")
    if name != "standard_deviation" or found.value is None:
        return found
    root = numerals.square_root(found.value, _ROOT_PLACES)
    high = root + Fraction(1, 10**_ROOT_PLACES)
    method = f"square root of the exact variance, to {_ROOT_PLACES} places"
    return Exact(root) if root * root == found.value else Estimate(root, root, high, Fraction(1), method)


class _Rounds:
    """The rounds that a claim speaks of, with or without a wager on them."""

    def __init__(self, study: Study, claim: Claim, bet: Bet | None) -> None:
        self.study, self.claim, self.bet = study, claim, bet
        self.expression, self.condition = (
            each and written_out(each, study.rules.definitions) for each in (claim.expression, claim.condition)
        )
        reads = [each for each in (self.expression, self.condition) if each]
        if bet:
            self.solution = study.solve(bet, study.round_of(bet, reads))
            if study.several_hands(bet, self.solution):
                message = f"a round can settle `{bet.id}` on several hands, so it has no one end to read this at"
                hint = "claim a `figure`, or name a wager with `first_hand: true`"
                raise InputError("not-exact", message, claim.span, hint)
            self.constants = fixed_names(bet, self.solution.plan)
            return
        starting = starting_values(study.rules, claim.given, study.values, {})
        start = claim.start.name if claim.start else study.rules.first_phase
        plan = study.plan(study.round(Question(start, starting, reads, study.strategy, claim.kind == "ways")))
        if plan.program.splits:
            hint = "name a `wager` with `first_hand: true`, or a `start` after the hands have come together"
            raise InputError("missing-played-for", "this figure depends on how hands are split", claim.span, hint)
        if plan.has_free_choices:
            hint = "name the `wager` that is played for, or a `strategy` that makes every choice"
            raise InputError("missing-played-for", "this figure depends on the player's choices", claim.span, hint)
        self.solution = plan.solve(dict.fromkeys(plan.ends, 0), {})
        assigned = plan.program.assigned
        self.constants = {name: value for name, value in {**study.values, **starting}.items() if name not in assigned}

    @property
    def duration(self) -> Duration:
        if not self.solution.duration:
            raise InputError("not-exact", "the length of such a round is not known here", None, "see `certify analyze`")
        return self.solution.duration

    def at_each_end(self, expression: Expression, read: Callable[[Value], T], ends: list[int]) -> dict[int, T]:
        plan = self.solution.plan
        slots = plan.layout.slots
        reading = Compiler({NET: len(slots), **slots}, self.constants).reading(expression, read)
        found = {}
        for end in ends:
            state = plan.state(end)
            settled = self.study.settlements(self.bet, plan)[end] if self.bet else None
            net = settled and (tail.net if (tail := unlisted_in(settled)) else net_of(settled))
            try:
                found[end] = reading([*state, net])
            except InputError as error:
                raise plan.example(end).explaining(error, plan.player) from None
        return found

    def average(self) -> Figure:
        chances = {end: Fraction(value_at(chance, {})) for end, chance in self.solution.probabilities.items()}
        ends = list(chances)
        if self.condition:
            ends = [end for end, holds in self.at_each_end(self.condition, operators.holds, ends).items() if holds]
        if not ends:
            return Undefined("its condition never holds")
        total: int | Fraction
        if self.expression:
            read: Callable[[Value], int | Fraction] = operators.number if self.claim.kind == "mean" else operators.holds
            total = sum(value * chances[end] for end, value in self.at_each_end(self.expression, read, ends).items())
        else:
            _named(self.claim, ("mean",))
            total = value_at(self.duration.of_rounds_ending_at(ends), {})
        average = Fraction(total) / sum(chances[end] for end in ends)
        if self.claim.kind != "ways":
            return Exact(average)
        if self.solution.ways is None:
            message = "one pass through this phase has no fixed number of equally likely ways"
            raise InputError("no-ways", message, self.claim.span, "claim a `probability`")
        return Exact(average * self.solution.ways)

    def at_least(self) -> Figure:
        assert self.expression
        wanted, duration = evaluate(self.expression, self.constants, operators.whole_number), self.duration
        tail, limit = Fraction(1), duration.work + limits.BRANCHES.most
        for length, chance in duration.distribution(lambda: duration.work > limit):
            if length >= wanted:
                break
            tail -= chance
        if duration.work > limit:
            raise limits.BRANCHES.refusal("this tail is too far out to find exactly", self.expression.span)
        return Exact(tail)
