"""From the report's HTML to PDF/A. WeasyPrint is let read the report's own fonts and logo, and nothing else."""

from __future__ import annotations

import contextlib
import io
import logging
import os
import shutil
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from certify.cautions import warn
from certify.diagnostics import InputError, some_of
from certify.limits import LAYOUT_ROWS
from certify.render.drawing import FONTS

FONT_SCHEME = "font:"
_EPOCH = "SOURCE_DATE_EPOCH"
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
    except (OSError, ImportError):
        line = next((line for tool, line in _INSTALL.items() if shutil.which(tool)), None)
        remedy = f"run: {line}" if line else "install Pango with your system's package manager"
        notes = ("a report that ends in .html needs no Pango",)
        raise InputError("no-pango", "writing a PDF needs the Pango library", hint=remedy, notes=notes) from None
    return weasyprint


@contextlib.contextmanager
def _clock_stopped() -> Iterator[None]:
    """fontTools stamps each font that WeasyPrint unpacks or subsets with the time, unless this variable gives one."""
    before = os.environ.get(_EPOCH)
    os.environ[_EPOCH] = "0"
    try:
        yield
    finally:
        del os.environ[_EPOCH]
        if before is not None:
            os.environ[_EPOCH] = before


@contextlib.contextmanager
def _unprintable_noted() -> Iterator[None]:
    """Where no font has a character, WeasyPrint draws a box and says so only in its log."""
    missing: dict[str, None] = {}

    def note(record: logging.LogRecord) -> bool:
        if ".notdef" in str(record.msg):
            missing[record.getMessage().rpartition("fonts: ")[2]] = None
            return False
        return True

    log = logging.getLogger("weasyprint")
    log.addFilter(note)
    try:
        yield
    finally:
        log.removeFilter(note)
    if missing:
        listed = some_of(list(missing), 8)
        remedy = "install a font for that script, such as one of the Noto fonts, and write the PDF again"
        warn("missing-font", f"no font here has {listed}, so the PDF shows boxes and is not valid PDF/A; {remedy}")


def to_pdf(html: str, logo: str = "") -> bytes:
    """`logo` is the one data URL that the page may load."""
    if html.count("<tr") > LAYOUT_ROWS.most:
        raise LAYOUT_ROWS.refusal("this is too long to lay out as a PDF", None, "choose with --wager, or write .html")
    weasyprint = load_weasyprint()
    fonts = {FONT_SCHEME + path.name: path for path in FONTS.glob("*.woff")}

    class FontsOnly(weasyprint.urls.URLFetcher):  # type: ignore[misc, name-defined]
        def fetch(self, url: str, headers: object = None) -> Any:
            if logo and url == logo:
                kind, _, content = logo.removeprefix("data:").partition(";base64,")
                return weasyprint.urls.URLFetcherResponse(url, b64decode(content), {"Content-Type": kind})
            if url not in fonts:
                raise weasyprint.urls.FatalURLFetchingError(url)
            return weasyprint.urls.URLFetcherResponse(url, fonts[url].read_bytes())

    try:
        with _clock_stopped(), _unprintable_noted():
            pdf: bytes = weasyprint.HTML(string=html, url_fetcher=FontsOnly()).write_pdf(pdf_variant="pdf/a-3b")
    except weasyprint.urls.FatalURLFetchingError as error:  # a BaseException, which no caller expects
        raise InputError("outside-resource", f"a report may not load `{error}`") from None
    return pdf
