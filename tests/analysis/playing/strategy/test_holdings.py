import pytest

from certify.analysis.playing.strategy.holdings import in_words
from certify.evaluate.rankings import USUAL
from certify.evaluate.values import card
from certify.rules.read_equipment import read_card


def cards(text):
    """Deuces are wild."""
    names = [read_card(each, None) for each in text.split()]
    return [card(name.rank, name.suit, 0, name.rank == 2, False) for name in names]


@pytest.mark.parametrize(
    ("kept", "words"),
    [
        ("", "none"),
        ("3C 4C 5C 9D KH", "all"),
        ("JH", "1 card, T or higher"),
        ("JH TH", "2 suited, T or higher"),
        ("JH 9C", "2 unsuited"),
        ("9H 9C", "pair"),
        ("9H 9C AS", "pair with 1 more"),
        ("9H 9C 4S 4D", "two pair"),
        ("TH JH AH", "3 to a royal flush"),
        ("AH 3H 5H", "3 to a straight flush"),
        ("3H 4H 8H KH", "4 to a flush"),
        ("8H 9C TH QH", "4 to a straight"),
        ("2C 2D", "2 wild"),
        ("2C QS KS AS", "4 to a royal flush with 1 wild"),
    ],
)
def test_what_is_kept_is_told_as_on_a_strategy_card(kept, words):
    assert in_words(USUAL.holding(cards(kept), 5)) == words
