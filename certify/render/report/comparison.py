"""Arranges the variations side by side: for each wager that some variation changes, a row for each such variation."""

from __future__ import annotations

from dataclasses import dataclass

from certify.analysis.dossier import Dossier
from certify.analysis.families import joint_title
from certify.analysis.figures import Figure
from certify.analysis.records import WagerAnalysis
from certify.analysis.variations import Variation

_MOST_BARS = 16


@dataclass(frozen=True)
class Compared:
    title: str
    rows: tuple[tuple[Variation, WagerAnalysis], ...]


@dataclass(frozen=True)
class Comparison:
    wagers: tuple[Compared, ...]
    bars: tuple[tuple[str, Figure], ...]  # none where they would be too many


def comparison(dossier: Dossier) -> Comparison:
    reported, *others = dossier.variations
    changed = dict.fromkeys(id for variation in others for id in variation.differing)
    alike: dict[object, list[tuple[tuple[Variation, WagerAnalysis], ...]]] = {}
    for id in dict.fromkeys(id for id in (*reported.wagers, *changed) if id in changed):
        rows = tuple(
            (v, v.wagers[id]) for v in dossier.variations if id in (v.wagers if v is reported else v.differing)
        )
        figures = tuple((v.name, w.family, w.house_edge, w.variance, w.distribution) for v, w in rows)
        alike.setdefault(figures, []).append(rows)
    wagers = tuple(Compared(joint_title([rows[0][1].title for rows in group]), group[0]) for group in alike.values())
    bars = tuple(
        (f"{compared.title}: " * (len(wagers) > 1) + _brief(variation), wager.house_edge)
        for compared in wagers
        for variation, wager in compared.rows
    )
    return Comparison(wagers, bars if len(bars) <= _MOST_BARS else ())


def _brief(variation: Variation) -> str:
    return "as reported" if variation.kind == "reported" else variation.name
