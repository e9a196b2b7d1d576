"""From the report's HTML to PDF/A. WeasyPrint is let read the report's own fonts and logo, and nothing else."""

from __future__ import annotations

import contextlib
import io
import shutil
from base64 import b64decode
from pathlib import Path
from typing import Any

from certify.diagnostics import InputError
from certify.render.drawing import FONTS

FONT_SCHEME = "font:"
_INSTALL = {
    "apt-get": "sudo apt-get update && sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "dnf": "sudo dnf install pango",
    "pacman": "sudo pacman -S pango",
    "apk": "sudo apk add pango",
    "brew": "brew install pango && export DYLD_FALLBACK_LIBRARY_PATH=$(brew --prefix)/lib",
}


def load_weasyprint() -> Any:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # without Pango the import prints a banner
            import weasyprint
    except OSError:
        line = next((line for tool, line in _INSTALL.items() if shutil.which(tool)), None)
        remedy = f"run: {line}" if line else "install Pango with your system's package manager"
        notes = ("a report that ends in .html needs no Pango",)
        raise InputError("no-pango", "writing a PDF needs the Pango library", hint=remedy, notes=notes) from None
    return weasyprint


def _unpacked(woff: Path) -> bytes:
    """WeasyPrint would unpack the font itself, and stamp it with the time."""
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]

    with TTFont(woff, recalcTimestamp=False) as font, io.BytesIO() as unpacked:
        font.flavor = font.flavorData = None
        font.save(unpacked)
        return unpacked.getvalue()


def to_pdf(html: str, logo: str = "") -> bytes:
    """`logo` is the one data URL that the page may load."""
    weasyprint = load_weasyprint()
    fonts = {FONT_SCHEME + path.name: path for path in FONTS.glob("*.woff")}

    class FontsOnly(weasyprint.urls.URLFetcher):  # type: ignore[misc, name-defined]
        def fetch(self, url: str, headers: object = None) -> Any:
            if logo and url == logo:
                kind, _, content = logo.removeprefix("data:").partition(";base64,")
                return weasyprint.urls.URLFetcherResponse(url, b64decode(content), {"Content-Type": kind})
            if url not in fonts:
                raise weasyprint.urls.FatalURLFetchingError(url)
            return weasyprint.urls.URLFetcherResponse(url, _unpacked(fonts[url]))

    try:
        pdf: bytes = weasyprint.HTML(string=html, url_fetcher=FontsOnly()).write_pdf(pdf_variant="pdf/a-3b")
    except weasyprint.urls.FatalURLFetchingError as error:  # a BaseException, which no caller expects
        raise InputError("outside-resource", f"a report may not load `{error}`") from None
    return pdf
