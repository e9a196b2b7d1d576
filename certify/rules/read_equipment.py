"""Reads the `equipment` section."""

from __future__ import annotations

import re

from certify.diagnostics import InputError, Span
from certify.rules import fields, syntax
from certify.rules.document import Items, Node, Scalar
from certify.rules.fields import Fields
from certify.rules.model import CardName, Deck, Die, Equipment, Label, Urn, Wheel
from certify.rules.vocabulary import INFINITE, JOKER, RANKS, SUIT_SIGNS, SUITS

_DECK_KEYS = ("values", "without", "remove", "jokers", "wild", "bug")
_KINDS = ("sides", "faces", "slots", "decks", "urn")
_SUIT_BY_MARK = {mark: suit for suit, sign in zip(SUITS, SUIT_SIGNS, strict=True) for mark in (suit[0].upper(), sign)}


def read_equipment(key: Scalar, node: Node) -> Equipment:
    entry = Fields(node, f"equipment `{key.text}`", (*_KINDS, "weights", *_DECK_KEYS), key.span)
    kind = entry.one(*_KINDS)
    entry.only_with("weights", kind in ("sides", "faces"), "with `sides` or `faces`")
    for deck_key in _DECK_KEYS:
        entry.only_with(deck_key, kind == "decks", "with `decks`")
    if kind == "slots":
        return Wheel(key.span, _counted_labels(entry[kind]))
    if kind == "urn":
        return Urn(key.span, _counted_labels(entry[kind]))
    if kind == "decks":
        return _deck(entry)
    return Die(
        key.span,
        sides=entry.maybe("sides", fields.expression),
        faces=entry.read("faces", lambda faces: tuple(map(fields.label, fields.items(faces))), ()),
        weights=entry.maybe("weights", lambda weights: tuple(map(fields.amount, fields.items(weights)))),
    )


def _counted_labels(node: Node) -> tuple[tuple[Label, syntax.Expression], ...]:
    if isinstance(node, Items):
        return tuple((fields.label(item), syntax.Number(item.span, 1)) for item in fields.items(node))
    return tuple((label, fields.expression(count)) for label, count in fields.keyed(node))


def _deck(entry: Fields) -> Deck:
    decks = entry["decks"]
    infinite = isinstance(decks, Scalar) and decks.text.lower() == INFINITE
    remove = entry.read("remove", _by_card, ())
    for card, count in remove:
        if card.suit is None and card.rank != JOKER:
            hint = "name a suit too, as in `5H`; `without` strips a whole rank"
            raise InputError("bad-card", "`remove` takes single cards", count.span, hint)
    return Deck(
        entry.span,
        decks=syntax.Word(decks.span, INFINITE) if infinite else fields.expression(decks),
        jokers=entry.maybe("jokers", fields.expression),
        values=entry.read("values", _by_card, ()),
        without=entry.read("without", _cards, ()),
        remove=remove,
        wild=entry.read("wild", _cards, ()),
        bug=entry.read("bug", _cards, ()),
    )


def _cards(node: Node) -> tuple[CardName, ...]:
    return tuple(read_card(fields.text(item), item.span) for item in fields.one_or_more(node))


def _by_card(node: Node) -> tuple[tuple[CardName, syntax.Expression], ...]:
    found: dict[CardName, syntax.Expression] = {}
    for key, value in fields.pairs(node):
        card = read_card(key.text, key.span)
        if card in found:
            raise InputError(
                "repeated-key", f"`{key.text}` names the same card as an earlier key", key.span, "keep one"
            )
        found[card] = fields.amount(value)
    return tuple(found.items())


def read_card(text: str, span: Span | None) -> CardName:
    if text.lower() == JOKER:
        return CardName(JOKER, None)
    found = re.fullmatch(rf"(1[0-4]|[2-9TJQKA])([CDHS{SUIT_SIGNS}])?", text.upper())
    if not found:
        hint = "ranks are 2 to 9, T, J, Q, K and A; add C, D, H or S for one suit, as in `QH`; or write `joker`"
        raise InputError("bad-card", f"`{text}` is not a card or a rank", span, hint)
    rank = int(found[1]) if found[1].isdigit() else RANKS.index(found[1]) + 2
    return CardName(rank, _SUIT_BY_MARK.get(found[2]))
