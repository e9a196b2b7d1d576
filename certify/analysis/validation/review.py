"""Gathers every finding of a survey."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from certify.analysis.claims.records import ClaimCheck
from certify.analysis.claims.verdicts import check_claims
from certify.analysis.study import Study
from certify.analysis.validation import findings
from certify.analysis.validation.acknowledgements import Acknowledgements
from certify.analysis.validation.cases import unreached_cases
from certify.analysis.validation.edges import lost_edges
from certify.analysis.validation.findings import Finding, Observation
from certify.analysis.validation.folding import fold
from certify.analysis.validation.idle import idle_options
from certify.analysis.validation.lines import unreached_cells, unreached_lines
from certify.analysis.validation.opposites import opposite_wagers
from certify.analysis.validation.pays import odd_pays
from certify.analysis.validation.survey import Coverage, Survey
from certify.analysis.validation.work import Allowance
from certify.analysis.validation.written import Written
from certify.analysis.validation.zeros import zeros_among_for_odds
from certify.rules.model import RuleSet

_WORK = 1_000_000  # for the combinations, and as much again for each search: of pairs, of cases, of options


@dataclass(frozen=True)
class Checked:
    """A variation, as `--variant` and `--set` would ask for it."""

    name: str
    variant: str | None
    settings: Mapping[str, str]


@dataclass(frozen=True)
class Validation:
    title: str
    passed: bool  # no player advantage, and no wager without an edge, is left unacknowledged
    findings: tuple[Finding, ...]  # gravest first
    coverage: Coverage
    not_checked: tuple[str, ...]
    variations: tuple[Checked, ...]


def validate(study: Study, ids: Sequence[str] = (), *, exhaustive: bool = False) -> Validation:
    survey = Survey(study, ids, Allowance(None if exhaustive else _WORK), strict=True)
    narrowed = survey.is_narrowed or bool(ids)
    claims = () if narrowed else check_claims(study)
    found, not_checked = review(survey, claims)
    return Validation(
        title=study.rules.title,
        passed=not any(finding.fails for finding in found),
        findings=found,
        coverage=survey.coverage,
        not_checked=(*not_checked, *(["published figures"] if narrowed and study.rules.claims else [])),
        variations=tuple(
            Checked(v.name, v.variant, {s.name: s.written for s in v.settings}) for v in survey.variations
        ),
    )


def review(
    survey: Survey, claims: Sequence[ClaimCheck] = (), failed: Sequence[str] = ()
) -> tuple[tuple[Finding, ...], tuple[str, ...]]:
    """The findings, and what was not looked for. `failed` describes each cross-check that disagreed."""
    acknowledgements, written = Acknowledgements(survey.rules), Written(survey.rules)
    left_out: list[str] = []
    survey.allowance.renew()
    observed = [*lost_edges(survey), *odd_pays(survey), *zeros_among_for_odds(survey, written)]
    observed += [*opposite_wagers(survey, left_out), *_claims(survey.rules, claims), *_failures(survey, failed)]
    # That something never happens can be said only of the rule set as a whole.
    every_variation = not survey.is_narrowed and len(survey.trials) == len(survey.variations)
    every_variation &= survey.coverage.at_once != 0
    if every_variation:
        observed += unreached_lines(survey)
    if every_variation and not survey.ids:
        observed += unreached_cells(survey, written)
        for search in (unreached_cases, idle_options):
            survey.allowance.renew()
            observed += search(survey, left_out)
    else:
        unreached = "table cells, cases and phases" if every_variation else "pay lines, cases and phases"
        left_out += [f"{unreached} never reached", "options that change nothing"]
    reasoned = [(each, acknowledgements.reason_for(each)) for each in observed]
    if survey.coverage.complete and not left_out and not survey.study.strategy:
        reasoned += ((each, None) for each in acknowledgements.matching_nothing())
    return fold(reasoned, survey.variations), tuple(left_out)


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
