"""A profile's table, in 0.1.0's words."""

from __future__ import annotations

from dataclasses import replace

from certify.analysis.design.validation.survey import Survey
from certify.analysis.submission.profiles.assessment import assess
from certify.analysis.submission.profiles.records import Assessment, Profile

# Today's words, and 0.1.0's.
_VERDICTS = {"incomplete": "to be supplied by the applicant"}
_REASONS = {"Only the odds in them are checked:": "No program checks their wording:"}


def restored(profile: Profile, survey: Survey) -> Assessment:
    today, rows = assess(profile, survey), []
    for row in today.requirements:
        reason = row.reason
        for new, old in _REASONS.items():
            reason = reason.replace(new, old)
        rows.append(replace(row, verdict=_VERDICTS.get(row.verdict, row.verdict), reason=reason))
    return replace(today, requirements=tuple(rows), passed=all(row.verdict != "not met" for row in rows))
