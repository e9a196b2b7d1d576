"""The best of the ways to play that end."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias

from certify.crosscheck.budget import Budget
from certify.crosscheck.equations import Chain, expected_totals
from certify.crosscheck.knowledge import Move
from certify.diagnostics import InputError

Moves: TypeAlias = Mapping[int, list[Move]]


def best_play(moves: Moves, nets: Mapping[int, Fraction], budget: Budget) -> tuple[Chain, bool]:
    """A move for each node, and whether the rule for ties leaves more than one way to play.

    It does where two choices could each be the first listed, but not both, or play would go round for ever.
    """
    moves = sure_to_end(moves, nets, budget)
    if 0 not in moves:
        raise InputError("never-ends", "play may go on for ever")
    best = _best_moves(moves, nets, budget)
    chain = _first_listed(best, nets, best, budget)
    return chain, chain != _first_listed(best, nets, reversed(best), budget)


def ways_out(moves: Moves, ends: Collection[int], budget: Budget) -> dict[int, Move]:
    """For each node from which an end can be reached, a move that may bring it nearer."""
    leading_to = defaultdict(list)
    for node, options in moves.items():
        for move in options:
            budget.spend(len(move))
            for branch in move:
                leading_to[branch.target].append((node, move))
    found, reached = {}, list(ends)
    for target in reached:
        for node, move in leading_to[target]:
            if node not in found:
                found[node] = move
                reached.append(node)
    return found


def sure_to_end(moves: Moves, ends: Collection[int], budget: Budget) -> Moves:
    """Strikes out each node with no way to an end and each move that risks such a node, until none is left."""
    while True:
        safe = {*ways_out(moves, ends, budget), *ends}
        left = {n: [move for move in moves[n] if all(b.target in safe for b in move)] for n in moves if n in safe}
        if left == moves:
            return moves
        moves = left


def _best_moves(moves: Moves, nets: Mapping[int, Fraction], budget: Budget) -> dict[int, list[Move]]:
    """Starts from any way to play that ends, and changes moves while that gains.

    A strict gain cannot close a loop, since nothing is won on the way round. When no move gains, the values are at
    least those of any way to play that ends, whatever it remembers.
    """
    if all(len(options) == 1 for options in moves.values()):
        return dict(moves)
    chain = dict(sorted(ways_out(moves, nets, budget).items()))
    while True:
        value = {**expected_totals(chain, lambda branch: nets.get(branch.target, 0), budget), **nets}
        best = {}
        for node, options in moves.items():
            worth = [sum(branch.probability * value[branch.target] for branch in move) for move in options]
            most = max(worth)
            best[node] = [move for move, each in zip(options, worth, strict=True) if each == most]
        gains = {node: best[node][0] for node in chain if chain[node] not in best[node]}
        if not gains:
            return best
        chain |= gains


def _first_listed(best: Moves, ends: Collection[int], order: Iterable[int], budget: Budget) -> Chain:
    """At each node in turn, the first of the equally good moves that still lets play end."""
    first = {node: options[:1] for node, options in best.items()}
    ending = ways_out(first, ends, budget)
    left = {node: first[node] if node in ending else best[node] for node in best}
    for node in order:
        for move in left[node] if len(left[node]) > 1 else ():
            left[node] = [move]
            if node in ways_out(left, ends, budget):
                break
    return {node: options[0] for node, options in left.items()}
