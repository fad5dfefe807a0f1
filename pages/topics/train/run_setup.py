"""Turning the settings on the page Training into a Setup, which holds everything that determines a run."""

from dataclasses import replace
from typing import Any

from pages.topics.train.state import Training
from recsys_core.recommenders.descent.budget import check_budget
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.splits import Split
from recsys_core.training import objectives
from recsys_core.training.run import Setup


def tuned_for(state: Training, split: Split) -> Hyperparameters:
    """Return the settings that are tuned for the reader's objective, ratings and number of factors."""
    if state.has_spread_start:
        return objectives.small_matrix_settings(state.objective, state.factors or objectives.SMALL_MATRIX_FACTORS)
    usual_factors = objectives.SMALL_MATRIX_FACTORS if state.data == "matrix" else objectives.FACTORS
    return objectives.tuned_settings(split.train, state.objective, state.factors or usual_factors)


def setup_for(state: Training) -> Setup:
    """Return the setup for these settings. Each that is left empty gets its tuned value.

    Raise InputError if the ratings cannot be used, or if the run would be too large for the server.
    """
    split = state.chosen_split()
    on_page: dict[str, Any] = {
        "learning_rate": state.learning_rate,
        "rate_changes": state.rate_changes,
        "regularization": state.regularization,
        "tolerance": state.tolerance,
        "max_epochs": state.epochs,
        "pair_term": state.pair_term or state.objective != "original",  # only xCLiMF has one to leave out
    }
    filled_in = {name: value for name, value in on_page.items() if value is not None}
    settings = replace(tuned_for(state, split), **filled_in)
    check_budget(split.train, settings.factors)
    return Setup(split, state.objective, settings, state.has_spread_start)
