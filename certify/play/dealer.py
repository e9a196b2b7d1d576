"""Runs the program on one state: the steps that need no luck, and the possible results of those that do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import comb
from typing import NamedTuple

from certify import limits
from certify.diagnostics import InputError
from certify.evaluate import operators
from certify.evaluate.compiler import Evaluator, Slot
from certify.evaluate.numbers import Weight
from certify.evaluate.values import Pool, Value, from_constant, identity, pool, show
from certify.play.equipment import Classes, Shoe, draws
from certify.play.needs import Need, shoe_name
from certify.play.program import FINISH, Branch, Draw, Let, Pick, Show, Shuffle, TurnUp
from certify.play.round import WrittenOrders, table_read_by
from certify.play.selection import selector
from certify.play.state import FaceDown, State, StateLayout, endless_growth
from certify.rules import syntax
from certify.rules.syntax import Expression

STOP = -1
Step = Callable[[State], int]  # changes the state and gives the next instruction, or STOP and changes nothing
# As `draws`, but one result stands for all that the rest of play cannot tell from it.
FewerDraws = Callable[[State, Classes, tuple[Weight, ...], int], Iterable[tuple[Pool, Weight, tuple[Weight, ...]]]]


class Drawing(NamedTuple):
    """The draw that a state waits for."""

    name: str
    equipment: str
    size: int
    verb: str
    then: int  # the instruction that follows
    length: int
    ways: int | None  # counted when the cards leave the shoe, not when they are read
    unread: bool = False  # dealt face down or burnt: which cards they are is left open
    turned_up: bool = False  # dealt earlier, and read only now


class Dealer:
    def __init__(self, layout: StateLayout, written_orders: WrittenOrders | None = None) -> None:
        self.written_orders = written_orders or {}
        self.layout, self.relevance, self.program = layout, layout.relevance, layout.relevance.program
        self.slots, self.compiler = layout.slots, layout.compiler
        self.sizes: dict[int, list[Callable[[State], int]]] = {}
        self.selectors: dict[int, Callable[[State], int]] = {}
        self.picks: dict[int, Callable[[State], list[Value]]] = {}
        self.fewer_draws: dict[int, FewerDraws] = {}  # by instruction
        self.steps = [self._step(point) for point in range(len(self.program.instructions))]

    def opening(self, given: Mapping[str, Value]) -> State:
        state: State = [given.get(name) for name in self.slots]
        for name, equipment in self.layout.shoes.items():
            classes = self.layout.shoe_classes(self.program.start, equipment)
            state[self.slots[name]] = Shoe(classes, classes.full, 0)
        return state

    def advance(self, point: int, state: State) -> int:
        """Runs to the next draw, choice or end. A loop with none of those stops too, to be found as a cycle."""
        steps = self.steps
        try:
            for _ in steps:
                following = steps[point](state)
                if following == STOP:
                    break
                point = following
        except InputError as error:
            raise self.explained(error, point, state) from None
        return point

    def explained(self, error: InputError, point: int, state: State) -> InputError:
        names = [name for name in self.relevance.before[point] if name in self.slots and name not in self.layout.shoes]
        values = [(name, state[self.slots[name]]) for name in sorted(names)]
        known = ", ".join(f"{name} = {show(v)}" for name, v in values if v is not None and type(v) is not FaceDown)
        place = "when play ends" if point == FINISH else f"in phase `{self.program.place(point)}`"
        return error.noting(place + (f", with {known}" if known else ""))

    def drawing(self, point: int, state: State) -> Drawing | None:
        draw = self.program.instructions[point]
        if isinstance(draw, TurnUp) and self.steps[point](state) == STOP:
            size = state[self.slots[draw.name]].size
            return Drawing(draw.name, draw.equipment, size, draw.verb, point + 1, 0, 1, turned_up=True)
        if not isinstance(draw, Draw):
            return None
        size, *later = [size(state) for size in self.sizes[point]]
        if not size:
            return None
        stock = self.layout.stocks[draw.equipment]
        if stock.replaced:
            ways = stock.ways and stock.ways**size
        else:
            shoe = state[self.slots[shoe_name(draw.equipment)]]
            if size > (available := sum(shoe.left) - shoe.unseen):
                message = f"`{draw.equipment}` runs out: {size} to deal, and {available} left"
                hint = "use more cards, end play sooner, or `shuffle`"
                raise self.explained(InputError("out-of-cards", message, draw.span, hint), point, state)
            ways = comb(available, size)
        length = size if draw.verb == "deal" else 0 if any(later) else 1
        unread = draw.face_down or self.relevance.is_burnt(point)
        return Drawing(draw.name, draw.equipment, size, draw.verb, point + 1, length, ways, unread)

    def source(self, point: int, state: State, drawing: Drawing) -> tuple[Classes, tuple[Weight, ...]]:
        """The classes that a draw tells apart, and how many of each there are."""
        if self.layout.stocks[drawing.equipment].replaced:
            need = self.relevance.before[drawing.then].get(drawing.name, Need())
            classes = self.layout.classes(drawing.equipment, need.attributes)
            return classes, classes.full
        name = shoe_name(drawing.equipment)
        shoe = self.layout.representatives(point, name)[state[self.slots[name]]]
        return shoe.classes, shoe.left

    def results(self, point: int, state: State, drawing: Drawing) -> Iterator[tuple[Value, Weight, State]]:
        """Each thing that can be drawn, its number of ways, and the state that follows."""
        slot, shoe_slot = self.slots[drawing.name], self.slots.get(shoe_name(drawing.equipment))
        if drawing.unread:
            after = state.copy()
            after[slot] = FaceDown(drawing.size, drawing.equipment)
            if shoe_slot is not None:
                after[shoe_slot] = state[shoe_slot]._replace(unseen=state[shoe_slot].unseen + drawing.size)
            yield after[slot], 1, after
            return
        classes, left = self.source(point, state, drawing)
        unseen = 0 if shoe_slot is None else state[shoe_slot].unseen - drawing.size * drawing.turned_up
        fewer = self.fewer_draws.get(point)
        for drawn, ways, rest in (
            fewer(state, classes, left, drawing.size) if fewer else draws(classes, left, drawing.size)
        ):
            after = state.copy()
            after[slot] = drawn[0] if drawing.verb == "spin" else drawn
            if shoe_slot is not None:
                after[shoe_slot] = Shoe(classes, rest, unseen)
            yield after[slot], ways, after

    def _step(self, point: int) -> Step:
        instruction, following = self.program.instructions[point], point + 1
        match instruction:
            case Let():
                return self._assigning(point, self.live_lets((instruction,), following), following)
            case Branch():
                return self._branch(point, instruction)
            case Draw():
                return self._draw(point, instruction)
            case Shuffle() if shoe_name(instruction.equipment) in self.relevance.before[following]:
                return self._shuffle(point, instruction)
            case TurnUp(equipment=equipment) if self.relevance.turns_up(point):
                slot = self.slots[instruction.name]
                return lambda s: STOP if type(s[slot]) is FaceDown and s[slot].equipment == equipment else following
            case Shuffle() | Show() | TurnUp():
                return lambda _: following
            case Pick():
                self.picks[point] = self.pick(instruction)
        return lambda _: STOP

    def live_lets(self, lets: tuple[Let, ...], target: int) -> list[Let]:
        """Those whose result is read later."""
        live, kept = set(self.relevance.before[target]), []
        for let in reversed(lets):
            if let.name in live:
                live = live - {let.name} | syntax.free_names(let.value)
                kept.append(let)
        return kept[::-1]

    def _assigning(self, point: int, lets: list[Let], target: int) -> Step:
        compiled = [(self.slots[let.name], self._let_value(point, let)) for let in lets]

        def assign(state: State) -> int:
            for slot, value in compiled:
                state[slot] = value(state)
            return target

        return assign

    def _let_value(self, point: int, let: Let) -> Evaluator:
        value = self.compiler.value(let.value)

        def watched(state: Sequence[Slot]) -> Value:
            try:
                return value(state)
            except InputError as error:
                if error.diagnostic.code != "too-large":
                    raise
                raise endless_growth(let.name, let.value.span, error.diagnostic.hint) from None

        return watched if point in self.program.looped and let.name in syntax.free_names(let.value) else value

    def _branch(self, point: int, branch: Branch) -> Step:
        exits = [self._assigning(point, self.live_lets(way.lets, way.target), way.target) for way in branch.exits]
        tests = [self.compiler.test(way.when) if way.when else None for way in branch.exits]
        spans = [way.when.span if way.when else branch.span for way in branch.exits]
        what = f"case of phase `{self.program.phases[point].name}`"
        select = self.selectors[point] = selector(tests, spans, branch.first, what, branch.span)
        return exits[0] if tests == [None] else lambda state: exits[select(state)](state)

    def _draw(self, point: int, draw: Draw) -> Step:
        bits = (self.layout.stocks[draw.equipment].ways or 1).bit_length() - 1

        def size_of(value: Value) -> int:
            size = operators.whole_number(value, 0)
            limits.POOL.check(size, f"this is too many to {draw.verb}")
            limits.DIGITS.check(size * bits * 3 // 10, "this draw can fall in too many ways")
            return size

        self.sizes[point] = [self._size(each, size_of) for each in (draw.size, *draw.later)]
        size, slot = self.sizes[point][0], self.slots[draw.name]

        def step(state: State) -> int:
            if size(state):
                return STOP
            state[slot] = ()
            return point + 1

        return step

    def _size(self, node: Expression, check: Callable[[Value], int]) -> Callable[[State], int]:
        size = self.compiler.reading(node, check)
        if isinstance(node, syntax.Number):
            fixed = size([])
            return lambda _: fixed
        return size

    def _shuffle(self, point: int, shuffle: Shuffle) -> Step:
        slot = self.slots.get(shoe_name(shuffle.equipment))
        if slot is None:
            return lambda _: point + 1
        classes = self.layout.shoe_classes(point + 1, shuffle.equipment)
        doubtful = point in self.program.doubtful_shuffles
        told_apart = self.layout.shoe_classes(point, shuffle.equipment) if doubtful else classes

        def items_of(value: Value) -> list[Value]:
            return list(map(operators.item, operators.members(value)))

        kept = self.compiler.reading(shuffle.keep_out, items_of) if shuffle.keep_out else lambda _: []

        def refusal(message: str, hint: str) -> InputError:
            return InputError("bad-equipment", message, shuffle.keep_out.span if shuffle.keep_out else None, hint)

        def step(state: State) -> int:
            left, items = list(classes.full), kept(state)
            for key, named in Counter(map(told_apart.key, items)).items():
                place, item = told_apart.places.get(key), next(each for each in items if told_apart.key(each) == key)
                copies = 0 if place is None else told_apart.full[place]
                if doubtful and copies == 1:
                    named = 1  # one card, however many names hold it
                if named > copies:
                    hint = "keep out only what was dealt from it, once each"
                    raise refusal(f"`{shuffle.equipment}` has no more of {show(item)} to keep out", hint)
                if doubtful and named > max(1, copies - state[slot].merged(told_apart).left[place]):
                    message = f"this names {show(item)} {named} times, and fewer are out: it may be one and the same"
                    raise refusal(message, "name each card once, and keep it out of every shuffle before this one")
                left[classes.places[classes.key(item)]] -= named
            state[slot] = Shoe(classes, tuple(left), 0)
            return point + 1

        return step

    def choices_among(self, among: Expression, value: Value) -> list[Value]:
        """In the order that breaks ties. A pool straight from a table keeps the order written."""
        written = self.written_orders.get(table_read_by(among), ())
        orders = {each for each in written if pool(each) == value}
        if len(orders) > 1:
            message = "this table lists the same choices in two orders, and the order breaks ties"
            raise InputError("ambiguous-order", message, among.span, "list the choices in the phase itself")
        return list(dict.fromkeys(orders.pop())) if orders else sorted(set(operators.members(value)), key=choice_order)

    def pick(self, pick: Pick) -> Callable[[State], list[Value]]:
        listed = [(from_constant(choice), when and self.compiler.test(when)) for choice, when in pick.listed]
        among = pick.among and self.compiler.reading(pick.among, partial(self.choices_among, pick.among))
        strategy = pick.strategy and self.compiler.value(pick.strategy)

        def choices(state: State) -> list[Value]:
            allowed = among(state) if among else [choice for choice, when in listed if not when or when(state)]
            if not allowed:
                hint = "leave the player at least one, or go past this phase"
                raise InputError("no-choice", f"no choice of `{pick.name}` is allowed", pick.span, hint)
            if not (strategy and pick.strategy):
                return allowed
            wanted = strategy(state)
            chosen = [choice for choice in allowed if identity(choice) == identity(wanted)]
            if not chosen:
                message = f"the strategy chooses `{show(wanted)}`, which is not allowed here"
                hint = f"the choices are: {', '.join(map(show, allowed[:12]))}"
                raise InputError("forbidden-choice", message, pick.strategy.span, hint)
            return chosen

        return choices


def choice_order(choice: Value) -> tuple[object, ...]:
    """The smallest first, then the lowest."""
    return (len(choice), tuple(map(identity, choice))) if type(choice) is tuple else (1, (identity(choice),))
