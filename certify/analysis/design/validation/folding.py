"""Folds observations into findings, so that one cause is one finding however many variations and wagers show it."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction

from certify.analysis.design.validation.findings import (
    GRAVEST_FIRST,
    PLAYER_ADVANTAGE,
    Finding,
    Observation,
    Place,
    percent,
)
from certify.analysis.design.validation.variations import Variation
from certify.analysis.playing.description.wording import listing
from certify.analysis.wagers.families import joint_title

_MOST_NAMED = 4


def fold(observed: Iterable[tuple[Observation, str | None]], variations: Sequence[Variation]) -> tuple[Finding, ...]:
    """Each observation comes with the reason that acknowledges it, if any. Findings come gravest first."""
    by_cause: dict[tuple[Hashable, str | None], list[Observation]] = {}
    for each, reason in observed:
        cause = (each.code, each.cause, each.span, tuple(bet.id for bet in each.bets))
        by_cause.setdefault((cause, reason), []).append(each)
    by_family: dict[tuple[Hashable, str | None], list[_Held]] = {}
    for (_, reason), observations in by_cause.items():
        for held in _by_origin(observations):
            first = held.origins[0]
            alike = (first.code, first.says, first.detail, first.span, held.names, held.worst())
            by_family.setdefault(((alike, first.subject if len(first.bets) != 1 else ""), reason), []).append(held)
    found = [_finding(members, reason, variations) for (_, reason), members in by_family.items()]
    return tuple(sorted(found, key=lambda finding: (GRAVEST_FIRST.index(finding.code), finding.reason is not None)))


class _Held:
    """The variations with fewest changes that show one thing, and the variations that only add changes to those."""

    def __init__(self) -> None:
        self.origins: list[Observation] = []
        self.all: list[Observation] = []

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(each.variation.name for each in self.all if each.variation)

    def worst(self) -> str:
        if self.origins[0].code != PLAYER_ADVANTAGE:
            return ""
        edges = [
            (each.figure.value or Fraction(0), each.variation) for each in self.all if each.figure and each.variation
        ]
        edge, variation = min(edges, key=lambda pair: pair[0])
        return (
            f" The player's advantage rises to {percent(-edge)} under {variation.label}." if edge < edges[0][0] else ""
        )


def _changes(observation: Observation) -> frozenset[str]:
    return frozenset(observation.variation.changes if observation.variation else ())


def _by_origin(observations: list[Observation]) -> Iterable[_Held]:
    groups: dict[Hashable, _Held] = {}
    origins: list[tuple[frozenset[str], _Held]] = []
    for each in sorted(observations, key=lambda each: len(_changes(each))):
        changes = _changes(each)
        held = next((held for fewer, held in origins if fewer <= changes), None)
        if held is None:
            held = groups.setdefault((each.says, each.detail), _Held())
            held.origins.append(each)
            origins.append((changes, held))
        held.all.append(each)
    return groups.values()


def _finding(members: list[_Held], reason: str | None, variations: Sequence[Variation]) -> Finding:
    held, first = members[0], members[0].origins[0]
    subject = joint_title([member.origins[0].subject for member in members])
    says = first.say if len(members) > 1 and first.say else first.says
    origins = [each.variation for each in held.origins if each.variation and each.variation.kind != "reported"]
    detail = first.detail
    if len(origins) == 1 and origins[0].variant and origins[0].kind != "option" and origins[0].changes:
        detail += f" What differs there: {_some(origins[0].changes)}."
    wagers = tuple(dict.fromkeys(bet.id for member in members for bet in member.origins[0].bets))
    return Finding(
        code=first.code,
        headline=f"{subject} {says}".strip() + (f" under {_some([v.label for v in origins])}" if origins else ""),
        detail=detail + held.worst(),
        place=Place(first.span.source.name, first.span.line, first.span.column) if first.span else None,
        wagers=wagers,
        variations=held.names,
        extent="".join(_extent(held, [v for v in variations if all(id in v.wagers for id in wagers)])),
        figure=first.figure,
        reason=reason,
    )


def _extent(held: _Held, offering: Sequence[Variation]) -> Iterator[str]:
    names = set(held.names)
    within, without = ([v.label for v in offering if (v.name in names) is wanted] for wanted in (True, False))
    in_headline = len(held.all) == len(held.origins) <= 2 and all(map(_changes, held.origins))
    if len(offering) < 2 or not within or in_headline:
        return
    if not without:
        yield f"It holds under each of the {len(offering)} variations checked."
        return
    yield f"It holds under {len(within)} of the {len(offering)} variations checked"
    yield f": all but {_some(without)}." if len(without) < len(within) else f": {_some(within)}."


def _some(names: Sequence[str]) -> str:
    compound = any(" and " in name for name in names)
    most = 2 if compound else _MOST_NAMED
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return "; and ".join(names) if compound else listing(names)
