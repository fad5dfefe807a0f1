"""From the page's settings to a run, and the settings that show training going well or badly."""

from collections.abc import Callable
from dataclasses import replace

from pages.topics.train.page import Training
from recsys_core.recommenders.xclimf.settings import Hyperparameters
from recsys_core.recommenders.xclimf.training import Setup, check_budget, usual_settings


def setup_for(state: Training) -> Setup:
    """Fills in the settings that are left empty, and enforces the limits."""
    parts = state.make_split()
    chosen = state.model_dump(include={"factors", "learning_rate", "regularization", "tolerance"})
    chosen |= {"max_epochs": state.epochs, "pair_term": state.pair_term or state.objective != "original"}
    given = {name: value for name, value in chosen.items() if value is not None}
    settings = replace(usual_settings(parts.train, state.objective), **given)
    check_budget(parts.train, settings.factors)
    return Setup(parts, state.objective, settings)


CASES: dict[str, Callable[[Hyperparameters], dict[str, object]]] = {
    "Defaults": lambda usual: {},
    "Rate too small": lambda usual: {"learning_rate": max(1e-6, float(f"{usual.learning_rate / 100:.1g}"))},
    "Rate diverges": lambda usual: {"learning_rate": float(f"{usual.learning_rate * 200:.1g}")},
    "Too long": lambda usual: {"epochs": 5 * (usual.max_epochs or 1)},
    "No pair term": lambda usual: {"pair_term": False},
    "Repaired": lambda usual: {"objective": "repaired"},
}


def changes(case: str, state: Training) -> dict[str, object]:
    empty = dict.fromkeys(("factors", "learning_rate", "regularization", "epochs", "tolerance"))
    usual = usual_settings(state.make_split().train, "original")
    return empty | {"objective": "original", "pair_term": True} | CASES[case](usual)
