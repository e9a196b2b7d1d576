format: 1
title: Massachusetts
notes:
  - These rules are paraphrased from a stored copy of their text, which may be out of date, and other rules may apply.
    Confirm the current text before you rely on them.
  - No minimum return for live table games was found in the rules read.
requirements:
  summary:
    asks: A summary of the game
    citation: 205 CMR 147.04(3)(e)
    scope: new games and variations
    applicant: The summary in the report is of the mathematics only.
  rules:
    asks: The rules of the game
    citation: 205 CMR 147.04(3)(e)
    scope: new games and variations
    includes: rules in prose
  examples:
    asks: Examples with the rules
    citation: 205 CMR 147.04(3)(e)
    scope: new games and variations
    includes: examples
  figures:
    asks: The true odds, payout odds and house advantage of each wager
    citation: 205 CMR 147.04(3)(e)
    scope: new games and variations
    states: [true_odds, payout_odds, house_edge]
  lab:
    asks: A certified lab's report
    citation: 205 CMR 147.04(3)(e)
    scope: new games and variations
    applicant: Only a certified lab can give this. A report from certify is material for that lab.
