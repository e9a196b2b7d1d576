"""The best five of seven cards, counted in one pass down the deck. Sorting the suits merges states."""

import icepool
from answers import give

ACE, STRAIGHT = 14, 5


def lengthened(run, has_ace, rank, is_held):
    """A run of ranks down to this one. A straight, once made, stays."""
    if run == STRAIGHT:
        return run
    if not is_held:
        return 0
    return STRAIGHT if rank == 2 and run == 3 and has_ace else run + 1


class BestHand(icepool.MultisetEvaluator):
    def initial_state(self, order, outcomes, size):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        # The sizes of pairs and better; cards of this rank; the run; an ace; and each suit's cards, run and ace.
        return (), 0, 0, False, ((0, 0, False),) * 4

    def next_state(self, state, order, card, held):
        sets, alike, run, has_ace, suits = state
        rank, suit = card
        length, suited_run, suited_ace = suits[suit]
        suited_ace = suited_ace or (held > 0 and rank == ACE)
        this_suit = (length + held, lengthened(suited_run, suited_ace, rank, held), suited_ace)
        suits = (*suits[:suit], this_suit, *suits[suit + 1 :])
        alike += held
        if suit > 0:
            return sets, alike, run, has_ace, suits
        if alike > 1:
            sets = tuple(sorted((*sets, alike), reverse=True))
        has_ace = has_ace or (alike > 0 and rank == ACE)
        return sets, 0, lengthened(run, has_ace, rank, alike), has_ace, tuple(sorted(suits))

    def final_outcome(self, state, order, outcomes, size):
        sets, _, run, _, suits = state
        largest, second, *_ = (*sets, 1, 1)
        length, suited_run, _ = max(suits)
        kinds = {
            "straight flush": suited_run == STRAIGHT,
            "four of a kind": largest == 4,
            "full house": largest == 3 and second > 1,
            "flush": length >= 5,
            "straight": run == STRAIGHT,
            "three of a kind": largest == 3,
            "two pair": second == 2,
            "pair": largest == 2,
        }
        return next((kind for kind, is_made in kinds.items() if is_made), "high card")


deck = icepool.Deck([(rank, suit) for rank in range(2, ACE + 1) for suit in range(4)])
give(BestHand()(deck.deal(7)))
