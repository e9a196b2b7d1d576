"""Seeded small games with splits. Each can be spelled in many ways that deal and pay alike."""

import random
from typing import NamedTuple

from tests.crosscheck.generator import as_text


class Spelling(NamedTuple):
    notes_up: bool = False  # the dealer's card is noted as a number, and then forgotten
    notes_total: bool = False  # so is each card that the hand draws
    apart: bool = False  # the first cards are dealt one at a time, all under one name
    hand_first: bool = False
    own_phases: bool = False  # split hands go through a copy of the phases


def spellings(seed, count):
    chance = random.Random(f"spelling {seed}")
    return [Spelling(), *(Spelling(*(chance.random() < 0.5 for _ in Spelling._fields)) for _ in range(count))]


def split_game(seed, spelling=Spelling(), *, prize=None):  # noqa: B008
    """With `prize`, the shoe has a few nines, and a nine for the dealer, the hand or both pays that much."""
    chance = random.Random(f"split {seed}")
    pick, maybe = (lambda *among: chance.choice(among)), (lambda p=0.5: chance.random() < p)
    on_cards, bust, most = maybe(0.4) and not prize, pick(6, 7, 8), pick(2, 2, 3)
    peeks, insures, doubles, natural = maybe(0.3), maybe(0.3), maybe(), pick(0, 6, 7)
    split_win, split_doubles, dealer_stands = pick(1, 1, 2, "1/2"), maybe(), pick(0, 5, 6)
    if on_cards:
        shoe = {"decks": pick(2, 3, "infinite"), "without": [6, 7, 8, 9, "T", "J", "Q", "K", "A"], "values": {5: 4}}
    else:
        shoe = {
            "urn": {n: pick(8, 9, 14) * (30 if prize else 1) for n in (2, 3, 4)} | ({9: pick(2, 3)} if prize else {})
        }
    rare = pick("9 in hole", "9 in hole and total > 5", "9 in hole and total > 10") if prize else "false"

    def points(name):
        return f"sum({name}.value)" if on_cards else f"sum({name})"

    up = "shown" if spelling.notes_up else points("up")
    total = "total" if spelling.notes_total else points("hand")
    size = "size" if spelling.notes_total else "len(hand)"
    order = ["hand", "hand", "up"] if spelling.hand_first else ["up", "hand", "hand"]
    phases = {"start": {"let": {"hand": "[]", "was_split": False, "doubled": False, "insured": False}}}
    if spelling.apart:
        for place, name in enumerate(order):
            phases[f"card{place}"] = {"deal": {"card": 1}, "let": {name: "hand + card" if name == "hand" else "card"}}
    else:
        phases["cards"] = {"deal": {name: order.count(name) for name in order}}
    noted = {"total": points("hand"), "size": 2} if spelling.notes_total else {}
    phases["hole"] = {"deal": {"hole": 1}, "face_down": ["hole"]}
    phases["note"] = {"let": {"shown": points("up"), "pair": f"most_alike(hand{'.value' * on_cards}) == 2", **noted}}
    if insures:
        phases["insure"] = {"choose": {"insured": [False, True]}}
    for name, following in zip(phases, [*list(phases)[1:], "peek"], strict=True):
        phases[name]["goto"] = following
    taken = [{"when": f"{up} + {points('hole')} == 8", "end": "lost"}] * peeks
    phases["peek"] = {"cases": [*taken, {"when": "otherwise", "goto": "look"}]}
    phases["look"] = {
        "cases": [{"when": f"{total} == {natural}", "end": "natural"}, {"when": "otherwise", "goto": "decide"}]
    }
    second = "_split" * spelling.own_phases
    for copy in dict.fromkeys(("", second)):
        may_double = f"{doubles} and {size} == 2 and ({split_doubles} or not was_split)"
        phases[f"decide{copy}"] = {
            "choose": {"action": {"stand": True, "hit": f"{size} < 4", "double": may_double, "split": "pair"}},
            "cases": [
                {"when": "action == 'stand'", "goto": "reveal"},
                {"when": "action == 'hit'", "goto": f"draw{copy}"},
                {"when": "action == 'double'", "let": {"doubled": True}, "goto": f"draw{copy}"},
                {"when": "action == 'split'", "goto": "divide"},
            ],
        }
        # A noted hand keeps its cards only while they may be a pair.
        grown = {"hand": "hand + card"}
        if spelling.notes_total:
            grown = {
                "hand": "hand + card if size == 1 else []",
                "total": f"total + {points('card')}",
                "size": "size + 1",
            }
        phases[f"draw{copy}"] = {
            "deal": {"card": 1},
            "let": grown | {"pair": f"{size} == 2 and most_alike(hand{'.value' * on_cards}) == 2"},
            "match": "first",
            "cases": [
                {"when": f"{bust} < {total} < 11 and not pair", "end": "lost"},
                {"when": "doubled", "goto": "reveal"},
                {"when": "otherwise", "goto": f"decide{copy}"},
            ],
        }
    phases["divide"] = {
        "split": {"hand": "hand", "limit": most, "until": "reveal"},
        "let": {"was_split": True} | ({"total": points("hand"), "size": 1} if spelling.notes_total else {}),
        "goto": f"draw{second}",
    }
    phases["reveal"] = {
        "show": ["hole"],
        "let": {"dealer": f"{up} + {points('hole')}"},
        "cases": [{"when": f"dealer < {dealer_stands}", "goto": "dealer"}, {"when": "otherwise", "goto": "showdown"}],
    }
    phases["dealer"] = {"deal": {"extra": 1}, "let": {"dealer": f"dealer + {points('extra')}"}, "goto": "showdown"}
    wins = [(rare.replace("total", total), "prize"), (f"{total} > dealer or dealer > {bust + 1}", "won")]
    ends = [*wins, (f"{total} == dealer", "tied"), ("otherwise", "lost")]
    phases["showdown"] = {"match": "first", "cases": [{"when": when, "end": end} for when, end in ends]}
    # Where a split hand is paid for a tie, what is best for it is not what an unsplit hand would do.
    tied = f"{pick(0, 4)} if was_split else 1/2 if insured else 0"
    pays = {"won": f"{split_win} if was_split else 1", "tied": tied, "prize": prize or 0}
    parts = {
        "bet": {"stake": 1, "pays": pays | {"natural": "3:2", "lost": "-9/8 if insured else -1"}},
        "double": {"raise": "1 if doubled else 0", "pays": {"won": 1, "tied": "push", "otherwise": "lose"}},
    }
    wagers = {"main": {"played_for": "itself", "parts": parts}}
    if maybe(0.3) and not prize:
        wagers["first"] = {"played_for": "main", "first_hand": True, "pays": {"won": 2, "tied": 1, "otherwise": "lose"}}
    eager = {"action": f"'split' if pair else 'hit' if {total} < 6 and {size} < 4 else 'stand'"}
    game = {"equipment": {"shoe": shoe}, "phases": phases, "wagers": wagers, "strategies": {"eager": eager}}
    return as_text({"format": 1, "title": "Generated", **game})
