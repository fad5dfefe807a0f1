"""The tab "For you" of the page Training: the reader rates a few items, and your_list.py recommends others.

The reader's ratings are kept by item id, so they outlast an edit of the data, in which an item's index may change.

`given` holds those ratings. A `slot` is the name under which they are stored, and each set of data has its own.
"""

import numpy as np
import streamlit as st

from pages.kit import prose, text, title_search
from pages.kit.session import visit
from pages.topics.train.state import Training, YourRatings
from pages.topics.train.tabs import checkpoint, sentences, your_list
from recsys_core import Ratings
from recsys_core.data import Scale
from recsys_core.data.titles import with_article_first

MOST_CHOICES = 20_000  # in the search box
SMALL_CATALOGUE = 20  # with no more items than this, all are offered before anything is typed
MOST_RATED = 30
SLIDER_STEPS = 10

# The ids of some films in the MovieLens sample, and the buttons that rate them with one click.
CARTOONS = ("1", "588", "364", "4306", "6377")
HORROR = ("1258", "1997", "1982", "1347", "1407")
EXAMPLE_TASTES = {
    "Five cartoons": dict.fromkeys(CARTOONS, 5.0),
    "Five horror films": dict.fromkeys(HORROR, 5.0),
    "Horror, not cartoons": dict.fromkeys(HORROR[:3], 5.0) | dict.fromkeys(CARTOONS[:3], 1.0),
}


def show() -> None:
    """Draw the tab. If the run on the dashboard is on the same ratings, its list is shown for contrast."""
    state = visit.state(Training)
    if state.data == "matrix":  # which has too few films to recommend from
        state = state.on_data("sample")
    ratings = state.ratings()
    contrast = checkpoint.on_dashboard()
    if contrast and contrast.of.setup.split.source != ratings.digest:
        contrast = None
    slot = f"{state.data}-{ratings.scale}"  # other data uses the same ids for other items, or has another scale
    given = _given(slot)
    indices = {item: index for index, item in enumerate(ratings.items) if item in given}  # of those still in the data

    st.markdown(f"{prose.section(f'yours-{state.data}')} {sentences.likes(ratings.scale)}")
    left, right = st.columns([1, 2], gap="medium")
    with left:
        _buttons(slot, has_examples=state.data == "sample")
        _search_box(slot, ratings, is_full=len(indices) >= MOST_RATED)
        for item in reversed(given):  # the latest is next to the search box
            if item in indices:
                _rating_row(slot, item, ratings.title(indices[item]), indices[item], ratings.scale)
    with right:
        if indices:
            by_index = {index: given[item] for item, index in indices.items()}
            your_list.show(ratings, by_index, state.is_shared, contrast)
        else:
            st.info("Rate at least one item. Your recommendations will then appear here.")


# Reading and changing the reader's ratings.


def _given(slot: str) -> dict[str, float]:
    """Return the reader's ratings by item id, in the order of rating."""
    return dict(visit.state(YourRatings, slot).ratings)


def _store(slot: str, given: dict[str, float]) -> None:
    visit.put(YourRatings(ratings=tuple(given.items())), slot)


def _rate(slot: str, item: str, rating: float) -> None:
    _store(slot, _given(slot) | {item: rating})


def _remove(slot: str, item: str) -> None:
    given = _given(slot)
    given.pop(item, None)
    _store(slot, given)


# The widgets.


def _buttons(slot: str, has_examples: bool) -> None:
    """Draw the buttons that replace all of the reader's ratings."""
    with text.row(key="cases-tastes"):
        if has_examples:
            for label, example in EXAMPLE_TASTES.items():
                st.button(label, on_click=_store, args=(slot, example))
        st.button("Clear my ratings", on_click=_store, args=(slot, {}), disabled=not _given(slot))


def _search_box(slot: str, ratings: Ratings, is_full: bool) -> None:
    """Draw a search of the items that the reader has not rated. The chosen item starts with the highest rating."""
    if is_full:
        st.caption(f"You can rate at most {MOST_RATED} items. To add another item, remove one first.")
        return
    given = _given(slot)
    labels = {item: label for item, label in _labels(ratings).items() if item not in given}
    key = visit.key("search", len(given))  # a new key after each choice empties the box

    def add(item: str) -> None:
        _rate(slot, item, float(ratings.scale.high))

    shown_at_first = len(labels) if len(ratings.items) <= SMALL_CATALOGUE else title_search.MOST_SHOWN
    title_search.show("Search for an item to rate", labels, add, key, shown_at_first)


def _labels(ratings: Ratings) -> dict[str, str]:
    """Return a different label for each item, by its id. The most rated items come first."""
    most_rated = np.argsort(-ratings.item_counts, kind="stable")[:MOST_CHOICES]  # the minus puts the largest first
    labels = {}
    seen_titles = set()
    for index in most_rated.tolist():
        item = ratings.items[index]
        title = with_article_first(ratings.title(index))
        labels[item] = f"{title} [{item}]" if title in seen_titles else title
        seen_titles.add(title)
    return labels


def _rating_row(slot: str, item: str, title: str, index: int, scale: Scale) -> None:
    """Draw the slider for the reader's rating of one item, and a button that removes the rating."""
    label = text.safe(title)
    low = float(scale.low)
    high = float(scale.high)
    key = visit.key("rating", item)

    def store_rating() -> None:
        if item in _given(slot):  # it may have been removed while the slider was moving
            _rate(slot, item, st.session_state[key])

    st.session_state[key] = _given(slot)[item]  # since a button may have changed the rating
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.slider(label, low, high, step=(high - low) / SLIDER_STEPS, format="%g", key=key, on_change=store_rating)
        st.button(
            f"Remove {label}",
            key=f"remove-rating-{index}",
            on_click=_remove,
            args=(slot, item),
            icon=":material/close:",
        )
