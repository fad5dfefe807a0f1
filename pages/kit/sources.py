"""The ratings that a model is trained on, and how they are split."""

from weakref import WeakValueDictionary

import streamlit as st

from pages.kit.session import visit
from pages.kit.state import State, choice, number
from recsys_core import InputError, Ratings, load_sample
from recsys_core.metrics.base import Conventions
from recsys_core.splits import METHODS, Plan, Split, divide

SPLITS = {key: method.label for key, method in METHODS.items()}
SPLIT_TIP = "Which ratings are **held out**: hidden from the model, to test it on.\n\n" + "\n".join(
    f"- **{method.label}**: {method.hides}." for method in METHODS.values()
)

_sample = st.cache_resource(show_spinner=False)(load_sample)
_splits: WeakValueDictionary[tuple[str, Plan], Split] = WeakValueDictionary()  # each lives while a visitor holds it


class Source(State):
    data: str = choice("Ratings", "sample", {"sample": "MovieLens sample", "own": "Your own"})
    seed: int = number("Seed", 0, 0, 999_999, tip="Makes every random choice, so that a run can be repeated.")

    @property
    def is_shared(self) -> bool:
        """What comes from an upload is not, so that it goes when the visit ends."""
        return self.data in ("sample", "matrix")

    @property
    def plan(self) -> Plan:
        return Plan(seed=self.seed)

    def ratings(self) -> Ratings:
        if found := _sample() if self.data == "sample" else visit.current().ratings:
            return found
        raise InputError("No ratings of your own are loaded. Upload them on the page Your data, or choose the sample.")

    def parts(self, slot: str = "", plan: Plan | None = None) -> Split:
        """The visitor holds it in `slot`, or else as the one split of this kind of state."""
        ratings, plan = self.ratings(), plan or self.plan
        parts = _splits.get((ratings.digest, plan)) or divide(ratings, plan)
        visit.current().held[f"split-{slot or self.kind}"] = _splits[ratings.digest, plan] = parts
        return parts


class Splitting(Source):
    split: str = choice("Split", "share", SPLITS, SPLIT_TIP)
    given: int | None = number("N a user", None, 1, 1_000, tip="How many of each user's ratings the model learns from.")
    share: int = number("% to train", 80, 10, 90, 10, tip="The rest is held out.")
    fold: int = number("Fold", 1, 1, Plan.folds, tip=f"Which of the {Plan.folds} piles is held out.")

    @property
    def split_fields(self) -> tuple[str, ...]:
        return "split", *METHODS[self.split].reads, "seed"

    @property
    def plan(self) -> Plan:
        return Plan(self.split, self.given, self.share / 100, self.seed, self.fold)


def usual_rules(parts: Split) -> Conventions:
    scale = parts.train.scale
    return Conventions(parts.usual_k, scale.threshold, "linear", "jarvelin", max_rating=scale.high)
