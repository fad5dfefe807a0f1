"""Any two of Compare's models, on all of the users or on a few."""

from functools import partial

import numpy as np
import streamlit as st

from pages.kit import bounded, calculation, live, mount, parts, presenter, prose, text, visit
from pages.kit.board.parts import Button
from pages.kit.trained_models.experiment import Experiment, finished
from pages.topics.noise import picture
from pages.topics.noise.page import Real
from recsys_core import InputError
from recsys_core.arrays import Floats
from recsys_core.evaluation.intervals import RESAMPLES
from recsys_core.experiments.noise import t_test
from recsys_core.experiments.noise.paired_scores import PairedScores
from recsys_core.experiments.noise.questions import summary_table, t_question, t_test_figures
from recsys_core.practice import offers
from recsys_core.recommenders import registry
from recsys_core.worked import result

FEWER = 8, 32, 128
PLACE = "noise-real"


def draw() -> None:
    state = visit.state(Real)
    names = registry.label(state.a), registry.label(state.b)
    if state.a == state.b:
        raise InputError(f"A and B are both {names[0]}. Choose two models.")
    experiment = finished(state, (state.a, state.b))
    rows = experiment.model_rows()
    if len(rows) == 2:
        scores = np.array([rows[key].scores["ndcg"].per_user for key in (state.a, state.b)])
        live.part(partial(_show, experiment, scores[:, ~np.isnan(scores).any(axis=0)], names))
        text.caption(f"Each user's NDCG@{experiment.conventions.k}. {experiment.protocol}")
    text.notes(experiment.notes)
    prose.show("real-reading")


def _sampled(scores: Floats) -> Floats:
    """Fewer users are a random few, who stay in as more are added."""
    state = visit.state(Real)
    return scores[:, np.sort(np.random.default_rng(state.seed).permutation(scores.shape[1])[: state.users])]


def _question(scores: Floats) -> offers.Offer:
    test = PairedScores(*_sampled(scores).tolist()).test
    return offers.Offer(t_question(test), t_test_figures(test))


def _show(experiment: Experiment, scores: Floats, names: tuple[str, str]) -> None:
    presenter.turn_to(" and ".join(names), PLACE)
    sampled = _sampled(scores)
    with text.refusals():
        rivals = experiment.derived("rivals", partial(_redrawn, sampled), names, sampled.shape[1])
        test = t_test.worked(rivals.test)
        if presenter.shows_all(len(test.steps), PLACE):
            drawn = picture.histograms(rivals, RESAMPLES, True)
        else:
            drawn = [bounded.shown("summary", "The users' gaps", summary_table(rivals.test), ())]
        figures = {"Mean gap": result(float(rivals.test.gap)), "Its interval": rivals.interval().span}
        figures["The t-test's p"] = t_test.format_p(rivals.test)
        with st.container(key=f"lesson-{PLACE}"):
            mount.show(PLACE, [_sizes(rivals.users, scores.shape[1]), *drawn])
            with calculation.panel(PLACE):
                if visit.current().presenting:
                    st.markdown(f"$$\n{test.formula}\n$$")
                ask = presenter.ask_button(partial(_question, scores), PLACE, is_main=False)
                calculation.concluded(test, figures, rivals.verdict(names), PLACE, ask, "t")


def _sizes(count: int, everyone: int) -> mount.Part:
    sizes: dict[int, int | None] = {size: size for size in FEWER if size < everyone}
    offered = [
        Button(str(size), f"{size:,}", "Score so many users", partial(visit.edit, Real, users=kept), size == count)
        for size, kept in (sizes | {everyone: None}).items()
    ]
    return parts.buttons("users", offered, "Users")


def _redrawn(scores: Floats) -> PairedScores:
    rivals = PairedScores(*scores.tolist())
    rivals.verdict()  # which does the slow work, and keeps it
    return rivals
