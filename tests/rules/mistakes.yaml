# Mistakes in a rule set, each with the code that refuses it. » marks the line and column that the error points to.
#
# `file` holds top-level sections. `phase` is the body of the one phase, `wager` the body of the one wager, and `when`
# and `pay` go in one of its pay lines. The rest comes from a sound game that rolls two dice as `dice`.
# `says` must be in the message and `hint` in the hint; `shows` is a pattern for the roll that shows the mistake.

# The file
unknown top-level key: {code: unknown-key, file: "»option: {a: 1}", hint: "`options`"}
unknown key in a phase: {code: unknown-key, phase: "»rol: {dice: 2}\nend: thrown", hint: "`roll`"}
repeated key: {code: repeated-key, file: "title: One\n»title: Two", hint: line 1}
repeated key in another spelling: {code: repeated-key, file: "tables: {t: {0.5: 1, »1/2: 2}}"}
valueless key: {code: no-value, file: "»source:"}
no space after a colon: {code: no-value, phase: "roll: {»dice:2}\nend: thrown", hint: with a space}
null with nothing to remove: {code: no-value, file: "options: {»a: null}"}
later format: {code: unknown-format, file: "format: »2"}
tab: {code: bad-yaml, file: "options:\n»\ta: 1", hint: tabs}
YAML tag: {code: bad-yaml, file: "source: »!!set {a}"}
extends nothing: {code: no-such-file, file: "extends: »crasp", hint: "`craps`"}

# Values, options and tables
thousands comma in a number: {code: bad-number, file: "options:\n  top: »1,000"}
thousands comma in a list: {code: bad-number, file: "tables: {t: [»1,500 to 1]}"}
thousands comma inside an expression: {code: bad-number, pay: "2 * 1,»000 to 1"}
odds with a hyphen: {code: ambiguous-pay, pay: »7-6, hint: 7 to 6}
odds with a hyphen in a table: {code: wrong-type, file: "tables: {t: {a: 7-6}}", pay: "»t['a']"}
odds of a name: {code: syntax, file: "options: {n: 3}", pay: n »to 1}
default not among the values: {code: bad-setting, file: "options: {n: {default: »3, values: [1, 2]}}"}
variant of an unknown option: {code: unknown-option, file: "options: {top: 1}\nvariants: {v: {tpo: »2}}", hint: "`top`"}
variant outside the values:
  code: bad-setting
  file: "options: {n: {default: 1, values: [1, 2]}}\nvariants: {v: {n: »3}}"
option and table of one name: {code: name-clash, file: "options: {a: 1}\ntables: {»a: 2}"}
missing word in a table: {code: missing-cell, file: "tables: {t: {win: 1}}", pay: "t[»'wim']", hint: "`win`"}
missing number in a table: {code: missing-cell, file: "tables: {t: {2: 1}}", pay: "»t[sum(dice)]"}
cell read with a dot: {code: unknown-attribute, file: "tables: {t: {win: 1}}", pay: »t.win, hint: "['win']"}
recursive define: {code: recursive-define, file: "define:\n  f(n): »f(n - 1)"}
define with too few arguments: {code: wrong-arguments, file: "define:\n  f(a, b): a + b", pay: »f(1)}

# Equipment
die without faces: {code: wrong-type, file: "equipment: {die: {sides: »0}}"}
half a side: {code: wrong-type, file: "equipment: {die: {sides: »2.5}}"}
sides and faces: {code: conflicting-keys, file: "equipment: {die: {sides: 2, »faces: [1, 2]}}"}
too few weights: {code: bad-equipment, file: "equipment: {die: {sides: 3, weights: [»1, 1]}}"}
negative weight: {code: wrong-type, file: "equipment: {die: {sides: 2, weights: [2, »-1]}}"}
no weight at all: {code: bad-equipment, file: "equipment: {»die: {sides: 2, weights: [0, 0]}}"}
negative slots:
  code: wrong-type
  file: "equipment: {wheel: {slots: {a: 2, b: »-1}}}"
  phase: "spin: stop\nend: spun"
equipment that reads play: {code: no-value-yet, file: "equipment: {die: {sides: sum(»dice)}}"}
spin without a wheel: {code: unknown-equipment, phase: "spin: »stop\nend: spun"}
which die is not said:
  code: unknown-equipment
  file: "equipment: {white: {sides: 6}, red: {sides: 8}}"
  phase: "roll: {»dice: 2}\nend: thrown"
  hint: 2 of white
unknown die: {code: unknown-equipment, phase: "roll: {dice: 2 of »dye}\nend: thrown"}

# Phases
two actions: {code: conflicting-keys, phase: "roll: {dice: 2}\n»play: throw\nend: thrown"}
goto and end: {code: conflicting-keys, phase: "goto: throw\n»end: thrown"}
nowhere to go: {code: missing-key, file: "phases: {»throw: {roll: {dice: 2}}}"}
unknown phase: {code: unknown-phase, phase: "goto: »thorw", hint: "`throw`"}
recursive play: {code: recursive-play, phase: "play: »throw\nend: thrown"}
negative number of dice: {code: wrong-type, phase: "roll: {dice: »1 - 2}\nend: thrown"}
half a die: {code: wrong-type, phase: "roll: {dice: »3/2}\nend: thrown"}
play sets an option: {code: name-clash, file: "options: {dice: 1}\nphases: {»throw: {roll: {dice: 2}, end: thrown}}"}
name read before it has a value:
  code: no-value-yet
  phase: "roll: {dice: 2}\nlet: {total: »total + sum(dice)}\nend: thrown"
  when: total > 7
name set on some paths only:
  code: no-value-yet
  phase: |
    roll: {dice: 2}
    cases:
      - {when: sum(dice) > 2, let: {point: sum(dice)}, end: thrown}
      - {when: otherwise, end: thrown}
  when: »point == 4
gap in cases:
  code: gap
  phase: |
    roll: {dice: 2}
    »cases:
      - {when: sum(dice) < 11, end: low}
      - {when: sum(dice) > 11, end: high}
  shows: 5\D+6
gap in a later state:
  code: gap
  file: |
    phases:
      first: {roll: {mark: 1}, goto: second}
      second:
        roll: {dice: 2}
        »cases:
          - {when: sum(mark) + sum(dice) < 18, end: low}
  shows: 6\D+6
gap under match first:
  code: gap
  phase: |
    roll: {dice: 2}
    match: first
    »cases:
      - {when: sum(dice) > 7, end: high}
      - {when: sum(dice) > 2, end: low}
  shows: 1\D+1
gap on a wheel:
  code: gap
  file: "equipment: {wheel: {slots: [0, 00, 1, 2]}}"
  phase: |
    spin: pocket
    »cases:
      - {when: pocket == 0, end: zero}
      - {when: "pocket in [1, 2]", end: number}
  shows: "00"
overlap in cases:
  code: overlap
  phase: |
    roll: {dice: 2}
    cases:
      - {when: sum(dice) <= 3, end: low}
      - {when: »sum(dice) >= 3, end: high}
  shows: 1\D+2
otherwise twice: {code: overlap, phase: "cases: [{when: otherwise, end: a}, {when: »otherwise, end: b}]"}
otherwise before the end of match first:
  code: bad-value
  phase: "match: first\ncases: [{when: »otherwise, end: a}, {when: true, end: b}]"
match other than first: {code: bad-value, phase: "match: »last\ncases: [{when: otherwise, end: a}]"}

# Play that may never end
no way out: {code: never-ends, file: "phases: {»throw: {roll: {dice: 2}, goto: throw}}"}
loop without a roll: {code: never-ends, file: "phases: {»wait: {goto: wait}}"}
way out that no roll takes:
  code: never-ends
  file: |
    phases:
      »throw:
        roll: {dice: 2}
        cases: [{when: sum(dice) == 13, end: thrown}, {when: otherwise, goto: throw}]
trap that one roll falls into:
  code: never-ends
  file: |
    phases:
      throw:
        roll: {dice: 2}
        cases: [{when: sum(dice) == 2, goto: trap}, {when: otherwise, end: thrown}]
      »trap: {roll: {dice: 2}, goto: trap}
way out with no weight:
  code: never-ends
  file: |
    equipment: {die: {sides: 2, weights: [1, 0]}}
    phases:
      »throw:
        roll: {dice: 1}
        cases: [{when: dice == 2, end: thrown}, {when: otherwise, goto: throw}]
counter that grows for ever:
  code: endless-counter
  says: "`rolls`"
  phase: |
    roll: {dice: 1}
    let: {rolls: »rolls + 1}
    cases: [{when: dice == 6, end: thrown}, {when: otherwise, goto: throw}]
  wager: "given: {rolls: 0}\npays: {thrown: rolls}"

# Wagers
outcome that no end names: {code: unknown-outcome, wager: "pays: {»throne: 1 to 1}", hint: "`thrown`"}
outcome left unpaid:
  code: gap
  phase: "roll: {dice: 2}\ncases: [{when: sum(dice) == 12, end: boxcars}, {when: otherwise, end: plain}]"
  wager: "»pays: {plain: lose}"
  shows: 6\D+6
gap in pays:
  code: gap
  wager: "»pays: [{when: sum(dice) > 3, pay: 1 to 1}, {when: sum(dice) < 3, pay: lose}]"
  shows: 1\D+2
overlap in pays:
  code: overlap
  wager: "pays: [{when: sum(dice) <= 11, pay: 1 to 1}, {when: »sum(dice) >= 11, pay: lose}]"
  shows: 5\D+6
pay that is a word: {code: wrong-type, file: "options: {prize: car}", pay: »prize}
pay that is a truth value: {code: wrong-type, pay: »sum(dice) == 7}
unknown start: {code: unknown-phase, wager: "start: »point\npays: {thrown: 1}"}
placeholder without values: {code: unknown-name, file: "wagers:\n  »place_{n}:\n    pays: {thrown: 1}"}
family with one id: {code: repeated-key, file: "wagers:\n  »place:\n    for: {n: [4, 5]}\n    pays: {thrown: n}"}
pays and parts: {code: conflicting-keys, wager: "pays: {thrown: 1}\n»parts: {a: {stake: 1, pays: {thrown: 1}}}"}
no stake: {code: no-stake, file: "wagers: {»main: {parts: {a: {raise: 1, pays: {thrown: 1}}}}}"}
stakes of nothing: {code: no-stake, file: "wagers: {main: {parts: {a: {stake: »0, pays: {thrown: 1}}}}}"}
stake that reads play: {code: no-value-yet, wager: "parts: {a: {stake: sum(»dice), pays: {thrown: 1}}}", hint: raise}
negative raise:
  code: bad-amount
  wager: "parts: {a: {stake: 1, pays: {thrown: 1}}, b: {raise: »sum(dice) - 3, pays: {thrown: 1}}}"
bonus that loses:
  code: negative-bonus
  wager: "parts: {a: {stake: 1, pays: {thrown: 1}}, b: {bonus: 1, pays: {thrown: »lose}}}"
basis that is no stake: {code: unknown-part, wager: "basis: »anti\nparts: {ante: {stake: 1, pays: {thrown: 1}}}"}

# Expressions
unknown name: {code: unknown-name, when: sum(»dise) == 7, hint: "`dice`"}
word without quotes: {code: unknown-name, when: outcome == »thrown, hint: "'thrown'"}
word that is never declared: {code: unknown-word, when: outcome == »'throne', hint: "`thrown`"}
word in a pool that is never declared: {code: unknown-word, when: "outcome in ['thrown', »'mad']"}
number in quotes: {code: unknown-word, when: sum(dice) == »'7'}
double zero on a wheel without one:
  code: unknown-word
  file: "equipment: {wheel: {slots: [0, 1, 2]}}"
  phase: "spin: pocket\nend: spun"
  when: pocket == »00
yes for true: {code: unknown-name, when: »yes, hint: "`true`"}
unknown function: {code: unknown-function, when: »total(dice) == 7}
Python function: {code: unknown-function, pay: »eval('1')}
Python attribute: {code: unknown-attribute, pay: »dice.__class__}
single equals sign: {code: syntax, when: sum(dice) »= 7, hint: ==}
condition that is a number: {code: not-a-condition, when: »sum(dice)}
condition that is a pool: {code: not-a-condition, when: »dice}
or between numbers: {code: not-a-condition, when: sum(dice) == 7 or »11}
truth value as a number: {code: wrong-type, pay: »(sum(dice) == 7) + 1}
two dice as one number: {code: wrong-type, when: »dice == 7}
two dice in order: {code: wrong-type, when: »dice > 7}
two dice in a list: {code: wrong-type, when: "»dice in [7, 11]"}
two dice plus a number: {code: wrong-type, pay: »dice + 1}
index of a pool: {code: wrong-type, when: "»dice[0] == 1"}
pool function of a number: {code: wrong-type, when: »len(7) == 1}
dice joined where a total was meant:
  code: joined-pools
  phase: "roll: {red: 1, white: 1}\nend: thrown"
  when: »red + white == 7
  hint: sum(red + white)
order of words:
  code: wrong-type
  file: "equipment: {die: {faces: [1, 2, crown]}}"
  phase: "roll: {face: 1}\nend: thrown"
  when: »face > 1
sum of words: {code: wrong-type, file: "equipment: {die: {faces: [1, 2, crown]}}", when: »sum(dice) > 2}
largest of nothing: {code: empty-pool, pay: "»max([d for d in dice if d > 1])"}
division by zero: {code: division-by-zero, pay: »1 / (sum(dice) - 2)}
root: {code: wrong-type, pay: »2 ** 0.5}
runaway power: {code: too-large, pay: »9 ** 9 ** 9}
runaway span: {code: too-large, pay: "len(»span(1, 10 ** 12))"}
