"""Gives YAML a text that it can read, where a person has typed tabs, curly quotes or odd spaces."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import NamedTuple

from certify.diagnostics import LINE_BREAK, Source, Span
from certify.typography import DASHES, SPACES, typed

TAB_WIDTHS = (2, 4, 8)

_INDENT = re.compile(r"(?:[ \t]|-(?=[ \t]))*")
_BULLET = rf"(?m)^([ \t]*)[{DASHES}•](?=[ \t])"
# Quotes round a whole key or value. Straight ones are matched too, so that what they enclose is passed over.
_QUOTED = r"""(?msx)
    (?P<before>(?:^|[:\-][ \t]|[\[{,])[ \t]*+)
    (?:"(?:[^"\\]|\\.)*+"|'(?:[^'\n]|'')*+'|(?P<curly>[“„”"][^“„”"]*+[”“"]|[‘‚][^‘‚'\n]*?[’‘']))
    (?=[ \t]*+(?:$|[:\]}\#]|,(?![^\n\]}:]{0,500}[\w.]$)))  # a comma and more prose: the quotes are the prose's
"""


class Layout(NamedTuple):
    """The text for YAML has the source's lines, and its columns too except where tabs indent."""

    source: Source
    text: str
    tab_width: int
    indents: dict[int, str]  # by line, those that hold a tab

    def span(self, start: tuple[int, int], end: tuple[int, int]) -> Span:
        """From a line and a column of `text` at each end."""
        return Span(self.source, self._offset(*start), self._offset(*end))

    def _offset(self, line: int, column: int) -> int:
        starts, size = self.source.line_starts, len(self.source.text)
        if indent := self.indents.get(line):
            widths = [len(indent[:at].expandtabs(self.tab_width)) for at in range(min(len(indent), 200) + 1)]
            column = bisect_left(widths, column) if column < widths[-1] else column - widths[-1] + len(widths) - 1
        return min(starts[line] + column, size) if line < len(starts) else size


def layouts(source: Source) -> list[Layout]:
    """One, or where tabs indent, one for each width that the writer's editor may have given them."""
    text = source.text
    if not text.isascii():
        text = re.sub(_QUOTED, _straightened, re.sub(_BULLET, r"\1-", re.sub(f"[{SPACES}]", " ", text)))
    if "\t" not in text:
        return [Layout(source, text, 0, {})]
    lines = [(line[:at], line[at:].replace("\t", " ")) for line in LINE_BREAK.split(text) for at in [_indent_of(line)]]
    indents = {number: indent for number, (indent, _) in enumerate(lines) if "\t" in indent}
    return [
        Layout(source, "\n".join(indent.expandtabs(width) + rest for indent, rest in lines), width, indents)
        for width in (TAB_WIDTHS if indents else TAB_WIDTHS[:1])
    ]


def _indent_of(line: str) -> int:
    found = _INDENT.match(line)
    return found.end() if found else 0


def _straightened(found: re.Match[str]) -> str:
    if not (curly := found["curly"]):
        return found[0]
    return found["before"] + typed(curly[0]) + curly[1:-1] + typed(curly[-1])
