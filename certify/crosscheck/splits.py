"""Deals every round of a game with splits, hand after hand from one shoe, in the true order of play.

The manual's rule for a split hand is read here from histories alone: which cards were dealt where, and what was seen.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

from certify.crosscheck.budget import OutOfReach
from certify.crosscheck.equations import total
from certify.crosscheck.memory import Juncture, cards_out
from certify.crosscheck.play import NOTHING, Game, State
from certify.crosscheck.sight import Observations, Where, World, beside_the_hand, cards_in
from certify.crosscheck.values import Card, Kind, Pool, Value, how_many, members, pool
from certify.diagnostics import InputError
from certify.rules.model import Chance, Choose, RuleSet, SplitAction

Ending: TypeAlias = tuple[tuple[State, ...], int]  # how each hand ends, the first first; and the length
Rounds: TypeAlias = dict[Ending, Fraction]


def can_split(rules: RuleSet, start: str) -> bool:
    return any(isinstance(phase.action, SplitAction) for phase in rules.phases_from(start))


class Lone(NamedTuple):
    """A split hand as it sees itself: the only hand, from a shoe that never gave the pair's other card."""

    history: Observations
    card: Value  # of the pair, as it was dealt
    table: frozenset[Where]  # what was dealt or chosen beside the hand
    until: Juncture


class SplitGame:
    """`worth` is what the player plays for, at the end of one hand."""

    def __init__(self, game: Game, first: State, worth: Callable[[State], Fraction]) -> None:
        phases = game.rules.phases_from(game.start)
        deals = [phase.action for phase in phases if isinstance(phase.action, Chance)]
        sources = {draw.equipment for deal in deals for draw in deal.draws}
        if len(sources) != 1 or any(phase.shuffle for phase in phases) or any(deal.verb != "deal" for deal in deals):
            raise OutOfReach("hands are split, and play shuffles or draws from several things")
        self.game, self.worth, self.spend = game, cache(worth), game.evaluator.budget.spend
        self.bag, self.out = game.bag(*sources), cards_out(*sources)
        self.rounds, self.best, self.together = cache(self._rounds), cache(self._best), cache(self._together)
        self.lone, self.hand, self.played = cache(self._lone), cache(self._hand), cache(self._played)
        self.open, self.restocked = cache(self._open), cache(self._restocked)
        self.start = Observations(game, [World(first, Fraction(1), ())])
        self.unsplit: dict[Hashable, list[Observations]] = defaultdict(list)  # by the choice's name and the cards dealt
        for history in self._choices_from(self.start):
            self.unsplit[_facing(history, Counter())].append(history)

    def every_round(self) -> Rounds:
        return self.rounds(self.start, True)

    # One hand, played best.

    def _rounds(self, history: Observations, may_split: bool) -> Rounds:
        """With the chance of the history itself."""
        if history.is_decided:
            return total(
                ((hands, cards_in(world.events).total() + length), world.chance * p)
                for world in history.worlds
                for (hands, length), p in self.together((world.state,)).items()
            )
        if isinstance(history.action, SplitAction):
            return total(each for world in history.worlds for each in self._split(history, world))
        return self._after(history, self.best(history, may_split), may_split)

    def _after(self, history: Observations, choice: Value | None, may_split: bool) -> Rounds:
        return total(pair for each in history.after(choice).values() for pair in self.rounds(each, may_split).items())

    def _open(self, history: Observations, hands: int | None) -> list[Value | None]:
        """The choices when there are so many hands; None bars splitting. A strategy that is barred leaves the rest."""

        def allowed(choice: Value | None) -> bool:
            split = history.split_after(choice) if choice is not None else None
            if not (split and isinstance(split.action, SplitAction) and hands):
                return not split
            return hands < how_many(self.game.evaluator.value(split.action.limit, dict(split.state.names)))

        for freely in (False, True):
            if choices := list(filter(allowed, history.game.choices(history.state, freely=freely))):
                return choices
        raise InputError("no-choice", "splitting is the only choice, and the limit is reached")

    def _best(self, history: Observations, may_split: bool) -> Value | None:
        return self._best_of(history, self.open(history, 1 if may_split else None), may_split)

    def _best_of(self, history: Observations, choices: list[Value | None], may_split: bool) -> Value | None:
        def mean(choice: Value | None) -> Fraction:
            rounds = self._after(history, choice, may_split)
            self.spend(len(rounds))
            return sum((p * sum(map(self.worth, hands)) for (hands, _), p in rounds.items()), Fraction(0))

        return max(choices, key=mean) if choices[1:] else choices[0]

    # What a split hand does.

    def _choices_from(self, history: Observations) -> Iterator[Observations]:
        if history.is_decided or isinstance(history.action, SplitAction):
            return
        if isinstance(history.action, Choose):
            yield history
        for choice in self.open(history, 1):
            for following in history.after(choice).values():
                yield from self._choices_from(following)

    def _played(self, lone: Lone) -> Value | None:
        """What the unsplit hands of the same cards choose, if the nearest agree; else what is best for this hand."""
        history, choices = lone.history, self.open(lone.history, None)
        made: dict[tuple[bool, int], set[Value | None]] = defaultdict(set)
        for twin in self.unsplit[_facing(history, Counter([lone.card]))]:
            theirs = [choice for choice in self.open(twin, 1) if not twin.split_after(choice)]
            if twin.what_lies(lone.table) == history.what_lies(lone.table) and {*choices} <= {*theirs}:
                made[twin.state.place != history.state.place, len(theirs)].add(self._best_of(twin, choices, False))
        nearest = made[min(made)] if made else set()
        return nearest.pop() if len(nearest) == 1 else self.best(history, False)

    def _lone(self, split: Observations) -> Lone:
        action, events, place = split.action, split.worlds[0].events, split.state.place
        assert isinstance(action, SplitAction) and place
        pair = members(self.game.evaluator.value(action.hand, dict(split.state.names)))
        if len(pair) != 2 or pair[0] != pair[1]:
            raise InputError("split-unlike-hands", f"`{action.name}` is not two like cards", action.span)
        beside = beside_the_hand(events, self.game.reads(action.hand))
        own = cards_in(each for each in events if each.where not in beside)
        card = next((each for each in (*own, *self.bag.weights) if _stands_for(pair[0], each)), pair[0])
        history = self.restocked(card) if own[card] and self.bag.depletes else self.start
        for choice, seen in split.path:
            history = history.after(choice)[seen]
        (history,) = history.after(pool(pair[:1])).values()
        offer = next(each.where for each in reversed(events) if each.value is not None)  # where it chose to split
        return Lone(history, card, beside - {offer}, Juncture(action.until.name, place.callers))

    def _restocked(self, card: Value) -> Observations:
        """With one more in the shoe, it is as if the other card of the pair had never left."""
        game = self.game.with_stock(lambda bag: replace(bag, weights={**bag.weights, card: bag.weights[card] + 1}))
        return Observations(game, self.start.worlds)

    # The hands in turn, from the real shoe.

    def _split(self, split: Observations, world: World) -> Iterator[tuple[Ending, Fraction]]:
        assert isinstance(split.action, SplitAction)
        lone, pair = self.lone(split), self.game.evaluator.value(split.action.hand, dict(world.state.names))
        (fresh,) = self.game.steps(world.state, pool(members(pair)[:1]))
        numbers: dict[State, int] = {}  # only to put the later hands in some order
        going: dict[tuple[tuple[State, ...], int, Pool], Fraction]  # by the hands done, hands in all, and cards out
        going = {((), 2, pool(cards_in(world.events).elements())): world.chance}
        while going:
            before, going = going, defaultdict(Fraction)
            for (done, hands, out), chance in before.items():
                if len(done) == hands:
                    for (ends, length), p in self.together(tuple(self._with_out(each, out) for each in done)).items():
                        self.spend()
                        yield (ends, len(out.members) + length), chance * p
                    continue
                for (state, drawn), p in self.hand(self._with_out(fresh.state, out), lone, hands).items():
                    self.spend(3)
                    now = (*done, state) if state else done
                    now = (*now[:1], *sorted(now[1:], key=lambda each: numbers.setdefault(each, len(numbers))))
                    going[now, hands + (not state), pool(out.members + drawn.members)] += chance * p

    def _with_out(self, state: State, out: Pool) -> State:
        names = {**dict(state.names), self.out: out if state.place and self.bag.depletes else NOTHING}
        return state._replace(names=frozenset(names.items()))

    def _hand(self, state: State, lone: Lone, hands: int) -> dict[tuple[State | None, Pool], Fraction]:
        """Where the hand stops, or None if it is split again; and the cards that it takes."""
        history, choice = lone.history, None
        if state.place in (None, lone.until):
            return {(self._with_out(state, NOTHING), NOTHING): Fraction(1)}
        if isinstance(history.action, SplitAction):
            raise InputError("split-not-chosen", "play comes to a split without a choice", history.action.span)
        if isinstance(history.action, Choose):
            if any(map(history.split_after, self.open(history, hands))):
                return {(None, NOTHING): Fraction(1)}
            choice = self.played(lone)
        found: dict[tuple[State | None, Pool], Fraction] = defaultdict(Fraction)
        for step in self.game.steps(state, choice):
            if step.seen not in history.after(choice):
                raise OutOfReach("a split hand sees what it could not as the only hand")
            onward, drawn = history.after(choice)[step.seen], [card for each in step.drawn for card in each.members]
            for (stop, later), p in self.hand(step.state, lone._replace(history=onward), hands).items():
                found[stop, pool([*drawn, *later.members])] += step.probability * p
        return found

    def _together(self, hands: tuple[State, ...]) -> Rounds:
        """The rest of play, with the same cards for every hand that has not ended."""
        actions = {at: self.game.rules.phases[hand.place.phase].action for at, hand in enumerate(hands) if hand.place}
        if any(isinstance(action, Choose | SplitAction) for action in actions.values()):
            raise OutOfReach("the player chooses after the hands have come together")
        moving = [at for at, action in actions.items() if not isinstance(action, Chance)] or list(actions)
        if not moving:
            return {(hands, 0): Fraction(1)}
        found: Rounds = defaultdict(Fraction)
        for steps in zip(*(self.game.steps(hands[at], None) for at in moving), strict=False):
            if len({step.drawn for step in steps}) > 1:
                raise OutOfReach("the cards dealt after the hands have come together depend on the hand")
            moved = dict(zip(moving, (step.state for step in steps), strict=True))
            for (ends, length), p in self.together(tuple(moved.get(at, hand) for at, hand in enumerate(hands))).items():
                self.spend()
                found[ends, steps[0].length + length] += steps[0].probability * p
        return found


def _facing(history: Observations, less: Counter[Value]) -> Hashable:
    """The choice's name, and the cards that may have been dealt, but for `less`."""
    assert isinstance(history.action, Choose)
    dealt = [cards_in(world.events) for world in history.worlds]
    if any(less - cards for cards in dealt):
        return None
    return history.action.name, frozenset(frozenset((cards - less).items()) for cards in dealt)


def _stands_for(item: Value, card: Value) -> bool:
    """A hand may hold its cards, or just their values or ranks."""
    return item == card or (isinstance(card, Card | Kind) and item in (card.value, card.rank))
