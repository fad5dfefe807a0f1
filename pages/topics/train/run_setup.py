"""Turning the settings on the page Training into a Setup, which holds everything that determines a run."""

from dataclasses import replace
from typing import Any

from pages.topics.train.page import Training
from recsys_core.recommenders.xclimf.training import Setup, check_budget, usual_settings


def setup_for(state: Training) -> Setup:
    """Return the setup for these settings. Each that is left empty gets the usual value for the objective and the data.

    Raise InputError if the ratings cannot be used, or if the run would be too large for the server.
    """
    split = state.make_split()
    on_page: dict[str, Any] = {
        "factors": state.factors,
        "learning_rate": state.learning_rate,
        "regularization": state.regularization,
        "tolerance": state.tolerance,
        "max_epochs": state.epochs,
        "pair_term": state.pair_term or state.objective != "original",  # only the original can do without it
    }
    filled_in = {name: value for name, value in on_page.items() if value is not None}
    settings = replace(usual_settings(split.train, state.objective), **filled_in)
    check_budget(split.train, settings.factors)
    return Setup(split, state.objective, settings)
