import pytest

import certify.rules.loader
from certify.analysis.playing.description.wording import in_words, listing


def said(expression, defined=()):
    text = f"""
format: 1
title: Words
equipment: {{deck: {{decks: 1}}}}
options: {{a: 1, b: 2, c: 3, p: [1, 2], q: [3], yes_or_no: true}}
phases:
  only:
    deal: {{hand: 3}}
    let:
      it: "{expression}"
    end: done
wagers: {{main: {{pays: {{done: 1}}}}}}
"""
    ((_, node),) = certify.rules.loader.loads(text).phases["only"].lets
    return in_words(node, defined).replace("`", "")


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("sum(p) in [7, 11]", "the total of p is 7 or 11"),
        ("sum(p) not in [7, 11]", "the total of p is not in [7, 11]"),
        ("a >= 4 and b < 2", "a is at least 4 and b is below 2"),
        ("a <= b > c", "a is at most b and b is above c"),
        ("4 <= sum(p) <= 10", "the total of p is from 4 to 10"),
        ("4 < a <= 10", "a is above 4 and a is at most 10"),
        ("-1/2", "−1 / 2"),
        ("count(p, 1) != 2", "the count of 1 in p is not 2"),
        ("highest(p, 2)", "the 2 highest of p"),
        ("poker3(hand).kind == 'pair'", "the kind of the three-card hand of hand is “pair”"),
        ("a if yes_or_no else 3 to 2", "a if yes_or_no, else 1.5"),
        ("[x for x in p if x > 1]", "[for each x in p where x is above 1: x]"),
    ],
)
def test_expressions_read_as_words(expression, words):
    assert said(expression) == words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a - (b - c)", "a - b - c"),
        ("(a + b) * c", "a + b * c"),
        ("sum(p + q)", "sum(p) + q"),
        ("(-a) ** 2", "-a ** 2"),
        ("(a == 1 or b == 1) and c == 1", "a == 1 or b == 1 and c == 1"),
        ("not (a == 1 and b == 1)", "not a == 1 and b == 1"),
    ],
)
def test_different_expressions_never_read_alike(one, other):
    assert said(one) != said(other)


def test_a_rule_sets_own_function_is_not_worded_as_the_built_in():
    assert said("sum(p)", defined={"sum"}) == "sum(p)"


def test_listing():
    assert [listing(list("abc")[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
