"""That only the highest win is paid, in plain expressions: `holds`, `highest_paid` and `match: highest`."""

from __future__ import annotations

from certify import limits
from certify.diagnostics import InputError, Source, Span, nearest
from certify.rules import syntax
from certify.rules.hand_kinds import HandKind, RankingRules, alone
from certify.rules.model import Part
from certify.rules.selections import all_of
from certify.rules.syntax import Expression


def about_kinds(call: syntax.Call) -> Expression:
    """The arguments are written out, and the first applies a ranking."""
    hand, other = call.operands
    ranking = syntax.ranking_applied(hand)
    assert ranking
    if call.operator == "highest_paid":
        return _highest_paid(call.span, ranking, hand, other)
    if not isinstance(other, syntax.Word) or other.text not in ranking.names:
        hint = nearest(other.text, ranking.names) if isinstance(other, syntax.Word) else "write the kind in quotes"
        raise InputError("unknown-word", f"`{other.span.text}` is no kind of `{ranking.name}`", other.span, hint)
    return _holds(call.span, ranking, hand, ranking.kinds[ranking.names.index(other.text)])


def _holds(span: Span, ranking: RankingRules, hand: Expression, kind: HandKind) -> Expression:
    made = syntax.Ranked(span, syntax.RANKED, syntax.children(hand), alone(ranking, kind))
    found, said = syntax.Attribute(span, made, "kind"), _spelled(span, f"holds({hand.span.text}, '{kind.name}')")
    return syntax.Comparison(said, "==", (found, syntax.Word(span, kind.name)))


def _spelled(span: Span, text: str) -> Span:
    """For a term that trees and charts may name, and that cannot itself be at fault."""
    return Span(Source(span.source.name, text), 0, len(text))


def _highest_paid(span: Span, ranking: RankingRules, hand: Expression, table: Expression) -> Expression:
    """A lower kind is looked for only where it would pay more than the best."""

    def row(*items: Expression | int) -> Expression:
        return syntax.TupleOf(span, "()", tuple(syntax.Number(span, e) if isinstance(e, int) else e for e in items))

    def at(target: Expression, key: Expression | int) -> Expression:
        return syntax.Aside(span, "[]", (target, syntax.Number(span, key) if isinstance(key, int) else key))

    def test(left: Expression, operator: str, right: Expression) -> Expression:
        return syntax.Comparison(span, operator, (left, right))

    best = syntax.Attribute(_spelled(span, f"{hand.span.text}.kind"), hand, "kind")
    words = [syntax.Word(span, name) for name in ranking.names]
    offers = [row(0, 0, 0)]  # whether it beats the best kind, its pay, and its place from the lowest
    for place, kind in enumerate(ranking.kinds[1:], 1):
        word = at(row(words[place]), 0)  # a bare word that the table lacks would be refused as a slip
        pay, said = at(table, word), _spelled(span, f"{hand.span.text} is above '{kind.name}'")
        below_best = syntax.Comparison(said, "in", (best, syntax.PoolOf(span, "[]", tuple(words[:place]))))
        more = syntax.Logical(span, "or", (test(best, "not in", table), test(pay, ">", at(table, best))))
        due = all_of(span, (test(word, "in", table), below_best, more, _holds(span, ranking, hand, kind)))
        offers.append(syntax.Conditional(span, "if", (due, row(1, pay, len(words) - place), offers[0])))
    chosen = at(syntax.Call(span, "max", (syntax.PoolOf(span, "[]", tuple(offers)),)), 2)
    outpaid = test(chosen, ">", syntax.Number(span, 0))
    return syntax.Conditional(span, "if", (outpaid, at(row(words[0], *reversed(words)), chosen), best))


def in_order(part: Part) -> Part:
    """As `match: first`: the first line that holds and that no later one outpays is the first of the highest."""
    if not part.match_highest:
        return part
    lines = [(rule.when, rule.pay) for rule in part.pays if rule.when]
    terms = sum(1 for line in lines for each in line for _ in syntax.walk(each))
    limits.TERMS.check(len(lines) * terms // 20, "there is too much to compare for `match: highest`", part.span)
    pays = list(part.pays)
    for place, (when, pay) in enumerate(lines):
        span = when.span
        unbeaten = (
            syntax.Logical(
                span, "or", (syntax.Unary(span, "not", (also,)), syntax.Comparison(span, ">=", (pay, other)))
            )
            for also, other in lines[place + 1 :]
        )
        pays[place] = pays[place]._replace(when=all_of(span, (when, *unbeaten)))
    return part._replace(pays=tuple(pays), match_first=True, match_highest=False)
