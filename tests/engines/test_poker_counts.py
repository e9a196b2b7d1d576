"""Poker hands counted by ranks and flushes, against published counts and against the tables of deals."""

import pytest

import certify
from certify.engines import hands
from certify.evaluate.rankings import rank_multisets
from tests.games import game

# Five cards: http://mathproblems.info/prob62a.htm. The top three of seven: http://people.math.sfu.ca/~alspach/comp20/.
# The rest are from a separate program.
DEALS = {
    "royal flush": (4, 188, 4_324),
    "straight flush": (36, 1_656, 37_260),
    "four of a kind": (624, 14_664, 224_848),
    "full house": (3_744, 165_984, 3_473_184),
    "flush": (5_108, 205_792, 4_047_644),
    "straight": (10_200, 361_620, 6_180_020),
    "three of a kind": (54_912, 732_160, 6_461_620),
    "two pair": (123_552, 2_532_816, 31_433_400),
    "pair": (1_098_240, 9_730_740, 58_627_800),
    "high card": (1_302_540, 6_612_900, 23_294_460),
}
COUNTED = "poker hands counted by ranks and flushes"


def analysed(rules, **setup):
    analysis = certify.analyze(rules, explain=True, **setup)
    return analysis.wagers["main"], {each.name for each in analysis.mechanisms["main"] if each.used}


def paying(pay, deal="{hand: 5}", deck="{decks: 1}"):
    return game(
        f"equipment: {{deck: {deck}}}",
        f"phases: {{deal: {{deal: {deal}, end: done}}}}",
        f'wagers: {{main: {{pays: {{done: "{pay}"}}}}}}',
    )


@pytest.mark.parametrize("cards", [5, 6, pytest.param(7, marks=pytest.mark.slow)])
def test_the_deals_of_each_kind(cards):
    wager, used = analysed("poker-hands", settings={"cards": cards})
    assert COUNTED in used
    found = {line.source.removeprefix("hand_pays."): line.combinations for line in wager.parts[0].lines}
    assert found == {kind: counts[cards - 5] for kind, counts in DEALS.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("cards", "apart"), [(5, "{hand: 3, more: 2}"), (6, "{hand: 4, more: 2}")])
def test_the_top_rank_of_each_kind_is_as_the_tables_count_it(cards, apart, monkeypatch):
    code = " + ".join(f"({20 * place} if H.kind == '{kind}' else 0)" for place, kind in enumerate(DEALS)) + " + H.top"
    counted, used = analysed(paying(code.replace("H", "poker(hand)"), f"{{hand: {cards}}}"))
    monkeypatch.setattr(hands, "_START", -1)  # cheaper even than counting
    tabulated, other = analysed(paying(code.replace("H", "poker(hand + more)"), apart))
    assert COUNTED in used - other
    assert "tables of deals" in other - used
    assert counted.distribution == tabulated.distribution


def test_it_stands_aside_for_a_short_deck():
    # Of the 56 deals of five from the eight kings and aces, 2 x 4 hold four of a kind.
    deck = "{decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q]}"
    wager, used = analysed(paying("1 if poker(hand).kind == 'four of a kind' else 0", deck=deck))
    assert COUNTED not in used
    assert wager.hit_frequency.value * 56 == 8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pay", "deck", "deals", "of"),
    [
        ("1 if poker(hand).kind == 'royal flush' and 'hearts' in hand.suit else 0", "{decks: 1}", 1, 2_598_960),
        # Four deuces and any other card, or k deuces and 5 - k of one rank: 48 + 12 x (4 x 6 + 6 x 4 + 4 x 1).
        ("1 if poker(hand).kind == 'five of a kind' else 0", "{decks: 1, wild: [2]}", 672, 2_598_960),
        ("1 if poker(hand).kind == 'royal flush' else 0", "{decks: 1, without: [AS]}", 3, 2_349_060),
    ],
)
def test_it_stands_aside_where_more_than_the_hand_matters(pay, deck, deals, of):
    wager, used = analysed(paying(pay, deck=deck))
    assert COUNTED not in used
    assert wager.hit_frequency.value * of == deals


def test_no_rank_is_dealt_five_times():
    assert sum(1 for _ in rank_multisets(5)) == 6_188 - 13  # 17 choose 5, less the fives of a kind
