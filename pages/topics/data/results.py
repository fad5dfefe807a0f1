"""The scores of a visitor's uploaded predictions: the mean of every metric, and one user's calculation."""

import math

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import controls, text
from pages.kit.jobs import downloads, waiting
from pages.kit.memory import estimates
from pages.kit.session import visit
from pages.kit.steps import explorer
from pages.kit.uploads import places
from pages.topics.data import other_libraries, predictions
from pages.topics.data.states import ScoringSettings
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.submission import Evaluation, Submission
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import Conventions, Metric, RankedList
from recsys_core.worked import result


def show(submission: Submission, file_names: str, job_key: str, means_area: DeltaGenerator) -> None:
    """Score the predictions and draw the results. The means and their settings go in `means_area`, and the rest here.

    `job_key` is different for each submission, so that its scores are computed once and then remembered.
    """
    with means_area:
        with text.row("medium", "bottom"):
            st.subheader(f"Results for {text.safe(file_names)}", anchor=False, width="content")
            _model_menu()
        figures_area = st.container()  # above the settings, which are drawn first so that they show during the wait
        _settings(submission)
        conventions = _chosen_conventions(submission)
        with figures_area:
            evaluation = _evaluate(submission, conventions, job_key)
            means = {key: mean for key, mean in evaluation.mean.items() if not math.isnan(mean)}
            text.figures({METRICS[key].at(conventions.k): result(mean) for key, mean in means.items()})
        text.notes(evaluation.notes)
    _downloads(evaluation, means, conventions, file_names)

    metric = explorer.choose("Metric to examine", {key: METRICS[key] for key in means}, "own-metric")
    libraries_area = st.container()  # above the user's calculation, but it needs to know which user that is
    user = _one_user(submission, evaluation, metric, conventions, job_key)
    with libraries_area, text.refusals():
        other_libraries.show(submission.matched, job_key, conventions, metric, means[metric.key], user)


def _model_menu() -> None:
    """If the file holds the predictions of several models, draw a menu of them."""
    upload = places.upload_at("scores")
    if not upload.model_question or not upload.model:
        return
    choices = upload.model_question.choices
    index = choices.index(upload.model)
    key = visit.key("several", index)

    def read_chosen_model() -> None:
        # A model is picked by options for reading the file (switches). Set them all to None, then set the new ones.
        for choice in choices:
            upload.set_switches(**dict.fromkeys(choice.switches, None))
        upload.set_switches(**choices[st.session_state[key]].switches)
        predictions.read()

    def name_of(position: int) -> str:
        return choices[position].meaning

    st.selectbox(
        "Model", range(len(choices)), index=index, format_func=name_of, key=key, on_change=read_chosen_model, width=220
    )


def _settings(submission: Submission) -> None:
    """Draw the scoring settings. The switch "Scores are predicted ratings" is left out if the file has no scores."""
    names = ["k", "threshold", "gain", "discount", "ties"]
    has_scores = submission.predictions.are_ratings is not False  # it is False if the file gives only an order
    if has_scores:
        names.append("are_ratings")
    with text.row(align="bottom", key="settings"):
        controls.show(ScoringSettings, *names)


def _chosen_conventions(submission: Submission) -> Conventions:
    settings = visit.state(ScoringSettings)
    return conventions_for(
        submission.matched.truth,
        settings.k,
        threshold=settings.threshold,
        gain=settings.gain,
        discount=settings.discount,
        ties=settings.ties,
    )


def _evaluate(submission: Submission, conventions: Conventions, job_key: str) -> Evaluation:
    """Return every user's score under every metric. A progress bar shows while they are computed."""
    are_ratings = visit.state(ScoringSettings).are_ratings
    scoring = waiting.in_one_step(lambda: submission.score(OF_USERS, conventions, are_ratings))
    memory = estimates.scoring_predictions(submission.matched)
    return waiting.result("evaluation", (job_key, conventions, are_ratings), scoring, doing="Scoring", memory=memory)


def _downloads(evaluation: Evaluation, means: dict[str, float], conventions: Conventions, file_names: str) -> None:
    """Draw buttons that download the means and each user's scores. A file is made only when its button is pressed."""

    def table_of_means() -> pd.DataFrame:
        return pd.DataFrame({"metric": means.keys(), "mean": means.values()})

    protocol = {"files": file_names} | conventions.record | {"ties": conventions.ties}
    with st.container(horizontal=True):
        text.download("Results", "results", table_of_means, protocol)
        per_user = evaluation.per_user
        downloads.table("Results for each user", "scores-per-user", per_user.reset_index, protocol, per_user.shape)


def _one_user(
    submission: Submission, evaluation: Evaluation, metric: Metric, conventions: Conventions, job_key: str
) -> int:
    """Draw the calculation for the user whom the visitor picks, and return that user's index."""

    def list_of(user: int) -> RankedList:
        return submission.matched.ranked_list(metric, user, conventions)

    st.subheader("The calculation for one user", anchor=False)
    scores = evaluation.per_user[metric.key].to_numpy()
    menu_key = job_key[:8]  # so that other files get a new menu of users
    return explorer.explore(metric, submission.matched.truth.users, scores, list_of, menu_key)
