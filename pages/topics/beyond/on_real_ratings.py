"""The larger part of the lesson on what accuracy misses.

It shows the long tail of real ratings, and where each model's lists fall on it. trade_off.py then re-ranks one model.

The items are put in three "bands": the head (the few most rated), the middle, and the tail (the many rarely rated).
"""

from collections.abc import Mapping

import numpy as np
import streamlit as st

from pages.kit import charts, prose, text
from pages.kit.charts import Chart
from pages.kit.session import visit
from pages.kit.trained_models.experiment import finished
from pages.topics.beyond import trade_off
from pages.topics.beyond.page import BeyondOnRatings
from recsys_core import Ratings
from recsys_core.arrays import Floats
from recsys_core.experiments.beyond import reranking
from recsys_core.recommenders import registry
from recsys_core.worked import percent

MODELS = ("popularity", "ease", "item-knn", "factorization", "random")
POINTS_PER_BAND = 60
TRAINING_RATINGS = "Training ratings"  # the label of the bar that the models are compared with


def draw() -> None:
    """Train the models, draw the two charts, and then the sliders that re-rank one model's lists."""
    settings = visit.state(BeyondOnRatings)
    experiment = finished(settings, MODELS)
    train = experiment.split.train
    rows = experiment.model_rows()
    # For the ratings and for each model: the fractions that are in the head, the middle and the tail.
    shares = {TRAINING_RATINGS: reranking.band_shares(train, train.item_index)}
    for key in MODELS:
        if key in rows:
            # The array has a row for each user, with their unseen items, best first. Keep the first k columns.
            top_k = rows[key].entry.output.items["unseen"][:, : experiment.conventions.k]
            shares[registry.label(key)] = reranking.band_shares(train, top_k)

    left, right = st.columns(2, gap="medium")
    with left:
        charts.show(_long_tail(train, share_in_head=shares[TRAINING_RATINGS][0]))
    with right:
        charts.show(_where_lists_fall(train, shares))
    text.caption(experiment.protocol)
    text.notes(experiment.notes)

    st.subheader("Re-ranking for diversity and novelty", anchor=False)
    prose.show("rerank")
    if not train.genres:
        st.info(prose.section("no-genres"))
    trade_off.show(experiment, settings.is_shared)
    settings.conclude("real-reading")


def _bands(train: Ratings) -> dict[str, tuple[int, int]]:
    """Return the head, the middle and the tail, by name. Each is a range of the items, most rated first."""
    item_count = len(train.items)
    head_end, middle_end = reranking.band_ends(train)
    return {
        f"Head: the top {percent(head_end / item_count)}": (0, head_end),
        f"Middle: the next {percent((middle_end - head_end) / item_count)}": (head_end, middle_end),
        "Long tail: the rest": (middle_end, item_count),
    }


def _long_tail(train: Ratings, share_in_head: float) -> Chart:
    """Return how many ratings each item has, most rated first, with a colour for each band."""
    counts = np.sort(train.item_counts)[::-1]
    areas = []
    for style, (name, (start, end)) in enumerate(_bands(train).items()):
        # Draw only some of the items. `geomspace` spaces them like 1, 2, 4, 8, as the curve is steepest at the start.
        spaced = np.geomspace(start + 1, max(end, start + 1), POINTS_PER_BAND)
        places = np.unique(spaced.astype(int).clip(max=len(counts)))  # whole numbers from 1, with no repeats
        areas.append(charts.line(name, places.tolist(), counts[places - 1].tolist(), style, fill="tozeroy"))
    head_size, _ = reranking.band_ends(train)
    finding = (
        f"The head contains {head_size:,} of the {len(counts):,} items. "
        f"It has {percent(share_in_head)} of the training ratings."
    )
    return Chart("tail", areas, finding, "Items, most rated first", "Number of ratings")


def _where_lists_fall(train: Ratings, shares: Mapping[str, Floats]) -> Chart:
    """Return a bar for the ratings and one for each model, divided among the three bands."""
    bars = []
    for index, band in enumerate(_bands(train)):
        in_band = [by_band[index] for by_band in shares.values()]
        bars.append(charts.bars(band, in_band, list(shares), style=index, orientation="h"))
    model = trade_off.MODEL_LABEL
    in_head, _, in_tail = shares[model]
    return Chart(
        "bands",
        bars,
        f"{model} takes {percent(in_head)} of its recommendations from the head, "
        f"and {percent(in_tail)} from the long tail.",
        x=charts.axis("Percentage from the head, the middle and the long tail", tickformat=".0%"),
        y=charts.axis("", autorange="reversed"),
        layout={"barmode": "stack", "showlegend": False},
    )
