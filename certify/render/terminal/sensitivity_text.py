"""The effects of pays and of bias, as text. The report shares the rows and the words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from certify import numerals
from certify.analysis.design.tuning.sensitivity import BiasEffect, Sensitivity, WagerSensitivity
from certify.analysis.figures import Exact
from certify.render.terminal.prose import wrapped
from certify.render.terminal.tables import brief, four_places, heading, rounded, signed, table

_INTERVAL_PLACES = 6  # of a percentage


def faces_alike(wager: WagerSensitivity) -> list[tuple[str, BiasEffect]]:
    """Faces with the same effect share a row."""
    rows: dict[BiasEffect, list[str]] = {}
    for effect in wager.biases:
        rows.setdefault(replace(effect, face=""), []).append(effect.face)
    named = []
    for effect, faces in rows.items():
        rivals = [
            len(each) for other, each in rows.items() if other.equipment == effect.equipment and each is not faces
        ]
        rest = len(faces) > 6 and len(faces) > max(rivals, default=0)
        named.append((f"any of the {'other ' * bool(rivals)}{len(faces)}" if rest else ", ".join(faces), effect, rest))
    return [(f"{effect.equipment}: {faces}", effect) for faces, effect, _ in sorted(named, key=lambda row: row[2])]


def break_even(effect: BiasEffect) -> str:
    """The probabilities at which the edge is 0. An irrational one is an interval, rounded outwards."""
    said = []
    for zero in effect.break_even:
        if zero == effect.probability:
            said.append("no edge now")
        elif isinstance(zero, Exact):
            said.append(f"{numerals.percent(zero.value)} ({brief(zero)})")
        else:
            ends = numerals.outwards(zero.low, zero.high, _INTERVAL_PLACES + 2)
            said.append("between " + " and ".join(numerals.percent(end, _INTERVAL_PLACES) for end in ends))
    return "; ".join(said) or "never"


def sensitivity_text(found: Sensitivity) -> str:
    lines = heading(found)
    lines += [line for wager in found.wagers.values() for line in _wager(wager, found.bias)]
    notes = ["A change is in points of house edge; below 0 it favours the player."]
    if any(wager.biases for wager in found.wagers.values()):
        notes.append(
            "A bias changes one face's probability, on every die or wheel of that name; the other faces share the "
            "rest in proportion. The derivative is the change in edge for each unit of that probability. "
            "An interval holds an irrational value, whose polynomial is in --format json."
        )
    return "\n".join([*lines, "", *wrapped(notes)]) + "\n"


def _wager(wager: WagerSensitivity, bias: Fraction) -> Iterator[str]:
    yield from ("", f"{wager.id}: house edge {rounded(wager.house_edge, numerals.percent)}", "")
    parts = len({effect.part for effect in wager.pays}) > 1
    pays = [
        (f"{e.part}: " * parts + e.event, rounded(e.pay, numerals.pay), rounded(e.change, signed), brief(e.change))
        for e in wager.pays
    ]
    yield from table(("line", "pays", "one unit more", "exactly"), pays, "lrrr")
    if wager.biases:
        stated = f"at {'+' * (bias > 0)}{numerals.plain(100 * bias)}%"
        rows = [
            (
                faces,
                rounded(effect.probability, numerals.percent),
                rounded(effect.derivative, four_places),
                brief(effect.derivative),
                rounded(effect.change, signed),
                break_even(effect),
            )
            for faces, effect in faces_alike(wager)
        ]
        yield ""
        yield from table(
            ("face", "probability", "derivative", "exactly", stated, "edge is 0 at probability"), rows, "lrrrrl"
        )
    yield from wrapped(wager.notes, "  ")
