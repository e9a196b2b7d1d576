"""Fills the tables, and finds an end for each kind of result.

Each end is reached by one real deal, played by the ordinary dealer, so pays are read just as with any other engine.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache as memoized
from functools import cached_property
from math import comb
from typing import Any

import numpy as np

from certify import cache
from certify.cluster import on_all_cores
from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.hands.examples import dealt_by_script
from certify.engines.hands.flow import Flow, LastHand, Script, Stage
from certify.engines.hands.grid import Grid
from certify.engines.hands.hands import Array, NumberedDeck
from certify.engines.hands.listing import Listing
from certify.engines.hands.profiles import inputs_of, strengths_of, values_of
from certify.engines.hands.roles import cheapest_count
from certify.engines.hands.sweep import Containing, counted, swept
from certify.engines.hands.terms import COLUMN, LAST, ROW, Cards, Reading, has_role
from certify.evaluate.values import cards_among, identity
from certify.play.events import Example, told
from certify.play.knowledge import Player
from certify.play.program import FINISH
from certify.play.state import Key

_MOST_RESULTS = 100_000

Dealt = dict[str, list[int]]  # by role, each card's place in the deck


@dataclass(frozen=True)
class Profiles:
    """The profile of each cell: the number of what is read of its pools in view. With a last hand, that has cases."""

    profiles: Array  # by row and column, or spread over them
    counts: Array | None  # by case, row and column
    hands: int  # what a cell's counts add up to
    examples: Mapping[tuple[int, int], tuple[int, int]]  # a row and column for each profile and case that occurs
    shape: tuple[int, int]  # profiles and cases


class Tables:
    """`fingerprint` names the round in the cache. Short work has none."""

    def __init__(self, flow: Flow, player: Player, fingerprint: str | None) -> None:
        self.stages, self.player = flow.stages, player
        (stock,) = player.layout.stocks.values()
        self.deck = NumberedDeck(cards_among(stock.items), player.symmetry)
        self.grid = memoized(lambda rows, columns: Grid(self.deck, rows, columns))
        self._kinds = memoized(lambda size, terms: values_of(self.deck, flow.terms, size, terms)[1])
        self.strengths = memoized(lambda compared: strengths_of(self.deck, flow.terms, compared))
        self._full: dict[bytes, Containing] = {}
        self._counts: dict[object, Array] = {}
        self._profiles: dict[object, Array] = {}
        self._results: dict[object, Profiles] = {}
        self.places = {stage: place for place, stage in enumerate(self.stages)}
        self.ends: dict[Stage, dict[tuple[int, int], int]] = {}  # the node of each profile and case
        self.examples: dict[int, Example] = {}
        self.fingerprint = fingerprint

    def find_ends(self) -> dict[int, Key]:
        """They are numbered on from the stages."""
        for stage, deals in zip(self.stages, self.kept("ends", self._example_deals), strict=True):
            self.ends[stage] = {}
            for profile, case, cards in deals:
                end = self.ends[stage][profile, case] = len(self.stages) + len(self.examples)
                self.examples[end] = self.played(stage.script, cards)
        return {end: self.player.symmetry.key(FINISH, each.position.state) for end, each in self.examples.items()}

    def kept(self, what: str, work: Callable[[], Any]) -> Any:
        return cache.remembered(f"{self.fingerprint} {what}", work) if self.fingerprint else work()

    def _example_deals(self) -> list[list[tuple[int, int, Dealt]]]:
        """For each showdown, each profile and case that can occur, with a deal that gives it."""
        deals = [
            []
            if s.following
            else [(*result, self._deal(s, cell, result[1])) for result, cell in self.results(s).examples.items()]
            for s in self.stages
        ]
        self._full.clear()
        self.allowed  # noqa: B018 (a choice's conditions may hold an obstacle or an error too)
        return deals

    @cached_property
    def allowed(self) -> dict[Stage, Array]:
        """Where the cards decide what may be chosen: whether each choice is allowed, by profile."""
        return {stage: self._allowed(stage) for stage in self.stages if stage.choices and stage.readings}

    def kinds(self, reading: Reading) -> Array:
        """By input, the number of what the reading gives."""
        return self._kinds(len(reading.cards), reading.terms)

    def grid_of(self, stage: Stage) -> Grid:
        return self.grid(stage.rows, stage.columns)

    def results(self, stage: Stage) -> Profiles:
        key = (stage.rows, stage.columns, stage.readings, stage.last_hand)
        if key not in self._results:
            self._results[key] = self._tabulated(stage)
        return self._results[key]

    def _tabulated(self, stage: Stage) -> Profiles:
        grid, last = self.grid_of(stage), stage.last_hand
        counted_as = (stage.rows, stage.columns, last)
        if last and counted_as not in self._counts:
            self._counts[counted_as] = self._counted(stage, last)
        counts = self._counts.get(counted_as)
        kinds = [self.kinds(reading) for reading in stage.readings]
        shape = (
            int(np.prod([int(each.max()) + 1 for each in kinds], dtype=object)),
            1 if counts is None else len(counts),
        )
        if shape[0] * shape[1] > _MOST_RESULTS:
            raise Obstacle.because("the pays and cases tell too many pairs of hands apart")
        wide = any(has_role(reading.cards, COLUMN) for reading in stage.readings)
        key = (stage.rows, stage.columns, stage.readings)
        profiles = self._profiles[key] = (
            self._profiles[key]
            if key in self._profiles
            else np.zeros((grid.shape[0], grid.shape[1] if wide else 1), dtype=np.min_scalar_type(shape[0]))
        )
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
        return Profiles(profiles, counts, hands, dict(sorted(examples.items())), shape)

    def _counted(self, stage: Stage, last: LastHand) -> Array:
        grid, (reading, size, compared) = self.grid_of(stage), last
        shared, kinds = _in_view(reading), self.kinds(reading)
        if len(kinds) and (int(kinds.max()) + 1) * grid.shape[0] * grid.shape[1] > 600_000_000:
            raise Obstacle.because("too many kinds of last hand are told apart")
        if cheapest_count(stage, self.deck.size)[1] == "listing":
            sides = (*self.strengths(compared), compared[1].cards) if compared else None
            return Listing(grid, shared, size, kinds, sides).counts()  # type: ignore[arg-type]
        if compared:
            own, theirs = self.strengths(compared)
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
            played = self.played(stage.script, self._deal(stage, cell, 0))
            try:
                offered = set(map(identity, self.player.dealer.picks[stage.point](played.position.state)))
            except InputError as error:
                raise error.noting(told(played.events)) from None
            allowed[:, profile] = [identity(choice) in offered for choice in stage.choices]
        return allowed

    def _deal(self, stage: Stage, cell: tuple[int, int], case: int) -> Dealt:
        grid, (row, column) = self.grid_of(stage), cell
        cards = {ROW: [int(c[row]) for c in grid.rows.standard], COLUMN: [int(c[column]) for c in grid.columns.cards]}
        unseen = [card for card in range(self.deck.size) if card not in cards[ROW] + cards[COLUMN]]
        cards[LAST] = self._last_cards(stage.last_hand, cards, case) if stage.last_hand else unseen
        return cards

    def played(self, script: Script, cards: Dealt) -> Example:
        return dealt_by_script(self.player, script, lambda place: self.deck.cards[cards[place[0]][place[1]]])

    def _inputs(self, cards: Cards, in_view: Dealt, more: Sequence[Array] = ()) -> Array:
        held = [np.array([[in_view[role][place]]], dtype=np.int8) for role, place in cards if role != LAST]
        return inputs_of(self.deck, [*held, *(each[None, :] for each in more)], len(held)).ravel()

    def profile_of(self, stage: Stage, in_view: Dealt) -> int:
        profile = 0
        for reading in stage.readings:
            kinds = self.kinds(reading)
            profile = profile * (int(kinds.max()) + 1) + int(kinds[self._inputs(reading.cards, in_view)[0]])
        return profile

    def cases_of(self, last: LastHand, in_view: Dealt, own: Sequence[Array]) -> Array:
        """The case of each of these last hands, beside the cards in view."""
        hands = self._inputs(last.reading.cards, in_view, own)
        cases: Array = self.kinds(last.reading).take(hands)
        if last.compared:
            mine, theirs = self.strengths(last.compared)
            cases = (
                3 * cases + np.sign(mine.take(hands) - theirs.take(self._inputs(last.compared[1].cards, in_view))) + 1
            )
        return cases

    def _last_cards(self, last: LastHand, in_view: Dealt, case: int) -> list[int]:
        """A last hand of this case, found by plain search; so a case that was miscounted as possible is caught."""
        own, out = self.deck.hands(last.size), sum(int(self.deck.bits[card]) for card in in_view[ROW] + in_view[COLUMN])
        for start in range(0, own.count, 50_000):
            hands = start + np.flatnonzero((own.masks[start : start + 50_000] & out) == 0)
            for hand in hands[self.cases_of(last, in_view, [each[hands] for each in own.cards]) == case][:1]:
                return [int(each[hand]) for each in own.cards]
        raise ArithmeticError("a last hand was counted that cannot be dealt")


def _in_view(reading: Reading) -> Cards:
    return frozenset(place for place in reading.cards if place[0] != LAST)
