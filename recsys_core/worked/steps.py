r"""A worked calculation as data: the rows that it starts from, its steps and its result.

For example, the MAE of two rows whose errors add up to 3 ends with this step:

    Step("Divide by the number of rows.", r"\mathrm{MAE} = \frac{S}{n} = \frac{3}{2} = 1.5")
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from recsys_core.messages import Note
from recsys_core.worked.arithmetic import Value
from recsys_core.worked.printing import shorten

Intermediates = TypeVar("Intermediates")  # stands for any type: the `intermediates` of a Worked[Hits] is a Hits


@dataclass(frozen=True)
class Row:
    """One item of a user's table: what the model predicted, and the rating that the user really gave."""

    label: str
    predicted: float  # NaN for an item that the model did not rank
    actual: float  # NaN for an item that the user did not rate


@dataclass(frozen=True)
class Step:
    """One line of a calculation: a sentence that says what to do, and the equation that does it."""

    caption: str  # plain text
    latex: str  # holds no label of a user's, unless that is only letters and digits. So nothing needs escaping
    # For each term of its sum, the row that the term comes from, counted from 0. A page lights up the two together.
    rows: Sequence[int] = ()
    table: str = ""  # names the table of those rows, if that is not the main one

    @property
    def row_of_each_term(self) -> list[str]:
        """A name for the row of each term that is printed, such as "2" or "ideal2". The dots of a long sum have ""."""
        return list(shorten([f"{self.table}{row}" for row in self.rows], dots=""))


@dataclass(frozen=True)
class Worked(Generic[Intermediates]):
    """A result with its formula, its steps, and a table of the numbers that the steps use."""

    name: str  # as a reader sees it: "NDCG@5"
    exact: Value  # the result: a Fraction if it is exact, else a float. NaN if it is undefined
    formula: str  # in LaTeX, with symbols in place of numbers
    steps: Sequence[Step]
    table: Mapping[str, Sequence[str]]  # for each heading, the cells of its column, in plain text
    intermediates: Intermediates  # the values on the way to the result, for a chart to draw
    convention: str = ""  # the choices that the result depends on: "relevance threshold 4, cut-off k = 5"
    notes: Sequence[Note] = ()
    key: str = ""  # what is worked out, whatever k or the wording: "ndcg", "ideal_dcg", "mean_ndcg"
    k: int | None = None  # the cut-off, if the name shows one
    name_without_k: str = ""  # "NDCG". Empty if the name never shows a cut-off
    mean_name: str = ""  # what its mean over users is called, if that has a name of its own: "MAP" for "AP"

    @property
    def value(self) -> float:
        """The result as a float."""
        return float(self.exact)
