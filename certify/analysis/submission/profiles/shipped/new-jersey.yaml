format: 1
title: New Jersey
notes:
  - These rules are paraphrased from a stored copy of their text, which may be out of date, and other rules may apply.
    Confirm the current text before you rely on them.
  - No minimum return for live table games was found in the rules read.
requirements:
  return:
    asks: A return of at least 83% under optimal play
    citation: N.J.A.C. 13:69E-1.28A
    scope: slot machines
    applies_to: machines
  rarest_award:
    asks: No award rarer than 1 in 100 million
    citation: N.J.A.C. 13:69E-1.28A
    scope: slot machines
    applies_to: machines
