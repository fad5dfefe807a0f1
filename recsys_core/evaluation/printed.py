"""How a result shows itself at a prompt and in a notebook: a table, then its notes."""

import html
from abc import ABC, abstractmethod

import pandas as pd

from recsys_core.messages import Level, Note


class Printed(ABC):
    notes: list[Note]

    @abstractmethod
    def _table(self) -> pd.DataFrame: ...

    def __repr__(self) -> str:
        table = self._table().dropna(axis=1, how="all").to_string(float_format="{:.3f}".format, na_rep="-")
        return "\n".join([table, *self._sentences()])

    def _repr_html_(self) -> str:
        table: str = self._table().dropna(axis=1, how="all").to_html(float_format="{:.3f}".format, na_rep="–")
        return table + "".join(f"<p>{html.escape(sentence)}</p>" for sentence in self._sentences())

    def _sentences(self) -> list[str]:
        return [f"Warning: {note}" if note.level is Level.WARNING else note for note in self.notes]
