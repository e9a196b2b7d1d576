"""Evaluates what is read of a pool once for each distinct input, and numbers the results."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cmp_to_key

import numpy as np

from certify.diagnostics import InputError
from certify.engines.engine import Obstacle
from certify.engines.hands.hands import Array, NumberedDeck
from certify.engines.hands.large_hands import large_hands, rank_key
from certify.engines.hands.roles import MOST_LISTED, is_plain
from certify.engines.hands.terms import POOL, Reading, Unknowns, is_pool, uses_of
from certify.evaluate.compiler import Compiler, Slot
from certify.evaluate.operators import order
from certify.evaluate.rankings import RANKINGS
from certify.evaluate.values import Card, Value
from certify.play.state import attempt
from certify.rules import syntax
from certify.rules.syntax import Expression


def inputs_of(deck: NumberedDeck, cards: Sequence[Array], rows: int) -> Array:
    """For each pool, its suit class; or, of one too large for that, its ranked hand. The first `rows` vary by row."""
    if len(cards) <= MOST_LISTED:
        return deck.hands(len(cards)).class_of.take(deck.number(cards))
    return large_hands(len(cards)).codes(deck, cards[:rows], cards[rows:])


def values_of(
    deck: NumberedDeck, terms: Unknowns, size: int, read: frozenset[Expression]
) -> tuple[list[tuple[Value, ...]], Array]:
    """The distinct results of what is read (None where one fails), and the place of each input's."""
    expressions = list(read)
    inputs: Sequence[Value]
    if size > MOST_LISTED:
        inputs, expressions = large_hands(size).hands, list(map(_of_hand, expressions))
        places = np.arange(len(inputs))
    else:
        standard = deck.hands(size).standard
        firsts = places = np.arange(len(standard[0]))
        # A flush then takes the whole pool, so only the ranks matter, and whether the cards are of one suit.
        by_ranks = {"rank", *(name for name, ranking in RANKINGS.items() if size <= ranking.size)}
        if is_plain(deck.cards) and uses_of(read) <= by_ranks:
            suited = np.all([deck.suits[card] == deck.suits[standard[0]] for card in standard], axis=0)
            _, firsts, places = np.unique(2 * rank_key(deck, standard) + suited, return_index=True, return_inverse=True)
        inputs = [
            tuple(map(deck.cards.__getitem__, hand))
            for hand in zip(*(c[firsts].tolist() for c in standard), strict=True)
        ]
    compiler = Compiler({POOL: 0}, terms.values)
    evaluators = [compiler.value(each) for each in expressions]
    codes: dict[tuple[Slot, ...], int] = {}
    found = [codes.setdefault(tuple([attempt(each, [pool]) for each in evaluators]), len(codes)) for pool in inputs]
    # One hand stands for all its forms, so it cannot answer for which suit is which.
    if any(
        deck.symmetry.moves(value) for results in codes for value in results if isinstance(value, tuple | str | Card)
    ):
        raise Obstacle.because("suits or single cards of one pool are held against those of another")
    return list(codes), np.array(found, dtype=np.int32)[places]


def _of_hand(node: Expression) -> Expression:
    if isinstance(node, syntax.Call) and is_pool(node.operands[0]):
        return node.operands[0]
    return syntax.with_children(node, _of_hand)


def strengths_of(deck: NumberedDeck, terms: Unknowns, compared: Sequence[Reading]) -> list[Array]:
    """For each side of a comparison, each input's place in one order of all their values."""
    sides = [values_of(deck, terms, len(reading.cards), reading.terms) for reading in compared]
    try:
        rising = sorted({value for values, _ in sides for (value,) in values}, key=cmp_to_key(order))
        order(rising[0], rising[0])
    except InputError:
        raise Obstacle.because("the last hand is compared by something that has no order") from None
    strengths, strength = {}, 0
    for place, value in enumerate(rising):
        strength += bool(place and order(rising[place - 1], value))
        strengths[value] = strength
    return [np.array([strengths[value] for (value,) in values], dtype=np.int32)[places] for values, places in sides]
