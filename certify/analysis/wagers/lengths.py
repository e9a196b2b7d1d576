"""The length of a round, as a record."""

from __future__ import annotations

from fractions import Fraction
from weakref import WeakKeyDictionary

from certify.analysis.figures import Exact, Figure, Undefined
from certify.analysis.records import Length
from certify.analysis.wagers.study import Study
from certify.markov.length import Duration
from certify.play.program import Program
from certify.rules.model import Urn

_SMALL_TAIL = Fraction(1, 1000)  # where the table of an endless distribution stops
_MOST_WORK = 4_000_000  # about a second
_MOST_ROWS = 400

_known: WeakKeyDictionary[Duration, Length] = WeakKeyDictionary()


def length_of(study: Study, program: Program, duration: Duration) -> Length:
    if duration in _known:
        return _known[duration]
    unit = unit_of(program)
    mean, variance = study.figure(duration.mean), study.figure(duration.variance)
    if duration.chain.has_symbols:
        return Length(unit, mean, variance, Undefined("it depends on the weights left open"), (), ())
    median: Figure | None = None
    rows: list[tuple[int, Fraction, Fraction]] = []
    tail, work, cyclic = Fraction(1), duration.work, duration.chain.is_cyclic
    for length, chance in duration.distribution(lambda: cyclic and duration.work - work > _MOST_WORK):
        tail -= chance
        rows.append((length, chance, tail))
        if median is None and tail <= Fraction(1, 2):
            median = Exact(Fraction(length))
        if cyclic and (tail <= _SMALL_TAIL or (median and len(rows) >= _MOST_ROWS)):
            break
    rows = rows[:_MOST_ROWS] if cyclic else rows
    _known[duration] = Length(
        unit,
        mean,
        variance,
        median or Undefined("play lasts too long to find it exactly"),
        probabilities=tuple((length, Exact(chance)) for length, chance, _ in rows),
        tail=tuple((length, Exact(beyond)) for length, _, beyond in rows),
    )
    return _known[duration]


def unit_of(program: Program) -> str:
    units = {
        draw.verb if draw.verb != "deal" else "draw" if isinstance(program.equipment[draw.equipment], Urn) else "card"
        for draw in program.draws
    }
    return units.pop() if len(units) == 1 else "step"
