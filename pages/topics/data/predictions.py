"""Uploading predictions: every metric, and any user worked out."""

import math
import secrets
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import State, choice, controls, explorer, number, prose, text, visit, waiting
from pages.kit.files import Problem
from pages.topics.data import others, switches, uploads
from pages.topics.data.uploads import Upload
from recsys_core import InputError, Ratings
from recsys_core.data import Predictions, Scale
from recsys_core.data.reading.layouts.roles import has_both
from recsys_core.evaluation.evaluate import Submission
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.messages import Level
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES
from recsys_core.worked import result

SIDES = {"truth": ("Held-out ratings", "rating"), "scores": ("Predictions", "score")}
EXAMPLES = {
    "Ratings and scores in one file": ("both.csv", "both.csv"),
    "Ranks": ("held-out.csv", "ranks.csv"),
    "A list for each user, as on Kaggle": ("held-out.csv", "lists.csv"),
    "A matrix of scores": ("held-out.csv", "score-matrix.csv"),
    "Two models in one file": ("held-out.csv", "two-models.csv"),
    "TREC's qrels and run": ("qrels.txt", "run.txt"),
    "JSON, as ranx writes it": ("qrels.json", "run.json"),
}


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
    scale: Scale | None = None  # of the last results, as is the next
    usual_ties: str = "average"


def show() -> None:
    prose.show("predictions")
    for column, (name, (label, _)) in zip(st.columns(2, gap="medium"), SIDES.items()):
        with column:
            uploads.uploader(name, label, partial(_read, name))
            _in_place(name)
    with text.row():
        st.button("Try the example", on_click=_use_example, args=("held-out.csv", "predictions.csv"))
        st.menu_button("Other kinds", list(EXAMPLES), key="kind-of-predictions", on_click=_use_other_example)

    loaded, filled = visit.memory(Loaded), [name for name in SIDES if uploads.kept(name).files]
    is_refused = any(uploads.kept(name).problem for name in SIDES)
    outcome, panels = st.container(key="outcome-predictions", gap="small"), st.container(gap="xsmall")
    with outcome:
        still = "The results below are from the files before." if loaded.given else ""
        switches.problems(tuple(SIDES), _read, still, after=_read)
        if len(filled) == 1 and not is_refused:
            st.info("Now add the other file.")
    with panels:
        for name in filled:
            upload, (label, noun) = uploads.kept(name), SIDES[name]
            is_open = bool(upload.problem) or upload.is_corrected
            with st.expander(f"Correct how the {label.lower()} are read", is_open):
                switches.show(name, noun, _read)
    with st.container(), text.refusals():
        if loaded.given:
            _results(loaded.given, loaded.names, loaded.key, st.container() if is_refused else outcome)
    switches.reveal("outcome-predictions")


def _in_place(name: str) -> None:
    """The uploader forgets its file, so the page says which is there."""
    if (upload := uploads.kept(name)).files:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if upload.is_example:
                text.save(upload.name, upload.name, upload.files[0].data, type="tertiary", key=f"example-{name}")
            else:
                both = ", which has both columns" if upload.is_lent else ""
                st.markdown(f"**{text.safe(upload.label)}**{both}", width="content")
            label = f"Remove the {SIDES[name][0].lower()}"
            st.button(label, f"remove-{name}", on_click=_remove, args=(name,), icon=":material/close:", type="tertiary")


def _remove(name: str) -> None:
    """If the other file has both columns, it then serves for both."""
    other = next(each for each in SIDES if each != name)
    upload, left = uploads.kept(name), uploads.kept(other)
    was_lent, goes_too = upload.is_lent, left.is_lent and left.files == upload.files
    for each in (upload, left) if goes_too else (upload,):
        each.good = None
        each.take([])
    _read(None if was_lent or left.is_lent else other)


def _use_example(*names: str) -> None:
    for side, name in zip(SIDES, names):
        uploads.put(side, [uploads.example(name)], is_example=True)
    _read()


def _use_other_example() -> None:
    _use_example(*EXAMPLES[st.session_state["kind-of-predictions"]])


def _read(new: str | None = None) -> None:
    """A `new` file with both columns fills the other place too, unless the visitor has put a file there."""

    def one(upload: Upload, name: str, other: Upload) -> Any:
        if not upload.files:
            return None
        with upload.reading(SIDES[name][0].lower()) as reading:
            if name == new and (other.is_lent or other.is_example or not other.files) and has_both(reading.table):
                other.take(upload.files, is_lent=True)
            return Ratings.read(reading) if name == "truth" else Predictions.read(reading)

    def read(truth: Upload, scores: Upload) -> Loaded:
        listed = one(scores, "scores", truth) if new == "scores" else None
        held_out = one(truth, "truth", scores)
        listed = listed or one(scores, "scores", truth)
        if not (held_out and listed):
            return Loaded()
        names = " and ".join(dict.fromkeys([truth.label, scores.label]))
        try:
            given = Submission(held_out, listed)
        except InputError as problem:
            (truth if new == "truth" else scores).problem = Problem(f"{names}: {problem}")
            raise
        return Loaded(given, names, secrets.token_hex(16))

    uploads.read_in_turn(tuple(SIDES), read, _use)


def _use(loaded: Loaded) -> None:
    """The conventions stay as the visitor has set them, so that two models are scored alike."""
    kept, now = visit.memory(Loaded), visit.state(Scoring)
    kept.given, kept.names, kept.key = loaded.given, loaded.names, loaded.key
    if given := loaded.given:
        scale, are_ratings = given.matched.truth.scale, not given.ranks_only and given.scores_look_like_ratings
        threshold = now.threshold if scale == kept.scale else scale.threshold
        ties = given.usual_ties if now.ties == kept.usual_ties else now.ties
        kept.scale, kept.usual_ties = scale, given.usual_ties
        visit.load(Scoring, threshold=float(threshold), ties=ties, are_ratings=are_ratings)


def _results(given: Submission, names: str, key: str, top: DeltaGenerator) -> None:
    with top:
        with text.row("medium", "bottom"):
            st.subheader(f"Results for {text.safe(names)}", anchor=False, width="content")
            switches.models("scores", _read)
        chosen = dict(visit.state(Scoring))
        ranks_only = not chosen.pop("are_ratings") or given.ranks_only
        figures = st.container()
        with text.row(align="bottom", key="settings"):
            controls.show(Scoring, *list(Scoring.model_fields)[: -1 if given.ranks_only else None])
        rules = conventions_for(given.matched.truth, **chosen)
        with figures:
            scoring = waiting.in_one_step(lambda: given.score(METRICS.values(), rules, ranks_only))
            evaluation = waiting.result("evaluation", (key, rules, ranks_only), scoring, doing="Scoring")
            means = {metric: value for metric, value in evaluation.mean.items() if not math.isnan(value)}
            text.figures({METRICS[metric].at(rules.k): result(value) for metric, value in means.items()})
        text.notes([switches.labelled(note) for note in given.notes if note.level is Level.WARNING] + evaluation.notes)
    bullets = "\n".join(f"- {text.safe(switches.labelled(note))}" for note in given.notes)
    st.expander("How the files were read").markdown(bullets)
    protocol = {"files": names} | rules.record | {"ties": rules.ties}
    with st.container(horizontal=True):
        text.download(
            "Results", "results", lambda: pd.DataFrame({"metric": means.keys(), "mean": means.values()}), protocol
        )
        text.download("Scores of each user", "scores-per-user", evaluation.per_user.reset_index, protocol)

    metric = explorer.choose("Metric to look into", {each: METRICS[each] for each in means}, "own-metric")
    differences = st.container()
    st.subheader("One user, worked out", anchor=False)
    users, values = given.matched.truth.users, evaluation.per_user[metric.key].to_numpy()
    user = explorer.explore(metric, users, values, lambda user: given.matched.listing(metric, user, rules), key[:8])
    with differences, text.refusals():
        others.show(given.matched, key, rules, metric, means[metric.key], user)
