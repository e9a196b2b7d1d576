format: 1
title: Round the ring

rules:
  - A marker moves round a ring by the throw of a die, until a 6 is thrown. The bet is that it rests on an even space.

equipment:
  die: {sides: 6}

options:
  spaces: 500

phases:
  move:
    roll: {dice: 1}
    cases:
      - {when: sum(dice) == 6, end: rests}
      - when: otherwise
        let: {space: (space + sum(dice)) % spaces}
        goto: move

wagers:
  even:
    given: {space: 0}
    pays:
      - {name: Even space, when: space % 2 == 0, pay: 1 to 1}
      - {name: Odd space,  when: otherwise,      pay: lose}
