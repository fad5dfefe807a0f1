"""The controls of the training page, and what it says of the run."""

from contextlib import suppress

import streamlit as st

from pages.components import editor, playback, server, settings, state, text, training_charts
from pages.components.controls import Controls
from pages.components.playback import Playback
from recsys_core import InputError
from recsys_core.holdout import training
from recsys_core.holdout.split import FEW
from recsys_core.holdout.training import Setup

controls = Controls("train")
PRESETS = {
    "usual": "Defaults",
    "slow": "Rate too small",
    "diverge": "Rate diverges",
    "long": "Too long",
    "lift": "No pair term",
    "repaired": "Repaired",
}
ENDINGS = {
    "converged": "Converged at epoch {}: the loss fell by less than the tolerance.",
    "stalled": "Stalled at the start: epoch {} barely moved the loss. Raise the rate, or clear the tolerance.",
    "out of epochs": "Out of epochs: stopped at the limit of {}.",
    "diverged": "Diverged: the loss rose instead of falling. Epoch {} has the last finite factors. Lower the rate.",
}


def current_setup() -> Setup:
    return training.setup_for(server.ratings_for("train"), state.example("train"))


def options(setup: Setup | None) -> None:
    example = state.example("train")
    controls.choice("data", "Ratings", {"sample": "MovieLens sample", "matrix": "Small matrix", "own": "Your own"})
    controls.choice("objective", "Objective", {"original": "Original", "repaired": "Repaired (our variant)"})
    if example["objective"] == "original":
        controls.switch("pair_term", "Pair term")
    with st.container(horizontal=True, gap="xsmall", key="settings"):
        controls.number("factors", "Factors", placeholder="auto")
        controls.number("epochs", "Epochs", 10, placeholder="auto")
        controls.number("learning_rate", "Learning rate", 0.01, placeholder="auto")
        controls.number("regularization", "Regularisation", 0.001, placeholder="auto")
        controls.number("tolerance", "Tolerance", 0.01, placeholder="off")
        settings.split(controls, example["split"])
    if setup:
        text.caption(f"Train will use: {training_charts.describe(setup)}, {setup.settings.max_epochs} epochs.")


def matrix() -> None:
    """Folded away once there are curves to watch."""
    with st.expander("The matrix: ratings from 0 to 5, empty if not rated", expanded=not playback.runs()):
        editor.table("train", "matrix", "The ratings to train on")
        with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
            controls.history({"matrix": state.DEFAULTS["train"]["matrix"]}, label="Restore the matrix")
            editor.mode_switch()


def buttons(setup: Setup | None) -> None:
    current = next(iter(playback.runs()), None)
    unfinished = current if current and not current.status else None
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Train", type="primary", on_click=_train, disabled=not setup)
        paused = bool(unfinished and not unfinished.playing)
        st.button("Resume" if paused else "Pause", key="pause", on_click=_play, args=(paused,), disabled=not unfinished)
        st.button("One epoch", on_click=_step, disabled=not (unfinished or setup))
        st.button("Reset", on_click=playback.runs().clear, disabled=not current)
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="cases-train"):
        st.markdown("**Try this**", width="content")
        for name, label in PRESETS.items():
            st.button(label, on_click=_preset, args=(name,))


def progress(setup: Setup | None) -> None:
    """Redraws itself on a timer while the run moves."""
    runs = playback.runs()
    was_moving = bool(runs and runs[0].moving)

    @st.fragment(run_every=playback.TICK_SECONDS if was_moving else None)
    def draw() -> None:
        if was_moving and runs:
            try:
                runs[0].tick()
            except InputError as problem:
                runs.pop(0)
                state.session().problems.append(str(problem))
            if not (runs and runs[0].moving):
                st.rerun()  # stops the timer, and brings up the recommendations
        with st.container(gap="xsmall"):
            _say(runs[0] if runs else None, setup)
            training_charts.show(runs)

    draw()


def _say(current: Playback | None, setup: Setup | None) -> None:
    if not current:
        st.info("Press Train, or try one of the cases.")
        return
    epoch = len(current.epochs) - 1
    if current.status:
        words = ENDINGS[current.status].format(epoch)
    elif current.place and current.moving:
        words = server.queue_message(current.place)
    elif epoch < 1 and current.moving:
        ready = training.is_ready(current.setup)
        words = "Starting." if ready else "Compiling with numba. Only the first run waits for this."
    else:
        words = f"{'Training' if current.moving else 'Paused'}: epoch {epoch} of {current.setup.settings.max_epochs}."
    if training.has_collapsed(current.epochs):
        words += " The loss fell, but the held-out ranking got worse."
    if current.status and len(current.setup.split.test) < FEW:
        words += " With so few held-out ratings, much of the score is luck."
    if setup != current.setup:
        words += f" The settings have changed, and run {current.number} keeps its own. Press Train to use the new ones."
    (st.warning if current.status in ("diverged", "stalled") else st.info)(words)


def _train() -> None:
    with suppress(InputError):  # the page shows it
        playback.start(current_setup())


def _play(playing: bool) -> None:
    for run in playback.runs()[:1]:
        run.play(playing)


def _step() -> None:
    if not playback.runs() or playback.runs()[0].status:
        _train()
    for run in playback.runs()[:1]:
        run.step()


def _preset(name: str) -> None:
    with suppress(InputError):  # the page shows it
        state.load("train", training.preset(name, server.ratings_for("train"), state.example("train")))
        _train()
