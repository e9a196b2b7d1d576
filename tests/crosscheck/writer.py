"""The pieces of a random rule set: equipment, phases and wagers."""

import math

from tests.crosscheck.expressions import DEFINITIONS, Expressions, OneOf, PoolOf, Things, quoted

RANKS = dict(zip(range(2, 15), "23456789TJQKA", strict=True))
CARD_READS = (
    ("rank",),
    ("value",),
    ("color",),
    ("suit",),
    ("suits alike", "rank"),
    ("colors alike", "suits alike"),
    ("poker",),
    ("poker", "rank"),
    ("rank", "value", "suit", "color", "poker"),
)


class Writer(Expressions):
    def __init__(self, rng):
        super().__init__(rng, rng.choice(CARD_READS))
        self.equipment, self.phases, self.strategy = {}, {}, {}
        self.pieces = {}  # name: the verb that uses it, what it holds, how many different things that is
        self.given, self.main = {}, None
        self.outcomes = []
        self.secret = set()  # names that may be hidden
        self.room = 300  # roughly, how many more ways the round may branch

    def add_die(self, name):
        faces = self.pick([1, 2], [1, 2, 3], [1, 2, 3, 4], [0, 1, 1, 3], [-1, 2, 5], [1, 2, "crown"], ["sun", "moon"])
        die = {"sides": len(faces)} if faces == list(range(1, len(faces) + 1)) else {"faces": list(faces)}
        if self.maybe(0.5):
            die["weights"] = ["bias", *(self.pick(1, 1, 2, "1/2", "bias + 1", 0) for _ in faces[1:])]
        self.add_piece(name, "roll", die, faces)

    def add_wheel(self, name):
        labels = self.pick([0, "00", 1, 2], [1, 2, 5], ["red", "black", 0])
        slots = [*labels, labels[-1]] if self.maybe(0.4) else {each: self.pick(1, 2, 5, "bias") for each in labels}
        self.add_piece(name, "spin", {"slots": slots}, labels)

    def add_urn(self, name):
        labels = self.pick(["hit", "miss"], [1, 2, 3], [0, 5, "star"], [1, 2, 3, 4])
        self.add_piece(name, "deal", {"urn": {each: self.pick(2, 3, 4, "size + 1") for each in labels}}, labels)

    def add_piece(self, name, verb, written, labels):
        labels = tuple(dict.fromkeys(labels))
        self.equipment[name] = written
        kind = "labels" if any(isinstance(label, str) for label in labels) else "numbers"
        self.pieces[name] = verb, Things(kind, labels), len(labels)

    def add_deck(self, name, *shapes):
        ranks, suits = (
            self.pick(*shapes)
            if shapes
            else self.pick(
                *[((13, 14), "CDHS"), ((2, 10), "CDHS"), ((12, 13, 14), "CDHS"), ((2, 3, 14), "CDHS")] * 2,
                ((9, 10, 11), "HS"),
                ((2, 3, 4, 14), "DH"),
                ((10, 11, 12), "CHS"),
                ((2, 3, 4, 5, 6, 14), "S"),
            )
        )
        cards = [RANKS[rank] + suit for rank in ranks for suit in suits]
        without = [RANKS[rank] for rank in RANKS if rank not in ranks]
        without += [RANKS[rank] + suit for rank in ranks for suit in "CDHS" if suit not in suits]
        deck = {"decks": self.pick(1, 1, 1, 2, "size", "infinite"), "without": without}
        if self.maybe(0.3):
            deck["values"] = {self.pick(*cards): self.pick(0, 3), RANKS[ranks[0]]: self.pick(0, 7, "size")}
        if self.maybe(0.15) and deck["decks"] != "infinite":
            deck["remove"] = {self.pick(*cards): 1}
        if self.maybe(0.12):
            deck["wild"] = [self.pick(RANKS[ranks[0]], self.pick(*cards))]
            self.reads = (*self.reads, "wild")
        elif self.maybe(0.12):
            deck |= {"jokers": self.pick(1, 2), self.pick("wild", "bug"): ["joker"], "values": {"joker": 5}}
            self.reads = (*(read for read in self.reads if read != "rank"), "rank or joker", "wild")
        self.equipment[name] = deck
        self.pieces[name] = "deal", Things("cards", ranks), len(cards)

    def visible(self, names):
        """Now and then a hidden name slips in, which both sides must refuse."""
        return names if self.maybe(0.02) else {name: t for name, t in names.items() if name not in self.secret}

    def draw(self, name, piece, names, most=3):
        """The count of one draw, as written. `names` learns the new name."""
        verb, things, different = self.pieces[piece]
        count = self.rng.randint(1, most)
        while count > 1 and math.comb(different + count - 1, count) > self.room:
            count -= 1
        self.room /= math.comb(different + count - 1, count) ** (1 if verb == "deal" else 0.5)
        written = str(count)
        if verb != "spin" and self.maybe(0.15) and names:
            written = f"capped({self.number(self.visible(names))[0]}, {count})"
        fewest = count if written.isdigit() else 0
        names[name] = OneOf(things.values) if verb == "spin" else PoolOf(things, fewest, count)
        return piece if verb == "spin" else f"{written} of {piece}"

    def chance(self, names, label, hides):
        piece = self.pick(*self.pieces)
        verb = self.pieces[piece][0]
        before, draws = dict(names), {}
        for letter in "ab"[: self.pick(1, 1, 2) if self.room > 30 else 1]:
            name = f"{piece}_{letter}{self.pick('', label, label)}"
            known = {n: t for n, t in before.items() if n not in draws}
            draws[name] = self.draw(name, piece, known)
            if name in before:  # a loop may bring either size to a reader
                known[name] = _either(known[name], before[name])
            names.pop(name, None)
            names[name] = known[name]
            piece = self.pick(*(other for other, (uses, _, _) in self.pieces.items() if uses == verb))
        phase = {verb: draws}
        if hides and verb != "spin" and self.maybe(0.6):
            phase["face_down"] = self.some(draws)
            self.secret |= set(phase["face_down"])
        if verb == "deal" and self.maybe(0.15):
            del names[name]  # a burnt card
        return phase

    def choice(self, names, name):
        seen = self.visible(names)
        pools = [n for n, t in seen.items() if isinstance(t, PoolOf) and t.most <= 3]
        if pools and self.maybe(0.35):
            source = self.pick(*pools)
            test = self.about_item("k", names[source].things)
            self.strategy[name] = self.pick(f"[k for k in {source} if {test}]", source, "[]")
            names[name] = names[source]._replace(fewest=0)
            self.room /= 2 ** names[source].most
            return {"choose": {name: f"subsets({source})"}}
        options = self.pick(["stay", "go"], ["fold", "call", "raise"], [2, 0, 1], [True, False])
        first, second = (quoted(each) for each in self.rng.sample(options, 2))
        self.strategy[name] = f"{first} if {self.condition(seen)} else {second}"
        written = list(options)
        if self.maybe(0.3):
            barred, test = self.pick(*options), self.condition(seen)
            written = {each: test if each == barred else True for each in options}
            other = quoted(next(each for each in options if each != barred))
            if self.maybe(0.9):
                self.strategy[name] = f"({self.strategy[name]}) if {test} else {other}"
        elif options == [2, 0, 1] and self.maybe(0.5):
            written = "span(0, 2)"
        names[name] = OneOf(tuple(options))
        self.room /= len(options)
        return {"choose": {name: written}}

    def lets(self, names, chance):
        """Assignments to names that every wager is given, so that any path may read them."""
        lets = {}
        while self.maybe(chance) and len(lets) < 2:
            pools = [n for n, t in names.items() if isinstance(t, PoolOf) and not n.startswith("kept")]
            name = self.pick("tally", "mark", "flag", "unread", "kept" if pools else "tally")
            number = self.number(names)[0]
            if name == "tally":
                start, held = 0, OneOf((0, 1, 2))
                value = self.pick("min(tally + 1, 2)", f"(tally + {number}) % 3", f"capped(tally + {number}, 2)")
            elif name == "mark":
                start, held, value = 1, OneOf((0, 1, 2, 3)), f"{number} % 4"
            elif name == "flag":
                start, held, value = False, OneOf((True, False)), self.condition(names)
            elif name == "unread":
                start, held, value = 0, None, self.pick("unread + 1", f"1 / ({number})")
            else:
                source = self.pick(*pools)
                things = names[source].things
                name = "kept_" + next(piece for piece, (_, holds, _) in self.pieces.items() if holds == things)
                start, held = "[]", PoolOf(things, 0, 3)
                value = self.pick(f"{name} + {source} if len({name}) < 2 else {name}", source)
                if things.kind != "cards" and self.maybe(0.5):
                    value = f"unique({name} + {source})"
            self.given[name], lets[name] = start, value
            if self.secret:
                self.secret.add(name)
            if held:
                names.pop(name, None)
                names[name] = held
        return {"let": lets} if lets else {}

    def end(self):
        outcome = self.pick(*(each for each in ("won", "lost", "tied", "void", 7) if [each] != self.outcomes[-1:]))
        self.outcomes.append(outcome)
        return outcome

    def routine(self, prefix, size, names, loops, chooses=0.0, hides=False):
        """Phases that mostly lead forwards. Gives the names that have a value wherever the routine ends."""
        entering, at_ends, sub_play = {0: dict(names)}, [], None
        for place in range(size):
            names, phase, label = dict(entering[place]), {}, f"{prefix}{place}"
            self.phases[label] = None
            if (shown := sorted(self.secret & set(names) - set(self.given))) and self.maybe(0.35):
                phase["show"] = self.some(shown)
            shoes = [piece for piece, (verb, _, _) in self.pieces.items() if verb == "deal"]
            if shoes and self.maybe(0.6 if loops else 0.15):
                phase["shuffle"] = self.pick(*shoes)
            if self.maybe(chooses / 3 if place in (0, size - 1) else chooses * 1.5):
                phase |= self.choice(names, f"pick_{label}")
            elif prefix == "main" and self.maybe(0.2):
                first = len(self.outcomes)
                if sub_play is None:
                    sub_play = self.routine("sub", self.pick(1, 1, 2), {}, loops, chooses / 2, hides)
                    sub_play["outcome"] = OneOf(tuple(dict.fromkeys(self.outcomes[first:])))
                    self.secret |= {"outcome"} if self.secret else set()
                phase["play"] = "sub0"
                names |= sub_play
            elif not place or (self.room > 2 and self.maybe(0.9)):
                phase |= self.chance(names, label, hides)
            phase |= self.lets(names, 0.4)
            ways = self.pick(1, 2, 2, 3) if place < size - 1 else self.pick(2, 3)
            action = next((phase[key] for key in ("roll", "spin", "deal", "choose") if key in phase), {})
            fresh = {name: names[name] for name in action if name in names}
            furthest_back = 0 if loops and (fresh or self.maybe(0.2)) else place + 1
            targets = [place + 1, *(self.rng.randint(furthest_back, size) for _ in range(ways - 1))]
            self.rng.shuffle(targets)
            exits = []
            for target in targets:
                if target <= place and not set(entering[target]) <= set(names):
                    target = place
                after = dict(names)
                exits.append(self.lets(after, 0.25) if ways > 1 else {})
                exits[-1] |= {"goto": f"{prefix}{target}"} if target < size else {"end": self.end()}
                if target == size:
                    at_ends.append(after)
                elif target > place:
                    entering[target] = self.common([after, entering.get(target, after)])
            self.phases[label] = phase | self.cases(fresh if fresh and self.maybe(0.5) else names, exits)
        return self.common(at_ends)

    def common(self, paths):
        everywhere = {name for name in paths[0] if all(name in names for names in paths)}
        merged = {}
        for names in paths:
            for name, held in names.items():
                if name in everywhere or name in self.given:
                    merged[name] = _either(held, merged.get(name, held))
        return merged

    def cases(self, names, exits):
        if len(exits) == 1:
            return exits[0]
        conditions, first = self.partition(names, len(exits))
        cases = [{"when": when, **rest} for when, rest in zip(conditions, exits, strict=True)]
        return {"cases": cases} | ({"match": "first"} if first else {})

    def prizes(self, names, count, may_lose):
        """Different pays, some of which tell apart the ways that a round can end."""
        fixed = ["push", "1 to 1", "3:2", "prize", "95%", "4 for 1", *(("-1/2",) if may_lose else ())]
        pays = [*self.rng.sample(fixed, count - 1), "lose" if may_lose else "1/3"]
        for place in range(count):
            if self.maybe(0.35):
                number = self.number(names)[0]
                pays[place] = self.pick(f"ladder[{number} % 3]", f"abs({number}) / 2", f"prize * capped({number}, 2)")
        return self.rng.sample(pays, count)

    def pays(self, names, may_lose=True):
        outcomes = tuple(dict.fromkeys(self.outcomes))
        if len(outcomes) > 1 and self.maybe(0.4):
            named = outcomes if self.maybe(0.5) else (*self.some(outcomes), "otherwise")
            return {"pays": dict(zip(named, self.prizes(names, len(named), may_lose), strict=True))}
        if len(outcomes) > 1:
            names = {"outcome": OneOf(outcomes)} | {name: held for name, held in names.items() if name != "outcome"}
        prizes = self.prizes(names, self.pick(2, 3, 3, 4), may_lose)
        written = self.cases(names, [{"name": f"Line {n}", "pay": pay} for n, pay in enumerate(prizes)])
        return {"pays": written.pop("cases"), **written}

    def wager(self, names):
        if self.maybe(0.6):
            return self.pays(names)
        parts = {"ante": {"stake": self.pick(1, 2, "size"), **self.pays(names)}}
        for kind in self.rng.sample(["stake", "raise", "raise", "bonus"], self.pick(1, 2)):
            amount = self.pick(0, 1, "1/2") if kind == "stake" else f"capped({self.number(names)[0]}, 2)"
            parts[f"{kind}_part"] = {kind: amount, **self.pays(names, kind != "bonus")}
        return {"parts": parts} | ({"basis": "ante"} if self.maybe(0.3) else {})

    def finished(self, names):
        wagers = {"main": self.main or self.wager(names)}
        if self.maybe(0.5):
            wagers["side"] = self.wager(dict(self.some(names.items())) if names else {})
        if self.maybe(0.25):
            family = self.pick("spot", "spot", "size", *(["mark"] if "mark" in self.given else []))
            member = self.wager(names | {family: OneOf((1, 2, 3))})
            wagers[f"on_{{{family}}}"] = {"for": {family: [1, 2, 3]}, "where": f"{family} != 2", **member}
        for wager in wagers.values():
            family = wager.get("for", {})
            if given := {name: value for name, value in self.given.items() if name not in family}:
                wager["given"] = given
            if self.strategy and len(wagers) > 1:
                wager["played_for"] = "itself" if {"size", "mark"} & set(family) else self.pick("main", "itself")
        strategies = {"stated": self.strategy}
        if len(self.strategy) > 1:
            strategies["partly"] = dict(self.some(self.strategy.items()))
        return {
            "format": 1,
            "title": "Generated",
            "equipment": self.equipment,
            "options": {"bias": self.pick(1, 2, 3), "prize": self.pick("2 to 1", "7/4"), "size": 2},
            "variants": {"other": {"bias": 5, "prize": "1/3", "size": 3}},
            "tables": {"steps": {0: 3, 1: 0, 2: 1}, "ladder": {0: "push", 1: "5 for 1", 2: "1 to 2"}},
            "define": dict(DEFINITIONS),
            "phases": self.phases,
            "wagers": wagers,
        } | ({"strategies": strategies} if self.strategy else {})


def _either(a, b):
    if isinstance(a, PoolOf) and isinstance(b, PoolOf):
        return PoolOf(a.things, min(a.fewest, b.fewest), max(a.most, b.most))
    return a
