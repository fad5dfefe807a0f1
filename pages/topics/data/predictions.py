"""Uploading predictions: every metric, and any user worked out."""

import math
import secrets
from dataclasses import dataclass, replace
from functools import partial

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import controls, prose, text
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.state import BrowserState, choice, number
from pages.kit.steps import explorer
from pages.kit.uploads import asking, places, switches, understood
from pages.kit.uploads.places import Upload
from pages.topics.data import others
from pages.topics.data.example_files import example
from recsys_core import InputError, Ratings
from recsys_core.data import Predictions, Scale
from recsys_core.evaluation.libraries import conventions_for
from recsys_core.evaluation.submission import Submission
from recsys_core.messages import Note
from recsys_core.metrics import METRICS, OF_USERS
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.layouts.roles import has_ratings_and_predictions
from recsys_core.reading.predictions import predictions_in
from recsys_core.reading.predictions.matching import check_two_columns
from recsys_core.reading.questions import problem_of
from recsys_core.reading.ratings import ratings_in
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


class Scoring(BrowserState):
    kind = "scoring"  # it stays out of links, like the files that it is for
    k: int | None = number("k", 10, 1, 10**6, empty="whole list")
    threshold: float = number("Relevant from", 4, -1e300, 1e300, 0.5)
    gain: str = choice("Gain", "linear", GAINS)
    discount: str = choice("Discount", "jarvelin", DISCOUNTS)
    ties: str = choice("Ties", "average", TIES)
    are_ratings: bool = choice("Scores are ratings", True, (True, False))


@dataclass
class Loaded:
    given: Submission | None = None
    truth: Ratings | None = None  # each side is here as soon as it has been read
    scores: Predictions | None = None
    names: str = ""
    key: str = ""  # of its jobs, which no other visitor can name
    scale: Scale | None = None  # of the last results, as is the next
    usual_ties: str = "average"


def show() -> None:
    prose.show("predictions")
    for column, (name, (label, _)) in zip(st.columns(2, gap="medium"), SIDES.items()):
        with column:
            places.uploader(name, label, partial(_read, name))
            _in_place(name)
    with text.row():
        st.button("Try the example", on_click=_use_example, args=("held-out.csv", "predictions.csv"))
        st.menu_button("Other kinds", list(EXAMPLES), key="kind-of-predictions", on_click=_use_other_example)

    loaded, filled = visit.memory(Loaded), [name for name in SIDES if places.kept(name).files]
    is_refused = any(places.kept(name).problem for name in SIDES)
    with st.container(key="outcome-predictions", gap="small"):
        earlier = "The results below are from the files before." if loaded.given else ""
        asking.about_places(tuple(SIDES), _read, earlier, after=_read)
        if len(filled) == 1 and not is_refused:
            st.info("Now add the other file.")
        top = st.container(gap="small")
    if not is_refused:
        _understood(loaded)
    with st.container(gap="xsmall"):
        for name in filled:
            label, noun = SIDES[name]
            change = places.changer(name, _read)
            switches.folded(
                places.kept(name), name, noun, change, _notes(loaded, name), f"the table of {label.lower()}"
            )
    with st.container(), text.refusals():
        if loaded.given:
            _results(loaded.given, loaded.names, loaded.key, st.container() if is_refused else top)
    places.reveal("outcome-predictions")


def _notes(loaded: Loaded, name: str) -> list[Note]:
    side = loaded.truth if name == "truth" else loaded.scores
    return side.notes if side else []


def _understood(loaded: Loaded) -> None:
    truth, scores = loaded.truth, loaded.scores
    lines = {}
    if truth:
        threshold = visit.state(Scoring).threshold if loaded.given else None
        lines["truth"] = understood.of_ratings(truth, places.kept("truth").seen, threshold)
    if scores:
        lines["scores"] = understood.of_predictions(scores, places.kept("scores").seen, truth.titles if truth else {})
    for column, (name, (label, _)) in zip(st.columns(2, gap="medium"), SIDES.items()):
        if name in lines:
            with column:
                st.markdown(f"**How the {label.lower()} were understood**")
                understood.show(lines[name], f"the {label.lower()}")
                understood.corrections(places.kept(name), name, places.changer(name, _read))


def _in_place(name: str) -> None:
    """The uploader forgets its file, so the page says which is there."""
    if (upload := places.kept(name)).files:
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
    upload, left = places.kept(name), places.kept(other)
    was_lent, goes_too = upload.is_lent, left.is_lent and left.files == upload.files
    for each in (upload, left) if goes_too else (upload,):
        each.good = None
        each.take([])
    _read(None if was_lent or left.is_lent else other)


def _use_example(*names: str) -> None:
    for side, name in zip(SIDES, names):
        places.put(side, [example(name)], is_example=True)
    _read()


def _use_other_example() -> None:
    _use_example(*EXAMPLES[st.session_state["kind-of-predictions"]])


def _read(new: str | None = None) -> None:
    """A `new` file with both columns fills the other place too, unless the visitor has put a file there."""

    def lend(reading: Reading, upload: Upload, other: Upload) -> None:
        is_free = other.is_lent or other.is_example or not other.files
        if is_free and has_ratings_and_predictions(reading.table):
            other.take(upload.files, is_lent=True)

    def read(truth: Upload, scores: Upload) -> Loaded:
        found, readings = Loaded(), {}
        for name in ("scores", "truth") if new == "scores" else ("truth", "scores"):
            upload, other = (truth, scores) if name == "truth" else (scores, truth)
            if not upload.files:
                continue
            with upload.reading(SIDES[name][0].lower()) as readings[name]:
                if name == new:
                    lend(readings[name], upload, other)
                if name == "truth":
                    found.truth = places.settled(ratings_in(readings[name]))
                else:
                    found.scores = predictions_in(readings[name])
        if found.truth and found.scores:
            found.names = " and ".join(dict.fromkeys([truth.label, scores.label]))
            try:
                if truth.files == scores.files:
                    check_two_columns(readings["truth"], readings["scores"])
                found.given = Submission(found.truth, found.scores)
            except InputError as error:
                problem = replace(problem_of(error), file=found.names)
                (truth if new == "truth" and not problem.question else scores).problem = problem
                raise
            found.scores, found.key = found.given.predictions, secrets.token_hex(16)
        return found

    places.read_in_turn(tuple(SIDES), read, _use)


def _use(loaded: Loaded) -> None:
    """The conventions stay as the visitor has set them, so that two models are scored alike."""
    kept, now = visit.memory(Loaded), visit.state(Scoring)
    kept.given, kept.names, kept.key = loaded.given, loaded.names, loaded.key
    kept.truth, kept.scores = loaded.truth, loaded.scores
    if given := loaded.given:
        scale = given.matched.truth.scale
        threshold = now.threshold if scale == kept.scale else scale.threshold
        ties = given.usual_ties if now.ties == kept.usual_ties else now.ties
        kept.scale, kept.usual_ties = scale, given.usual_ties
        visit.edit(Scoring, threshold=float(threshold), ties=ties, are_ratings=given.are_ratings)


def _results(given: Submission, names: str, key: str, top: DeltaGenerator) -> None:
    with top:
        with text.row("medium", "bottom"):
            st.subheader(f"Results for {text.safe(names)}", anchor=False, width="content")
            asking.other_models(places.kept("scores"), places.changer("scores", _read))
        chosen = dict(visit.state(Scoring))
        are_ratings, has_scores = chosen.pop("are_ratings"), given.predictions.are_ratings is not False
        figures = st.container()
        with text.row(align="bottom", key="settings"):
            controls.show(Scoring, *(Scoring.model_fields if has_scores else chosen))
        conventions = conventions_for(given.matched.truth, **chosen)
        with figures:
            scoring = waiting.in_one_step(lambda: given.score(OF_USERS, conventions, are_ratings))
            evaluation = waiting.result("evaluation", (key, conventions, are_ratings), scoring, doing="Scoring")
            means = {metric: value for metric, value in evaluation.mean.items() if not math.isnan(value)}
            text.figures({METRICS[metric].at(conventions.k): result(value) for metric, value in means.items()})
        text.notes(evaluation.notes)
    protocol = {"files": names} | conventions.record | {"ties": conventions.ties}
    with st.container(horizontal=True):
        text.download(
            "Results", "results", lambda: pd.DataFrame({"metric": means.keys(), "mean": means.values()}), protocol
        )
        text.download("Scores of each user", "scores-per-user", evaluation.per_user.reset_index, protocol)

    metric = explorer.choose("Metric to look into", {each: METRICS[each] for each in means}, "own-metric")
    differences = st.container()
    st.subheader("One user, worked out", anchor=False)
    users, values = given.matched.truth.users, evaluation.per_user[metric.key].to_numpy()
    user = explorer.explore(
        metric, users, values, lambda user: given.matched.ranked_list(metric, user, conventions), key[:8]
    )
    with differences, text.refusals():
        others.show(given.matched, key, conventions, metric, means[metric.key], user)
