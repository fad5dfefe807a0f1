"""What the page Your data shows of the visitor's ratings: their size, how they were understood, and two charts."""

import numpy as np
import streamlit as st

from pages.kit import charts, text
from pages.kit.session import visit
from pages.kit.uploads import corrections, places, understood
from pages.kit.uploads.upload import Upload
from pages.topics.data.ratings import ONWARD, read_again, remove_titles
from recsys_core import Ratings
from recsys_core.data.times import time_as_date
from recsys_core.messages import counted
from recsys_core.worked import column, exact

RATINGS_SHOWN = 4
MOST_BARS = 30  # with more different ratings than this, the histogram groups them into bins
BINS = 20
POINTS_ON_CURVE = 300
CHART_HEIGHT = 240


def show(ratings: Ratings) -> None:
    """Draw the summary of the ratings in use, with the buttons that correct them or take them to another page."""
    upload = places.upload_at("ratings")
    source = upload.last_good or Upload()  # the ratings came from this one, even if a later file was refused
    st.subheader(f"Ratings in use: {text.safe(source.label)}", anchor=False)
    text.figures(_figures(ratings))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        understood.show(understood.of_ratings(ratings, source.preview), source.name)
    with right:
        _first_ratings(ratings)
    if ratings.values.max() < ratings.scale.threshold:
        cause = f"No rating is {ratings.scale.threshold:g} or more, so no item is relevant."
        text.warning(f"{cause} Check the rating scale, and change it below if it is wrong.")
    if not upload.problem:
        corrections.show(upload, "ratings", places.switch_setter("ratings", read_again))
    _buttons()


def _figures(ratings: Ratings) -> dict[str, str]:
    """Return the numbers that describe the ratings, as text, by their labels."""
    user_count = len(ratings.users)
    item_count = len(ratings.items)
    percent_rated = 100 * len(ratings) / (user_count * item_count)
    figures = {
        "Ratings": f"{len(ratings):,}",
        "Users": f"{user_count:,}",
        "Items": f"{item_count:,}",
        "Density (cells with a rating)": f"{percent_rated:.3g}%",
    }
    if ratings.genres:
        figures["Items with genres"] = f"{len(ratings.genres):,}"
    if ratings.times is not None and not np.isnan(ratings.times).all():
        first_date = time_as_date(float(np.nanmin(ratings.times)))
        last_date = time_as_date(float(np.nanmax(ratings.times)))
        figures["Times of the ratings"] = f"{first_date} to {last_date}"
    return figures


def _first_ratings(ratings: Ratings) -> None:
    """Draw a table of the first few ratings, so that the visitor can check them."""
    columns = {
        "User": [ratings.users[user] for user in ratings.user_index[:RATINGS_SHOWN]],
        "Item": [ratings.title(item) for item in ratings.item_index[:RATINGS_SHOWN]],
        "Rating": column([exact(value) for value in ratings.values[:RATINGS_SHOWN].tolist()]),
    }
    text.table(columns, "The first ratings")


def _buttons() -> None:
    """Draw a button for each page that can use the ratings, and one that removes the file of titles."""
    with text.row():
        for label, topic in ONWARD.items():
            if st.button(label, icon=":material/arrow_forward:"):
                settings_kind = topic.states[0]  # each of these pages lists its settings first
                visit.edit(settings_kind, data="own")
                st.switch_page(topic.script)
        titles = places.upload_at("titles")
        if titles.files:
            label = f"Stop using {text.safe(titles.name)}"
            st.button(label, on_click=remove_titles, icon=":material/close:", type="tertiary")


def show_charts(ratings: Ratings) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        charts.show(_histogram(ratings))
    with right:
        charts.show(_long_tail(ratings))


def _histogram(ratings: Ratings) -> charts.Chart:
    """Return a chart of how often each rating was given."""
    levels, counts = np.unique(ratings.values, return_counts=True)
    commonest = levels[counts.argmax()]
    finding = f"The most common rating is {commonest:g} ({counts.max() / len(ratings):.0%} of all ratings)."
    if len(levels) > MOST_BARS:
        counts, edges = np.histogram(ratings.values, BINS)
        levels = (edges[1:] + edges[:-1]) / 2  # the middle of each bin
    bars = charts.bars("Ratings", levels.tolist(), counts.tolist())
    return charts.Chart("ratings", [bars], finding, "Rating", "Number of ratings", CHART_HEIGHT)


def _long_tail(ratings: Ratings) -> charts.Chart:
    """Return a chart of how many ratings each item has, from the most rated item to the least."""
    counts = np.sort(ratings.item_counts)[::-1]
    top_count = max(1, len(counts) // 10)  # a tenth of the items
    share = counts[:top_count].sum() / len(ratings)
    top_items = "most-rated item has" if top_count == 1 else f"{top_count:,} most-rated items have"
    finding = f"Out of {counted(len(counts), 'item')}, the {top_items} {share:.0%} of all ratings."
    # Draw only some of the items. `geomspace` spaces them like 1, 2, 4, 8, as the curve falls fastest at the start.
    ranks = np.unique(np.geomspace(1, len(counts), POINTS_ON_CURVE).round().astype(int))
    curve = charts.line("Ratings", ranks.tolist(), counts[ranks - 1].tolist(), fill="tozeroy")
    return charts.Chart(
        "tail", [curve], finding, "Items, from most rated to least rated", "Number of ratings", CHART_HEIGHT
    )
