format: 1
title: Multiplier Wheel
version: "1.0"

rules:
  - >-
    An upright wheel has 54 segments. Of these, 52 carry a number: 1, 2, 5, 10, 20 or 40. A bet on a number wins if the
    wheel stops on it, and is paid that number to 1.
  - >-
    The other two segments are multipliers, of <<low_multiplier>> and of <<high_multiplier>>. On one of them all bets
    stand and the wheel is spun again, and the winnings are multiplied. Multipliers in a row multiply one another, with
    no limit. This is the wheel of Evolution's Dream Catcher.

assumptions:
  - Every segment is equally likely and each spin is independent of the others.
  - The table has no greatest payout.
  - Each wager is one unit.

equipment:
  wheel: {slots: {1: 23, 2: 15, 5: 7, 10: 4, 20: 2, 40: 1, low: 1, high: 1}}

options:
  low_multiplier:  {default: 2, about: The smaller multiplier}
  high_multiplier: {default: 7, about: The larger multiplier}

phases:
  spin:
    about: The wheel is spun until it stops on a number.
    spin: segment
    cases:
      - {when: segment == 'low',  let: {multiplier: multiplier * low_multiplier},  goto: spin}
      - {when: segment == 'high', let: {multiplier: multiplier * high_multiplier}, goto: spin}
      - {when: otherwise, end: stopped}

wagers:
  on_{number}:
    title: Bet on the {number}
    for: {number: [1, 2, 5, 10, 20, 40]}
    given: {multiplier: 1}
    pays:
      - {name: The number named, when: segment == number, pay: number * multiplier}
      - {name: Any other number, when: otherwise,         pay: lose}

claims:
  return_1:
    about: Return of the 1
    source: &review New Casino Game Reviews, https://www.newcasinogamereviews.com/dream-catcher/
    printed: 95.34%
    wager: on_1
    figure: return_to_player
  return_2:
    about: Return of the 2
    source: *review
    printed: 95.51%
    wager: on_2
    figure: return_to_player
  return_5:
    about: Return of the 5
    source: *review
    printed: 91.24%
    wager: on_5
    figure: return_to_player
  return_10:
    about: Return of the 10
    source: *review
    printed: 96.58%
    wager: on_10
    figure: return_to_player
  return_20:
    about: Return of the 20
    source: *review
    printed: 92.74%
    wager: on_20
    figure: return_to_player
  return_40:
    about: Return of the 40
    source: *review
    printed: 90.81%
    wager: on_40
    figure: return_to_player
