"""Follows a history through a graph, whose cards may be merged and whose suits renamed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from certify.crosscheck import values as literal
from certify.crosscheck.simulator.history import Chose, Drew, Shown, Sight, Went
from certify.engines.advice import Follower, Lost, expected, found
from certify.engines.chain.best_play import Strategy
from certify.evaluate.operators import members
from certify.evaluate.values import Pool, Value, pool
from certify.play.dealer import Drawing
from certify.play.graph import ChoiceNode, StateGraph
from certify.play.knowledge import Belief, InformationSet, Move, Turn, copies
from certify.play.needs import shoe_name
from certify.play.program import Branch, Draw, Pick, Show
from certify.play.state import FaceDown, State
from certify.play.symmetry import Renaming, renamed
from certify.rules.vocabulary import SUITS

_SEEN = (Branch, Draw, Pick, Show)  # each of these leaves one sight in a history
_MOST_STEPS = 100_000  # remembered


class AtNode(NamedTuple):
    node: int
    renaming: Renaming  # from the suits on the table to the graph's


class GraphAdvisor(Follower[AtNode]):
    def __init__(self, graph: StateGraph, strategy: Strategy) -> None:
        self.graph, self.strategy, self.player = graph, strategy, graph.player
        self.layout, self.program, self.dealer = self.player.layout, self.player.program, self.player.dealer
        super().__init__(self.layout.stocks.values())
        self.nodes = {key: node for node, key in enumerate(self.graph.keys)}
        self.turn = lru_cache(_MOST_STEPS // 10)(self._turn)
        self.step = lru_cache(_MOST_STEPS)(self._step)
        self.opening = AtNode(0, self._renaming(self.graph.opening, self.graph.keys[0]))
        self.opening_sights = self._sights_between(
            self.program.start, self.dealer.opening(self.player.given), self.graph.opening
        )

    def follow(self, standing: AtNode | None, sights: Sequence[Sight]) -> AtNode:
        place = 0
        if standing is None:
            standing, place = self.opening, self.opening_sights
        while place < len(sights):
            position, turn = self.turn(standing.node)
            node, renaming, passed = self.step(standing.node, *self._move(position, turn, standing, sights, place))
            standing = AtNode(node, tuple(renaming[SUITS.index(suit)] for suit in standing.renaming))
            place += passed + bool(turn.pick or (turn.drawing and not turn.drawing.turned_up))
        if place > len(sights) or standing.node not in self.strategy.chosen:
            raise Lost
        return standing

    def pick(self, standing: AtNode, allowed: Sequence[Value]) -> int:
        node = self.graph.nodes[standing.node]
        assert isinstance(node, ChoiceNode)
        choice = node.choices[self.strategy.chosen[standing.node]]
        return self._like(standing.node, choice, [renamed(each, standing.renaming) for each in allowed])

    def _like(self, node: int, choice: Value, among: Sequence[Value]) -> int:
        """The place of this choice, or else of the first that the rest of play cannot tell from it."""
        if choice in among:
            return among.index(choice)
        position, turn = self.turn(node)
        representatives = self.layout.representatives(position.point + 1, found(turn.pick).name)
        return found(
            next((at for at, each in enumerate(among) if representatives[each] == representatives[choice]), None)
        )

    def _turn(self, node: int) -> tuple[InformationSet, Turn]:
        """Of a plain draw only the first move is kept: there may be millions, and the others are made from it."""
        position = self.player.position(self.graph.keys[node])
        turn = self.player.turn(position)
        moves = iter(turn.moves)
        return position, turn._replace(moves=[next(moves)] if self._is_plain(position, turn) else list(moves))

    def _is_plain(self, position: InformationSet, turn: Turn) -> bool:
        return len(position.worlds) == 1 and self._in_view(position, turn.drawing)

    def _in_view(self, position: InformationSet, drawing: Drawing | None) -> bool:
        if drawing and drawing.turned_up:
            return len(position.worlds) == 1 and getattr(self.program.instructions[position.point], "shown", False)
        return bool(drawing and not drawing.unread)

    def _move(
        self, position: InformationSet, turn: Turn, standing: AtNode, sights: Sequence[Sight], place: int
    ) -> tuple[int, Pool | None]:
        """The place of the move that was seen; or for a plain draw, 0 and what was drawn."""

        def real(value: literal.Value | None) -> Value:
            return renamed(self.translated(value), standing.renaming)

        moves, drawing = list(turn.moves), turn.drawing
        if turn.pick:
            choice = real(expected(Chose, sights, place).choice)
            return self._like(standing.node, choice, [move.seen for move in moves]), None
        if drawing and self._in_view(position, drawing):
            if drawing.turned_up:
                seen = dict(expected(Shown, sights, place).values).get(drawing.name)
            else:
                seen = expected(Drew, sights, place).drawn
            classes, _ = self.dealer.source(position.point, position.state, drawing)
            items = (real(found(seen)),) if drawing.verb == "spin" else members(real(found(seen)))
            drawn = pool(classes.items[found(classes.places.get(classes.key(item)))] for item in items)
            if self._is_plain(position, turn):
                return 0, drawn
            return found(next((at for at, move in enumerate(moves) if move.seen == drawn), None)), None
        if len(moves) == 1:
            return 0, None
        fitting = (at for at, move in enumerate(moves) if self._fits(move.position, real, sights, place))
        return found(next(fitting, None)), None

    def _fits(
        self, group: InformationSet, real: Callable[[literal.Value | None], Value], sights: Sequence[Sight], place: int
    ) -> bool:
        """Whether these hidden states would give the next sight."""
        point, state = group.point, group.worlds[0][0]
        instruction = self.program.instructions[point]
        if isinstance(instruction, Branch):
            goto = self.program.phases[point].cases[self.dealer.selectors[point](state)].goto
            return (goto.name if goto else None) == expected(Went, sights, place).phase
        if isinstance(instruction, Draw):
            sizes = enumerate(self.dealer.sizes[point], place)
            return all(size(state) == expected(Drew, sights, at).size for at, size in sizes)
        return all(
            self.layout.representatives(point, name)[held] == self.layout.representatives(point, name)[real(value)]
            for name, value in expected(Shown, sights, place).values
            if name in group.hidden and name in self.layout.relevance.before[point]
            if type(held := state[self.layout.slots[name]]) is not FaceDown
        )

    def _step(self, node: int, place: int, drawn: Pool | None) -> tuple[int, Renaming, int]:
        """The next node, the renaming on coming to it, and how many more sights lie on the way."""
        _, turn = self.turn(node)
        move = list(turn.moves)[place]
        point, worlds, hidden = move.position
        if drawn is not None:
            worlds = [(self._with_drawn(move, found(turn.drawing), drawn), 1)]
        after = self.player.advance(point, copies(worlds), hidden)
        key = self.player.key(after)
        passed = self._sights_between(point, worlds[0][0], after)
        return found(self.nodes.get(key)), self._renaming(after, key), passed

    def _with_drawn(self, move: Move, drawing: Drawing, drawn: Pool) -> State:
        """The state after this move, had it drawn other cards."""
        state, slots = move.position.state.copy(), self.layout.slots
        state[slots[drawing.name]] = drawn[0] if drawing.verb == "spin" else drawn
        if (slot := slots.get(shoe_name(drawing.equipment))) is not None:
            shoe = state[slot]
            counts = zip(shoe.classes.items, shoe.left, strict=True)
            state[slot] = shoe._replace(left=tuple(n + move.seen.count(c) - drawn.count(c) for c, n in counts))
        return state

    def _sights_between(self, point: int, state: State, goal: InformationSet) -> int:
        state, sights = state.copy(), 0
        while (point, state) != (goal.point, goal.worlds[0][0]):
            sights += isinstance(self.program.instructions[point], _SEEN)
            point = self.dealer.steps[point](state)
        return sights

    def _renaming(self, position: InformationSet, key: Hashable) -> Renaming:
        """One that takes the position to its key."""
        symmetry, point, state = self.player.symmetry, position.point, position.state
        keys = [each for each, _ in key.worlds] if isinstance(key, Belief) else [key]
        if point not in symmetry.points or len(keys) > 1:
            return SUITS
        return next(
            renaming
            for renaming in symmetry.renamings()
            if self.layout.key(point, [symmetry.rename(value, renaming) for value in state]) == keys[0]
        )
