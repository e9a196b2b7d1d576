"""Reads the `house_ways` section. Each entry becomes a definition with one argument."""

from __future__ import annotations

from certify.diagnostics import InputError
from certify.rules import fields, syntax
from certify.rules.document import Node, Scalar
from certify.rules.fields import Fields
from certify.rules.model import Definition


def read_house_ways(pairs: fields.Pairs) -> dict[str, Definition]:
    return {fields.identifier(key): Definition((syntax.HAND,), _way(key, node), key.span) for key, node in pairs}


def _way(key: Scalar, node: Node) -> syntax.HouseWay:
    entry = Fields(node, f"house way `{key.text}`", ("low", "legal", "prefer", "rules"), key.span)
    nodes = fields.items(entry["rules"])
    rules = tuple(map(_rule, nodes))
    for rule, following in zip(rules, nodes[1:], strict=False):
        if not (rule.when or rule.only):
            hint = "give that one a `when` or an `only`, or move it to the end"
            raise InputError("bad-value", "no hand gets this far: the rule above sets every hand", following.span, hint)
    if rules[-1].when or rules[-1].only:
        hint = "end the list with a rule for every other hand: `{when: otherwise, prefer: ...}`"
        raise InputError("gap", "a hand that no rule applies to could not be set", nodes[-1].span, hint)
    legal, prefer = (entry.maybe(each, fields.expression) for each in ("legal", "prefer"))
    return syntax.HouseWay(key.span, fields.expression(entry["low"]), legal, prefer, rules)


def _rule(node: Node) -> syntax.SettingRule:
    entry = Fields(node, "a rule of a house way", ("name", "when", "only", "prefer"))
    only, prefer = (entry.maybe(each, fields.expression) for each in ("only", "prefer"))
    return syntax.SettingRule(entry.read("name", fields.text, ""), entry.maybe("when", fields.condition), only, prefer)
