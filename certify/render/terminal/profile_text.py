"""A validation with the tables of its profiles, for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest
from textwrap import wrap

from certify.analysis.profiles.assessment import ProfiledValidation
from certify.analysis.profiles.records import NOT_MET, Assessment, Row
from certify.render.terminal.tables import table
from certify.render.terminal.validation_text import validation_text

_WIDTH, _ASKS, _VERDICT, _EVIDENCE = 110, 32, 16, 56
_MOST_EVIDENCE = 4  # but every breach is shown


def profiled_text(validation: ProfiledValidation) -> str:
    # The line under the findings sums up the findings alone.
    findings = validation_text(replace(validation, passed=not any(each.fails for each in validation.findings)))
    lines = [line for each in validation.profiles for line in ("", *_assessment(each))]
    if unmet := sum(each.counts[NOT_MET] for each in validation.profiles):
        lines += ["", f"Failed: {unmet} {'requirement' if unmet == 1 else 'requirements'} not met."]
    return findings + "".join(f"{line}\n" for line in lines)


def _assessment(assessment: Assessment) -> Iterator[str]:
    counts = ", ".join(f"{count} {verdict}" for verdict, count in assessment.counts.items() if count)
    yield from _wrapped(_WIDTH, f"{assessment.title}: {counts}")
    yield ""
    rows = [line for row in assessment.requirements for line in (*_row(row), ("", "", ""))]
    yield from table(("requirement", "verdict", "evidence"), rows, "lll")
    yield from (f"  {line}" for line in _wrapped(_WIDTH - 2, *assessment.notes))


def _row(row: Row) -> Iterator[tuple[str, ...]]:
    shown = row.evidence if row.verdict == NOT_MET else row.evidence[:_MOST_EVIDENCE]
    more = [f"And {len(row.evidence) - len(shown)} more: see --format json."] if shown != row.evidence else []
    return zip_longest(
        _wrapped(_ASKS, row.asks, f"[{row.citation}]", f"Scope: {row.scope}"),
        _wrapped(_VERDICT, row.verdict.upper() if row.verdict == NOT_MET else row.verdict),
        _wrapped(_EVIDENCE, row.reason, *(each.says for each in shown), *more),
        fillvalue="",
    )


def _wrapped(width: int, *paragraphs: str) -> list[str]:
    return [line for text in paragraphs for line in wrap(" ".join(text.split()), width, break_on_hyphens=False)]
