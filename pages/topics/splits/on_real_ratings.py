"""The larger part of the lesson on splits: the same models, evaluated with a random and a temporal split.

It has nothing to edit beyond its settings, so it is a picture and not a Lesson.
"""

from dataclasses import replace

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import finished
from pages.topics.splits.page import SPLITS_BY_TIME, SplitsOnRatings
from recsys_core import InputError
from recsys_core.evaluation.standing import Standing
from recsys_core.messages import counted
from recsys_core.splits import times_of
from recsys_core.worked import format_distinctly

MODELS = ("popularity", "ease", "item-knn")


def draw() -> None:
    """Train the models on both splits, and draw their NDCG side by side."""
    settings = visit.state(SplitsOnRatings)
    times_of(settings.ratings(), "choose the sample")  # refuses ratings without times, before anything is trained
    at_random = finished(settings, MODELS)
    by_time = finished(settings, MODELS, replace(settings.plan, method=settings.by_time), like=at_random)

    metric = f"NDCG@{at_random.conventions.k}"
    standings = {}  # by the heading of their column
    for label, experiment in (("Random", at_random), (SPLITS_BY_TIME[settings.by_time], by_time)):
        scoreboard = experiment.board("unseen")
        if "ndcg" not in scoreboard.standings:
            raise InputError(
                f"{metric} is undefined for every user with this split. Try another seed, or other ratings."
            )
        if shortage := scoreboard.shortage("ndcg"):
            st.info(f"**{label}.** {text.safe(str(shortage))}")
            return
        test_ratings = counted(len(experiment.split.test), "test rating")
        heading = f"{label}: {test_ratings}, {counted(len(scoreboard.users), 'user')} evaluated"
        standings[heading] = scoreboard.standings["ndcg"]

    headline = picture.headline(_change_of_best_model(metric, *standings.values()))
    st.html(headline + picture.moves("Each model under the two splits", standings, ()))
    bars = f"Each bar shows a model's {metric}, with its 95% confidence interval. {picture.LEGEND}"
    text.caption(f"{bars} The next sentences describe the temporal split. {by_time.protocol}")
    notes_without_repeats = list(dict.fromkeys(at_random.notes + by_time.notes))
    text.notes(notes_without_repeats)
    settings.conclude(f"real-{settings.by_time}")


def _change_of_best_model(metric: str, at_random: Standing, by_time: Standing) -> str:
    """Return a sentence on how the result of the random split's best model changes with the temporal split."""
    model = at_random.best
    before = at_random.estimates[model].mean
    after = by_time.estimates[model].mean
    # Three decimals, as beside the bars, or more if the two would look equal.
    printed = format_distinctly({"before": before, "after": after}, 3)
    sentence = (
        f"{model} has an {metric} of {printed['before']} with the random split, "
        f"and {printed['after']} with the temporal split"
    )
    percent_change = round(100 * (after / before - 1)) if before else 0
    if percent_change < 0:
        return f"{sentence}, which is {-percent_change}% lower."
    if percent_change > 0:
        return f"{sentence}, which is {percent_change}% higher."
    return f"{sentence}."
