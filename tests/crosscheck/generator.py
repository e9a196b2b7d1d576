"""Seeded random rule sets, small enough for the literal interpreter. Most are sound; a few are wrong on purpose."""

import math
import random

import yaml

import certify
from tests.crosscheck.expressions import OneOf, PoolOf, quoted
from tests.crosscheck.writer import Writer


def rule_set(genre, seed):
    return as_text(document(genre, seed))


def as_text(document):
    return yaml.dump(document, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False, width=200)


def document(genre, seed):
    """A wager that pays on no outcome which it can reach is refused on loading, so such a draft is written again."""
    chance = random.Random(f"{genre} {seed}")
    while True:
        writer = Writer(chance)
        written = writer.finished(GENRES[genre](writer))
        try:
            certify.loads(as_text(written))
        except certify.InputError as error:
            if error.diagnostic.code == "unknown-outcome":
                continue
        return written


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
    names = writer.routine("main", writer.rng.randint(1, 3), {}, loops=writer.maybe(0.2), hides=writer.maybe(0.3))
    return _guessing(writer, names)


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

    writer.room = 700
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
    ante = {"won": writer.pick(1, "3:2"), "lost": "lose", "otherwise": writer.pick("push", "-1/2")}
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
    layouts = [(3, 0, 0), (2, 0, 1), *([(1, 1, 1)] if different < 10 else [])]
    if single and different < 9:
        layouts += [(1, 1, 2), (2, 0, 2), (5, 0, 0), (3, 0, 1), (3, 3, 0), (2, 0, 3), (6, 0, 0)]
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
    names = {"whole": PoolOf(things, held, held)}
    if "player" in first and writer.maybe(0.5):
        if hidden := [name for name in first if name != "player"]:
            writer.phases["first"]["face_down"] = hidden
        writer.phases["first"]["goto"] = "decide"
        writer.phases["decide"] = {"choose": {"action": ["check", "bet"]}, "goto": "last"}
        writer.strategy = {"action": "'bet' if most_alike(player.suit) > 1 else 'check'"}
        names["action"] = OneOf(("check", "bet"))
        writer.main = _backed(writer, names)
    return names


def last_hand(writer):
    """The round's last deal is only scored against what is already known."""
    writer.pick(writer.add_deck, writer.add_deck, writer.add_deck, writer.add_urn)("shoe")
    _, things, different = writer.pieces["shoe"]
    mine, theirs = writer.pick((1, 1), (1, 2), (2, 1), *([(2, 2), (1, 3)] if different < 9 else []))
    names = {"player": PoolOf(things, mine, mine), "dealer": PoolOf(things, theirs, theirs)}
    first, last = {"deal": {"player": mine}, "goto": "last"}, {"deal": {"dealer": theirs}}
    writer.phases = {"first": first, "last": last}
    if writer.maybe(0.4):
        first |= {"goto": "decide"}
        if writer.maybe(0.5):
            first |= {"deal": first["deal"] | last.pop("deal"), "face_down": ["dealer"]}
            last["show"] = ["dealer"]
        writer.phases["decide"] = {"choose": {"action": ["check", "bet"]}, "goto": "last"}
        writer.strategy = {"action": f"'bet' if {writer.condition({'player': names['player']})} else 'check'"}
        names["action"] = OneOf(("check", "bet"))
    scores = [writer.of_pool("HAND", PoolOf(things, *sorted((mine, theirs))))[0] for _ in range(3)]
    score = writer.pick(
        scores[0], f"({scores[0]}, {scores[1]})", f"({scores[0]} > 1, {scores[1]})", f"-{scores[0]} / 2"
    )
    if things.kind == "cards" and writer.maybe(0.3):  # padded, since three cards each would be too many deals
        score = writer.pick("poker3(HAND + HAND + HAND)", "kickers(HAND.value)")
    a, b = score.replace("HAND", "player"), score.replace("HAND", "dealer")
    if writer.maybe(0.4):
        first["let"], a = {"score": a}, "score"
    if writer.maybe(0.4):
        last["let"], b = {"rival": b}, "rival"
    tests = [
        (writer.pick(f"{a} > {b}", f"{b} < {a}", f"not {a} <= {b}", f"{a} >= {b}", f"{b} != {a}"), "won"),
        (writer.pick(f"{a} == {b}", f"{b} <= {a}", writer.condition(names)), "tied"),
    ]
    if writer.maybe(0.4):
        tests.insert(0, (writer.condition({"dealer": names["dealer"]}), "void"))
    last |= {"match": "first", "cases": [{"when": when, "end": end} for when, end in [*tests, ("otherwise", "lost")]]}
    writer.outcomes = [case["end"] for case in last["cases"]]
    writer.main = _backed(writer, names) if writer.maybe(0.7) else None
    return names if writer.maybe(0.4) else {name: held for name, held in names.items() if name != "dealer"}


def draw_poker(writer):
    """Hold some and draw again. Holds often tie, and then their order decides what the side wagers are paid."""
    writer.add_deck("shoe", ((13, 14), "CDHS"), ((2, 10), "CDHS"), ((12, 13, 14), "HS"), ((2, 3, 14), "CD"))
    things = writer.pieces["shoe"][1]
    size = writer.pick(2, 2, 3) if writer.equipment["shoe"]["decks"] == 1 else 2
    names = {"final": PoolOf(things, size, size)}
    cases = [{"when": writer.condition(names), "end": "won"}, {"when": "otherwise", "end": "lost"}]
    draw = {"deal": {"drawn": f"{size} - len(held)"}, "let": {"final": "held + drawn"}, "cases": cases}
    writer.phases = {
        "first": {"deal": {"hand": size}, "goto": "hold"},
        "hold": {"choose": {"held": writer.pick("subsets(hand)", "subsets(hand)", "subsets(hand, 1)")}, "goto": "draw"},
        "draw": writer.pick({}, {}, {"shuffle": "shoe", "keep_out": "held"}) | draw,
    }
    writer.outcomes, writer.main = ["won", "lost"], writer.pick(None, {"pays": {"won": 1, "lost": "lose"}})
    writer.strategy = {"held": f"[k for k in hand if {writer.about_item('k', things)}]"}
    return names | {"held": PoolOf(things, 0, size)}


GENRES = {
    genre.__name__: genre for genre in (dice, cards, choices, stopping, secrets, showdown, hands, last_hand, draw_poker)
}
