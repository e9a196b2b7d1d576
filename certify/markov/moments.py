"""Means of numbers that have no bound, carried beside a chain and not in its states.

Each transition gives the numbers new values as formulas in the old. So the mean of a monomial at a state, summed over
the visits there, is linear in such means at the states before: one more system of equations on the same graph.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from math import inf, lcm, nan
from typing import Any, NamedTuple, TypeAlias

from certify.evaluate.growing import Amount, Growing, Monomial, Undecided, substituted, terms_of
from certify.evaluate.numbers import ratio, value_at
from certify.markov import elimination
from certify.markov.chain import Chain
from certify.markov.components import components

Mean: TypeAlias = int | Fraction | float  # infinite; or nan, where sums with opposite signs diverge
START = -1
_MOST_UNKNOWNS = 300_000


class Arrival(NamedTuple):
    origin: int  # a node, or START
    probability: Fraction
    values: Mapping[str, Any]  # of each name that is not listed at the target


class Moments:
    def __init__(self, chain: Chain, arrivals: Mapping[int, Sequence[Arrival]]) -> None:
        self.arrivals = arrivals
        self._known: dict[tuple[int, Monomial], Mean] = {(START, ()): 1}
        self._known |= {(node, ()): value_at(ratio(*pair), {}) for node, pair in chain.visits.items()}

    def total(self, ends: Iterable[int], amount: Amount) -> Mean:
        """The mean of the amount, counting 0 for a round that ends elsewhere."""
        wanted = [((end, monomial), size) for end in ends for monomial, size in terms_of(amount).items()]
        self._solve([each for each, _ in wanted])
        return _weighted((self._known[each], size) for each, size in wanted)

    def _solve(self, wanted: list[tuple[int, Monomial]]) -> None:
        unknowns = list(dict.fromkeys(each for each in wanted if each not in self._known))
        rows: dict[tuple[int, Monomial], dict[tuple[int, Monomial], Fraction]] = {each: {} for each in unknowns}
        for node, monomial in unknowns:
            row = rows[node, monomial]
            for origin, probability, values in self.arrivals[node]:
                for before, size in terms_of(substituted(monomial, values)).items():
                    row[origin, before] = row.get((origin, before), Fraction(0)) + probability * size
                    if (origin, before) not in rows and (origin, before) not in self._known:
                        rows[origin, before] = {}
                        unknowns.append((origin, before))
            if len(unknowns) > _MOST_UNKNOWNS or any(f.base.numerator.bit_length() > 4096 for f in monomial):
                raise Undecided("a name grows too fast for its mean to be carried")
        places = {each: at for at, each in enumerate(unknowns, 1)}
        needs = [list(places.values()), *([places[e] for e in rows[each] if e in places] for each in unknowns)]
        for loop in components(needs)[:0:-1]:
            members = {unknowns[at - 1]: at for at in sorted(loop)}
            inner = {at: {members[e]: w for e, w in rows[each].items() if e in members} for each, at in members.items()}
            outer = {
                at: _weighted((self._known[e], w) for e, w in rows[each].items() if e not in members)
                for each, at in members.items()
            }
            found = _series(inner, outer)
            self._known |= {each: found[at] for each, at in members.items()}

    def constant(self, ends: Iterable[int], amount: Growing) -> int | Fraction | None:
        """Its value, if a linear relation among the names makes that the same whenever play ends there."""
        if not _is_linear(amount) or not all(
            _is_linear(v) for e in self.arrivals.values() for a in e for v in a.values.values()
        ):
            return None
        values = {_at(amount, point) for end in ends for point in self._spanning[end]}
        return values.pop() if len(values) == 1 else None

    @cached_property
    def _spanning(self) -> dict[int, list[dict[str, Any]]]:
        """For each node, values of the names that span all those with which play comes there (Karr's method)."""
        from flint import fmpq, fmpq_mat

        onward: dict[int, list[tuple[int, Arrival]]] = {}
        for node, arrivals in self.arrivals.items():
            for each in arrivals:
                onward.setdefault(each.origin, []).append((node, each))
        found: dict[int, list[dict[str, Any]]] = {node: [] for node in self.arrivals}
        pending: list[tuple[int, dict[str, Any]]] = [(node, {}) for node in onward if node not in self.arrivals]
        for origin, point in pending:
            for node, arrival in onward.get(origin, ()):
                after = {name: _at(value, point) for name, value in arrival.values.items()}
                rows = [
                    [1, *(fmpq(v.numerator, v.denominator) for v in each.values())] for each in (*found[node], after)
                ]
                if fmpq_mat(rows).rank() == len(rows):
                    found[node].append(after)
                    pending.append((node, after))
        return found


def _is_linear(amount: Amount) -> bool:
    return all(len(each) < 2 and all(factor[1:] == (1, 1) for factor in each) for each in terms_of(amount))


def _at(amount: Amount, point: Mapping[str, Any]) -> Any:
    return sum(size * substituted(monomial, point) for monomial, size in terms_of(amount).items())


def _weighted(terms: Iterable[tuple[Mean, int | Fraction]]) -> Mean:
    pairs = list(terms)
    endless = [(mean if size > 0 else -mean) if size else nan for mean, size in pairs if isinstance(mean, float)]
    return sum(endless) if endless else sum(mean * size for mean, size in pairs)


def _series(inner: Mapping[int, Mapping[int, Fraction]], outer: Mapping[int, Mean]) -> Mapping[int, Mean]:
    """The sum b + Mb + MMb + ... It converges just where the same sum with |M| for M and ones for b is positive."""
    if not any(inner.values()):
        return outer
    sizes = {at: {other: abs(weight) for other, weight in row.items()} for at, row in inner.items()}
    leaving: dict[int, Fraction] = {}
    for row in sizes.values():
        for other, size in row.items():
            leaving[other] = leaving.get(other, Fraction(0)) + size
    converges = max(leaving.values()) <= 1 and min(leaving.values()) < 1
    try:
        converges = converges or min(_solved(sizes, dict.fromkeys(inner, 1)).values()) > 0
    except ZeroDivisionError:
        converges = False
    endless = [each for each in outer.values() if isinstance(each, float)]
    if converges and not endless:
        return _solved(inner, outer)
    driving = endless if converges else [each for each in outer.values() if each != 0]
    sign = 1 if all(each > 0 for each in driving) else -1 if all(each < 0 for each in driving) else nan
    return dict.fromkeys(inner, inf * sign if driving and sizes == inner else nan)


def _solved(inner: Mapping[int, Mapping[int, Fraction]], outer: Mapping[int, Any]) -> dict[int, Any]:
    rows, sides = {}, {}
    for at, row in inner.items():
        scale = lcm(*(weight.denominator for weight in row.values()))
        rows[at] = {other: -int(weight * scale) for other, weight in row.items()}
        rows[at][at] = rows[at].get(at, 0) + scale
        sides[at] = outer[at] * scale
    return elimination.solve(rows, sides)
