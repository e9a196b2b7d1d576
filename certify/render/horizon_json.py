"""The result of many rounds as JSON, where what is approximate is a plain number."""

from __future__ import annotations

from typing import Any

from certify import numerals
from certify.analysis.table.horizons.records import Session
from certify.render.json_output import as_json, plain


def horizon_json(outlook: Session) -> str:
    data: dict[str, Any] = plain(outlook)
    data["level"] = float(outlook.level)
    if outlook.after:
        deviation = numerals.to_float(outlook.after.standard_deviation.value or 0)
        data["after"]["standard_deviation"] = {"value": deviation, "method": "square root of the variance"}
    if volatility := outlook.volatility:
        # Held as fractions, but not exact.
        data["volatility"] = {
            "method": volatility.method,
            "level": float(volatility.level),
            **{name: numerals.to_float(getattr(volatility, name)) for name in ("index", "index_90", "index_95")},
            "rounds_to_lead": volatility.rounds_to_lead,
            "normal_from": volatility.normal_from,
            "bands": [
                {**vars(swing), "low": numerals.to_float(swing.low), "high": numerals.to_float(swing.high)}
                for swing in volatility.swings
            ],
        }
    return as_json(data)
