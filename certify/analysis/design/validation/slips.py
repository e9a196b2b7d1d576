"""Signs, found without a solve, that the game computed is not the one that its author means."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakKeyDictionary

from certify.analysis.design.validation.acknowledgements import acknowledging
from certify.analysis.design.validation.findings import Observation
from certify.analysis.design.validation.raises import raises_as_wagers
from certify.analysis.wagers.study import Study
from certify.cautions import warn
from certify.diagnostics import InputError
from certify.rules.model import RuleSet
from certify.rules.oversights import oversights
from certify.rules.settings import variant_settings

_told: WeakKeyDictionary[RuleSet, set[str]] = WeakKeyDictionary()


def slips(study: Study) -> Iterator[Observation]:
    found = oversights(study.rules, study.settings, variant_settings(study.rules, study.variant))
    yield from (Observation(*each, cause=each.says) for each in found)
    with suppress(InputError):  # it is raised where the wagers are needed
        yield from raises_as_wagers(study)


def warn_of_slips(study: Study) -> None:
    """Once for a rule set that is loaded once, however many studies a command makes of it."""
    told = _told.setdefault(study.rules, set())
    for each in slips(study):
        message = f"{each.says}. {each.detail}"
        if message not in told and not acknowledging(study.rules, each):
            told.add(message)
            warn(each.code, message, each.span if each.span and each.span.source in study.rules.files else None)
