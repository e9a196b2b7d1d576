"""Sentences cut into lines."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable


def wrapped(paragraphs: Iterable[str], lead: str = "", width: int = 110) -> list[str]:
    """`lead` opens each paragraph, and its other lines are indented as far. No number or name is cut."""
    wrapper = textwrap.TextWrapper(width, lead, " " * len(lead), break_long_words=False, break_on_hyphens=False)
    return [line for each in paragraphs for line in wrapper.wrap(" ".join(each.split()))]
