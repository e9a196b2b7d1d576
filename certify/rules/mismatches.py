"""Judges the two sides of a comparison, and refuses what one side holds in vain where that is plainly a slip.

A shape is the set of all that an expression is declared to hold, anywhere in play: words, the numbers of constants,
tables, the rankings of hands, and markers for the other kinds. A pool's shape has its items' too.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from certify.diagnostics import InputError, nearest
from certify.rules import outline, syntax
from certify.rules.hand_kinds import RankingRules
from certify.rules.model import Label, Rational, RuleSet
from certify.rules.settings import spell
from certify.rules.spelling import SWITCHES, read_odds
from certify.rules.syntax import Expression
from certify.rules.vocabulary import COLORS, JOKER, POKER_KINDS, SUITS
from certify.typography import typed

Mark = Enum("Mark", "NUMBER FRACTION TRUTH CARD POOL SINGLE JOINED NESTED OF_CARDS")


class TableShape:
    def __init__(self, cells: Mapping[Label, Shape]) -> None:
        self.cells = cells


Shape: TypeAlias = frozenset[str | Rational | Mark | TableShape | RankingRules]

_SEVERAL_NUMBERS = re.compile(r"[0-9]+(\s*([-+*,\u2013]|\.\.|or|and)\s*[0-9]+)+|[0-9]+\+|[<>]=?\s*[0-9]+")
_RANGE = re.compile(r"([0-9]{1,9})\s*(?:-|to)\s*([0-9]{1,9})")
_RANK_NAME = re.compile(r"[tjqka]|(ten|jack|queen|king|ace|deuce)s?", re.IGNORECASE)
_LIST_THEM = "list each number; in an expression, span(2, 6) is the numbers from 2 to 6"


class Side(NamedTuple):
    node: Expression
    shape: Shape

    @property
    def text(self) -> str:
        return self.node.span.text

    @property
    def words(self) -> set[str]:
        return {atom for atom in self.shape if isinstance(atom, str)}

    @property
    def is_whole_number(self) -> bool:
        return Mark.NUMBER in self.shape and Mark.FRACTION not in self.shape


class Judge:
    def __init__(self, rules: RuleSet) -> None:
        nodes = [node for expression in outline.expressions(rules) for node in syntax.walk(expression)]
        assigned = {name for phase in rules.phases.values() for name in phase.assigned()}
        self.constants = {*rules.options, *rules.tables, *(name for w in rules.wagers.values() for name, _ in w.each)}
        self.constants -= assigned
        self.names = self.constants | assigned
        # Words that have a use of their own, so that it is no slip if one comparison never meets them.
        self.quoted = {node.text for node in nodes if isinstance(node, syntax.Word)}
        self.labels = {label for label in outline.labels(rules) if isinstance(label, str)}
        self.kinds = {name for ranking in map(syntax.ranking_applied, nodes) if ranking for name in ranking.names}

    def check_comparison(self, operator: str, left: Side, right: Side) -> None:
        for side, other in ((left, right), (right, left)):
            self.check_sought(side, other)
            joined = {Mark.JOINED, Mark.NUMBER} <= side.shape and Mark.SINGLE not in side.shape
            if operator in ("==", "!=") and joined:
                both_pools = Mark.SINGLE not in other.shape and not isinstance(other.node, syntax.PoolOf)
                if isinstance(side.node, syntax.Binary) or both_pools:
                    raise joined_pools(side.node)
            if operator not in ("<", "<=", ">", ">="):
                self.check_low_ace(side, other)
        if operator in ("in", "not in"):
            self.check_ranges(right, left)

    def check_count(self, pool: Side, wanted: Side) -> None:
        self.check_sought(wanted, pool)
        self.check_low_ace(wanted, pool)
        self.check_ranges(wanted, pool)

    def check_sought(self, side: Side, other: Side) -> None:
        """What `side` holds and `other` never does."""
        if not other.shape:
            return
        for literal in _literals(side.node):
            spelled = literal.span.text
            if isinstance(literal, syntax.Number) and spelled in other.words:
                message = f"without quotes, `{spelled}` is odds, and `{other.text}` is the word"
                raise InputError("unknown-word", message, literal.span, f"write '{spelled}'")
            # Two written words meet when a `define` is given one as its argument.
            if isinstance(literal, syntax.Word) and literal.text not in other.words and syntax.free_names(other.node):
                message = f"`{other.text}` is never '{literal.text}'"
                raise InputError("unknown-word", message, literal.span, _hint(literal.text, other.shape))
        if isinstance(side.node, syntax.Name | syntax.Index | syntax.Attribute | syntax.Conditional):
            self.check_odds(side, other)
            for word in sorted(side.words - other.words):
                if hint := self.slip(word, side, other):
                    message = f"`{side.text}` holds the word `{word}`, which `{other.text}` never is"
                    raise InputError("unknown-word", message, side.node.span, hint)

    def check_odds(self, side: Side, other: Side) -> None:
        """In a list, `push` is the number 0; as an outcome or a key, it is a word."""
        for word in sorted(other.words - side.words) if syntax.free_names(other.node) else ():
            odds = read_odds(word, side.node.span)
            if odds is not None and odds in side.shape and odds not in other.shape:
                message = f"in `{side.text}`, `{word}` is the number {spell(odds)}, but in `{other.text}` it is a word"
                hint = f"`{word}` is odds except as an outcome or a key: choose another word, or test '{word}' directly"
                raise InputError("unknown-word", message, side.node.span, hint)

    def slip(self, word: str, side: Side, other: Side) -> str | None:
        """A hint, if a word that `other` never is was surely written for something that it can be."""
        if Mark.OF_CARDS in other.shape and self.is_card_slip(word, side, other):
            return _hint(word, other.shape)
        if word.lower() in SWITCHES and Mark.TRUTH in other.shape and Mark.TRUTH not in side.shape and not other.words:
            return "the truth values are `true` and `false`"
        if word in self.labels or word in self.quoted or not self.is_constant(side):
            return None
        if Mark.NUMBER in other.shape and _SEVERAL_NUMBERS.fullmatch(word):
            return _LIST_THEM
        if not syntax.free_names(other.node) - self.constants:
            return None
        if Mark.NUMBER in other.shape and word in self.names:
            return f"in a constant `{word}` is a word, not a name; build the value in a `define`"
        return _misspelling(word, other.words - side.words)

    def is_card_slip(self, word: str, side: Side, other: Side) -> bool:
        """`A` for 14, `trips` for `three of a kind`, a colour for a suit."""
        never_equal = Mark.NUMBER not in side.shape and side.words.isdisjoint(other.words)
        if word in (*SUITS, *COLORS):
            return never_equal and side.words <= {*SUITS, *COLORS}
        if Mark.OF_CARDS in side.shape or word in (*self.labels, *self.kinds, JOKER, "none", "any"):
            return False
        if _RANK_NAME.fullmatch(word) or _misspelling(word, other.words):
            return True
        if word in self.quoted:
            return never_equal and not self.is_constant(side)
        # A lone setting may be a word for none at all. In a pool or among keys, each word is there to be met.
        several = Mark.POOL in side.shape or any(isinstance(atom, TableShape) for atom in side.shape)
        return several or not other.words.isdisjoint((*POKER_KINDS, *self.kinds))

    def is_constant(self, side: Side) -> bool:
        node = side.node
        while isinstance(node, syntax.Index):
            node = node.operands[0]
        return isinstance(node, syntax.Name) and node.name in self.constants

    def check_low_ace(self, side: Side, other: Side) -> None:
        if not (isinstance(other.node, syntax.Attribute) and other.node.name == "rank"):
            return
        numbers: set[object] = {each.value for each in _literals(side.node) if isinstance(each, syntax.Number)}
        numbers |= side.shape if self.is_constant(side) else set()
        if 1 in numbers and 14 not in numbers:
            hint = "an ace has rank 14; its `.value` is 1, unless the deck's `values` say otherwise"
            raise InputError("unknown-rank", f"`{other.text}` is never 1", side.node.span, hint)

    def check_ranges(self, pool: Side, sought: Side) -> None:
        """`[2-6]` holds -4 and `[2 to 6]` holds 1/3."""
        for member in pool.node.operands if isinstance(pool.node, syntax.PoolOf) else ():
            found = _RANGE.fullmatch(typed(member.span.text).lower())
            if found and int(found[1]) < int(found[2]) and ("-" in found[0] or sought.is_whole_number):
                message = f"`{found[0]}` is {'a subtraction' if '-' in found[0] else 'odds'}, not a range"
                raise InputError("not-a-range", message, member.span, f"write span({found[1]}, {found[2]})")
        if (
            self.is_constant(pool)
            and Mark.POOL in pool.shape
            and sought.is_whole_number
            and not self.is_constant(sought)
        ):
            for odds in sorted(atom for atom in pool.shape if isinstance(atom, Fraction) and 0 < atom < 1):
                message = f"`{pool.text}` holds {spell(odds)}, and `{sought.text}` is always a whole number"
                raise InputError("not-a-range", message, pool.node.span, f"`2 to 6` is odds: {_LIST_THEM}")


def _literals(node: Expression) -> Iterator[Expression]:
    """What is written out in a pool or a tuple, to any depth."""
    if isinstance(node, syntax.PoolOf | syntax.TupleOf):
        for operand in node.operands:
            yield from _literals(operand)
    else:
        yield node


def _misspelling(word: str, unmet: Collection[str]) -> str | None:
    from difflib import get_close_matches

    # Words that differ in a digit, such as `00` and `000`, are told apart on purpose.
    spellings = {each.lower(): each for each in unmet if not re.search("[0-9]", each + word)}
    close = get_close_matches(word.lower(), spellings, n=1, cutoff=0.85)
    return f"did you mean `{spellings[close[0]]}`?" if close else None


def _hint(word: str, other: Shape) -> str:
    if Mark.CARD in other:
        return "compare a card's `.rank` or `.suit`"
    if any(isinstance(atom, RankingRules) for atom in other):
        return "compare the hand's `.kind`"
    if Mark.OF_CARDS in other and Mark.NUMBER in other and other.isdisjoint((*SUITS, *COLORS)):
        return "ranks are numbers: jack 11, queen 12, king 13, ace 14"
    if Mark.NUMBER in other and word.lower() in ("push", "lose"):
        return f"there `{word}` is odds: write it without quotes"
    if words := sorted(atom for atom in other if isinstance(atom, str)):
        return nearest(word, words) + (
            "" if Mark.OF_CARDS in other else " (an option declares its words under `values`)"
        )
    return "it holds no words; write a number or a truth value without quotes"


def joined_pools(join: Expression) -> InputError:
    message = f"`{join.span.text}` is a pool of numbers joined with `+`, not their total"
    return InputError("joined-pools", message, join.span, f"for the total, write sum({join.span.text})")
