"""The same models under a random split and under one by time."""

from dataclasses import replace

import streamlit as st

from pages.kit import text, visit
from pages.kit.trained_models import experiment, picture
from pages.topics.splits.page import BY_TIME, Real
from recsys_core import InputError
from recsys_core.splits import times_of
from recsys_core.worked import told_apart

MODELS = "popularity", "ease", "item-knn"


def draw() -> None:
    state = visit.state(Real)
    times_of(state.ratings(), "choose the sample")  # refuses before anything is trained
    at_random = experiment.finished(state, MODELS)
    by_time = experiment.finished(state, MODELS, replace(state.plan, method=state.by_time), like=at_random)
    name, columns = f"NDCG@{at_random.conventions.k}", {}
    for label, each in (("At random", at_random), (BY_TIME[state.by_time], by_time)):
        board = each.board("unseen")
        if "ndcg" not in board.standings:
            raise InputError(f"{name} is undefined for every user here. Try another seed, or other ratings.")
        heading = f"{label}: {len(each.split.test):,} hidden, {len(board.users):,} users scored"
        columns[heading] = board.standings["ndcg"]
    first, second = columns.values()
    before, after = (each.estimates[first.best].mean for each in (first, second))
    percent = round(100 * (after / before - 1)) if before else 0
    change = f": {abs(percent)}% {'less' if percent < 0 else 'more'}" if percent else ""
    was, now = told_apart({"before": before, "after": after}, 3).values()
    headline = picture.headline(f"{first.best} has an {name} of {was} at random, and {now} by time{change}.")
    st.html(headline + picture.moves("Each model under the two splits", columns, ()))
    text.caption(f"{name} with its 95% interval. {picture.LEGEND} {by_time.protocol}")
    text.notes(list(dict.fromkeys(at_random.notes + by_time.notes)))
    state.conclude(f"real-{state.by_time}")
