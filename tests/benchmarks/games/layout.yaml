format: 1
title: A crowded layout

rules:
  - Ten totals of three dice can each be backed at every whole pay up to the best.

equipment:
  die: {sides: 6}

options:
  best_pay: 5

phases:
  throw:
    roll: {dice: 3}
    end: rolled

wagers:
  total_{total}_pays_{odds}:
    for:
      total: [6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
      odds: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
             26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50]
    where: odds <= best_pay
    pays:
      - {name: The total,       when: sum(dice) == total, pay: odds}
      - {name: Any other total, when: otherwise,          pay: lose}
