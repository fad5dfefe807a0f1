"""What a worked calculation starts from, and what it consists of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from recsys_core.worked.printing import Value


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
class Worked:
    name: str
    exact: Value
    formula: str
    steps: Sequence[Step]
    table: Mapping[str, Sequence[str]]  # plain text, a column for each key
    convention: str = ""
    notes: Sequence[str] = ()
    parts: Mapping[str, float] = field(default_factory=dict)  # values on the way to the result
    labels: Sequence[str] = ()  # what each entry of a series belongs to
    series: Mapping[str, Sequence[float]] = field(default_factory=dict)

    @property
    def value(self) -> float:
        return float(self.exact)
