format: 1
title: Lightning Aces
version: "1.0"
source: Swetye Games, "Lightning Aces Dice Game", 2021

rules:
  - >-
    Lightning Aces sets a player against a banker, each with five dice. An ace is a die that shows a one, and the side
    with more aces takes the round.
  - >-
    The player bets, the banker throws, and then the player throws. A throw that holds a straight, meaning four or five
    numbers in a row, does not count, whatever aces it holds. All five dice are thrown again until no straight shows.
  - >-
    A player with more aces than the banker is paid 1 to 1 for a lead of one ace, <<two_ahead>> for a lead of two and
    <<three_ahead>> for a lead of three or more. A player with fewer loses the bet, and <<tie | lose = so does a player
    who ties | push = a tie returns it>>.
  - >-
    The game has two optional rules: a bonus for a lead of two aces or more, and ties that push.

assumptions:
  - The dice are fair and each throw is independent of the others.
  - The dice of a straight may lie in any order, and beside four in a row the fifth die may show anything.
  - >-
    The figures are for one round, one player and a bet of one unit. The game is sold as a match in which the chips are
    split evenly and play runs until one side has none: a session whose goal is twice the bankroll.
  - >-
    Several players may face the same banker's throw. Each has the figures given here, but their results move together,
    so the bank's variance is more than the sum of theirs. The rule set lightning-aces-table plays them together.
  - >-
    The source does not cover a bank that cannot pay, or half a chip under the bonus. Here half units are paid exactly
    and a single round is paid in full. In a match, a bank that cannot pay in full pays what it has and loses, and a
    player who cannot cover the bet loses.

equipment:
  die: {sides: 6}

options:
  tie:
    about: What the player gets when both sides have as many aces
    default: lose
    values: [lose, push]
  two_ahead:
    about: The pay for two aces more than the banker
    default: 1 to 1
  three_ahead:
    about: The pay for three or more aces more than the banker
    default: 1 to 1

variants:
  bonus: {two_ahead: 3 to 2, three_ahead: 2 to 1}
  ties_push: {tie: push}
  bonus_ties_push: {two_ahead: 3 to 2, three_ahead: 2 to 1, tie: push}

phases:
  banker:
    about: The banker throws first.
    play: throw
    let:
      banker_aces: count(dice, 1)
    goto: player

  player:
    about: The player throws, and the aces are compared.
    play: throw
    let:
      lead: count(dice, 1) - banker_aces
    end: compared

  throw:
    about: Five dice, thrown again while they hold a straight.
    roll: {dice: 5}
    cases:
      - when: longest_run(dice) >= 4
        goto: throw
      - when: otherwise
        end: stands

wagers:
  main:
    title: Main wager
    about: Backs the player to throw more aces than the banker.
    pays:
      - {name: Three or more aces ahead, when: lead >= 3, pay: three_ahead}
      - {name: Two aces ahead,           when: lead == 2, pay: two_ahead}
      - {name: One ace ahead,            when: lead == 1, pay: 1 to 1}
      - {name: Tie,                      when: lead == 0, pay: tie}
      - {name: Banker ahead,             when: lead < 0,  pay: lose}
