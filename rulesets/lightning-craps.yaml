format: 1
title: Lightning Craps
version: "1.0"
source: Donald Catlin, "Lightning Craps", 31 May 2014

rules:
  - >-
    Lightning Craps is a line game for two dice. It keeps the chances of casino craps and settles a bet in about half
    as many rolls, because nearly every total decides a point.
  - >-
    A round opens with the come-out roll. A total of 7 or 11 is a natural: Pass wins and Don't Pass loses. A total of 2,
    3 or 12 is craps: Pass loses and Don't Pass wins<<twelve | push = , except that it pushes on 12 | >>. Any other
    total becomes the point.
  - >-
    With a point on, the shooter rolls again and the total is looked up in that point's row of the chart. A winning
    total makes the point, and Pass wins. A losing total is a miss-out, and Don't Pass wins. Any total left over is
    rolled again. Both line bets pay 1 to 1.
  - >-
    Once a point is on, a player may take odds that it will be made. They pay <<true_odds.4>> on 4, <<true_odds.5>> on
    5, <<true_odds.6>> on 6, <<true_odds.8>> on 8, <<true_odds.9>> on 9 and <<true_odds.10>> on 10. The shooter keeps
    the dice until a miss-out.

assumptions:
  - The dice are fair and each roll is independent of the others.
  - >-
    As the source states the game, Don't Pass wins on a come-out 12. Casino craps pushes that roll, and so does the
    variant bar_12. Here it <<twelve | push = pushes | wins>>.
  - Each wager is one unit and stays up until it is decided. Odds are paid exactly, with no rounding to chips.
  - An odds bet is counted from the first roll after its point is set.

equipment:
  die: {sides: 6}

options:
  twelve:
    about: What Don't Pass gets on a come-out 12
    default: 1 to 1
    values: [1 to 1, push]

variants:
  bar_12: {twelve: push}

tables:
  chart:
    4:  {win: [4, 5, 6],          lose: [2, 3, 7, 8, 9, 10, 11, 12], reroll: []}
    5:  {win: [3, 4, 5, 6],       lose: [7, 8, 9, 10, 11, 12],       reroll: [2]}
    6:  {win: [2, 3, 4, 5, 6],    lose: [7, 8, 9, 10],               reroll: [11, 12]}
    8:  {win: [8, 9, 10, 11, 12], lose: [4, 5, 6, 7],                reroll: [2, 3]}
    9:  {win: [8, 9, 10, 11],     lose: [2, 3, 4, 5, 6, 7],          reroll: [12]}
    10: {win: [8, 9, 10],         lose: [2, 3, 4, 5, 6, 7, 11, 12],  reroll: []}
  true_odds: {4: 2 to 1, 5: 3 to 2, 6: 6 to 5, 8: 6 to 5, 9: 3 to 2, 10: 2 to 1}

define:
  had_point: outcome in ['made', 'miss_out']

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
    about: The point's row of the chart says what each total does.
    roll: {dice: 2}
    cases:
      - when: sum(dice) in chart[point]['win']
        end: made
      - when: sum(dice) in chart[point]['lose']
        end: miss_out
      - when: sum(dice) in chart[point]['reroll']
        goto: point_on

  shooter:
    about: One shooter's hand, which lasts until a miss-out.
    play: come_out
    cases:
      - when: outcome == 'miss_out'
        end: dice_pass
      - when: otherwise
        goto: shooter

wagers:
  pass:
    title: Pass
    about: Backs the shooter to roll a natural or make the point.
    pays:
      - {name: Come-out 7 or 11, when: outcome == 'natural',  pay: 1 to 1}
      - {name: Point made,       when: outcome == 'made',     pay: 1 to 1}
      - {name: Come-out 2 or 3,  when: outcome == 'craps',    pay: lose}
      - {name: Come-out 12,      when: outcome == 'twelve',   pay: lose}
      - {name: Miss-out,         when: outcome == 'miss_out', pay: lose}

  dont_pass:
    title: Don't Pass
    about: Backs the shooter to roll craps or miss out.
    pays:
      - {name: Come-out 2 or 3,  when: outcome == 'craps',    pay: 1 to 1}
      - {name: Come-out 12,      when: outcome == 'twelve',   pay: twelve}
      - {name: Miss-out,         when: outcome == 'miss_out', pay: 1 to 1}
      - {name: Come-out 7 or 11, when: outcome == 'natural',  pay: lose}
      - {name: Point made,       when: outcome == 'made',     pay: lose}

  odds_{point}:
    title: Odds on {point}
    about: Taken once the point is on; wins if it is made.
    for: {point: [4, 5, 6, 8, 9, 10]}
    start: point_on
    pays:
      - name: Point made
        when: outcome == 'made'
        pay: true_odds[point]
      - name: Miss-out
        when: outcome == 'miss_out'
        pay: lose

acknowledged:
  - finding: no-edge
    wager: odds_{point}
    reason: >-
      Odds are paid at true odds by design, as in casino craps, where the house's edge lies in the line bet.

claims:
  # The worked example: a point of 5.
  ways_to_win_5:
    about: Ways to make a point of 5 on one roll
    printed: 14
    ways: next == 'made'
    start: point_on
    given: {point: 5}
  ways_to_lose_5:
    about: Ways to miss a point of 5 on one roll
    printed: 21
    ways: next == 'miss_out'
    start: point_on
    given: {point: 5}
  ways_to_roll:
    ways: true
  decided_5:
    about: One roll decides a point of 5
    printed: 35/36
    formula: (ways_to_win_5 + ways_to_lose_5) / ways_to_roll
  made_5:
    about: A point of 5 is made
    printed: 2/5
    wager: odds_5
    figure: hit_frequency
  missed_5:
    about: A point of 5 is missed
    printed: 3/5
    wager: odds_5
    figure: loss_frequency

  # The article says in words that the other points are made as often as in craps, and that the odds are fair.
  made_4:
    about: A point of 4 is made (given in words, as in craps)
    printed: 1/3
    wager: odds_4
    figure: hit_frequency
  made_6:
    about: A point of 6 is made (given in words, as in craps)
    printed: 5/11
    wager: odds_6
    figure: hit_frequency
  made_8:
    about: A point of 8 is made (given in words, as in craps)
    printed: 5/11
    wager: odds_8
    figure: hit_frequency
  made_9:
    about: A point of 9 is made (given in words, as in craps)
    printed: 2/5
    wager: odds_9
    figure: hit_frequency
  made_10:
    about: A point of 10 is made (given in words, as in craps)
    printed: 1/3
    wager: odds_10
    figure: hit_frequency
  craps_4: {ruleset: craps, wager: odds_4, figure: hit_frequency}
  craps_5: {ruleset: craps, wager: odds_5, figure: hit_frequency}
  craps_6: {ruleset: craps, wager: odds_6, figure: hit_frequency}
  craps_8: {ruleset: craps, wager: odds_8, figure: hit_frequency}
  craps_9: {ruleset: craps, wager: odds_9, figure: hit_frequency}
  craps_10: {ruleset: craps, wager: odds_10, figure: hit_frequency}
  made_as_in_craps:
    about: Largest difference from craps in the chance of making a point (given in words)
    printed: 0
    formula: >-
      max(abs(made_4 - craps_4), abs(made_5 - craps_5), abs(made_6 - craps_6),
      abs(made_8 - craps_8), abs(made_9 - craps_9), abs(made_10 - craps_10))
  fair_odds_4:
    about: House edge of the odds on 4 (given in words, as fair)
    printed: 0
    wager: odds_4
    figure: house_edge
  fair_odds_5:
    about: House edge of the odds on 5 (given in words, as fair)
    printed: 0
    wager: odds_5
    figure: house_edge
  fair_odds_6:
    about: House edge of the odds on 6 (given in words, as fair)
    printed: 0
    wager: odds_6
    figure: house_edge
  fair_odds_8:
    about: House edge of the odds on 8 (given in words, as fair)
    printed: 0
    wager: odds_8
    figure: house_edge
  fair_odds_9:
    about: House edge of the odds on 9 (given in words, as fair)
    printed: 0
    wager: odds_9
    figure: house_edge
  fair_odds_10:
    about: House edge of the odds on 10 (given in words, as fair)
    printed: 0
    wager: odds_10
    figure: house_edge

  # The line bet, here and in craps.
  pass_edge:
    about: House edge of Pass
    printed: 1.414%
    wager: pass
    figure: house_edge
  craps_pass_edge:
    about: House edge of Pass in craps
    printed: 1.414%
    ruleset: craps
    wager: pass
    figure: house_edge
  miss_out:
    about: A decision is a miss-out
    printed: 196/495
    probability: outcome == 'miss_out'
  craps_seven_out:
    about: A decision in craps is a seven-out
    printed: 196/495
    ruleset: craps
    probability: outcome == 'seven_out'

  # The table of rolls per decision, row by row.
  chance_no_point:
    about: "Craps or natural: probability"
    printed: 12/36
    probability: not had_point
  rolls_no_point:
    about: "Craps or natural: expected rolls"
    printed: 1
    length: mean
    if: not had_point
  product_no_point:
    about: "Craps or natural: product"
    printed: 12/36
    formula: chance_no_point * rolls_no_point
  chance_4:
    about: "Point 4: probability"
    printed: 3/36
    probability: had_point and point == 4
  rolls_4:
    about: "Point 4: expected rolls"
    printed: 1 + 36/36
    length: mean
    if: had_point and point == 4
  product_4:
    about: "Point 4: product"
    printed: 3/36 + 1155/13860
    formula: chance_4 * rolls_4
  chance_5:
    about: "Point 5: probability"
    printed: 4/36
    probability: had_point and point == 5
  rolls_5:
    about: "Point 5: expected rolls"
    printed: 1 + 36/35
    length: mean
    if: had_point and point == 5
  product_5:
    about: "Point 5: product"
    printed: 4/36 + 1584/13860
    formula: chance_5 * rolls_5
  chance_6:
    about: "Point 6: probability"
    printed: 5/36
    probability: had_point and point == 6
  rolls_6:
    about: "Point 6: expected rolls"
    printed: 1 + 36/33
    length: mean
    if: had_point and point == 6
  product_6:
    about: "Point 6: product"
    printed: 5/36 + 2100/13860
    formula: chance_6 * rolls_6
  chance_8:
    about: "Point 8: probability"
    printed: 5/36
    probability: had_point and point == 8
  rolls_8:
    about: "Point 8: expected rolls"
    printed: 1 + 36/33
    length: mean
    if: had_point and point == 8
  product_8:
    about: "Point 8: product"
    printed: 5/36 + 2100/13860
    formula: chance_8 * rolls_8
  chance_9:
    about: "Point 9: probability"
    printed: 4/36
    probability: had_point and point == 9
  rolls_9:
    about: "Point 9: expected rolls"
    printed: 1 + 36/35
    length: mean
    if: had_point and point == 9
  product_9:
    about: "Point 9: product"
    printed: 4/36 + 1584/13860
    formula: chance_9 * rolls_9
  chance_10:
    about: "Point 10: probability"
    printed: 3/36
    probability: had_point and point == 10
  rolls_10:
    about: "Point 10: expected rolls"
    printed: 1 + 36/36
    length: mean
    if: had_point and point == 10
  product_10:
    about: "Point 10: product"
    printed: 3/36 + 1155/13860
    formula: chance_10 * rolls_10
  table_total:
    about: Total of the products
    printed: 1 + 9678/13860
    formula: product_no_point + product_4 + product_5 + product_6 + product_8 + product_9 + product_10

  # The pace of the game.
  rolls:
    about: Rolls per decision
    printed: [1 + 9678/13860, about 1.6983]
    wager: pass
    figure: expected_length
  craps_rolls:
    about: Rolls per decision in craps
    printed: about 3.376
    ruleset: craps
    wager: pass
    figure: expected_length
  ratio:
    about: Decisions here for each one in craps
    printed: about 1.9879
    formula: craps_rolls / rolls
  hand:
    about: Rolls in a shooter's hand
    printed: about 4.3
    length: mean
    start: shooter
