"""A report's figures as data, and the differences between two sets of them."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator
from typing import Any

from certify.analysis.dossier.assembly import Dossier
from certify.analysis.records import WagerAnalysis
from certify.render.json_output import plain
from certify.verification.records import Difference

_HEADLINE = (
    *("house_edge", "house_edge_resolved", "element_of_risk", "return_to_player", "variance"),
    *("hit_frequency", "true_odds", "expected_length"),
)
_FIGURE_KEYS = {"exact", "value", "net", "probability", "combinations", "verdict"}
_LONGEST_EXACT = 200  # characters; a chance of reaching a goal can run to pages


def other_figures(dossier: Dossier) -> dict[str, Any]:
    """What the report shows beyond the results of `analyze`. Lists are keyed by name, so that order may change."""
    return {
        "variations": {
            each.name: {id: _headline(each.wagers[id]) for id in each.differing} for each in dossier.variations[1:]
        },
        "volatility": {each.wager.id: plain(each.volatility) for each in dossier.exhibits},
        "risk": {
            each.wager.id: {
                "after_rounds": _shortened(plain(each.horizons)),
                "sittings": {
                    ", ".join(sitting.names): _shortened(plain({"pace": sitting.pace, "match": sitting.match}))
                    for sitting in each.sittings
                },
            }
            for each in dossier.risks
        },
        "sensitivity": plain(dossier.sensitivity.wagers),
        "strategy": plain(dossier.playbook.wagers),
        "claims": {f"{each.id}: {each.printed}": plain(each) for each in dossier.claims},
        "profiles": {each.title: plain(each) for each in dossier.profiles},
        "simulation": plain(dossier.simulation),
        "findings": {f"{each.code}: {each.headline}": plain(each.figure) for each in dossier.findings},
    } | ({"removal": plain(dossier.removal)} if dossier.removal else {})


def _headline(wager: WagerAnalysis) -> dict[str, Any]:
    return {name: plain(getattr(wager, name)) for name in _HEADLINE}


def _shortened(data: Any) -> Any:
    if isinstance(data, list):
        return list(map(_shortened, data))
    if isinstance(data, dict):
        return {k: _shortened(v) for k, v in data.items() if k != "exact" or len(v or "") <= _LONGEST_EXACT}
    return data


def values_in(data: Any) -> Iterator[float]:
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from values_in(each)
    elif type(data) is float or (type(data) is int and abs(data) < 10**300):
        yield data


class Comparison:
    """Another release may word things otherwise, and give more or fewer figures; so unless `strict`, only the figures
    that both give are compared."""

    def __init__(self, *, strict: bool) -> None:
        self.strict = strict
        self.differences: list[Difference] = []
        self.compared = self.passed_over = 0

    def compare(self, stored: Any, fresh: Any, path: str, key: str = "") -> None:
        if isinstance(stored, dict) and isinstance(fresh, dict):
            if "exact" in stored and stored["exact"] != fresh.get("exact", stored["exact"]):
                self._differ(path, stored["exact"], fresh["exact"])
                return
            for name in {**stored, **fresh}:
                if name in stored and name in fresh:
                    self.compare(stored[name], fresh[name], f"{path} / {name}", name)
                else:
                    self._unmatched(f"{path} / {name}", stored.get(name), fresh.get(name))
        elif isinstance(stored, list) and isinstance(fresh, list) and len(stored) == len(fresh):
            for place, (one, other) in enumerate(zip(stored, fresh, strict=True), 1):
                event = other.get("event") if isinstance(other, dict) else None
                self.compare(one, other, f"{path} / {event or place}")
        elif isinstance(stored, dict | list) or isinstance(fresh, dict | list):
            self._unmatched(path, stored, fresh)
        elif self.strict or key in _FIGURE_KEYS or not isinstance(fresh, str):
            self.compared += type(fresh) in (int, float) or key in ("net", "probability", "combinations")
            # A float is a convenience beside a fraction, or a bounded approximation: its last bits vary by machine.
            close = type(stored) is type(fresh) is float and math.isclose(stored, fresh, rel_tol=1e-9, abs_tol=1e-13)
            if stored != fresh and not close:
                self._differ(path, stored, fresh)

    def _unmatched(self, path: str, stored: Any, fresh: Any) -> None:
        if self.strict:
            self._differ(path, stored, fresh)
        else:
            self.passed_over += sum(1 for _ in values_in(stored))

    def _differ(self, path: str, stored: Any, fresh: Any) -> None:
        found, expected = (each if isinstance(each, str) else json.dumps(each)[:200] for each in (stored, fresh))
        self.differences.append(Difference(path, "differs", None, found, expected))
