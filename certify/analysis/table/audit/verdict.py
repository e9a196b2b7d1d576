"""Runs a wager's tests, sharing one chance of a false alarm among them."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from math import ceil, sqrt
from statistics import NormalDist
from typing import NamedTuple

from certify.analysis.checking.fit import line_tests, overall_test
from certify.analysis.checking.totals import Totals
from certify.analysis.table.audit.evidence import Counts, Observed
from certify.analysis.table.audit.records import EdgeAudit, LineAudit, PlayNeeded, TableAudit, WagerAudit
from certify.analysis.table.audit.theory import Theory

_MOST_SKEW = 0.3  # of a total, for the normal approximation to plan a trial by
_MOST_LISTED = 20


class Standard(NamedTuple):
    level: Fraction
    difference: Fraction
    power: Fraction
    wagers: int = 1  # that share the level


def judge(theory: Theory, form: str, evidence: Observed, standard: Standard) -> WagerAudit:
    """Bonferroni's rule shares the level equally, which holds however the tests depend on each other."""
    families = [2 if sum(map(bool, table.chances.values())) > 2 else 1 for table in evidence.tables]
    # With only two results the edge follows from one count, and is not a further test.
    own_test = evidence.net is not None and not (families == [1] and len(theory.nets) <= 2)
    shares = standard.wagers * max(1, sum(families) + own_test)
    tables = tuple(_table(theory, table, shares, standard.level) for table in evidence.tables)
    edge = None
    if evidence.net is not None:
        edge = _edge(theory, evidence.rounds, evidence.net, shares, standard.level, None if own_test else tables[0])
    tests: list[TableAudit | LineAudit | EdgeAudit | None] = [edge, *tables, *(e for t in tables for e in t.lines)]
    p_value = 0.0 if evidence.impossible else min(test.adjusted_p_value for test in tests if test)
    notes = [*evidence.notes, *theory.figures.notes]
    if edge and not edge.off and not edge.usual_range[0] <= float(edge.observed) <= edge.usual_range[1]:
        notes.append("The edge is outside its usual range, but not by enough once every test is allowed for.")
    impossible = evidence.impossible[:_MOST_LISTED]
    if more := len(evidence.impossible) - len(impossible):
        impossible.append(f"and {more:,} more")
    return WagerAudit(
        id=theory.bet.id,
        title=theory.bet.title,
        form=form,
        rounds=evidence.rounds,
        fits=p_value > standard.level,
        p_value=p_value,
        impossible=tuple(impossible),
        tables=tables,
        house_edge=-theory.mean / theory.basis,
        edge=edge,
        play_needed=_play_needed(theory, evidence.rounds, standard, shares),
        notes=tuple(notes),
    )


def _table(theory: Theory, table: Counts, shares: int, level: Fraction) -> TableAudit:
    counts, chances = [table.counts[event] for event in table.chances], list(table.chances.values())
    rounds, lines = sum(counts), []
    for event, count, chance, (p, holm) in zip(
        table.chances, counts, chances, line_tests(counts, chances), strict=True
    ):
        adjusted = min(1.0, shares * holm)
        lines.append(LineAudit(event, chance, chance * rounds, count, p, adjusted, adjusted <= level))
    fit = overall_test(counts, chances)
    adjusted = min(1.0, shares * fit.p_value)
    return TableAudit(
        part=None if table.part is None else theory.parts[table.part],
        lines=tuple(lines),
        method=fit.method,
        statistic=fit.statistic,
        degrees_of_freedom=fit.degrees_of_freedom,
        p_value=fit.p_value,
        adjusted_p_value=adjusted,
        off=adjusted <= level,
    )


@lru_cache(maxsize=1)
def _totals(theory: Theory, rounds: int, level: Fraction) -> tuple[Totals, tuple[Fraction, Fraction]]:
    totals = Totals(theory.nets, rounds)
    return totals, totals.usual(float(level))


def _edge(
    theory: Theory, rounds: int, net: Fraction, shares: int, level: Fraction, same_as: TableAudit | None
) -> EdgeAudit:
    totals, (least, most) = _totals(theory, rounds, level)
    staked = rounds * theory.basis
    observed, expected, low, high = -net / staked, -theory.mean / theory.basis, -most / staked, -least / staked
    lowest, highest = -max(theory.nets) / theory.basis, -min(theory.nets) / theory.basis  # that any play can have
    p_value = same_as.p_value if same_as else totals.p_value(net)
    adjusted = min(1.0, shares * p_value)
    return EdgeAudit(
        player_net=net,
        observed=observed,
        interval=(float(max(observed + expected - high, lowest)), float(min(observed + expected - low, highest))),
        usual_range=(float(low), float(high)),
        method=same_as.method if same_as else totals.method,
        p_value=p_value,
        adjusted_p_value=adjusted,
        off=adjusted <= level,
    )


def _play_needed(theory: Theory, played: int, standard: Standard, shares: int) -> PlayNeeded:
    variance, third = (
        sum(float(chance) * float((net - theory.mean) / theory.basis) ** power for net, chance in theory.nets.items())
        for power in (2, 3)
    )
    quantile = NormalDist().inv_cdf
    reach = (quantile(float(standard.power)) - quantile(float(standard.level) / shares / 2)) * sqrt(variance)
    rounds = max(1, ceil((reach / standard.difference) ** 2))
    rough = abs(third) > _MOST_SKEW * variance**1.5 * sqrt(min(rounds, played))
    return PlayNeeded(standard.difference, standard.power, rounds, reach / sqrt(played), "normal approximation", rough)
