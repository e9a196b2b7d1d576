"""Sorts the ends of play into the few kinds that a wager can tell apart, whatever its options and tables hold.

A fact is a largest piece of the wager's expressions that reads play and no constant: `hand` in `pays[hand]`. Ends with
the same facts settle alike under every pay table, so a new table is evaluated once for each kind and not for each end.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence

from certify.engines.engine import Plan
from certify.evaluate.compiler import Compiler, Slot
from certify.evaluate.values import Table, Value
from certify.play.state import attempt
from certify.rules import outline, syntax
from certify.rules.model import OUTCOME, Part, PayRule
from certify.rules.syntax import Expression


class Endings:
    """`parts` read facts, by `slots`, in place of play. `kinds` has the ends at which each row of facts holds."""

    def __init__(self, plan: Plan, parts: Sequence[Part], constants: Collection[str]) -> None:
        self.plan, self._constants = plan, frozenset(constants)
        self._facts: dict[Expression, str] = {}
        for rule in (rule for part in parts for rule in part.pays if rule.outcome is not None):
            self._facts[syntax.Name(rule.span, OUTCOME)] = OUTCOME
        self.parts = [outline.rewritten(part, self._over_facts) for part in parts]
        self.slots = {name: slot for slot, name in enumerate(self._facts.values())}
        self.kinds: dict[tuple[Slot, ...], list[int]] = {}
        readers = list(map(Compiler(plan.layout.slots, {}).value, self._facts))
        for end in plan.ends:
            state = plan.state(end)
            self.kinds.setdefault(tuple([attempt(read, state) for read in readers]), []).append(end)
        deciding = [each for part in self.parts for each in (part.amount, *(r.when for r in part.pays)) if each]
        self._deciding = sorted({use for each in deciding for use in _uses(each) if use[0] in self._constants})
        self._paid_on = [[self._slots_read(part, rule) for rule in part.pays] for part in self.parts]
        self._alike: tuple[Hashable, list[int]] | None = None

    def alike(self, constants: Mapping[str, Value]) -> list[int] | None:
        """For each kind, the first that meets the same rules and gives their pays the same facts, if that is known."""
        return self._alike[1] if self._alike and self._alike[0] == self._signature(constants) else None

    def note_rules(self, constants: Mapping[str, Value], met: Sequence[Sequence[int]]) -> None:
        """`met` has, for each kind, the rule that settled each part; below 0 for none."""
        firsts: dict[Hashable, int] = {}
        alike = []
        for kind, (facts, rules) in enumerate(zip(self.kinds, met, strict=True)):
            slots = (slot for part, rule in zip(self._paid_on, rules, strict=True) if rule >= 0 for slot in part[rule])
            alike.append(firsts.setdefault((*rules, *(facts[slot] for slot in slots)), kind))
        self._alike = self._signature(constants), alike

    def _signature(self, constants: Mapping[str, Value]) -> Hashable:
        """All that decides which rule holds."""
        values = ((constants[name], keys_only) for name, keys_only in self._deciding)
        return tuple(frozenset(v.cells) if keys_only and type(v) is Table else v for v, keys_only in values)

    def _slots_read(self, part: Part, rule: PayRule) -> list[int]:
        read = outline.part_expressions(part._replace(pays=(rule._replace(when=None),)))
        return [self.slots[name] for each in read for name in syntax.free_names(each) if name in self.slots]

    def _over_facts(self, node: Expression) -> Expression:
        names = syntax.free_names(node)
        if names <= self._constants:
            return node
        # A look-up stays, since its key names a pay line; a `+` stays, since `==` refuses pools joined by one.
        stays = getattr(node, "operator", "") == "+" or any(isinstance(n, syntax.Index) for n in syntax.walk(node))
        if stays or any(name in self._constants or name.startswith("#") for name in names):
            return syntax.with_children(node, self._over_facts)
        return syntax.Name(node.span, self._facts.setdefault(node, f"@{len(self._facts)}"))


def _uses(node: Expression) -> Iterator[tuple[str, bool]]:
    """Each name read, and whether it is only asked what it holds, as in `hand in pays`."""
    inner = syntax.children(node)
    if isinstance(node, syntax.Name):
        yield node.name, False
    elif getattr(node, "operator", "") in ("in", "not in") and isinstance(inner[1], syntax.Name):
        yield inner[1].name, True
        inner = inner[:1]
    for child in inner:
        yield from _uses(child)
