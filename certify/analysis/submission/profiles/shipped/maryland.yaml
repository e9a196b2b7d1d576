format: 1
title: Maryland
notes:
  - These rules are paraphrased from a stored copy of their text, which may be out of date, and other rules may apply.
    Confirm the current text before you rely on them.
  - No minimum return for live table games was found in the rules read.
requirements:
  rules:
    asks: The rules of the game
    citation: COMAR 36.05.03.20
    scope: new table games, wagers and pay tables
    includes: rules in prose
  novelty:
    asks: Whether the game is new, a variation or a composite
    citation: COMAR 36.05.03.20
    scope: new table games, wagers and pay tables
    applicant: A rule set does not say how the game stands to those already offered.
  figures:
    asks: The true odds, payout odds and house advantage of each wager
    citation: COMAR 36.05.03.20
    scope: new table games, wagers and pay tables
    states: [true_odds, payout_odds, house_edge]
  layout:
    asks: The layout
    citation: COMAR 36.05.03.20
    scope: new table games, wagers and pay tables
    applicant: A rule set has no layout.
  equipment:
    asks: The equipment
    citation: COMAR 36.05.03.20
    scope: new table games, wagers and pay tables
    applicant: A rule set models dice, cards and wheels, but does not describe the physical equipment.
  lab:
    asks: Review by a certified lab
    citation: COMAR 36.05.03.20
    scope: new table games, wagers and pay tables
    applicant: Only a certified lab can give this. A report from certify is material for that lab.
  odds_to:
    asks: Odds are stated "to", not "for"
    citation: COMAR 36.05.03.14E
    scope: layouts and publications
    includes: odds as to
