"""A split: the ratings that a model trains on, and the ratings that it is tested on."""

from dataclasses import dataclass, field

import numpy as np

from recsys_core.data import Ratings
from recsys_core.messages import Note, counted
from recsys_core.splits.methods import METHODS, Plan

USUAL_K = 10
SMALLEST_K = 2


@dataclass(frozen=True)
class Split:
    """A training set and a test set.

    `train` and `test` both list every user and item, so that a model's columns fit both. The rest is internal.
    Two splits are equal if they have the same name, seed and two hashes. The large fields are not compared.
    """

    train: Ratings = field(compare=False)
    test: Ratings = field(compare=False)
    notes: list[Note] = field(compare=False)
    plan: Plan | None = field(compare=False)  # None if the split came ready-made, as two tables
    name: str
    seed: int
    source: str  # a hash of all the ratings
    division: str  # a hash of which ratings train

    def __repr__(self) -> str:
        sizes = f"{len(self.train):,} training ratings, {len(self.test):,} test ratings"
        return "\n".join([f"<Split {self.name}, seed {self.seed}: {sizes}>", *self.notes])

    @property
    def key(self) -> tuple[str, str, int]:
        """Return a key for a cache. Unlike the split itself, the key does not keep the ratings in memory."""
        return self.source, self.division, self.seed

    @property
    def division_key(self) -> tuple[str, str]:
        """Return a key that is the same for all splits that have the same test set, whatever their seeds."""
        return self.source, self.division

    @property
    def method(self) -> str:
        """Return the method's key in `METHODS`, or "ready-made"."""
        return self.plan.method if self.plan else "ready-made"

    @property
    def explained(self) -> str:
        """Return a sentence that says which ratings are in the test set."""
        if not self.plan:
            return "The training set and the test set were given as two separate tables."
        if self.method == "given":
            n = int(self.train.user_counts.max())
            test_set = f"everything except {counted(n, 'random rating')} of each user"
        else:
            test_set = METHODS[self.method].what_is_held_out
        return f"The test set is {test_set}. This split is called “{self.name}”."

    @property
    def record(self) -> dict[str, object]:
        """Return the columns that describe the split in a download.

        The method follows the split's name, which also keeps a spreadsheet from reading 10/90 as a date.
        """
        count = len(self.train) + len(self.test)
        return {
            "ratings": f"{count} by {len(self.train.users)} users of {len(self.train.items)} items",
            "split": f"{self.name} ({self.method})",
            "seed": self.seed,
        }

    @property
    def call(self) -> str:
        """Return the Python code that makes this split again."""
        if not self.plan:
            return '(read_ratings("train.csv"), read_ratings("held-out.csv"))'
        # The result looks like this: split(ratings, "share", share=0.8, seed=0). A date takes the place of a share.
        setting_names = METHODS[self.method].settings_used if self.plan.date is None else ("date",)
        settings = [f"{name}={getattr(self.plan, name)!r}" for name in (*setting_names, "seed")]
        return f'split(ratings, "{self.method}", {", ".join(settings)})'

    @property
    def whole(self) -> Ratings:
        """Return all the ratings, the training ones first."""
        return self.train.followed_by(self.test)

    @property
    def usual_k(self) -> int:
        """Return how long a recommended list is by default.

        It is half the number of items that the typical user has not seen, but at least 2 and at most 10. A longer
        list would hold most of those items, whatever the model.
        """
        unseen_count = len(self.train.items) - np.median(self.train.user_counts)
        return int(np.clip(np.ceil(unseen_count / 2), SMALLEST_K, USUAL_K))
