"""The tab "Downloads": the run on the dashboard, as CSV files. Each also has columns that say how it was obtained."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from pages.kit import text
from pages.kit.jobs import downloads
from pages.topics.train.tabs import checkpoint
from recsys_core import Ratings
from recsys_core.arrays import Floats
from recsys_core.evaluation.heldout import PAPERS
from recsys_core.training.run import LIST_LENGTH, Factors

TOP_TEN_COLUMNS = ["user", "rank", "item", "title", "score"]


def show() -> None:
    shown = checkpoint.on_dashboard()
    if shown is None or shown.of.run is None:
        st.markdown("There is nothing to download yet, because no model has been trained above.")
        return
    setup = shown.of.setup
    train = setup.split.train
    factors = shown.factors()
    factor_count = setup.settings.factors
    # A row for each epoch. `vars` gives an object's fields as a dict, and the row numbers become the column "epoch".
    curves = pd.DataFrame([vars(epoch) for epoch in shown.of.run.epochs]).rename_axis("epoch").reset_index()

    # Each of these dicts holds the extra columns of some of the files.
    rate_changes = "; ".join(f"{rate:g} after epoch {epoch}" for epoch, rate in setup.settings.rate_changes)
    start = "spread" if setup.has_spread_start else "own"
    settings = vars(setup.settings) | {"rate_changes": rate_changes, "start": start}
    of_run = setup.split.record | {"objective": setup.objective} | settings
    conventions = replace(PAPERS, k=setup.split.usual_k)  # NDCG and MRR are calculated as in most papers
    of_curves = of_run | conventions.record
    of_epoch = of_run | {"epoch": shown.epoch}

    st.markdown(
        f"The file of curves has the loss and the metrics of every epoch up to epoch {shown.of.last_epoch}. "
        f"The other files describe the model on screen, which is **{shown.name}**."
    )
    with st.container(horizontal=True):
        text.download("Curves", "curves", lambda: curves, of_curves)
        users = partial(_vectors, "user", train.users, factors.users)
        downloads.table("User factors", "user-factors", users, of_epoch, (len(train.users), factor_count))
        items = partial(_vectors, "item", train.items, factors.items)
        downloads.table("Item factors", "item-factors", items, of_epoch, (len(train.items), factor_count))
        shape = (LIST_LENGTH * len(train.users), len(TOP_TEN_COLUMNS))
        downloads.table("Everyone's top ten", "recommendations", partial(_top_tens, train, factors), of_epoch, shape)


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
    return pd.DataFrame(rows, columns=TOP_TEN_COLUMNS)
