"""Tuned values and sensitivities as JSON. An irrational root is an interval."""

from __future__ import annotations

from typing import Any

from certify import numerals
from certify.analysis.design.tuning.records import Tuning
from certify.analysis.design.tuning.roots import Zero
from certify.analysis.design.tuning.sensitivity import Sensitivity
from certify.analysis.figures import Exact
from certify.render.json_output import as_json, plain


def _zero(zero: Zero) -> Any:
    if isinstance(zero, Exact):
        return plain(zero)
    return {
        "exact": None,
        "value": numerals.to_float(zero.value),
        "irrational": True,
        "polynomial": zero.polynomial,
        "interval": [numerals.fraction(zero.low), numerals.fraction(zero.high)],
    }


def tuning_json(found: Tuning) -> str:
    return as_json(plain(found) | {"value": _zero(found.value), "other_values": [*map(_zero, found.other_values)]})


def sensitivity_json(found: Sensitivity) -> str:
    data = plain(found)
    for id, wager in found.wagers.items():
        for entry, effect in zip(data["wagers"][id]["biases"], wager.biases, strict=True):
            entry["break_even"] = [_zero(zero) for zero in effect.break_even]
            entry["break_even_bias"] = [
                {"exact": None, "value": numerals.to_float(bias[0]), "interval": [*map(numerals.fraction, bias)]}
                if isinstance(bias, tuple)
                else plain(bias)
                for bias in effect.break_even_bias
            ]
    return as_json(data)
