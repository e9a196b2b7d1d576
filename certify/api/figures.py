"""A game's figures, tree and published claims."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING

from certify.analysis.records import Analysis
from certify.analysis.wagers import edges as wager_figures
from certify.api.arguments import Game, Pays, Settings, names, study_of
from certify.rules import files

if TYPE_CHECKING:
    from certify.analysis.checking.claims.records import ClaimCheck
    from certify.analysis.playing.illustrations import Tree


def bundled() -> list[str]:
    """The names of the games that come with certify."""
    return list(files.bundled())


def analyze(
    game: Game,
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    pays: Pays | None = None,
    symbolic: Sequence[str] = (),
    explain: bool = False,
    scheduler: str | None = None,
) -> Analysis:
    """The figures of each wager, or of those named. Names in `symbolic` are left open, and give formulas."""
    study = study_of(game, variant, settings, strategy, symbolic, pays=pays, wagers=wagers)
    with ExitStack() as stack:
        if scheduler is not None:
            from certify.engines.hands.spreading import on_cluster

            stack.enter_context(on_cluster(scheduler))
        analysis = wager_figures.analyze(study, names(wagers))
    if not explain:
        return analysis
    from certify.analysis.wagers.mechanisms import mechanisms_of

    return replace(analysis, mechanisms=mechanisms_of(study, names(wagers)))


def tree(
    game: Game,
    *,
    wager: str | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    pays: Pays | None = None,
    symbolic: Sequence[str] = (),
) -> Tree:
    """The probability tree of a wager: the first, unless one is named."""
    from certify.analysis.playing.tree import probability_tree

    return probability_tree(study_of(game, variant, settings, strategy, symbolic, pays=pays, wagers=wager), wager)


def check(game: Game) -> tuple[ClaimCheck, ...]:
    """Each published figure that the rule set lists, against the exact one."""
    from certify.analysis.checking.claims.verdicts import check_claims

    return check_claims(study_of(game))
