import io
import re

import pypdf
import pytest
from certify.verification.ink import PageReader
from pypdf.annotations import FreeText

from certify.verification import verifier
from certify.verification.container import Container
from certify.verification.manifest import edition
from certify.verification.proofreading import proofread
from certify.verification.transcript import read_transcript
from certify.verification.verifier import verify_pdf
from tests.verification.reports import Forgery, failed, genuine, named

EDGE = "Summary / Six / House advantage"


def once(function, key):
    known = {}

    def remembering(*arguments, **options):
        if (asked := key(*arguments)) not in known:
            known[asked] = function(*arguments, **options)
        return known[asked]

    return remembering


@pytest.fixture(scope="module", autouse=True)
def each_rule_set_is_computed_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(verifier, "recomputed", once(verifier.recomputed, lambda commission, _: repr(commission)))
        patch.setattr(verifier, "print_html", once(verifier.print_html, lambda dossier, shown: (dossier.files, shown)))
        yield


@pytest.fixture
def forgery():
    return Forgery(genuine())


def test_saving_a_report_again_is_no_forgery(forgery):
    assert failed(verify_pdf(forgery.mended())) == []


def test_a_digit_changed_on_a_page(forgery):
    found = verify_pdf(forgery.retype(2, "16.6667%", "16.6661%").pdf())
    assert failed(found) == ["Digests", "Pages"]
    assert (2, EDGE, "16.6661%", "16.6667%") in named(found)


def test_a_digit_changed_anywhere_is_found_on_its_page(forgery):
    container = Container(genuine())
    passages = read_transcript(container.attachments())
    pages = [PageReader(container).read(number + 1)[0] for number in range(len(container.pages))]
    figures = [run for page in pages[1:] for run in page if re.search("[0-9]", run.text)][::7]
    assert len(figures) > 40
    for run in figures:
        text, run.text = run.text, re.sub("[0-9]", lambda digit: str((int(digit[0]) + 1) % 10), run.text, count=1)
        assert run.page in [each.page for each in proofread(passages, pages).differences], text
        run.text = text


@pytest.mark.parametrize("stated", [{}, {"edition": "older"}])
def test_a_digit_changed_on_the_page_and_in_the_transcript_with_digests_mended(forgery, stated):
    forgery.retype(2, "16.6667%", "16.6661%").edit("transcript.json", '"16.6667%"', '"16.6661%"')
    found = verify_pdf(forgery.mended(**stated))
    assert failed(found) == ["Printed figures"]
    assert named(found) == [(2, EDGE, "16.6661%", "16.6667%")]


@pytest.mark.parametrize("part", ["glyphs", "place"])
@pytest.mark.parametrize(("one", "other"), [("16.6667%", "8.3333%"), ("83.3333%", "16.67%")], ids=["column", "row"])
def test_two_figures_swapped(forgery, one, other, part):
    found = verify_pdf(forgery.swap(2, one, other, part).mended())
    assert failed(found) == ["Pages"]
    assert {each.page for each in found.differences} == {2}
    assert any(one in (each.expected or "") for each in found.differences)


def test_figures_swapped_in_a_report_that_claims_another_release(forgery):
    forgery.swap(2, "16.6667%", "8.3333%", "glyphs").edit("transcript.json", '"16.6667%"', '"X"')
    forgery.edit("transcript.json", '"8.3333%"', '"16.6667%"').edit("transcript.json", '"X"', '"8.3333%"')
    assert (2, EDGE, "8.3333%", "16.6667%") in named(verify_pdf(forgery.mended(edition="older")))


def test_a_figure_disguised_in_a_report_that_claims_another_release(forgery):
    forgery.retype(2, "16.6667%", "8.3333% a").edit("transcript.json", '"16.6667%"', '"8.3333% a"')
    assert named(verify_pdf(forgery.mended(edition="older"))) == [(2, EDGE, "8.3333% a", "16.6667%")]


def test_a_patch_over_a_figure(forgery):
    x, y = map(float, forgery.find(2, "16.6667%")[0]["place"].split())
    forgery.draw(2, f"{forgery.content(2)}\n0.75 0 0 0.75 0 0 cm 1 1 1 rg {x} {y - 10} 45 12 re f")
    found = verify_pdf(forgery.mended())
    assert named(found) == [(2, EDGE, None, "16.6667%")]
    assert "painted over" in found.differences[0].problem


def test_text_added_to_a_page(forgery):
    found, _ = forgery.find(2, "16.6667%")
    forgery.splice(2, ((found.end(), found.end()), f"\n1 0 0 -1 300 900 Tm\n{found['glyphs']} TJ"))
    assert named(verify_pdf(forgery.mended())) == [(2, "The page", "16.6667%", None)]


def test_an_annotation_over_a_page(forgery):
    forgery.writer.add_annotation(1, FreeText(text="1.0000%", rect=(300, 600, 360, 612)))
    found = verify_pdf(forgery.mended())
    assert failed(found) == ["Additions"]
    assert found.differences[0].page == 2


def test_an_incremental_update():
    writer, output = pypdf.PdfWriter(io.BytesIO(genuine()), incremental=True), io.BytesIO()
    writer.add_metadata({"/Title": "Approved"})
    writer.write(output)
    assert failed(verify_pdf(output.getvalue())) == ["Additions"]


def test_a_page_taken_out(forgery):
    forgery.writer.remove_page(2)
    assert "Pages" in failed(verify_pdf(forgery.mended()))


@pytest.mark.parametrize("mend", [False, True])
def test_edited_results(forgery, mend):
    forgery.edit("results.json", '"house_edge": {\n        "exact": "1/6"', '"house_edge": {\n        "exact": "1/7"')
    found = verify_pdf(forgery.mended() if mend else forgery.pdf())
    assert ("Digests" in failed(found)) != mend
    assert (None, "results.json / wagers / six / house_edge", "1/7", "1/6") in named(found)


@pytest.mark.parametrize("mend", [False, True])
def test_an_edited_rule_set(forgery, mend):
    forgery.edit("sixes.yaml", "4 to 1", "3 to 1")
    found = verify_pdf(forgery.mended() if mend else forgery.pdf())
    assert ("Digests" in failed(found)) != mend
    assert (2, EDGE, "16.6667%", "33.3333%") in named(found)


def test_a_rule_set_edited_so_that_it_does_not_load(forgery):
    assert failed(verify_pdf(forgery.edit("sixes.yaml", "phases", "faces").pdf())) == ["Digests", "Results"]


@pytest.mark.slow
def test_only_redrawing_sees_a_stroke_added_with_digests_mended(forgery):
    pdf = forgery.draw(2, forgery.content(2) + "\n20 20 m 30 30 l S").mended(edition=edition())
    assert "--redraw" in " ".join(verify_pdf(pdf).not_checked)
    assert named(verify_pdf(pdf, redraw=True)) == [(2, "The page", None, None)]
