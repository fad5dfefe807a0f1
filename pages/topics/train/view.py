"""Draws the page Training: the settings, the buttons, the progress of the run, and then its recommendations.

The functions here are given the `setup` that Train would use. It is None if the settings cannot be used.
"""

from contextlib import suppress
from functools import partial

import streamlit as st

from pages.kit import controls, live, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.kit.table import editor
from pages.topics.train import cases, curves, legend, playback, recommendations, sentences
from pages.topics.train.page import MATRIX, TUNING_FIELDS, Training
from pages.topics.train.playback import Playback
from pages.topics.train.run_setup import setup_for
from recsys_core import InputError
from recsys_core.data import Scale
from recsys_core.recommenders.xclimf.settings import DIVERGED, STALLED
from recsys_core.recommenders.xclimf.training import Setup
from recsys_core.splits import FEW_HELD_OUT


def draw() -> None:
    state = visit.state(Training)
    setup = None
    problem = ""
    try:
        setup = setup_for(state)
    except InputError as error:
        problem = str(error)

    main, side = st.columns([3, 1], gap="medium")
    with side, st.container(gap="xsmall"):
        _settings(state, setup)
    with main, st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            if state.data == "matrix":
                _matrix()
            if problem:
                text.error(problem)
            _run_buttons(setup)
            _case_buttons()
        _progress(setup)

    resting = _resting_run()
    with st.container():
        if resting and resting.run:
            text.notes(resting.setup.split.train.scale.notes() + resting.run.notes)
    recommendations.show(resting)


def _resting_run() -> Playback | None:
    """Return the current run, if it has an epoch to show and has ended or is paused."""
    current = playback.current()
    if current is None or current.is_moving:
        return None
    return current if current.epochs else None


# The settings and the buttons.


def _settings(state: Training, setup: Setup | None) -> None:
    controls.show(Training, "data", "objective")
    if state.objective == "original":
        controls.show(Training, "pair_term")
    controls.row(Training, *TUNING_FIELDS, *state.split_fields, key="settings-training")
    if setup:
        text.caption(f"Train will use: {legend.describe(setup)}.")


def _matrix() -> None:
    """Draw the small matrix for the reader to edit. It is folded away once there are curves to watch."""
    with st.expander("The matrix: ratings from 0 to 5, empty if not rated", expanded=not playback.runs()):
        table = editor.matrix(Training, "matrix", "The ratings to train on", Scale(), "User", css_class="matrix")
        restore = partial(visit.edit, Training, matrix=MATRIX)
        tools = parts.tools({(Training, "matrix")}, restore, reset_label="Restore the matrix")
        mount.show("matrix", [table, tools])


def _run_buttons(setup: Setup | None) -> None:
    current = playback.current()
    unfinished = current if current and not current.status else None  # a run has a status only once it has ended
    with text.row():
        st.button("Train", type="primary", on_click=_train, disabled=not setup)
        # Pause and Resume must be two buttons, with no key in common. A click during a timed redraw arrives twice.
        # If one button did both, the second click would undo the first.
        if unfinished is None:
            st.button("Pause", disabled=True)
        elif unfinished.is_playing:
            st.button("Pause", on_click=unfinished.set_playing, args=(False,))
        else:
            st.button("Resume", on_click=unfinished.set_playing, args=(True,))
        st.button("One epoch", key="repeatable-epoch", on_click=_one_epoch, disabled=not (unfinished or setup))
        st.button("Reset", on_click=playback.reset, disabled=not current)


def _case_buttons() -> None:
    with text.row(key="cases-train"):
        st.markdown("**Try this**", width="content")
        for case in cases.CASES:
            st.button(case, on_click=_try_case, args=(case,))


def _train() -> None:
    """Start a run with the settings on the page."""
    state = visit.state(Training)
    with suppress(InputError):  # ignore the error here, since `draw` shows it
        playback.start(setup_for(state), state.is_shared)


def _one_epoch() -> None:
    """Show one more epoch of the current run. If there is none, or it has ended, start a new run first."""
    current = playback.current()
    if current is None or current.status:
        _train()
        current = playback.current()
    if current:
        current.step()


def _try_case(case: str) -> None:
    with suppress(InputError):  # ignore the error here, since `draw` shows it
        visit.edit(Training, **cases.changes(case, visit.state(Training)))
        _train()


# The progress of the run.


def _progress(setup: Setup | None) -> None:
    """Draw the run's status and its charts. While the run is moving, a timer draws them again and again."""
    current = playback.current()
    has_timer = current is not None and current.is_moving

    def redraw() -> None:
        if has_timer:
            _tick()
        runs = playback.runs()
        with st.container(gap="xsmall"):
            if runs:
                _show_status(runs[0], setup)
            elif setup:
                st.info(f"Press Train, or try one of the cases. {setup.split.explained}")
            curves.show(runs)

    live.show("progress", redraw, every=playback.TICK_SECONDS if has_timer else None)


def _tick() -> None:
    """Move the current run on. A run that fails is dropped, and the reader is told why."""
    runs = playback.runs()
    if not runs:
        return
    try:
        runs[0].tick()
    except InputError as problem:
        runs.pop(0)
        visit.current().problems.append(str(problem))
    if not runs or not runs[0].is_moving:
        st.rerun()  # of the whole page, which stops the timer and brings up the recommendations


def _show_status(current: Playback, setup: Setup | None) -> None:
    """Show how far the run has got, with anything that the reader should notice about it."""
    message = _how_far(current)
    if current.is_moving:
        message += current.busy_sentence
    if collapse := sentences.collapse(current.epochs):
        message += f" {collapse}"
    if current.status and len(current.setup.split.test) < FEW_HELD_OUT:
        message += " With so few held-out ratings, much of the score is luck."
    if setup != current.setup:
        what = "ratings" if setup and setup.split.source != current.setup.split.source else "settings"
        message += f" The {what} have changed, and run {current.number} keeps its own. Press Train to use the new ones."

    if current.status in (DIVERGED, STALLED):
        st.warning(message)
    else:
        st.info(message)


def _how_far(current: Playback) -> str:
    """Return a sentence that says whether the run is starting, training, paused or over."""
    if current.status:
        return sentences.ending(current.status, current.epochs)
    epoch = len(current.epochs) - 1
    if epoch < 1 and current.is_moving:
        if current.setup.is_compiled:
            return "Starting."
        return "Compiling with numba. Only the first run waits for this."
    activity = "Training" if current.is_moving else "Paused"
    return f"{activity}: epoch {epoch} of {current.setup.settings.max_epochs}."
