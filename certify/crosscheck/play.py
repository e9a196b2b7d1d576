"""One step of play: a phase's action, its `let`s and its cases, then the `show` and `shuffle` of the phase after."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from certify.crosscheck.equipment import Bag, bag_of
from certify.crosscheck.evaluation import Evaluator, Names, the_one
from certify.crosscheck.memory import Juncture, cards_out, needs_from
from certify.crosscheck.values import Pool, Value, from_constant, how_many, identity, item, members, pool
from certify.diagnostics import InputError
from certify.rules.model import OUTCOME, Assignments, Chance, Choose, NamedDraw, Play, RuleSet, SplitAction
from certify.rules.syntax import Expression, Preference

NOTHING = pool(())


class State(NamedTuple):
    """Play just before a phase's action, or at the end."""

    place: Juncture | None  # None at the end
    names: frozenset[tuple[str, Value]]
    hidden: frozenset[tuple[str, frozenset[str]]]  # each hidden name, with the face-down names that it waits for


class Successor(NamedTuple):
    probability: Fraction
    length: int
    seen: tuple[object, ...]  # all that the player sees on the way
    state: State
    drawn: tuple[Pool, ...]  # for each name of the action, face down or not
    lets: Assignments  # those that were carried out


class LiteralRound:
    """A state opened up, to be changed in the course of a step."""

    def __init__(self, state: State) -> None:
        self.names, self.hidden = dict(state.names), dict(state.hidden)
        self.seen: list[object] = []
        self.lets: Assignments = ()

    def secrets_in(self, names: Iterable[str]) -> frozenset[str]:
        return frozenset(secret for name in names for secret in self.hidden.get(name, ()))

    def set(self, name: str, value: Value, secrets: frozenset[str] = frozenset()) -> None:
        self.names[name], self.hidden[name] = value, secrets

    def show(self, shown: frozenset[str]) -> None:
        for name, secrets in sorted(self.hidden.items()):
            self.hidden[name] = frozenset() if name in shown else secrets - shown
            if secrets and not self.hidden[name]:
                self.seen.append((name, self.names.get(name)))

    def state(self, place: Juncture | None, needed: frozenset[str]) -> State:
        names = frozenset(pair for pair in self.names.items() if pair[0] in needed)
        return State(place, names, frozenset(pair for pair in self.hidden.items() if pair[0] in needed and pair[1]))


class Game:
    """The phases, as played from `start` by someone who will want the names `at_end`."""

    def __init__(
        self,
        rules: RuleSet,
        evaluator: Evaluator,
        start: str,
        family_names: Names,
        strategy: Mapping[str, Expression],
        at_end: frozenset[str],
        restocked: Callable[[Bag], Bag] = lambda bag: bag,
    ) -> None:
        self.rules, self.evaluator, self.start, self.strategy, self.at_end = rules, evaluator, start, strategy, at_end
        self.family_names, self.restocked = family_names, restocked
        self.needs = needs_from(start, rules, evaluator, strategy, at_end)
        self.reads, self.bag, self.pools = cache(evaluator.reads), cache(self._bag), cache(self._pools)

    def with_stock(self, change: Callable[[Bag], Bag]) -> Game:
        same = (self.rules, self.evaluator, self.start, self.family_names, self.strategy, self.at_end)
        return Game(*same, lambda bag: change(self.restocked(bag)))

    def first_state(self, names: Names) -> State:
        return self._enter(Juncture(self.start), LiteralRound(State(None, frozenset(names.items()), frozenset())))

    def choices(self, state: State, *, freely: bool = False) -> list[Value | None]:
        """What the player may choose here, in the order listed; just None where there is nothing to choose."""
        assert state.place
        action, now = self.rules.phases[state.place.phase].action, LiteralRound(state)
        if not isinstance(action, Choose):
            return [None]
        rule = self.strategy.get(action.name)
        rule = None if freely and not isinstance(rule, Preference) else rule
        if now.secrets_in(self.reads(action.among, rule, *(when for _, when in action.listed))):
            raise InputError("hidden", f"the choice of `{action.name}` uses what is hidden", action.span)
        allowed = [from_constant(c) for c, when in action.listed if not when or self.evaluator.holds(when, now.names)]
        if action.among:
            written = self.evaluator.as_written(action.among, now.names, self.rules.tables)
            listed = (
                map(from_constant, written) if isinstance(written, tuple) and not isinstance(rule, Preference) else None
            )
            allowed += listed or members(self.evaluator.value(action.among, now.names))
        if not allowed:
            raise InputError("no-choice", f"no choice of `{action.name}` is allowed", action.span)
        if isinstance(rule, Preference):
            allowed = self.evaluator.preferred(rule, action.name, allowed, now.names)
        elif rule:
            wanted = identity(self.evaluator.value(rule, now.names))
            if not (allowed := [choice for choice in allowed if identity(choice) == wanted]):
                raise InputError("forbidden-choice", "the strategy makes a choice that is not allowed", rule.span)
        return list(dict.fromkeys(allowed))

    def steps(self, state: State, choice: Value | None) -> Iterator[Successor]:
        """Every way that play can go on from here. At a split, `choice` is the hand that goes on."""
        assert state.place
        action = self.rules.phases[state.place.phase].action
        if isinstance(action, Chance):
            names = dict(state.names)
            counts = [(draw, how_many(self.evaluator.value(draw.size, names))) for draw in action.draws]
            drawn = sum(count for _, count in counts)
            for probability, pools in self._draws(counts, names):
                now = self._after_drawing(state, action, pools)
                following = self._finish(state.place, now)
                length = drawn if action.verb == "deal" else min(drawn, 1)
                yield Successor(probability, length, tuple(now.seen), following, pools, now.lets)
            return
        now = LiteralRound(state)
        if isinstance(action, Choose | SplitAction) and choice is not None:
            now.set(action.name, choice)
        if isinstance(action, Play):
            following = self._enter(Juncture(action.phase.name, (*state.place.callers, state.place.phase)), now)
        else:
            following = self._finish(state.place, now)
        yield Successor(Fraction(1), 0, tuple(now.seen), following, (), now.lets)

    def _bag(self, equipment: str) -> Bag:
        piece = self.rules.equipment[equipment]
        return self.restocked(bag_of(piece, lambda node: self.evaluator.value(node, self.family_names)))

    def _pools(self, equipment: str, count: int, out: Pool) -> dict[Pool, Fraction]:
        return self.bag(equipment).draw(count, out, self.evaluator.budget)

    def _taken(self, names: Names, equipment: str, drawn: Pool) -> dict[str, Value]:
        name = cards_out(equipment)
        return {name: pool(members(names.get(name, NOTHING)) + drawn.members)} if self.bag(equipment).depletes else {}

    def _draws(self, counts: list[tuple[NamedDraw, int]], names: Names) -> Iterator[tuple[Fraction, tuple[Pool, ...]]]:
        """Each way to give the names of one action their pools, the first name first."""
        if not counts:
            yield Fraction(1), ()
            return
        (draw, count), *rest = counts
        for first, p in self.pools(draw.equipment, count, names.get(cards_out(draw.equipment), NOTHING)).items():
            for q, others in self._draws(rest, {**names, **self._taken(names, draw.equipment, first)} if rest else {}):
                yield p * q, (first, *others)

    def _after_drawing(self, state: State, action: Chance, pools: tuple[Pool, ...]) -> LiteralRound:
        assert state.place
        face_down = {mention.name for mention in self.rules.phases[state.place.phase].face_down}
        now = LiteralRound(state)
        for draw, drawn in zip(action.draws, pools, strict=True):
            now.names |= self._taken(now.names, draw.equipment, drawn)
            # To show this draw is not to show the last one of its name, nor what was worked out from that.
            now.hidden |= {name: s - {draw.name} | {name} for name, s in now.hidden.items() if draw.name in s}
            secrets = frozenset(face_down & {draw.name})
            now.set(draw.name, item(drawn) if action.verb == "spin" else drawn, secrets)
            now.seen.append(len(drawn.members) if secrets else drawn)
        return now

    def _let(self, lets: Assignments, now: LiteralRound) -> None:
        now.lets += lets
        for name, expression in lets:
            secrets = now.secrets_in(self.reads(expression)) if any(now.hidden.values()) else frozenset()
            now.set(name, self.evaluator.value(expression, now.names), secrets)

    def _finish(self, place: Juncture, now: LiteralRound) -> State:
        """The rest of a phase, after its action."""
        self.evaluator.budget.spend(10)
        phase = self.needs[place].phase
        self._let(phase.lets, now)
        holding = (case for case in phase.cases if case.when and self.evaluator.holds(case.when, now.names))
        case = the_one(holding, [case for case in phase.cases if not case.when], phase.match_first, phase.cases_span)
        secrets = frozenset[str]()
        if any(now.hidden.values()):
            secrets = now.secrets_in(self.reads(*(each.when for each in phase.cases)))
        self._let(case.lets, now)
        if case.end is not None:
            now.set(OUTCOME, from_constant(case.end), secrets)
        # The player sees where play goes, not which case sent it there: so not whether a name was set, either.
        for other in phase.cases if secrets else ():
            if (other.goto and other.goto.name) == (case.goto and case.goto.name):
                now.hidden |= {name: now.secrets_in([name]) | secrets for name, _ in other.lets}
        if case.goto:
            return self._enter(Juncture(case.goto.name, place.callers), now)
        return self._finish(place.caller, now) if place.caller else now.state(None, self.at_end)

    def _enter(self, place: Juncture, now: LiteralRound) -> State:
        phase = self.rules.phases[place.phase]
        now.seen.append(place)
        now.show(frozenset(mention.name for mention in phase.show))
        for shoe in phase.shuffle:
            out = members(now.names.pop(cards_out(shoe.name), NOTHING))
            if phase.keep_out and self.bag(shoe.name).depletes:
                kept = self.bag(shoe.name).kept_out(self.evaluator.value(phase.keep_out, now.names))
                of_play = any(name in now.names for name in self.reads(phase.keep_out))
                if of_play and any(times > max(1, out.count(card)) for card, times in kept.items()):
                    raise InputError("bad-keep-out", "this may name one card twice", phase.keep_out.span)
                now.names[cards_out(shoe.name)] = pool(kept.elements())
        return now.state(place, self.needs[place].at_action)
