"""A validation with the tables of its profiles, for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from certify.analysis.submission.profiles.assessment import ProfiledValidation
from certify.analysis.submission.profiles.records import INCOMPLETE, NOT_MET, Assessed, Assessment
from certify.render.terminal.prose import wrapped
from certify.render.terminal.tables import table
from certify.render.terminal.validation_text import validation_text

_ASKS, _VERDICT, _EVIDENCE = 32, 16, 56
_MOST_EVIDENCE = 4  # but every breach is shown


def profiled_text(validation: ProfiledValidation) -> str:
    findings = validation_text(validation)
    lines = [line for each in validation.profiles for line in ("", *_assessment(each))]
    if unmet := sum(each.counts[NOT_MET] for each in validation.profiles):
        lines += ["", f"Failed: {unmet} {'requirement' if unmet == 1 else 'requirements'} not met."]
    elif unsettled := sum(each.counts[INCOMPLETE] for each in validation.profiles):
        lines += ["", f"Incomplete: {unsettled} requirement{'s' * (unsettled > 1)} not checked under every variation."]
    return findings + "".join(f"{line}\n" for line in lines)


def _assessment(assessment: Assessment) -> Iterator[str]:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in assessment.counts.items() if count)
    yield from wrapped([f"{assessment.title}: {counts}"])
    yield ""
    rows = [line for row in assessment.requirements for line in (*_row(row), ("", "", ""))]
    yield from table(("requirement", "verdict", "evidence"), rows, "lll")
    yield from wrapped(assessment.notes, "  ")


def _row(row: Assessed) -> Iterator[tuple[str, ...]]:
    shown = row.evidence if row.verdict == NOT_MET else row.evidence[:_MOST_EVIDENCE]
    more = [f"And {len(row.evidence) - len(shown)} more: see --format json."] if shown != row.evidence else []
    return zip_longest(
        wrapped([row.asks, f"[{row.citation}]", f"Scope: {row.scope}"], width=_ASKS),
        wrapped([row.verdict.upper() if row.verdict == NOT_MET else row.verdict], width=_VERDICT),
        wrapped([row.reason, *(each.says for each in shown), *more], width=_EVIDENCE),
        fillvalue="",
    )
