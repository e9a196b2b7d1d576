"""Constants are read exactly from their text, whatever YAML would make of it."""

from fractions import Fraction as F

import pytest

from certify.diagnostics import InputError, Source
from certify.rules.spelling import read_key, read_label

PLACE = Source("test", "").span


def same(a, b):
    return a == b and isinstance(a, bool) == isinstance(b, bool) and not isinstance(a, float)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.95", F(19, 20)),
        ("19/20", F(19, 20)),
        ("95%", F(19, 20)),
        (".5", F(1, 2)),
        ("0.1", F(1, 10)),
        ("-1/2", F(-1, 2)),
        ("2.5%", F(1, 40)),
        ("0", 0),
        ("3 to 2", F(3, 2)),
        ("3:2", F(3, 2)),
        ("1.5 TO 1", F(3, 2)),
        ("30 for 1", 29),
        ("5 for 2", F(3, 2)),
        ("1,000 to 1", 1000),
        ("push", 0),
        ("lose", -1),
        ("even money", 1),
        ("true", True),
        ("false", False),
    ],
)
def test_numbers_odds_and_truth_values(text, value):
    assert same(read_label(text, PLACE), value)


@pytest.mark.parametrize("word", ["00", "000", "no", "on", "crown", "full house", "even"])
def test_words(word):
    assert read_label(word, PLACE) == word


@pytest.mark.parametrize(("text", "key"), [("push", "push"), ("lose", "lose"), ("3:2", "3:2"), ("4", 4), ("00", "00")])
def test_keys_and_outcomes_are_never_odds(text, key):
    assert same(read_key(text, PLACE), key)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1/0", "division-by-zero"),
        ("3 to 0", "division-by-zero"),
        ("1,000", "bad-number"),
        ("1,95", "bad-number"),
        ("1/2 to 1", "bad-number"),
        ("-1 to 1", "bad-number"),
        ("9" * 1001, "too-large"),
    ],
    ids=lambda value: value[:16],
)
def test_what_is_nearly_a_number_is_not_taken_for_a_word(text, code):
    with pytest.raises(InputError) as caught:
        read_label(text, PLACE)
    assert caught.value.diagnostic.code == code
