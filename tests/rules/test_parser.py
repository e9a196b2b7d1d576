import ast
import random
from fractions import Fraction as F

import pytest

from certify.diagnostics import InputError, Source
from certify.rules import syntax
from certify.rules.document import Scalar
from certify.rules.parser import parse_expression


def parse(text):
    return parse_expression(Scalar(text, Source("test", text).span))


def bracketed(node):
    """The tree as Python, with every operation in brackets."""
    if isinstance(node, syntax.Name):
        return node.name
    parts = [bracketed(child) for child in syntax.children(node)]
    if isinstance(node, syntax.Conditional):
        return f"({parts[1]} if {parts[0]} else {parts[2]})"
    if isinstance(node, syntax.Unary):
        return f"({node.operator} {parts[0]})"
    return "(" + f" {node.operator} ".join(parts) + ")"


def test_precedence_is_pythons():
    chance = random.Random(2)

    def joined(part, operators):
        return "".join(f"{part()} {chance.choice(operators)} " for _ in range(chance.randrange(3))) + part()

    def arithmetic():
        return joined(
            lambda: chance.choice(["", "", "-"]) + chance.choice("abc"), ["+", "-", "*", "/", "//", "%", "**"]
        )

    def comparison():
        tail = f" {chance.choice(['<', '==', '>=', 'in', 'not in'])} {arithmetic()}"
        return chance.choice(["", "not "]) + arithmetic() + chance.choice(["", tail])

    def logic():
        return joined(comparison, ["and", "or"])

    for _ in range(200):
        text = logic() + "".join(f" if {logic()} else {logic()}" for _ in range(chance.randrange(3)))
        assert ast.dump(ast.parse(bracketed(parse(text)))) == ast.dump(ast.parse(text)), text


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("a < b <= c", "a < b and b <= c"),
        ("2 to 1 - 5%", "2 - 0.05"),
        ("3:2 * x", "1.5 * x"),
        ("x / 3 to 2", "x / 1.5"),
        ("30 for 1 if x else push", "29 if x else 0"),
        ("1,000 to 1", "1000"),
        ("00", "'00'"),
        ('"crown"', "'crown'"),
        ("(x)", "x"),
        ("[a, b,]", "[a, b]"),
        ("sum(d for d in dice)", "sum([d for d in dice])"),
        ("[d for d in dice if a if b]", "[d for d in dice if a and b]"),
    ],
)
def test_spellings_that_mean_the_same(text, meaning):
    assert parse(text) == parse(meaning)


@pytest.mark.parametrize(("one", "other"), [("00", "0"), ("true", "1"), ("[a, b]", "(a, b)"), ("(a,)", "(a)")])
def test_spellings_that_differ(one, other):
    assert parse(one) != parse(other)


def test_percent_touches_its_number_and_a_remainder_does_not():
    assert parse("5%").value == F(1, 20)
    assert parse("5 % 2").operator == parse("x%2").operator == "%"


def test_a_comprehension_binds_its_variable():
    assert syntax.free_names(parse("[d + bonus for d in dice if d > low]")) == {"bonus", "dice", "low"}
    assert syntax.free_names(parse("[d for d in d]")) == {"d"}


def test_every_node_knows_its_own_text():
    nodes = syntax.walk(parse("sum(dice) in chart[point]"))
    expected = ["sum(dice) in chart[point]", "sum(dice)", "dice", "chart[point]", "chart", "point"]
    assert [node.span.text for node in nodes] == expected


@pytest.mark.parametrize(
    ("text", "code", "column"),
    [
        ("a = 7", "syntax", 3),
        ("a && b", "syntax", 3),
        ("2 ^ 3", "syntax", 3),
        ("a is b", "syntax", 3),
        ("sum(dice", "syntax", 9),
        ("a +", "syntax", 4),
        ("a if b", "syntax", 7),
        ("a == 'made", "syntax", 6),
        ("n to 1", "syntax", 3),
        ("1e3", "syntax", 1),
        ("dice[0:2", "syntax", 9),
        ("lambda: 1", "syntax", 7),
        ("a.b()", "syntax", 4),
        ("max(1,000 to 1)", "bad-number", 7),
        ("1/2 to 1", "bad-number", 3),
        ("(" * 500 + "a" + ")" * 500, "too-large", 62),
        ("a" + " + a" * 500, "too-large", 1),
    ],
    ids=lambda value: str(value)[:16],
)
def test_refusals_point_at_the_cause(text, code, column):
    with pytest.raises(InputError) as caught:
        parse(text)
    diagnostic = caught.value.diagnostic
    assert (diagnostic.code, diagnostic.span.column) == (code, column)
    assert diagnostic.hint
