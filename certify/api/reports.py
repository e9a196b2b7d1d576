"""Reports."""

from __future__ import annotations

import datetime
import os
from collections.abc import Sequence
from pathlib import Path

from certify.api.arguments import Game, Pays, Settings, names, study_of
from certify.diagnostics import InputError
from certify.saving import save


def report(
    game: Game,
    output: str | os.PathLike[str],
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    pays: Pays | None = None,
    author: str = "",
    date: datetime.date | None = None,
) -> None:
    """Writes the report as PDF or HTML, by the extension of `output`."""
    from certify.analysis.dossier import compile_dossier
    from certify.render.report import render_html, render_pdf

    path = Path(output)
    if path.suffix.lower() not in (".pdf", ".html", ".htm"):
        raise InputError("bad-output", f"cannot tell what to write to {path}", None, "end the name in .pdf or .html")
    study = study_of(game, variant, settings, strategy, pays=pays, wagers=wagers)
    dossier = compile_dossier(study, wagers=names(wagers), author=author, date=date)
    save(path, render_pdf(dossier) if path.suffix.lower() == ".pdf" else render_html(dossier).encode())
