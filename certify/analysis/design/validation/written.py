"""How each option and table cell is written under a study's settings, and where."""

from __future__ import annotations

from certify.analysis.wagers.study import Study
from certify.rules import written
from certify.rules.document import Scalar
from certify.rules.model import CellPath
from certify.rules.settings import constants_under, locate, variant_settings


def written_under(study: Study) -> dict[CellPath, Scalar]:
    rules, cells = study.rules, dict(study.rules.written)
    own = variant_settings(rules, study.variant)
    variants = (
        pair for document in reversed(rules.documents) for pair in written.members(document, "variants").items()
    )
    nodes = [pair for key, node in variants if key.text == study.variant for pair in written.members(node).items()]
    settings = (*own, *study.settings)
    for place, setting in enumerate(settings):
        path = tuple(locate(constants_under(rules, settings[:place]), setting.name, setting.span))
        cells = {other: scalar for other, scalar in cells.items() if other[: len(path)] != path}
        cells[path] = Scalar(setting.written, setting.span)
        for node in (node for key, node in nodes if key.text == setting.name and place < len(own)):
            cells |= written.values(node, path)
    return cells
