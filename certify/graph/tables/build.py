"""Fills the tables of a plan, and gives the graph a node for each stage and an end for each kind of result.

Each end is reached by one real deal, played by the ordinary dealer, so pays are read just as in any other graph.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import comb

import numpy as np

from certify.diagnostics import InputError
from certify.evaluate.values import Value, identity
from certify.graph.knowledge import Player
from certify.graph.nodes import Choice, End, Graph, Node, Tabulated
from certify.graph.tables.flow import Flow, LastHand, Stage
from certify.graph.tables.grid import Grid, on_all_cores
from certify.graph.tables.hands import Array, Deck
from certify.graph.tables.listing import Listing
from certify.graph.tables.plan import method_of
from certify.graph.tables.profiles import inputs_of, rungs_of, values_of
from certify.graph.tables.rehearsal import Rehearsal, rehearse
from certify.graph.tables.sweep import Containing, counted, swept
from certify.graph.tables.terms import COLUMN, LAST, ROW, Cards, Obstacle, Reading, has_role

_MOST_RESULTS = 100_000


@dataclass(frozen=True)
class Results:
    """The profile of each cell: the number of what is read of its pools in view. With a last hand, that has cases."""

    profiles: Array  # by row and column, or spread over them
    counts: Array | None  # by case, row and column
    hands: int  # what a cell's counts add up to
    examples: Mapping[tuple[int, int], tuple[int, int]]  # a row and column for each profile and case that occurs
    shape: tuple[int, int]  # profiles and cases


class Tables:
    def __init__(self, flow: Flow, player: Player, given: Mapping[str, Value]) -> None:
        self.flow, self.stages, self.player, self.given = flow, flow.stages, player, given
        (stock,) = player.layout.stocks.values()
        self.deck = Deck(stock.items, player.symmetry)
        self.grid = cache(lambda rows, columns: Grid(self.deck, rows, columns))
        self.kinds = cache(lambda reading: values_of(self.deck, flow.terms, reading)[1])
        self.rungs = cache(lambda compared: rungs_of(self.deck, flow.terms, compared))
        self._full: dict[bytes, Containing] = {}
        self._counts: dict[object, Array] = {}
        self._results: dict[object, Results] = {}
        self.places = {stage: place for place, stage in enumerate(self.stages)}
        self.ends: dict[Stage, dict[tuple[int, int], int]] = {}  # the node of each profile and case
        self.allowed: dict[Stage, Array] = {}  # by choice and profile

    def graph(self) -> Graph:
        nodes: list[Node] = [End()] * len(self.stages)
        keys: list[Value] = [(stage.point,) for stage in self.stages]
        examples: dict[int, Rehearsal] = {}
        for place, stage in enumerate(self.stages):
            targets = [self.places[each] for each in stage.following]
            if stage.choices and stage.readings:
                self.allowed[stage] = self._allowed(stage)
            if not targets:
                self.ends[stage] = {}
                for result, cell in self.results(stage).examples.items():
                    played = examples[len(nodes)] = self._rehearsed(stage, cell, result[1])
                    self.ends[stage][result] = len(nodes)
                    keys.append(self.player.key(played.position))
                    nodes.append(End())
                targets = list(self.ends[stage].values())
            nodes[place] = Choice(targets, stage.choices) if stage.choices else Tabulated(targets)
        self._full.clear()
        opening = self.player.advance(self.player.program.start, [(self.player.dealer.opening(self.given), 1)], {})
        return Graph(nodes, keys, self.player, opening, self, examples)

    def grid_of(self, stage: Stage) -> Grid:
        return self.grid(stage.rows, stage.columns)

    def results(self, stage: Stage) -> Results:
        mark = (stage.rows, stage.columns, stage.readings, stage.last_hand)
        if mark not in self._results:
            self._results[mark] = self._tabulated(stage)
        return self._results[mark]

    def _tabulated(self, stage: Stage) -> Results:
        grid, last = self.grid_of(stage), stage.last_hand
        mark = (stage.rows, stage.columns, last)
        if last and mark not in self._counts:
            self._counts[mark] = self._counted(stage, last)
        counts = self._counts.get(mark)
        kinds = [self.kinds(reading) for reading in stage.readings]
        shape = (
            int(np.prod([int(each.max()) + 1 for each in kinds], dtype=object)),
            1 if counts is None else len(counts),
        )
        if shape[0] * shape[1] > _MOST_RESULTS:
            raise Obstacle("the pays and cases tell too many pairs of hands apart")
        wide = any(has_role(reading.cards, COLUMN) for reading in stage.readings)
        profiles = np.zeros((grid.shape[0], grid.shape[1] if wide else 1), dtype=np.min_scalar_type(shape[0]))
        hands = comb(grid.unseen, last.size) if last else 1
        examples: dict[tuple[int, int], tuple[int, int]] = {}

        def fill(block: slice) -> dict[tuple[int, int], tuple[int, int]]:
            profile, possible = np.zeros((1, 1), dtype=np.intp), grid.possible(block)
            for reading, own in zip(stage.readings, kinds, strict=True):
                profile = profile * (int(own.max()) + 1) + own.take(grid.inputs(reading.cards, block))
            profiles[block] = profile
            cases = possible[None] if counts is None else counts[:, block]
            if cases.min() < 0 or not np.array_equal(cases.sum(axis=0), possible * hands):
                raise ArithmeticError("the last hands counted are not all the last hands")
            found = {}
            for case, ways in enumerate(cases):
                new = np.array([(each, case) not in examples for each in range(shape[0])])
                cells = np.flatnonzero(new.take(profile) & (ways > 0)) if new.any() else np.zeros(0, np.intp)
                distinct, first = np.unique(np.broadcast_to(profile, ways.shape).ravel()[cells], return_index=True)
                for each, cell in zip(distinct.tolist(), cells[first].tolist(), strict=True):
                    found[each, case] = divmod(cell + block.start * grid.shape[1], grid.shape[1])
            return found

        for _, found in on_all_cores(fill, grid.blocks(), "ranking the hands in view"):
            examples.update({result: cell for result, cell in found.items() if result not in examples})
        return Results(profiles, counts, hands, dict(sorted(examples.items())), shape)

    def _counted(self, stage: Stage, last: LastHand) -> Array:
        grid, (reading, size, compared) = self.grid_of(stage), last
        shared, kinds = _in_view(reading), self.kinds(reading)
        if len(kinds) and (int(kinds.max()) + 1) * grid.shape[0] * grid.shape[1] > 600_000_000:
            raise Obstacle("too many kinds of last hand are told apart")
        if method_of(stage) == "listing":
            sides = (*self.rungs(compared), compared[1].cards) if compared else None
            return Listing(grid, shared, size, kinds, sides).counts()  # type: ignore[arg-type]
        if compared:
            own, theirs = self.rungs(compared)
            by_row = theirs.take(grid.inputs(compared[1].cards, slice(None))).ravel()
            return swept(grid, shared, Containing(self.deck, len(reading.cards), kinds, len(shared)), (own, by_row))
        if kinds.tobytes() not in self._full:
            self._full[kinds.tobytes()] = Containing(self.deck, len(reading.cards), kinds)
            self._full[kinds.tobytes()].enter_all()
        return counted(grid, shared, self._full[kinds.tobytes()])

    def _allowed(self, stage: Stage) -> Array:
        results = self.results(stage)
        allowed = np.zeros((len(stage.choices), results.shape[0]), dtype=bool)
        for (profile, _), cell in results.examples.items():
            played = self._rehearsed(stage, cell, 0)
            try:
                offered = set(map(identity, self.player.dealer.picks[stage.point](played.position.worlds[0][0])))
            except InputError as error:
                raise error.noting(played.note()) from None
            allowed[:, profile] = [identity(choice) in offered for choice in stage.choices]
        return allowed

    def _rehearsed(self, stage: Stage, cell: tuple[int, int], case: int) -> Rehearsal:
        grid, (row, column) = self.grid_of(stage), cell
        cards = {ROW: [int(c[row]) for c in grid.rows.standard], COLUMN: [int(c[column]) for c in grid.columns.cards]}
        unseen = [card for card in range(self.deck.size) if card not in cards[ROW] + cards[COLUMN]]
        cards[LAST] = self._last_cards(stage, stage.last_hand, cell, case) if stage.last_hand else unseen
        return rehearse(self.player, self.given, stage.script, lambda place: self.deck.cards[cards[place[0]][place[1]]])

    def _last_cards(self, stage: Stage, last: LastHand, cell: tuple[int, int], case: int) -> list[int]:
        """A last hand of this case, found by plain search; so a case that was miscounted as possible is caught."""
        grid, own, (row, column) = self.grid_of(stage), self.deck.hands(last.size), cell

        def held(cards: Cards) -> list[Array]:
            return [each[:, column % each.shape[1], None] for each in grid.cards(cards, slice(row, row + 1))]

        shared, out = held(_in_view(last.reading)), self.deck.mask(held(grid.in_view)).ravel()[0]
        for start in range(0, own.count, 50_000):
            hands = start + np.flatnonzero((own.masks[start : start + 50_000] & out) == 0)
            inputs = inputs_of(self.deck, [*shared, *(each[hands][None, :] for each in own.cards)], len(shared)).ravel()
            cases = self.kinds(last.reading).take(inputs)
            if last.compared:
                mine, theirs = self.rungs(last.compared)
                pool = last.compared[1].cards
                known = theirs.take(inputs_of(self.deck, held(pool), sum(role == ROW for role, _ in pool))).ravel()[0]
                cases = 3 * cases + np.sign(mine.take(inputs) - known) + 1
            for hand in hands[cases == case][:1]:
                return [int(each[hand]) for each in own.cards]
        raise ArithmeticError("a last hand was counted that cannot be dealt")


def _in_view(reading: Reading) -> Cards:
    return frozenset(place for place in reading.cards if place[0] != LAST)
