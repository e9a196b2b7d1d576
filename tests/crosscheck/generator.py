"""Seeded random rule sets, small enough for the literal interpreter. Most are sound; a few are wrong on purpose."""

import math
import random

import yaml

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


def rule_set(genre, seed):
    return as_text(document(genre, seed))


def as_text(document):
    return yaml.dump(document, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False, width=200)


def document(genre, seed):
    writer = Writer(random.Random(f"{genre} {seed}"))
    return writer.finished(GENRES[genre](writer))


class Writer(Expressions):
    def __init__(self, rng):
        super().__init__(rng, rng.choice(CARD_READS))
        self.equipment, self.phases, self.strategy = {}, {}, {}
        self.pieces = {}  # name: the verb that uses it, what it holds, how many different things that is
        self.given, self.main = {}, None
        self.outcomes = []
        self.secret = set()  # names that may be hidden
        self.room = 500  # roughly, how many more ways the round may branch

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

    def add_deck(self, name):
        ranks, suits = self.pick(
            *[((13, 14), "CDHS"), ((2, 10), "CDHS"), ((12, 13, 14), "CDHS"), ((2, 3, 14), "CDHS")] * 2,
            ((9, 10, 11), "HS"),
            ((2, 3, 4, 14), "DH"),
            ((10, 11, 12), "CHS"),
            ((2, 3, 4, 5, 6, 14), "S"),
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
            if (shown := sorted(self.secret & set(names) - {"outcome", *self.given})) and self.maybe(0.35):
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


def dice(writer):
    writer.add_die("die")
    for name, add in (("other", writer.add_die), ("wheel", writer.add_wheel)):
        if writer.maybe(0.35):
            add(name)
    return writer.routine("main", writer.rng.randint(1, 4), {}, loops=writer.maybe(0.8))


def cards(writer):
    writer.pick(writer.add_deck, writer.add_deck, writer.add_deck, writer.add_urn)("shoe")
    if writer.maybe(0.2):
        writer.pick(writer.add_die, writer.add_urn)("other")
    return writer.routine("main", writer.rng.randint(1, 3), {}, loops=writer.maybe(0.2), hides=writer.maybe(0.3))


def choices(writer):
    """Nothing is hidden, and there are often loops that a player could stay in for ever."""
    writer.pick(writer.add_die, writer.add_die, writer.add_urn, writer.add_deck)("kit")
    loops = writer.maybe(0.8 if writer.pieces["kit"][0] == "roll" else 0.2)
    return _guessing(writer, writer.routine("main", writer.rng.randint(2, 4), {}, loops, chooses=0.45))


def stopping(writer):
    """Build up a pot, at a risk, until content. The pot is capped, so there are loops, and ties between choices."""
    writer.pick(writer.add_die, writer.add_die, writer.add_wheel, writer.add_urn)("kit")
    names, cap = {}, writer.rng.randint(2, 5)
    throw = writer.chance(names, "", hides=writer.maybe(0.2))
    throw |= {"shuffle": "kit"} if "deal" in throw else {}
    gain = f"{writer.number(names)[0]} % 3"
    bust = writer.pick({"end": "bust"}, {"end": "bust"}, {"let": {"pot": "pot // 2"}, "goto": "decide"})
    grow = {"let": {"pot": writer.pick(f"min(pot + 1 + {gain}, {cap})", f"(pot + {gain}) % {cap + 1}")}}
    exits = [{"when": writer.condition(names), **bust}, {"when": "otherwise", **grow, "goto": "decide"}]
    ways = {"again": {"goto": "throw"}, "stop": {"end": "banked"}, "wait": {"goto": "decide"}}
    ways["trade"] = {
        "let": {"pot": writer.pick("max(pot - 1, 0)", f"{cap} - pot")},
        "goto": writer.pick("throw", "decide"),
    }
    offered = ["again", "stop", *writer.rng.sample(["wait", "trade"], writer.pick(0, 0, 1, 2))]
    writer.rng.shuffle(offered)
    limited = writer.pick(*offered) if writer.maybe(0.4) else None
    allowed = {way: f"pot {writer.pick('>', '<', '!=')} 1" if way == limited else True for way in offered}
    decide = {"choose": {"action": allowed}, "cases": [{"when": f"action == '{way}'", **ways[way]} for way in offered]}
    if "face_down" in throw and writer.maybe(0.9):
        decide["show"] = ["pot", *throw["face_down"]]
    writer.phases = {"throw": throw | {"cases": exits}, "decide": decide}
    writer.strategy = {"action": f"'stop' if pot >= {writer.rng.randint(1, cap)} else 'again'"}
    writer.outcomes, writer.given = ["banked", *(["bust"] if "end" in bust else [])], {"pot": 0}
    prize = writer.pick("pot", "pot ** 2 / 4", "ladder[pot % 3]", "min(pot, 2) - 3")
    writer.main = {"pays": {"banked": prize, "otherwise": writer.pick("lose", "push")}}
    return {"pot": OneOf(tuple(range(cap + 1)))}


def secrets(writer):
    writer.pick(writer.add_die, writer.add_urn, writer.add_urn, writer.add_deck)("kit")
    loops = writer.maybe(0.15)
    return _guessing(writer, writer.routine("main", writer.rng.randint(3, 5), {}, loops, chooses=0.5, hides=True))


def _guessing(writer, names):
    """Most often the pay turns on every choice and draw together, so that no choice is best by itself."""
    if names and writer.maybe(0.7):
        terms = [writer.number({name: held}, depth=2)[0] for name, held in names.items() if name != "outcome"]
        writer.main = {"pays": {"otherwise": f"ladder[({' + '.join(['0', *terms])}) % 3] - 1"}}
    return names


def showdown(writer):
    """A player against a dealer whose cards lie face down, with whatever may leak on the way."""
    writer.pick(writer.add_deck, writer.add_deck, writer.add_urn, writer.add_urn, writer.add_die)("kit")
    verb, things, different = writer.pieces["kit"]
    names, steps = {}, []

    def draw(name, most, face_down=False):
        size = writer.rng.randint(1, most if different < 9 and writer.room > 40 else 1)
        writer.room /= math.comb(different + size - 1, size)
        names[name] = PoolOf(things, size, size)
        writer.secret |= {name} if face_down else set()
        return {verb: {name: size}} | ({"face_down": [name]} if face_down else {})

    def decide(name):
        step = writer.choice(names, name)
        if isinstance(names[name], PoolOf):
            return [step]
        folds = f"{name} == {quoted(names[name].values[0])}"
        return [step | ({"stop": (folds, "folded")} if writer.maybe(0.6) else {})]

    writer.room = 1500
    steps += writer.rng.sample([draw("player", 2), draw("dealer", 2, face_down=True)], 2)
    if writer.maybe(0.3) and writer.room > 10:
        steps.insert(writer.rng.randint(0, 2), draw("hole", 1, face_down=writer.maybe(0.7)))
    if writer.maybe(0.5):  # a peek, or a hint worked out from the hidden cards and then shown
        test = writer.condition({name: names[name] for name in names if name in writer.secret})
        if writer.maybe(0.6):
            steps.append({"stop": (test, "peeked")})
        else:
            steps += [{"let": {"hint": test}}, {"show": ["hint"]}]
            names["hint"] = OneOf((True, False))
    if verb == "deal" and writer.maybe(0.2):
        steps.append({"shuffle": "kit"} | writer.pick({}, {"keep_out": "player"}, {"keep_out": "dealer + player"}))
    steps += decide("action")
    if writer.maybe(0.4):
        shown = writer.pick(*sorted(writer.secret))
        writer.secret.remove(shown)
        steps += [{"show": [shown]}, *decide("again")]
    if writer.maybe(0.4) and writer.room > 2:
        steps.append(draw("extra", 1, face_down=writer.maybe(0.2)))
        taker = writer.pick("player", "dealer")
        swaps = isinstance(names["action"], PoolOf) and names["action"].things == things
        steps[-1]["let"] = {taker: f"without({taker}, action) + extra" if swaps else f"{taker} + extra"}
        names[taker] = PoolOf(things, 1 if swaps else names[taker].fewest + 1, names[taker].most + 1)
        del names["extra"]
    for place, step in enumerate(steps):
        onward = {"goto": f"step{place + 1}"}
        if "stop" in step:
            test, outcome = step.pop("stop")
            writer.outcomes.append(outcome)
            onward = {"cases": [{"when": test, "end": outcome}, {"when": "otherwise", **onward}]}
        writer.phases[f"step{place}"] = step | onward
    for name in ("action", "again"):  # a round that stops early leaves them as given
        held = names.get(name)
        writer.given[name] = "[]" if isinstance(held, PoolOf) or not held else quoted(held.values[0])
    names["player"] = names["player"]._replace(fewest=min(names["player"].fewest, 1))
    names["dealer"] = names["dealer"]._replace(fewest=min(names["dealer"].fewest, 1))
    wins = writer.duel("player", "dealer", names)
    cases = [{"when": wins, "end": "won"}, {"when": writer.condition(names), "end": "tied"}]
    writer.phases[f"step{len(steps)}"] = {"match": "first", "cases": [*cases, {"when": "otherwise", "end": "lost"}]}
    writer.outcomes += ["won", "tied", "lost"]
    writer.main = _backed(writer, names) if writer.maybe(0.7) else None
    return names


def _backed(writer, names):
    """An ante, and a raise that the choices set: so what the player knows is worth something."""
    picks = {name: names[name] for name in ("action", "again") if name in names}
    sizes = [
        f"len({n})" if isinstance(t, PoolOf) else f"(1 if {n} == {quoted(t.values[-1])} else 0)"
        for n, t in picks.items()
    ]
    ante = {"won": writer.pick(1, "3:2"), "tied": "push", "otherwise": "lose"}
    backing = {"won": writer.pick(1, 2, "prize"), "lost": "lose", "otherwise": writer.pick("push", "-1/4")}
    return {"parts": {"ante": {"stake": 1, "pays": ante}, "back": {"raise": " + ".join(sizes) or 1, "pays": backing}}}


def hands(writer):
    """Whole poker hands from a very small deck, often with a shared board or wild cards."""
    writer.add_deck("shoe")
    _, things, different = writer.pieces["shoe"]
    writer.reads = ("poker", *(read for read in writer.reads if read != "poker" and writer.maybe(0.3)))
    if "jokers" in writer.equipment["shoe"]:
        writer.reads = ("poker", "rank or joker")
    single = writer.equipment["shoe"]["decks"] == 1
    layouts = [(3, 0, 0), (2, 0, 1), (1, 1, 1)] if different > 9 else [(1, 1, 2), (2, 0, 2), (5, 0, 0), (3, 0, 1)]
    layouts += [(3, 3, 0), (2, 0, 3), (1, 1, 4), (6, 0, 0)] if single and different < 9 else []
    sizes = dict(zip(("player", "dealer", "board"), writer.pick(*layouts), strict=True))
    held = sizes["player"] + sizes["board"]
    hand = "poker" if held >= 5 else "poker3"
    mine, theirs = (f"{hand}({name} + board)" for name in ("player", "dealer"))
    if held < 3:
        mine, theirs = (f"kickers(({name} + board).value)" for name in ("player", "dealer"))
    if sizes["dealer"]:
        cases = [
            {"when": f"{mine} {sign} {theirs}", "end": end}
            for sign, end in ((">", "won"), ("==", "tied"), ("<", "lost"))
        ]
    else:
        cases = [{"when": f"{mine}.kind in ['high card', 'pair']", "end": "lost"}, {"when": "otherwise", "end": "won"}]
    writer.outcomes += [case["end"] for case in cases]
    first = {name: sizes.pop(name) for name in writer.rng.sample(list(sizes), writer.pick(1, 2))}
    writer.phases = {"first": {"deal": first, "goto": "last"}, "last": {"deal": sizes, "cases": cases}}
    writer.phases["last"]["let"] = {"whole": "player + board"}
    return {"whole": PoolOf(things, held, held)}


GENRES = {genre.__name__: genre for genre in (dice, cards, choices, stopping, secrets, showdown, hands)}
