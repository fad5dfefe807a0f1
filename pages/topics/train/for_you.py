"""The visitor rates a few items and gets a list: from EASE on all the ratings, beside the run on screen."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pages.kit import address, prose, text, visit, waiting
from pages.kit.session.visit import Perishable
from pages.topics.train.page import Training
from pages.topics.train.playback import Playback
from recsys_core import Ratings
from recsys_core.arrays import Ints
from recsys_core.data.titles import spoken
from recsys_core.recommenders.base import best_unrated
from recsys_core.recommenders.ease import EASE
from recsys_core.recommenders.newcomer import NEUTRAL, Suggestion, leanings, suggest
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
    given: dict[str, float] = visit.memory(dict, f"given-{ratings.scale}")  # by id, to outlast a change of ratings
    index = {item: number for number, item in enumerate(ratings.items) if item in given}
    prose.show("yours")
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
    (visit.current().perishable.add if given else visit.current().perishable.discard)(Perishable.rated)
    address.write()


def _lists(ratings: Ratings, given: dict[int, float], shared: bool, run: tuple[Playback, Factors] | None) -> None:
    fitting = waiting.in_one_step(lambda: EASE().fit(ratings))
    model = waiting.result("for-you", ("for-you", ratings.digest), fitting, shared, "Training EASE")
    rated, leaning = np.array(list(given)), leanings(given, ratings.scale)
    lifted, pushed = suggest(model, ratings, given)
    if lifted:
        st.markdown(f"**Your top ten**, from EASE trained on all {len(ratings):,} ratings")
        table = {"Rank": range(1, len(lifted) + 1), **_columns(ratings, lifted, "Because you liked")}
        text.table(table, "Your top ten", "whole" + " genres" * ("Genres" in table))
        if len(lifted) < 10:
            st.caption("Your likes speak for no other item.")
        elif len(given) < ENOUGH:
            st.caption(f"Rate {ENOUGH - len(given)} more to make it more your own.")
        text.download("Your top ten", "my-top-ten", lambda: pd.DataFrame(table), {"model": "EASE on all ratings"})
    elif (leaning > 0).any():
        st.info("Your likes speak for no item that you have not rated. Rate something else that you like.")
    else:
        middle = ratings.scale.low + NEUTRAL / 5 * (ratings.scale.high - ratings.scale.low)
        st.info(f"You have not liked anything, so there is nothing to recommend from. Rate something above {middle:g}.")
    text.notes(model.notes)
    if pushed:
        st.markdown("**Pushed down most**")
        text.table(_columns(ratings, pushed, "Because you disliked"), "Pushed down most")
    if run and lifted:
        _contrast(*run, {item: given[item] for item in rated[leaning > 0].tolist()}, rated, lifted)


def _columns(ratings: Ratings, found: list[Suggestion], because: str) -> dict[str, list[str]]:
    reasons = ["; ".join(map(ratings.title, each.reasons)) for each in found]
    return _described(ratings, [each.item for each in found]) | {because: reasons}


def _described(ratings: Ratings, items: list[int]) -> dict[str, list[str]]:
    genres = [", ".join(ratings.genres.get(ratings.items[item], ())) for item in items]
    return {"Item": list(map(ratings.title, items))} | ({"Genres": genres} if any(genres) else {})


def _contrast(run: Playback, factors: Factors, liked: dict[int, float], rated: Ints, lifted: list[Suggestion]) -> None:
    train = run.setup.split.train
    scores = scores_for(train, factors.items, run.setup.objective, run.setup.settings, liked)
    best = best_unrated(scores, rated, 10).tolist()
    shared = len(set(best) & {each.item for each in lifted})
    with st.expander(f"Run {run.number} for contrast: it shares {shared} of these"):
        st.caption(f"This xCLiMF has seen {len(train):,} ratings. {prose.section('contrast')}")
        text.table({"Rank": range(1, len(best) + 1), **_described(train, best)}, "The run's top ten for you", "whole")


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
    titles = pd.Series({ratings.items[item]: spoken(ratings.title(item)) for item in by_popularity.tolist()})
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
