"""The findings that 0.1.0 made: those of its own codes, in the variations and searches that it says it got through."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from math import inf
from typing import Any

from certify.analysis.checking.second_opinion import DISAGREES
from certify.analysis.design.validation.review import review
from certify.analysis.design.validation.survey import Survey
from certify.analysis.playing.description.wording import listing
from certify.analysis.submission.dossier.assembly import Dossier
from certify.verification.manifest import entry
from certify.verification.transcript import Passage

_ALWAYS = """player-advantage cross-check-failed not-computed published-figure-wrong no-edge pay-above-true-odds
    zero-among-for-odds rarer-pays-less published-figure-rounded-inputs""".split()
# What it said that it left out, and the codes that it may then have missed.
_NEVER = "line-never-reached wager-never-offered case-never-reached phase-never-reached"
_SEARCHES = {
    r"[0-9]+ pairs of wagers that might together beat the house": "opposite-wagers",
    r"whether every case of phases? (?P<names>[\w ,-]+) is reached": "case-never-reached phase-never-reached",
    r"whether option (?P<names>[\w.-]+) changes anything": "option-changes-nothing",
    r"(?:table cells|pay lines), cases and phases never reached": _NEVER,
    r"options that change nothing": "option-changes-nothing",
}
_UNUSED = "acknowledgement-unused"
_CODES = {*_ALWAYS, *" ".join(_SEARCHES.values()).split(), _UNUSED}
_STOPPED = re.compile(
    r"There are too many combinations to check all \(up to [0-9,]+\)\. Checked ([0-9,]{1,12}) variations: "
    r"every variant and each listed option value alone"
    r"(?:, every pair of them|, every combination of up to [0-9]+ of them)?"
    r"(?:, and the first [0-9,]+ (?:pairs|combinations of [0-9]+))?\. The first left out is "
)
_LEFT_OUT = re.compile(r"The search for findings left out: (.*)\.$")


def restored(dossier: Dossier, figures: Mapping[str, Any], printed: Sequence[Passage]) -> Dossier:
    summary = [each.text for each in printed if each.section == "summary" and not each.table]
    survey = _as_far_as_stated(dossier.survey, next(filter(None, map(_STOPPED.match, summary)), None))
    findings = dossier.findings
    if len(survey.variations) < len(dossier.survey.variations) or any(each.code not in _CODES for each in findings):
        failed = [each.detail for each in dossier.cross_checks if each.result == DISAGREES]
        findings = review(survey, dossier.claims, failed, _CODES)[0]
    stated = next(filter(None, map(_LEFT_OUT.search, summary)), None)
    left_out = dict(_searches(dossier, stated[1].split("; ") if stated else []))
    missed = {*" ".join(left_out.values()).split(), *[_UNUSED] * bool(left_out)}
    listed = entry(figures, "findings", dict)
    made = tuple(each for each in findings if each.code not in missed or f"{each.code}: {each.headline}" in listed)
    return replace(dossier, survey=survey, coverage=survey.coverage, findings=made, not_checked=tuple(left_out))


def _as_far_as_stated(today: Survey, stopped: re.Match[str] | None) -> Survey:
    survey, count = copy(today), len(today.variations)
    stop = int(stopped[1].replace(",", "") or 0) if stopped else inf
    if stopped and sum(each.kind != "combination" for each in today.variations) <= stop < count + (
        not today.coverage.complete
    ):
        survey.variations = today.variations[: int(stop)]
        names = {each.name for each in survey.variations}
        survey.trials = [trial for trial in today.trials if trial.variation.name in names]
        following = [each.name for each in today.variations[int(stop) :]] or [each.name for each in today.plan]
        rest = stopped.string[stopped.end() :]
        name = max((n for n in following if rest.startswith(n.replace("`", "") + ".")), key=len, default="")
        survey.coverage = replace(
            today.coverage, checked=int(stop), complete=False, at_once=1, statement=f"{stopped[0]}{name}."
        )
    elif today.coverage.complete:
        which = "the one variation there is"
        if count > 1:
            which = f"{count:,} variations: every variant and every combination of listed option values"
        survey.coverage = replace(
            today.coverage, statement=f"Checked {which}{', for the wagers named' * bool(today.ids)}."
        )
    return survey


def _searches(dossier: Dossier, stated: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Those of the stated gaps that are in 0.1.0's words, each with its codes."""
    rules = dossier.survey.rules
    for text in stated:
        for pattern, codes in _SEARCHES.items():
            if not (found := re.fullmatch(pattern, text)):
                continue
            names = re.split(", | and ", found["names"]) if found.groupdict() else []
            if all(name in rules.phases or name in rules.options for name in names):
                quoted = listing([f"`{name}`" for name in names]) if names else ""
                yield text[: found.start("names")] + quoted + text[found.end("names") :] if names else text, codes
