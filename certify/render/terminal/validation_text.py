"""The findings of `validate`, for the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import fill

from certify.analysis.validation.findings import Finding
from certify.analysis.validation.review import Validation

_WIDTH = 110


def validation_text(validation: Validation) -> str:
    lines = [_wrapped(validation.title, "")]
    for finding in validation.findings:
        lines += ["", *_finding(finding)]
    lines += ["", _wrapped(validation.coverage.statement, "")]
    if validation.not_checked:
        lines.append(_wrapped(f"Not checked: {'; '.join(validation.not_checked)}.", ""))
    if not validation.coverage.complete:
        lines.append("Use --exhaustive to check all, or --variant and --set to choose.")
    return "\n".join([*lines, _verdict(validation), ""])


def _finding(finding: Finding) -> Iterator[str]:
    place = f"{finding.place.file}:{finding.place.line}:{finding.place.column}: " if finding.place else ""
    level = "fails" if finding.fails else "warning" if finding.reason is None else "acknowledged"
    yield f"{place}{level}[{finding.code}]: {' '.join(finding.headline.split())}"
    yield from (_wrapped(text, "  ") for text in (finding.detail, finding.extent) if text)
    if finding.reason is not None:
        yield _wrapped(f"Reason: {finding.reason}", "  ")


def _verdict(validation: Validation) -> str:
    findings = validation.findings
    failing, excused = sum(each.fails for each in findings), sum(each.reason is not None for each in findings)
    warnings = len(findings) - failing - excused
    counts = {"failing": failing, "warning" if warnings == 1 else "warnings": warnings, "acknowledged": excused}
    told = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    return f"{'Passed' if validation.passed else 'Failed'}: {told or 'no findings'}."


def _wrapped(text: str, indent: str) -> str:
    text = " ".join(text.split())
    return fill(
        text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )
