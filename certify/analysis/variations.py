"""The game under each variant and each listed option value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from certify import progress
from certify.analysis.records import Analysis, WagerAnalysis
from certify.analysis.rulebook import constant_in_words, pay_names
from certify.analysis.study import Study
from certify.analysis.wagers import analyze
from certify.diagnostics import InputError
from certify.rules.model import Constant, Setting
from certify.rules.settings import constants_under, spell, variant_settings


@dataclass(frozen=True)
class Variation:
    kind: str  # "reported", "default", "variant" or "option"
    name: str  # the variant, or the option with its value
    variant: str | None
    settings: tuple[Setting, ...]
    changes: tuple[str, ...]  # each constant that differs from the game as reported
    wagers: Mapping[str, WagerAnalysis]
    differing: tuple[str, ...]  # the wagers whose results differ from those reported, or that only this one offers
    refusal: str  # why it could not be computed; "" if it was

    @property
    def label(self) -> str:
        return f"variant `{self.name}`" if self.kind == "variant" else self.name


def variations(study: Study, reported: Analysis, ids: Sequence[str] | None) -> tuple[Variation, ...]:
    """The game as reported, every variant, and each listed option value that none of those comes to."""
    own = study.variant, tuple(study.settings)
    found = [Variation("reported", "the game as reported", *own, (), reported.wagers, (), "")]
    seen = [_fingerprint(study.constants)]
    candidates = list(_candidates(study))
    for position, (kind, name, variant, settings) in enumerate(candidates):
        constants = constants_under(study.rules, (*variant_settings(study.rules, variant), *settings))
        if kind != "variant" and _fingerprint(constants) in seen:
            continue
        seen.append(_fingerprint(constants))
        changes = tuple(_changes(study, constants))
        try:
            with progress.step(f"variation {name.replace('`', '')}", position, candidates):
                wagers = _analyzed(study.varied(variant=variant, settings=settings, symbolic=()), ids)
        except InputError as error:
            found.append(Variation(kind, name, variant, settings, changes, {}, (), error.diagnostic.message))
            continue
        differing = tuple(id for id, wager in wagers.items() if _results(wager) != _results(reported.wagers.get(id)))
        found.append(Variation(kind, name, variant, settings, changes, wagers, differing, ""))
    return tuple(found)


def _analyzed(study: Study, ids: Sequence[str] | None) -> Mapping[str, WagerAnalysis]:
    """A variation need not offer every wager that was asked for."""
    offered = [id for id, bet in study.bets.items() if ids is None or id in ids or bet.wager.id in ids]
    return analyze(study, offered).wagers if offered else {}


def _candidates(study: Study) -> Iterator[tuple[str, str, str | None, tuple[Setting, ...]]]:
    rules, settings, odds = study.rules, tuple(study.settings), pay_names(study.rules)
    for name, own in rules.variants.items():
        # A variant is shown as written, even where a setting of this report would override it.
        names = {setting.name for setting in own}
        yield "variant", name, name, tuple(setting for setting in settings if setting.name not in names)
    yield "default", "the rule set's defaults", None, ()
    for name, option in rules.options.items():
        for value in option.values or ():
            label = f"`{name}` = {constant_in_words(value, as_pay=name in odds)}"
            yield "option", label, study.variant, (*settings, Setting(name, value, option.span, spell(value)))


def _fingerprint(constants: Mapping[str, Constant]) -> dict[str, str]:
    """Spelled out, because `true == 1` in Python."""
    return {name: spell(value) for name, value in constants.items()}


def _changes(study: Study, constants: Mapping[str, Constant]) -> Iterator[str]:
    odds = pay_names(study.rules)

    def differences(path: str, old: Constant, new: Constant, as_pay: bool) -> Iterator[str]:
        if isinstance(old, Mapping) and isinstance(new, Mapping) and old.keys() == new.keys():
            for key in new:
                yield from differences(f"{path}.{spell(key)}", old[key], new[key], as_pay)
        elif spell(old) != spell(new):
            yield f"`{path}` = {constant_in_words(new, as_pay=as_pay)}"

    for name, value in constants.items():
        yield from differences(name, study.constants[name], value, name in odds)


def _results(wager: WagerAnalysis | None) -> object:
    if wager is None:
        return None
    figures = (wager.house_edge, wager.element_of_risk, wager.variance, wager.hit_frequency, wager.expected_length)
    return [figure.value for figure in figures]
