"""The pay-table analysis, as a file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from certify.api.arguments import Game, Pays, Settings, names, study_of
from certify.diagnostics import InputError
from certify.saving import save


def export(
    game: Game,
    output: str | os.PathLike[str],
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    strategy: str | None = None,
    pays: Pays | None = None,
) -> None:
    """Writes each wager's pay lines as a workbook with live formulas, CSV or JSON, by the extension of `output`."""
    from certify.analysis.pays.ledgers import ledgers
    from certify.render.export.flat import pays_csv, pays_json
    from certify.render.export.workbook import workbook

    path = Path(output)
    write = {".xlsx": workbook, ".csv": pays_csv, ".json": pays_json}.get(path.suffix.lower())
    if write is None:
        hint = "end the name in .xlsx, .csv or .json"
        raise InputError("bad-output", f"cannot tell what to write to {path}", None, hint)
    if pays is not None and os.path.realpath(pays) == os.path.realpath(path):
        raise InputError("bad-output", f"writing {path} would replace the pay sheet", None, "choose another name")
    study = study_of(game, variant, settings, strategy, pays=pays, wagers=wagers)
    save(path, write(*ledgers(study, names(wagers))))
