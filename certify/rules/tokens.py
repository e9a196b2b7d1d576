"""Cuts an expression into tokens. Odds and percentages are single tokens."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from certify import limits
from certify.diagnostics import InputError, Span
from certify.rules.document import Scalar
from certify.rules.model import Rational
from certify.rules.spelling import ODDS_SIGN, PLAIN, read_number, read_odds, read_word
from certify.typography import typed

KEYWORDS = frozenset({"and", "or", "not", "in", "if", "else", "for"})

_TOKEN = re.compile(
    rf"""(?P<odds>{PLAIN}{ODDS_SIGN}{PLAIN}(?![\w.%])|(?:push|lose|even\s+money)\b)
    |(?P<padded>0[0-9]+(?![\w.]))
    |(?P<number>{PLAIN}%?(?![\w.]))
    |(?P<name>[^\W\d]\w*)
    |(?P<word>'(?:[^']|(?<=\w)'(?=[st]\b))*+'|"[^"]*")
    |(?P<sign>\*\*|//|[=!<>]=|[-+*/%<>()\[\],.×÷≤≥≠])""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGNS = {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}
_HINTS = {
    ";": "separate values with commas, and write a decimal point",
    "=": "compare with `==`",
    "&": "write `and`",
    "|": "write `or`",
    "!": "write `not` or `!=`",
    "^": "write a power as `**`",
    "'": "close the quote",
    '"': "close the quote",
    ":": "odds are two plain numbers; with a name, divide: `n / 2`",
    "{": "write a pool in square brackets; in an expression a `for` name needs no braces",
}


class Token(NamedTuple):
    kind: Literal["number", "name", "word", "sign", "end"]
    text: str
    span: Span
    value: Rational = 0


def tokenize(scalar: Scalar) -> list[Token]:
    text, offsets = typed(scalar.text), scalar.offsets()

    def place(start: int, end: int) -> Span:
        return Span(scalar.span.source, offsets[start], offsets[end - 1] + 1 if end > start else offsets[start])

    whole = read_odds(text, scalar.span)
    if whole is None and "," in text:
        whole = read_number(text, scalar.span)
    tokens = [] if whole is None else [Token("number", text, place(0, len(text)), whole)]
    at = len(text) if tokens else 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        found = _TOKEN.match(text, at)
        if not found:
            stray = re.split(r"[\s()\[\],]", text[at:])[0] if text[at].isdigit() else text[at]
            hint = _HINTS.get(
                stray, "numbers are written 12, 0.95, 19/20 or 95%; leave a space round `%` for a remainder"
            )
            raise InputError("syntax", f"`{stray}` cannot stand in an expression", place(at, at + len(stray)), hint)
        tokens.append(_token(found, place(*found.span())))
        at = found.end()
        limits.TERMS.check(len(tokens) // 2, "this expression is too long", scalar.span)
    return [*tokens, Token("end", "", place(at, at))]


def _token(found: re.Match[str], span: Span) -> Token:
    text, kind = found[0], found.lastgroup
    before, after = found.string[max(0, found.start() - 6) : found.start()], found.string[found.end() : found.end() + 2]
    grouped = kind in ("odds", "padded") and before.endswith(",") and re.match(r"[0-9]{3}(?![0-9])", text)
    if grouped and re.search(r"(?<![\w,.])[1-9][0-9]{0,2},$", before):
        raise InputError("bad-number", "a thousands comma is read only where odds are the whole value", span, "drop it")
    if kind == "odds":
        if text[-1].isdigit() and (re.search("[0-9]/$", before[-2:]) or re.match("/[0-9]", after)):
            raise InputError("bad-number", "odds are two plain numbers", span, "write `1.5 to 1` or `3 to 2`")
        return Token("number", text, span, read_odds(text, span) or 0)
    if kind == "number":
        return Token("number", text, span, read_number(text, span) or 0)
    if kind == "padded":
        return Token("word", text, span)
    if kind == "word":
        return Token("word", read_word(text[1:-1]), span)
    if kind == "name" and text.lower() not in KEYWORDS:
        return Token("name", text, span)
    return Token("sign", _SIGNS.get(text, text.lower()), span)
