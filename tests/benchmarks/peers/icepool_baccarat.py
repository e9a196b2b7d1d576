"""Eight-deck baccarat. Cards are merged by value, and the first two of each hand are dealt as a multiset."""

from fractions import Fraction

import icepool
from answers import give

SHOE = icepool.Deck({value: 32 if value else 128 for value in range(10)})
BANKER_STANDS_AGAINST = {3: {8}, 4: {0, 1, 8, 9}, 5: {0, 1, 2, 3, 8, 9}, 6: {0, 1, 2, 3, 4, 5, 8, 9}, 7: range(10)}


def next_card(out):
    return icepool.Die({value: count - out.count(value) for value, count in SHOE.items()})


def winner(player, banker):
    lead = player % 10 - banker % 10
    return "player" if lead > 0 else "banker" if lead else "tie"


def played_out(player_cards, banker_cards):
    player, banker, out = sum(player_cards) % 10, sum(banker_cards) % 10, player_cards + banker_cards
    if max(player, banker) >= 8 or min(player, banker) >= 6:
        return winner(player, banker)
    if player >= 6:
        return next_card(out).map(lambda card: winner(player, banker + card))

    def after(third):
        if third in BANKER_STANDS_AGAINST.get(banker, ()):
            return winner(player + third, banker)
        return next_card((*out, third)).map(lambda card: winner(player + third, banker + card))

    return next_card(out).map(after)


def against(player_cards):
    return (SHOE - player_cards).deal(2).expand().map(lambda banker_cards: played_out(player_cards, banker_cards))


coup = SHOE.deal(2).expand().map(against)
wins = {wager: coup.probability(wager) for wager in ("banker", "player", "tie")}
give({f"{wager}.hit_frequency": chance for wager, chance in wins.items()})
give(
    {
        "banker.house_edge": wins["player"] - Fraction(95, 100) * wins["banker"],
        "player.house_edge": wins["banker"] - wins["player"],
        "tie.house_edge": 1 - 9 * wins["tie"],
    }
)
