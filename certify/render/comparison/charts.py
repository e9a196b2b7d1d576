"""A comparison's charts, as SVG."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from markupsafe import Markup

from certify.analysis.design.comparison.records import Series, Sweep
from certify.analysis.figures import Figure
from certify.render.drawing import GREY, NAVY, RED, TEAL, Canvas, legible, width_of, wrapped
from certify.render.report.charts import AXIS, FULL_WIDTH, SMALL, edge_chart, percent_axis, placed
from certify.render.terminal.comparison_text import Block, ComparedRow

_MOST_BARS = 32  # to a chart, so that it fits a page
_MOST_MARKED = 40
_BOTTOM, _INSET = 190, 30
_COLOURS = (NAVY, "#d08a1d", TEAL, RED, GREY)


def _short(text: str, width: float) -> str:
    return "".join(wrapped(legible(text), width, 1))


def bar_charts(blocks: Sequence[Block], figure: str) -> list[Markup]:
    """A bar for each row, less the wagers whose figure is always 0. A wager's rows stay together."""

    def bar(block: Block, row: ComparedRow) -> tuple[str, Figure]:
        under = row.columns[0].label if len(row.columns) == 1 else row.letters
        return f"{_short(block.title, 130)}: {under}", getattr(row.entry.figures, figure)

    groups = [[bar(block, row) for row in block.rows] for block in blocks]
    groups = [bars for bars in groups if any(value.value for _, value in bars)]
    charts: list[list[tuple[str, Figure]]] = []
    for bars in (group[at : at + _MOST_BARS] for group in groups for at in range(0, len(group), _MOST_BARS)):
        if not charts or len(charts[-1]) + len(bars) > _MOST_BARS:
            charts.append([])
        charts[-1] += bars
    return [edge_chart(bars) for bars in charts]


def sweep_charts(sweep: Sweep, lines: Sequence[tuple[str, Series]]) -> list[Markup]:
    """Lines that would hide each other are drawn as one."""
    alike: dict[object, list[tuple[str, Series]]] = {}
    for name, series in lines:
        alike.setdefault(tuple(each and each.house_edge for each in series.figures), []).append((name, series))
    drawn = [("; ".join(name for name, _ in group), group[0][1]) for group in alike.values()]
    return [_sweep_chart(sweep, drawn[at : at + len(_COLOURS)]) for at in range(0, len(drawn), len(_COLOURS))]


def _sweep_chart(sweep: Sweep, lines: Sequence[tuple[str, Series]]) -> Markup:
    """Words have no order or distance, so their points are not joined."""
    sheet = Canvas()
    across = [placed(number.value) for number in sweep.numbers] or [*map(Fraction, range(len(sweep.values)))]
    order, first, reach = sorted(range(len(across)), key=across.__getitem__), min(across), max(across) - min(across)
    places = [AXIS + _INSET + (FULL_WIDTH - AXIS - 3 * _INSET) * float((x - first) / (reach or 1)) for x in across]
    edges = [placed(each.house_edge.value) for _, series in lines for each in series.figures if each]
    level = percent_axis(sheet, min(Fraction(0), *edges), max(Fraction(0), *edges), FULL_WIDTH - _INSET, _BOTTOM)
    for row, ((name, series), colour) in enumerate(zip(lines, _COLOURS, strict=False)):
        figures = [(places[at], series.figures[at]) for at in order]
        points = [(x, level(placed(each.house_edge.value))) if each else None for x, each in figures]
        for start, stop in pairwise(points) if sweep.numbers else ():
            if start and stop:
                sheet.line([start, stop], colour, arrow=False)
        for x, y in filter(None, points) if len(points) <= _MOST_MARKED or not sweep.numbers else ():
            sheet.box(x - 2.5, y - 2.5, 5, 5, colour, "none", radius=2.5)
        sheet.box(AXIS, _BOTTOM + 41 + 15 * row, 14, 4, colour, "none", radius=0)
        sheet.text(AXIS + 20, _BOTTOM + 47 + 15 * row, _short(name, 520))
    free = 0.0
    for at in order:
        label = _short(sweep.values[at], 110)
        if places[at] - (half := width_of(label, SMALL) / 2) >= free:
            sheet.text(places[at], _BOTTOM + 16, label, GREY, centred=True, size=SMALL)
            free = places[at] + half + 16
    sheet.text((AXIS + FULL_WIDTH - _INSET) / 2, _BOTTOM + 31, _short(sweep.option, 400), GREY, centred=True)
    return Markup(sheet.svg(f"House edge against {sweep.option}"))
