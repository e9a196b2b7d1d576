"""What each transition of a graph does to the names that have no bound."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction

from certify.engines.engine import Obstacle
from certify.evaluate.growing import Growing, no_formula
from certify.evaluate.numbers import Quotient
from certify.markov.moments import START, Arrival
from certify.play.graph import ChoiceNode, StateGraph
from certify.play.knowledge import InformationSet


def arrivals(graph: StateGraph, chosen: Mapping[int, int] | None = None) -> Iterator[tuple[int, Arrival]]:
    """By target. Without `chosen`, every choice is taken."""
    player, places = graph.player, {key: node for node, key in enumerate(graph.keys)}
    names = {slot: name for name, slot in player.layout.slots.items()}
    if player.program.hides:
        raise Obstacle.because("a name grows without bound while cards are hidden from a choice")

    if any(type(count) is Quotient for stock in player.layout.stocks.values() for count in stock.counts):
        raise no_formula()

    def arrival(origin: int, probability: Fraction, after: InformationSet) -> tuple[int, Arrival]:
        key = player.key_of(after.point, after.state)
        kept = zip(player.layout.plans[after.point], key[1:], strict=True)
        values = {names[slot]: after.state[slot] for (slot, _), value in kept if type(value) is Growing}
        return places[key], Arrival(origin, probability, values)

    yield arrival(START, Fraction(1), graph.opening)
    for origin, node in enumerate(graph.nodes):
        moves = list(player.turn(graph.position(origin)).moves) if node.targets else []
        if isinstance(node, ChoiceNode) and chosen is not None:
            moves = [moves[chosen[origin]]] if origin in chosen else []
        whole = sum(move.weight.numerator for move in moves)
        for move in moves:
            yield arrival(origin, Fraction(move.weight.numerator, whole), player.advance(*move.position))
