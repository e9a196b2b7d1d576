"""Whether a rule set is sound under all its variations."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from certify.api.arguments import Game, Pays, Settings, names, study_of

if TYPE_CHECKING:
    from certify.analysis.validation.review import Validation


def validate(
    game: Game,
    *,
    wagers: Sequence[str] | None = None,
    variant: str | None = None,
    settings: Settings | None = None,
    pays: Pays | None = None,
    exhaustive: bool = False,
) -> Validation:
    """The findings under every variant and combination of listed option values; an error under any is raised.

    `wagers`, `variant` and `settings` narrow the search. `exhaustive` lifts the limit on its work.
    """
    from certify.analysis.validation import review

    study = study_of(game, variant, settings, pays=pays, wagers=wagers)
    return review.validate(study, names(wagers), exhaustive=exhaustive)
