"""Uploading predictions: every metric, any user worked out, and why another library's number differs."""

import math
import secrets
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import pandas as pd
import streamlit as st

from pages.kit import State, choice, controls, explorer, number, prose, text, visit, waiting
from pages.topics.data import uploads
from recsys_core.data.reading import has_both_columns, read_predictions, read_truth
from recsys_core.evaluation import differences
from recsys_core.evaluation.engine import Matched
from recsys_core.evaluation.evaluate import Submission
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.messages import InputError, Level, counted
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES, Conventions, Metric
from recsys_core.practice.answers import parse
from recsys_core.worked import result

SIDES = {"truth": "Held-out ratings", "scores": "Predictions"}
EXAMPLES = [uploads.example(name) for name in ("held-out.csv", "predictions.csv", "both.csv", "qrels.txt", "run.txt")]


class Scoring(State):
    kind = "scoring"  # no topic lists it, so it stays out of links, like the files that it is for
    k: int | None = number("k", 10, 1, 10**6, empty="whole list")
    threshold: float = number("Relevant from", 4, -1e300, 1e300, 0.5)
    gain: str = choice("Gain", "linear", GAINS)
    discount: str = choice("Discount", "jarvelin", DISCOUNTS)
    ties: str = choice("Ties", "average", TIES)
    are_ratings: bool = choice("Scores are ratings", True, (True, False))


@dataclass
class Loaded:
    given: Submission | None = None
    names: str = ""
    key: str = ""  # of its jobs, which no other visitor can name


def show() -> None:
    prose.show("predictions")
    for column, (name, label) in zip(st.columns(2, gap="medium"), SIDES.items()):
        with column:
            uploads.uploader(name, label, partial(_read, name))
            if files := uploads.kept(name).files:
                with st.expander(f"Correct how {text.safe(files[0].name)} is read"):
                    uploads.switches(name, _read, scores=name == "scores")
    with text.row():
        st.button("Try the example", on_click=_use_example)
        for file in EXAMPLES:
            text.save(file.name, file.name, file.data, type="tertiary")

    loaded = visit.memory(Loaded)
    with st.container():
        if problem := uploads.kept("truth").problem or uploads.kept("scores").problem:
            earlier = " The results below are from the files loaded before." * bool(loaded.given)
            text.error(uploads.as_labelled(problem) + earlier)
        elif not loaded.given and any(uploads.kept(name).files for name in SIDES):
            st.info("Now add the other file.")
    if loaded.given:
        with text.refusals():
            _results(loaded.given, loaded.names, loaded.key)


def _use_example() -> None:
    for side, file in zip(SIDES, EXAMPLES):
        uploads.kept(side).take([file])
    visit.remount()
    _read()


def _read(new: str | None = None) -> None:
    """A `new` file with both columns replaces both files."""
    arrived = uploads.kept(new).files if new else []

    def read(truth: uploads.Upload, scores: uploads.Upload) -> Loaded | None:
        with suppress(InputError):  # which is raised again below
            if arrived and has_both_columns(arrived[0]):
                truth.take(arrived)
                scores.take(arrived)
        for upload in (truth, scores):
            if upload.files:
                upload.unpacked()
        if not (truth.files and scores.files):
            return None
        (held_out,), (predicted,) = truth.files, scores.files
        given = Submission(read_truth(held_out, truth.options), read_predictions(predicted, scores.options))
        return Loaded(given, " and ".join(dict.fromkeys([held_out.name, predicted.name])), secrets.token_hex(16))

    def use(loaded: Loaded | None) -> None:
        if loaded and (given := loaded.given):
            vars(visit.memory(Loaded)).update(vars(loaded))
            are_ratings = bool(not given.ranks_only and given.scores_look_like_ratings)
            visit.load(Scoring, **dict(Scoring(threshold=given.matched.truth.scale.threshold, are_ratings=are_ratings)))

    uploads.read_in_turn(tuple(SIDES), read, use)


def _results(given: Submission, names: str, key: str) -> None:
    st.subheader(f"Results for {text.safe(names)}", anchor=False)
    with text.row(align="bottom", key="settings"):
        controls.show(Scoring, *Scoring.model_fields)
    chosen = dict(visit.state(Scoring))
    ranks_only, rules = not chosen.pop("are_ratings"), conventions_for(given.matched.truth, **chosen)
    with st.container():
        scoring = waiting.in_one_step(lambda: given.score(METRICS.values(), rules, ranks_only))
        evaluation = waiting.result("evaluation", (key, rules, ranks_only), scoring, doing="Scoring")
    means = {metric: value for metric, value in evaluation.mean.items() if not math.isnan(value)}
    text.figures({METRICS[metric].at(rules.k): result(value) for metric, value in means.items()})
    text.notes([note for note in given.notes if note.level is Level.WARNING] + evaluation.notes)
    bullets = "\n".join(f"- {text.safe(uploads.as_labelled(note))}" for note in given.notes)
    st.expander("How the files were read").markdown(bullets)
    protocol = {"files": names} | rules.record | {"ties": rules.ties}
    with st.container(horizontal=True):
        text.download(
            "Results", "results", lambda: pd.DataFrame({"metric": means.keys(), "mean": means.values()}), protocol
        )
        text.download("Scores of each user", "scores-per-user", evaluation.per_user.reset_index, protocol)

    metric = explorer.choose("Metric to look into", {each: METRICS[each] for each in means}, "own-metric")
    with text.refusals():
        _differences(given.matched, key, rules, metric, means[metric.key])
    st.subheader("One user, worked out", anchor=False)
    users, values = given.matched.truth.users, evaluation.per_user[metric.key].to_numpy()
    explorer.explore(metric, users, values, lambda user: given.matched.worked(metric, user, rules), key[:8])


def _differences(matched: Matched, key: str, rules: Conventions, metric: Metric, ours: float) -> None:
    name, asked = metric.at(rules.k), (key, rules, metric.key)
    st.subheader("Why is my number different?", anchor=False)
    readings = waiting.result("libraries", asked, differences.by_library(matched, rules, metric))
    table = {
        "Scored by": ["RecSys Lab, as set above", *readings],
        name: [result(ours), *(result(each.value) for each in readings.values())],
        "Differs because of": ["", *("; ".join(each.because) or "nothing" for each in readings.values())],
    }
    text.table(table, f"{name} in other libraries")
    st.caption(prose.section("libraries"))

    if words := st.text_input("The number that you got", placeholder="0.8378", width=300, max_chars=40).strip():
        typed = parse(words)
        every = waiting.result("readings", (*asked, "all"), differences.every_reading(matched, rules, metric))
        fits = [each for each in every if abs(each.value - typed.value) <= typed.rounding]
        found = f"**{counted(len(fits), 'combination')} of conventions can give that.** More digits narrow it down."
        st.markdown(found if fits else prose.section("no-fit"))
        shown = fits or sorted(every, key=lambda each: abs(each.value - typed.value))[:3]
        changes = ["; ".join(each.because) or "nothing" for each in shown]
        table = {name: [f"{each.value:.6f}" for each in shown], "Changed from the settings above": changes}
        text.table(table, "Conventions that fit")
