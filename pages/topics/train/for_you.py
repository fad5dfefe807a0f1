"""The visitor rates a few items and gets a list: from EASE on all the ratings, beside the run on screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import prose, text
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.topics.train import sentences
from pages.topics.train.page import Training
from pages.topics.train.playback import Playback
from recsys_core import Ratings
from recsys_core.data.titles import with_article_first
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
from recsys_core.recommenders.xclimf.newcomer import scores_for
from recsys_core.recommenders.xclimf.training import Factors

MOST_CHOICES = 20_000
MOST_RATED = 30
ENOUGH = 5

CARTOONS, HORROR = ("1", "588", "364", "4306", "6377"), ("1258", "1997", "1982", "1347", "1407")  # in the sample
STARTS = {
    "Five cartoons": dict.fromkeys(CARTOONS, 5.0),
    "Five horror films": dict.fromkeys(HORROR, 5.0),
    "Horror, not cartoons": dict.fromkeys(HORROR[:3], 5.0) | dict.fromkeys(CARTOONS[:3], 1.0),
}


def show(run: tuple[Playback, Factors] | None) -> None:
    state = visit.state(Training)
    ratings = state.ratings()
    # By id, to outlast an edit of the ratings. Other ratings use the same ids for other items.
    given: dict[str, float] = visit.memory(dict, f"given-{state.data}-{ratings.scale}")
    index = {item: number for number, item in enumerate(ratings.items) if item in given}
    st.markdown(f"{prose.section('yours')} {sentences.likes(ratings.scale)}")
    left, right = st.columns([1, 2], gap="medium")
    with left:
        _starts(given, STARTS if state.data == "sample" else {})
        _rate(ratings, given, index)
    with right:
        if index:
            is_alike = run and run[0].setup.split.source == ratings.digest
            known = {number: given[item] for item, number in index.items()}
            _lists(ratings, known, state.is_shared, run if is_alike else None)
        else:
            st.info("Rate something, and your list appears here.")
    visit.note_perishable(Perishable.rated, is_held=bool(given))


def _lists(ratings: Ratings, given: dict[int, float], shared: bool, run: tuple[Playback, Factors] | None) -> None:
    fitting = waiting.in_one_step(lambda: EASE().fit(ratings))
    model = waiting.result("for-you", ("for-you", ratings.digest), fitting, shared, "Training EASE")
    lifted, pushed = suggest(model, ratings, given)
    if lifted:
        listed = [each.item for each in lifted]
        _lifted(ratings, lifted, len(given))
    else:
        listed = _well_liked(model, ratings, given)
    text.notes(model.notes)
    if pushed:
        st.markdown("**Pushed down most**")
        text.table(_columns(ratings, pushed, "Because you disliked"), "Pushed down most")
    if run and listed:
        _contrast(*run, given, listed)


def _lifted(ratings: Ratings, lifted: list[Suggestion], rated_count: int) -> None:
    st.markdown(f"**Your top ten**, from EASE trained on all {len(ratings):,} ratings")
    _top_ten(_columns(ratings, lifted, "Because you liked"), "EASE on all ratings")
    st.caption(f"{sentences.check_of_reasons(ratings.scale)} {prose.section('blockbusters')}")
    if len(lifted) < LIST_LENGTH:
        st.caption("The list is short, because no other item both passes this check and has a score above 0.")
    elif rated_count < ENOUGH:
        st.caption(f"Rate {ENOUGH - rated_count} more to make it more your own.")


def _well_liked(model: EASE, ratings: Ratings, given: dict[int, float]) -> list[int]:
    """Show the list for a visitor whose likes lead nowhere, or who has none. Return its items."""
    leaning = _leanings(ratings, given)
    has_likes, has_dislikes = max(leaning.values()) > 0, min(leaning.values()) < 0
    cause = "EASE finds no new item that goes with your likes." if has_likes else "You have not liked anything yet."
    unlike = unlike_dislikes(model, ratings, given) if has_dislikes else []
    found = unlike or best_liked(ratings, given)
    if not found:
        advice = "Rate more items." if has_likes else "Rate an item that you like."
        st.info(f"{cause} None of the other items is well liked, so there is no list. {advice}")
        return []
    if unlike:
        what = "So these are well-liked items that are unlike the ones you disliked."
    elif has_dislikes:
        what = "No well-liked item is clearly unlike the ones you disliked. So these are the best liked of the rest."
    else:
        what = "So these are the items that all users like best."
    items = [each.item for each in found]
    means = [f"{each.mean:.1f} from {counted(each.raters, 'user')}" for each in found]
    st.markdown(f"**Your top ten.** {cause} {what}")
    _top_ten(_described(ratings, items) | {"Mean rating": means}, "well-liked items")
    st.caption(prose.section("well-liked") + (f" {prose.section('unlike')}" if unlike else ""))
    return items


def _leanings(ratings: Ratings, given: dict[int, float]) -> dict[int, float]:
    return dict(zip(given, leanings(np.array(list(given.values())), ratings.scale).tolist()))


def _top_ten(columns: dict[str, list[str]], model: str) -> None:
    table = {"Rank": range(1, len(columns["Item"]) + 1), **columns}
    text.table(table, "Your top ten", "whole genres" if "Genres" in table else "whole")
    text.download("Your top ten", "my-top-ten", lambda: pd.DataFrame(table), {"model": model})


def _columns(ratings: Ratings, found: list[Suggestion], because: str) -> dict[str, list[str]]:
    reasons = ["; ".join(_in_words(ratings, reason) for reason in each.reasons) for each in found]
    return _described(ratings, [each.item for each in found]) | {because: reasons}


def _in_words(ratings: Ratings, reason: Reason) -> str:
    return f"{ratings.title(reason.item)}: {reason.fans:,} of its fans gave this {reason.mean:.1f} on average"


def _described(ratings: Ratings, items: list[int]) -> dict[str, list[str]]:
    genres = [", ".join(ratings.genres.get(ratings.items[item], ())) for item in items]
    return {"Item": list(map(ratings.title, items))} | ({"Genres": genres} if any(genres) else {})


def _contrast(run: Playback, factors: Factors, given: dict[int, float], listed: list[int]) -> None:
    """Show the run's own list, unchecked. It is as short as `listed`, or a small catalogue would flatter it."""
    train = run.setup.split.train
    liked = {item: given[item] for item, leaning in _leanings(train, given).items() if leaning > 0}
    if not liked:
        st.caption(f"Run {run.number} has no list for you. {prose.section('contrast')}")
        return
    scores = scores_for(train, factors.items, run.setup.objective, run.setup.settings, liked)
    if np.ptp(scores) == 0:
        st.caption(f"Run {run.number} has no list for you, because it gives every item the same score.")
        return
    best = best_unrated(scores, np.array(list(given)), len(listed)).tolist()
    shared = len(set(best) & set(listed))
    with st.expander(f"Run {run.number} for contrast: its top {len(best)} shares {shared} of these"):
        st.caption(f"This xCLiMF has seen {len(train):,} ratings. {prose.section('contrast')}")
        text.table({"Rank": range(1, len(best) + 1), **_described(train, best)}, "The run's list for you", "whole")


def _starts(given: dict[str, float], starts: Mapping[str, dict[str, float]]) -> None:
    def begin(ratings: dict[str, float]) -> None:
        given.clear()
        given.update(ratings)

    with text.row(key="cases-tastes"):
        for label, ratings in starts.items():
            st.button(label, on_click=begin, args=(ratings,))
        st.button("Clear", on_click=begin, args=({},), disabled=not given)


def _rate(ratings: Ratings, given: dict[str, float], index: dict[str, int]) -> None:
    low, high, key = float(ratings.scale.low), float(ratings.scale.high), visit.key("search", len(given))
    by_popularity = np.argsort(-ratings.item_counts, kind="stable")[:MOST_CHOICES]
    titles = pd.Series(
        {ratings.items[item]: with_article_first(ratings.title(item)) for item in by_popularity.tolist()}
    )
    titles = titles.mask(titles.duplicated(), titles + " [" + titles.index + "]")  # two items can share one
    choices = {label: item for item, label in titles.items() if item not in given}

    def add() -> None:
        if st.session_state[key] in choices:
            given[choices[st.session_state[key]]] = high

    def store(item: str, slider: str) -> None:
        if item in given:
            given[item] = st.session_state[slider]

    full = len(index) >= MOST_RATED
    search: Any = {"on_change": add, "placeholder": "Type a title", "filter_mode": "contains", "disabled": full}
    st.selectbox("Search for something to rate", choices, None, key=key, **search)
    for item, rating in [pair for pair in reversed(given.items()) if pair[0] in index]:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            label, slider = text.safe(ratings.title(index[item])), visit.key("rating", item)
            st.session_state[slider] = rating  # which a button may have changed
            st.slider(label, low, high, None, (high - low) / 10, "%g", slider, on_change=store, args=(item, slider))
            remove: Any = partial(given.pop, item, None)
            st.button(f"Remove {label}", f"remove-rating-{index[item]}", on_click=remove, icon=":material/close:")
