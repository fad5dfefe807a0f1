"""Draws the page Compare: the settings, a picture of who wins, and then each section below them.

Training takes a while. So `draw` first lays out an empty area for each section, and fills the areas as results come.
"""

import html
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import controls, live, prose, text
from pages.kit.memory.budget import MemoryRefusal
from pages.kit.session import selection, visit
from pages.kit.session.view import Selection
from pages.kit.steps import explorer
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment
from pages.topics.compare import built_in_models, other_protocols, own_model, tables, uploaded_split
from pages.topics.compare.page import CompareSettings
from recsys_core import InputError
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.evaluation.standing import MetricVerdict
from recsys_core.evaluation.too_few.shortage import Shortage
from recsys_core.messages import Level, Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Metric, Needs, RankedList
from recsys_core.recommenders import registry
from recsys_core.splits import Split
from recsys_core.worked import Worked

CHOSEN_MODEL = "compared-model"  # the name under which the choice in the menu "Model" is remembered


def draw() -> None:
    """Draw the settings, and run the experiment if there is a split to run it on."""
    settings = visit.state(CompareSettings)
    with st.container(key="experiment"):
        with st.container(key="first-move", gap="xsmall"):
            if not visit.is_presenting():
                st.container(key="first-move-words").markdown(prose.section("first-move"))
            controls.show(CompareSettings, "metric")
        main_area = st.container(key="results", gap="xsmall")
        with st.container(key="protocol", gap="xsmall"):
            _protocol_settings(settings)
    picture_area = main_area.empty()
    progress_area = main_area.container()

    if settings.uses_uploaded_split:
        with main_area:
            uploaded_split.show(settings.threshold)
        if not uploaded_split.file_contents().split:
            return
    try:
        with progress_area:
            split = settings.make_split()
    except InputError as problem:
        _show_problem(problem, picture_area)
        return
    if settings.data == "sample" and not visit.is_presenting():  # what they say to look for is true of the sample
        main_area.container(key="things-to-try").markdown(prose.section("things-to-try"), anchors=False)
    try:
        _run_experiment(settings, split, picture_area, progress_area)
    except MemoryRefusal as refusal:
        _show_problem(refusal, picture_area)


def _show_problem(problem: InputError, area: DeltaGenerator) -> None:
    with area.container():
        text.error(problem)
        if isinstance(problem, MemoryRefusal):
            st.button("Try again")  # any click runs the page again


def _protocol_settings(settings: CompareSettings) -> None:
    """Draw the settings that the lesson asks the reader to change, and fold the others."""
    split_menu = [name for name in settings.split_fields if name == "split"]  # an uploaded split has no such menu
    split_details = [name for name in settings.split_fields if name != "split"]
    controls.show(CompareSettings, "candidates", *split_menu, "data")
    with st.expander("More settings"):
        controls.row(CompareSettings, *split_details, "k", "threshold", "gain", "discount", key="settings-protocol")


def _run_experiment(
    settings: CompareSettings, split: Split, picture_area: DeltaGenerator, progress_area: DeltaGenerator
) -> None:
    """Train and score the models, and draw every section that depends on them.

    The training is outside `live.show` on purpose. Here, changing a setting stops the training at once. Inside
    `live.show`, the change would have to wait until the training had ended.
    """
    metric = METRICS[settings.metric]
    prose.show("why-rmse", "why-baselines", "why-significance")
    tables_area = st.expander("All the metrics: tables and downloads").empty()
    with progress_area:
        experiment = Experiment("compared", split, settings.conventions(split), settings.is_shared)
    own_model.show_download_and_upload(split, experiment.held, is_sample=settings.data == "sample")
    own_files_area = st.container()
    candidates_area = st.container()
    other_split_area = st.container()
    one_user_area = st.container()
    live.show("models", built_in_models.show_code)

    with own_files_area:
        own_names = own_model.add_to(experiment)
        own_results_area = st.empty()
    if own_names:
        own_results_area.caption("Your results will appear when the other models have finished.")

    def show_scores(board: Scoreboard) -> None:
        with picture_area.container(gap="xsmall"):
            _picture(experiment, board, metric, own_names)
        if board.rows:
            with tables_area.container():
                tables.show(experiment, board)

    experiment.run(meanwhile=lambda: show_scores(experiment.board(settings.candidates)))
    board = experiment.board(settings.candidates)
    show_scores(board)
    with own_results_area.container(gap="xsmall"):
        own_model.show_results(split, board, metric)
    if metric.key not in board.standings:
        return
    with candidates_area:
        other_protocols.show_other_candidates(experiment, metric, own_names)
    with one_user_area:
        live.show("one-user", partial(_one_user, split, board, metric, own_names))
    with other_split_area:  # last, since it may train every model again
        other_protocols.show_other_split(experiment, settings, metric, own_names)


def _picture(experiment: Experiment, board: Scoreboard, metric: Metric, own_names: list[str]) -> None:
    """Draw the verdict, a bar for each model, and the notes. `own_names` are those of the visitor's own files."""
    metric_name = metric.at(board.conventions.k)
    standing = board.standings.get(metric.key)
    shortage = board.shortage(metric.key)
    if experiment.awaited:  # the models that are still training
        total = len(registry.KEYS)
        finished = total - len(experiment.awaited)
        verdict = MetricVerdict(
            f"Models finished: {finished} of {total}.", "The verdict appears when all have finished."
        )
    elif shortage:
        verdict = MetricVerdict(shortage.finding)
    elif standing:
        verdict = standing.verdict(metric_name)
    else:
        verdict = MetricVerdict(f"{metric_name} is undefined for every user here.", "Choose another metric.")
    st.html(picture.headline(verdict.finding, verdict.reason))

    notes = _notes(experiment, board, own_names, has_shortage=shortage is not None)
    text.notes([note for note in notes if note.level is Level.WARNING])  # above the bars, where they are seen
    if not shortage:
        about = {} if visit.is_presenting() else built_in_models.about_each()
        st.html(picture.standing(standing, metric_name, own_names, experiment.awaited, about))
    elif not experiment.awaited:  # a model that is still to come may yet differ from the others
        st.html(_in_place_of_bars(shortage, board))
    if metric.needs is Needs.RATINGS:
        comparison = tables.rmse_against_ndcg(board) if metric.key == "rmse" and not experiment.awaited else ""
        st.markdown(f"Only the models that predict ratings have an {metric_name}. {comparison}")
    caption = text.safe(f"{board.protocol(experiment.split)} {experiment.split.explained}")
    if standing and not shortage:
        caption = f"{prose.section('bars')} {caption}"
    st.caption(caption)
    text.notes([note for note in notes if note.level is Level.INFO])


def _notes(experiment: Experiment, board: Scoreboard, own_names: list[str], has_shortage: bool) -> list[Note]:
    """Return the notes on the split, on the scoring and on the built-in models."""
    notes = experiment.left_out + experiment.split.notes + experiment.held.notes
    notes += [note for note in board.grading_notes if note.level is Level.WARNING]
    for model, row in board.rows.items():
        if has_shortage:  # its cause has said the same, in numbers
            notes = [note for note in notes if note not in row.candidate_warnings]
        if model not in own_names:  # the notes on the visitor's files stand beside those files
            notes += board.notes_on(model)
    return notes


def _in_place_of_bars(shortage: Shortage, board: Scoreboard) -> str:
    """Return HTML that says why the data are too few, and what the reader can do."""
    ways_out = [html.escape(shortage.advice)]
    if telling := [key for key, standing in board.standings.items() if standing.has_significant_gap]:
        names = board.metric_names(telling)
        ways_out.append(html.escape(f"Choose another metric. Some differences are significant on {names}."))
    ways_out.append(prose.section("by-hand"))
    items = "".join(f"<li>{way_out}</li>" for way_out in ways_out)
    return f'<div class="too-few"><p>{html.escape(shortage.cause)}</p><p>What you can do:</p><ul>{items}</ul></div>'


def _one_user(split: Split, board: Scoreboard, metric: Metric, own_names: list[str]) -> None:
    """Draw the metric's calculation for the model and the user that the reader picks."""
    st.header("The calculation for one user", anchor=False)
    model = _model_menu(list(board.standings[metric.key].estimates), own_names)
    if metric.needs is not Needs.RATINGS:
        prose.show("scores-as-predictions")

    def list_of(user: int) -> RankedList | Worked[None]:
        return board.ranked_list(metric, model, user)

    scores = board.rows[model].scores[metric.key].per_user
    menu_key = f"{split.name}-{split.source}-{split.seed}"  # so that another split gets a new menu of users
    explorer.explore(metric, board.users, scores, list_of, menu_key)


def _model_menu(models: list[str], own_names: list[str]) -> str:
    """Draw a menu of the models, and return the chosen one. `models` has the best first.

    Until the reader chooses, the menu shows their newest file, or the best model if they have no file.
    """
    remembered = visit.state(Selection, slot=CHOSEN_MODEL).option
    if remembered in models:
        start = models.index(remembered)
    else:
        own_models = [name for name in own_names if name in models]
        start = models.index(own_models[-1]) if own_models else 0
    menu_key = visit.key(CHOSEN_MODEL, hash(tuple(models)))  # a change of the models gives a new menu, at `start`

    def store() -> None:
        selection.choose(CHOSEN_MODEL, st.session_state[menu_key])

    return st.selectbox("Model", models, start, key=menu_key, on_change=store, width=text.MENU_WIDTH)
