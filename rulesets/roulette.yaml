format: 1
title: Roulette
version: "1.0"

rules:
  - >-
    A ball comes to rest in one pocket of a wheel. The pockets are the numbers 1 to 36, half red and half black, and
    <<zeros | 1 = one zero | 2 = two zeros | 3 = three zeros>>. A bet wins if it covers that pocket.
  - >-
    One number pays <<inside.straight.pays>>, a split of two <<inside.split.pays>>, a street of three
    <<inside.street.pays>>, a corner of four <<inside.corner.pays>> and a line of six <<inside.line.pays>>. A dozen or a
    column pays 2 to 1. On a wheel with two zeros, the five-number bet covers 0, 00, 1, 2 and 3 and pays 6 to 1.
  - >-
    Red, black, odd, even, low and high each cover 18 numbers and pay 1 to 1. A zero beats them, unless the table has
    one of two kinder rules. Under la partage, a zero takes half the bet. Under en prison, a zero holds the bet for
    another spin: if that spin would have won, the bet is returned without winnings, and if it would have lost, the bet
    is lost. This table has <<on_zero | loses = neither rule | la_partage = la partage | en_prison = en prison>>.
  - >-
    Houses differ on a zero that falls while a bet is in prison. The bet may stay there, or lose, or go into double
    prison. From double prison a winning spin brings it back to single prison, and any other spin loses it. Where en
    prison applies here, the bet <<zero_in_prison | stays = stays | loses = loses | double_prison = goes into double
    prison>>.

assumptions:
  - Every pocket is equally likely and each spin is independent of the others.
  - >-
    One placing of each inside bet is analysed, the one in the table `inside`. Any other placing covers as many pockets
    and has the same figures.
  - La partage and en prison apply to the even-money bets only. A bet returned from prison counts as a push.
  - Each wager is one unit, and half a unit is returned exactly.

equipment:
  wheel:
    slots: {
      0: 1,
      00: 1 if zeros >= 2 else 0,
      000: 1 if zeros == 3 else 0,
      1: 1,  2: 1,  3: 1,  4: 1,  5: 1,  6: 1,  7: 1,  8: 1,  9: 1,  10: 1, 11: 1, 12: 1,
      13: 1, 14: 1, 15: 1, 16: 1, 17: 1, 18: 1, 19: 1, 20: 1, 21: 1, 22: 1, 23: 1, 24: 1,
      25: 1, 26: 1, 27: 1, 28: 1, 29: 1, 30: 1, 31: 1, 32: 1, 33: 1, 34: 1, 35: 1, 36: 1}

options:
  zeros:
    about: How many zeros the wheel has
    default: 2
    values: [1, 2, 3]
  on_zero:
    about: What a zero does to an even-money bet
    default: loses
    values: [loses, la_partage, en_prison]
  zero_in_prison:
    about: What a zero does to a bet that is already in prison
    default: stays
    values: [stays, loses, double_prison]

variants:
  single_zero: {zeros: 1}
  triple_zero: {zeros: 3}
  la_partage: {zeros: 1, on_zero: la_partage}
  double_zero_partage: {zeros: 2, on_zero: la_partage}
  prison_stays: {zeros: 1, on_zero: en_prison, zero_in_prison: stays}
  prison_loses: {zeros: 1, on_zero: en_prison, zero_in_prison: loses}
  double_prison: {zeros: 1, on_zero: en_prison, zero_in_prison: double_prison}

tables:
  inside:
    straight: {covers: [17],                     pays: 35 to 1}
    split:    {covers: [17, 20],                 pays: 17 to 1}
    street:   {covers: [16, 17, 18],             pays: 11 to 1}
    corner:   {covers: [16, 17, 19, 20],         pays: 8 to 1}
    line:     {covers: [16, 17, 18, 19, 20, 21], pays: 5 to 1}
  dozens:
    1: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
    2: [13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
    3: [25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]
  columns:
    1: [1, 4, 7, 10, 13, 16, 19, 22, 25, 28, 31, 34]
    2: [2, 5, 8, 11, 14, 17, 20, 23, 26, 29, 32, 35]
    3: [3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36]
  sides:
    red:   [1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]
    black: [2, 4, 6, 8, 10, 11, 13, 15, 17, 20, 22, 24, 26, 28, 29, 31, 33, 35]
    odd:   [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35]
    even:  [2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36]
    low:   [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]
    high:  [19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]

define:
  is_zero: pocket in [0, 00, 000]

phases:
  one_spin:
    about: One spin decides.
    spin: pocket
    end: spun

  even_money:
    about: The first spin for an even-money bet.
    spin: pocket
    cases:
      - when: pocket in sides[side]
        end: won
      - when: is_zero and on_zero == 'la_partage'
        end: halved
      - when: is_zero and on_zero == 'en_prison'
        goto: prison
      - when: otherwise
        end: lost

  prison:
    about: The bet is held, and plays for its own return.
    spin: pocket
    cases:
      - when: pocket in sides[side]
        end: freed
      - when: is_zero and zero_in_prison == 'stays'
        goto: prison
      - when: is_zero and zero_in_prison == 'double_prison'
        goto: double_prison
      - when: otherwise
        end: lost

  double_prison:
    about: The bet needs a winning spin to get back to single prison.
    spin: pocket
    cases:
      - when: pocket in sides[side]
        goto: prison
      - when: otherwise
        end: lost

wagers:
  "{bet}":
    title: "Inside bet: {bet}"
    for: {bet: [straight, split, street, corner, line]}
    pays:
      - name: A number covered
        when: pocket in inside[bet]['covers']
        pay: inside[bet]['pays']
      - name: Any other pocket
        when: otherwise
        pay: lose

  five_number:
    title: Five-number bet
    where: zeros == 2
    pays:
      - {name: "0, 00, 1, 2 or 3", when: "pocket in [0, 00, 1, 2, 3]", pay: 6 to 1}
      - {name: Any other pocket,   when: otherwise,                    pay: lose}

  dozen_{dozen}:
    title: Dozen {dozen}
    for: {dozen: [1, 2, 3]}
    pays:
      - {name: A number covered, when: "pocket in dozens[dozen]", pay: 2 to 1}
      - {name: Any other pocket, when: otherwise,                 pay: lose}

  column_{column}:
    title: Column {column}
    for: {column: [1, 2, 3]}
    pays:
      - {name: A number covered, when: "pocket in columns[column]", pay: 2 to 1}
      - {name: Any other pocket, when: otherwise,                   pay: lose}

  "{side}":
    title: "Even money: {side}"
    for: {side: [red, black, odd, even, low, high]}
    start: even_money
    pays:
      - {name: A number covered,     when: outcome == 'won',    pay: 1 to 1}
      - {name: Returned from prison, when: outcome == 'freed',  pay: push}
      - {name: Half lost to a zero,  when: outcome == 'halved', pay: -1/2}
      - {name: Lost,                 when: outcome == 'lost',   pay: lose}
