"""Uploading predictions: every metric, any user worked out, and why another library's number differs."""

import math
import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.components import prose, server, text, uploads, users
from pages.components.users import LABELS
from recsys_core import InputError
from recsys_core.errors import counted
from recsys_core.evaluation import differences
from recsys_core.evaluation.evaluate import Evaluation, recipe_for, score
from recsys_core.evaluation.matching import Matched
from recsys_core.evaluation.recipes import Recipe
from recsys_core.examples.files import BOTH, HELD_OUT, PREDICTIONS, QRELS, RUN
from recsys_core.metrics.conventions import DISCOUNTS, GAINS, TIES
from recsys_core.practice.answers import parse
from recsys_core.reading.predictions import has_both_columns, read_predictions, read_truth
from recsys_core.worked.printing import result

SIDES = {"truth": "Held-out ratings", "scores": "Predictions"}


@dataclass
class Loaded:
    matched: Matched
    names: str
    key: str = field(default_factory=secrets.token_hex)  # of its jobs, which no other visitor can name
    latest: tuple[tuple[Recipe, bool], Evaluation] | None = None


def show() -> None:
    prose.show("predictions")
    for column, (name, label) in zip(st.columns(2, gap="medium"), SIDES.items()):
        with column:
            uploads.uploader(name, label, partial(_read_new, name))
            if files := uploads.kept(name).files:
                with st.expander(f"Correct how {text.safe(files[0].name)} is read"):
                    uploads.switches(name, _read, scores=name == "scores")
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.button("Try the example", on_click=_use_example)
        for file in (HELD_OUT, PREDICTIONS, BOTH, QRELS, RUN):
            st.download_button(
                file.name, file.data, file.name, on_click="ignore", type="tertiary", icon=":material/download:"
            )

    loaded: Loaded | None = st.session_state.get("predictions")
    with st.container():
        if problem := uploads.kept("truth").problem or uploads.kept("scores").problem:
            text.error(
                uploads.as_labelled(problem) + " The results below are from the files loaded before." * bool(loaded)
            )
        elif not loaded and any(uploads.kept(name).files for name in SIDES):
            st.info("Now add the other file.")
    if loaded:
        try:
            _results(loaded)
        except InputError as refusal:
            text.error(refusal)


def _use_example() -> None:
    uploads.kept("truth").take([HELD_OUT])
    uploads.kept("scores").take([PREDICTIONS])
    _read()


def _read_new(name: str) -> None:
    """A file with both columns replaces both files."""
    files = uploads.kept(name).files
    with suppress(InputError):  # _read reports it
        if has_both_columns(files[0]):
            for side in SIDES:
                uploads.kept(side).take(files)
    _read()


def _read() -> None:
    truth, scores = map(uploads.kept, SIDES)
    truth.problem = scores.problem = ""
    try:
        for upload in (truth, scores):
            if upload.files:
                upload.unpacked()
        if truth.files and scores.files:
            (held_out,), (predicted,) = truth.files, scores.files
            matched = Matched(read_truth(held_out, truth.options), read_predictions(predicted, scores.options))
            st.session_state["predictions"] = Loaded(
                matched, " and ".join(dict.fromkeys([held_out.name, predicted.name]))
            )
    except InputError as problem:
        truth.problem = str(problem)


def _results(loaded: Loaded) -> None:
    matched = loaded.matched
    st.subheader(f"Results for {text.safe(loaded.names)}", anchor=False)
    choices = recipe, ranks_only = _conventions(loaded)
    if not loaded.latest or loaded.latest[0] != choices:
        loaded.latest = choices, score(matched, recipe, None, ranks_only)
    evaluation = loaded.latest[1]
    means = {metric: value for metric, value in evaluation.mean.items() if not math.isnan(value)}
    with st.container(horizontal=True, gap="medium"):
        for metric, value in means.items():
            st.metric(users.name(metric, recipe.k), result(value), width="content")
    text.notes(evaluation.notes[len(matched.notes) :])
    with st.expander("How the files were read"):
        st.markdown("\n".join(f"- {text.safe(uploads.as_labelled(note))}" for note in matched.notes))
    with st.container(horizontal=True):
        text.download("Results", "results", lambda: pd.DataFrame({"metric": means.keys(), "mean": means.values()}))
        text.download("Scores of each user", "scores-per-user", evaluation.per_user.reset_index)

    offered = [metric for metric in LABELS if metric in means]
    metric = st.selectbox("Metric to look into", offered, format_func=LABELS.__getitem__, width=300)
    _differences(loaded, recipe, metric, means[metric])
    st.subheader("One user, worked out", anchor=False)
    values = evaluation.per_user[metric].to_numpy()
    users.explore(
        metric, matched.truth.users, values, lambda user: matched.worked(metric, user, recipe), loaded.key[:8]
    )


def _conventions(loaded: Loaded) -> tuple[Recipe, bool]:
    matched = loaded.matched
    usual = recipe_for(matched.truth, 10)

    def kept(name: str) -> dict[str, Any]:
        return {"key": f"{name}-{loaded.key[:8]}", "persist_state": "session"}

    with st.container(horizontal=True, gap="xsmall", vertical_alignment="bottom", key="settings"):
        st.session_state.setdefault(kept("k")["key"], 10)
        recipe = replace(
            usual,
            k=st.number_input("k", 1, 10**6, None, placeholder="whole list", **kept("k")),
            threshold=st.number_input(
                "Relevant from", value=float(usual.threshold), step=0.5, format="%g", **kept("threshold")
            ),
            gain=st.selectbox("Gain", GAINS, **kept("gain")),
            discount=st.selectbox("Discount", DISCOUNTS, **kept("discount")),
            ties=st.selectbox("Ties", TIES, **kept("ties")),
        )
        only_ranks = matched.ranks_only or not matched.scores_look_like_ratings
        return recipe, not st.toggle("Scores are ratings", not only_ranks, **kept("ratings"))


def _differences(loaded: Loaded, recipe: Recipe, metric: str, ours: float) -> None:
    matched, name, workshop = loaded.matched, users.name(metric, recipe.k), server.workshop()
    st.subheader("Why is my number different?", anchor=False)
    key = loaded.key, recipe, metric
    readings = server.finish(workshop.job((*key, "libraries"), differences.by_library(matched, recipe, metric), 0))
    table = {
        "Scored by": ["RecSys Lab, as set above", *readings],
        name: [result(ours), *(result(each.value) for each in readings.values())],
        "Differs because of": ["", *("; ".join(each.because) or "nothing" for each in readings.values())],
    }
    text.table(table, f"{name} in other libraries")
    st.caption(prose.section("libraries"))

    if words := st.text_input("The number that you got", placeholder="0.8378", width=300, max_chars=40).strip():
        try:
            typed = parse(words)
        except InputError as problem:
            text.error(problem)
            return
        every = server.finish(workshop.job((*key, "all"), differences.every_reading(matched, recipe, metric), 0))
        fits = [each for each in every if abs(each.value - typed.value) <= typed.rounding]
        if fits:
            st.markdown(
                f"**{counted(len(fits), 'combination')} of conventions can give that.** More digits narrow it down."
            )
        else:
            st.markdown("**No combination gives that.** These come closest. Check k, the threshold and your data.")
        shown = fits or sorted(every, key=lambda each: abs(each.value - typed.value))[:3]
        changes = ["; ".join(each.because) or "nothing" for each in shown]
        text.table(
            {name: [f"{each.value:.6f}" for each in shown], "Changed from the settings above": changes},
            "Conventions that fit",
        )
