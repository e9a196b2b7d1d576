"""An envy bonus as a wager of its own, so that every engine and cross-check can work it out.

Another player's hand is dealt and played as the player's own is. So the mean of what one of them brings is that of a
bonus on the player's own hand, and means add up, whatever the hands have to do with one another.
"""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache
from types import MappingProxyType

from certify.diagnostics import InputError
from certify.rules import syntax
from certify.rules.model import ITSELF, Mention, Money, Part, PayRule, RuleSet, Wager


def envy_id(id: str) -> str:
    return f"{id} (envy)"


@lru_cache(maxsize=8)
def with_envy_as_wagers(rules: RuleSet) -> RuleSet:
    """Each is a stake of 1 that is always returned, and the bonus for one other player's hand."""
    wagers = dict(rules.wagers)
    for wager in rules.wagers.values():
        if wager.envy:
            envy = _as_a_wager(wager, wager.envy.part)
            if (taken := wagers.setdefault(envy.id, envy)) != envy:
                raise InputError("repeated-key", f"`{envy.id}` is the name of an envy bonus", taken.span, "rename it")
    return rules if len(wagers) == len(rules.wagers) else replace(rules, wagers=MappingProxyType(wagers))


def _as_a_wager(wager: Wager, bonus: Part) -> Wager:
    span, aim = bonus.span, wager.played_for
    returned = PayRule("otherwise", None, None, syntax.Number(span, 0), span)
    return wager._replace(
        id=envy_id(wager.id),
        title=f"{wager.title or wager.id}: envy from one other player",
        parts=(Part("stake", "stake", syntax.Number(span, 1), (returned,), False, span), bonus),
        basis=None,
        played_for=aim if aim and aim.name != ITSELF else Mention(wager.id, span),
        money=Money(bet=wager.money.bet, chip=wager.money.chip),
        envy=None,
    )
