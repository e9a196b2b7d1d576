"""Undoes what word processors and keyboards for other scripts do to quotes, dashes, spaces and signs."""

from __future__ import annotations

SPACES = "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
DASHES = "‐‑‒–—−"
_PLAIN = {
    **{code + 0xFEE0: chr(code) for code in range(0x21, 0x7F)},  # full width; NFKC would do it, but makes 22 of 2²
    **dict.fromkeys(map(ord, SPACES), " "),
    **dict.fromkeys(map(ord, DASHES), "-"),
    **dict.fromkeys(map(ord, "‘’‚"), "'"),
    **dict.fromkeys(map(ord, "“”„"), '"'),
    **dict.fromkeys(map(ord, "⁄∕"), "/"),
    ord("∶"): ":",
}


def typed(text: str) -> str:
    """As a plain keyboard would give it, character for character, so that places in the text still hold."""
    return text if text.isascii() else text.translate(_PLAIN)
