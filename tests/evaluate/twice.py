"""Evaluates an expression about some cards both ways: as the engines do, and as the interpreter does."""

import math
from functools import partial

from certify.crosscheck import values as literal
from certify.crosscheck.budget import Budget
from certify.crosscheck.evaluation import Evaluator
from certify.diagnostics import Source, Span
from certify.evaluate import values
from certify.evaluate.compiler import Compiler
from certify.rules.definitions import written_out
from certify.rules.document import Scalar
from certify.rules.parser import parse_expression
from certify.rules.settings import constants_under
from certify.rules.vocabulary import RANKS, SUITS


def _facts(text):
    """`AS`; `*` is a wild joker and `?` a bug."""
    if text in "*?":
        return "joker", "joker", True, text == "?"
    return RANKS.index(text[0]) + 2, SUITS["CDHS".index(text[1])], False, False


def both_ways(rules, text):
    """A function of two lists of cards, which the expression reads as `a` and `b`. It gives what both ways print."""
    node = parse_expression(Scalar(text, Span(Source("test", text), 0, len(text))))
    constants = constants_under(rules)
    known = {name: values.from_constant(each) for name, each in constants.items()}
    compiled = Compiler({"a": 0, "b": 1}, known).value(written_out(node, rules.definitions))
    interpreter = Evaluator(rules.definitions, constants, Budget(math.inf))

    def value(a, b=""):
        hands = [[_facts(card) for card in each.split()] for each in (a, b)]
        ours = compiled([values.pool(values.card(r, s, 0, wild, bug) for r, s, wild, bug in each) for each in hands])
        pools = (literal.pool(literal.Card(r, s, "", 0, wild, bug) for r, s, wild, bug in each) for each in hands)
        theirs = interpreter.value(node, dict(zip("ab", pools, strict=True)))
        assert _plain(ours, sorted) == _plain(theirs, list), (text, a, b)
        return _plain(ours, sorted)

    return value


def _plain(value, of_tuple):
    """A plain tuple is a pool to the engines, and a tuple to the interpreter."""
    inner = partial(_plain, of_tuple=of_tuple)
    match value:
        case values.Hand() | literal.Hand():
            return f"{value.kind} {''.join(RANKS[rank - 2] for rank in value.ranks)}"  # a low ace of 1 is RANKS[-1]
        case values.Card() | literal.Card():
            return "*" if value.rank == "joker" else RANKS[value.rank - 2] + value.suit[0].upper()
        case values.Truth() | literal.Truth():
            return value in (values.TRUE, literal.Truth.TRUE)
        case values.Ordered():
            return list(map(inner, value.items))
        case literal.Pool():
            return sorted(map(inner, value.members))
        case tuple():
            return of_tuple(map(inner, value))
    return value
