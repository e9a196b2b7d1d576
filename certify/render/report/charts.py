"""Charts, as SVG. Floats only place the marks: every figure that is printed comes from `formats`."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from markupsafe import Markup

from certify import numerals
from certify.analysis.figures import Estimate, Figure
from certify.analysis.records import Length, WagerAnalysis
from certify.analysis.volatility import Volatility
from certify.render.drawing import GREY, INK, NAVY, RED, RULE, TEAL, legible, width_of, wrapped
from certify.render.report.formats import number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_FULL, _HALF = 496, 238  # widths in points
_MOST_RESULTS, _MOST_LENGTHS, _MOST_LABELLED = 12, 30, 8
_STYLE = {
    "svg.fonttype": "none",  # text stays text, in the report's font
    "svg.hashsalt": "certify",
    "text.parse_math": False,
    "font.size": 8,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.linewidth": 0.6,
    "axes.labelcolor": GREY,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "grid.color": "#e2e7ec",
    "grid.linewidth": 0.5,
    **{f"{axis}tick.{key}": value for axis in "xy" for key, value in (("labelcolor", GREY), ("major.size", 0))},
}


class _Chart:
    axes: Axes
    svg = Markup()


@contextmanager
def _chart(title: str, width: float, height: float, left: float, bottom: float = 30) -> Iterator[_Chart]:
    import matplotlib.style
    from matplotlib.figure import Figure as Canvas

    # matplotlib measures with a font of its own, and warns of glyphs that the report's font will draw.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas, chart, text = Canvas(figsize=(width / 72, height / 72)), _Chart(), io.StringIO()
        chart.axes = canvas.add_axes(
            (left / width, bottom / height, 1 - (left + 12) / width, 1 - (bottom + 6) / height)
        )
        yield chart
        canvas.savefig(text, format="svg", transparent=True)
    chart.svg = _inline(text.getvalue(), title)


def _inline(svg: str, title: str) -> Markup:
    """Fit to stand in a page: no style sheet, no repeated ids, no date, and the report's font."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element[:] = [child for child in element if not child.tag.endswith(("}metadata", "}style"))]
        for name, _, value in (each.partition(":") for each in element.attrib.pop("style", "").split(";") if each):
            element.set(name.strip(), value.strip())
        if link := element.attrib.pop("{http://www.w3.org/1999/xlink}href", None):
            element.set("href", link)
        if element.tag == "g":
            element.attrib.pop("id", None)
        if element.tag == "text":
            element.set("font-family", "'Source Sans 3', sans-serif")
    root.attrib.update({"xmlns": "http://www.w3.org/2000/svg", "role": "img", "aria-label": title})
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def _placed(value: Fraction | None, scale: int = 100) -> float:
    return float(max(-(10**12), min(10**12, (value or 0) * scale)))


def _label(figure: Figure, style: str) -> str:
    return "n/a" if figure.value is None else number(figure.value, style) + " est." * isinstance(figure, Estimate)


def _percent_axis(axes: Axes) -> None:
    axes.locator_params(axis="y", nbins=5)
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:g}%".replace("-", "−"))
    axes.grid(axis="y")


def _columns(
    title: str, across: str, labels: Sequence[str], chances: Sequence[Figure], colours: Sequence[str]
) -> Markup:
    with _chart(title, _HALF, 128, left=28) as chart:
        axes, places, heights = chart.axes, range(len(labels)), [_placed(chance.value) for chance in chances]
        axes.bar(places, heights, width=0.66, color=colours)
        step = -(-len(labels) // 12)
        ticks = sorted({*places[:-step:step], places[-1]})
        axes.set_xticks(ticks, [labels[place] for place in ticks])
        axes.set(xlabel=across, ylim=(0, max(heights) * 1.16), xlim=(-0.7, len(labels) - 0.3))
        _percent_axis(axes)
        for place in places if len(labels) <= _MOST_LABELLED else ():
            axes.text(place, heights[place] + max(heights) / 30, _label(chances[place], "chance"), ha="center", size=7)
    return chart.svg


def net_chart(wager: WagerAnalysis) -> Markup:
    """Empty where there is no distribution, or too many results to label."""
    results = [result for result in wager.distribution if result.probability.value]
    if not 1 < len(results) <= _MOST_RESULTS:
        return Markup()
    nets = [result.net.value or 0 for result in results]
    colours = [TEAL if net > 0 else NAVY if net < 0 else RULE for net in nets]
    labels, chances = [number(net, "net") for net in nets], [result.probability for result in results]
    return _columns("Probability of each net result", "The player’s net result, in units", labels, chances, colours)


def length_chart(length: Length) -> Markup:
    """The last column is the chance of lasting longer. Empty where play has one length."""
    if len(length.probabilities) < 2:
        return Markup()
    rare = (n for n, (_, tail) in enumerate(length.tail, 1) if (tail.value or 0) < Fraction(1, 200))
    shown = min(max(next(rare, len(length.tail)), 2), _MOST_LENGTHS)
    labels = [numerals.whole(steps) for steps, _ in length.probabilities[:shown]]
    chances, colours = [chance for _, chance in length.probabilities[:shown]], [NAVY] * shown
    if (rest := length.tail[shown - 1][1]).value:
        labels, chances, colours = [*labels, "more"], [*chances, rest], [*colours, RULE]
    return _columns("Probability of each length", f"{length.unit.capitalize()}s in a round", labels, chances, colours)


def edge_chart(edges: Sequence[tuple[str, Figure]]) -> Markup:
    """A bar for each house edge; red where the player has it."""
    labels = ["".join(wrapped(legible(label).replace("`", ""), 260, 1)) for label, _ in edges]
    margin = 20 + 0.75 * max(map(width_of, labels))
    with _chart("House edge", _FULL, 17 * len(edges) + 10, left=margin, bottom=4) as chart:
        axes, sizes = chart.axes, [_placed(edge.value) for _, edge in edges]
        axes.barh(range(len(edges)), sizes, height=0.62, color=[RED if size < 0 else NAVY for size in sizes])
        low, high = min(0, *sizes), max(0, *sizes)
        reach = (high - low) or 1
        axes.set_yticks(range(len(edges)), labels, color=INK)
        axes.set(xticks=[], xlim=(low - reach / 50, high + reach / 5), ylim=(len(edges) - 0.4, -0.6))
        axes.spines["bottom"].set_visible(False)
        axes.axvline(0, color=GREY, linewidth=0.6)
        for place, (size, (_, edge)) in enumerate(zip(sizes, edges, strict=True)):
            axes.text(max(size, 0) + reach / 80, place + 0.18, _label(edge, "edge"), color=RED if size < 0 else INK)
    return chart.svg


def swing_chart(volatility: Volatility, edge: Figure) -> Markup:
    """The band that holds the house's result 95 times in 100, where the approximation is sound."""
    swings = [swing for swing in volatility.swings if swing.reliable]
    if len(swings) < 6:
        return Markup()
    with _chart("The house's result against rounds played", _FULL, 150, left=36) as chart:
        axes, rounds = chart.axes, [swing.rounds for swing in swings]
        lows, highs = [_placed(swing.low) for swing in swings], [_placed(swing.high) for swing in swings]
        axes.fill_between(rounds, lows, highs, color="#cfe4e5", linewidth=0)
        axes.plot(rounds, lows, rounds, highs, color=TEAL, linewidth=0.8)
        axes.axhline(0, color=GREY, linewidth=0.6)
        axes.axhline(_placed(edge.value), color=NAVY, linewidth=1.2)
        axes.set(xscale="log", xlim=(rounds[0], rounds[-1] * 1.3), xlabel="Rounds played")
        ticks = [n for n in rounds if numerals.whole(n).rstrip("0") == "1"]
        axes.set_xticks(ticks, [numerals.whole(n, grouped=True) for n in ticks])
        axes.minorticks_off()
        axes.spines["bottom"].set_visible(False)
        _percent_axis(axes)
    return chart.svg
