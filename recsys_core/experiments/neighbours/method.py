"""The choices that a prediction from neighbours depends on. Textbooks differ on each of them.

>>> NeighbourMethod(by="item", similarity="jaccard", centred=False).describe()
'item-based, Jaccard similarity, k = 2, plain weighted mean'
"""

from dataclasses import dataclass, fields
from typing import Any

from recsys_core.messages import InputError, check_choice, check_number

# For each choice, its options and the words for them. Our default comes first.
WORDS: dict[str, dict[Any, str]] = {
    "by": {"user": "user-based", "item": "item-based"},
    "similarity": {
        "pearson": "Pearson correlation",
        "cosine": "cosine similarity",
        "adjusted": "adjusted cosine",
        "jaccard": "Jaccard similarity",
    },
    "means": {"all": "each mean from all ratings", "shared": "each mean from the shared ratings"},
    "blanks": {"skip": "missing ratings skipped", "zero": "missing ratings counted as 0"},
    "centred": {True: "mean-centred", False: "plain weighted mean"},
    "negatives": {
        "skip": "positive similarities only",
        "keep": "negative similarities allowed",
        "absolute": "neighbours chosen by absolute similarity",
    },
}


@dataclass(frozen=True)
class NeighbourMethod:
    """One set of choices. Making it raises InputError if a choice is not allowed."""

    by: str = "user"  # whether the neighbours are similar users or similar items
    similarity: str = "pearson"
    means: str = "all"  # Pearson subtracts the mean of "all" of a line's ratings, or of the "shared" ones
    blanks: str = "skip"  # a vector's length "skip"s the ratings that are not shared, or counts a missing one as "zero"
    neighbours: int | None = 2  # k. None means as many as there are
    centred: bool = True  # whether the neighbours' ratings count as differences from their own means
    negatives: str = "skip"  # whether a line with a negative similarity can be a neighbour

    def __post_init__(self) -> None:
        for name, options in WORDS.items():
            check_choice(name, getattr(self, name), options)
        if self.neighbours is not None:
            check_number("neighbours", self.neighbours, low=1, whole=True)
        if self.similarity == "adjusted" and self.by == "user":
            raise InputError("The adjusted cosine compares items. Choose the item-based method, or another similarity.")

    @property
    def across(self) -> str:
        """What two lines share: two users share an "item", and two items share a "user"."""
        return "item" if self.by == "user" else "user"

    def used_choices(self) -> list[str]:
        """Return the names of the choices that can change the result, with this similarity."""
        unused = []
        if self.similarity != "pearson":
            unused.append("means")
        if self.similarity == "jaccard":
            unused += ["blanks", "negatives"]
        return [field.name for field in fields(self) if field.name not in unused]

    def words(self, choice: str) -> str:
        """Return the choice of this name, as words that fit into a sentence."""
        if choice == "neighbours":
            return f"k = {self.neighbours}" if self.neighbours else "all neighbours"
        return WORDS[choice][getattr(self, choice)]

    def describe(self) -> str:
        return ", ".join(self.words(choice) for choice in self.used_choices())
