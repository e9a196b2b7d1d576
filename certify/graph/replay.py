"""Finds real rolls and cards that lead along a path, where the graph keeps only what stands in for them."""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from certify.diagnostics import InputError
from certify.evaluate.values import Card, Value, pool, show
from certify.graph.knowledge import Move, Position, Turn
from certify.graph.nodes import Graph
from certify.graph.state import FaceDown


class Event(NamedTuple):
    phase: str
    verb: str
    name: str
    value: str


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


def path_to(graph: Graph, node: int) -> list[int]:
    return shortest_path(lambda each: graph.nodes[each].targets, lambda each: each == node)


class Replay:
    def __init__(self, graph: Graph, path: Sequence[int]) -> None:
        self.graph, self.player = graph, graph.player
        self.position = graph.opening
        self.events: list[Event] = []
        self._dealt: Counter[tuple[str, Value]] = Counter()
        for origin, node in pairwise(path):
            if not self._go_to(node):
                # The graph renamed suits in a way that this deal does not follow, so go on from its own state.
                self.events.append(
                    Event(self.player.program.phases[self.position.point].name, "rename", "suits", "...")
                )
                self.position = self.player.position(graph.keys[origin])
                self._go_to(node)

    def _attempts(self, turn: Turn) -> Iterator[tuple[Move, Position | InputError]]:
        for move in turn.moves:
            try:
                yield move, move.position()
            except InputError as error:
                yield move, error

    def _go_to(self, node: int) -> bool:
        turn, goal = self.player.turn(self.position), self.graph.keys[node]
        for move, position in self._attempts(turn):
            if isinstance(position, Position) and position.point == goal[0] and self.player.key(position) == goal:
                self._note(turn, move)
                self.position = position
                return True
        return False

    def failure(self) -> InputError | None:
        """The first error that the next move can meet, with that move noted."""
        try:
            turn = self.player.turn(self.position)
            for move, position in self._attempts(turn):
                if isinstance(position, InputError):
                    self._note(turn, move)
                    return position
        except InputError as error:
            return error
        return None

    def _note(self, turn: Turn, move: Move) -> None:
        phase = self.player.program.phases[self.position.point].name
        if turn.pick:
            self.events.append(Event(phase, "choose", turn.pick.name, show(move.seen)))
        elif (drawing := turn.drawing) and move.seen is not None:
            draws = self.player.program.instructions[self.position.point]
            lying = "face down" if getattr(draws, "face_down", False) else "any"
            value = f"{drawing.size} {lying}" if type(move.seen) is FaceDown else show(self._real(turn, move.seen))
            self.events.append(Event(phase, "show" if drawing.turned_up else drawing.verb, drawing.name, value))

    def _real(self, turn: Turn, drawn: Value) -> Value:
        """Merged cards all go by one name; this gives each a card of its class that is still in the shoe."""
        assert turn.drawing
        if type(drawn) is not tuple or type(drawn[0]) is not Card:
            return drawn
        classes, _ = self.player.dealer.source(self.position.point, self.position.worlds[0][0], turn.drawing)
        equipment, cards = turn.drawing.equipment, []
        for item in drawn:
            members = classes.members[classes.places[classes.key(item)]]
            cards.append(min(members, key=lambda each: self._dealt[equipment, each] / members[each].numerator))
            self._dealt[equipment, cards[-1]] += 1
        return pool(cards)

    def note(self) -> str:
        events = [f"{event.verb} {event.name} = {event.value}" for event in self.events]
        events = events if len(events) <= 12 else [*events[:4], f"({len(events) - 10} more)", *events[-6:]]
        return f"for example: {', then '.join(events)}" if events else "this happens before anything is drawn"


def shown_by_example(error: InputError, graph: Graph, node: int) -> InputError:
    return error.noting(Replay(graph, path_to(graph, node)).note())
