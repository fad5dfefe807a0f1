"""The ratings that a model is trained on, and how they are split."""

from weakref import WeakValueDictionary

import streamlit as st

from pages.kit.session import visit
from pages.kit.state import State, choice, number
from recsys_core import InputError, Ratings, load_sample
from recsys_core.splits import METHODS, Plan, Split, split

SPLITS = {key: method.label for key, method in METHODS.items()}

_sample = st.cache_resource(show_spinner=False)(load_sample)
_splits: WeakValueDictionary[tuple[str, Plan], Split] = WeakValueDictionary()  # each lives while a visitor holds it


class Splitting(State):
    data: str = choice("Ratings", "sample", {"sample": "MovieLens sample", "own": "Your own"})
    split: str = choice("Split", "share", SPLITS)
    given: int | None = number("N a user", None, 1, 1_000)
    share: int = number("% to train on", 80, 10, 90, 10)
    seed: int = number("Seed", 0, 0, 999_999)

    @property
    def is_shared(self) -> bool:
        """What comes from an upload is not, so that it goes when the visit ends."""
        return self.data != "own"

    @property
    def split_fields(self) -> tuple[str, ...]:
        return "split", *METHODS[self.split].reads, "seed"

    def ratings(self) -> Ratings:
        if found := _sample() if self.data == "sample" else visit.current().ratings:
            return found
        raise InputError("No ratings of your own are loaded. Upload them on the page Your data, or choose the sample.")

    def parts(self) -> Split:
        ratings, plan = self.ratings(), Plan(self.split, self.given, self.share / 100, self.seed)
        parts = _splits.get((ratings.digest, plan)) or split(ratings, plan)
        visit.current().held[f"split-{self.kind}"] = _splits[ratings.digest, plan] = parts
        return parts
