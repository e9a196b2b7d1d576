"""Reads the `claims` section: published figures, as printed."""

from __future__ import annotations

from certify.diagnostics import InputError
from certify.rules import fields
from certify.rules.document import Node, Scalar
from certify.rules.fields import Fields
from certify.rules.model import Claim, ClaimKind
from certify.rules.settings import read_settings

_KINDS: dict[str, ClaimKind] = {
    "figure": "figure",
    "probability": "probability",
    "mean": "mean",
    "ways": "ways",
    "length": "length",
    "length_at_least": "length_at_least",
    "formula": "formula",
}
_SETUP = ("ruleset", "variant", "set", "strategy", "wager", "start", "given", "if")


def read_claim(key: Scalar, node: Node, source: str) -> Claim:
    entry = Fields(node, f"claim `{key.text}`", ("about", "source", "printed", *_KINDS, *_SETUP), key.span)
    kind = _KINDS[entry.one(*_KINDS)]
    for setup in _SETUP:
        entry.only_with(setup, kind != "formula", "on the claims that the formula names")
    for own_start in ("start", "given"):
        entry.only_with(own_start, "wager" not in entry, "on a claim without `wager`")
    entry.only_with("wager", kind != "ways", "on other claims; `ways` takes `start`")
    entry.only_with("if", kind in ("probability", "mean", "length"), "with `probability`, `mean` or `length: mean`")
    named = kind in ("figure", "length")
    claim = Claim(
        id=fields.identifier(key),
        span=key.span,
        about=entry.read("about", fields.text, key.text.replace("_", " ")),
        source=entry.read("source", fields.text, source),
        printed=entry.read("printed", fields.mentions, ()),
        kind=kind,
        expression=None if named else fields.expression(entry[kind]),
        figure=fields.mention(entry[kind]) if named else None,
        condition=entry.maybe("if", fields.expression),
        ruleset=entry.maybe("ruleset", fields.mention),
        variant=entry.maybe("variant", fields.mention),
        settings=entry.read("set", read_settings, ()),
        strategy=entry.maybe("strategy", fields.mention),
        wager=fields.mention(entry["wager"]) if kind == "figure" else entry.maybe("wager", fields.mention),
        start=entry.maybe("start", fields.mention),
        given=entry.read("given", fields.assignments, ()),
    )
    if claim.printed and not claim.source:
        hint = "add `source` to the claim or to the rule set"
        raise InputError("missing-key", f"claim `{key.text}` does not say where it was printed", key.span, hint)
    return claim
