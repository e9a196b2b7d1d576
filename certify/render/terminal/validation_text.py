"""The findings of `validate`, for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from certify.analysis.design.validation.findings import Finding
from certify.analysis.design.validation.review import INCOMPLETE, PASSED, Validation, verdict_of
from certify.render.terminal.prose import wrapped


def validation_text(validation: Validation) -> str:
    lines = wrapped([validation.title])
    for finding in validation.findings:
        lines += ["", *_finding(finding)]
    lines += ["", *wrapped([validation.coverage.statement])]
    if validation.not_checked:
        lines += wrapped([f"Not checked: {'; '.join(validation.not_checked)}."])
    if not validation.coverage.complete:
        lines.append("Use --exhaustive to check all, or --variant and --set to choose.")
    return "\n".join([*lines, _verdict(validation), ""])


def _finding(finding: Finding) -> Iterator[str]:
    place = f"{finding.place.file}:{finding.place.line}:{finding.place.column}: " if finding.place else ""
    level = "fails" if finding.fails else "warning" if finding.reason is None else "acknowledged"
    yield f"{place}{level}[{finding.code}]: {' '.join(finding.headline.split())}"
    yield from wrapped([finding.detail, finding.extent], "  ")
    if finding.reason is not None:
        yield from wrapped([f"Reason: {finding.reason}"], "  ")


def _verdict(validation: Validation) -> str:
    findings = validation.findings
    failing, excused = sum(each.fails for each in findings), sum(each.reason is not None for each in findings)
    warnings = len(findings) - failing - excused
    counts = {"failing": failing, "warning" if warnings == 1 else "warnings": warnings, "acknowledged": excused}
    told = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    verdict = verdict_of(findings, validation.coverage, validation.skipped)  # of the findings alone, without profiles
    scope = ""
    if verdict == INCOMPLETE:
        scope = " in what was checked"
    elif verdict == PASSED and validation.not_checked:
        scope = " in the part of the rule set asked for"
    return f"{verdict.capitalize()}: {told or 'no findings'}{scope}."
