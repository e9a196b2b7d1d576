"""The course of play with the shoe left out: a node for each state of the names, and a branch for each draw."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush

from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.evaluate.compiler import Slot
from certify.markov.components import components
from certify.play.dealer import Drawing
from certify.play.equipment import Classes, number_of_draws
from certify.play.knowledge import Player
from certify.play.program import FINISH
from certify.play.state import Key, State

_MOST_BRANCHES = 2_500_000


@dataclass(eq=False, slots=True)
class Stop:
    """A node. One with no `drawing` is an end; or, with an `error`, a place that real play must not come to."""

    key: Key
    drawing: Drawing | None = None
    classes: Classes | None = None  # if it takes cards from the shoe, and looks at them
    drawn: list[Slot] = field(default_factory=list)
    weights: list[int] = field(default_factory=list)  # unless `classes`
    targets: list[int] = field(default_factory=list)
    error: InputError | None = None


class Course:
    """`player` draws from the shoe with replacement. Play starts at node 0."""

    def __init__(self, player: Player, shoe: str, cards: int) -> None:
        self.player, self.shoe, self.cards = player, shoe, cards
        self.stops: list[Stop] = []
        self.order: list[list[int]] = []  # of the nodes left by `merge`, each loop as one list
        self._places: dict[Key, tuple[int, int]] = {}  # the node, and the fewest cards that lead there
        self._waiting: list[tuple[int, int]] = []  # the fewest cards with which play comes to a node, and the node
        self._costs: dict[tuple[int, int], int] = {}
        self._planned = 0

    def lay_out(self) -> Iterator[int]:
        """Yields the number of branches in sight."""
        player, dealer, stops = self.player, self.player.dealer, self.stops
        self._follow(player.program.start, dealer.opening(player.given), 0)
        while self._waiting:
            yield self._planned
            out, node = heappop(self._waiting)
            stop = stops[node]
            if stop.targets or stop.error:
                continue
            point, state = stop.key[0], player.layout.state(stop.key)
            try:
                stop.drawing = drawing = dealer.drawing(point, state)
            except InputError as error:
                stop.error = error
                continue
            if drawing is None:
                raise Obstacle.because("play can go round with nothing drawn", player.program.phases[point].span)
            from_shoe = drawing.equipment == self.shoe
            out += drawing.size * (from_shoe and not drawing.turned_up)
            if out > self.cards:
                stop.error = runs_out(self, stop)
                continue
            stop.classes = dealer.source(point, state, drawing)[0] if from_shoe and not drawing.unread else None
            for drawn, ways, after in dealer.results(point, state, drawing):
                stop.drawn.append(drawn)
                stop.targets.append(self._follow(drawing.then, after, out))
                if not stop.classes:
                    stop.weights.append(ways)
        self._places.clear()
        self._merge()

    def _follow(self, point: int, state: State, out: int) -> int:
        try:
            key = self.player.layout.key(self.player.dealer.advance(point, state), state)
        except InputError as error:
            if error.diagnostic.code in ("too-large", "endless-counter"):
                raise Obstacle.because(error.diagnostic.message, error.diagnostic.span) from None
            self.stops.append(Stop((point,), error=error))
            return len(self.stops) - 1
        node, fewest = self._places.get(key) or (None, 0)
        if node is None:
            node = len(self.stops)
            self.stops.append(Stop(key))
            self._planned += self._cost(key, state)
            if self._planned > _MOST_BRANCHES:
                phase = self.player.program.phases[key[0]]
                raise Obstacle.because(f"by phase `{phase.name}` the names alone have too many values", phase.span)
        elif fewest <= out:
            return node
        self._places[key] = node, out
        if key[0] != FINISH:
            heappush(self._waiting, (out, node))
        return node

    def _cost(self, key: Key, state: State) -> int:
        point, dealer = key[0], self.player.dealer
        try:
            drawing = None if point == FINISH or point in dealer.fewer_draws else dealer.drawing(point, state)
        except InputError:
            return 1
        if not drawing or drawing.unread:
            return 1
        if (point, drawing.size) not in self._costs:
            self._costs[point, drawing.size] = number_of_draws(*dealer.source(point, state, drawing), drawing.size)
        return self._costs[point, drawing.size]

    def _merge(self) -> None:
        """Two nodes are one if every draw takes them to the same place."""
        same, firsts = list(range(len(self.stops))), dict[Hashable, int]()
        for loop in reversed(components([stop.targets for stop in self.stops])):
            for node in loop:
                stop = self.stops[node]
                stop.targets = list(map(same.__getitem__, stop.targets))
                if len(loop) == 1 and stop.targets and node not in stop.targets:
                    drawn = () if stop.classes else tuple(stop.drawn)
                    signature = (stop.key[0], stop.drawing, drawn, tuple(stop.weights), tuple(stop.targets))
                    same[node] = firsts.setdefault(signature, node)
        self.order = components([stop.targets for stop in self.stops])


def runs_out(course: Course, stop: Stop) -> InputError:
    span = getattr(course.player.program.instructions[stop.key[0]], "span", None)
    return InputError(
        "out-of-cards", f"`{course.shoe}` runs out", span, "use more cards, end play sooner, or `shuffle`"
    )
