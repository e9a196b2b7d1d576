"""Parses expressions, with Python's precedence. Nothing here or later hands a rule set's text to Python."""

from __future__ import annotations

from collections.abc import Callable, Container

from certify import limits
from certify.diagnostics import InputError, Span
from certify.rules import syntax
from certify.rules.document import Scalar
from certify.rules.spelling import TRUTHS
from certify.rules.syntax import Expression
from certify.rules.tokens import Token, tokenize
from certify.rules.vocabulary import CARD_ATTRIBUTES, FUNCTIONS, HAND_ATTRIBUTES

_OR, _AND, _NOT, _COMPARE, _SUM, _PRODUCT, _SIGN, _POWER = range(8)
_BINDING = {
    "or": _OR,
    "and": _AND,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in", "not"), _COMPARE),
    **dict.fromkeys(("+", "-"), _SUM),
    **dict.fromkeys(("*", "/", "//", "%"), _PRODUCT),
    "**": _POWER,
}
_HINTS = {
    "to": "odds are two plain numbers; with a name, divide: `n / 2`",
    "for": "odds are two plain numbers; with a name, `n for 1` is `n - 1`",
    "is": "compare with `==`",
    ",": "a pool is written [a, b]; in an expression a number has a decimal point and no comma",
}


def parse_expression(scalar: Scalar) -> Expression:
    parser = _Parser(tokenize(scalar))
    expression = parser.expression()
    if parser.ahead.kind != "end":
        raise parser.unexpected("an operator or the end")
    check_depth(expression)
    return expression


def check_depth(expression: Expression) -> None:
    level, depth = [expression], 0
    while level := [child for node in level for child in syntax.children(node)]:
        depth += 1
        limits.NESTING.check(depth, "this expression is nested too deeply", expression.span)
        limits.TERMS.check(len(level), "this expression is too large", expression.span)


def _built_in(name: str, known: Container[str]) -> str:
    """The format's own names are read in any letter case."""
    return name.lower() if name.lower() in known else name


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.at = 0
        self.depth = 0

    @property
    def ahead(self) -> Token:
        return self.tokens[self.at]

    def sees(self, sign: str) -> bool:
        return self.ahead.kind == "sign" and self.ahead.text == sign

    def takes(self, sign: str) -> bool:
        seen = self.sees(sign)
        self.at += seen
        return seen

    def expect(self, sign: str) -> None:
        if not self.takes(sign):
            raise self.unexpected(f"`{sign}`")

    def name(self) -> str:
        if self.ahead.kind != "name":
            raise self.unexpected("a name")
        self.at += 1
        return self.tokens[self.at - 1].text

    def unexpected(self, wanted: str) -> InputError:
        token = self.ahead
        if token.kind == "end":
            hint = "finish the expression; inside { } or [ ], quote one that holds a comma"
            return InputError("syntax", f"the expression stops where {wanted} should follow", token.span, hint)
        hint = _HINTS.get(token.text, "expressions are spelled as in Python, and words go in quotes")
        return InputError("syntax", f"found `{token.text}` where {wanted} should be", token.span, hint)

    def since(self, start: Token) -> Span:
        return Span(start.span.source, start.span.start, self.tokens[self.at - 1].span.end)

    def nested(self, parse: Callable[[], Expression]) -> Expression:
        self.depth += 1
        limits.NESTING.check(self.depth, "this expression is nested too deeply", self.ahead.span)
        inner = parse()
        self.depth -= 1
        return inner

    def expression(self) -> Expression:
        start = self.ahead
        value = self.operation(_OR)
        if not self.takes("if"):
            return value
        test = self.operation(_OR)
        self.expect("else")
        otherwise = self.nested(self.expression)
        return syntax.Conditional(self.since(start), "if", (test, value, otherwise))

    def binding(self) -> int:
        return _BINDING.get(self.ahead.text, -1) if self.ahead.kind == "sign" else -1

    def operation(self, weakest: int) -> Expression:
        start = self.ahead
        left = self.prefixed(weakest)
        while (binding := self.binding()) >= weakest:
            operator = self.ahead.text
            if binding == _COMPARE:
                left = self.chain(start, left)
            elif binding <= _AND:
                operands = [left]
                while self.takes(operator):
                    operands.append(self.operation(binding + 1))
                left = syntax.Logical(self.since(start), operator, tuple(operands))
            else:
                self.at += 1
                power = binding == _POWER
                right = self.nested(lambda: self.operation(_SIGN)) if power else self.operation(binding + 1)
                left = syntax.Binary(self.since(start), operator, (left, right))
        return left

    def prefixed(self, weakest: int) -> Expression:
        start = self.ahead
        if weakest <= _NOT and self.takes("not"):
            operand = self.nested(lambda: self.operation(_NOT))
        elif self.takes("-") or self.takes("+"):
            operand = self.nested(lambda: self.operation(_SIGN))
        else:
            return self.postfixed()
        return syntax.Unary(self.since(start), start.text, (operand,))

    def chain(self, start: Token, left: Expression) -> Expression:
        links: list[Expression] = []
        left_start = start
        while self.binding() == _COMPARE:
            operator = self.ahead.text
            self.at += 1
            if operator == "not":
                self.expect("in")
                operator = "not in"
            right_start, right = self.ahead, self.operation(_SUM)
            links.append(syntax.Comparison(self.since(left_start), operator, (left, right)))
            left_start, left = right_start, right
        return links[0] if len(links) == 1 else syntax.Logical(self.since(start), "and", tuple(links))

    def postfixed(self) -> Expression:
        start = self.ahead
        node = self.atom()
        while True:
            if self.takes("."):
                name = self.name()
                node = syntax.Attribute(self.since(start), node, _built_in(name, (*CARD_ATTRIBUTES, *HAND_ATTRIBUTES)))
            elif self.takes("["):
                key = self.nested(self.expression)
                self.expect("]")
                node = syntax.Index(self.since(start), "[]", (node, key))
            else:
                return node

    def atom(self) -> Expression:
        token = self.ahead
        if token.kind == "end" or (token.kind == "sign" and token.text not in "(["):
            raise self.unexpected("a value")
        self.at += 1
        if token.kind == "number":
            return syntax.Number(token.span, token.value)
        if token.kind == "word":
            return syntax.Word(token.span, token.text)
        if token.text.lower() in TRUTHS:
            return syntax.Boolean(token.span, TRUTHS[token.text.lower()])
        if token.kind == "name" and not self.takes("("):
            return syntax.Name(token.span, token.text)
        items, form = self.members("]" if token.text == "[" else ")")
        if token.kind == "name":
            return syntax.Call(self.since(token), _built_in(token.text, FUNCTIONS), items)
        if form == "comprehension":
            return self.widened(items[0], self.since(token))
        if token.text == "[":
            return syntax.PoolOf(self.since(token), "[]", items)
        return items[0] if form == "single" else syntax.TupleOf(self.since(token), "()", items)

    @staticmethod
    def widened(node: Expression, span: Span) -> Expression:
        assert isinstance(node, syntax.Comprehension)
        return syntax.Comprehension(span, node.element, node.variable, node.source, node.condition, node.joins)

    def members(self, closing: str) -> tuple[tuple[Expression, ...], str]:
        """What stands between brackets, and its form: "list", "single" or "comprehension"."""
        items: list[Expression] = []
        form = "list"
        while not self.takes(closing):
            start = self.ahead
            items.append(self.nested(self.expression))
            if len(items) == 1 and self.sees("for"):
                comprehension = self.comprehension(start, items[0])
                self.expect(closing)
                return (comprehension,), "comprehension"
            if not self.takes(","):
                self.expect(closing)
                form = "single" if len(items) == 1 else "list"
                break
        return tuple(items), form

    def comprehension(self, start: Token, element: Expression) -> Expression:
        self.expect("for")
        variable = self.name()
        self.expect("in")
        source = self.nested(lambda: self.operation(_OR))
        tests = []
        while self.takes("if"):
            tests.append(self.nested(lambda: self.operation(_OR)))
        condition = tests[0] if tests else syntax.Boolean(source.span, True)
        if len(tests) > 1:
            condition = syntax.Logical(self.since(start), "and", tuple(tests))
        joins = self.sees("for")
        inner = self.nested(lambda: self.comprehension(start, element)) if joins else element
        return syntax.Comprehension(self.since(start), inner, variable, source, condition, joins)
