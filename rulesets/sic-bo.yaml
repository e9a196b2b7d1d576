format: 1
title: Sic Bo
version: "1.0"

rules:
  - Three dice are shaken once, and that roll settles every bet. A triple is three dice alike.
  - >-
    Small wins on a total of 4 to 10 and Big on 11 to 17. Both pay 1 to 1 and both lose to any triple. A bet on one
    total, from 4 to 17, wins whenever the dice add up to it, triples included. The totals pay <<total_pays>>.
  - >-
    A double pays <<double_pay>> if its number shows on at least two dice, and a triple pays <<triple_pay>> if it shows
    on all three. Any Triple pays <<any_triple_pay>> on all six triples. A domino names two different numbers and pays
    <<domino_pay>> if both show. A single number pays <<single_pays.1>> if one die shows it, <<single_pays.2>> if two do
    and <<single_pays.3>> if all three do.

assumptions:
  - The dice are fair and independent of one another.
  - >-
    The default pays are those of Atlantic City. The variant macau lowers the totals 4 to 6 and 15 to 17, the doubles
    and the triples, and leaves the other pays as they are.
  - Each wager is one unit.

equipment:
  die: {sides: 6}

options:
  double_pay:     {default: 10 to 1,  about: What a named double pays}
  triple_pay:     {default: 180 to 1, about: What a named triple pays}
  any_triple_pay: {default: 30 to 1,  about: What Any Triple pays}
  domino_pay:     {default: 5 to 1,   about: What two named numbers pay}

variants:
  macau:
    double_pay: 8 to 1
    triple_pay: 150 to 1
    any_triple_pay: 24 to 1
    total_pays.4: 50 to 1
    total_pays.5: 18 to 1
    total_pays.6: 14 to 1
    total_pays.15: 14 to 1
    total_pays.16: 18 to 1
    total_pays.17: 50 to 1

tables:
  total_pays:
    4: 60 to 1
    5: 30 to 1
    6: 17 to 1
    7: 12 to 1
    8: 8 to 1
    9: 6 to 1
    10: 6 to 1
    11: 6 to 1
    12: 6 to 1
    13: 8 to 1
    14: 12 to 1
    15: 17 to 1
    16: 30 to 1
    17: 60 to 1
  single_pays: {1: 1 to 1, 2: 2 to 1, 3: 3 to 1}

define:
  is_triple: most_alike(dice) == 3

phases:
  shake:
    about: One roll of three dice.
    roll: {dice: 3}
    end: rolled

wagers:
  small:
    title: Small
    match: first
    pays:
      - {name: Any triple,        when: is_triple,            pay: lose}
      - {name: Total of 4 to 10,  when: 4 <= sum(dice) <= 10, pay: 1 to 1}
      - {name: Total of 11 to 17, when: otherwise,            pay: lose}

  big:
    title: Big
    match: first
    pays:
      - {name: Any triple,        when: is_triple,             pay: lose}
      - {name: Total of 11 to 17, when: 11 <= sum(dice) <= 17, pay: 1 to 1}
      - {name: Total of 4 to 10,  when: otherwise,             pay: lose}

  total_{total}:
    title: Total of {total}
    for: {total: [4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]}
    pays:
      - {name: The total named, when: sum(dice) == total, pay: "total_pays[total]"}
      - {name: Any other total, when: otherwise,          pay: lose}

  single_{face}:
    title: Single {face}
    for: {face: [1, 2, 3, 4, 5, 6]}
    pays:
      - {name: On three dice, when: "count(dice, face) == 3", pay: "single_pays[3]"}
      - {name: On two dice,   when: "count(dice, face) == 2", pay: "single_pays[2]"}
      - {name: On one die,    when: "count(dice, face) == 1", pay: "single_pays[1]"}
      - {name: On no die,     when: otherwise,                pay: lose}

  double_{face}:
    title: Double {face}
    for: {face: [1, 2, 3, 4, 5, 6]}
    pays:
      - {name: On two or three dice, when: "count(dice, face) >= 2", pay: double_pay}
      - {name: On fewer,             when: otherwise,                pay: lose}

  triple_{face}:
    title: Triple {face}
    for: {face: [1, 2, 3, 4, 5, 6]}
    pays:
      - {name: On all three dice, when: "count(dice, face) == 3", pay: triple_pay}
      - {name: On fewer,          when: otherwise,                pay: lose}

  any_triple:
    title: Any Triple
    pays:
      - {name: Three alike,    when: is_triple, pay: any_triple_pay}
      - {name: Any other roll, when: otherwise, pay: lose}

  domino_{low}_{high}:
    title: Domino {low} and {high}
    for: {low: [1, 2, 3, 4, 5], high: [2, 3, 4, 5, 6]}
    where: low < high
    pays:
      - {name: Both numbers show, when: low in dice and high in dice, pay: domino_pay}
      - {name: Any other roll,    when: otherwise,                    pay: lose}

claims:
  small_edge:
    about: House edge of Small
    source: &wizard Wizard of Odds, http://wizardofodds.com/games/sic-bo/
    printed: 2.78%
    wager: small
    figure: house_edge
  small_wins:
    about: Small wins
    source: *wizard
    printed: 48.61%
    wager: small
    figure: hit_frequency
  total_4_edge:
    about: House edge of a total of 4, Atlantic City
    source: *wizard
    printed: 15.28%
    wager: total_4
    figure: house_edge
  total_5_edge:
    about: House edge of a total of 5, Atlantic City
    source: *wizard
    printed: 13.89%
    wager: total_5
    figure: house_edge
  macau_total_4_edge:
    about: House edge of a total of 4, Macau
    source: *wizard
    printed: 29.17%
    variant: macau
    wager: total_4
    figure: house_edge
  macau_total_5_edge:
    about: House edge of a total of 5, Macau
    source: *wizard
    printed: 47.22%
    variant: macau
    wager: total_5
    figure: house_edge
  macau_total_6_edge:
    about: House edge of a total of 6, Macau
    source: *wizard
    printed: 30.56%
    variant: macau
    wager: total_6
    figure: house_edge
