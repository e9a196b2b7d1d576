"""Lays a report out again, and compares pictures of its pages."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import escape

from certify.diagnostics import InputError
from certify.render.report import logo
from certify.render.report.pdf import load_weasyprint, to_pdf
from certify.verification import pictures
from certify.verification.commission import File
from certify.verification.container import Container, reading
from certify.verification.records import NOT_CHECKED, Check, Difference, judged
from certify.verification.typesetting import DrawnPage, PageReader

NAME = "Drawing"
UNSEEN = (
    "What is drawn and not written: typeset formulas, the bars of charts and the places of their labels, colours, "
    "shapes added away from the figures, and words in scripts that the report's font lacks."
)
_ROUTE = "Laid the report out again, and compared pictures of its pages, dot by dot."
_OTHERWISE = (
    "This machine's fonts, WeasyPrint or Pango set the type otherwise than it stands in the report, so the pages "
    "could not be compared. --redraw counts that as a failure."
)


def redrawn(
    pdf: bytes, pages: Sequence[DrawnPage], html: str, picture: File | None, *, required: bool
) -> tuple[Check, bool]:
    """Unless it is `required`, the check is skipped where this machine cannot set type as the author's did.
    With it goes whether the two are alike in their text as well as in their pictures."""
    try:
        load_weasyprint()
    except InputError:
        if required:
            raise
        return Check(NAME, "Laying the report out again needs Pango, which is not installed.", NOT_CHECKED), False
    shown = ""
    if picture:  # an attachment is untrusted, so only what is left of it after cleaning is laid out
        shown = logo.data_url(logo.cleaned(picture.content, "the logo")[0])
        html = html.replace(escape(logo.data_url(picture.content)), shown)
    again = to_pdf(html, shown)
    with reading():
        container = Container(again)
        reader = PageReader(container)
        drawn = [reader.read(number + 1) for number in range(len(container.pages))]
        unlike = pictures.unlike(pdf, again)
    differences = [Difference("The page", "looks otherwise when drawn again", number) for number in unlike]
    if len(pages) != len(drawn):
        differences.append(Difference("The number of pages", "differs", None, str(len(pages)), str(len(drawn))))
    if differences and not required and _is_set_otherwise(pages, drawn, unlike):
        return Check(NAME, _OTHERWISE, NOT_CHECKED), False
    return judged(NAME, _ROUTE, differences), not differences and [*map(_places, pages)] == [*map(_places, drawn)]


def _is_set_otherwise(pages: Sequence[DrawnPage], drawn: Sequence[DrawnPage], unlike: Sequence[int]) -> bool:
    """Other software moves the type on most pages; other fonts, on and after a page that needs the machine's own."""
    moved = [
        number
        for number, (one, other) in enumerate(zip(pages, drawn, strict=False), 1)
        if _places(one) != _places(other)
    ]
    borrowing = [number for number, page in enumerate(drawn, 1) if not all(run.own for run in page.runs)]
    if not {*unlike} <= {*moved, *borrowing}:
        return False
    return 2 * len(moved) > len(pages) or (bool(borrowing) and min(unlike, default=0) in borrowing)


def _places(page: DrawnPage) -> list[tuple[str, float, float]]:
    return [(run.text, round(run.x, 2), round(run.y, 2)) for run in page.runs]
