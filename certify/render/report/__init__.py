"""The report, as one self-contained HTML file or as PDF. The same dossier always gives the same bytes."""

from __future__ import annotations

from certify.analysis.dossier import Dossier
from certify.render.report.pages import embedded_font, fill_pages
from certify.render.report.pdf import FONT_SCHEME, load_weasyprint, to_pdf


def render_html(dossier: Dossier) -> str:
    return fill_pages(dossier, embedded_font)


def render_pdf(dossier: Dossier) -> bytes:
    """Raises `InputError` where Pango is missing."""
    load_weasyprint()
    return to_pdf(fill_pages(dossier, lambda font: FONT_SCHEME + font))
