"""Reads a YAML node as the thing that its place calls for, or says what should stand there."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from types import MappingProxyType
from typing import TypeVar

from certify.diagnostics import InputError, Span, nearest
from certify.rules import syntax
from certify.rules.document import Entries, Items, Node, Scalar
from certify.rules.model import OUTCOME, Assignments, Constant, Label, Mention
from certify.rules.parser import parse_expression
from certify.rules.spelling import NAMED_ODDS, TRUTHS, read_key, read_label, read_word, with_point
from certify.rules.tokens import KEYWORDS
from certify.typography import typed

T = TypeVar("T")
D = TypeVar("D")
Pairs = tuple[tuple[Scalar, Node], ...]


class Fields:
    """A mapping whose keys the format fixes."""

    def __init__(self, node: Node, what: str, allowed: Iterable[str], span: Span | None = None) -> None:
        self.what, self.span = what, span or node.span
        known = list(allowed)
        if not isinstance(node, Entries):
            raise misplaced(node, f"the keys of {what}", f"it may have: {', '.join(known)}")
        self.keys: dict[str, Scalar] = {}
        self.nodes: dict[str, Node] = {}
        for key, value in node.entries:
            name = key.text.lower()
            if name not in known:
                raise InputError("unknown-key", f"{what} has no key `{key.text}`", key.span, nearest(name, known))
            if name in self.keys:
                raise InputError("repeated-key", f"`{name}` comes twice", key.span, "keep one")
            self.keys[name], self.nodes[name] = key, value

    def __contains__(self, key: str) -> bool:
        return key in self.nodes

    def __getitem__(self, key: str) -> Node:
        if key not in self.nodes:
            raise InputError("missing-key", f"{self.what} needs `{key}`", self.span, f"add `{key}: ...`")
        return self.nodes[key]

    def read(self, key: str, reader: Callable[[Node], T], default: D) -> T | D:
        return reader(self.nodes[key]) if key in self.nodes else default

    def maybe(self, key: str, reader: Callable[[Node], T]) -> T | None:
        return reader(self.nodes[key]) if key in self.nodes else None

    def at_most_one(self, *keys: str) -> str | None:
        present = [key for key in self.nodes if key in keys]
        if len(present) > 1:
            message = f"{self.what} has both `{present[0]}` and `{present[1]}`"
            raise InputError("conflicting-keys", message, self.keys[present[1]].span, f"keep one of: {', '.join(keys)}")
        return present[0] if present else None

    def one(self, *keys: str) -> str:
        key = self.at_most_one(*keys)
        if key is None:
            wanted = " or ".join(f"`{k}`" for k in keys)
            raise InputError("missing-key", f"{self.what} needs {wanted}", self.span, f"add `{keys[0]}: ...`")
        return key

    def only_with(self, key: str, applies: bool, place: str) -> None:
        if key in self.nodes and not applies:
            raise InputError("unknown-key", f"`{key}` has no meaning here", self.keys[key].span, f"it goes {place}")

    def match(self, *allowed: str) -> str | None:
        word = text(self["match"]).lower() if "match" in self else None
        if word is not None and word not in allowed:
            message = f"`match` can only be `{'` or `'.join(allowed)}`"
            raise InputError("bad-value", message, self["match"].span, "without `match`, exactly one must hold")
        return word


def misplaced(node: Node, wanted: str, hint: str) -> InputError:
    found = "a list" if isinstance(node, Items) else "a mapping" if isinstance(node, Entries) else f"`{node.text}`"
    return InputError("bad-value", f"expected {wanted}, found {found}", node.span, hint)


def scalar(node: Node, wanted: str = "a single value") -> Scalar:
    if not isinstance(node, Scalar):
        raise misplaced(node, wanted, "put quotes round text that holds `: ` or starts with a bracket")
    return node


def text(node: Node) -> str:
    return scalar(node, "text").text


def pairs(node: Node) -> Pairs:
    if not isinstance(node, Entries):
        raise misplaced(node, "a mapping", "write `name: value`, with a space after the colon")
    return node.entries


def some_pairs(node: Node) -> Pairs:
    if not pairs(node):
        raise InputError("no-value", "this mapping is empty", node.span, "give it at least one entry")
    return pairs(node)


def items(node: Node) -> tuple[Node, ...]:
    if not isinstance(node, Items):
        raise misplaced(node, "a list", "write [a, b], or one `- item` on each line")
    if not node.items:
        raise InputError("no-value", "this list is empty", node.span, "give it at least one item")
    return node.items


def one_or_more(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Items) else (node,)


def mention(node: Node) -> Mention:
    return Mention(scalar(node, "a name").text, node.span)


def mentions(node: Node) -> tuple[Mention, ...]:
    return tuple(map(mention, one_or_more(node)))


def identifier(node: Node) -> str:
    """A name that the file gives to something that expressions read."""
    name = scalar(node, "a name").text
    if not re.fullmatch(r"[^\W\d]\w*", name):
        hint = "use letters, digits and `_`, and start with a letter"
        raise InputError("bad-name", f"`{name}` cannot be a name", node.span, hint)
    if name == OUTCOME or name.lower() in (*KEYWORDS, "otherwise", *TRUTHS, *NAMED_ODDS):
        raise InputError("bad-name", f"`{name}` has a fixed meaning", node.span, "choose another name")
    return name


def key_label(node: Node) -> Label:
    return read_key(scalar(node).text, node.span)


def keyed(node: Node) -> list[tuple[Label, Node]]:
    """Entries by the value of the key, so that `0.5` and `1/2` are one key."""
    found: dict[Label, Node] = {}
    for key, value in pairs(node):
        if key_label(key) in found:
            raise InputError("repeated-key", f"`{key.text}` equals an earlier key", key.span, "keep one")
        found[key_label(key)] = value
    return list(found.items())


def label(node: Node) -> Label:
    return read_label(scalar(node, "a number or a word").text, node.span)


def true_or_false(node: Node) -> bool:
    if not isinstance(value := label(node), bool):
        raise misplaced(node, "`true` or `false`", "write one of those")
    return value


def constant(node: Node) -> Constant:
    if isinstance(node, Entries):
        return MappingProxyType({key: constant(value) for key, value in keyed(node)})
    if isinstance(node, Items):
        for item in node.items:
            if isinstance(item, Entries):
                raise misplaced(item, "a number, a word or a pool", "a pool cannot hold a table; use nested keys")
        return tuple(map(constant, node.items))
    return label(node)


def constants(node: Node) -> tuple[Constant, ...]:
    return tuple(map(constant, items(node)))


def expression(node: Node) -> syntax.Expression:
    if isinstance(node, Items):
        return syntax.PoolOf(node.span, "[]", tuple(map(_pool_item, node.items)))
    return parse_expression(scalar(node, "an expression"))


def amount(node: Node) -> syntax.Expression:
    """An expression in a place where only a number can stand."""
    return expression(as_number(node))


def as_number(node: Node) -> Node:
    return node._replace(text=with_point(node.text)) if isinstance(node, Scalar) else node


def _pool_item(node: Node) -> syntax.Expression:
    # `[sum(a), 'crown']` should mean the same whether YAML or the expression parser sees the quotes.
    single_quoted = typed(node.span.text[:1]) == "'"
    if isinstance(node, Scalar) and single_quoted and re.fullmatch(r"[^\W\d][\w ]*", node.text):
        return syntax.Word(node.span, read_word(node.text))
    return expression(node)


def condition(node: Node) -> syntax.Expression | None:
    """None for `otherwise`."""
    return None if isinstance(node, Scalar) and node.text.lower() == "otherwise" else expression(node)


def assignments(node: Node) -> Assignments:
    return tuple((identifier(key), expression(value)) for key, value in pairs(node))


def check_otherwise(rows: list[tuple[bool, Span]], match_first: bool) -> None:
    """Each row says whether it is `otherwise`."""
    places = [span for otherwise, span in rows if otherwise]
    if len(places) > 1:
        raise InputError("overlap", "`otherwise` comes twice", places[1], "only one can take the rest")
    if places and match_first and not rows[-1][0]:
        raise InputError("bad-value", "with `match`, `otherwise` must come last", places[0], "move it down")
