"""Rule sets that would take all the memory or time there is. Each is a file's text, and the limit that refuses it."""

DIE = "{die: {sides: 6}}"
THROW = "{throw: {roll: {dice: 2}, end: thrown}}"


def game(equipment=DIE, phases=THROW, pay="1", given="{}", more=""):
    wagers = f'{{main: {{given: {given}, pays: {{otherwise: "{pay}"}}}}}}'
    return f"format: 1\ntitle: Runaway\nequipment: {equipment}\nphases: {phases}\nwagers: {wagers}\n{more}"


def loop(lets, given, until="dice == 6", pay="n", equipment=DIE, action="roll: {dice: 1}"):
    cases = f'[{{when: "{until}", end: over}}, {{when: otherwise, goto: throw}}]'
    return game(equipment, f"{{throw: {{{action}, let: {{{lets}}}, cases: {cases}}}}}", pay, f"{{{given}}}")


def rolled(count, sides=6, pay="sum(dice)"):
    return game(f"{{die: {{sides: {sides}}}}}", f"{{throw: {{roll: {{dice: {count}}}, end: thrown}}}}", pay)


def lines(template, count):
    return "".join(template.format(n=n, m=n + 1) + "\n" for n in range(count))


def with_phases(phases, pay="1", given="{}", equipment=DIE):
    return game(equipment, "\n" + phases, pay, given)


def family(names, title="A wager"):
    each = ", ".join(f"{name}: {list(range(10))}" for name in names)
    wager = "w" + "".join(f"{{{name}}}" for name in names)
    return game().replace("main: {", f"'{wager}': {{title: '{title}', for: {{{each}}}, ")


def two_dice(sides, pay):
    return game(f"{{die: {{sides: {sides}}}}}", "{throw: {roll: {a: 1, b: 1}, end: over}}", pay)


def rolls_in_turn(count, lets=""):
    phases = lines("  p{n}: {{roll: {{dice: 1}}, let: {{" + lets + "}}, goto: p{m}}}", count)
    return with_phases(f"{phases}  p{count}: {{end: over}}", "n", "{n: 0}")


RUNAWAYS = {
    "a large file": (game(more="# padding\n" * 300_000), "FILE_BYTES"),
    "deep lists": (game(more="tables: {t: " + "[" * 50_000 + "]" * 50_000 + "}"), "NESTING"),
    "deep blocks": (game(more="tables:\n" + "".join(f"{' ' * n} a:\n" for n in range(1_000))), "NESTING"),
    "deep brackets": (game(pay="(" * 5_000 + "1" + ")" * 5_000), "NESTING"),
    "many signs": (game(pay="-" * 5_000 + "1"), "NESTING"),
    "a long sum": (game(pay="1" + " + 1" * 400_000), "TERMS"),
    "aliases that double": (game(more="tables:\n  t0: &t0 [1]\n" + lines("  t{m}: &t{m} [*t{n}, *t{n}]", 50)), "NODES"),
    "aliases of a long text": (game(more=f"source: &s {'x' * 900_000}\nrules: [{'*s, ' * 100_000}]"), "NODES"),
    "arguments that double": (game(pay="f(" * 25 + "1" + ")" * 25, more="define: {f(x): x + x}"), "TERMS"),
    "a chain of definitions": (game(pay="d999", more="define:\n  d0: 1\n" + lines("  d{m}: d{n}", 999)), "NESTING"),
    "plays that double": (
        with_phases(
            lines("  p{n}: {{play: p{m}, goto: q{n}}}\n  q{n}: {{play: p{m}, end: over}}", 40)
            + "  p40: {roll: {dice: 1}, end: over}"
        ),
        "PHASES",
    ),
    "a tower of powers": (game(pay="9 ** 9 ** 9"), "DIGITS"),
    "a tower of fractions": (game(pay="(1/9) ** -(9 ** 9)"), "DIGITS"),
    "a long number": (game(pay="9" * 100_000), "DIGITS"),
    "a number that squares itself": (loop("n: n * n", "n: 2"), "DIGITS"),
    "a pool that doubles": (loop("n: n + n", 'n: "[1]"', pay="len(n)"), "POOL"),
    "a counter": (loop("n: n + 1 if n < 10 ** 9 else 1 / n", "n: 0"), "COUNTER"),
    "a wide span": (game(pay="len(span(1, 10 ** 12))"), "POOL"),
    "all subsets": (game(pay="len(subsets(span(1, 60)))"), "SUBSETS"),
    "nested comprehensions": (
        game(pay="sum(a * b * c * d for a in w for b in w for c in w for d in w)", more='define: {w: "span(1, 999)"}'),
        "SUBSETS",
    ),
    "a die of many sides": (rolled(1, sides=10**12), "POOL"),
    "many dice": (rolled(10**9), "POOL"),
    "many large dice": (rolled(300, sides=1_000), "BRANCHES"),
    "a thousand dice told apart": (rolled(1_000, pay="most_alike(dice) + longest_run(dice)"), "BRANCHES"),
    "a deal of half the deck": (
        game("{deck: {decks: 1}}", "{deal: {deal: {cards: 26}, end: dealt}}", "len(unique(cards)) + poker(cards).top"),
        "BRANCHES",
    ),
    "a vast shoe": (
        game("{deck: {decks: 10 ** 900}}", "{deal: {deal: {cards: 900}, end: dealt}}", "count(cards.color, 'red')"),
        "DIGITS",
    ),
    "a vast family of wagers": (family("abcdef"), "WAGERS"),
    "many wagers": (
        game().split("wagers")[0] + "wagers:\n" + lines("  w{n}: {{pays: {{over: 1}}}}", 6_000),
        "WAGERS",
    ),
    "many phases": (rolls_in_turn(2_000), "PHASES"),
    "a long title in a family": (family("abc", "x" * 1_000_000), "OUTPUT_BYTES"),
}
# These are known to be too large only once much of them is built.
SLOW_RUNAWAYS = {
    "definitions that double": (
        game(pay="d18", more="define:\n  d0: 1\n" + lines("  d{m}: d{n} + d{n}", 18)),
        "TERMS",
    ),
    "many denominators": (two_dice(100, "1 / (sum(a) * 100 + sum(b))"), "DENOMINATOR"),
    "many results": (two_dice(250, "sum(a) * 250 + sum(b)"), "RESULTS"),
    "a tangled loop": (loop("n: (n * 7 + sum(dice)) % 9973", "n: 0"), "LOOP_EFFORT"),
    "a tuple that nests": (loop('n: "(n, n)"', "n: 1", pay="1 if n == (1, 1) else 2"), "NODES"),
    "every roll remembered": (rolls_in_turn(30, "n: n * 6 + sum(dice)"), "STATES"),
    "a vast loop": (loop("n: (n * 7 + sum(dice)) % 211, m: (m * 5 + n) % 223", "n: 0, m: 0", pay="n + m"), "LOOP"),
}
