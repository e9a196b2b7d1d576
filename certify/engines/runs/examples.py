"""Real cards that take play to a node."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

from certify.engines.runs.course import Course
from certify.evaluate.compiler import Slot
from certify.evaluate.values import Value, pool, show
from certify.play.equipment import Stock
from certify.play.events import Event, Example
from certify.play.knowledge import InformationSet

_Left = dict[Value, int]


class Examples:
    def __init__(self, course: Course, stock: Stock) -> None:
        self.course, self.full = course, {item: n.numerator for item, n in zip(stock.items, stock.counts, strict=True)}

    @cached_property
    def _origins(self) -> dict[int, set[int]]:
        found: dict[int, set[int]] = {}
        for node in (node for loop in self.course.order for node in loop):
            for target in self.course.stops[node].targets:
                found.setdefault(target, set()).add(node)
        return found

    def draws_to(self, goal: int) -> list[Slot]:
        """The shortest ways are tried first, and given up if the shoe has too few of a card."""
        distances, near = {goal: 0}, [goal]
        for node in near:
            for origin in self._origins.get(node, set()) - distances.keys():
                distances[origin] = distances[node] + 1
                near.append(origin)
        path: list[tuple[Slot, Iterator[tuple[Slot, int, _Left]]]] = [(None, self._onward(0, self.full, distances))]
        tried, node = set(), 0
        while node != goal:
            if (step := next(path[-1][1], None)) is None:
                path.pop()
                continue
            drawn, node, left = step
            if (node, *left.values()) not in tried:
                tried.add((node, *left.values()))
                path.append((drawn, self._onward(node, left, distances)))
        return [drawn for drawn, _ in path[1:]]

    def _onward(self, node: int, left: _Left, distances: dict[int, int]) -> Iterator[tuple[Slot, int, _Left]]:
        stop = self.course.stops[node]
        branches = (each for each in zip(stop.drawn, stop.targets, strict=True) if each[1] in distances)
        for drawn, target in sorted(branches, key=lambda each: distances[each[1]]):
            rest, cards = dict(left), []
            for item in drawn if stop.classes else ():
                assert stop.classes
                cards.append(
                    max(stop.classes.members[stop.classes.places[stop.classes.key(item)]], key=rest.__getitem__)
                )
                rest[cards[-1]] -= 1
            if min(rest.values()) >= 0:
                yield pool(cards) if stop.classes else drawn, target, rest

    def played(self, goal: int) -> Example:
        player, events = self.course.player, list[Event]()
        dealer, state = player.dealer, player.dealer.opening(player.given)
        point = player.program.start
        for drawn in self.draws_to(goal):
            point = dealer.advance(point, state)
            drawing = dealer.drawing(point, state)
            assert drawing
            told = f"({drawing.size} unread)" if drawing.unread else show(drawn)
            events.append(
                Event(player.program.place(point), "turn up" if drawing.turned_up else drawing.verb, drawing.name, told)
            )
            state[dealer.slots[drawing.name]], point = drawn, drawing.then
        stop = self.course.stops[goal]
        position = InformationSet.of(point, state) if stop.error else player.position(stop.key)
        return Example(position, events)
