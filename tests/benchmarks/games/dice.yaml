format: 1
title: One throw of many dice

equipment:
  die: {sides: 6}

options:
  thrown: 2

phases:
  throw:
    roll: {dice: thrown}
    end: rolled

wagers:
  high:
    pays:
      - {name: Total above average, when: 2 * sum(dice) > 7 * thrown, pay: 1 to 1}
      - {name: Any other total,     when: otherwise,                  pay: lose}
  aces:
    pays:
      - {name: More aces than average, when: "6 * count(dice, 1) > thrown", pay: 1 to 1}
      - {name: Any other throw,        when: otherwise,                     pay: lose}
