"""The state chart: phases down the left, each way out on a row of its own, so that no labels meet.

A `goto` to the next phase goes straight down, one to the same phase curls back, and any other runs in a lane on the
right. A `play` runs dashed in a lane on the left.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from certify.analysis.playing.description.rulebook import CaseText, PhaseRule
from certify.render.drawing import GREY, LINE, NAVY, RULE, TEAL, TINT, Canvas, width_of, wrapped

_NAME, _LABEL, _LANE, _CURL, _LOWEST = 120, 290, 9, 26, 46
_OUTCOME, _SHEET_HEIGHT = 160, 720


@dataclass(frozen=True)
class _Arrow:
    exit: CaseText
    label: list[str]

    @property
    def height(self) -> float:
        return max(len(self.label), 1) * LINE + 10


def state_chart(phases: Sequence[PhaseRule]) -> list[Canvas]:
    """As many sheets as the phases need. A way to a phase on another sheet ends in that phase's name."""
    sheets: list[list[PhaseRule]] = [[]]
    for phase in phases:
        if sheets[-1] and _Chart([*sheets[-1], phase]).draw().height > _SHEET_HEIGHT:
            sheets.append([])
        sheets[-1].append(phase)
    return [_Chart(sheet).draw() for sheet in sheets]


def _arrows(phase: PhaseRule) -> list[_Arrow]:
    """Where order matters the labels are numbered, since the chart may move one."""
    numbered = phase.match_first and len(phase.exits) > 1
    return [
        _Arrow(exit, wrapped(f"{place}. " * numbered + exit.condition.replace("`", ""), _LABEL, 3))
        for place, exit in enumerate(phase.exits, 1)
    ]


class _Chart:
    def __init__(self, phases: Sequence[PhaseRule]) -> None:
        self.phases, self.sheet = phases, Canvas()
        self.names = [phase.name for phase in phases]
        self.down: dict[str, _Arrow] = {}
        self.rows: dict[str, list[_Arrow]] = {}
        for phase, following in zip(phases, [*self.names[1:], None], strict=True):
            arrows = _arrows(phase)
            down = next((a for a in arrows if not a.exit.ends and a.exit.target == following), None)
            self.rows[phase.name] = [arrow for arrow in arrows if arrow is not down]
            if down:
                self.down[phase.name] = down
        rows = [(name, arrow) for name, arrows in self.rows.items() for arrow in arrows]
        self.lanes = list(dict.fromkeys(a.exit.target for name, a in rows if self.is_far(name, a.exit)))
        self.played = list(dict.fromkeys(phase.plays for phase in phases if phase.plays in self.names))
        self.left = 30.0 + _LANE * len(self.played)
        self.right = self.left + max(84, *(width_of(line) + 20 for phase in phases for line in self.caption(phase)))
        labels = [width_of(line) + _CURL * self.curls(name, a.exit) for name, a in rows for line in a.label]
        self.ends = self.right + max(labels, default=20) + 30
        self.end_width = max((width_of(self.target(a.exit)) + 20 for _, a in rows), default=0)
        self.tops: dict[str, float] = {}

    def curls(self, name: str, exit: CaseText) -> bool:
        return not exit.ends and exit.target == name

    def is_far(self, name: str, exit: CaseText) -> bool:
        return not exit.ends and exit.target != name and exit.target in self.names

    def caption(self, phase: PhaseRule) -> list[str]:
        shown = f"show {', '.join(phase.shows)}" if phase.shows else ""
        hidden = f"{', '.join(phase.face_down)} face down" if phase.face_down else ""
        doings = (line for doing in (shown, phase.action, hidden) for line in wrapped(doing, _NAME, 2))
        return [*wrapped(phase.name, _NAME, 1), *doings]

    def target(self, exit: CaseText) -> str:
        return "".join(wrapped(exit.target if exit.ends else f"to {exit.target}", _OUTCOME, 1))

    def height(self, phase: PhaseRule) -> float:
        return max(_LOWEST, len(self.caption(phase)) * LINE + 14, sum(a.height for a in self.rows[phase.name]) + 12)

    def draw(self) -> Canvas:
        y = 2.0
        for phase in self.phases:
            self.tops[phase.name] = y = y + 16 * (phase.name in self.lanes)
            down = self.down.get(phase.name)
            y += self.height(phase) + (max(down.height + 8, 26) if down else 16)
        for place, phase in enumerate(self.phases):
            self.draw_phase(phase)
            if phase.name in self.down:
                self.draw_down(phase, self.tops[self.names[place + 1]])
        return self.sheet

    def draw_phase(self, phase: PhaseRule) -> None:
        sheet, top, height, caption = self.sheet, self.tops[phase.name], self.height(phase), self.caption(phase)
        fill = TEAL if phase.chooses else NAVY
        sheet.box(self.left, top, self.right - self.left, height, fill, fill, radius=6)
        for row, line in enumerate(caption):
            y = top + (height - len(caption) * LINE) / 2 + 10 + row * LINE
            sheet.text((self.left + self.right) / 2, y, line, "#dce9f2" if row else "white", bold=not row, centred=True)
        if phase.starts:
            sheet.box(self.left - 22, top + 6, 7, 7, NAVY, NAVY, radius=3.5)
            sheet.line([(self.left - 15, top + 9.5), (self.left, top + 9.5)], NAVY)
        if phase.plays is not None and phase.plays in self.played:
            lane = self.left - 28 - _LANE * self.played.index(phase.plays)
            leaves, enters = top + height - 9, self.tops[phase.plays] + 23
            sheet.line([(self.left, leaves), (lane, leaves), (lane, enters), (self.left, enters)], TEAL, dashed=True)
        arrows = self.rows[phase.name]
        y = top + (height - sum(arrow.height for arrow in arrows)) / 2 - 4
        for arrow in arrows:
            y += arrow.height
            self.draw_row(phase.name, arrow, y - 3)

    def draw_row(self, name: str, arrow: _Arrow, y: float) -> None:
        sheet, exit, x, baseline = self.sheet, arrow.exit, self.right + 10, y - 4
        if self.curls(name, exit):
            turn = self.right + _CURL
            sheet.line([(self.right, y - 11), (turn, y - 11), (turn, y + 2), (self.right, y + 2)], NAVY)
            x, baseline = turn + 7, y - 0.5
        elif self.is_far(name, exit):
            lane = self.ends + self.end_width + 12 + _LANE * self.lanes.index(exit.target)
            top, entry = self.tops[exit.target], self.right - 16
            way = [(self.right, y), (lane, y), (lane, top - 14), (entry, top - 14), (entry, top)]
            sheet.line(way, NAVY)
        else:
            sheet.line([(self.right, y), (self.ends, y)], GREY if exit.ends else NAVY)
            fill, edge, radius = (TINT, RULE, 9) if exit.ends else ("white", NAVY, 3)
            sheet.box(self.ends, y - 9, self.end_width, 18, fill, edge, radius)
            sheet.text(self.ends + self.end_width / 2, y + 3.7, self.target(exit), NAVY, bold=True, centred=True)
        for row, line in enumerate(reversed(arrow.label)):
            sheet.text(x, baseline - row * LINE, line)

    def draw_down(self, phase: PhaseRule, next_top: float) -> None:
        x, bottom = (self.left + self.right) / 2, self.tops[phase.name] + self.height(phase)
        self.sheet.line([(x, bottom), (x, next_top)], NAVY)
        for row, line in enumerate(self.down[phase.name].label):
            self.sheet.text(x + 8, bottom + 18 + row * LINE, line)
