"""A heading of the strategy tables, as 0.1.0 worded it."""

from __future__ import annotations

from dataclasses import replace

from certify.analysis.playing.strategy.records import Decision, Playbook
from certify.analysis.playing.strategy.situations import REMOVED


def restored(playbook: Playbook) -> Playbook:
    wagers = {id: replace(each, decisions=(*map(_reworded, each.decisions),)) for id, each in playbook.wagers.items()}
    return replace(playbook, wagers=wagers)


def _reworded(decision: Decision) -> Decision:
    def old(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(text.replace(REMOVED, "known to be out of the") for text in texts)

    return replace(decision, columns=old(decision.columns), advice=old(decision.advice))
