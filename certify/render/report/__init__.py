"""The report, as one self-contained HTML file or as PDF. The same dossier always gives the same bytes."""

from __future__ import annotations

from base64 import b64encode

from certify.analysis.dossier import Dossier
from certify.render.drawing import FONTS
from certify.render.report.pages import fill_pages
from certify.render.report.pdf import FONT_SCHEME, load_weasyprint, to_pdf


def render_html(dossier: Dossier) -> str:
    return fill_pages(dossier, lambda font: "data:font/woff;base64," + b64encode((FONTS / font).read_bytes()).decode())


def render_pdf(dossier: Dossier) -> bytes:
    """Raises `InputError` where Pango is missing."""
    load_weasyprint()
    return to_pdf(fill_pages(dossier, lambda font: FONT_SCHEME + font))
