"""The settings that say which ratings a page trains its models on, and how those ratings are split.

A page that trains models makes its own settings a subclass of `Source`, or of `Splitting` if the reader may also
choose how to split:

    split = visit.state(Training).make_split()
    model.fit(split.train)
"""

from weakref import WeakValueDictionary

import streamlit as st

from pages.kit.session import visit
from pages.kit.state import State, choice, number
from recsys_core import InputError, Ratings, load_sample
from recsys_core.metrics.base import Conventions
from recsys_core.splits import METHODS, Plan, Split, divide

SPLITS = {key: method.label for key, method in METHODS.items()}
SPLIT_TIP = "Which ratings are **held out**: hidden from the model, to test it on.\n\n" + "\n".join(
    f"- **{method.label}**: {method.what_is_held_out}." for method in METHODS.values()
)

_load_sample_once = st.cache_resource(show_spinner=False)(load_sample)
# The splits in use, by the digest of their ratings and their plan. An entry goes when no visitor holds its split.
_splits_in_use: WeakValueDictionary[tuple[str, Plan], Split] = WeakValueDictionary()


class Source(State):
    """A choice of ratings and of a seed. The ratings are split in the default way."""

    data: str = choice("Ratings", "sample", {"sample": "MovieLens sample", "own": "Your own"})
    seed: int = number("Seed", 0, 0, 999_999, tip="Makes every random choice, so that a run can be repeated.")

    @property
    def is_shared(self) -> bool:
        """Whether other visitors may reuse the results. Those from an upload are private, and go with the visit."""
        return self.data in ("sample", "matrix")

    @property
    def plan(self) -> Plan:
        """How the ratings are to be split."""
        return Plan(seed=self.seed)

    def ratings(self) -> Ratings:
        """Return the chosen ratings. Raise InputError if they are the visitor's own, and none are loaded."""
        if self.data == "sample":
            return _load_sample_once()
        if uploaded := visit.current().ratings:
            return uploaded
        raise InputError("No ratings of your own are loaded. Upload them on the page Your data, or choose the sample.")

    def make_split(self, slot: str = "", plan: Plan | None = None) -> Split:
        """Return the chosen ratings, split into a training set and a test set. `plan` replaces `self.plan`.

        The visitor holds one split for each kind of settings, so that it is not made again at every click.
        To hold a second split beside that one, give it a name as `slot`.
        """
        ratings = self.ratings()
        plan = plan or self.plan
        split = _splits_in_use.get((ratings.digest, plan))
        if split is None:
            split = divide(ratings, plan)
            _splits_in_use[ratings.digest, plan] = split
        visit.current().held[f"split-{slot or self.kind}"] = split
        return split


class Splitting(Source):
    """A choice of ratings, and of the way to split them."""

    split: str = choice("Split", "share", SPLITS, SPLIT_TIP)
    given: int | None = number("N a user", None, 1, 1_000, tip="How many of each user's ratings the model learns from.")
    share: int = number("% to train", 80, 10, 90, 10, tip="The rest is held out.")
    fold: int = number("Fold", 1, 1, Plan.folds, tip=f"Which of the {Plan.folds} piles is held out.")

    @property
    def split_fields(self) -> tuple[str, ...]:
        """The names of the fields that the chosen way to split depends on. A page shows only these."""
        return "split", *METHODS[self.split].settings_used, "seed"

    @property
    def plan(self) -> Plan:
        return Plan(self.split, self.given, self.share / 100, self.seed, self.fold)


def usual_conventions(split: Split) -> Conventions:
    """Return the k, threshold, gain and discount that score models on this split, unless the reader sets others."""
    scale = split.train.scale
    return Conventions(split.usual_k, scale.threshold, "linear", "jarvelin", max_rating=scale.high)
