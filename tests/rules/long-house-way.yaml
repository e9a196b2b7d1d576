# A house way as long as a casino's, for seven cards and a bug. It is no one casino's.
format: 1
title: A long house way
equipment:
  deck: {decks: 1, jokers: 1, bug: [joker]}
rankings:
  rank: {like: poker, ace_low: second-highest straight}
tables:
  complete: [straight, flush, straight flush, royal flush]
define:
  ranks(cards): "[14 if c.wild else c.rank for c in cards]"
  sets(cards, n): "[r for r in unique(ranks(cards)) if count(ranks(cards), r) == n]"
  pairs(cards): len(sets(cards, 2))
  trips(cards): len(sets(cards, 3))
  quads(cards): len(sets(cards, 4))
  paired(two): rank(two).kind == 'pair'
  is_a(cards, kind): rank(cards).kind == kind
  low_of(cards): max(rank(two) for two in way(cards))
  high_of(cards): max(rank(without(cards, two)) for two in way(cards))
house_ways:
  way:
    low: 2
    legal: rank(high) > rank(low)
    prefer: (rank(low), rank(high))
    rules:
      - {name: Five aces and kings, when: "is_a(hand, 'five of a kind') and sets(hand, 2) == [13]", only: "ranks(low) == [13, 13]"}
      - {name: Five aces, when: "is_a(hand, 'five of a kind')", only: "ranks(low) == [14, 14]"}
      - {name: Quads and a pair, when: quads(hand) == 1 and pairs(hand) + trips(hand) == 1, only: "is_a(high, 'four of a kind')"}
      - {name: Low quads, when: "quads(hand) == 1 and max(sets(hand, 4)) <= 6", only: "is_a(high, 'four of a kind')"}
      - {name: Middle quads, when: "quads(hand) == 1 and max(sets(hand, 4)) <= 10", only: "is_a(high, 'four of a kind') and rank(low).top >= 13"}
      - {name: High quads, when: "quads(hand) == 1 and max(sets(hand, 4)) <= 13", only: "is_a(high, 'four of a kind') and rank(low).top == 14"}
      - {name: Other quads, when: quads(hand) == 1, only: paired(low)}
      - {name: Two trips, when: trips(hand) == 2, only: "paired(low) and rank(low).top == max(sets(hand, 3))"}
      - {name: Trips and two pair, when: trips(hand) == 1 and pairs(hand) == 2, only: "is_a(high, 'full house')"}
      - {name: Full house of twos, when: "trips(hand) == 1 and sets(hand, 2) == [2]", only: "is_a(high, 'full house') and ranks(low) == [13, 14]"}
      - {name: Full house, when: trips(hand) == 1 and pairs(hand) == 1, only: "paired(low) and rank(low).top in sets(hand, 2)"}
      - {name: Three pair, when: pairs(hand) == 3, only: paired(low)}
      - {name: Two pair with aces, when: "pairs(hand) == 2 and max(sets(hand, 2)) == 14", only: paired(low)}
      - {name: Two high pair, when: "pairs(hand) == 2 and min(sets(hand, 2)) >= 7 and max(sets(hand, 2)) >= 11", only: paired(low)}
      - {name: Two low pair, when: "pairs(hand) == 2 and max(sets(hand, 2)) <= 6", only: "is_a(high, 'two pair') and rank(low).top >= 13"}
      - {name: Two pair and an ace, when: pairs(hand) == 2, only: "is_a(high, 'two pair') and rank(low).top == 14"}
      - {name: Other two pair, when: pairs(hand) == 2, only: paired(low)}
      - {name: Complete with trips, when: trips(hand) == 1, only: paired(low) and rank(high).kind in complete}
      - {name: Complete with a pair, when: pairs(hand) == 1 and rank(hand).kind in complete, only: paired(low) and rank(high).kind in complete}
      - {name: Royal flush, when: "is_a(hand, 'royal flush')", only: rank(high).kind in complete and rank(low).top >= 13}
      - {name: Complete, when: rank(hand).kind in complete, only: rank(high).kind in complete}
      - {name: Three aces, when: "sets(hand, 3) == [14]", only: "rank(low).top == 14 and is_a(high, 'pair')"}
      - {name: Trips, when: trips(hand) == 1, only: "is_a(high, 'three of a kind')"}
      - {name: Pair, when: pairs(hand) == 1, only: "is_a(high, 'pair')"}
      - {name: No pair, when: otherwise}
phases:
  deal:
    deal: {player: 7, dealer: 7}
    cases:
      - {when: low_of(player) > low_of(dealer) and high_of(player) > high_of(dealer), end: wins}
      - {when: low_of(player) <= low_of(dealer) and high_of(player) <= high_of(dealer), end: loses}
      - {when: otherwise, end: splits}
wagers:
  main:
    pays: {wins: 19 to 20, splits: push, loses: lose}
