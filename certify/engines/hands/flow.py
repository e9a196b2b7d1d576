"""Plays the program once without cards, to find its stages: deals, choices and showdowns."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import comb
from typing import NamedTuple

from certify.engines.engine import Obstacle
from certify.engines.hands.terms import (
    COLUMN,
    LAST,
    ROW,
    Cards,
    Reading,
    Readings,
    Unknowns,
    has_role,
    places_of,
)
from certify.evaluate.compiler import Slot
from certify.evaluate.values import Value, from_constant, identity
from certify.play.dealer import Dealer, choice_order
from certify.play.program import FINISH, Arm, Branch, Draw, Let, Pick, Shuffle, TurnUp
from certify.rules import syntax
from certify.rules.syntax import Expression

_MOST_STEPS = 20_000
_MOST_CHOICES = 127


class Script(NamedTuple):
    """One way to come to a stage."""

    deals: tuple[tuple[str, Cards], ...] = ()
    choices: tuple[Slot, ...] = ()  # each a value, or the places of the cards chosen


class LastHand(NamedTuple):
    reading: Reading
    size: int  # of its own cards, less those it shares with the pools in view
    compared: tuple[Reading, Reading] | None


@dataclass(eq=False)
class Stage:
    """A deal has one `following` stage, a choice one for each of `choices`, and a showdown none."""

    point: int
    rows: int  # cards so far in the pool that grows
    columns: int  # cards in the pool dealt once; 0 until it is
    script: Script
    following: list[Stage] = field(default_factory=list)
    known: Mapping[str, Value] = field(default_factory=dict)  # the names that play has set, cards aside
    deals: tuple[str, Cards] | None = None  # the name that gets cards here, and their places
    length: int = 0
    ways: int = 1
    choices: list[Slot] = field(default_factory=list)
    of_cards: bool = False  # each choice is a set of places in the row
    readings: tuple[Reading, ...] = ()  # of the pools in view: by a showdown, or to allow a choice
    last_hand: LastHand | None = None


@dataclass(frozen=True)
class _Deal:
    """How far play has come."""

    names: Mapping[str, Expression]
    lying: Mapping[str, int]  # the names still face down, and their sizes
    sizes: Mapping[str, int]  # by role
    out: int = 0
    split: bool = False  # the row's cards have been chosen among, so its places are now in the order of the deck
    script: Script = field(default_factory=Script)


class Flow:
    """`roles` says what each dealt name is. `stages` come each before all that it leads to."""

    def __init__(
        self, dealer: Dealer, given: Mapping[str, Value], reads: Sequence[Expression], roles: Mapping[str, str]
    ) -> None:
        self.dealer, self.program, self.relevance = dealer, dealer.program, dealer.relevance
        self.reads, self.roles = reads, roles
        self.terms = Unknowns(dealer.compiler.constants)
        self.deck_size = len(next(iter(dealer.layout.stocks.values())).items)
        self.merged: dict[Hashable, Stage] = {}
        self.stages: list[Stage] = []
        self.steps = 0
        span = self.program.phases[0].span
        names = {name: self.terms.known(value, span) for name, value in given.items()}
        self.stage(self.program.start, _Deal(names, {}, dict.fromkeys((ROW, COLUMN, LAST), 0)))
        self.stages.reverse()

    def count_step(self) -> None:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise Obstacle.because("there are too many ways through the phases")

    def assigned(self, lets: tuple[Let, ...], target: int, deal: _Deal) -> _Deal:
        for name, value in self.dealer.live_lets(lets, target):
            term = self.terms.reduced(value, deal.names)
            if sum(1 for _ in syntax.walk(term)) > _MOST_STEPS // 10:
                raise Obstacle.because(f"`{name}` is too long a calculation on the cards")
            lying = {other: size for other, size in deal.lying.items() if other != name}
            deal = replace(deal, names={**deal.names, name: term}, lying=lying)
        return deal

    def certain_exit(self, branch: Branch, deal: _Deal) -> Arm | None:
        tests = [
            self.terms.holds(self.terms.reduced(way.when, deal.names)) if way.when else False for way in branch.exits
        ]
        holding = [place for place, test in enumerate(tests) if test]
        if (
            holding
            and None not in (tests[: holding[0]] if branch.first else tests)
            and (branch.first or not holding[1:])
        ):
            return branch.exits[holding[0]]
        return None if holding or None in tests else next((way for way in branch.exits if not way.when), None)

    def stage(self, point: int, deal: _Deal) -> Stage:
        while True:
            self.count_step()
            instruction = self.program.instructions[point]
            if isinstance(instruction, Shuffle):
                raise Obstacle.because("the deck is shuffled during play")
            if isinstance(instruction, Branch) and (way := self.certain_exit(instruction, deal)):
                point, deal = way.target, self.assigned(way.lets, way.target, deal)
            elif isinstance(instruction, Let):
                point, deal = point + 1, self.assigned((instruction,), point + 1, deal)
            elif point == FINISH or isinstance(instruction, Branch | Draw | Pick) or self.turns_up(point, deal):
                break
            else:
                point += 1
        live = self.relevance.before[point]
        kept = [frozenset(pair for pair in held.items() if pair[0] in live) for held in (deal.names, deal.lying)]
        key = (point, *kept, *deal.sizes.values(), deal.out, deal.split)
        if key not in self.merged:
            stage = self.merged[key] = Stage(point, deal.sizes[ROW], deal.sizes[COLUMN], deal.script)
            stage.known = {
                k: v for k, t in sorted(deal.names.items()) if k in live and (v := self.terms.value_of(t)) is not None
            }
            try:
                self.fill(stage, deal)
            except Obstacle as obstacle:
                raise obstacle.at(self.program.phases[point].span) from None
            self.stages.append(stage)
        return self.merged[key]

    def turns_up(self, point: int, deal: _Deal) -> bool:
        instruction = self.program.instructions[point]
        return isinstance(instruction, TurnUp) and self.relevance.turns_up(point) and instruction.name in deal.lying

    def fill(self, stage: Stage, deal: _Deal) -> None:
        point, instruction = stage.point, self.program.instructions[stage.point]
        lying = [name for name in deal.lying if name in self.relevance.before[point]]
        if isinstance(instruction, Draw):
            self.draw(stage, instruction, deal)
        elif isinstance(instruction, Pick):
            self.pick(stage, instruction, deal)
        elif isinstance(instruction, TurnUp):
            if point in self.program.choice_ahead and not instruction.shown:
                raise Obstacle.because(
                    f"the rules read `{instruction.name}` while it is hidden and a choice is to come"
                )
            stage.following = [
                self.stage(point + 1, self.dealt(stage, instruction.name, deal.lying[instruction.name], deal))
            ]
        elif lying and point not in self.program.choice_ahead:
            stage.following = [self.stage(point, self.dealt(stage, lying[0], deal.lying[lying[0]], deal))]
        else:
            readings = Readings(self.terms, self.program.assigned)
            self.showdown(point, deal, readings)
            self.note(stage, readings, deal)

    def draw(self, stage: Stage, draw: Draw, deal: _Deal) -> None:
        size = self.terms.whole_number(self.terms.reduced(draw.size, deal.names), f"how many to deal to `{draw.name}`")
        if deal.out + size > self.deck_size:
            raise Obstacle.because("the deck runs out")
        stage.length, stage.ways = size, comb(self.deck_size - deal.out, size)
        names, lying = ({k: v for k, v in held.items() if k != draw.name} for held in (deal.names, deal.lying))
        deal = replace(deal, out=deal.out + size, names=names, lying=lying)  # type: ignore[arg-type]
        if not size:
            deal = replace(deal, names={**deal.names, draw.name: self.terms.known((), draw.span)})
        elif draw.face_down:
            deal = replace(deal, lying={**deal.lying, draw.name: size})
        elif not self.relevance.is_burnt(stage.point):
            deal = self.dealt(stage, draw.name, size, deal)
        stage.following = [self.stage(stage.point + 1, deal)]

    def dealt(self, stage: Stage, name: str, size: int, deal: _Deal) -> _Deal:
        role = self.roles[name]
        before = deal.sizes[role]
        if (role == COLUMN and before) or (role != LAST and deal.split):
            raise Obstacle.because("the cards in view form more than two pools")
        cards = frozenset((role, place) for place in range(before, before + size))
        stage.deals = (name, cards)
        return replace(
            deal,
            names={**deal.names, name: self.terms.pool(cards, self.program.phases[0].span)},
            lying={other: n for other, n in deal.lying.items() if other != name},
            sizes={**deal.sizes, role: before + size},
            script=deal.script._replace(deals=(*deal.script.deals, (name, cards))),
        )

    def pick(self, stage: Stage, pick: Pick, deal: _Deal) -> None:
        terms = self.terms
        if deal.sizes[LAST]:
            raise Obstacle.because("the cards in view form more than two pools")
        choice: Slot
        asked = [terms.reduced(e, deal.names) for e in (pick.among, pick.strategy, *(w for _, w in pick.listed)) if e]
        if any(name in deal.lying for term in asked for name in syntax.free_names(term)):
            raise Obstacle.because("a choice reads a face-down card")
        if pick.among and terms.value_of(asked[0]) is None:
            stage.choices, stage.of_cards = self.subsets(pick, asked[0], deal), True
        else:
            listed = [(from_constant(c), w and terms.holds(terms.reduced(w, deal.names))) for c, w in pick.listed]
            stage.choices = [choice for choice, allowed in listed if allowed is not False]
            if pick.among:
                stage.choices = self.dealer.choices_among(pick.among, terms.value_of(asked[0]))
            if pick.strategy and (wanted := terms.value_of(terms.reduced(pick.strategy, deal.names))) is not None:
                stage.choices = [choice for choice in stage.choices if identity(choice) == identity(wanted)]
            readings = Readings(terms, self.program.assigned)
            for term in asked:
                readings.add(term)
            self.note(stage, readings, deal)
        if not 0 < len(stage.choices) <= _MOST_CHOICES:
            raise Obstacle.because(f"there are {len(stage.choices)} choices of `{pick.name}`")
        for choice in stage.choices:
            term = (terms.pool if stage.of_cards else terms.known)(choice, pick.span)
            script = deal.script._replace(choices=(*deal.script.choices, choice))
            after = replace(
                deal, names={**deal.names, pick.name: term}, script=script, split=deal.split or stage.of_cards
            )
            stage.following.append(self.stage(stage.point + 1, after))

    def subsets(self, pick: Pick, among: Expression, deal: _Deal) -> list[Slot]:
        row = [(ROW, place) for place in range(deal.sizes[ROW])]
        operands = syntax.children(among)
        if not (isinstance(among, syntax.Call) and among.operator == "subsets") or pick.strategy or deal.split:
            raise Obstacle.because(f"`{pick.name}` is chosen from cards, other than once, freely, by `subsets`")
        parts = (
            cards for term in deal.names.values() for n in syntax.free_names(term) if (cards := self.terms.pools.get(n))
        )
        if (
            self.terms.cards_of(operands[0]) != frozenset(row)
            or deal.sizes[COLUMN]
            or any(len(c) < len(row) for c in parts)
        ):
            raise Obstacle.because(f"`{pick.name}` is chosen from some of the cards in view, not from all")
        sizes = [self.terms.whole_number(operands[1], "how many to choose")] if operands[1:] else range(len(row) + 1)
        places = sorted((some for n in sizes for some in combinations(range(len(row)), n)), key=choice_order)
        return [frozenset((ROW, place) for place in some) for some in places]

    def showdown(self, point: int, deal: _Deal, readings: Readings) -> None:
        """Gathers all that is read from here to the end, whichever way the cards send play."""
        self.count_step()
        instruction = self.program.instructions[point]
        if isinstance(instruction, Draw | Pick | Shuffle):
            raise Obstacle.because(f"the cards decide whether play comes to phase `{self.program.phases[point].name}`")
        if point == FINISH:
            for read in self.reads:
                readings.add(self.terms.reduced(read, deal.names))
        elif isinstance(instruction, Branch):
            certain = self.certain_exit(instruction, deal)
            for way in [certain] if certain else instruction.exits:
                if way.when:
                    readings.add(self.terms.reduced(way.when, deal.names))
                self.showdown(way.target, self.assigned(way.lets, way.target, deal), readings)
        else:
            lets = (instruction,) if isinstance(instruction, Let) else ()
            self.showdown(point + 1, self.assigned(lets, point + 1, deal), readings)

    def note(self, stage: Stage, readings: Readings, deal: _Deal) -> None:
        compared = [each.cards for pair in readings.compared for each in pair]
        for cards in (*readings.plain, *compared):
            for role in (ROW, COLUMN, LAST):
                if len(places_of(cards, role)) not in (0, deal.sizes[role]) and not (role == ROW and deal.split):
                    raise Obstacle.because("the cards in view form more than two pools")
        last = {cards for cards in (*readings.plain, *compared) if has_role(cards, LAST)}
        if len(last) > 1 or len(readings.compared) > 1:
            raise Obstacle.because(
                "the last cards dealt are read in more than one hand, or compared in more than one way"
            )
        stage.readings = tuple(
            Reading(cards, frozenset(terms))
            for cards, terms in sorted(readings.plain.items(), key=lambda p: sorted(p[0]))
            if cards not in last
        )
        for cards in last:
            own = Reading(cards, frozenset(readings.plain.get(cards, ())))
            stage.last_hand = LastHand(own, deal.sizes[LAST], next(iter(readings.compared), None))
