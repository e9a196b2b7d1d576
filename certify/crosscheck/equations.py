"""Gaussian elimination, and the questions about play that it answers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias, TypeVar

from certify.crosscheck.budget import Budget
from certify.crosscheck.knowledge import Move, Possibility

T = TypeVar("T", bound=Hashable)
Sum: TypeAlias = dict[Hashable, Fraction]  # each term, and what it is multiplied by
Chain: TypeAlias = Mapping[int, Move]  # one move for each node that is not an end


def total(terms: Iterable[tuple[T, Fraction]]) -> dict[T, Fraction]:
    added: dict[T, Fraction] = {}
    for term, factor in terms:
        added[term] = added[term] + factor if term in added else factor
    return added


def solve(equations: dict[Hashable, Sum], budget: Budget) -> dict[Hashable, Sum]:
    """Given each unknown as a sum of terms, gives it as a sum of only those terms that are not unknowns."""
    users = defaultdict(set)
    for unknown, terms in equations.items():
        for term in terms:
            users[term].add(unknown)
    for unknown in reversed(equations):
        terms = equations[unknown]
        if unknown in terms:  # x = a x + rest, so x = rest / (1 - a)
            leaves = 1 - terms.pop(unknown)
            terms.update({term: factor / leaves for term, factor in terms.items()})
        for user in users.pop(unknown, set()) - {unknown}:
            budget.spend(len(terms))
            weight = equations[user].pop(unknown)
            for term, factor in terms.items():
                equations[user][term] = equations[user].get(term, 0) + weight * factor
                users[term].add(user)
    return equations


def expected_totals(chain: Chain, gain: Callable[[Possibility], Fraction | int], budget: Budget) -> dict[int, Fraction]:
    """From each node, the mean of the sum of `gain` over the branches that play takes. From an end that is 0."""
    equations: dict[Hashable, Sum] = {}
    for node, move in chain.items():
        equations[node] = {"one": sum((branch.probability * gain(branch) for branch in move), Fraction(0))}
        equations[node] |= total((branch.target, branch.probability) for branch in move if branch.target in chain)
    solved = solve(equations, budget)
    return defaultdict(Fraction, {node: solved[node]["one"] for node in chain})


def chances_of_ends(chain: Chain, ends: Mapping[int, T], budget: Budget) -> dict[T, Fraction]:
    """The chance that play from node 0 comes to each different end."""
    names = {end: f"end {node}" for node, end in ends.items()}
    term = {node: names[end] for node, end in ends.items()}
    equations: dict[Hashable, Sum] = {
        node: total((term.get(b.target, b.target), b.probability) for b in move) for node, move in chain.items()
    }
    from_start = solve(equations, budget)[0]
    return {end: from_start[name] for end, name in names.items() if name in from_start}


def length_moments(chain: Chain, budget: Budget) -> tuple[Fraction, Fraction]:
    """The mean and the variance. A branch of length n with R still to come adds (n + R)² - R² to the square."""
    mean = expected_totals(chain, lambda branch: branch.length, budget)
    square = expected_totals(chain, lambda branch: branch.length**2 + 2 * branch.length * mean[branch.target], budget)
    return mean[0], square[0] - mean[0] ** 2


def chances_of_lengths(chain: Chain, longest: int, budget: Budget) -> dict[int, Fraction]:
    """The chance of each length up to `longest`, from a chain that also counts the length so far."""
    equations: dict[Hashable, Sum] = {}
    pending = [(0, 0)]
    for node, so_far in pending:
        if (node, so_far) not in equations:
            after = [(b.target, so_far + b.length, b.probability) for b in chain[node] if so_far + b.length <= longest]
            equations[node, so_far] = total(((target, n) if target in chain else n, p) for target, n, p in after)
            pending += [(target, n) for target, n, _ in after if target in chain]
    from_start = solve(equations, budget)[0, 0]
    return {length: from_start[length] for length in range(longest + 1) if length in from_start}
