"""Typesets formulas as SVG outlines, term by term, so that a long sum wraps like text."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from markupsafe import Markup

from certify import numerals
from certify.analysis.figures import Estimate
from certify.analysis.submission.dossier.assembly import Exhibit
from certify.analysis.submission.dossier.edge_formulas import EdgeTerm, Symbol
from certify.render.drawing import INK, safe

_SIZE, _WIDEST = 13, 500
_LONGEST_FRACTION = 36  # characters; a longer one is shown rounded, and in full under Exact values
_MOST_TERMS = 16
_LETTERS = "abcdfgkmnpqrstuvwxyz"


@dataclass(frozen=True)
class OpenFormula:
    typeset: Markup
    legend: tuple[tuple[Markup, Symbol], ...]


def edge_sum(exhibit: Exhibit) -> Markup:
    """The house edge as what the player loses on each line times its probability, less what the player wins."""
    wager, terms = exhibit.wager, exhibit.terms
    edge, basis = wager.house_edge.value, wager.basis.value
    if edge is None or basis is None:
        return Markup()
    exact = not isinstance(wager.house_edge, Estimate)
    if terms and len(terms) <= _MOST_TERMS:
        short = all(_is_short(term.probability) and _is_short(term.loss) for term in terms)
        pieces = [_term(term, first=place == 0) for place, term in enumerate(terms)]
        if basis != 1:
            pieces = [rf"{_rational(1 / basis)}\times(" + pieces[0], *pieces[1:]]
            pieces[-1] += ")"
        pieces[0] = ("h=" if short else r"h\approx ") + pieces[0]
    else:
        pieces = [r"h=-\frac{\sum\text{amount}\times\text{pay}\times\text{probability}}{" + _rational(basis) + "}"]
    if exact and _is_short(edge):
        pieces.append("{}=" + _rational(edge))
    if edge:
        sign = "=" if exact and numerals.rounded(edge, 6) == edge else r"\approx "
        pieces.append("{}" + sign + numerals.percent(edge).replace("%", r"\%"))
    return Markup("<wbr>").join(map(typeset, pieces))


def edge_in_pays(exhibit: Exhibit) -> OpenFormula | None:
    """The engine's formula, with a letter for each option or cell. None where it is too long to be of use."""
    if exhibit.open_edge is None:
        return None
    text = re.sub(r"Symbol\('(\w+)'\)", r"\1", exhibit.open_edge.formula.text)
    symbols = {symbol.symbol: symbol for symbol in exhibit.open_edge.symbols}
    used = [symbols[name] for name in dict.fromkeys(re.findall(r"[^\W\d]\w*", text))]
    if len(used) > len(_LETTERS) or len(text) > 600:
        return None
    letters = {symbol.symbol: letter for symbol, letter in zip(used, _LETTERS, strict=False)}
    plain = re.sub(r"[^\W\d]\w*", lambda found: letters[found[0]], text)
    latex = "h=" + _latex(ast.parse(plain, mode="eval").body)
    legend = tuple((typeset(letters[symbol.symbol]), symbol) for symbol in used)
    return OpenFormula(typeset(latex), legend) if _drawn(latex)[1] <= _WIDEST else None


def typeset(latex: str) -> Markup:
    """`latex` is made here, never taken from a rule set."""
    return Markup(_drawn(latex)[0])


@lru_cache(maxsize=1024)
def _drawn(latex: str) -> tuple[str, float]:
    import ziamath

    before = ziamath.config.svg2, ziamath.config.precision
    ziamath.config.svg2, ziamath.config.precision = False, 2  # plain paths: ids would repeat within the page
    try:
        formula = ziamath.Latex(latex, size=_SIZE, color=INK)
        root = formula.svgxml()
        width, drop = float(root.attrib["width"]), formula.getyofst() - 1
        head = f'<svg class="math" role="img" aria-label="{safe(latex)}" style="vertical-align:{drop:.1f}px"'
        return formula.svg().replace("<svg", head, 1), width
    finally:
        ziamath.config.svg2, ziamath.config.precision = before


def _is_short(number: Fraction) -> bool:
    return len(numerals.fraction(number)) <= _LONGEST_FRACTION


def _rational(number: Fraction) -> str:
    if not _is_short(number):
        digits, _, power = numerals.significant(number, 8).replace(",", "").partition("e")
        return digits + (rf"\times 10^{{{power}}}" if power else "")
    top, _, bottom = numerals.fraction(abs(number)).partition("/")
    return "{-}" * (number < 0) + (rf"\frac{{{top}}}{{{bottom}}}" if bottom else top)


def _term(term: EdgeTerm, *, first: bool) -> str:
    sign = ("{-}" if first else "{}-") if term.loss < 0 else "" if first else "{}+"
    return rf"{sign}{_rational(abs(term.loss))}\times {_rational(term.probability)}"


def _latex(node: ast.expr) -> str:
    """Of a ratio of polynomials as Python spells it, with a positive term first. The text is parsed, never run."""
    terms = _summands(node, 1)
    terms.insert(0, terms.pop(next((place for place, (sign, _) in enumerate(terms) if sign > 0), 0)))
    return "".join(("+" if sign > 0 else "-") + text for sign, text in terms).removeprefix("+")


def _summands(node: ast.expr, sign: int) -> list[tuple[int, str]]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        return _summands(node.left, sign) + _summands(node.right, -sign if isinstance(node.op, ast.Sub) else sign)
    above: list[ast.expr] = []
    below: list[ast.expr] = []
    sign *= _gather(node, above, below)
    if len(above) == 1 and _is_sum(above[0]):
        if not below:
            return _summands(above[0], sign)
        if sign < 0:  # `5 - a` reads better than `-(a - 5)`
            above, sign = [ast.UnaryOp(ast.USub(), above[0])], 1
    return [(sign, rf"\frac{{{_product(above)}}}{{{_product(below)}}}" if below else _product(above))]


def _gather(node: ast.expr, above: list[ast.expr], below: list[ast.expr]) -> int:
    """Sorts a product's factors to either side of the fraction bar, and gives its sign."""
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            return -_gather(operand, above, below)
        case ast.BinOp(left, ast.Mult(), right):
            return _gather(left, above, below) * _gather(right, above, below)
        case ast.BinOp(left, ast.Div(), right):
            return _gather(left, above, below) * _gather(right, below, above)
    if ast.unparse(node) != "1":
        above.append(node)
    return 1


def _is_sum(node: ast.expr) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)


def _product(factors: list[ast.expr]) -> str:
    if len(factors) == 1 and (_is_sum(factors[0]) or isinstance(factors[0], ast.UnaryOp)):
        return _latex(factors[0])
    numbers = [ast.unparse(factor) for factor in factors if isinstance(factor, ast.Constant)]
    others = [_factor(factor) for factor in factors if not isinstance(factor, ast.Constant)]
    return r"\times ".join(numbers) + "".join(others) or "1"


def _factor(node: ast.expr) -> str:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        return f"{_factor(node.left)}^{{{_latex(node.right)}}}"
    return node.id if isinstance(node, ast.Name) else f"({_latex(node)})"
