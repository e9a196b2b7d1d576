format: 1
title: Washington
notes:
  - These rules are paraphrased from a stored copy of their text, which may be out of date, and other rules may apply.
    Confirm the current text before you rely on them.
  - No minimum return for live table games was found in the rules read.
requirements:
  cap:
    asks: A payout cap is at least the maximum wager times the top odds, counted up to 50 to 1; there is no cap
      where the top odds are below 50 to 1
    citation: WAC 230-15-490
    scope: payout caps in card games
    applies_to: card games
    cap: {odds_counted_up_to: 50 to 1, no_cap_below: 50 to 1}
