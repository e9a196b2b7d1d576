"""The report, as one self-contained HTML file or as PDF. The same dossier always gives the same bytes."""

from __future__ import annotations

from certify.analysis.submission.dossier.assembly import Dossier
from certify.render.report.pages import embedded_font, fill_pages
from certify.render.report.pdf import FONT_SCHEME, load_weasyprint, to_pdf
from certify.render.report.presentation import Presentation

_PLAIN = Presentation()


def render_html(dossier: Dossier, presentation: Presentation = _PLAIN) -> str:
    return fill_pages(dossier, embedded_font, presentation)


def print_html(dossier: Dossier, presentation: Presentation = _PLAIN) -> str:
    """The HTML that the PDF is laid out from."""
    return fill_pages(dossier, lambda font: FONT_SCHEME + font, presentation)


def render_pdf(dossier: Dossier, presentation: Presentation = _PLAIN) -> bytes:
    """The pages alone. Raises `InputError` where Pango is missing."""
    load_weasyprint()
    return to_pdf(print_html(dossier, presentation), presentation.logo)
