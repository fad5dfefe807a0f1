"""What a trained model recommends: to a user in the data, and to the visitor."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import prose, text, visit
from pages.topics.train.playback import Playback
from recsys_core import Ratings
from recsys_core.arrays import Floats
from recsys_core.recommenders.xclimf.newcomer import suggest
from recsys_core.recommenders.xclimf.training import Factors, Setup

MOST_CHOICES = 20_000
MOST_RATED = 30


@st.fragment
def show(current: Playback) -> None:
    last = len(current.epochs) - 1
    st.header("Recommendations", anchor=False)
    epoch = st.slider("After epoch", 0, last, last, key=f"epoch-{current.number}-{last}", width=420) if last else 0
    factors, setup = current.factors(epoch), current.setup
    theirs, yours, files = text.tabs(["For a user", "For you", "Downloads"], "recommendations")
    if theirs.open:
        with theirs:
            _for_user(setup, factors)
    if yours.open:
        with yours:
            _for_visitor(setup, factors)
    if files.open:
        with files, st.container(horizontal=True):
            train, epochs = setup.split.train, pd.DataFrame(map(vars, current.epochs))
            text.download("Curves", "curves", epochs.rename_axis("epoch").reset_index)
            text.download("User factors", "user-factors", lambda: _vectors("user", train.users, factors.users))
            text.download("Item factors", "item-factors", lambda: _vectors("item", train.items, factors.items))
            text.download("Everyone's top ten", "recommendations", lambda: _top_tens(train, factors))


def _vectors(noun: str, ids: list[str], vectors: Floats) -> pd.DataFrame:
    return pd.DataFrame(vectors, index=pd.Index(ids, name=noun)).add_prefix("factor_").reset_index()


def _top_tens(train: Ratings, factors: Factors) -> pd.DataFrame:
    rows = [
        (name, rank, train.items[item], train.title(item), score)
        for user, name in enumerate(train.users)
        for rank, (item, score) in enumerate(zip(*factors.top_ten(train, user)), 1)
    ]
    return pd.DataFrame(rows, columns=["user", "rank", "item", "title", "score"])


def _for_user(setup: Setup, factors: Factors) -> None:
    train, test = setup.split.train, setup.split.test
    user = text.pick("User", train.users, f"user-{setup.split.source}")
    held_out = dict(zip(*(array.tolist() for array in test.rated_by(user))))
    best, scores = factors.top_ten(train, user)
    items, ratings = train.rated_by(user)
    order = np.argsort(-ratings, kind="stable")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.markdown("**Their top ten**")
        table = {
            "Rank": range(1, len(best) + 1),
            "Item": [train.title(item) for item in best],
            "Score": [f"{score:.4g}" for score in scores],
            "Held-out rating": [f"{held_out[item]:g}" if item in held_out else "none" for item in best.tolist()],
        }
        text.table(table, "The user's top ten")
    with right:
        st.markdown("**What they rated in training**")
        rated = {"Item": [train.title(item) for item in items[order]], "Rating": [f"{r:g}" for r in ratings[order]]}
        text.table(rated, "The user's training ratings")


def _for_visitor(setup: Setup, factors: Factors) -> None:
    train = setup.split.train
    given: dict[str, float] = visit.memory(dict, f"given-{train.scale}")  # by id, to outlast a retraining
    index = {item: number for number, item in enumerate(train.items) if item in given}
    needed = min(5, len(train.items) - 1)
    prose.show("yours")
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _rate(train, given, index)
    with right:
        known = {number: given[item] for item, number in index.items() if train.item_counts[number]}
        if len(known) < len(index):
            st.caption("Some of your items have no training ratings in this split, and are left out.")
        if len(known) < max(needed, 1):
            st.info(f"Rate {max(needed, 1) - len(known)} more to get your list.")
            return
        found = suggest(train, factors.items, setup.objective, setup.settings, known)
        table = {
            "Rank": range(1, len(found) + 1),
            "Item": [train.title(each.item) for each in found],
            "Mostly because you rated": [
                "; ".join(map(train.title, each.reasons)) or "nothing in particular" for each in found
            ],
        }
        st.markdown("**Your top ten**")
        text.table(table, "Your top ten")
        if setup.objective == "original":
            st.caption("The original objective learns little that is personal. Try the repaired one.")
        elif len(train) <= 20 * len(train.users) < len(train) + len(setup.split.test):
            st.caption("From so few ratings a user, the list stays close to what is popular. Set Split to a share.")
        text.download("Your top ten", "my-top-ten", lambda: pd.DataFrame(table))


def _rate(train: Ratings, given: dict[str, float], index: dict[str, int]) -> None:
    low, high, key = float(train.scale.low), float(train.scale.high), visit.key("search", len(given))
    by_popularity = np.argsort(-train.item_counts, kind="stable")[: np.count_nonzero(train.item_counts)][:MOST_CHOICES]
    titles = pd.Series({train.items[item]: train.title(item) for item in by_popularity.tolist()})
    titles = titles.mask(titles.duplicated(), titles + " [" + titles.index + "]")  # two items can share one
    choices = {label: item for item, label in titles.items() if item not in given}

    def add() -> None:
        if st.session_state[key] in choices:
            given[choices[st.session_state[key]]] = high

    def store(item: str, slider: str) -> None:
        given[item] = st.session_state[slider]

    full = len(index) >= MOST_RATED
    st.selectbox(
        "Search for something to rate", choices, None, key=key, on_change=add, placeholder="Type a title", disabled=full
    )
    for item, rating in [pair for pair in reversed(given.items()) if pair[0] in index]:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            label, slider = text.safe(train.title(index[item])), visit.key("rating", item)
            st.slider(label, low, high, rating, (high - low) / 10, "%g", slider, on_change=store, args=(item, slider))
            remove: Any = partial(given.pop, item, None)
            st.button(f"Remove {label}", f"remove-rating-{index[item]}", on_click=remove, icon=":material/close:")
