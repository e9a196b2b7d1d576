"""Today's private records under the names by which 0.1.0's templates know them. Public records go as they are."""

from __future__ import annotations

from types import SimpleNamespace as Facts

from certify.analysis.playing.description.rulebook import PhaseRule, Rulebook, TableText
from certify.analysis.submission.dossier.assembly import Dossier, Exhibit, Family
from certify.analysis.table.horizons.risk import Risk

__all__ = ["Facts", "facts_of"]


def facts_of(dossier: Dossier) -> Facts:
    families = list(map(_family, dossier.families))
    return Facts(
        title=dossier.title,
        version=dossier.version,
        source=dossier.source,
        author=dossier.author,
        date=dossier.date,
        program_version=dossier.program_version,
        files=dossier.files,
        rules=dossier.rules,
        assumptions=dossier.assumptions,
        rulebook=_rulebook(dossier.rulebook),
        analysis=dossier.analysis,
        left_out=dossier.left_out,
        families=families,
        exhibits=[exhibit for family in families for exhibit in family.exhibits],
        risks=list(map(_risk, dossier.risks)),
        sensitivity=dossier.sensitivity,
        playbook=dossier.playbook,
        glossary=dossier.glossary,
        variations=[
            Facts(name=v.name, changes=v.changes, wagers=v.wagers, differing=v.differing, refusal=v.refusal)
            for v in dossier.variations
        ],
        change_in_edge=dossier.change_in_edge,
        coverage=dossier.coverage,
        not_checked=dossier.not_checked,
        findings=dossier.findings,
        claims=dossier.claims,
        cross_checks=[Facts(name=each.name, detail=each.detail, result=each.result) for each in dossier.cross_checks],
        profiles=dossier.profiles,
        simulation=dossier.simulation,
        split_rule=dossier.split_rule,
        removal=dossier.removal,
    )


def _family(family: Family) -> Facts:
    rounds = [
        Facts(
            result=each.result,
            steps=[Facts(phase=s.phase, action=s.action, name=s.name, value=s.value) for s in each.steps],
            outcome=each.outcome,
            settled=each.settled,
            net=each.net,
        )
        for each in family.rounds
    ]
    exhibits = tuple(map(_exhibit, family.exhibits))
    return Facts(title=family.title, about=family.about, featured=family.featured, exhibits=exhibits, rounds=rounds)


def _exhibit(exhibit: Exhibit) -> Facts:
    return Facts(
        title=exhibit.title,
        titles=exhibit.titles,
        wager=exhibit.wager,
        deviation=exhibit.deviation,
        length_deviation=exhibit.length_deviation,
        volatility=exhibit.volatility,
        hands=exhibit.hands,
        drawn=exhibit,  # for its formulas
    )


def _risk(risk: Risk) -> Facts:
    sittings = [Facts(names=each.names, wager=each.wager, pace=each.pace, match=each.match) for each in risk.sittings]
    return Facts(wager=risk.wager, level=risk.level, bet=risk.bet, horizons=risk.horizons, sittings=sittings)


def _rulebook(book: Rulebook) -> Facts:
    wagers = [
        Facts(
            title=each.title, terms=each.terms, parts=tuple(Facts(heading=p.heading, pays=p.pays) for p in each.parts)
        )
        for each in book.wagers
    ]
    return Facts(
        equipment=book.equipment,
        options=_grid(book.options),
        phases=list(map(_phase, book.phases)),
        tables=list(map(_grid, book.tables)),
        definitions=book.definitions,
        strategies=book.strategies,
        wagers=wagers,
    )


def _grid(grid: TableText) -> Facts:
    return Facts(name=grid.name, header=grid.header, rows=grid.rows)


def _phase(phase: PhaseRule) -> Facts:
    return Facts(
        name=phase.name,
        about=phase.about,
        steps=phase.steps,
        plays=phase.plays,
        until=phase.until,
        chooses=phase.chooses,
        match_first=phase.match_first,
        exits=[Facts(condition=way.condition, lets=way.lets, target=way.target, ends=way.ends) for way in phase.exits],
    )
