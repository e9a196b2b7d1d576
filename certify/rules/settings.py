"""Options and table cells, and what a variant or `--set` makes of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any

from certify import numerals
from certify.diagnostics import InputError, Source, Span, nearest
from certify.rules import fields, syntax
from certify.rules.document import Entries, Node, Scalar, read_document
from certify.rules.fields import Fields
from certify.rules.model import Constant, Label, Mention, Option, RuleSet, Setting
from certify.rules.outline import expressions, labels
from certify.rules.spelling import SWITCHES, read_key
from certify.rules.vocabulary import COLORS, INFINITE, POKER_KINDS, SUITS
from certify.typography import typed


def read_option(key: Scalar, node: Node) -> Option:
    if not isinstance(node, Entries):
        return Option(fields.constant(node), None, "", key.span, _written(node))
    entry = Fields(node, f"option `{key.text}`", ("default", "values", "about"), key.span)
    default = entry["default"]
    values, about = entry.maybe("values", fields.constants), entry.read("about", fields.text, "")
    option = Option(fields.constant(default), values, about, key.span, _written(default))
    if values:
        setting = Setting(key.text, option.default, default.span, option.written)
        option = option._replace(default=_listed(option._replace(default=values[0]), setting))
    return option


def read_settings(node: Node) -> tuple[Setting, ...]:
    return tuple(Setting(k.text, _value(v), v.span, _written(v)) for k, v in fields.pairs(node))


def parse_setting(name: str, text: str) -> Setting:
    """A setting that comes from outside the file."""
    source = Source("--set", f"{name}={text}")
    span = Span(source, len(name) + 1, len(source.text))
    if not text.strip():
        raise InputError("no-value", f"`{name}` is given no value", source.span, f"write {name}=VALUE")
    collection = text.lstrip().startswith(("[", "{"))
    node = (
        read_document(Source(f"--set {name}", text)) if collection else Scalar(typed(text).strip().strip("'\""), span)
    )
    return Setting(name.strip(), _value(node), span, text.strip())


def _value(node: Node) -> Constant:
    """A setting is held to the kind of what it replaces, so `1,5` cannot slip through for a pool."""
    return fields.constant(fields.as_number(node))


def _written(node: Node) -> str:
    return node.text if isinstance(node, Scalar) else node.span.text


def spell(value: Constant) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return value
    if isinstance(value, tuple):
        return f"[{', '.join(map(spell, value))}]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{spell(key)}: {spell(cell)}" for key, cell in value.items()) + "}"
    return numerals.plain(value)


def variant_settings(rules: RuleSet, variant: Mention | str | None) -> tuple[Setting, ...]:
    if variant is None:
        return ()
    name, span = (variant, None) if isinstance(variant, str) else variant
    if name not in rules.variants:
        raise InputError("unknown-variant", f"no variant is named `{name}`", span, nearest(name, rules.variants))
    return rules.variants[name]


def constants_under(
    rules: RuleSet, settings: Iterable[Setting] = (), start: Mapping[str, Constant] | None = None
) -> dict[str, Constant]:
    """Every option and table, after the settings in order. They `start` at the defaults."""
    constants = dict(start or {**rules.tables, **{name: option.default for name, option in rules.options.items()}})
    for setting in settings:
        name, *keys = locate(constants, setting.name, setting.span)
        assert isinstance(name, str)
        if name in rules.options and not keys:
            value = _checked(rules, rules.options[name], setting)
        else:
            cell = cell_of(constants[name], keys)
            value = _checked(rules, Option(cell, None, "", setting.span, ""), setting)
        constants[name] = with_cell(constants[name], keys, value)
    return constants


def locate(constants: Mapping[str, Constant], path: str, span: Span | None) -> list[Label]:
    """The option or table that `path` starts with, then each key on the way to its cell."""
    name, _, rest = path.partition(".")
    if name not in constants:
        raise InputError("unknown-option", f"no option or table is named `{name}`", span, nearest(name, constants))
    keys: list[Label] = [name]
    cell = constants[name]
    while rest:
        if not isinstance(cell, Mapping):
            above = path[: -len(rest) - 1]
            raise InputError("unknown-option", f"`{above}` has no cells", span, f"set `{above}` itself")
        # A key may itself hold a dot, and a space may be typed as `_`.
        cuts = [len(rest), *(at for at in reversed(range(len(rest))) if rest[at] == ".")]
        place = span or Source(path, path).span
        tries = [(read_key(text, place), at) for at in cuts for text in (rest[:at], rest[:at].replace("_", " "))]
        key, at = next(((key, at) for key, at in tries if key in cell), (None, 0))
        if key is None:
            hint = nearest(rest, map(spell, cell))
            raise InputError("unknown-option", f"table `{name}` has no cell `{rest}`", span, hint)
        keys.append(key)
        cell, rest = cell[key], rest[at + 1 :]
    return keys


def cell_of(table: Any, keys: Iterable[object]) -> Any:
    for key in keys:
        table = table[key]
    return table


def with_cell(table: Any, keys: list[Any], value: Any) -> Any:
    if not keys:
        return value
    return MappingProxyType({**table, keys[0]: with_cell(table[keys[0]], keys[1:], value)})


def _same(a: Constant, b: Constant) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return sorted(map(spell, a)) == sorted(map(spell, b))
    return a == b and isinstance(a, bool) == isinstance(b, bool)


def _listed(option: Option, setting: Setting) -> Constant:
    """The value, if the option allows it; `no` and `on` count as truth values for a true-or-false option."""
    value, allowed = setting.value, option.values or (option.default,)
    if isinstance(value, str) and value not in allowed and any(isinstance(each, bool) for each in allowed):
        value = SWITCHES.get(value.lower(), value)
    if option.values and not any(_same(value, each) for each in option.values):
        hint = f"its values are {', '.join(map(spell, option.values))}; list any other under `values`"
        raise InputError("bad-setting", f"`{setting.name}` cannot be `{setting.written}`", setting.span, hint)
    return value


def _checked(rules: RuleSet, option: Option, setting: Setting) -> Constant:
    value = _listed(option, setting)
    if option.values:
        return value
    if _kind(value) != _kind(option.default):
        message = f"`{setting.name}` is {_kind(option.default)}, and `{setting.written}` is not"
        raise InputError("bad-setting", message, setting.span, f"it is now {spell(option.default)}")
    # A mistyped word would quietly equal nothing. The file's own variants declare their words.
    if setting.span.source not in rules.files:
        for word in words_in(value):
            if word not in (known := _known_words(rules)):
                hint = "numbers are written 12, 0.95, 19/20, 95% or 3 to 2"
                hint = nearest(word, sorted(known)) if word[:1].isalpha() and isinstance(option.default, str) else hint
                raise InputError("bad-setting", f"`{word}` means nothing in this rule set", setting.span, hint)
    return value


def _kind(value: Constant) -> str:
    if isinstance(value, bool):
        return "true or false"
    return "a pool" if isinstance(value, tuple) else "a table" if isinstance(value, Mapping) else "a number or a word"


def words_in(value: Constant) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple | Mapping):
        for member in (*value, *value.values()) if isinstance(value, Mapping) else value:
            yield from words_in(member)


def _known_words(rules: RuleSet) -> set[str]:
    values = [*labels(rules), *rules.tables.values()]
    values += [value for option in rules.options.values() for value in (option.default, *(option.values or ()))]
    values += [setting.value for variant in rules.variants.values() for setting in variant]
    values += [n.text for each in expressions(rules) for n in syntax.walk(each) if isinstance(n, syntax.Word)]
    if any(hasattr(piece, "decks") for piece in rules.equipment.values()):
        values += [*SUITS, *COLORS, *POKER_KINDS, INFINITE]
    return set(words_in(tuple(values)))
