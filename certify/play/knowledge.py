"""What the player knows, while something is hidden and a choice may still come.

An information set holds every state that agrees with all the player has seen, with its probability. Play moves all
of them in step, and splits them wherever the player would see a difference. A choice is made once for the whole set.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from certify import limits
from certify.diagnostics import InputError
from certify.evaluate.compiler import NoValueYet, Slot
from certify.evaluate.numbers import Number, Quotient, divide, ratio, total
from certify.evaluate.values import Value
from certify.play.dealer import STOP, Dealer, Drawing
from certify.play.needs import Relevance
from certify.play.program import Branch, Draw, Let, Pick, Show, TurnUp
from certify.play.round import Round
from certify.play.state import Key, State, StateLayout
from certify.play.symmetry import SuitSymmetry
from certify.rules import syntax
from certify.rules.syntax import Expression

if TYPE_CHECKING:
    from certify.play.interchange import Interchange

T = TypeVar("T")
Worlds: TypeAlias = list[tuple[State, Number]]
Hidden: TypeAlias = Mapping[str, frozenset[str]]  # each hidden name, and the face-down names it waits for

_BURIED = ""  # a face-down draw that was replaced unseen, and so can never be shown


class InformationSet(NamedTuple):
    point: int
    worlds: Worlds
    hidden: Hidden

    @classmethod
    def of(cls, point: int, state: State) -> InformationSet:
        """With nothing hidden."""
        return cls(point, [(state, 1)], {})

    @property
    def state(self) -> State:
        """One of those that play may be in."""
        return self.worlds[0][0]


class _Chances(frozenset[tuple[Key, Number]]):
    """Equal as sets are, but read in the order given: a set's own order changes from run to run."""

    __slots__ = ("_listed",)

    def __init__(self, listed: list[tuple[Key, Number]]) -> None:
        self._listed = listed

    def __iter__(self) -> Iterator[tuple[Key, Number]]:
        return iter(self._listed)


class Belief(NamedTuple):
    """The key of an information set with something hidden."""

    point: int
    worlds: frozenset[tuple[Key, Number]]
    hidden: frozenset[tuple[str, frozenset[str]]]


class Move(NamedTuple):
    seen: Slot  # what was drawn or chosen; None where the player only learns which way play went
    weight: Number
    position: InformationSet  # before play goes on from it, so that an error there can be laid at this move


class Turn(NamedTuple):
    """What happens next at a position: a draw, a choice, or neither."""

    moves: Iterable[Move]
    drawing: Drawing | None = None
    pick: Pick | None = None


class Player:
    def __init__(self, round_: Round) -> None:
        self.program, self.given = round_.program, round_.given
        relevance = Relevance(self.program, round_.at_finish, round_.coarser)
        self.layout = StateLayout(relevance, round_.stocks, round_.constants, round_.unbounded)
        self.dealer = Dealer(self.layout, round_.written_orders)
        self.symmetry = SuitSymmetry(self.layout, round_.named_suits)
        self.key_of = self.symmetry.key
        self.relies_on: dict[str, Value] = {}  # among the constants that only the pays read
        self.interchange: Interchange | None = None
        if round_.asked:
            from certify.play.late_draws import asked_draws

            self.dealer.fewer_draws, self.relies_on = asked_draws(round_, self.dealer)
        if round_.interchanging:
            from certify.play.interchange import interchange_of

            if found := interchange_of(round_, self.dealer, self.symmetry.key):
                self.interchange, self.key_of, self.relies_on = found, found.key, self.relies_on | found.relies_on
                self.dealer.fewer_draws = found.fewer_draws() | self.dealer.fewer_draws

    def opening(self) -> InformationSet:
        return self.advance(self.program.start, [(self.dealer.opening(self.given), 1)], {})

    def key(self, position: InformationSet) -> Key | Belief:
        point, worlds, hidden = position
        chances: dict[Key, Number] = {}
        for state, chance in worlds:
            key = self.layout.key(point, state)
            chances[key] = chances.get(key, 0) + chance
        still = frozenset(each for each in hidden.items() if each[0] in self.dealer.relevance.before[point])
        if len(chances) == 1:
            key = self.key_of(point, worlds[0][0])
            return Belief(point, frozenset({(key, 1)}), still) if still else key
        whole = total(chances.values())
        belief = Belief(point, _Chances([(key, divide(chance, whole)) for key, chance in chances.items()]), still)
        if point in self.program.looped and max(_digits(chance) for _, chance in belief.worlds) > limits.KNOWLEDGE.most:
            message = "what the player knows about the hidden cards keeps changing while play loops"
            advice = "show or replace them inside the loop, or bound the loop"
            raise limits.KNOWLEDGE.refusal(message, self.program.phases[point].span, advice, code="endless-knowledge")
        return belief

    def position(self, key: Key | Belief) -> InformationSet:
        if isinstance(key, Belief):
            worlds = [(self.layout.state(k), chance) for k, chance in key.worlds]
            return InformationSet(key.point, worlds, dict(sorted(key.hidden)))
        return InformationSet.of(key[0], self.layout.state(key))

    def advance(self, point: int, worlds: Worlds, hidden: Hidden) -> InformationSet:
        """Runs to the next draw, choice or end, or to where the player would see the states differ."""
        for _ in self.dealer.steps:
            if point not in self.program.choice_ahead:
                hidden = {}
            if len(worlds) == 1 and not hidden:
                return InformationSet(self.dealer.advance(point, worlds[0][0]), worlds, hidden)
            if self._face_down(point, worlds) or len(self._told_apart(point, worlds, hidden)) > 1:
                break
            after = self._hidden_after(point, worlds, hidden)
            following = [self._placed(point, state, self.dealer.steps[point]) for state, _ in worlds][0]  # noqa: RUF015
            if following == STOP:
                break
            point, hidden = following, after
        return InformationSet(point, worlds, hidden)

    def turn(self, position: InformationSet) -> Turn:
        point, worlds, hidden = position
        if point in self.program.choice_ahead and (drawing := self._face_down(point, worlds)):
            return Turn(self._drawn(position, drawing), drawing)
        groups = self._told_apart(point, worlds, hidden) if len(worlds) > 1 else [worlds]
        instruction = self.program.instructions[point]
        if len(groups) == 1 and (drawing := self.dealer.drawing(point, worlds[0][0])):
            return Turn(self._drawn(position, drawing), drawing)
        if len(groups) == 1 and isinstance(instruction, Pick):
            return Turn(self._chosen(position, instruction), pick=instruction)
        return Turn([Move(None, total(c for _, c in g), InformationSet(point, copies(g), hidden)) for g in groups])

    def _placed(self, point: int, state: State, function: Callable[[State], T]) -> T:
        try:
            return function(state)
        except InputError as error:
            raise self.dealer.explained(error, point, state) from None

    def _face_down(self, point: int, worlds: Worlds) -> Drawing | None:
        if not isinstance(self.program.instructions[point], TurnUp):
            return None
        return next(filter(None, (self.dealer.drawing(point, state) for state, _ in worlds)), None)

    def _told_apart(self, point: int, worlds: Worlds, hidden: Hidden) -> list[Worlds]:
        if point not in self.program.choice_ahead:
            return [[world] for world in worlds]
        instruction = self.program.instructions[point]

        def sight(state: State) -> Hashable:
            if isinstance(instruction, Branch):
                return instruction.exits[self.dealer.selectors[point](state)].target
            if isinstance(instruction, Draw):
                return tuple(size(state) for size in self.dealer.sizes[point])
            revealed = hidden.keys() - _shown(hidden, instruction).keys() if isinstance(instruction, Show) else ()
            return tuple(
                self.layout.representatives(point, name)[state[self.layout.slots[name]]] for name in sorted(revealed)
            )

        groups: dict[Hashable, Worlds] = {}
        for world in worlds:
            groups.setdefault(self._placed(point, world[0], sight), []).append(world)
        return list(groups.values())

    def _hidden_after(self, point: int, worlds: Worlds, hidden: Hidden) -> Hidden:
        instruction = self.program.instructions[point]
        if isinstance(instruction, Show):
            return _shown(hidden, instruction)
        if isinstance(instruction, Draw):
            return _replaced(hidden, instruction.name)
        if isinstance(instruction, Let):
            return _assigned(hidden, self.dealer.live_lets((instruction,), point + 1), frozenset())
        if not isinstance(instruction, Branch):
            return hidden
        exits, after = instruction.exits, dict[str, frozenset[str]]()
        for place in {self.dealer.selectors[point](state) for state, _ in worlds}:
            way = exits[place]
            deciding = exits if not way.when else exits[: place + 1] if instruction.first else (way,)
            condition = frozenset[str]().union(*(_sources(hidden, each.when) for each in deciding if each.when))
            for name, sources in _assigned(hidden, self.dealer.live_lets(way.lets, way.target), condition).items():
                after[name] = after.get(name, sources) | sources
        return after

    def _drawn(self, position: InformationSet, drawing: Drawing) -> Iterator[Move]:
        point, worlds, hidden = position
        instruction = self.program.instructions[point]
        seen = not isinstance(instruction, TurnUp) or instruction.shown
        if not drawing.turned_up:
            hidden = _replaced(hidden, drawing.name)
            hidden = {**hidden, drawing.name: frozenset({drawing.name})} if drawing.unread else hidden
        if len(worlds) == 1 and (seen or drawing.then not in self.program.choice_ahead):
            for drawn, ways, after in self.dealer.results(point, worlds[0][0], drawing):
                yield Move(drawn, ways, InformationSet(drawing.then, [(after, 1)], hidden))
            return
        groups: dict[Slot, Worlds] = {}
        for state, chance in worlds:
            own = self.dealer.drawing(point, state)
            if not own:
                groups.setdefault(None, []).append((state.copy(), chance))
                continue
            results = list(self.dealer.results(point, state, own))
            each_way = chance * ratio(1, sum(ways for _, ways, _ in results))
            for drawn, ways, after in results:
                sight = drawn if not drawing.turned_up else None
                groups.setdefault(sight, []).append((after, each_way * ratio(ways, 1)))
            limits.STATES.check(sum(map(len, groups.values())), self._too_much(point), self.program.phases[point].span)
        for drawn, group in groups.items():
            yield Move(drawn, total(chance for _, chance in group), InformationSet(drawing.then, group, hidden))

    def _too_much(self, point: int) -> str:
        return f"in phase `{self.program.phases[point].name}` the hidden cards can lie in too many ways"

    def _chosen(self, position: InformationSet, pick: Pick) -> Iterator[Move]:
        point, worlds, hidden = position
        in_view = [
            None if name in hidden else value for name, value in zip(self.layout.slots, worlds[0][0], strict=True)
        ]
        try:
            choices = self._placed(point, in_view, self.dealer.picks[point])
        except NoValueYet as error:
            if error.name not in hidden:
                raise
            waits = sorted(hidden[error.name] - {error.name, _BURIED})
            reason = f"it depends on `{'`, `'.join(waits)}`, dealt face down" if waits else "it was dealt face down"
            message = f"the player cannot see `{error.name}` when choosing `{pick.name}`: {reason}"
            hint = "use only what is in view, or `show` it before the choice"
            raise InputError("hidden-card", message, error.diagnostic.span, hint, error.diagnostic.notes) from None
        for choice in choices:
            after = copies(worlds)
            for state, _ in after:
                state[self.layout.slots[pick.name]] = choice
            yield Move(choice, 1, InformationSet(point + 1, after, _replaced(hidden, pick.name)))


def copies(worlds: Worlds) -> Worlds:
    return [(state.copy(), chance) for state, chance in worlds]


def _digits(chance: Number) -> int:
    return len(chance.text) // 10 if isinstance(chance, Quotient) else chance.denominator.bit_length() * 3 // 10


def _sources(hidden: Hidden, expression: Expression) -> frozenset[str]:
    return frozenset[str]().union(*(hidden[name] for name in syntax.free_names(expression) if name in hidden))


def _assigned(hidden: Hidden, lets: Iterable[Let], condition: frozenset[str]) -> Hidden:
    for name, value in lets:
        sources = _sources(hidden, value) | condition
        hidden = {other: waits for other, waits in {**hidden, name: sources}.items() if waits}
    return hidden


def _replaced(hidden: Hidden, name: str) -> Hidden:
    return {
        other: waits - {name} | {_BURIED} if name in waits else waits
        for other, waits in hidden.items()
        if other != name
    }


def _shown(hidden: Hidden, show: Show) -> Hidden:
    left = {name: waits.difference(show.names) for name, waits in hidden.items() if name not in show.names}
    return {name: waits for name, waits in left.items() if waits}
