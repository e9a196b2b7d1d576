"""A small game with splits, as a rule set and again as a literal deal of every round. Nothing here uses certify."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import prod

# Aces count 1, twos and fours 2, threes and fives 3. Over 5 is a bust, and the dealer's 5 in two cards takes all.
FIVES = """
format: 1
title: Fives
equipment:
  shoe: {decks: 2, without: [6, 7, 8, 9, T, J, Q, K], values: {4: 2, 5: 3}, remove: {AS: 2, AH: 2}}
options: {most: 4, peeks: true, split_doubles: true, split_win: 2, resplits_ones: true}
define:
  total(cards): sum(cards.value)
  paired: len(hand) == 2 and most_alike(hand.value) == 2
  may_double: len(hand) == 2 and (split_doubles or not was_split)
phases:
  deal:
    deal: {up: 1, hand: 2, hole: 1}
    face_down: [hole]
    let: {was_split: false, doubled: false}
    cases: [{when: peeks, goto: peek}, {when: otherwise, goto: check}]
  peek:
    cases: [{when: total(up + hole) == 5, end: taken}, {when: otherwise, goto: check}]
  check:
    cases: [{when: total(hand) > 5 and not paired, end: bust}, {when: otherwise, goto: decide}]
  decide:
    choose: {action: {stand: true, hit: true, double: may_double, split: paired}}
    cases:
      - {when: action == 'stand', goto: reveal}
      - {when: action == 'hit', goto: draw}
      - {when: action == 'double', let: {doubled: true}, goto: draw}
      - {when: action == 'split', goto: divide}
  divide:
    split: {hand: hand, limit: "most if resplits_ones or total(hand) > 2 else min(most, 2)", until: reveal}
    let: {was_split: true}
    goto: draw
  draw:
    deal: {card: 1}
    let: {hand: hand + card}
    cases: [{when: doubled and total(hand) <= 5, goto: reveal}, {when: otherwise, goto: check}]
  reveal:
    show: [hole]
    let: {dealer: total(up + hole)}
    cases: [{when: dealer == 5, end: taken}, {when: otherwise, goto: dealer_turn}]
  dealer_turn:
    cases: [{when: dealer < 4, goto: dealer_draws}, {when: otherwise, goto: showdown}]
  dealer_draws:
    deal: {extra: 1}
    let: {dealer: dealer + extra.value}
    goto: dealer_turn
  showdown:
    match: first
    cases:
      - {when: total(hand) > 5, end: bust}
      - {when: dealer > 5 or total(hand) > dealer, end: won}
      - {when: total(hand) == dealer, end: tied}
      - {when: otherwise, end: lost}
wagers:
  main:
    played_for: main
    parts:
      bet: {stake: 1, pays: {won: split_win if was_split else 1, tied: push, lost: lose, bust: lose, taken: lose}}
      double: {raise: 1 if doubled else 0, pays: {won: 1, tied: push, lost: lose, bust: lose, taken: lose}}
  first: {played_for: main, first_hand: true, pays: {won: 4, tied: 3, lost: 2, bust: 1, taken: push}}
strategies:
  eager:
    action: >-
      'split' if paired and total(hand) != 2 * up.value else 'double' if may_double and total(hand) == 3
      else 'hit' if total(hand) < 4 else 'stand'
"""
FIRST_PAYS = {"won": 4, "tied": 3, "lost": 2, "bust": 1, "taken": 0}
BUST = 0  # the total of a hand that has ended without the dealer


@dataclass(frozen=True)
class Table:
    """Weights count ordered deals. `out` is how many ones, twos and threes have been dealt."""

    most: int = 4
    peeks: bool = True
    infinite: bool = False
    split_doubles: bool = True
    split_win: int = 2
    resplits_ones: bool = True
    eager: bool = False

    def settings(self):
        names = ("most", "peeks", "split_doubles", "split_win", "resplits_ones")
        return {name: getattr(self, name) for name in names}

    def cards(self, out):
        for card, full in enumerate((1, 2, 2) if self.infinite else (4, 16, 16), 1):
            if left := full - (0 if self.infinite else out[card - 1]):
                yield card, left, tuple(n + (place == card) for place, n in enumerate(out, 1))

    def orders(self, dealt):
        return 5**dealt if self.infinite else prod(range(36, 36 - dealt, -1))

    def limit(self, card):
        return self.most if self.resplits_ones or card > 1 else min(self.most, 2)

    def net(self, outcome, bets, was_split):
        return {"won": bets - 1 + (self.split_win if was_split else 1), "tied": 0}.get(outcome, -bets)


def is_pair(hand):
    return len(hand) == 2 and hand[0] == hand[1]


def is_bust(hand):
    return sum(hand) > 5 and not is_pair(hand)


def eager_choice(up, hand, may_double):
    if is_pair(hand) and hand[0] != up:
        return "split"
    return "double" if may_double and sum(hand) == 3 else "hit" if sum(hand) < 4 else "stand"


def holes(table, up, out):
    return [each for each in table.cards(out) if not (table.peeks and up + each[0] == 5)]


def counted(*cards):
    return tuple(cards.count(card) for card in (1, 2, 3))


def dealer_totals(table, total, out, ways=1):
    if total >= 4:
        yield total, ways, out
    else:
        for card, left, after in table.cards(out):
            yield from dealer_totals(table, total + card, after, ways * left)


def settle(table, up, hole, hands, out):
    """The outcome and number of bets of each hand. The dealer draws only if a hand is waiting."""
    waiting = any(total != BUST for total, _ in hands)
    for dealer, ways, after in dealer_totals(table, up + hole, out) if waiting else [(0, 1, out)]:
        yield tuple((outcome_of(total, dealer, up + hole == 5), bets) for total, bets in hands), ways, after


def outcome_of(total, dealer, natural):
    if total == BUST or natural or total > 5:
        return "taken" if natural and total != BUST else "bust"
    return "won" if dealer > 5 or total > dealer else "tied" if total == dealer else "lost"


def after_choice(table, up, hand, choice, out, was_split):
    """Each way that one hand can finish: its total and bets, the weight, and the cards then out."""
    if choice == "stand":
        yield (sum(hand), 1), 1, out
        return
    for card, left, after in table.cards(out):
        more = tuple(sorted((*hand, card)))
        if choice == "double" or is_bust(more):
            yield (BUST if sum(more) > 5 else sum(more), 1 + (choice == "double")), left, after
        else:
            following = choice_of(table, up, more, was_split)
            for done, ways, last in after_choice(table, up, more, following, after, was_split):
                yield done, left * ways, last


def mean_net(table, rounds):
    """Times the chance of what is already known, which is the same for all choices of one hand."""
    return sum(
        Fraction(ways * sum(table.net(*hand, len(hands) > 1) for hand in hands), table.orders(dealt))
        for (hands, dealt), ways in rounds.items()
    )


@cache
def unsplit_rounds(table, up, hand, choice):
    rounds = Counter()
    for hole, left, out in holes(table, up, counted(up, *hand)):
        for done, ways, after in after_choice(table, up, hand, choice, out, False):
            for hands, more, last in settle(table, up, hole, [done], after):
                rounds[hands, sum(last)] += left * ways * more
    return rounds


@cache
def choice_of(table, up, hand, was_split):
    """Short of splitting: the strategy's, or else the open choice that is best for an unsplit hand of these cards."""
    may_double = len(hand) == 2 and (table.split_doubles or not was_split)
    if table.eager and (named := eager_choice(up, hand, may_double)) != "split":
        return named
    choices = ["stand", "hit", "double"][: 2 + may_double]
    return max(choices, key=lambda choice: mean_net(table, unsplit_rounds(table, up, hand, choice)))


@cache
def next_hand(table, up, first, out, may_split):
    """One split hand from its second card on. None stands for splitting again."""
    found = Counter()
    for card, left, after in table.cards(out):
        hand = tuple(sorted((first, card)))
        if card == first and may_split:
            found[None, after] += left
        else:
            for done, ways, last in after_choice(table, up, hand, choice_of(table, up, hand, True), after, True):
                found[done, last] += left * ways
    return found


def split_rounds(table, up, card):
    rounds = Counter()
    for hole, left, start in holes(table, up, counted(up, card, card)):
        states = Counter({((), 2, start): left})  # finished hands (the first stays first), hands in all, cards out
        while states:
            following = Counter()
            for (done, hands, out), ways in states.items():
                if len(done) == hands:
                    for ends, more, last in settle(table, up, hole, done, out):
                        rounds[(ends[0], *sorted(ends[1:])), sum(last)] += ways * more
                    continue
                for (hand, after), more in next_hand(table, up, card, out, hands < table.limit(card)).items():
                    now = (*done, hand) if hand else done
                    following[(*now[:1], *sorted(now[1:])), hands + (not hand), after] += ways * more
            states = following
    return rounds


def opening_rounds(table, up, hand):
    rounds = unsplit_rounds(table, up, hand, choice_of(table, up, hand, False))
    if not is_pair(hand) or table.most < 2 or (table.eager and eager_choice(up, hand, True) != "split"):
        return rounds
    split = split_rounds(table, up, hand[0])
    return split if table.eager or mean_net(table, split) > mean_net(table, rounds) else rounds


@cache
def every_round(table):
    """The probability of each (hands, cards dealt), where a hand is (outcome, bets)."""
    deals, rounds = Counter(), Counter()
    for up, first, one in table.cards((0, 0, 0)):
        for left, second, two in table.cards(one):
            for right, third, _ in table.cards(two):
                deals[up, tuple(sorted((left, right)))] += first * second * third
    for (up, hand), ways in deals.items():
        for hole, left, _ in table.cards(counted(up, *hand)):
            if table.peeks and up + hole == 5:
                rounds[(("taken", 1),), 4] += ways * left
        for result, more in opening_rounds(table, up, hand).items():
            rounds[result] += ways * more
    return {result: Fraction(ways, table.orders(result[1])) for result, ways in rounds.items()}
