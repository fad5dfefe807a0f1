"""The controls of the training page, and what it says of the run."""

from contextlib import suppress
from functools import partial

import streamlit as st

from pages.kit import controls, live, text
from pages.kit.board import mount, parts
from pages.kit.session import visit
from pages.kit.table import editor
from pages.topics.train import cases, curves, legend, playback, recommendations, sentences
from pages.topics.train.page import MATRIX, Training
from pages.topics.train.playback import Playback
from recsys_core import InputError
from recsys_core.data import Scale
from recsys_core.recommenders.xclimf.settings import DIVERGED, STALLED
from recsys_core.recommenders.xclimf.training import Setup
from recsys_core.splits import FEW_HELD_OUT


def draw() -> None:
    state, setup, problem = visit.state(Training), None, ""
    try:
        setup = cases.setup_for(state)
    except InputError as error:
        problem = str(error)

    main, side = st.columns([3, 1], gap="medium")
    with side, st.container(gap="xsmall"):
        tuning = "factors", "epochs", "learning_rate", "regularization", "tolerance"
        controls.show(Training, "data", "objective", *["pair_term"] * (state.objective == "original"))
        controls.row(Training, *tuning, *state.split_fields, key="settings-training")
        if setup:
            text.caption(f"Train will use: {legend.describe(setup)}.")
    with main, st.container(gap="xsmall"):
        with st.container(gap="xsmall"):
            if state.data == "matrix":
                # Folded away once there are curves to watch.
                with st.expander("The matrix: ratings from 0 to 5, empty if not rated", expanded=not playback.runs()):
                    _matrix()
            if problem:
                text.error(problem)
            _buttons(setup)
        _progress(setup)

    resting = next((run for run in playback.runs()[:1] if run.epochs and not run.moving), None)
    with st.container():
        if resting and resting.run:
            text.notes(resting.setup.split.train.scale.notes() + resting.run.notes)
    recommendations.show(resting)


def _matrix() -> None:
    table = editor.matrix(Training, "matrix", "The ratings to train on", Scale(), "User", css_class="matrix")
    restore = partial(visit.edit, Training, matrix=MATRIX)
    mount.show("matrix", [table, parts.tools({(Training, "matrix")}, restore, reset_label="Restore the matrix")])


def _buttons(setup: Setup | None) -> None:
    current = next(iter(playback.runs()), None)
    unfinished = current if current and not current.status else None
    with text.row():
        st.button("Train", type="primary", on_click=_train, disabled=not setup)
        paused = bool(unfinished and not unfinished.playing)
        # No key, so that these are two buttons: a click that meets the timer arrives twice, and would undo itself.
        switch = unfinished.play if unfinished else None
        st.button("Resume" if paused else "Pause", on_click=switch, args=(paused,), disabled=not unfinished)
        st.button("One epoch", key="repeatable-epoch", on_click=_step, disabled=not (unfinished or setup))
        st.button("Reset", on_click=playback.reset, disabled=not current)
    with text.row(key="cases-train"):
        st.markdown("**Try this**", width="content")
        for case in cases.CASES:
            st.button(case, on_click=_try, args=(case,))


def _progress(setup: Setup | None) -> None:
    """Redraws itself on a timer while the run moves."""
    runs = playback.runs()
    was_moving = bool(runs and runs[0].moving)

    def redraw() -> None:
        if was_moving and runs:
            try:
                runs[0].tick()
            except InputError as problem:
                runs.pop(0)
                visit.current().problems.append(str(problem))
            if not (runs and runs[0].moving):
                st.rerun()  # stops the timer, and brings up the recommendations
        with st.container(gap="xsmall"):
            if runs:
                _say(runs[0], setup)
            elif setup:
                st.info(f"Press Train, or try one of the cases. {setup.split.explained}")
            curves.show(runs)

    live.show("progress", redraw, every=playback.TICK_SECONDS if was_moving else None)


def _say(current: Playback, setup: Setup | None) -> None:
    epoch = len(current.epochs) - 1
    if current.status:
        words = sentences.ending(current.status, current.epochs)
    elif epoch < 1 and current.moving:
        words = "Starting." if current.setup.is_compiled else "Compiling with numba. Only the first run waits for this."
    else:
        words = f"{'Training' if current.moving else 'Paused'}: epoch {epoch} of {current.setup.settings.max_epochs}."
    words += current.busy * current.moving
    words += f" {sentences.collapse(current.epochs)}".rstrip()
    if current.status and len(current.setup.split.test) < FEW_HELD_OUT:
        words += " With so few held-out ratings, much of the score is luck."
    if setup != current.setup:
        what = "ratings" if setup and setup.split.source != current.setup.split.source else "settings"
        words += f" The {what} have changed, and run {current.number} keeps its own. Press Train to use the new ones."
    (st.warning if current.status in (DIVERGED, STALLED) else st.info)(words)


def _train() -> None:
    with suppress(InputError):  # the page shows it
        playback.start(cases.setup_for(visit.state(Training)), visit.state(Training).is_shared)


def _step() -> None:
    if not playback.runs() or playback.runs()[0].status:
        _train()
    for run in playback.runs()[:1]:
        run.step()


def _try(case: str) -> None:
    with suppress(InputError):  # the page shows it
        visit.edit(Training, **cases.changes(case, visit.state(Training)))
        _train()
