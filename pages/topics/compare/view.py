"""The comparison of recommenders: its picture, its table, and the way down to one user's list."""

from functools import partial
from pathlib import Path

import streamlit as st

import recsys_core
from pages.kit import controls, live, prose, text
from pages.kit.session import visit
from pages.kit.steps import explorer
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment
from pages.topics.compare import moves, own, ready, tables
from pages.topics.compare.page import Protocol
from recsys_core import InputError
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric
from recsys_core.recommenders import registry


def draw() -> None:
    """No fragment holds the wait, since a fragment's rerun would queue behind it instead of ending it."""
    state, metric = visit.state(Protocol), METRICS[visit.state(Protocol).metric]
    with st.container(key="experiment"):
        top, side = st.container(gap="xsmall"), st.container(gap="xsmall")
    with side:
        names = "metric", "data", *state.split_fields, "candidates", "k", "threshold", "gain", "discount"
        controls.row(Protocol, *names, key="settings-protocol")
    headline, progress = top.empty(), top.container()
    if state.is_ready_made:
        with top:
            ready.show(state.threshold)
        if not ready.loaded().parts:
            return
    try:
        parts = state.make_split()
    except InputError as problem:
        with headline:
            text.error(problem)
        return

    table = st.empty()
    with progress:
        experiment = Experiment("compared", parts, state.conventions(parts), state.is_shared)
    own.offer(parts, experiment.held, state.data == "sample")
    added, by_candidates, by_split, one_user = (st.container() for _ in range(4))
    live.show("models", _models)

    def show() -> Scoreboard:
        board = experiment.board(state.candidates)
        with headline.container(gap="xsmall"):
            _picture(experiment, board, metric, yours)
        if board.rows:
            with table.container():
                tables.show(experiment, board)
        return board

    with added:
        yours, results = own.enter(experiment), st.empty()
    if yours:
        results.caption("Your results come when the other models are in.")
    experiment.run(show)
    board = show()
    with results.container(gap="xsmall"):
        own.report(parts, board, metric)
    if metric.key in board.standings:
        with by_candidates:
            moves.with_candidates(experiment, metric, yours)
        with one_user:
            key = f"{parts.name}-{parts.source}-{parts.seed}"
            live.show("one-user", partial(_one_user, board, metric, key, yours))
        with by_split:
            moves.with_split(experiment, state, metric, yours)


def _picture(experiment: Experiment, board: Scoreboard, metric: Metric, yours: list[str]) -> None:
    name, standing = metric.at(board.conventions.k), board.standings.get(metric.key)
    if experiment.awaited:
        total = len(registry.KEYS)
        sentence = f"{total - len(experiment.awaited)} of {total} models are in. The verdict waits for all."
    else:
        sentence = (
            standing.verdict(name) if standing else f"{name} is undefined for every user here. Choose another metric."
        )
    st.html(picture.headline(sentence) + picture.standing(standing, name, yours, experiment.awaited))
    lower = f" Only the models that predict ratings have an {name}." * metric.lower_is_better
    text.caption(
        f"{board.protocol(experiment.split)} {experiment.split.explained} Gaps are taken before rounding.{lower}"
    )
    warnings = [note for note in board.grading_notes if note.level is Level.WARNING]
    on_models = [note for model in board.rows if model not in yours for note in board.notes_on(model)]
    text.notes(experiment.left_out + experiment.split.notes + experiment.held.notes + warnings + on_models)


def _one_user(board: Scoreboard, metric: Metric, key: str, yours: list[str]) -> None:
    st.header("One user, worked out", anchor=False)
    models = list(board.standings[metric.key].estimates)
    wanted = visit.memory(list, "worked-model")  # outlasts a change in who is listed, or in their order
    chosen = next(model for model in (*wanted, *reversed(yours), *models) if model in models)
    model = st.selectbox("Model", models, models.index(chosen), key=f"compared-model-{hash(tuple(models))}", width=300)
    if model != chosen:
        wanted[:] = [model]
    values = board.rows[model].scores[metric.key].per_user
    explorer.explore(metric, board.users, values, lambda user: board.ranked_list(metric, model, user), key)


def _models() -> None:
    st.header("The recommenders", anchor=False)
    prose.show("models")
    if not visit.is_presenting():
        descriptions = [registry.spec(key).description for key in registry.KEYS]
        text.table({"Model": list(registry.LABELS.values()), "Its score for an item": descriptions}, "The recommenders")
    key = st.selectbox(
        "Read the code of",
        registry.KEYS,
        None,
        registry.label,
        placeholder="Choose a model",
        filter_mode=None,
        width=300,
    )
    if key:
        _model_code(key)


def _model_code(key: str) -> None:
    """Show a model's plain version, and say where the fast one is if there is one."""
    spec = registry.spec(key)
    if spec.fast_file:
        project_folder = Path(recsys_core.__file__).parents[1]
        fast_file = Path(spec.fast_file).relative_to(project_folder).as_posix()
        st.markdown(
            "This is the plain version, which reads like the equations. A faster version with the same results does "
            f"the work. It is in `{fast_file}`. If it takes a shortcut on large data, the text below says so."
        )
    st.code(Path(spec.plain_file).read_text(encoding="utf-8"), "python")
