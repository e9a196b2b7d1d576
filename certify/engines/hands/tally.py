"""Adds up a choice's cells by the player's hand, since no one could read a table of millions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from threading import Lock

import numpy as np

from certify.diagnostics import InputError
from certify.engines.engine import HandChoice
from certify.engines.hands.best_play import TIED, ExpectedValues
from certify.engines.hands.build import Tables
from certify.engines.hands.flow import Stage
from certify.engines.hands.hands import Array
from certify.engines.hands.large_hands import large_hands, rank_key
from certify.engines.hands.roles import MOST_LISTED, MOST_RANKED, is_plain
from certify.engines.hands.steps import exact_type
from certify.engines.hands.terms import COLUMN, ROW, Cards, Reading, has_role, uses_of
from certify.evaluate.rankings import RANKINGS, USUAL, Holding
from certify.evaluate.values import Hand


def _readings_from(stage: Stage) -> Iterator[Reading]:
    stages = [stage]
    for each in stages:
        stages += [after for after in each.following if after not in stages]
        yield from each.readings
        if each.last_hand:
            yield each.last_hand.compared[1] if each.last_hand.compared else each.last_hand.reading


class HandTotals:
    """`denominator` is that of the masses added."""

    def __init__(self, tables: Tables, stage: Stage, values: ExpectedValues, denominator: int) -> None:
        self.stage, self.values, self.denominator, self.grid = stage, values, denominator, tables.grid_of(stage)
        readings = list(_readings_from(stage))
        roles = {role for role in (ROW, COLUMN) if any(has_role(each.cards, role) for each in readings)}
        self.cards: Cards = frozenset(p for p in self.grid.in_view if p[0] in roles) or self.grid.in_view
        if len(self.cards) > MOST_LISTED and not (len(self.cards) <= MOST_RANKED and is_plain(tables.deck.cards)):
            self.cards = frozenset(place for place in self.cards if place[0] == ROW)
        used = (RANKINGS[name] for each in readings for name in uses_of(each.terms) & RANKINGS.keys())
        self.ranking = min(used, default=USUAL)
        self.hands, self.groups = self._hands(tables)
        self.labels: Sequence[int | Holding] = range(len(stage.choices))
        self.label_of: Array | None = None  # by row, where cards are kept
        if stage.of_cards:
            self.labels, self.label_of = self._holdings(tables)
        kind = exact_type(max(2**31, denominator * (values.most + 1) * values.denominators[stage]))
        self.sums = np.zeros(
            (2 if stage.of_cards else 1 + len(self.labels), len(self.hands) * len(self.labels)), dtype=kind
        )
        self._lock = Lock()

    def _holdings(self, tables: Tables) -> tuple[list[Holding], Array]:
        """The kinds of holding that are kept, and which each row keeps."""
        deck, hands = tables.deck, self.grid.rows
        chosen = self.values.chosen[self.stage].ravel() % TIED
        keeps = np.array([[(ROW, place) in each for place in range(hands.size)] for each in self.stage.choices])
        cards = np.where(keeps[chosen], np.transpose(hands.standard), -1).tolist()
        places: dict[Holding, int] = {}

        @cache
        def place(kept: tuple[int, ...]) -> int:
            return places.setdefault(self.ranking.holding([deck.cards[card] for card in kept], hands.size), len(places))

        rows = np.array([place(tuple(card for card in row if card >= 0)) for row in cards])
        return list(places), rows[:, None]

    def _hands(self, tables: Tables) -> tuple[list[tuple[Hand | None, bool]], Array]:
        size, deck = len(self.cards), tables.deck
        if size > MOST_LISTED:
            return [(hand, False) for hand in large_hands(size).hands], np.arange(len(large_hands(size).hands))
        if not size:
            return [(None, False)], np.zeros(1, dtype=np.intp)
        standard = deck.hands(size).standard
        suited = np.all([deck.suits[card] == deck.suits[standard[0]] for card in standard], axis=0)
        _, firsts, groups = np.unique(2 * rank_key(deck, standard) + suited, return_index=True, return_inverse=True)
        hands: list[tuple[Hand | None, bool]] = []
        for first in firsts.tolist():
            try:
                hand = self.ranking.best(tuple(deck.cards[each[first]] for each in standard))
            except InputError:  # a joker that is not wild
                hand = None
            hands.append((hand, bool(suited[first]) and 1 < size < self.ranking.size))
        return hands, groups

    def add(self, block: slice, masses: Array, known: dict[Stage, Array]) -> None:
        stage, cells = self.stage, np.flatnonzero(masses)

        def reached(array: Array) -> Array:
            return np.broadcast_to(array, masses.shape).ravel().take(cells)

        rows = self.groups.take(reached(self.grid.inputs(self.cards, block))) * len(self.labels)
        rows += reached(self.values.chosen[stage][block] % TIED if self.label_of is None else self.label_of[block])
        worths = [self.values.of(stage, block, known)] if stage.of_cards else self.values.options(stage, block, known)
        mass = reached(masses).astype(self.sums.dtype)
        with self._lock:
            for total, amounts in zip(self.sums, [mass, *(mass * reached(each) for each in worths)], strict=True):
                np.add.at(total, rows, amounts)

    def choices(self) -> Iterator[HandChoice]:
        scale = self.values.denominators[self.stage] * self.values.scale
        for row in np.flatnonzero(self.sums[0]).tolist():
            (hand, suited), chosen = self.hands[row // len(self.labels)], self.labels[row % len(self.labels)]
            mass, *sums = self.sums[:, row].tolist()
            means = [Fraction(each, mass * scale) for each in sums]
            kind, ranks, strength = (hand.kind, str(hand).rpartition(" ")[2], hand.strength) if hand else ("any", "", 0)
            yield HandChoice(kind, ranks, strength, suited, chosen, Fraction(mass, self.denominator), means)
