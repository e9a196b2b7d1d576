"""What a save changed, for `analyze --watch`."""

from __future__ import annotations

from collections.abc import Sequence

from certify import numerals
from certify.analysis.figures import Estimate
from certify.analysis.wagers.changes import Change
from certify.render.terminal.tables import four_places, rounded, table


def changes_text(changes: Sequence[Change]) -> str:
    if not changes:
        return "\nNo edge, variance, frequency or length has changed.\n"
    rows = table(("wager", "figure", "before", "now", "change"), [*map(_row, changes)], "llrrr")
    return "\n".join(["", "What has changed", *rows, ""])


def _row(change: Change) -> list[str]:
    style = four_places if change.figure in ("variance", "expected_length") else numerals.percent
    ends = (change.before, change.after)
    before, after = (figure.value if figure else None for figure in ends)
    if before is None or after is None:
        moved = "new" if change.before is None else "removed" if change.after is None else ""
    else:
        moved = "~" * any(isinstance(figure, Estimate) for figure in ends) + "+" * (after > before)
        moved += style(after - before)
    shown = (rounded(figure, style) if figure else "" for figure in ends)
    return [change.wager, change.figure.replace("_", " "), *shown, moved]
