"""Reads the `rankings` section. Each entry becomes a definition with one argument."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, get_args

from certify.diagnostics import InputError, nearest
from certify.rules import fields, syntax
from certify.rules.document import Node, Scalar
from certify.rules.fields import Fields
from certify.rules.hand_kinds import ACE, BUILT_IN_RANKINGS, EVERY_RANK, AceLow, HandKind, RankingRules, usual_kinds
from certify.rules.model import Definition
from certify.rules.vocabulary import RANKS
from certify.typography import typed

T = TypeVar("T")

_MOST_CARDS, _MOST_KINDS = 9, 60  # so that a hand's strength fits 64 bits
_KEYS = ("like", "cards", "kinds", "ace_low", "lowest_rank", "wild_in_flush")
_KIND_KEYS = ("name", "is", "alike", "run", "suited", "top", "at_least", "natural", "wilds", "kickers")
_ACE_LOW: dict[str, AceLow] = {each: each for each in get_args(AceLow)}
_WILD_IN_FLUSH = {"highest missing rank": False, "ace": True}
_RANKS = {"10": 10, **{sign: rank for rank, sign in enumerate(RANKS.lower(), 2)}}
_RANKS |= {str(rank): rank for rank in EVERY_RANK}


def read_rankings(pairs: fields.Pairs) -> dict[str, Definition]:
    known, found = dict(BUILT_IN_RANKINGS), {}
    for key, node in pairs:
        name = fields.identifier(key)
        known[name] = _ranking(key, node, known)
        body = syntax.Ranked(key.span, syntax.RANKED, (syntax.Name(key.span, "cards"),), known[name])
        found[name] = Definition(("cards",), body, key.span)
    return found


def _ranking(key: Scalar, node: Node, known: Mapping[str, RankingRules]) -> RankingRules:
    entry = Fields(node, f"ranking `{key.text}`", _KEYS, key.span)
    base = entry.maybe("like", partial(_one_of, known))
    entry.only_with("cards", not base or "kinds" in entry, "beside `kinds`")
    size = base.size if base and "cards" not in entry else _count(1, _MOST_CARDS)(entry["cards"])
    kinds = base.kinds if base and "kinds" not in entry else _kinds(entry["kinds"], size)
    base = base or RankingRules(key.text, size, kinds)
    return RankingRules(
        name=key.text,
        size=size,
        kinds=kinds,
        ace_low=entry.read("ace_low", partial(_one_of, _ACE_LOW), base.ace_low),
        lowest_rank=entry.read("lowest_rank", _rank, base.lowest_rank),
        wild_ace_in_flush=entry.read("wild_in_flush", partial(_one_of, _WILD_IN_FLUSH), base.wild_ace_in_flush),
    )


def _kinds(node: Node, size: int) -> tuple[HandKind, ...]:
    nodes = fields.items(node)
    if len(nodes) > _MOST_KINDS:
        raise InputError("bad-value", f"a ranking has at most {_MOST_KINDS} kinds", node.span, "join some")
    kinds: list[HandKind] = []
    for each in nodes:
        kind = _one_of(usual_kinds(size), each) if isinstance(each, Scalar) else _kind(each, size)
        if kind.cards > size:
            message = f"`{kind.name}` takes {kind.cards} cards, and a hand has {size}"
            raise InputError("bad-value", message, each.span, "leave it out, or raise `cards`")
        for better in kinds:
            if better.name == kind.name:
                raise InputError("repeated-key", f"`{kind.name}` comes twice", each.span, "keep one")
            if _includes(better, kind):
                message = f"no hand is `{kind.name}`: its cards always hold `{better.name}`, which ranks higher"
                raise InputError("bad-value", message, each.span, "list the kinds best first")
        kinds.append(kind)
    if not kinds[-1].always_held:
        message = f"cards that do not hold `{kinds[-1].name}` would make no hand"
        raise InputError("gap", message, nodes[-1].span, "end the list with `high card`")
    return tuple(kinds)


def _includes(wide: HandKind, narrow: HandKind) -> bool:
    """Whether cards that hold `narrow` surely hold `wide`."""
    sets = len(wide.alike) <= len(narrow.alike) and all(map(int.__le__, wide.alike, narrow.alike))
    same_top = (wide.alike, wide.run) == (narrow.alike, narrow.run) and {*narrow.tops} <= {*wide.tops}
    # A wild card may double a rank in a set, and not in a flush.
    suits = wide.suited <= narrow.suited and not (wide.suited > 1 and narrow.alike and not wide.alike)
    cards = sets and suits and wide.run <= narrow.run and (wide.tops == EVERY_RANK or same_top)
    return cards and wide.natural <= narrow.natural and wide.wilds <= narrow.wilds


def _kind(node: Node, size: int) -> HandKind:
    entry, usual = Fields(node, "a kind of hand", _KIND_KEYS), usual_kinds(size)
    name = fields.label(entry["name"])
    if not isinstance(name, str):
        raise fields.misplaced(entry["name"], "a word", "name it as a pay table would, such as `four-card flush`")
    shaped = entry.at_most_one("is", "alike", "run")
    kind = entry.read("is", partial(_one_of, usual), HandKind(name))
    if not shaped and "suited" not in entry:
        kind = usual.get(name, kind)
    sets = entry.read("alike", lambda sizes: map(_count(2, size), fields.one_or_more(sizes)), kind.alike)
    kind = kind._replace(
        name=name,
        alike=tuple(sorted(sets, reverse=True)),
        run=entry.read("run", _count(2, size), kind.run),
        natural=entry.read("natural", fields.true_or_false, False),
        wilds=entry.read("wilds", _count(1, size, "for none, write `natural: true`"), 0),
        kickers=entry.maybe("kickers", _count(0, size)),
    )
    patterned = bool(kind.alike or kind.run)
    if "suited" in entry:
        whole = kind.cards if patterned else size
        suited = whole if fields.label(entry["suited"]) is True else _count(1, size)(entry["suited"])
        if patterned and suited != whole:
            message = f"`{name}` takes {whole} cards, so that many are suited or none"
            raise InputError("bad-value", message, entry["suited"].span, "write `suited: true`")
        kind = kind._replace(suited=suited)
    entry.only_with("kickers", not kind.suited, "on a kind that is not suited: only its own cards break a tie")
    entry.only_with("top", patterned, "beside `alike` or `run`; here write `at_least`, and list higher kinds first")
    if entry.at_most_one("top", "at_least") == "top":
        tops = set(map(_rank, fields.one_or_more(entry["top"])))
    else:
        tops = set(range(entry.read("at_least", _rank, 2), ACE + 1))
    if tops.isdisjoint(kind.tops):
        raise InputError("bad-value", f"no rank can be the top of `{name}`", node.span, "name a rank that it can have")
    return kind._replace(tops=tuple(rank for rank in kind.tops if rank in tops))


def _count(least: int, most: int, hint: str = "a ranking is fixed: it cannot read an option") -> Callable[[Node], int]:
    def read(node: Node) -> int:
        value = fields.label(node)
        if type(value) is not int or not least <= value <= most:
            advice = "write one of those" if type(value) is int and value else hint
            raise fields.misplaced(node, f"a whole number from {least} to {most}", advice)
        return value

    return read


def _rank(node: Node) -> int:
    if (text := typed(fields.scalar(node, "a rank").text).lower()) not in _RANKS:
        raise fields.misplaced(node, "a rank", "write 2 to 9, T, J, Q, K or A")
    return _RANKS[text]


def _one_of(known: Mapping[str, T], node: Node) -> T:
    text = typed(fields.text(node))
    for spelling in (text, text.lower()):
        if spelling in known:
            return known[spelling]
    raise InputError("bad-value", f"`{text}` is not known here", node.span, nearest(text, known))
