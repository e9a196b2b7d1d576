"""What a reader must not miss. Codes are stable; findings come gravest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from certify import numerals
from certify.analysis.corroboration import DISAGREES, CrossCheck
from certify.analysis.families import joint_title
from certify.analysis.figures import Estimate, Figure
from certify.analysis.records import ClaimCheck, WagerAnalysis
from certify.analysis.variations import Variation
from certify.analysis.wording import listing

PLAYER_ADVANTAGE = "player-advantage"
CROSS_CHECK_FAILED = "cross-check-failed"
NOT_COMPUTED = "not-computed"
CLAIM_WRONG = "published-figure-wrong"
NO_EDGE = "no-edge"
CLAIM_ROUNDED_INPUTS = "published-figure-rounded-inputs"
_GRAVEST_FIRST = (PLAYER_ADVANTAGE, CROSS_CHECK_FAILED, NOT_COMPUTED, CLAIM_WRONG, NO_EDGE, CLAIM_ROUNDED_INPUTS)


@dataclass(frozen=True)
class Finding:
    code: str
    headline: str
    detail: str
    wagers: tuple[str, ...] = ()
    variations: tuple[str, ...] = ()  # the names of those in which it holds
    figure: Figure | None = None  # the house edge, or the computed value of a published figure


def find(
    variations: Sequence[Variation], claims: Sequence[ClaimCheck] = (), checks: Sequence[CrossCheck] = ()
) -> tuple[Finding, ...]:
    """`variations` starts with the game as reported."""
    found = [*_edges(variations), *_claims(claims)]
    failed = (check for check in checks if check.result == DISAGREES)
    found += [Finding(CROSS_CHECK_FAILED, "A cross-check failed: do not rely on this report", c.detail) for c in failed]
    found += [
        Finding(NOT_COMPUTED, f"No figures for {v.label}", f"It could not be computed: {v.refusal}.", (), (v.name,))
        for v in variations
        if v.refusal
    ]
    return tuple(sorted(found, key=lambda finding: _GRAVEST_FIRST.index(finding.code)))


def _least(edge: Figure) -> Fraction | None:
    return edge.low if isinstance(edge, Estimate) else edge.value


def _edges(variations: Sequence[Variation]) -> Iterator[Finding]:
    """One finding for each family and edge, however many variations share it."""
    reported = variations[0].wagers
    where: dict[tuple[str, Figure], list[Variation]] = {}
    wagers: dict[str, WagerAnalysis] = {}
    for variation in variations:
        for id, wager in variation.wagers.items():
            edge = wager.house_edge
            repeated = variation is not variations[0] and id in reported and reported[id].house_edge.value == edge.value
            if (least := _least(edge)) is not None and least <= 0 and not repeated:
                where.setdefault((id, edge), []).append(variation)
                wagers.setdefault(id, wager)
    together: dict[object, list[tuple[str, Figure]]] = {}
    for (id, edge), held in where.items():
        together.setdefault((wagers[id].family, edge, tuple(v.name for v in held)), []).append((id, edge))
    for keys in together.values():
        yield _edge_finding([wagers[id] for id, _ in keys], keys[0][1], where[keys[0]], variations)


def _edge_finding(
    wagers: list[WagerAnalysis], edge: Figure, held: list[Variation], variations: Sequence[Variation]
) -> Finding:
    assert edge.value is not None
    title, several = joint_title([wager.title for wager in wagers]), len(wagers) > 1
    ids, names = tuple(wager.id for wager in wagers), tuple(variation.name for variation in held)
    place = "" if held[0].kind == "reported" else f" under {listing([variation.label for variation in held])}"
    changed = f"With {listing(held[0].changes)}, " if len(held) == 1 and held[0].changes else ""
    size = _percent(-edge.value)
    code, headline = PLAYER_ADVANTAGE, f"{title} favour{'' if several else 's'} the player by {size}{place}"
    if isinstance(edge, Estimate):
        headline = f"{title} {'is estimated to' if edge.high < 0 else 'may'} favour the player{place}"
        detail = f"the house edge is estimated to lie from {_percent(edge.low)} to {_percent(edge.high)}."
    elif edge.value == 0:
        code, headline = NO_EDGE, f"{title} {'have' if several else 'has'} no house edge{place}"
        detail = "the house edge is exactly 0: in the long run the house neither wins nor loses on it."
    else:
        exact = numerals.fraction(edge.value).replace("-", "−")
        cost = numerals.significant(-1000 * edge.value, 4)
        detail = f"the house edge is {exact if len(exact) < 40 else 'negative'}: "
        detail += f"the house expects to lose {cost} units for each 1,000 staked."
    detail = changed + detail if changed else detail[0].upper() + detail[1:]
    remedy = _remedy(ids[0], variations) if held[0].kind == "reported" else ""
    return Finding(code, headline, detail + remedy, ids, names, edge)


def _remedy(id: str, variations: Sequence[Variation]) -> str:
    edges = [(v.label, v.wagers[id].house_edge) for v in variations if id in v.wagers]
    cures = [
        f"{'an estimated ' if isinstance(edge, Estimate) else ''}{_percent(edge.value)} under {label}"
        for label, edge in edges
        if edge.value is not None and (_least(edge) or 0) > 0
    ]
    return f" The house has {listing(cures[:4])}." if cures else ""


def _percent(number: Fraction) -> str:
    tiny = 0 < abs(number) < Fraction(1, 10**5)
    return (f"{numerals.significant(100 * number, 2)}%" if tiny else numerals.percent(number)).replace("-", "−")


def _claims(claims: Sequence[ClaimCheck]) -> Iterator[Finding]:
    for claim in claims:
        detail = f"{claim.about or claim.id}: printed as {claim.printed}; the computed figure is {claim.as_printed}."
        if claim.verdict == "wrong":
            yield Finding(CLAIM_WRONG, f"A published figure is wrong: {claim.printed}", detail, figure=claim.computed)
        elif claim.verdict == "rounded_inputs":
            headline = f"A published figure comes from rounded inputs: {claim.printed}"
            detail += f" The cause: {claim.explanation}."
            yield Finding(CLAIM_ROUNDED_INPUTS, headline, detail, figure=claim.computed)
