"""Holds published figures against exact ones."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice, product

from certify.analysis.checking.claims.printed import Printed, decimal_marks, read_printed
from certify.analysis.checking.claims.quantities import claimed_figure
from certify.analysis.checking.claims.records import ClaimCheck
from certify.analysis.figures import Exact, Figure, Undefined
from certify.analysis.wagers.study import Study
from certify.diagnostics import InputError
from certify.evaluate import operators
from certify.evaluate.compiler import evaluate
from certify.rules import syntax
from certify.rules.definitions import written_out
from certify.rules.model import Claim, Mention, RuleSet
from certify.rules.quoting import QUOTE, quoted
from certify.rules.separators import COMMA, POINT
from certify.rules.settings import variant_settings
from certify.rules.spelling import simplest

_MOST_TRIED = 4096  # mixes of exact and printed inputs

Working = tuple[Fraction, dict[str, str]]  # a value, and the printed inputs that gave it


def check_claims(study: Study) -> tuple[ClaimCheck, ...]:
    """A claim is about the rule set as its source describes it, so the study's own settings do not apply."""
    checker = _Checker(study)
    return tuple(checker.check(claim, printed) for claim in study.rules.claims.values() for printed in claim.printed)


class _Checker:
    def __init__(self, study: Study) -> None:
        self.claims = study.rules.claims
        self.own = study.rules
        self.studies: dict[RuleSet, Study] = {study.rules: study}
        self.figures: dict[str, Figure] = {}
        self.marks: dict[str, set[str]] = {}  # the decimal marks that each source is seen to use
        for claim in self.claims.values():
            self.marks.setdefault(claim.source, set()).update(decimal_marks(claim.printed))

    def study_of(self, claim: Claim) -> Study:
        rules = self.own.referred_to(claim.ruleset.name) if claim.ruleset else self.own
        variant_settings(rules, claim.variant)
        variant, strategy = (each.name if each else None for each in (claim.variant, claim.strategy))
        if rules not in self.studies:
            self.studies[rules] = Study(rules)
        return self.studies[rules].varied(
            settings=claim.settings, variant=variant, strategy=strategy, symbolic=(), adjustments=None
        )

    def figure(self, claim: Claim, waiting: tuple[str, ...] = ()) -> Figure:
        if claim.id in waiting or len(waiting) > 40:
            message = f"claim `{claim.id}` is worked out from itself: {' -> '.join((*waiting, claim.id))}"
            raise InputError("recursive-define", message, claim.span, "base one of these on the game")
        if claim.id not in self.figures:
            try:
                self.figures[claim.id] = self.computed(claim, (*waiting, claim.id))
            except InputError as error:
                raise error.at(claim.span) from None
        return self.figures[claim.id]

    def computed(self, claim: Claim, waiting: tuple[str, ...]) -> Figure:
        if claim.kind != "formula":
            return claimed_figure(self.study_of(claim), claim)
        inputs = {name: self.figure(self.claims[name], waiting) for name in _inputs(claim)}
        values = {name: each.value for name, each in inputs.items() if isinstance(each, Exact)}
        if len(values) < len(inputs):
            return Undefined(f"`{min(inputs.keys() - values.keys())}` has no exact value")
        return Exact(_worked(claim, values))

    def printed(self, claim: Claim, mention: Mention) -> Printed:
        """`1,667` is read as its source's other figures are, and a verdict of wrong must not hang on a guess."""
        marks, value = self.marks[claim.source], self.figure(claim).value
        usual, other = (COMMA, POINT) if marks == {COMMA} else (POINT, COMMA)
        printed = read_printed(mention, usual)
        if marks == {POINT} or value is None or printed.fits(value) or not read_printed(mention, other).fits(value):
            return printed
        sign = "comma" if COMMA in mention.name else "point"
        message = f"`{mention.name}` could have a decimal {sign} or a thousands {sign}, and the verdict hangs on which"
        hint = "write a whole number with no separator, and any other with a decimal point or as a fraction"
        raise InputError("bad-number", message, mention.span, hint)

    def check(self, claim: Claim, mention: Mention) -> ClaimCheck:
        printed, figure = self.printed(claim, mention), self.figure(claim)
        verdict, explanation = "wrong", ""
        if isinstance(figure, Undefined):
            explanation = f"there is no such figure: {figure.reason}"
        elif printed.fits(figure.value):
            verdict = "exact" if isinstance(figure, Exact) and figure.value == printed.value else "rounded"
        elif explanation := self.explanation(claim, printed):
            verdict = "rounded_inputs"
        as_printed = "undefined" if figure.value is None else printed.style(figure.value)
        about = claim.about
        if QUOTE.search(about):
            study = self.study_of(claim)
            about = quoted(about, study.rules, study.constants)
        return ClaimCheck(claim.id, about, claim.source, mention.name, figure, as_printed, verdict, explanation)

    def explanation(self, claim: Claim, printed: Printed) -> str:
        """How the source's own rounded figures give this one, if they do."""
        if printed.places is None:
            return ""
        fitting = [working for working in self.workings(claim) if printed.fits(working[0])]
        if not fitting:
            return ""
        value, used = max(fitting, key=lambda working: len(working[1]))
        assert claim.expression
        inputs = " and ".join(f"{name} = {text}" for name, text in used.items())
        exact = printed.style(self.figure(claim).value or Fraction(0), 2)
        return (
            f"{claim.expression.span.text} with the printed {inputs} gives {printed.style(value, 2)}; "
            f"exact inputs give {exact}"
        )

    def workings(self, claim: Claim) -> Iterator[Working]:
        """Each value that a formula takes when some of its inputs are the rounded ones."""
        names = _inputs(claim) if claim.kind == "formula" else []
        for mix in islice(product(*(list(self.versions(self.claims[name])) for name in names)), _MOST_TRIED):
            used = {name: text for _, inputs in mix for name, text in inputs.items()}
            try:
                if used:
                    yield _worked(claim, {name: value for name, (value, _) in zip(names, mix, strict=True)}), used
            except InputError:
                continue  # a rounded input may be 0

    def versions(self, claim: Claim) -> Iterator[Working]:
        """Only a figure that is itself right, or explained, can excuse another."""
        exact = self.figure(claim).value
        assert exact is not None
        worked = list(islice(self.workings(claim), 16))
        for printed in (self.printed(claim, mention) for mention in claim.printed):
            if printed.value != exact and any(printed.fits(value) for value in (exact, *(v for v, _ in worked))):
                yield printed.value, {claim.id: printed.style(printed.value)}
        yield exact, {}
        yield from worked


def _inputs(claim: Claim) -> list[str]:
    assert claim.expression
    free = syntax.free_names(claim.expression)
    return list(
        dict.fromkeys(n.name for n in syntax.walk(claim.expression) if isinstance(n, syntax.Name) and n.name in free)
    )


def _worked(claim: Claim, inputs: Mapping[str, Fraction]) -> Fraction:
    assert claim.expression
    values = {name: simplest(value) for name, value in inputs.items()}
    return Fraction(evaluate(written_out(claim.expression, {}), values, operators.number))
