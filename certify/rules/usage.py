"""What the wagers of a rule set can read, going by the text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from certify.rules import outline, syntax
from certify.rules.definitions import written_out
from certify.rules.model import CellPath, Chance, Constant, Phase, RuleSet
from certify.rules.settings import words_in
from certify.rules.syntax import Expression
from certify.rules.vocabulary import COLORS, JOKER, POKER_KINDS, SUITS

_Keys = tuple[Constant, ...] | None  # that one pair of brackets may hold; None where play decides


class Usage:
    """It errs towards "read". With `claims`, what only a published figure needs counts too."""

    def __init__(self, rules: RuleSet, *, claims: bool) -> None:
        self.rules = rules
        self.phases: set[str] = set()
        self.equipment: set[str] = set()
        self.definitions: set[str] = set()
        self._look_ups: dict[str, set[tuple[_Keys, ...]]] = {}
        self._words = {*words_in(tuple(outline.labels(rules))), *SUITS, *COLORS, *POKER_KINDS, JOKER}
        settings = (setting.value for variant in rules.variants.values() for setting in variant)
        options = (value for option in rules.options.values() for value in (option.default, *(option.values or ())))
        self._words.update(word for each in chain(settings, options, rules.tables.values()) for word in _held(each))
        self._assigned = {name for phase in rules.phases.values() for name in phase.assigned()}
        self._done: set[tuple[int, object]] = set()
        for wager in rules.wagers.values():
            # A `for` name hides an option, and is the key itself unless play sets it again.
            family = {name: values for name, values in wager.each if not any(isinstance(v, Mapping) for v in values)}
            changed = self._assigned | {name for name, _ in wager.given}
            known = {name: None if name in changed else family.get(name) for name, _ in wager.each}
            self._read([*outline.wager_expressions(wager), *self._played(rules.phases_from(wager.start.name))], known)
        self._read((choice for strategy in rules.strategies.values() for _, choice in strategy), {})
        for claim in (each for each in rules.claims.values() if claims and each.kind != "formula" and not each.ruleset):
            start = claim.start.name if claim.start else rules.first_phase
            stated = filter(None, (claim.expression, claim.condition, *(value for _, value in claim.given)))
            self._read([*stated, *self._played([] if claim.wager else rules.phases_from(start))], {})

    def reads(self, path: CellPath) -> bool:
        """Of an option, a table or a cell. Play can give a key that is a word only if the rule set has that word."""
        return any(
            all(
                (not isinstance(key, str) or key in self._words) if keys is None else key in keys
                for key, keys in zip(path[1:], look_up, strict=False)
            )
            for look_up in self._look_ups.get(str(path[0]), ())
        )

    def _played(self, phases: list[Phase]) -> Iterator[Expression]:
        for phase in phases:
            self.phases.add(phase.name)
            yield from outline.phase_expressions(phase)
            for draw in phase.action.draws if isinstance(phase.action, Chance) else ():
                self.equipment.add(draw.equipment)
                yield from outline.equipment_expressions(self.rules.equipment[draw.equipment])

    def _read(self, expressions: Iterable[Expression], known: Mapping[str, _Keys]) -> None:
        for expression in expressions:
            if (mark := (id(expression), tuple(known.items()))) not in self._done:
                self._done.add(mark)
                self._note_definitions(expression)
                self._note(written_out(expression, self.rules.definitions), known)

    def _note_definitions(self, expression: Expression) -> None:
        called = {node.operator for node in syntax.walk(expression) if isinstance(node, syntax.Call)}
        for name in (syntax.free_names(expression) | called) & self.rules.definitions.keys():
            if name not in self.definitions:
                self.definitions.add(name)
                self._note_definitions(self.rules.definitions[name].body)

    def _note(self, node: Expression, known: Mapping[str, _Keys], keys: tuple[_Keys, ...] = ()) -> None:
        """`keys` are those that are looked up in the node's value."""
        if isinstance(node, syntax.Name) and node.name not in known:
            self._look_ups.setdefault(node.name, set()).add(keys)
        elif isinstance(node, syntax.Word):
            self._words.add(node.text)
        elif isinstance(node, syntax.Ranked):
            self._words.update(node.ranking.names)
            self._note(node.operands[0], known)
        elif isinstance(node, syntax.Index) or (isinstance(node, syntax.Comparison) and node.operator.endswith("in")):
            table, key = node.operands if isinstance(node, syntax.Index) else node.operands[::-1]
            self._note(key, known)
            self._note(table, known, (_keys(key, known), *keys))
        else:
            for child in syntax.children(node):
                self._note(child, known)


def _keys(key: Expression, known: Mapping[str, _Keys]) -> _Keys:
    if isinstance(key, syntax.Number):
        return (key.value,)
    if isinstance(key, syntax.Word):
        return (key.text,)
    values = known.get(key.name) if isinstance(key, syntax.Name) else None
    return None if values and any(isinstance(each, tuple) for each in values) else values  # a pool of one is its item


def _held(value: Constant) -> Iterator[str]:
    """The words in it, other than its keys."""
    return (w for each in value.values() for w in _held(each)) if isinstance(value, Mapping) else words_in(value)
