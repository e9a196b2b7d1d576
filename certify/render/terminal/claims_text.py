"""Published figures beside the exact ones."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from certify.analysis.checking.claims.records import ClaimCheck
from certify.analysis.figures import Exact
from certify.render.terminal.tables import (
    exactly,
    table,
)

_VERDICTS = {
    "exact": "exact",
    "rounded": "right to the printed digits",
    "rounded_inputs": "explained by rounded inputs",
    "wrong": "WRONG",
}


def claims_text(title: str, checks: Sequence[ClaimCheck]) -> str:
    if not checks:
        return f"{title} lists no published figures. They go under `claims`.\n"
    lines = [title]
    for source in dict.fromkeys(check.source for check in checks):
        own = [check for check in checks if check.source == source]
        rows = [(c.about, c.printed, _computed(c), _VERDICTS[c.verdict]) for c in own]
        lines += ["", source, *table(("figure", "printed", "computed", "verdict"), rows, "llll")]
        lines += [f"  {check.printed}: {check.explanation}." for check in own if check.explanation]
    counts = Counter(check.verdict for check in checks)
    lines += ["", ", ".join(f"{counts[verdict]} {words.lower()}" for verdict, words in _VERDICTS.items())]
    return "\n".join(lines) + "\n"


def _computed(check: ClaimCheck) -> str:
    exact = exactly(check.computed)
    if exact == check.as_printed or not isinstance(check.computed, Exact) or len(exact) > 24:
        return check.as_printed
    return exact if check.verdict == "exact" else f"{check.as_printed} ({exact})"
