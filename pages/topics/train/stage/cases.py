"""The buttons under "Try this" on the page Training. Each loads settings that show training going well or badly."""

from collections.abc import Callable

from pages.topics.train.page import LOWEST_RATE, TUNING_FIELDS, Training
from recsys_core.recommenders.xclimf.settings import Hyperparameters
from recsys_core.recommenders.xclimf.training import usual_settings


def _one_digit(number: float) -> float:
    """Return the number rounded to one significant digit: 0.00047 gives 0.0005."""
    return float(f"{number:.1g}")


# Each case has a label and a function. The function takes the usual settings for the chosen ratings, and returns the
# fields of Training to change.
CASES: dict[str, Callable[[Hyperparameters], dict[str, object]]] = {
    "Defaults": lambda usual: {},
    "Rate too small": lambda usual: {"learning_rate": max(LOWEST_RATE, _one_digit(usual.learning_rate / 100))},
    "Rate diverges": lambda usual: {"learning_rate": _one_digit(usual.learning_rate * 200)},
    "Too long": lambda usual: {"epochs": 5 * (usual.max_epochs or 1)},
    "No pair term": lambda usual: {"pair_term": False},
    "Repaired": lambda usual: {"objective": "repaired"},
}


def changes(case: str, state: Training) -> dict[str, object]:
    """Return the edits that load a case. The model's other settings go back to their defaults."""
    defaults: dict[str, object] = {"objective": "original", "pair_term": True}
    for name in TUNING_FIELDS:
        defaults[name] = None  # an empty setting means "use the usual value"
    usual = usual_settings(state.make_split().train, "original")
    return defaults | CASES[case](usual)
