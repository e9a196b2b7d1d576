format: 1
title: Up the ladder

rules:
  - A marker starts halfway up a ladder, climbs on a 5 or 6 and falls otherwise. The bet is that it reaches the top.

equipment:
  die: {sides: 6}

options:
  rungs: 100

phases:
  step:
    roll: {dice: 1}
    let: {rung: rung + (1 if sum(dice) >= 5 else -1)}
    cases:
      - {when: rung == rungs, end: top}
      - {when: rung == 0, end: bottom}
      - {when: otherwise, goto: step}

wagers:
  top:
    given: {rung: rungs // 2}
    pays: {top: 1 to 1, bottom: lose}
