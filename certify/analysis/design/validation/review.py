"""Gathers every finding of a survey."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from certify.analysis.answers import Answer, Row
from certify.analysis.checking.claims.records import ClaimCheck
from certify.analysis.checking.claims.verdicts import check_claims
from certify.analysis.design.validation import findings
from certify.analysis.design.validation.acknowledgements import Acknowledgements
from certify.analysis.design.validation.cases import unreached_cases
from certify.analysis.design.validation.edges import lost_edges
from certify.analysis.design.validation.findings import Finding, Observation
from certify.analysis.design.validation.folding import fold
from certify.analysis.design.validation.idle import idle_options
from certify.analysis.design.validation.lines import unreached_cells, unreached_lines
from certify.analysis.design.validation.opposites import opposite_wagers
from certify.analysis.design.validation.outpaid_kinds import outpaid_kinds
from certify.analysis.design.validation.pays import odd_pays
from certify.analysis.design.validation.prose import unpaid_odds
from certify.analysis.design.validation.raises import raises_as_wagers
from certify.analysis.design.validation.slips import slips
from certify.analysis.design.validation.survey import Coverage, Survey
from certify.analysis.design.validation.work import A_MINUTE, Allowance
from certify.analysis.design.validation.zeros import zeros_among_for_odds
from certify.analysis.wagers.study import Study
from certify.diagnostics import some_of
from certify.rules.model import RuleSet
from certify.rules.oversights import UNREAD
from certify.rules.quoting import quoted

_WORK = A_MINUTE  # for the combinations, and a quarter as much for each search: of pairs, of cases, of options

_ECHOES = (findings.IDLE_OPTION, findings.PHASE_NEVER_REACHED, findings.LINE_NEVER_REACHED)
PASSED, FAILED, INCOMPLETE = "passed", "failed", "incomplete"


@dataclass(frozen=True)
class Checked:
    """A variation, as `--variant` and `--set` would ask for it."""

    name: str
    variant: str | None
    settings: Mapping[str, str]


@dataclass(frozen=True)
class Validation(Answer):
    title: str
    passed: bool  # the verdict is "passed"
    findings: tuple[Finding, ...]  # gravest first
    coverage: Coverage
    not_checked: tuple[str, ...]  # what was skipped, then what lies outside the settings or wagers asked for
    variations: tuple[Checked, ...]
    verdict: str
    skipped: tuple[str, ...]  # the checks that were called for and not made

    _SHOWN = ("code", "headline", "wagers", "figure", "reason")

    def _rows(self) -> Iterable[Row]:
        return ((finding, {"fails": finding.fails}) for finding in self.findings)

    def _caption(self) -> str:
        return f"{self.title}: {self.verdict}"


class Review(NamedTuple):
    findings: tuple[Finding, ...]
    skipped: tuple[str, ...]
    not_asked: tuple[str, ...]  # checks of a whole rule set, where only a part of it was asked for


def verdict_of(found: Sequence[Finding], coverage: Coverage, skipped: Sequence[str]) -> str:
    """A wager with no edge for the house fails whatever else is left unchecked."""
    if any(finding.fails for finding in found):
        return FAILED
    return PASSED if coverage.complete and not skipped else INCOMPLETE


def validate(study: Study, ids: Sequence[str] = (), *, exhaustive: bool = False) -> Validation:
    survey = Survey(study, ids, Allowance(None if exhaustive else _WORK), strict=True)
    narrowed = survey.is_narrowed or bool(ids)
    claims = () if narrowed else check_claims(study)
    found, skipped, not_asked = review(survey, claims)
    verdict = verdict_of(found, survey.coverage, skipped)
    return Validation(
        title=quoted(study.rules.title, study.rules, study.constants),
        passed=verdict == PASSED,
        findings=found,
        coverage=survey.coverage,
        not_checked=(*skipped, *not_asked, *(["published figures"] if narrowed and study.rules.claims else [])),
        variations=tuple(
            Checked(v.name, v.variant, {s.name: s.written for s in v.settings}) for v in survey.variations
        ),
        verdict=verdict,
        skipped=skipped,
    )


def review(
    survey: Survey,
    claims: Sequence[ClaimCheck] = (),
    failed: Sequence[str] = (),
    codes: Container[str] = findings.GRAVEST_FIRST,
) -> Review:
    """`failed` describes each cross-check that disagreed. Only findings with one of `codes` are made."""
    study, acknowledgements = survey.study, Acknowledgements(survey.rules)
    skipped = [f"{each.label}, which has no figures" for each in survey.variations if each.refusal]
    if unlisted := survey.unlisted:
        skipped.append(f"the pay lines of {some_of([f'`{id}`' for id in unlisted])}, for want of an exact mean")
    not_asked: list[str] = []
    survey.allowance.renew()
    observed = [*slips(study), *lost_edges(survey), *odd_pays(survey), *zeros_among_for_odds(survey)]
    observed += outpaid_kinds(survey)
    for trial in (trial for trial in survey.trials[1:] if trial.variation.kind != "combination"):
        known = {each.span for each in observed if each.code == findings.RAISE_AS_WAGER}
        observed += (
            e._replace(variation=trial.variation) for e in raises_as_wagers(trial.study) if e.span not in known
        )
    observed += [*unpaid_odds(survey), *opposite_wagers(survey, skipped)]
    observed += [*_claims(survey.rules, claims), *_failures(survey, failed)]
    # That something never happens can be said only of the rule set as a whole.
    every_variation = not survey.is_narrowed and len(survey.trials) == len(survey.variations)
    every_variation &= survey.coverage.at_once != 0 and not unlisted
    if every_variation:
        observed += unreached_lines(survey)
    if every_variation and not survey.ids:
        observed += unreached_cells(survey)
        for search in (unreached_cases, idle_options):
            survey.allowance.renew()
            observed += search(survey, skipped)
    else:
        unreached = "table cells, cases and phases" if every_variation else "pay lines, cases and phases"
        left_out = not_asked if survey.is_narrowed or survey.ids else skipped
        left_out += [f"{unreached} never reached", "options that change nothing"]
    observed = [each for each in observed if each.code in codes]
    reasoned = [(each, acknowledgements.reason_for(each)) for each in observed]
    # What nothing reads is also idle or unreached, and one cause is one finding.
    unread = {(each.span.source, each.span.line) for each in observed if each.code == UNREAD and each.span}
    reasoned = [
        (each, reason and quoted(reason, study.rules, study.constants))
        for each, reason in reasoned
        if reason or each.code not in _ECHOES or not each.span or (each.span.source, each.span.line) not in unread
    ]
    if survey.coverage.complete and not skipped and not not_asked and not study.strategy:
        # A report reads the prose under one variation only.
        unused = acknowledgements.matching_nothing(but=() if survey.strict else (findings.PROSE_ODDS,))
        reasoned += ((each, None) for each in unused)
    return Review(fold(reasoned, survey.variations), tuple(skipped), tuple(not_asked))


def _failures(survey: Survey, failed: Sequence[str]) -> Iterator[Observation]:
    for detail in failed:
        says = "A cross-check failed: do not rely on this report"
        yield Observation(findings.CROSS_CHECK_FAILED, says, detail, None, cause=detail)
    for each in (each for each in survey.variations if each.refusal):
        detail = f"It could not be computed: {each.refusal}."
        yield Observation(findings.NOT_COMPUTED, "There are no figures", detail, None, variation=each)


def _claims(rules: RuleSet, claims: Sequence[ClaimCheck]) -> Iterator[Observation]:
    for claim in claims:
        span = next(each.span for each in rules.claims[claim.id].printed if each.name == claim.printed)
        detail = f"{claim.about or claim.id}: printed as {claim.printed}; the computed figure is {claim.as_printed}."
        if claim.verdict == "wrong":
            says = f"A published figure is wrong: {claim.printed}"
            yield Observation(findings.CLAIM_WRONG, says, detail, span, figure=claim.computed)
        elif claim.verdict == "rounded_inputs":
            says = f"A published figure comes from rounded inputs: {claim.printed}"
            detail += f" The cause: {claim.explanation}."
            yield Observation(findings.CLAIM_ROUNDED_INPUTS, says, detail, span, figure=claim.computed)
