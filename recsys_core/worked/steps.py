"""What a worked calculation starts from, and what it consists of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from recsys_core.messages import Note
from recsys_core.worked.printing import Value

Intermediates = TypeVar("Intermediates")


@dataclass(frozen=True)
class Row:
    label: str
    predicted: float
    actual: float  # NaN for an item that the user did not rate


@dataclass(frozen=True)
class Step:
    caption: str  # plain text
    latex: str  # never holds a user's label


@dataclass(frozen=True)
class Worked(Generic[Intermediates]):
    name: str
    exact: Value
    formula: str
    steps: Sequence[Step]
    table: Mapping[str, Sequence[str]]  # plain text, a column for each key
    intermediates: Intermediates  # the values on the way to the result, for a chart to draw
    convention: str = ""
    notes: Sequence[Note] = ()
    mean: str = ""  # what its mean over users is called, if that has a name of its own
    key: str = ""  # what is worked out, whatever k or the wording: "ndcg", "ideal_dcg", "mean_ndcg"

    @property
    def value(self) -> float:
        return float(self.exact)
