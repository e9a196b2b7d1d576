"""Random expressions that are well typed, and whose conditions are seldom always true or always false."""

from typing import NamedTuple


class Things(NamedTuple):
    """What a piece of equipment holds: "numbers", "labels" (some are words) or "cards" (given by their ranks)."""

    kind: str
    values: tuple


class PoolOf(NamedTuple):
    things: Things
    fewest: int
    most: int


class OneOf(NamedTuple):
    """A name that holds one of these: a counter, a flag, a choice, an outcome, a spin."""

    values: tuple


SUITS = ("clubs", "diamonds", "hearts", "spades")
DEFINITIONS = {
    "total(things)": "sum(things)",
    "capped(x, most)": "min(max(x, 0), most)",
    "either(test, x, y)": "x if test else y",
    "above(things, x)": "len([t for t in things if t > x])",
    "points(hand)": "sum(hand.value) % 10",
}


def quoted(value):
    return str(value).lower() if isinstance(value, bool) else repr(value)


def are_numbers(values):
    return all(type(value) is int for value in values)


class Expressions:
    """`names` maps each name that may be read to its type. `reads` limits how cards are read, as real games do."""

    def __init__(self, rng, reads):
        self.rng, self.reads = rng, reads

    def pick(self, *options):
        return self.rng.choice(options)

    def maybe(self, chance):
        return self.rng.random() < chance

    def some(self, values):
        return self.rng.sample(list(values), self.rng.randint(1, max(1, len(values) // 2)))

    def listed(self, values):
        return f"[{', '.join(map(quoted, self.some(values)))}]"

    def name(self, names):
        """Newer names more often than older ones."""
        return self.rng.choices(list(names), [1 + place**2 for place in range(len(names))])[0]

    def pool(self, name, names):
        own = names[name]
        others = [n for n, t in names.items() if n != name and isinstance(t, PoolOf) and t.things == own.things]
        if others and self.maybe(0.3):
            other = self.rng.choice(others)
            if self.maybe(0.2):
                return f"without({name}, {other})", own._replace(fewest=max(0, own.fewest - names[other].most))
            size = own.fewest + names[other].fewest, own.most + names[other].most
            return f"({name} + {other})", PoolOf(own.things, *size)
        if self.maybe(0.12):
            return f"[x for x in {name} if {self.about_item('x', own.things)}]", own._replace(fewest=0)
        if self.maybe(0.05):
            return f"unique({name})", own._replace(fewest=min(1, own.fewest))
        return name, own

    def attribute(self, ranks):
        """An attribute of cards, and what it may hold."""
        read = self.pick(*self.reads)
        if read == "value":
            return read, Things("numbers", tuple(sorted({0, *(1 if r == 14 else min(r, 10) for r in ranks)})))
        if read in ("suit", "suits alike"):
            return "suit", Things("labels" if read == "suit" else "unnamed", SUITS)
        if read in ("color", "colors alike"):
            return "color", Things("labels" if read == "color" else "unnamed", ("red", "black"))
        if read == "wild":
            return read, Things("labels", (True, False))
        return "rank", Things("labels" if "rank or joker" in self.reads else "numbers", ranks)

    def about_item(self, text, things):
        if things.kind == "cards":
            attribute, held = self.attribute(things.values)
            return self.about_item(f"{text}.{attribute}", held)
        if things.kind == "unnamed":
            return f"{text} == {text}"
        value = self.pick(*things.values)
        if things.kind == "numbers" and self.maybe(0.6):
            return self.pick(f"{text} >= {value}", f"{text} < {value}", f"{text} % 2 == 0")
        return self.pick(
            f"{text} == {quoted(value)}", f"{text} != {quoted(value)}", f"{text} in {self.listed(things.values)}"
        )

    def of_pool(self, text, pool):
        """A whole number read from a pool, with rough bounds."""
        things, fewest, most = pool
        if things.kind == "cards":
            hand = "poker" if fewest >= 5 else "poker3"
            if "poker" in self.reads and fewest >= 3 and self.maybe(0.6):
                kinds = self.listed(("high card", "pair", "flush", "straight", "three of a kind", "straight flush"))
                top = f"{hand}({text}).top", min(things.values), max(things.values)
                return self.pick(top, (f"(1 if {hand}({text}).kind in {kinds} else 0)", 0, 1))
            if "value" in self.reads and self.maybe(0.3):
                return f"points({text})", 0, 9
            if "suits alike" in self.reads and self.maybe(0.1):
                return f"len(unique({text}))", 1, most
            attribute, held = self.attribute(things.values)
            mapped = f"{text}.{attribute}" if self.maybe(0.8) else f"[c.{attribute} for c in {text}]"
            return self.of_pool(mapped, PoolOf(held, fewest, most))
        options = [(f"most_alike({text})", 1, most), (f"len(unique({text}))", 1, most)] if most > 1 else []
        options += [(f"len({text})", fewest, most)] if fewest < most or things.kind == "unnamed" else []
        if things.kind != "unnamed":
            test = self.about_item("y", things)
            options += [
                (f"count({text}, {quoted(self.pick(*things.values))})", 0, min(most, 2)),
                (f"count({text}, {self.listed(things.values)})", 0, most),
                (f"len([y for y in {text} if {test}])", 0, most),
                (f"(1 if {self.pick('any', 'all')}({test} for y in {text}) else 0)", 0, 1),
            ]
        if things.kind == "numbers":
            low, high = min(things.values), max(things.values)
            options += [(f"{self.pick('sum', 'total')}({text})", low * fewest, high * most)] * 3
            options += [(f"above({text}, {self.pick(*things.values)})", 0, most)]
            if most > 1:
                options += [
                    (f"longest_run({text})", 1, most),
                    (f"len([s for s in subsets({text}, 2) if sum(s) > {low + high}])", 0, 2),
                    (f"len([u for u in {text} for v in {text} if u < v])", 0, most),
                ]
            if fewest:
                options += [
                    (f"{self.pick('max', 'min')}({text})", low, high),
                    (f"kickers({text})[0]", low, high),
                    (f"sum({self.pick('highest', 'lowest')}({text}, {min(fewest, 2)}))", low, high * min(fewest, 2)),
                ]
        return self.pick(*options)

    def number(self, names, depth=0):
        """A whole number, with rough bounds."""
        if not names:
            return str(self.rng.randint(0, 2)), 0, 2
        if depth < 2 and self.maybe(0.25):
            (a, low, high), (b, least, most) = self.number(names, depth + 1), self.number(names, depth + 1)
            return self.pick(
                (f"({a} + {b})", low + least, high + most),
                (f"({a} - {b})", low - most, high - least),
                (f"abs({a} - {b})", 0, max(high - least, most - low)),
                (f"max({a}, {b})", max(low, least), max(high, most)),
                (f"({a} * {b} % 3)", 0, 2),
                (f"({a} // 2)", low // 2, high // 2),
                (f"ceil(-{a} / 3)", -(high // 3), -(low // 3)),
                (f"either({self.condition(names, 2)}, {a}, {b})", min(low, least), max(high, most)),
                (f"steps[{a} % 3]", 0, 3),
            )
        name = self.name(names)
        if isinstance(names[name], PoolOf):
            return self.of_pool(*self.pool(name, names))
        values = names[name].values
        if are_numbers(values):
            return name, min(values), max(values)
        return f"(1 if {self.about_item(name, Things('labels', values))} else 0)", 0, 1

    def duel(self, a, b, names):
        """Two pools of the same things, against each other."""
        things, fewest = names[a].things, min(names[a].fewest, names[b].fewest)
        order = self.pick(">", ">", "<", ">=", "==")
        if things.kind == "cards":
            if "poker" in self.reads and fewest >= 3:
                return f"poker3({a}) {order} poker3({b})"
            if "suits alike" in self.reads and self.maybe(0.15):
                return f"count({a}, {b}) > 0"
            attribute, things = self.attribute(things.values)
            a, b = f"{a}.{attribute}", f"{b}.{attribute}"
        if things.kind != "numbers" or self.maybe(0.15):
            return self.pick(f"unique({a}) == unique({b})", f"count({a}, {b}) > 0", f"any(z in {b} for z in {a})")
        score = self.pick("sum({})", *(("max({})", "(most_alike({0}), max({0}))") if fewest else ()))
        return f"{score.format(a)} {order} {score.format(b)}"

    def condition(self, names, depth=0):
        if depth < 1 and self.maybe(0.2):
            a, b = self.condition(names, depth + 1), self.condition(names, depth + 1)
            return self.pick(f"({a} and {b})", f"({a} or {b})", f"(not {a})", f"(({a}) == ({b}))")
        if names:
            name = self.name(names)
            own = names[name]
            if isinstance(own, OneOf):
                return self.about_item(name, Things("numbers" if are_numbers(own.values) else "labels", own.values))
            rivals = [n for n, t in names.items() if n != name and isinstance(t, PoolOf) and t.things == own.things]
            if rivals and self.maybe(0.4):
                return self.duel(name, self.pick(*rivals), names)
            if own.fewest == own.most == 1 and self.maybe(0.5):
                return self.about_item(name, own.things)
        text, low, high = self.number(names, depth)
        cut = self.rng.randint(low + 1, max(low + 1, high))
        return self.pick(
            *(f"{text} >= {cut}", f"{text} < {cut}") * 2,
            f"{text} % 2 == {cut % 2}",
            f"{text} in span({low}, {cut - 1})",
            f"{low} < {text} <= {cut}",
        )

    def partition(self, names, size):
        """Conditions of which exactly one holds, and whether that takes `match: first`. One in a hundred is wrong."""
        if self.maybe(0.01):
            return [self.condition(names) for _ in range(size)], False
        if self.maybe(0.3):
            text, _, _ = self.number(names)
            return [f"{text} % {size} == {rest}" for rest in range(size)], False
        if size == 2 and self.maybe(0.5):
            test = self.condition(names)
            return [test, self.pick("otherwise", f"not ({test})")], False
        return [*(self.condition(names) for _ in range(size - 1)), "otherwise"], True
