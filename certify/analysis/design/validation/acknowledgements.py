"""The findings that a rule set acknowledges, and its reasons."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from itertools import product

from certify.analysis.design.validation.findings import (
    BEYOND_EXCUSE,
    GRAVEST_FIRST,
    UNUSED_ACKNOWLEDGEMENT,
    Observation,
)
from certify.analysis.wagers.bets import Bet
from certify.diagnostics import InputError, nearest
from certify.evaluate.values import Value
from certify.rules.model import Acknowledgement, Mention, RuleSet, Wager

_CODES = [code for code in GRAVEST_FIRST if code not in BEYOND_EXCUSE]


class Acknowledgements:
    """Those inherited through `extends` count, but may speak of what has since been removed or mended."""

    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.unused = [each for each in rules.acknowledged if each.finding.span.source == rules.files[0]]
        for each in self.unused:
            _check(each.finding, _CODES, "unknown-finding", "no finding that can be acknowledged has the code")
            for wager in each.wagers:
                _check(wager, _wager_ids(rules), "unknown-wager", "no wager is named")
            for variant in each.variants:
                _check(variant, rules.variants, "unknown-variant", "no variant is named")

    def reason_for(self, observation: Observation) -> str | None:
        matching = acknowledging(self.rules, observation)
        self.unused = [each for each in self.unused if each not in matching]
        return matching[0].reason if matching else None

    def matching_nothing(self, but: Collection[str]) -> Iterator[Observation]:
        for entry in (each for each in self.unused if each.finding.name not in but):
            says = f"The acknowledgement of `{entry.finding.name}` matches no finding"
            detail = "Remove it, or mend its `wager` or `variant`: as it stands it could hide a later mistake."
            yield Observation(UNUSED_ACKNOWLEDGEMENT, says, detail, entry.finding.span)


def acknowledging(rules: RuleSet, observation: Observation) -> list[Acknowledgement]:
    if observation.code in BEYOND_EXCUSE or not rules.acknowledged:
        return []
    wagers = {name for bet in observation.bets for name in (bet.id, bet.wager.id)}
    wagers |= {id for id, wager in rules.wagers.items() if not wagers and wager.span == observation.span}
    variant = observation.variation and observation.variation.variant
    return [
        entry
        for entry in rules.acknowledged
        if entry.finding.name == observation.code
        and (not entry.wagers or any(each.name in wagers for each in entry.wagers))
        and (not entry.variants or any(each.name == variant for each in entry.variants))
    ]


def _check(mention: Mention, known: Collection[str], code: str, message: str) -> None:
    if mention.name not in known:
        raise InputError(code, f"{message} `{mention.name}`", mention.span, nearest(mention.name, known))


def _wager_ids(rules: RuleSet) -> list[str]:
    """Of each family and each of its members, whether or not it is offered."""
    return [*rules.wagers, *(bet.id for wager in rules.wagers.values() for bet in members_of(rules, wager, {}))]


def members_of(rules: RuleSet, wager: Wager, constants: Mapping[str, Value]) -> Iterator[Bet]:
    """Offered or not."""
    names = [name for name, _ in wager.each]
    for values in product(*(values for _, values in wager.each)):
        yield Bet(rules, wager, dict(zip(names, values, strict=True)), constants)
