format: 1
extends: lightning-aces
title: Lightning Aces, full table
version: "1.0"

rules:
  - >-
    One to six players face a banker, and each side has five dice. An ace is a die that shows a one. Every player bets,
    the banker throws once for the whole table, and then the players throw in turn.
  - >-
    A throw that holds a straight, meaning four or five numbers in a row, does not count, whatever aces it holds. All
    five dice are thrown again until no straight shows.
  - >-
    Each player is settled against the banker alone. More aces than the banker are paid 1 to 1 for a lead of one ace,
    <<two_ahead>> for a lead of two and <<three_ahead>> for a lead of three or more. Fewer lose the bet, and <<tie |
    lose = so does a tie | push = a tie returns it>>.
  - >-
    The game has two optional rules: a bonus for a lead of two aces or more, and ties that push.

assumptions:
  - The dice are fair and each throw is independent of the others.
  - The dice of a straight may lie in any order, and beside four in a row the fifth die may show anything.
  - >-
    The source sets no number of players and lets their bets differ. Here the number is <<players>>, and each bets one
    unit.
  - >-
    A net result is that of all the players together. The banker's is the same amount with the other sign, so the
    players' best round is the banker's worst.
  - >-
    The source does not say who is paid first by a bank that runs short, or what becomes of half a chip under the bonus.
    Within a round the bank pays everyone in full, and half units are paid exactly.
  - >-
    The source does not say how a match of several players ends. In a match here they share one bankroll, and stop when
    it cannot cover a bet for each.

options:
  players:
    about: How many players face the banker's throw
    default: 6
    values: [1, 2, 3, 4, 5, 6]

define:
  paid(lead): >-
    three_ahead if lead >= 3 else two_ahead if lead == 2 else 1 to 1 if lead == 1 else tie if lead == 0 else lose
  top_pay: max([1 to 1, two_ahead, three_ahead])

phases:
  banker:
    about: The banker throws once for the whole table.
    play: throw
    let:
      banker_aces: count(dice, 1)
      waiting: players
      bank_pays: 0
    goto: player

  player:
    about: The next player throws and is settled. A bet that the bank collects counts against what it pays.
    play: throw
    let:
      bank_pays: bank_pays + paid(count(dice, 1) - banker_aces)
      waiting: waiting - 1
    cases:
      - when: waiting > 0
        goto: player
      - when: otherwise
        end: settled

wagers:
  main: null
  table:
    title: All players against the bank
    about: One unit from each player. What they win together, the banker loses.
    parts:
      bets:
        stake: players
        match: first
        pays:
          - {name: "Banker's worst case: the top pay to all", when: bank_pays == players * top_pay, pay: top_pay}
          - {name: Banker loses on the round, when: bank_pays > 0, pay: bank_pays / players}
          - {name: Banker breaks even, when: bank_pays == 0, pay: push}
          - {name: Banker wins every bet, when: bank_pays == -players, pay: lose}
          - {name: Banker wins on the round, when: otherwise, pay: bank_pays / players}
