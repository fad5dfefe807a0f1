"""The settings that say which ratings a page trains its models on, and how those ratings are split.

A page that trains models makes its own settings a subclass of `Source`, or of `Splitting` if the reader may also
choose how to split:

    split = visit.state(Training).make_split()
    model.fit(split.train)
"""

from collections.abc import Iterable
from weakref import WeakValueDictionary

import streamlit as st

from pages.kit.jobs import waiting
from pages.kit.memory import estimates
from pages.kit.session import visit
from pages.kit.state import State, choice, number
from recsys_core import InputError, Ratings, load_sample
from recsys_core.metrics.base import Conventions
from recsys_core.splits import METHODS, Plan, Split, divide

SPLITS = {key: method.label for key, method in METHODS.items()}
SPLIT_TIP = (
    "A split chooses the **test set**: the ratings that are hidden from training, and then used to evaluate the model."
    "\n\n"
) + "\n".join(f"- **{method.label}**: the test set is {method.what_is_held_out}." for method in METHODS.values())
FOLD_TIP = f"Cross-validation divides the ratings into {Plan.folds} folds. This fold is the test set."

# Visitors who split the same ratings in the same way share one Split. Its key is a hash of the ratings, and the plan.
# A WeakValueDictionary drops an entry once nothing else refers to its value, so a split that nobody uses is freed.
_splits_in_use: WeakValueDictionary[tuple[str, Plan], Split] = WeakValueDictionary()


@st.cache_resource(show_spinner=False)
def _load_sample_once() -> Ratings:
    """Return the MovieLens sample. It is read at the first call, and all visitors then share it."""
    return load_sample()


class Source(State):
    """A choice of ratings and of a seed. The ratings are split in the default way."""

    data: str = choice("Ratings", default="sample", options={"sample": "MovieLens sample", "own": "Your own"})
    seed: int = number(
        "Seed",
        default=0,
        low=0,
        high=999_999,
        tip="This number fixes all the random choices. The same seed gives the same result again.",
    )

    @property
    def is_shared(self) -> bool:
        """Whether other visitors may reuse the results. Those from an upload are private, and go with the visit."""
        # "matrix" is a further choice that the Training page adds in its subclass: a small table of typed ratings.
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
        raise InputError("You have not loaded any ratings. Upload them on the page Your data, or choose the sample.")

    def make_split(self, slot: str = "", plan: Plan | None = None) -> Split:
        """Return the chosen ratings, split into a training set and a test set. `plan` replaces `self.plan`.

        The visitor holds one split for each kind of settings, so that it is not made again at every click.
        To hold a second split beside that one, give it a name as `slot`.
        Raise MemoryRefusal if the server has no memory for a new split.
        """
        ratings = self.ratings()
        plan = plan or self.plan
        key = (ratings.digest, plan)  # the digest is a hash: equal ratings have the same one
        split = _splits_in_use.get(key)
        if split is None:
            with waiting.for_memory(estimates.splitting(ratings)):
                split = divide(ratings, plan)
            _splits_in_use[key] = split
        # Nothing reads this entry. It refers to the split, and so keeps it in `_splits_in_use` during the visit.
        visit.current().held[f"split-{slot or self.kind}"] = split
        return split


class Splitting(Source):
    """A choice of ratings, and of the way to split them."""

    split: str = choice("Split", default="share", options=SPLITS, tip=SPLIT_TIP)
    given: int | None = number(
        "Training ratings per user",
        default=None,
        low=1,
        high=1_000,
        tip="The model learns from this number of each user's ratings. The other ratings are the test set.",
    )
    share: int = number(
        "Training set (%)",
        default=80,
        low=10,
        high=90,
        step=10,
        tip="The percentage of the ratings that are in the training set. The other ratings are the test set.",
    )
    fold: int = number("Test fold", default=1, low=1, high=Plan.folds, tip=FOLD_TIP)

    @property
    def split_fields(self) -> tuple[str, ...]:
        """The names of the fields that the chosen way to split depends on. A page shows only these."""
        fields_of_method = METHODS[self.split].settings_used  # such as ("share",) or ("given",)
        return "split", *fields_of_method, "seed"

    @property
    def plan(self) -> Plan:
        return Plan(method=self.split, given=self.given, share=self.share / 100, seed=self.seed, fold=self.fold)


def forget_split(split: Split) -> None:
    """Stop holding this split for the visitor. It is made again when a page next asks for it."""
    now = visit.current()
    now.held = {slot: thing for slot, thing in now.held.items() if thing is not split}


def usual_conventions(split: Split) -> Conventions:
    """Return the k, threshold, gain and discount that score models on this split, unless the reader sets others."""
    scale = split.train.scale
    return Conventions(
        k=split.usual_k,
        threshold=scale.threshold,
        gain="linear",  # to NDCG, an item is worth its rating
        discount="jarvelin",  # Järvelin's rule for how much less the later ranks count
        max_rating=scale.high,
    )


def has_uploads(states: Iterable[State]) -> bool:
    """Return whether any of these states uses ratings that the visitor uploaded, which no link can hold."""
    return any(isinstance(state, Source) and not state.is_shared for state in states)
