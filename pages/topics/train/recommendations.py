"""What a run recommends to a user in the data, and its downloads."""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import live, text
from pages.topics.train import for_you
from pages.topics.train.playback import Playback
from recsys_core import Ratings
from recsys_core.arrays import Floats
from recsys_core.evaluation.heldout import PAPERS
from recsys_core.recommenders.xclimf.training import Factors, Setup


def show(current: Playback | None) -> None:
    live.show("recommendations", lambda: _draw(current))


def _draw(current: Playback | None) -> None:
    """`current` is None unless a run is at rest."""
    st.header("Recommendations", anchor=False)
    slider = st.container()
    theirs, yours, files = text.tabs(["For a user", "For you", "Downloads"], "recommendations")
    run = None
    if current:
        with slider:
            last = len(current.epochs) - 1
            key = f"epoch-{current.number}-{last}"
            epoch = st.slider(f"Run {current.number} after epoch", 0, last, last, key=key, width=420) if last else 0
            run = current, current.factors(epoch)
    with next(tab for tab in (theirs, yours, files) if tab.open), text.refusals():
        if yours.open:
            for_you.show(run)
        elif not run:
            st.markdown("This needs a run that has ended or is paused. **For you** works without one.")
        elif theirs.open:
            _for_user(run[0].setup, run[1])
        else:
            _downloads(*run, epoch)


def _downloads(current: Playback, factors: Factors, epoch: int) -> None:
    setup, epochs = current.setup, pd.DataFrame(map(vars, current.epochs))
    train, record = setup.split.train, setup.split.record | {"objective": setup.objective} | vars(setup.settings)
    scoring, then = replace(PAPERS, k=setup.split.usual_k).record, record | {"epoch": epoch}
    with st.container(horizontal=True):
        text.download("Curves", "curves", epochs.rename_axis("epoch").reset_index, record | scoring)
        text.download("User factors", "user-factors", lambda: _vectors("user", train.users, factors.users), then)
        text.download("Item factors", "item-factors", lambda: _vectors("item", train.items, factors.items), then)
        text.download("Everyone's top ten", "recommendations", lambda: _top_tens(train, factors), then)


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
