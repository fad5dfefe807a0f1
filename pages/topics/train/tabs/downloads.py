"""The section Recommendations of the page Training. It has three tabs.

"For a user" shows what the run recommends to a user in the data. "For you" (for_you.py) recommends to the reader.
"Downloads" has the run's results as CSV files.
"""

from dataclasses import replace

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import live, text
from pages.topics.train import for_you
from pages.topics.train.playback import Checkpoint, Playback
from recsys_core import Ratings
from recsys_core.arrays import Floats
from recsys_core.evaluation.heldout import PAPERS
from recsys_core.recommenders.xclimf.training import Factors


def show(resting: Playback | None) -> None:
    """Draw the section. `resting` is the current run if it has ended or is paused, and otherwise None."""
    live.show("recommendations", lambda: _draw(resting))


def _draw(resting: Playback | None) -> None:
    st.header("Recommendations", anchor=False)
    above_tabs = st.container()
    tabs = text.tabs(["For a user", "For you", "Downloads"], "recommendations")
    user_tab, your_tab, _ = tabs
    checkpoint = None
    if resting:
        with above_tabs:
            checkpoint = resting.checkpoint(_choose_epoch(resting))

    open_tab = next(tab for tab in tabs if tab.open)
    with open_tab, text.refusals():
        if open_tab is your_tab:
            for_you.show(checkpoint)
        elif checkpoint is None:
            st.markdown("This needs a run that has ended or is paused. **For you** works without one.")
        elif open_tab is user_tab:
            _for_user(checkpoint)
        else:
            _downloads(checkpoint)


def _choose_epoch(run: Playback) -> int:
    """Draw a slider over the epochs that have been shown, and return the chosen one. It starts at the last."""
    last = len(run.epochs) - 1
    if last == 0:
        return 0
    key = f"epoch-{run.number}-{last}"
    return st.slider(f"Run {run.number} after epoch", min_value=0, max_value=last, value=last, key=key, width=420)


# The tab "For a user".


def _for_user(checkpoint: Checkpoint) -> None:
    split = checkpoint.run.setup.split
    user = text.pick("User", split.train.users, key=f"user-{split.source}")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        _show_top_ten(checkpoint, user)
    with right:
        _show_training_ratings(split.train, user)


def _show_top_ten(checkpoint: Checkpoint, user: int) -> None:
    """Show the user's ten best items, each with its held-out rating if it has one."""
    split = checkpoint.run.setup.split
    test_items, test_ratings = split.test.rated_by(user)
    held_out = dict(zip(test_items.tolist(), test_ratings.tolist()))
    items, scores = checkpoint.factors.top_ten(split.train, user)
    columns = {
        "Rank": range(1, len(items) + 1),
        "Item": [split.train.title(item) for item in items],
        "Score": [f"{score:.4g}" for score in scores],
        "Held-out rating": [f"{held_out[item]:g}" if item in held_out else "none" for item in items.tolist()],
    }
    st.markdown("**Their top ten**")
    text.table(columns, "The user's top ten")


def _show_training_ratings(train: Ratings, user: int) -> None:
    items, ratings = train.rated_by(user)
    highest_first = np.argsort(-ratings, kind="stable")
    columns = {
        "Item": [train.title(item) for item in items[highest_first]],
        "Rating": [f"{rating:g}" for rating in ratings[highest_first]],
    }
    st.markdown("**What they rated in training**")
    text.table(columns, "The user's training ratings")


# The tab "Downloads".


def _downloads(checkpoint: Checkpoint) -> None:
    """Draw a button for each file. Every file also has columns that say how its numbers were obtained."""
    setup = checkpoint.run.setup
    train = setup.split.train
    factors = checkpoint.factors
    # A row for each epoch. `vars` gives an object's fields as a dict, and the row numbers become the column "epoch".
    curves = pd.DataFrame([vars(epoch) for epoch in checkpoint.run.epochs]).rename_axis("epoch").reset_index()

    # Each of these dicts holds the extra columns of some of the files.
    of_run = setup.split.record | {"objective": setup.objective} | vars(setup.settings)
    conventions = replace(PAPERS, k=setup.split.usual_k)  # NDCG and MRR are worked out as in most papers
    of_curves = of_run | conventions.record
    of_epoch = of_run | {"epoch": checkpoint.epoch}
    with st.container(horizontal=True):
        text.download("Curves", "curves", lambda: curves, of_curves)
        text.download("User factors", "user-factors", lambda: _vectors("user", train.users, factors.users), of_epoch)
        text.download("Item factors", "item-factors", lambda: _vectors("item", train.items, factors.items), of_epoch)
        text.download("Everyone's top ten", "recommendations", lambda: _top_tens(train, factors), of_epoch)


def _vectors(id_heading: str, ids: list[str], vectors: Floats) -> pd.DataFrame:
    """Return a table with a row for each id, and the columns factor_0, factor_1 and so on."""
    table = pd.DataFrame(vectors, index=pd.Index(ids, name=id_heading))
    return table.add_prefix("factor_").reset_index()


def _top_tens(train: Ratings, factors: Factors) -> pd.DataFrame:
    """Return a table with a row for each item in each user's top ten."""
    rows = []
    for user, user_id in enumerate(train.users):
        items, scores = factors.top_ten(train, user)
        for rank, (item, score) in enumerate(zip(items, scores), 1):
            rows.append((user_id, rank, train.items[item], train.title(item), score))
    return pd.DataFrame(rows, columns=["user", "rank", "item", "title", "score"])
