format: 1
title: Jacks or Better
version: "1.0"

rules:
  - >-
    This is video poker with the full-pay, or 9/6, table. The player gets five cards from a single deck and holds any
    of them, all or none. The others are replaced from the 47 cards not yet dealt.
  - >-
    For each coin bet the final hand returns, that coin included: 800 for a royal flush, 50 for a straight flush, 25
    for four of a kind, 9 for a full house, 6 for a flush, 4 for a straight, 3 for three of a kind, 2 for two pair
    and 1 for a pair of jacks or better. Anything less returns nothing.

assumptions:
  - The deck is shuffled before each round, and a discard is never dealt again.
  - The player bets five coins, for which the royal flush returns 800 a coin. The whole bet is one unit.
  - A pair of jacks or better only returns the bet, so it counts as a push and not as a hit.
  - Of equally good holds the player takes that with the fewest cards, then that with the lowest.

equipment:
  deck: {decks: 1}

tables:
  hand_pays:
    royal flush: 800 for 1
    straight flush: 50 for 1
    four of a kind: 25 for 1
    full house: 9 for 1
    flush: 6 for 1
    straight: 4 for 1
    three of a kind: 3 for 1
    two pair: 2 for 1
    jacks or better: 1 for 1

define:
  five: poker(held + drawn)
  hand: "'jacks or better' if five.kind == 'pair' and five.top >= 11 else five.kind"

phases:
  deal:
    about: Five cards to the player.
    deal: {player: 5}
    goto: hold

  hold:
    about: The player holds any of them.
    choose: {held: subsets(player)}
    goto: draw

  draw:
    about: The others are replaced.
    deal: {drawn: 5 - len(held)}
    end: drawn

wagers:
  main:
    title: Jacks or Better
    pays:
      - {name: Hand,                      when: hand in hand_pays, pay: "hand_pays[hand]"}
      - {name: Less than a pair of jacks, when: otherwise,         pay: lose}

acknowledged:
  - finding: rarer-pays-less
    reason: >-
      The pays follow the order of poker hands, which is their rarity as dealt. After the draw, best play makes a full
      house slightly more often than a flush or a straight.
