import pytest

from certify import InputError
from certify.diagnostics import Source
from certify.evaluate.compiler import evaluate
from certify.evaluate.values import from_constant, show
from certify.rules.definitions import written_out
from certify.rules.document import Scalar
from certify.rules.parser import parse_expression

CONSTANTS = {"one": (4,), "other": (3,), "dice": (1, 3, 3, 4, 5), "pays": {4: 2, "crown": 5}}


def value_of(text):
    expression = written_out(parse_expression(Scalar(text, Source("test", text).span)), {})
    return evaluate(expression, {name: from_constant(value) for name, value in CONSTANTS.items()}, show)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 to 1 - 5%", "1.95"),
        ("7 / 2 // 1 + -7 % 3", "5"),
        ("2 ** -2 - -2 ** 2", "4.25"),
        ("(-1) ** 1001", "-1"),
        ("one + 1", "5"),
        ("one + other", "[3, 4]"),
        ("one - other", "1"),
        ("other < one <= 4", "true"),
        ("pays[one] + pays['crown']", "7"),
        ("00 == 0", "false"),
        ("sum([one, other])", "7"),
        ("count(dice, 3) + 10 * count(dice, [1, 5])", "22"),
        ("unique(dice)", "[1, 3, 4, 5]"),
        ("without(dice, [3, 5, 6])", "[1, 3, 4]"),
        ("(most_alike(dice), longest_run(dice))", "(2, 3)"),
        ("highest(dice, 2) + lowest(dice, 1)", "[1, 4, 5]"),
        ("kickers(dice)", "(3, 3, 5, 4, 1)"),
        ("kickers(dice) > kickers([2, 2, 6, 5, 4])", "true"),
        ("len([s for s in subsets(dice, 2) if sum(s) == 8])", "2"),
        ("[a * b for a in span(1, 2) for b in [10, 20]]", "[10, 20, 20, 40]"),
        ("[1, 2] in [[2, 1], [3, 4]]", "true"),
        ("all(d > 0 for d in dice) and not any(d == 2 for d in dice)", "true"),
        ("1 if true else 1 / 0", "1"),
        ("(floor(-1/2), ceil(1/2), abs(-3))", "(-1, 1, 3)"),
    ],
)
def test_value(text, expected):
    assert value_of(text) == expected


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("dice == 7", "wrong-type"),
        ("dice + 1", "wrong-type"),
        ("one + other > 6", "wrong-type"),
        ("one + other == other + one", "joined-pools"),
        ("dice[0]", "wrong-type"),
        ("true + 1", "wrong-type"),
        ("true == 1", "wrong-type"),
        ("00 > 0", "wrong-type"),
        ("4 ** (1/2)", "wrong-type"),
        ("1 if one else 0", "not-a-condition"),
        ("pays[5]", "missing-cell"),
        ("max([])", "empty-pool"),
        ("1 / (one - 4)", "division-by-zero"),
        ("9 ** 9 ** 9", "too-large"),
        ("span(1, 10 ** 9)", "too-large"),
        ("subsets(span(1, 40))", "too-large"),
    ],
)
def test_refusal(text, code):
    with pytest.raises(InputError) as caught:
        value_of(text)
    assert caught.value.diagnostic.code == code
    assert caught.value.diagnostic.span
