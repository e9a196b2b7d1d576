"""Checks a report from its own content.

Whoever alters a report can mend its digests too, so they only tell damage from design. The proof is a chain: the pages
print the transcript, and the transcript is what the attached rule set gives when all is computed again.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from certify.analysis.dossier import corroboration
from certify.analysis.dossier.assembly import Dossier
from certify.diagnostics import InputError
from certify.render.json_output import record_json
from certify.render.report import logo, print_html, render_pdf
from certify.render.report.presentation import Presentation
from certify.verification import manifest, reconciliation, results, signing
from certify.verification.commission import Commission, read_commission
from certify.verification.container import Container, reading
from certify.verification.ink import PageReader
from certify.verification.manifest import FIGURES, RESULTS, Manifest, attached, attached_json
from certify.verification.proofreading import proofread
from certify.verification.recomputing import recomputed
from certify.verification.records import FAILED, NOT_CHECKED, PASSED, Check, Difference, Signature, Verification, judged
from certify.verification.sealing import presentation_of
from certify.verification.transcript import Passage, read_transcript, transcribe
from certify.version import __version__

_CORROBORATED = {corroboration.AGREES: PASSED, corroboration.DISAGREES: FAILED, corroboration.NOT_CHECKED: NOT_CHECKED}
_MOST_NAMED = 8


def verify_pdf(pdf: bytes, trusted: Sequence[Any] = (), *, redraw: bool = False, rerun: bool = False) -> Verification:
    with reading():
        container = Container(pdf)
        attachments = container.attachments()
        listed = manifest.read_manifest(attachments)
        drawn, resources = container.page_digests(), container.resources_digest()
        additions, signed = container.additions(), container.signature_count()
        reader = PageReader(container)
        pages = [reader.read(number) for number in range(1, len(drawn) + 1)]
    for number, (_, foreign) in enumerate(pages, 1):
        additions += [
            Difference("The page", f"draws with `{each}`, as no report does", number) for each in sorted(foreign)
        ]
    commission, stored = read_commission(attachments), read_transcript(attachments)
    figures = attached_json(attachments, FIGURES)
    proof = proofread(stored, [runs for runs, _ in pages])
    not_checked = ["Whether the rule set describes the game as it is dealt."]
    checks = [
        _digests(listed, attachments, drawn, resources),
        judged("Additions", "Looked for later revisions, annotations, layers and scripts.", additions),
        judged(
            "Pages",
            f"Read the text of all {len(pages)} pages, and held it against the attached transcript: "
            "each passage in its order, each cell in its row and column, none painted over.",
            proof.differences,
        ),
    ]
    try:
        dossier, played = recomputed(commission, figures, rerun=rerun)
    except InputError as error:
        if all(check.result == PASSED for check in checks) or error.diagnostic.code == "too-large":
            raise error.noting("this is in the report's attachments") from None
        title, word_for_word = commission.rule_set[0].name, False
        checks.append(judged("Results", "Tried to compute them again.", [Difference(title, error.diagnostic.message)]))
    else:
        dossier = replace(dossier, program_version=listed.version)
        title, same_edition = dossier.title, listed.edition == manifest.edition()
        presentation = replace(
            presentation_of(commission, sealed=True), results_sha256=manifest.sha256(attached(attachments, RESULTS))
        )
        fresh = {RESULTS: json.loads(record_json(dossier.analysis)), FIGURES: results.other_figures(dossier)}
        written = transcribe(print_html(dossier, presentation))
        word_for_word = same_edition or stored == written
        checks += [
            _results(attachments, fresh, not_checked, strict=same_edition),
            _figures(stored, written, proof.pages, fresh, not_checked, strict=word_for_word),
            *_corroboration(dossier, not_checked),
            *_simulation(dossier, not_checked, played=played),
        ]
        if redraw:
            checks.append(_redrawn(commission, dossier, presentation, drawn, resources))
    if not redraw:
        not_checked.append(
            "What is drawn and not written (typeset formulas, the bars of charts, colours, the shapes of letters) and "
            "words in scripts other than Latin, except by digests, which a forger could mend. --redraw checks these."
        )
    signatures = signing.signatures(pdf, trusted) if signed and signing.available() else ()
    checks += _signed(signatures, signed, not_checked, trusting=bool(trusted))
    return Verification(
        title, listed.version, __version__, word_for_word, tuple(checks), signatures, tuple(not_checked)
    )


def _digests(listed: Manifest, attachments: Mapping[str, bytes], pages: Sequence[str], resources: str) -> Check:
    changed = _pages_unlike(pages, resources, listed.pages, listed.resources, "from the manifest")
    route = f"Held {len(listed.attachments)} attachments and {len(listed.pages)} pages against the manifest's SHA-256."
    return judged("Digests", route, listed.differences(attachments) + changed)


def _pages_unlike(
    pages: Sequence[str], resources: str, others: Sequence[str], theirs: str, what: str
) -> list[Difference]:
    pairs = enumerate(zip(pages, others, strict=False), 1)
    found = [Difference("The page", f"differs {what}", number) for number, (one, other) in pairs if one != other]
    if len(pages) != len(others):
        found.append(Difference("The number of pages", f"differs {what}", None, str(len(pages)), str(len(others))))
    elif resources != theirs:
        found.append(Difference("A font or a picture", f"differs {what}"))
    return found


def _results(
    attachments: Mapping[str, bytes], fresh: Mapping[str, Any], not_checked: list[str], *, strict: bool
) -> Check:
    comparison = results.Comparison(strict=strict)
    for name, data in fresh.items():
        comparison.compare(attached_json(attachments, name), data, name)
    if comparison.passed_over:
        not_checked.append(f"{comparison.passed_over:,} attached values that this release does not give in that form.")
    route = (
        f"The engine computed {comparison.compared:,} values again from the attached rule set and settings, "
        f"without its cache, and they were held against {RESULTS} and {FIGURES}."
    )
    return judged("Results", route, comparison.differences)


def _figures(
    stored: Sequence[Passage],
    written: Sequence[Passage],
    pages: Mapping[int, int],
    fresh: Mapping[str, Any],
    not_checked: list[str],
    *,
    strict: bool,
) -> Check:
    if strict:
        count = sum(len(reconciliation.figures_in(passage)) for passage in written)
        route = f"Wrote the text afresh from those values; held the transcript to it word for word: {count:,} numbers."
        return judged("Printed figures", route, reconciliation.word_for_word(stored, written, pages))
    tally = reconciliation.figure_by_figure(stored, written, pages, results.values_in(fresh))
    not_checked.append(
        "The report's wording, and whether anything was left out of it: it says that another release wrote it. "
        "That release can check it word for word."
    )
    if tally.by_value:
        places = list(dict.fromkeys(tally.by_value))
        more = f"; and {len(places) - _MOST_NAMED} more places" * (len(places) > _MOST_NAMED)
        named = "; ".join(places[:_MOST_NAMED]) + more
        not_checked.append(f"Whether {len(tally.by_value):,} numbers stand in their right places: {named}.")
    if tally.in_charts:
        not_checked.append(f"{tally.in_charts:,} numbers in charts that this release draws otherwise.")
    route = (
        f"This release words the report otherwise, so the transcript was checked figure by figure: {tally.by_label:,} "
        f"under the same title, row and column, and {len(tally.by_value):,} only as being among the computed values."
    )
    return judged("Printed figures", route, tally.differences)


def _corroboration(dossier: Dossier, not_checked: list[str]) -> Iterator[Check]:
    for each in dossier.cross_checks:
        yield Check(each.name, each.detail, _CORROBORATED[each.result])
        if each.result == corroboration.NOT_CHECKED:
            not_checked.append(f"By a second route, the wagers under “{each.name}: not checked”.")
    not_checked.append("By a second route, the published figures, sensitivity and risk: the engine alone gave them.")


def _simulation(dossier: Dossier, not_checked: list[str], *, played: bool) -> Iterator[Check]:
    if (run := dossier.simulation) is None:
        return
    what = f"{run.rounds:,} rounds of each wager from seed {run.seed}"
    if played:
        faults = [
            Difference(each.title, "disagrees with its exact figures")
            for each in run.wagers.values()
            if not each.agrees
        ]
        yield judged("Simulation", f"Ran it again: {what}. Its counts are among the results above.", faults)
        return
    yield Check("Simulation", f"Did not run it again: {what}. Only its exact figures were computed.", NOT_CHECKED)
    not_checked.append(
        "The simulation's counts and verdicts. --rerun plays it again, if this release has the same generator."
    )


def _redrawn(
    commission: Commission, dossier: Dossier, presentation: Presentation, pages: Sequence[str], resources: str
) -> Check:
    if commission.logo:
        presentation = replace(presentation, logo=logo.data_url(logo.cleaned(commission.logo.content, "the logo")[0]))
    again = Container(render_pdf(dossier, presentation))
    route = (
        "Laid the report out again, and compared every stroke and glyph. This holds only with the same releases "
        "of certify, WeasyPrint and Pango as made the report."
    )
    return judged(
        "Drawing",
        route,
        _pages_unlike(pages, resources, again.page_digests(), again.resources_digest(), "when drawn again"),
    )


def _signed(signatures: Sequence[Signature], stated: int, not_checked: list[str], *, trusting: bool) -> Iterator[Check]:
    if stated and not signing.available():
        yield Check("Signature", f"The report is signed, but pyHanko is not installed; {signing.INSTALL}", NOT_CHECKED)
        not_checked.append("The signature, and so who made the report and what was added in signing it.")
        return
    if not stated:
        not_checked.append("Who made the report: it is not signed, and anyone can write a report of another rule set.")
        if trusting:
            yield judged("Signer", "Looked for a signature.", [Difference("The report", "is not signed")])
        return
    faults = [Difference(f"The signature of {each.signer}", "is not valid") for each in signatures if not each.valid]
    if len(signatures) != stated or not any(each.covers_whole_file for each in signatures):
        faults.append(Difference("The file", "was changed after it was signed"))
    names = "; ".join(f"{each.signer} (certificate SHA-256 {each.fingerprint})" for each in signatures)
    yield judged("Signature", f"Held the file's bytes against the PAdES signature of {names}.", faults)
    not_checked.append("Whether a certificate was revoked, and when the report was signed: nothing is fetched.")
    if not trusting:
        yield Check(
            "Signer", "Anyone can put any name in a certificate. Give one that you trust with --trust.", NOT_CHECKED
        )
        return
    vouched = any(each.trusted and each.covers_whole_file for each in signatures)
    doubt = [] if vouched else [Difference("No signature of the whole file", "is from a signer that you trust")]
    yield judged("Signer", "Looked for a chain of certificates, valid today, from the signer to one you trust.", doubt)
