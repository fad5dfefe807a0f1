"""How a result shows itself at a Python prompt and in a notebook: a table, then its notes."""

import html
from abc import ABC, abstractmethod

import pandas as pd

from recsys_core.messages import Level, Note


class PrintedResult(ABC):
    """The base of a result that prints as a table. A subclass has `notes`, and says which table to show."""

    notes: list[Note]

    @abstractmethod
    def _table(self) -> pd.DataFrame:
        """Return the table to show. Its empty columns will be left out."""

    def __repr__(self) -> str:
        table = self._table_without_empty_columns().to_string(float_format=_three_decimals, na_rep="-")
        return "\n".join([table, *self._sentences()])

    def _repr_html_(self) -> str:
        """Return the result as HTML. Jupyter looks for a method of this name."""
        table: str = self._table_without_empty_columns().to_html(float_format=_three_decimals, na_rep="–")
        paragraphs = [f"<p>{html.escape(sentence)}</p>" for sentence in self._sentences()]
        return table + "".join(paragraphs)

    def _table_without_empty_columns(self) -> pd.DataFrame:
        return self._table().dropna(axis="columns", how="all")

    def _sentences(self) -> list[str]:
        """Return the notes as they are printed, with the warnings marked."""
        return [f"Warning: {note}" if note.level is Level.WARNING else note for note in self.notes]


def _three_decimals(value: float) -> str:
    return f"{value:.3f}"
