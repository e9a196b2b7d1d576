"""Solves the linear equations of one loop, exactly.

Rows stay whole numbers (or polynomials), cut down by their common factor. Each round removes unknowns of low degree
that do not touch one another. On a chain of states that halves the chain each time, which keeps the numbers short.
"""

from __future__ import annotations

import numbers
from fractions import Fraction
from typing import NamedTuple, cast

from certify import limits
from certify.evaluate.numbers import Number, Weight, common_factor, divide, gcd, in_whole_weights, ratio, total

Row = dict[int, Weight]  # coefficients by unknown

_CONSTANT = -1  # where a row keeps its right-hand side
_LONG = 1_000  # unknowns, from which the fractions are too long for Python to reduce
_DENSE = 24  # coefficients in the sparsest row, from which flint's dense solver is faster


def solve(rows: dict[int, Row], sides: dict[int, Number]) -> dict[int, Number]:
    """Row `n` has unknown `n` on its diagonal. A loop that play can leave needs no pivoting."""
    constants, scale = in_whole_weights([sides.get(unknown, 0) for unknown in rows])
    rows = {unknown: {**row, _CONSTANT: side} for (unknown, row), side in zip(rows.items(), constants, strict=True)}
    users: dict[int, set[int]] = {unknown: set() for unknown in (*rows, _CONSTANT)}
    for unknown, row in rows.items():
        for other in row:
            users[other].add(unknown)
    whole = all(type(weight) is int for row in rows.values() for weight in row.values())
    removed: list[tuple[int, Row]] = []
    effort = 0
    while rows and not (whole and min(map(len, rows.values())) > _DENSE):
        fill = {unknown: (len(row) - 2) * (len(users[unknown]) - 1) for unknown, row in rows.items()}
        order = sorted(rows, key=fill.__getitem__)
        _check_effort(effort + min(len(rows) * fill[order[len(order) // 2]], _dense_effort(rows)))
        most, touched = 4 * min(fill.values()) + 4, set[int]()
        for unknown in order:
            if fill[unknown] <= most and unknown not in touched:
                effort += fill[unknown]
                touched.update(rows[unknown], users[unknown])
                removed.append((unknown, _eliminate(unknown, rows, users)))
    _check_effort(effort + _dense_effort(rows))
    values = _solve_dense(rows) if rows else {}
    if whole and len(removed) > _LONG:
        return _back_in_flint(removed, values, scale)
    for unknown, row in reversed(removed):
        known = [-ratio(w, 1) * values[other] for other, w in row.items() if other not in (unknown, _CONSTANT)]
        values[unknown] = divide(total([ratio(row[_CONSTANT], 1), *known]), ratio(row[unknown], 1))
    return values if scale == 1 else {unknown: value * ratio(1, scale) for unknown, value in values.items()}


class _LowestTerms(NamedTuple):
    numerator: int
    denominator: int


numbers.Rational.register(_LowestTerms)  # `Fraction` copies a rational as it is, and so spares a long gcd


def _back_in_flint(removed: list[tuple[int, Row]], dense: dict[int, Number], scale: int) -> dict[int, Number]:
    from flint import fmpq

    values = {unknown: fmpq(value.numerator, value.denominator) for unknown, value in dense.items()}
    for unknown, row in reversed(removed):
        known = sum(weight * values[other] for other, weight in row.items() if other not in (unknown, _CONSTANT))
        values[unknown] = (fmpq(row[_CONSTANT]) - known) / row[unknown]
    shares = ((unknown, value / scale) for unknown, value in values.items())
    return {unknown: Fraction(cast(Fraction, _LowestTerms(int(each.p), int(each.q)))) for unknown, each in shares}


def _dense_effort(rows: dict[int, Row]) -> int:
    return len(rows) ** 3 // 400  # in steps that take as long as one of the sparse rounds'


def _check_effort(steps: int) -> None:
    limits.LOOP_EFFORT.check(steps // 10**6, "this game is too large to finish: the states of a loop are too tangled")


def _eliminate(unknown: int, rows: dict[int, Row], users: dict[int, set[int]]) -> Row:
    pivot = rows.pop(unknown)
    for other in pivot:
        users[other].discard(unknown)
    for user in users[unknown]:
        row = rows[user]
        shared = gcd(pivot[unknown], row[unknown])
        keep, take = pivot[unknown] // shared, row.pop(unknown) // shared
        row = {other: weight * keep for other, weight in row.items()}
        for other, weight in pivot.items():
            if other != unknown:
                row[other] = row.get(other, 0) - weight * take
                users[other].add(user)
        factor = common_factor(row.values())
        rows[user] = row if factor == 1 else {other: weight // factor for other, weight in row.items()}
    return pivot


def _solve_dense(rows: dict[int, Row]) -> dict[int, Number]:
    from flint import fmpz_mat

    matrix = fmpz_mat([[row.get(unknown, 0) for unknown in rows] for row in rows.values()])
    values = matrix.solve(fmpz_mat([[row[_CONSTANT]] for row in rows.values()])).entries()
    return {unknown: Fraction(int(value.p), int(value.q)) for unknown, value in zip(rows, values, strict=True)}
