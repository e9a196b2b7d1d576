format: 1
title: Baccarat without side bets

equipment:
  shoe: {decks: 8, values: {T: 0, J: 0, Q: 0, K: 0}}

options:
  commission: 5%
  tie_pay: 8 to 1

tables:
  banker_draws_against:   # Banker's points: the values of Player's third card against which Banker draws
    0: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    1: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    2: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
    3: [0, 1, 2, 3, 4, 5, 6, 7, 9]
    4: [2, 3, 4, 5, 6, 7]
    5: [4, 5, 6, 7]
    6: [6, 7]
    7: []

define:
  points(hand): sum(hand.value) % 10
  player_lead: points(player) - points(banker)
  banker_lead: points(banker) - points(player)
  tied: points(player) == points(banker)

phases:
  first_cards:
    about: Two cards to each hand.
    deal: {player: 2, banker: 2}
    match: first
    cases:
      - {when: points(player) >= 8 or points(banker) >= 8, end: natural}
      - {when: points(player) <= 5, goto: player_draws}
      - {when: points(banker) <= 5, goto: banker_draws}
      - {when: otherwise, end: compared}

  player_draws:
    about: Player's third card, which decides whether Banker draws.
    deal: {third: 1}
    let: {player: player + third}
    cases:
      - {when: "third.value in banker_draws_against[points(banker)]", goto: banker_draws}
      - {when: otherwise, end: compared}

  banker_draws:
    about: Banker's third card.
    deal: {third: 1}
    let: {banker: banker + third}
    end: compared

wagers:
  banker:
    title: Banker
    pays:
      - {name: Banker wins, when: banker_lead > 0, pay: 1 - commission}
      - {name: Tie,         when: tied,            pay: push}
      - {name: Player wins, when: player_lead > 0, pay: lose}

  player:
    title: Player
    pays:
      - {name: Player wins, when: player_lead > 0, pay: 1 to 1}
      - {name: Tie,         when: tied,            pay: push}
      - {name: Banker wins, when: banker_lead > 0, pay: lose}

  tie:
    title: Tie
    pays:
      - {name: Tie,              when: tied,      pay: tie_pay}
      - {name: Either hand wins, when: otherwise, pay: lose}
