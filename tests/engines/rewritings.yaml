# Small games, each with the shortcuts that it must get once it is treated as slow. `engines` leaves out their rivals.

a side bet on a game with a choice:
  uses: [wager sliced from its round, deals read together dealt as one]
  equipment: {deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, QC, KC, AC, QD]}}
  phases:
    deal: {deal: {player: 2, dealer: 1}, face_down: [dealer], goto: decide}
    decide:
      choose: {action: [stand, draw]}
      cases: [{when: action == 'draw', goto: draw}, {when: otherwise, let: {extra: "[]"}, end: shown}]
    draw: {deal: {extra: 1}, end: shown}
  wagers:
    main:
      played_for: itself
      pays:
        - {name: High, when: sum((player + extra).rank) % 5 > sum(dealer.rank) % 5, pay: 1}
        - {name: Low, when: otherwise, pay: lose}
    side:
      played_for: main
      pays:
        - {name: Pair, when: most_alike((player + dealer).rank) >= 2, pay: 2}
        - {name: Nothing, when: otherwise, pay: lose}

lucky numbers:
  uses: [draws put off until they are read]
  equipment:
    wheel: {slots: [0, 1, 2, 3, 4, 5]}
    numbers: {urn: {0: 1, 1: 2, 2: 3, 3: 4, 4: 5, 5: 6}}
    how_many: {slots: {1: 3, 2: 2, 3: 1}}
  phases:
    count: {spin: {struck: how_many}, goto: strike}
    strike: {deal: {lucky: struck of numbers}, goto: ball}
    ball: {spin: {pocket: wheel}, end: spun}
  wagers:
    main:
      match: first
      pays:
        - {name: Lucky, when: pocket == 2 and pocket in lucky, pay: 9}
        - {name: Plain, when: pocket == 2, pay: 3}
        - {name: Lost, when: otherwise, pay: lose}

lucky cards in a hand:
  uses: [draws put off until they are read]
  equipment:
    shoe: {decks: 2, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q]}
    virtual: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, Q]}
  phases:
    strike: {deal: {lucky: 2 of virtual}, goto: first}
    first:
      deal: {hand: 2 of shoe}
      cases: [{when: sum(hand.rank) == 26, goto: third}, {when: otherwise, end: dealt}]
    third: {deal: {card: 1 of shoe}, let: {hand: hand + card}, end: dealt}
  wagers:
    main:
      pays:
        - {name: Win, when: sum(hand.rank) > 27, pay: "3 ** len([c for c in hand if c in lucky])"}
        - {name: Lost, when: otherwise, pay: lose}

faces that no rule names:
  uses: [interchangeable values]
  equipment: {die: {sides: 5}}
  phases:
    throw:
      roll: {face: 1}
      match: first
      cases:
        - {when: face in seen, end: repeat}
        - {when: face == 1, end: ace}
        - {when: len(seen) == 2, end: three}
        - {when: otherwise, let: {seen: seen + face}, goto: throw}
  wagers: {main: {given: {seen: "[]"}, pays: {three: 4, ace: push, repeat: lose}}}

ranks that no rule names:
  uses: [interchangeable values]
  engines: [chain]
  equipment: &short {deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J, QC, KC, AC]}}
  phases: &until_a_match
    middle: {deal: {middle: 1}, let: {dealt: 0}, goto: next}
    next:
      deal: {card: 1}
      let: {dealt: dealt + 1}
      cases: [{when: card.rank == middle.rank, end: matched}, {when: otherwise, goto: next}]
  wagers: &by_count {main: {pays: {matched: dealt - 3}}}

a deal until a match:
  uses: [kinds of card by question]
  engines: [runs]
  equipment: *short
  phases: *until_a_match
  wagers: *by_count

two rows of cards:
  uses: [kinds of card by question, runs of cards as polynomials]
  equipment: {shoe: {urn: {1: 5, 2: 4, 3: 6}}}
  phases:
    start: {let: {black: 0, red: 0}, goto: black_row}
    black_row:
      deal: {card: 1}
      let: {black: black + sum(card)}
      cases: [{when: black > 4, goto: red_row}, {when: otherwise, goto: black_row}]
    red_row:
      deal: {card: 1}
      let: {red: red + sum(card)}
      cases: [{when: red > 4, end: dealt}, {when: otherwise, goto: red_row}]
  wagers: {main: {pays: {dealt: black - 2 * red + 5}}}
