format: 1
title: Pennsylvania
notes:
  - These rules are paraphrased from a stored copy of their text, which may be out of date, and other rules may apply.
    Confirm the current text before you rely on them.
  - No minimum return for live table games was found in the rules read.
requirements:
  return:
    asks: A return of at least 85% and below 100%
    citation: 58 Pa. Code 1112a.7
    scope: video gaming terminals
    applies_to: machines
  rarest_award:
    asks: No award rarer than 1 in 50 million
    citation: 58 Pa. Code 1112a.7
    scope: video gaming terminals
    applies_to: machines
