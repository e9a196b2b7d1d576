"""What every result of the API offers. The work is `render`'s, which is loaded only when it is asked for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar, TypeAlias

Row: TypeAlias = tuple[object, ...]  # records and mappings, whose plain fields stand side by side


class Answer:
    _SHOWN: ClassVar[tuple[str, ...]] = ()  # the columns of a notebook's table, if not all

    def to_json(self) -> str:
        """What the command prints with `--format json`."""
        from certify.render.documents import json_of

        return json_of(self)

    def rows(self, *, exact: bool = False) -> list[dict[str, Any]]:
        """The main table, as `pandas.DataFrame` takes it. Numbers are floats; with `exact`, those that are exact are
        fractions. An estimate has its interval beside it."""
        from certify.render.rows import flat_rows

        return flat_rows(self._rows(), exact=exact)

    def _repr_html_(self) -> str:
        from certify.render.rows import html_table

        return html_table(self._caption(), self._rows(), self._SHOWN)

    def _rows(self) -> Iterable[Row]:
        return [(self,)]

    def _caption(self) -> str:
        return str(getattr(self, "title", ""))
