"""Lays out the states of a round, of a split hand, and of the play that all hands share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from copy import copy
from math import factorial, gcd, prod

from certify import limits, progress
from certify.diagnostics import InputError, Span
from certify.engines.engine import Obstacle
from certify.engines.shoe.opening import table_points
from certify.engines.shoe.states import (
    BITS,
    CHOICE,
    DRAW,
    EXIT,
    HANDOVER,
    MOST_CARDS,
    ROUND,
    SHARED,
    SPLIT,
    SPLIT_HAND,
    HandState,
    Opening,
    Transition,
)
from certify.evaluate import operators
from certify.evaluate.compiler import NoValueYet
from certify.evaluate.operators import members
from certify.evaluate.values import Pool, Value, show
from certify.play.dealer import STOP, Step
from certify.play.equipment import draws
from certify.play.events import Event, Example, told
from certify.play.knowledge import InformationSet, Player
from certify.play.program import FINISH, Draw, Let, Pick, Shuffle, Split, TurnUp
from certify.play.state import FaceDown, Key, State

Unseen = tuple[str, frozenset[int]] | None

_MOST_CLASSES = 14
_NO_OPENING = Opening()


def refusal(code: str, message: str, span: Span, hint: str) -> Obstacle:
    return Obstacle(f"split-{code}", f"splits cannot be worked out exactly: {message}", span, hint)


class StateSpace:
    def __init__(self, player: Player) -> None:
        self.player, self.dealer, self.layout, self.program = player, player.dealer, player.layout, player.program
        self.split = next(each for each in self.program.instructions if isinstance(each, Split))
        self.check_equipment()
        (self.equipment,) = self.layout.stocks
        attributes = frozenset().union(
            *(n.attributes for needs in self.layout.relevance.before for n in needs.values())
        )
        self.classes = self.layout.classes(self.equipment, attributes)
        self.dwindles = not self.classes.stock.replaced
        self.counts = [count // (1 if self.dwindles else gcd(*self.classes.full)) for count in self.classes.full]
        if len(self.counts) > _MOST_CLASSES:
            raise refusal(
                "reads-suits", "the rules tell cards apart by suit", self.split.span, "read only ranks or values"
            )
        self.handovers = {each.until for each in self.program.instructions if isinstance(each, Split)}
        self.hand_points = [point for point, each in enumerate(self.program.instructions) if isinstance(each, Split)]
        self.table_points = table_points(self.program)
        self.deciding = self.program.choice_ahead | {*self.hand_points}  # where the opening may still matter
        self.own_slots = [self.layout.slots[name] for name in self.names_of_a_hand()]
        self.steps = [self.step(point) for point in range(len(self.program.instructions))]
        self.hand_states: dict[Hashable, HandState] = {}
        self.pending: list[HandState] = []
        self.ends: dict[Key, int] = {}
        self.examples: dict[int, Example] = {}
        self._draws: dict[int, list[tuple[Pool, int, tuple[int, ...], int]]] = {}
        self.root = self.arrive(self.program.start, self.dealer.opening(player.given), ROUND, None)

    def less(self, card: Value) -> StateSpace:
        """For a shoe that lacks one card. States leave the shoe out, so the same ones serve."""
        other, place = copy(self), self.classes.places[self.classes.key(card)]
        other.counts = [count - (at == place) for at, count in enumerate(self.counts)]
        return other

    def check_equipment(self) -> None:
        shuffles = any(isinstance(each, Shuffle) for each in self.program.instructions)
        if len(self.layout.stocks) != 1 or shuffles or any(draw.verb != "deal" for draw in self.program.draws):
            hint = "deal everything from one deck, shoe or urn"
            raise refusal("equipment", "play shuffles, or draws from other equipment", self.split.span, hint)

    def names_of_a_hand(self) -> set[str]:
        """Those that a split hand can set. Each hand has its own copy of them. Fills in `hand_points`."""
        program, names = self.program, {self.split.name}
        points = self.hand_points
        for point in points:
            here = program.instructions[point]
            if isinstance(here, TurnUp) and point in program.choice_ahead:
                message = f"a split hand reads or shows `{here.name}`, which lies face down for all of them"
                raise refusal("shares-a-card", message, program.phases[point].span, "peek or show before the split")
            names |= {let.name for way in getattr(here, "exits", ()) for let in way.lets}
            names |= {here.name} if isinstance(here, Let | Draw | Pick) else set()
            points += [to for to in program.successors[point] if to not in points and to not in self.handovers]
        for point in self.handovers & program.choice_ahead:
            message = "the player chooses again after the hands have come together"
            raise refusal("choice-after", message, program.phases[point].span, "let `until` name a later phase")
        return names

    def step(self, point: int) -> Step:
        """As the dealer's, but a card that was peeked at lies face down again, so any turn-up may be needed."""
        here = self.program.instructions[point]
        if not isinstance(here, TurnUp) or here.name not in self.layout.relevance.before[point + 1]:
            return self.dealer.steps[point]
        slot = self.layout.slots[here.name]
        return lambda state: STOP if type(state[slot]) is FaceDown else point + 1

    def find_ends(self) -> dict[Key, int]:
        while self.pending:
            hand_state = self.pending.pop()
            if hand_state.kind < 0:
                self.look_at(hand_state)
            if not len(self.hand_states) % 64:
                progress.report("listing the hands", 1 - len(self.pending) / len(self.hand_states))
        return self.ends

    def advance(self, point: int, state: State, part: int, phases: list[str] | None = None) -> int:
        """In shared play, the first step that reads a hand's own name is a stop too."""
        steps, handovers = self.steps, self.handovers if part != SHARED else ()
        for _ in steps:
            if point in handovers:
                return point
            before = state.copy() if part == SHARED else state
            if phases is not None:
                phases.append(self.program.place(point))
            try:
                following = steps[point](state)
            except InputError as error:
                if (
                    part == SHARED
                    and isinstance(error, NoValueYet)
                    and self.layout.slots.get(error.name) in self.own_slots
                ):
                    state[:] = before
                    return point
                raise self.dealer.explained(error, point, state) from None
            if following == STOP:
                return point
            point = following
        raise InputError(
            "never-ends", "play goes round without a card", self.program.phases[point].span, "leave the loop"
        )

    def arrive(self, point: int, state: State, part: int, unseen: Unseen, opening: Opening = _NO_OPENING) -> HandState:
        return self.state_at(self.layout.key(self.advance(point, state, part), state), part, unseen, opening)

    def state_at(self, key: Key, part: int, unseen: Unseen, opening: Opening = _NO_OPENING) -> HandState:
        signature = (key, part, unseen, opening if key[0] in self.deciding else _NO_OPENING)
        hand_state = self.hand_states.get(signature)
        if hand_state is None:
            hand_state = self.hand_states[signature] = HandState(*signature)
            self.pending.append(hand_state)
            if len(self.hand_states) > limits.STATES.most:
                phase = self.program.phases[key[0]]
                raise limits.STATES.refusal(f"this game is too large to finish: phase `{phase.name}`", phase.span)
        return hand_state

    def opening_after(self, hand_state: HandState, value: Value) -> Opening:
        point, opening = hand_state.key[0], hand_state.opening
        if hand_state.part == SHARED or type(value) is FaceDown:
            return opening
        if point in self.table_points:
            return opening._replace(table=tuple(sorted({**dict(opening.table), point: value}.items())))
        if hand_state.kind == SPLIT and not opening.dealt:
            return opening._replace(dealt=True, given=1 << BITS * self.place_of(members(value)[0]))
        return opening if opening.dealt or hand_state.kind != DRAW else opening._replace(dealt=True)

    def place_of(self, item: Value) -> int:
        """The class of a card, or of the one attribute of it that a name has noted."""
        key = self.classes.key(item)
        place = self.classes.places.get(key, self.classes.places.get((key,)))
        if place is None:
            message = f"`{self.split.name}` holds {show(item)}, which is none of the things in `{self.equipment}`"
            raise refusal("unlike-hands", message, self.split.span, "split the cards themselves")
        return place

    def onward(self, hand_state: HandState, state: State, verb: str, name: str, unseen: Unseen) -> HandState:
        """The state after `name` has been set in `state`."""
        value, known = state[self.layout.slots[name]], len(self.hand_states)
        part = SPLIT_HAND if hand_state.kind == SPLIT else hand_state.part
        try:
            target = self.arrive(hand_state.key[0] + 1, state, part, unseen, self.opening_after(hand_state, value))
        except InputError as error:
            raise error.noting(told([*hand_state.events(), self.event(hand_state, verb, name, value)])) from None
        if len(self.hand_states) > known:
            target.origin = hand_state, self.event(hand_state, verb, name, value)
        return target

    def draw_name(self, hand_state: HandState) -> str:
        """In shared play, hands that come to draws of one name meet the same cards there."""
        if hand_state.turns_up:
            return "the card peeked at"
        return getattr(self.program.instructions[hand_state.key[0]], "name", "") + " unread" * (
            not hand_state.edges[0].places
        )

    def event(self, hand_state: HandState, verb: str, name: str, value: Value) -> Event:
        shown = f"({value.size} face down)" if type(value) is FaceDown else show(value)
        return Event(self.program.phases[hand_state.key[0]].name, verb, name, shown)

    def look_at(self, hand_state: HandState) -> None:
        point, state = hand_state.key[0], self.layout.state(hand_state.key)
        here, shared = self.program.instructions[point], hand_state.part == SHARED
        if not shared and (
            point in (FINISH, *self.handovers) or (isinstance(here, TurnUp) and point not in self.program.choice_ahead)
        ):
            self.hand_over(hand_state, state)
        elif isinstance(here, TurnUp) and not here.shown and not shared:
            self.peek(hand_state, state, here)
        elif isinstance(here, TurnUp):
            self.draw(hand_state, state, here.name, state[self.layout.slots[here.name]].size, turned_up=True)
        elif isinstance(here, Draw):
            try:
                hand_state.length = self.dealer.sizes[point][0](state)
            except NoValueYet:
                raise self.dealer_reads_hand(point) from None
            unread = here.face_down or self.layout.relevance.is_burnt(point)
            if hand_state.unseen and hand_state.unseen[0] == here.name:
                raise refusal("peek", f"`{here.name}` is dealt again after a peek", here.span, "use another name")
            self.draw(hand_state, state, here.name, hand_state.length, unread=unread)
        elif isinstance(here, Pick):
            self.choose(hand_state, state, here)
        elif isinstance(here, Split):
            self.divide(hand_state, state, here)
        elif hand_state.unseen:  # that play came this far tells of the card, so it must still be drawn
            hand_state.kind, hand_state.turns_up = DRAW, True
            last = self.state_at(hand_state.key, SHARED, None)
            last.origin = last.origin or (hand_state, None)
            hand_state.edges = [
                Transition(1 << BITS * place, (place,), 1, last) for place in sorted(hand_state.unseen[1])
            ]
        else:
            hand_state.kind = EXIT

    def results(self, size: int) -> list[tuple[Pool, int, tuple[int, ...], int]]:
        if size not in self._draws:
            self._draws[size] = []
            for drawn, _, _ in draws(self.classes, self.classes.full, size, with_rest=False):
                places = tuple(map(self.classes.items.index, drawn))
                orders = factorial(size) // prod(map(factorial, Counter(places).values()))
                self._draws[size].append((drawn, sum(1 << BITS * place for place in places), places, orders))
                limits.STATES.check(len(self._draws[size]), "this deal has too many results", self.split.span)
        return self._draws[size]

    def draw(
        self,
        hand_state: HandState,
        state: State,
        name: str,
        size: int,
        *,
        unread: bool = False,
        turned_up: bool = False,
    ) -> None:
        hand_state.kind, slot = DRAW, self.layout.slots[name]
        if unread:
            state[slot] = FaceDown(size, self.equipment)
            hand_state.edges = [Transition(0, (), 1, self.onward(hand_state, state, "deal", name, hand_state.unseen))]
            return
        allowed = hand_state.unseen[1] if turned_up and hand_state.unseen and hand_state.unseen[0] == name else None
        hand_state.turns_up, verb = allowed is not None, "turn up" if turned_up else "deal"
        for drawn, cards, places, orders in self.results(size):
            if allowed is None or places[0] in allowed:
                after = state.copy()
                after[slot] = drawn
                hand_state.edges.append(
                    Transition(
                        cards,
                        places,
                        orders,
                        self.onward(hand_state, after, verb, name, None if allowed else hand_state.unseen),
                    )
                )

    def peek(self, hand_state: HandState, state: State, turn_up: TurnUp) -> None:
        """Where play goes on to a choice, the card goes face down again, and only what it can be is kept."""
        slot, span = self.layout.slots[turn_up.name], self.program.phases[hand_state.key[0]].span
        lying = state[slot]
        if lying.size != 1 or (hand_state.unseen and hand_state.unseen[0] != turn_up.name):
            raise refusal("peek", "the dealer looks at more than one hidden card", span, "peek at one card")
        hand_state.kind, hand_state.turns_up = DRAW, True
        going_on: dict[tuple[str, ...], tuple[Key, list[int]]] = {}
        for drawn, cards, places, _ in self.results(1):
            if hand_state.unseen and places[0] not in hand_state.unseen[1]:
                continue
            after, phases = state.copy(), list[str]()
            after[slot] = drawn
            point = self.advance(hand_state.key[0] + 1, seen := after.copy(), ROUND, phases)
            if point not in self.program.choice_ahead:
                hand_state.edges.append(
                    Transition(cards, places, 1, self.onward(hand_state, after, "turn up", turn_up.name, None))
                )
                continue
            untouched, seen[slot] = seen[slot] == drawn, lying
            key, alike = going_on.setdefault(tuple(phases), (self.layout.key(point, seen), []))
            if (
                key != self.layout.key(point, seen)
                or not untouched
                or self.shows(hand_state.key[0], phases, turn_up.name)
            ):
                message = f"a name keeps what the peek at `{turn_up.name}` found, or it is shown at once"
                raise refusal("peek", message, span, "let the peek only choose the next phase")
            alike.append(places[0])
        for key, alike in going_on.values():
            target = self.state_at(key, ROUND, (turn_up.name, frozenset(alike)), hand_state.opening)
            target.origin = target.origin or (hand_state, None)
            hand_state.edges.append(Transition(0, (), 1, target))

    def shows(self, point: int, phases: list[str], name: str) -> bool:
        passed = {phase.name: phase for phase in self.program.phases if phase is not self.program.phases[point]}
        return any(
            shown.name == name
            for place in phases
            for shown in getattr(passed.get(place.rpartition(" > ")[2]), "show", ())
        )

    def choose(self, hand_state: HandState, state: State, pick: Pick) -> None:
        in_view = [None if type(value) is FaceDown else value for value in state]
        try:
            choices = self.dealer.picks[hand_state.key[0]](in_view)
        except InputError as error:
            if isinstance(error, NoValueYet) and type(state[self.layout.slots.get(error.name, 0)]) is FaceDown:
                message = f"the player cannot see `{error.name}` when choosing `{pick.name}`: it was dealt face down"
                error = InputError("hidden-card", message, error.diagnostic.span, "use only what is in view")
            raise self.dealer.explained(error, hand_state.key[0], in_view).noting(told(hand_state.events())) from None
        hand_state.kind = CHOICE
        for place, choice in enumerate(choices):
            after = state.copy()
            after[self.layout.slots[pick.name]] = choice
            hand_state.choices.append(choice)
            hand_state.targets.append(self.onward(hand_state, after, "choose", pick.name, hand_state.unseen))
            if (
                pick.strategy
                and not place
                and isinstance(self.program.instructions[hand_state.targets[0].key[0]], Split)
            ):
                hand_state.instead = 1
                choices += [each for each in self.dealer.pick(pick._replace(strategy=None))(in_view) if each != choice]

    def divide(self, hand_state: HandState, state: State, split: Split) -> None:
        slot = self.layout.slots[split.name]
        try:
            hand_state.limit = operators.whole_number(self.layout.compiler.value(split.limit)(state), 1)
            cards = tuple(map(operators.item, operators.members(self.layout.compiler.value(split.hand)(state))))
        except InputError as error:
            raise error.at(split.span).noting(told(hand_state.events())) from None
        if len(cards) != 2 or cards[0] != cards[1]:
            message = f"`{split.name}` is {show(cards)}, and not two cards that the rules cannot tell apart"
            hint = "split two cards of one value, and read only values; or of one rank"
            raise refusal("unlike-hands", message, split.span, hint).noting(told(hand_state.events()))
        if not (hand_state.origin and hand_state.origin[0].kind == CHOICE):
            raise refusal(
                "not-chosen", "play comes to a split without a choice", split.span, "go there from a `choose`"
            )
        hand_state.kind, state[slot] = SPLIT, cards[:1]
        place = self.place_of(cards[0])
        # Said now, and not once all else is worked out. Each hand but the first two needs a card of the pair.
        if hand_state.part == SPLIT_HAND and 2 * self.most_hands(hand_state.limit, place) > MOST_CARDS:
            message = f"a round of up to {hand_state.limit:,} hands may take more than {MOST_CARDS} cards"
            raise refusal("long-round", message, split.limit.span, "lower the limit: tables allow two to four hands")
        hand_state.targets = [self.onward(hand_state, state, "split", split.name, hand_state.unseen)]
        # The edge has the card that goes to the other hand, if the shoe gave it.
        hand_state.edges = [Transition(hand_state.opening.dealt << BITS * place, (place,), 1, hand_state.targets[0])]

    def most_hands(self, limit: int, place: int) -> int:
        """A pair that was given leaves all of the shoe's copies to split again."""
        return min(limit, self.counts[place] + 2) if self.dwindles else limit

    def hand_over(self, hand_state: HandState, state: State) -> None:
        """Plays on without the hand's own names as far as that goes; the rest must need no card."""
        hand_state.kind, own = HANDOVER, {slot: state[slot] for slot in self.own_slots}
        for name in (name for name, slot in self.layout.slots.items() if type(own.get(slot)) is FaceDown):
            message = f"`{name}` belongs to a hand, and still lies face down when the hand is over"
            raise refusal("own-card-hidden", message, self.split.span, "deal it face up: no choice follows it")
        masked = [None if slot in own else value for slot, value in enumerate(state)]
        hand_state.targets = [shared := self.arrive(hand_state.key[0], masked, SHARED, hand_state.unseen)]
        reached, seen = [shared], {shared}
        for each in reached:
            if each.kind < 0:
                self.look_at(each)
            here = self.program.instructions[each.key[0]]
            if hand_state.part == SPLIT_HAND and isinstance(here, Draw) and each.key[0] in self.hand_points:
                message = f"a split hand draws `{here.name}` after reading a card that lies face down for all of them"
                raise refusal("shares-a-card", message, here.span, "deal the hand's own cards first")
            reached += [edge.target for edge in each.edges if edge.target not in seen and not seen.add(edge.target)]  # type: ignore[func-returns-value]
        for last in (each for each in reached if each.kind == EXIT):
            after = [
                own.get(slot) if value is None else value for slot, value in enumerate(self.layout.state(last.key))
            ]
            events = [*hand_state.events(), *last.events()]
            try:
                point = self.advance(last.key[0], after, SHARED)
                if point != FINISH:
                    if not isinstance(self.program.instructions[point], Draw):
                        self.steps[point](after)  # a name with no value at all is the rule set's own mistake
                    raise self.dealer_reads_hand(last.key[0])
            except InputError as error:
                raise error.noting(told(events)) from None
            end = hand_state.ends[last] = self.ends.setdefault(self.layout.key(FINISH, after), len(self.ends) + 1)
            self.examples.setdefault(end, Example(InformationSet.of(FINISH, after), events))

    def dealer_reads_hand(self, point: int) -> InputError:
        phase = self.program.phases[point]
        message = f"from phase `{phase.name}` on, the cards dealt depend on the hand, and there may be several"
        return refusal(
            "dealer-reads-hand",
            message,
            phase.span,
            "settle that before the phase that `until` names, or after the last card",
        )
