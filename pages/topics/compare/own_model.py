"""The section "Your own model" of the page Compare.

A student downloads the split, trains a model somewhere else, and uploads its predictions. The server never takes or
runs a student's code. This module draws the section, and own_files.py keeps the files.
"""

from functools import partial

import streamlit as st

from pages.kit import files, prose, text
from pages.kit.jobs import downloads
from pages.kit.memory import estimates
from pages.kit.session import visit
from pages.kit.trained_models import picture
from pages.kit.trained_models.experiment import Experiment
from pages.kit.uploads import corrections, read_problems, switches, understood
from pages.topics.compare import handout
from pages.topics.compare.own_files import PredictionFile, PredictionFiles, ReadOutcome, split_label
from recsys_core import limits
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.evaluation.scoreboard import Scoreboard
from recsys_core.messages import Level
from recsys_core.metrics.base import Metric
from recsys_core.reading.files.archive import File
from recsys_core.splits import Split
from recsys_core.worked.export import to_csv


def _own_files() -> PredictionFiles:
    return visit.memory(PredictionFiles)


def show_download_and_upload(split: Split, held_out: HeldOut, is_sample: bool) -> None:
    """Draw the button that downloads the split, and the box for predictions."""
    receive = partial(_own_files().receive, split)

    def add_example() -> None:
        receive([File(handout.EXAMPLE_NAME, to_csv(handout.example_predictions(held_out)))])

    st.header("Your own model", anchor=False)
    prose.show("own")
    left, right = st.columns([2, 3], gap="medium", vertical_alignment="bottom")
    with left:
        make_archive = partial(handout.archive, split, held_out, prose.section("handout"), is_sample)
        archive_name = f"split-{split.method}-seed-{split.seed}.zip"
        memory = estimates.download(handout.MOST_COLUMNS * max(len(split.train), len(split.test)))
        downloads.file("Download this split", archive_name, make_archive, memory, mime="application/zip")
        st.button("Try an example file", on_click=add_example, help=prose.section("example"))
    with right:
        files.uploader("compared", text.safe(f"Predictions for {split_label(split)}"), receive, several=True)


def add_to(experiment: Experiment) -> list[str]:
    """Add the files of the experiment's split to it, and return their names.

    A file that could not be read, or for which there was no room, is not added. Its problem is drawn instead.
    """
    own_files = _own_files()
    area = st.empty()  # first for a progress bar, and then for the problems
    own_files.read_unread(experiment, area.progress)
    added_names = []
    with area.container(gap="xsmall"):
        for name in own_files.over_limit:
            text.error(f"{name} was not added: the limit is {limits.COMPARED_FILES} files. Remove a file first.")
        for file in own_files.of_split(experiment.split):
            if file.outcome and file.outcome.entry:
                experiment.add(file.name, file.outcome.entry, file.job_key, slot=f"{file.job_key}/rows")
                added_names.append(file.name)
            else:
                _show_problem(file)
    return added_names


def _show_problem(file: PredictionFile) -> None:
    """Draw the question about a file or its refusal, and the panel "Change how it is read"."""
    problem = file.upload.problem
    if problem is None:
        return
    own_files = _own_files()
    caption = "" if problem.question else f"{text.safe(file.name)} was not added. {prose.section('columns')}"
    answer = partial(own_files.answer, file)
    dismiss = partial(own_files.remove, file)
    read_problems.show(problem, file.job_key, answer, dismiss, caption)
    switches.panel(file.upload, file.job_key, "score", partial(own_files.set_switches, file), [], file.name)


def show_results(split: Split, board: Scoreboard, metric: Metric) -> None:
    """Draw each file's result with a button that removes the file, and how the file was understood."""
    own_files = _own_files()
    for file in own_files.files:
        if file.is_refused:
            continue
        name = text.safe(file.name)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, width="content"):
            st.markdown(f"**{name}**: {text.safe(_result_in_words(file, split, board, metric))}")
            key = f"remove-{file.job_key}"
            st.button(f"Remove {name}", key, on_click=own_files.remove, args=(file,), icon=":material/close:")
        if file.belongs_to(split) and file.outcome:
            _show_details(file, file.outcome, split, board)


def _result_in_words(file: PredictionFile, split: Split, board: Scoreboard, metric: Metric) -> str:
    """Return the file's score with its interval and its difference from the best model, or why it has no score."""
    if not file.belongs_to(split):
        return f"This file is not shown. It was added for another split ({file.split_label}), with another test set."
    standing = board.standings.get(metric.key)
    if not standing or file.name not in standing.estimates:
        return f"This model has no {metric.label}. The section All the metrics has its other results."
    score = standing.printed[file.name]
    if shortage := board.shortage(metric.key):
        return f"Its {shortage.metric_name} is {score}. {shortage.finding}"
    interval = standing.printed_interval(file.name)
    result = f"Its {metric.at(board.conventions.k)} is {score}, with a 95% confidence interval of {interval}."
    if file.name == standing.best:
        return f"{result} Result: {picture.gap(standing, file.name)}."
    return f"{result} Difference from {standing.best}: {picture.gap(standing, file.name)}."


def _show_details(file: PredictionFile, outcome: ReadOutcome, split: Split, board: Scoreboard) -> None:
    """Draw how a file was understood and scored, and the controls that correct how it is read."""
    row = board.rows[file.name]
    scoring_notes = [note for note in row.notes if note not in outcome.reading_notes]
    text.notes([note for note in scoring_notes if note.level is Level.WARNING])

    lines = dict(outcome.lines)
    lines["Scale"] = f"{split.test.scale}. An item with no test rating is not relevant"
    lines["Relevant"] = understood.what_is_relevant(split.test, board.conventions.threshold)
    if "mae" in row.scores:
        lines["Errors"] = "MAE and RMSE use predictions that are clipped to the scale, as for every model"
    understood.show(lines, file.name)
    text.caption(" ".join(note for note in scoring_notes if note.level is Level.INFO))

    set_switches = partial(_own_files().set_switches, file)
    corrections.show(file.upload, file.job_key, set_switches)
    switches.panel(file.upload, file.job_key, "score", set_switches, outcome.reading_notes, file.name)
