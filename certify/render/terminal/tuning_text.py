"""A tuned value and a search of pay tables, as text."""

from __future__ import annotations

from fractions import Fraction

from certify import numerals
from certify.analysis.design.tuning.records import PayTable, Probe, TableSearch, Tuning
from certify.analysis.design.tuning.roots import PLACES, Irrational
from certify.analysis.design.tuning.tables import RANKS
from certify.analysis.figures import Exact
from certify.render.terminal.prose import wrapped
from certify.render.terminal.tables import (
    brief,
    deviation,
    heading,
    rounded,
    six_places,
    table,
)

_LONGEST_POLYNOMIAL = 400  # characters
_METHODS = {
    "formula": "Solved from the formula for the edge",
    "listed values": "Found among the listed values",
    "whole values": "Found among whole values",
    "piecewise": "Found piece by piece",
}


def _interval(zero: Irrational) -> str:
    low, high = (numerals.decimal(end, PLACES) for end in numerals.outwards(zero.low, zero.high, PLACES))
    return f"irrational, between {low} and {high}"


def _exact(value: Fraction) -> str:
    text = numerals.fraction(value)
    if value.denominator == 1:
        return text
    return f"{text} = {short}" if "/" not in (short := numerals.plain(value)) else f"{text} (about {six_places(value)})"


def tuning_text(tuning: Tuning) -> str:
    value, target = tuning.value, tuning.house_edge
    aim = f"has a house edge of {numerals.percent(target)} ({numerals.fraction(target)})" if target else "breaks even"
    lines = [*heading(tuning), f"`{tuning.wager}` {aim} at", ""]
    if isinstance(value, Exact):
        odds = f", a pay of {tuning.written}" if tuning.is_pay and value.value.denominator <= 1000 else ""
        lines += [f"  {tuning.option} = {_exact(value.value)}{odds}", ""]
        lines += [f"{_METHODS[tuning.method]}, and confirmed by a plain analysis at that value."]
    else:
        polynomial = (
            value.polynomial
            if len(value.polynomial) <= _LONGEST_POLYNOMIAL
            else "a long polynomial (see --format json)"
        )
        lines += [f"  {tuning.option}: {_interval(value)}", *wrapped([f"the root there of {polynomial}"], "  "), ""]
        lines += [f"{_METHODS[tuning.method]}, and confirmed by a plain analysis at each end of the interval."]
    others = [_exact(each.value) if isinstance(each, Exact) else _interval(each) for each in tuning.other_values]
    lines += wrapped([*(f"Another value gives it too: {each}." for each in others), *tuning.notes])

    def row(name: str, trial: Probe) -> tuple[str, ...]:
        return name, trial.written, numerals.percent(trial.house_edge), brief(Exact(trial.house_edge))

    kind = "payable" if tuning.is_pay else "round value" if tuning.method == "formula" else "value"
    rows = [row(f"next {kind} {'below' if t.value < value.value else 'above'}", t) for t in tuning.nearest]
    rows += [row("now", tuning.now)] if tuning.now else []
    lines += ["", *table(("", tuning.option, "house edge", "exactly"), rows, "lrrr")] if rows else []
    return "\n".join(lines) + "\n"


def tables_text(search: TableSearch) -> str:
    def row(name: str, pays: PayTable) -> tuple[str, ...]:
        hits = rounded(pays.hit_frequency, numerals.percent)
        return name, *pays.written, numerals.percent(pays.house_edge), hits, deviation(pays.variance)

    names = [each.option for each in search.searched]
    if len({name.rpartition(".")[0] for name in names}) == 1:
        names = [name.rpartition(".")[2] for name in names]
    header = ("", *names, "house edge", "hit frequency", "std. dev.")
    rows = [*(row(str(place), each) for place, each in enumerate(search.tables, 1)), row("now", search.now)]
    edges = f"{numerals.percent(search.lowest_edge)} to {numerals.percent(search.highest_edge)}"
    count = f"{numerals.whole(search.found, grouped=True)} {'table gives' if search.found == 1 else 'tables give'}"
    searched = [(each.option, each.lowest, each.highest, str(each.pays)) for each in search.searched]
    lines = [
        *heading(search),
        f"{count} `{search.wager}` a house edge from {edges}.",
        f"Ranked with the {RANKS[search.rank]}.",
        "",
        *table(header, rows, "r" * len(header)),
        "",
        *table(("searched", "from", "up to", "pays"), searched, "lrrr"),
        "",
        *wrapped(search.notes),
    ]
    return "\n".join(lines) + "\n"
