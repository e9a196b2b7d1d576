"""Other ways to write one game. Each changes a rule set's document in place, and none changes what is dealt or paid."""

import copy
import json
import re


def respelled(document, chance, ways):
    other = json.loads(json.dumps(document)) if _has_only_word_keys(document) else copy.deepcopy(document)
    for way in ways:
        way(other, chance)
    return other


def _has_only_word_keys(data):
    """Then a copy by way of JSON loses nothing, and parts that shared an anchor come apart."""
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return all(isinstance(key, str) for key in (data if isinstance(data, dict) else ())) and all(
        map(_has_only_word_keys, inner)
    )


def _parts(document):
    return [part for wager in document["wagers"].values() for part in wager.get("parts", {"": wager}).values()]


def _slots(document):
    """Where an expression of play stands: a mapping and a key."""
    for phase in document["phases"].values():
        for holder in (phase, *phase.get("cases", ())):
            yield from ((holder["let"], name) for name in holder.get("let", ()))
            yield from [(holder, "when")] * (holder.get("when", "otherwise") != "otherwise")
    for part in _parts(document):
        yield from ((part, kind) for kind in ("raise", "bonus") if kind in part)
        for line in part["pays"] if isinstance(part["pays"], list) else ():
            yield from ((line, key) for key in ("when", "pay") if line[key] != "otherwise")
        yield from ((part["pays"], key) for key in (part["pays"] if isinstance(part["pays"], dict) else ()))


def _expressions(document):
    return [(holder, key) for holder, key in _slots(document) if isinstance(holder[key], str)]


def _drawn(document):
    """Each name that is dealt or rolled in one phase and set nowhere else, with that phase."""
    found, text = {}, str(document)
    for phase in document["phases"].values():
        for name in (*phase.get("deal", ()), *phase.get("roll", ())):
            if text.count(f"'{name}':") == 1:
                found[name] = phase
    return found


def _shuffled(chance, things):
    return chance.sample(list(things), len(things))


def reorder(document, chance):
    """All whose order the format gives no meaning."""

    def mixed(mapping):
        return dict(_shuffled(chance, mapping.items()))

    first, *rest = document["phases"].items()
    document["phases"] = dict([first, *_shuffled(chance, rest)])
    for key in document.keys() & {"equipment", "options", "tables", "define", "wagers"}:
        document[key] = mixed(document[key])
    for name, table in document.get("tables", {}).items():
        document["tables"][name] = mixed(table) if isinstance(table, dict) else table
    for piece in document["equipment"].values():
        for key in piece.keys() & {"urn", "slots", "without"}:
            piece[key] = mixed(piece[key]) if isinstance(piece[key], dict) else _shuffled(chance, piece[key])
    for holder in (*document["phases"].values(), *_parts(document)):
        for key in holder.keys() & {"cases", "pays"} if "match" not in holder else ():
            holder[key] = mixed(holder[key]) if isinstance(holder[key], dict) else _shuffled(chance, holder[key])


def rename(document, chance):
    """Names are kept in alphabetical order here and there, so the new ones sort differently."""
    new = {name: f"{chance.choice('amz')}{place}_{name}" for place, name in enumerate(_drawn(document))}
    pattern = re.compile(rf"(?<![\w'.])({'|'.join(new) or '$^'})\b")

    def changed(data, key=None):
        if key in ("goto", "end", "play", "until", "start", "name") and not isinstance(data, dict):
            return data
        if isinstance(data, dict):
            return {
                k if key in ("phases", "parts", "pays", None) else changed(k): changed(v, k) for k, v in data.items()
            }
        if isinstance(data, list):
            return [changed(each, key) for each in data]
        return pattern.sub(lambda match: new[match[1]], data) if isinstance(data, str) else data

    for section in document.keys() & {"phases", "wagers", "define", "strategies"}:
        document[section] = {
            changed(name) if "(" in name else name: changed(each) for name, each in document[section].items()
        }


def name_expressions(document, chance):
    for place, (holder, key) in enumerate(_expressions(document)):
        # A pay that reads a table is reported by the table's key, and one that is plain odds is no expression.
        if chance.random() < 0.5 and "(" in holder[key]:
            document.setdefault("define", {})[f"named{place}"], holder[key] = holder[key], f"named{place}"


def inline_definitions(document, chance):
    for heading, body in document.get("define", {}).items():
        name, _, parameter = heading.removesuffix(")").partition("(")
        call = re.compile(rf"(?<![\w'.]){name}\(([\w +.]+)\)" if parameter else rf"(?<![\w'.]){name}\b()")
        for holder, key in _expressions(document) if "," not in parameter else ():

            def written_out(match, parameter=parameter, body=body):
                return "(" + (re.sub(rf"\b{parameter}\b", f"({match[1]})", body) if parameter else body) + ")"

            holder[key] = call.sub(written_out, holder[key])


def note_early(document, chance):
    """What is later read of a draw is noted as it is dealt."""
    for name, phase in _drawn(document).items():
        reading = re.compile(rf"\b(?:sum|len|most_alike|poker3?)\({name}(?:\.\w+)?\)")
        noted = {}
        for holder, key in _expressions(document):
            holder[key] = reading.sub(lambda m, n=noted, x=name: n.setdefault(m[0], f"{x}_noted{len(n)}"), holder[key])
        if noted:
            phase["let"] = {new: old for old, new in noted.items()} | phase.get("let", {})


def note_late(document, chance):
    """A phase's lets and cases move to a phase of their own."""
    for name, phase in list(document["phases"].items()):
        later = phase.keys() & {"let", "cases", "match", "goto", "end"}
        if phase.keys() & {"deal", "roll", "spin"} and chance.random() < 0.7:
            document["phases"][f"{name}_read"] = {key: phase.pop(key) for key in sorted(later)}
            phase["goto"] = f"{name}_read"


def deal_apart(document, chance):
    """The last name of a deal is dealt in a phase of its own, before the others or after them."""
    for name, phase in list(document["phases"].items()):
        draws = list(phase.get("deal", {}).items())
        if len(draws) > 1 and all(str(size).split()[0].isdigit() for _, size in draws):
            *rest, last = _shuffled(chance, draws)
            hidden = phase.pop("face_down", [])
            after = {key: phase.pop(key) for key in sorted(phase.keys() & {"let", "cases", "match", "goto", "end"})}
            document["phases"][f"{name}_rest"] = after
            for holder, some in ((phase, [last]), (after, rest)):
                holder["deal"] = dict(some)
                if down := [each for each in hidden if each in holder["deal"]]:
                    holder["face_down"] = down
            phase["goto"] = f"{name}_rest"


WAYS = (reorder, rename, name_expressions, inline_definitions, note_early, note_late, deal_apart)
