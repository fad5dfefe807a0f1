"""The reader's own top ten, on the tab "For you" of the page Training.

The list comes from EASE, a simple linear model that is trained on all the ratings. Each item is shown with the likes
that led to it. For contrast, the reader can also see what the run on the dashboard would recommend.

Throughout, `given` holds the reader's ratings by the item's index.
"""

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import prose, text
from pages.kit.jobs import waiting
from pages.kit.memory import estimates
from pages.topics.train.tabs import sentences
from pages.topics.train.tabs.checkpoint import Checkpoint
from recsys_core import Ratings
from recsys_core.messages import counted
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.ease import EASE
from recsys_core.recommenders.newcomer import (
    LIST_LENGTH,
    Reason,
    Suggestion,
    best_liked,
    leanings,
    suggest,
    unlike_dislikes,
)
from recsys_core.training.newcomer import scores_for

ENOUGH_RATINGS = 5  # a reader with fewer is asked to rate more

TextColumns = dict[str, list[str]]  # a table's cells, by heading


def show(ratings: Ratings, given: dict[int, float], shared: bool, checkpoint: Checkpoint | None) -> None:
    """Show the reader's top ten, and the items that their dislikes push down.

    If the ratings are `shared` among visitors, as the sample is, one trained EASE serves them all.
    """
    training = waiting.in_one_step(lambda: EASE().fit(ratings))
    memory = estimates.training_model(ratings, "ease")
    model = waiting.result("for-you", ("for-you", ratings.digest), training, shared, "Training EASE", memory=memory)
    lifted, pushed_down = suggest(model, ratings, given)
    if lifted:
        listed = _show_suggestions(ratings, lifted, rated_count=len(given))
    else:
        listed = _show_well_liked(model, ratings, given)
    text.notes(model.notes)
    if pushed_down:
        st.markdown("**Items whose scores your dislikes lowered most**")
        text.table(_with_reasons(ratings, pushed_down, "Because you disliked"), "Items with lowered scores")
    if checkpoint and listed:
        _show_contrast(checkpoint, given, listed)


def _show_suggestions(ratings: Ratings, suggestions: list[Suggestion], rated_count: int) -> list[int]:
    """Show the list that the reader's likes lead to. Return its items."""
    st.markdown(f"**Your top ten** comes from EASE, which was trained on all {len(ratings):,} ratings.")
    _show_top_ten(_with_reasons(ratings, suggestions, "Because you liked"), "EASE on all ratings")
    st.caption(f"{sentences.check_of_reasons(ratings.scale)} {prose.section('blockbusters')}")
    if len(suggestions) < LIST_LENGTH:
        st.caption("The list is short, because no other item both passes this check and has a score above 0.")
    elif rated_count < ENOUGH_RATINGS:
        st.caption(f"Rate {counted(ENOUGH_RATINGS - rated_count, 'more item')} to get a more personal list.")
    return [suggestion.item for suggestion in suggestions]


def _show_well_liked(model: EASE, ratings: Ratings, given: dict[int, float]) -> list[int]:
    """Show items that most users like, and return them. This is for a reader whose own likes suggest nothing.

    If the reader has dislikes, items that are unlike those are preferred.
    """
    leaning_by_item = _leanings(ratings, given)
    has_likes = max(leaning_by_item.values()) > 0
    has_dislikes = min(leaning_by_item.values()) < 0
    cause = "You have not liked anything yet."
    if has_likes:
        cause = "EASE finds no new item that is related to the items that you like."
    unlike_disliked = unlike_dislikes(model, ratings, given) if has_dislikes else []
    well_liked = unlike_disliked or best_liked(ratings, given)
    if not well_liked:
        advice = "Rate more items." if has_likes else "Rate an item that you like."
        st.info(f"{cause} None of the other items is well liked, so there is no list. {advice}")
        return []

    caption = prose.section("well-liked")
    if unlike_disliked:
        effect = "So the list has well-liked items that are different from the items that you disliked."
        caption += f" {prose.section('unlike')}"
    elif has_dislikes:
        effect = (
            "No well-liked item is clearly different from the items that you disliked. "
            "So the list has the best-liked items that you have not rated."
        )
    else:
        effect = "So the list has the items that other users like best."
    items = [entry.item for entry in well_liked]
    means = [f"{entry.mean:.1f} from {counted(entry.raters, 'user')}" for entry in well_liked]
    st.markdown(f"**Your top ten.** {cause} {effect}")
    _show_top_ten(_titles_and_genres(ratings, items) | {"Mean rating": means}, "well-liked items")
    st.caption(caption)
    return items


def _show_contrast(checkpoint: Checkpoint, given: dict[int, float], listed: list[int]) -> None:
    """Show what the run on the dashboard recommends to the reader, and how much of it is also in `listed`.

    Its list is as short as `listed`. In a small catalogue, a longer list would share many items by chance.
    """
    run_name = checkpoint.name
    setup = checkpoint.of.setup
    train = setup.split.train
    liked = {item: given[item] for item, leaning in _leanings(train, given).items() if leaning > 0}
    if not liked:
        st.caption(f"{run_name} has no list for you. {prose.section('contrast')}")
        return
    scores = scores_for(train, checkpoint.factors().items, setup.objective, setup.settings, liked)
    if scores.min() == scores.max():
        st.caption(f"{run_name} has no list for you, because it gives every item the same score.")
        return

    best = best_unrated(scores, np.array(list(given)), len(listed)).tolist()
    in_both = set(best) & set(listed)
    with st.expander(f"Compare with {run_name}: its top {len(best)} has {len(in_both)} of these items"):
        st.caption(f"This model was trained on {len(train):,} ratings. {prose.section('contrast')}")
        table = {"Rank": range(1, len(best) + 1), **_titles_and_genres(train, best)}
        text.table(table, "The run's list for you", css_class="whole")


def _leanings(ratings: Ratings, given: dict[int, float]) -> dict[int, float]:
    """Return how the reader leans on each item that they rated: above 0 for a like, and below 0 for a dislike."""
    values = leanings(np.array(list(given.values())), ratings.scale)
    return dict(zip(given, values.tolist()))


# The tables.


def _show_top_ten(columns: TextColumns, model_name: str) -> None:
    """Show the columns with their ranks, and a button that downloads them."""
    table = {"Rank": range(1, len(columns["Item"]) + 1), **columns}
    text.table(table, "Your top ten", css_class="whole genres" if "Genres" in table else "whole")
    text.download("Your top ten", "my-top-ten", lambda: pd.DataFrame(table), {"model": model_name})


def _titles_and_genres(ratings: Ratings, items: list[int]) -> TextColumns:
    """Return a column of titles, and one of genres if any of the items has a genre."""
    columns = {"Item": [ratings.title(item) for item in items]}
    genres = [", ".join(ratings.genres.get(ratings.items[item], ())) for item in items]
    if any(genres):
        columns["Genres"] = genres
    return columns


def _with_reasons(ratings: Ratings, suggestions: list[Suggestion], heading: str) -> TextColumns:
    """Return the titles and genres of the suggestions, and their reasons under this heading."""
    columns = _titles_and_genres(ratings, [suggestion.item for suggestion in suggestions])
    columns[heading] = []
    for suggestion in suggestions:
        columns[heading].append("; ".join(_in_words(ratings, reason) for reason in suggestion.reasons))
    return columns


def _in_words(ratings: Ratings, reason: Reason) -> str:
    return f"{ratings.title(reason.item)}: {reason.fans:,} of its fans gave this item {reason.mean:.1f} on average"
