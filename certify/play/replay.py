"""Finds real rolls and cards that lead along a path, where the graph keeps only what stands in for them."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from itertools import islice, pairwise

from certify.diagnostics import InputError
from certify.evaluate.values import Card, Value, pool, show
from certify.play.dealer import Drawing
from certify.play.events import Event, Example, told
from certify.play.graph import StateGraph
from certify.play.knowledge import InformationSet, Move, Turn, copies

_MOST_SORTED, _MOST_TRIED = 500, 200_000


def shortest_path(successors: Callable[[int], Sequence[int]], wanted: Callable[[int], bool]) -> list[int]:
    """From node 0 to the nearest node that is wanted; empty if there is none."""
    parents, pending = {0: 0}, deque([0])
    while pending:
        node = pending.popleft()
        if wanted(node):
            path = [node]
            while path[-1]:
                path.append(parents[path[-1]])
            return path[::-1]
        for target in successors(node):
            if target not in parents:
                parents[target] = node
                pending.append(target)
    return []


def path_to(graph: StateGraph, node: int) -> list[int]:
    return shortest_path(lambda each: graph.nodes[each].targets, lambda each: each == node)


class Replay:
    def __init__(self, graph: StateGraph, path: Sequence[int]) -> None:
        self.graph, self.player = graph, graph.player
        self.position = graph.opening
        self.events: list[Event] = []
        self._dealt: Counter[tuple[str, Value]] = Counter()
        for origin, node in pairwise(path):
            if not self._go_to(node):
                # The graph renamed suits in a way that this deal does not follow, so go on from its own state.
                renamed = self.renamed(origin)
                self.events, self.position = renamed.events, renamed.position
                self._go_to(node)

    def _after(self, move: Move) -> InformationSet | InputError:
        point, worlds, hidden = move.position
        try:
            return self.player.advance(point, copies(worlds), hidden)
        except InputError as error:
            return error

    def _go_to(self, node: int) -> bool:
        turn, goal = self.player.turn(self.position), self.graph.keys[node]
        for move in _likeliest_first(turn):
            after = self._after(move)
            if isinstance(after, InformationSet) and after.point == goal[0] and self.player.key(after) == goal:
                real = self._after(self._made(turn, move))
                self.position = real if isinstance(real, InformationSet) else after
                return True
        return False

    def onward(self, targets: Sequence[int], fits: Callable[[list[Event]], bool]) -> Iterator[tuple[int, Replay]]:
        """Each way to one of these nodes by which the events still fit, as a replay that has taken it."""
        turn, nodes = self.player.turn(self.position), {self.graph.keys[node]: node for node in targets}
        for move in islice(turn.moves, _MOST_TRIED):
            taken = self._fork()
            point, worlds, hidden = move.position
            real = taken._made(turn, move._replace(position=InformationSet(point, copies(worlds), hidden)))
            if not fits(taken.events) or isinstance(after := self._after(move), InputError):
                continue
            if (node := nodes.get(self.player.key(after))) is not None:
                taken.position = position if isinstance(position := self._after(real), InformationSet) else after
                yield node, taken

    def renamed(self, node: int) -> Replay:
        """Goes on from the graph's own state at the node, whose suits may differ."""
        taken = self._fork()
        taken.events.append(Event(self.player.program.place(self.position.point), "rename", "suits", "..."))
        taken.position = self.player.position(self.graph.keys[node])
        return taken

    def _fork(self) -> Replay:
        fork = copy(self)
        fork.events, fork._dealt = self.events.copy(), self._dealt.copy()
        return fork

    def failure(self) -> InputError | None:
        """The first error that the next move can meet, with that move noted."""
        try:
            turn = self.player.turn(self.position)
            for move in turn.moves:
                if isinstance(error := self._after(move), InputError):
                    real = self._after(self._made(turn, move))
                    return real if isinstance(real, InputError) else error
        except InputError as error:
            return error
        return None

    def _made(self, turn: Turn, move: Move) -> Move:
        """Notes the move, and gives it back with real cards."""
        phase, drawing = self.player.program.place(self.position.point), turn.drawing
        if turn.pick:
            self.events.append(Event(phase, "choose", turn.pick.name, show(move.seen)))
        elif drawing and drawing.unread:
            lying = getattr(self.player.program.instructions[self.position.point], "face_down", False)
            self.events.append(
                Event(phase, drawing.verb, drawing.name, f"({drawing.size} {'face down' if lying else 'unread'})")
            )
        elif drawing and move.seen is not None:
            drawn = self._real(drawing, move.seen)
            self.events.append(
                Event(phase, "turn up" if drawing.turned_up else drawing.verb, drawing.name, show(drawn))
            )
            for state, _ in move.position.worlds:
                state[self.player.layout.slots[drawing.name]] = drawn
        return move

    def _real(self, drawing: Drawing, drawn: Value) -> Value:
        """Merged cards all go by one name; this gives each a card of its class that is still in the shoe."""
        if type(drawn) is not tuple or type(drawn[0]) is not Card:
            return drawn
        classes, _ = self.player.dealer.source(self.position.point, self.position.state, drawing)
        equipment, cards = drawing.equipment, []
        for item in drawn:
            members = classes.members[classes.places[classes.key(item)]]
            cards.append(min(members, key=lambda each: self._dealt[equipment, each] / members[each].numerator))
            self._dealt[equipment, cards[-1]] += 1
        return pool(cards)

    @property
    def example(self) -> Example:
        return Example(self.position, self.events)

    def note(self) -> str:
        return told(self.events)


def _likeliest_first(turn: Turn) -> Iterator[Move]:
    """A common roll makes a better example than a rare one."""
    moves = iter(turn.moves)
    first = list(islice(moves, _MOST_SORTED))
    yield from sorted(first, key=lambda move: -move.weight if type(move.weight) is int else 0)
    yield from moves
