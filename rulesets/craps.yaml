format: 1
title: Craps
version: "1.0"

rules:
  - >-
    A shooter rolls two dice. On the come-out roll, Pass wins on 7 or 11 and loses on 2, 3 or 12. Any other total is
    the point, and Pass then wins if the point is rolled again before a 7. Don't Pass takes the other side, except
    that a come-out 12 is a push. Both pay 1 to 1. The shooter's hand ends with a seven-out, a 7 rolled with a point on.
  - >-
    With a point on, a Pass bettor may take odds and a Don't Pass bettor may lay them. Odds stand or fall with the line
    bet and pay the true price: <<true_odds.4>> on 4, <<true_odds.5>> on 5, <<true_odds.6>> on 6, <<true_odds.8>> on 8,
    <<true_odds.9>> on 9, <<true_odds.10>> on 10, and the reverse when laid.
  - >-
    Place and buy bets win if their number comes before a 7, and lay bets if the 7 comes first. Place bets pay less than
    the true price. Buy and lay bets pay the true price less a commission of <<commission>>, which is charged on the
    amount of a buy bet and on the win of a lay bet, and is paid <<commission_due | up_front = when the bet is made |
    only on a win>>. A hardway wins if its total comes as a pair before a 7 and before it comes any other way.
  - >-
    The Field, Any Seven, Any Craps, the Horn and the bets on 2, 3, 11 and 12 are decided by one roll. The Field pays
    <<field_two>> on 2, <<field_twelve>> on 12 and 1 to 1 on 3, 4, 9, 10 or 11.
  - >-
    The Fire Bet is made before a shooter's first roll and pays by the different points made in that hand:
    <<fire_pays.4>> for four, <<fire_pays.5>> for five and <<fire_pays.6>> for all six. Small wins if every total from 2
    to 6 is rolled before any 7, Tall if every total from 8 to 12 is, and All if all ten are. Small and Tall each pay
    <<small_tall_pay>>, and All pays <<all_pay>>.

assumptions:
  - The dice are fair and each roll is independent of the others.
  - >-
    Each wager stays up, and is working on every roll, until it is decided. Edges are per bet decided. A push on
    Don't Pass ends the round and counts as one.
  - Come and Don't Come have the figures of Pass and Don't Pass, and are not listed again.
  - >-
    A line bet with odds always takes the full odds. Its house edge is quoted on the line bet, and its element of risk
    on all that is put up. Don't Pass lays enough to win what Pass may take.
  - Where the commission is paid up front it is never returned, and one unit is the bet and its commission together.
  - Pays and commissions are exact, with no rounding to chips.
  - The Fire Bet is settled at the seven-out, even if all six points were made earlier.

equipment:
  die: {sides: 6}

options:
  commission:
    about: The charge on buy and lay bets
    default: 5%
  commission_due:
    about: When the commission is paid
    default: up_front
    values: [up_front, on_win]
  field_two:
    about: What the Field pays on a 2
    default: 2 to 1
  field_twelve:
    about: What the Field pays on a 12
    default: 2 to 1
  small_tall_pay:
    about: What Small and Tall pay
    default: 30 to 1
  all_pay:
    about: What All pays
    default: 150 to 1

variants:
  single_odds:
    odds_multiple: {4: 1, 5: 1, 6: 1, 8: 1, 9: 1, 10: 1}
  double_odds:
    odds_multiple: {4: 2, 5: 2, 6: 2, 8: 2, 9: 2, 10: 2}
  commission_on_win: {commission_due: on_win}
  field_triple_12: {field_twelve: 3 to 1}
  fire_2000:
    fire_pays: {4: 10 to 1, 5: 200 to 1, 6: 2000 to 1}
  all_175: {small_tall_pay: 34 to 1, all_pay: 175 to 1}

tables:
  true_odds:     {4: 2 to 1, 5: 3 to 2, 6: 6 to 5, 8: 6 to 5, 9: 3 to 2, 10: 2 to 1}
  odds_multiple: {4: 3,      5: 4,      6: 5,      8: 5,      9: 4,      10: 3}
  place_pays:    {4: 9 to 5, 5: 7 to 5, 6: 7 to 6, 8: 7 to 6, 9: 7 to 5, 10: 9 to 5}
  hardway_pays:  {4: 7 to 1, 6: 9 to 1, 8: 9 to 1, 10: 7 to 1}
  one_roll_pays: {2: 30 to 1, 3: 15 to 1, 11: 15 to 1, 12: 30 to 1}
  fire_pays:     {4: 24 to 1, 5: 249 to 1, 6: 999 to 1}

define:
  had_point: outcome in ['made', 'seven_out']
  # The net win for each unit handed over. A fee paid up front is part of that unit.
  less_fee(win, fee): (win - fee) / (1 + fee) if commission_due == 'up_front' else win - fee

phases:
  come_out:
    about: The first roll decides the line bets or sets the point.
    roll: {dice: 2}
    cases:
      - when: sum(dice) in [7, 11]
        end: natural
      - when: sum(dice) in [2, 3]
        end: craps
      - when: sum(dice) == 12
        end: twelve
      - when: sum(dice) in [4, 5, 6, 8, 9, 10]
        let: {point: sum(dice)}
        goto: point_on

  point_on:
    about: The shooter rolls until the point or a 7.
    roll: {dice: 2}
    cases:
      - when: sum(dice) == point
        end: made
      - when: sum(dice) == 7
        end: seven_out
      - when: otherwise
        goto: point_on

  shooter:
    about: One shooter's hand, which lasts until a seven-out.
    play: come_out
    cases:
      - when: outcome == 'seven_out'
        end: dice_pass
      - when: outcome == 'made'
        let:
          points_made: unique(points_made + [point])
        goto: shooter
      - when: otherwise
        goto: shooter

  number_or_seven:
    about: The dice are rolled until the bet's number or a 7.
    roll: {dice: 2}
    cases:
      - when: sum(dice) == number
        end: number
      - when: sum(dice) == 7
        end: seven
      - when: otherwise
        goto: number_or_seven

  one_roll:
    about: The next roll decides.
    roll: {dice: 2}
    end: rolled

  collect:
    about: Totals are marked off until none is left or a 7 is rolled.
    roll: {dice: 2}
    let:
      needed: without(needed, [sum(dice)])
    cases:
      - when: sum(dice) == 7
        end: seven
      - when: len(needed) == 0
        end: complete
      - when: otherwise
        goto: collect

wagers:
  pass:
    title: Pass
    pays:
      - {name: Come-out 7 or 11, when: outcome == 'natural',   pay: 1 to 1}
      - {name: Point made,       when: outcome == 'made',      pay: 1 to 1}
      - {name: Come-out 2 or 3,  when: outcome == 'craps',     pay: lose}
      - {name: Come-out 12,      when: outcome == 'twelve',    pay: lose}
      - {name: Seven-out,        when: outcome == 'seven_out', pay: lose}

  dont_pass:
    title: Don't Pass
    pays:
      - {name: Come-out 2 or 3,  when: outcome == 'craps',     pay: 1 to 1}
      - {name: Seven-out,        when: outcome == 'seven_out', pay: 1 to 1}
      - {name: Come-out 12,      when: outcome == 'twelve',    pay: push}
      - {name: Come-out 7 or 11, when: outcome == 'natural',   pay: lose}
      - {name: Point made,       when: outcome == 'made',      pay: lose}

  pass_with_odds:
    title: Pass with full odds
    parts:
      line:
        stake: 1
        pays:
          - {name: Come-out 7 or 11, when: outcome == 'natural',   pay: 1 to 1}
          - {name: Point made,       when: outcome == 'made',      pay: 1 to 1}
          - {name: Come-out 2 or 3,  when: outcome == 'craps',     pay: lose}
          - {name: Come-out 12,      when: outcome == 'twelve',    pay: lose}
          - {name: Seven-out,        when: outcome == 'seven_out', pay: lose}
      odds:
        raise: odds_multiple[point] if had_point else 0
        pays:
          - {name: Point made, when: outcome == 'made',      pay: "true_odds[point]"}
          - {name: Seven-out,  when: outcome == 'seven_out', pay: lose}

  dont_pass_with_odds:
    title: Don't Pass with full odds
    parts:
      line:
        stake: 1
        pays:
          - {name: Come-out 2 or 3,  when: outcome == 'craps',     pay: 1 to 1}
          - {name: Seven-out,        when: outcome == 'seven_out', pay: 1 to 1}
          - {name: Come-out 12,      when: outcome == 'twelve',    pay: push}
          - {name: Come-out 7 or 11, when: outcome == 'natural',   pay: lose}
          - {name: Point made,       when: outcome == 'made',      pay: lose}
      odds:
        raise: odds_multiple[point] * true_odds[point] if had_point else 0
        pays:
          - {name: Seven-out,  when: outcome == 'seven_out', pay: "1 / true_odds[point]"}
          - {name: Point made, when: outcome == 'made',      pay: lose}

  odds_{point}:
    title: Odds taken on {point}
    for: {point: [4, 5, 6, 8, 9, 10]}
    start: point_on
    pays:
      - {name: Point made, when: outcome == 'made',      pay: "true_odds[point]"}
      - {name: Seven-out,  when: outcome == 'seven_out', pay: lose}

  dont_odds_{point}:
    title: Odds laid against {point}
    for: {point: [4, 5, 6, 8, 9, 10]}
    start: point_on
    pays:
      - {name: Seven-out,  when: outcome == 'seven_out', pay: "1 / true_odds[point]"}
      - {name: Point made, when: outcome == 'made',      pay: lose}

  place_{number}:
    title: Place {number}
    for: {number: [4, 5, 6, 8, 9, 10]}
    start: number_or_seven
    pays:
      - {name: Number first, when: outcome == 'number', pay: "place_pays[number]"}
      - {name: Seven first,  when: outcome == 'seven',  pay: lose}

  buy_{number}:
    title: Buy {number}
    for: {number: [4, 5, 6, 8, 9, 10]}
    start: number_or_seven
    pays:
      - name: Number first
        when: outcome == 'number'
        pay: less_fee(true_odds[number], commission)
      - name: Seven first
        when: outcome == 'seven'
        pay: lose

  lay_{number}:
    title: Lay {number}
    for: {number: [4, 5, 6, 8, 9, 10]}
    start: number_or_seven
    pays:
      - name: Seven first
        when: outcome == 'seven'
        pay: less_fee(1 / true_odds[number], commission / true_odds[number])
      - name: Number first
        when: outcome == 'number'
        pay: lose

  hard_{number}:
    title: Hard {number}
    for: {number: [4, 6, 8, 10]}
    start: number_or_seven
    pays:
      - name: The hard way
        when: outcome == 'number' and most_alike(dice) == 2
        pay: hardway_pays[number]
      - name: The easy way
        when: outcome == 'number' and most_alike(dice) == 1
        pay: lose
      - name: Seven first
        when: outcome == 'seven'
        pay: lose

  field:
    title: Field
    start: one_roll
    pays:
      - {name: Two,                 when: sum(dice) == 2,                    pay: field_two}
      - {name: Twelve,              when: sum(dice) == 12,                   pay: field_twelve}
      - {name: "3, 4, 9, 10 or 11", when: "sum(dice) in [3, 4, 9, 10, 11]",  pay: 1 to 1}
      - {name: "5, 6, 7 or 8",      when: "sum(dice) in [5, 6, 7, 8]",       pay: lose}

  any_seven:
    title: Any Seven
    start: one_roll
    pays:
      - {name: Seven,           when: sum(dice) == 7, pay: 4 to 1}
      - {name: Any other total, when: otherwise,      pay: lose}

  any_craps:
    title: Any Craps
    start: one_roll
    pays:
      - {name: "2, 3 or 12",    when: "sum(dice) in [2, 3, 12]", pay: 7 to 1}
      - {name: Any other total, when: otherwise,                 pay: lose}

  total_{number}:
    title: One-roll {number}
    for: {number: [2, 3, 11, 12]}
    start: one_roll
    pays:
      - {name: The total named, when: sum(dice) == number, pay: "one_roll_pays[number]"}
      - {name: Any other total, when: otherwise,           pay: lose}

  horn:
    title: Horn
    about: One unit split evenly over 2, 3, 11 and 12. When one quarter wins, the other three lose.
    start: one_roll
    pays:
      - name: Horn number
        when: sum(dice) in [2, 3, 11, 12]
        pay: (one_roll_pays[sum(dice)] - 3) / 4
      - name: Any other total
        when: otherwise
        pay: lose

  fire:
    title: Fire Bet
    start: shooter
    given: {points_made: []}
    pays:
      - name: Different points made
        when: len(points_made) >= 4
        pay: fire_pays[len(points_made)]
      - name: Three points or fewer
        when: otherwise
        pay: lose

  small:
    title: Small
    start: collect
    given: {needed: [2, 3, 4, 5, 6]}
    pays:
      - {name: Every total from 2 to 6, when: outcome == 'complete', pay: small_tall_pay}
      - {name: Seven first,             when: outcome == 'seven',    pay: lose}

  tall:
    title: Tall
    start: collect
    given: {needed: [8, 9, 10, 11, 12]}
    pays:
      - {name: Every total from 8 to 12, when: outcome == 'complete', pay: small_tall_pay}
      - {name: Seven first,              when: outcome == 'seven',    pay: lose}

  all:
    title: All
    start: collect
    given: {needed: [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]}
    pays:
      - {name: Every total but 7, when: outcome == 'complete', pay: all_pay}
      - {name: Seven first,       when: outcome == 'seven',    pay: lose}

acknowledged:
  - finding: no-edge
    wager: ["odds_{point}", "dont_odds_{point}"]
    reason: >-
      Odds are paid at true odds by design. They can be bet only behind a line bet, and the house's edge is in that bet.

claims:
  hand:
    about: Rolls in a shooter's hand
    source: Donald Catlin, "The Number of Craps Rolls", 2013
    printed: 8.526
    length: mean
    start: shooter
  long_hand:
    about: A hand lasts 154 rolls or more
    source: https://ar5iv.labs.arxiv.org/html/0906.1545
    printed: 1 in 5.59 billion
    length_at_least: 154
    start: shooter
  field_edge:
    about: House edge of the Field, with 12 paying triple
    source: &edges Donald Catlin, "Interpreting House Edge, Part I", 2009
    printed: 1/36
    variant: field_triple_12
    wager: field
    figure: house_edge
  place_5_edge:
    about: House edge of Place 5
    source: *edges
    printed: 1/25
    wager: place_5
    figure: house_edge
  fire_0:
    about: A hand makes no point
    source: &fire >-
      Donald Catlin, "The Fire Bet", 2010, crediting Ethier,
      https://www.casinocitytimes.com/donald-catlin/article/the-fire-bet-57750
    printed: 0.593939393939
    wager: fire
    probability: len(points_made) == 0
  fire_1:
    about: A hand makes exactly one distinct point
    source: *fire
    printed: 0.260750492004
    wager: fire
    probability: len(points_made) == 1
  fire_2:
    about: A hand makes exactly two distinct points
    source: *fire
    printed: 0.101275355549
    wager: fire
    probability: len(points_made) == 2
  fire_3:
    about: A hand makes exactly three distinct points
    source: *fire
    printed: 0.033434212179
    wager: fire
    probability: len(points_made) == 3
  fire_4:
    about: A hand makes exactly four distinct points
    source: *fire
    printed: 0.008798178440
    wager: fire
    probability: len(points_made) == 4
  fire_edge:
    about: House edge of the Fire Bet
    source: John Grochowski, https://www.casinocitytimes.com/john-grochowski/article/a-shuffle-through-the-gaming-mailbag-60227
    printed: about a 21%
    wager: fire
    figure: house_edge
