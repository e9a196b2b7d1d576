"""How each option and table cell is written, and where. The rule set itself keeps only their values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from certify.analysis.study import Study
from certify.rules.document import Entries, Node, Scalar, read_document
from certify.rules.model import Label, RuleSet
from certify.rules.settings import constants_under, locate, variant_settings
from certify.rules.spelling import read_key

Path: TypeAlias = tuple[Label, ...]  # an option or a table, then each key


class Written:
    def __init__(self, rules: RuleSet) -> None:
        self.rules = rules
        self.documents = [read_document(source) for source in reversed(rules.files)]
        self.defaults: dict[Path, Scalar] = {(n,): Scalar(o.written, o.span) for n, o in rules.options.items()}
        for tables in self._nodes("tables"):
            self.defaults |= _scalars(tables, ())

    def _nodes(self, *keys: str) -> list[Node]:
        """What stands under these keys in each file, the one that is extended first."""
        nodes = self.documents
        for depth, key in enumerate(keys):
            pairs = (pair for node in nodes if isinstance(node, Entries) for pair in node.entries)
            nodes = [value for name, value in pairs if (name.text if depth else name.text.lower()) == key]
        return nodes

    def under(self, study: Study) -> dict[Path, Scalar]:
        cells = dict(self.defaults)
        own = variant_settings(self.rules, study.variant)
        settings = (*own, *study.settings)
        for place, setting in enumerate(settings):
            path = tuple(locate(constants_under(self.rules, settings[:place]), setting.name, setting.span))
            cells = {other: scalar for other, scalar in cells.items() if other[: len(path)] != path}
            cells[path] = Scalar(setting.written, setting.span)
            for node in self._nodes("variants", study.variant or "", setting.name) if setting in own else ():
                cells |= _scalars(node, path)
        return cells


def _scalars(node: Node, path: Path) -> Iterator[tuple[Path, Scalar]]:
    if isinstance(node, Scalar):
        yield path, node
    elif isinstance(node, Entries):
        for key, value in node.entries:
            yield from _scalars(value, (*path, read_key(key.text, key.span) if path else key.text))
