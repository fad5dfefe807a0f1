"""The buttons that load settings and play their run: those under Examples, and those that the story offers.

Each is a function from the reader's state to the new one. Its label and tooltip are the section `case-<name>`.
"""

from collections.abc import Callable

from pages.kit import prose
from pages.kit.board.parts import Button
from pages.kit.session import visit
from pages.kit.state import default
from pages.topics.train.dashboard import cue
from pages.topics.train.run_setup import setup_for
from pages.topics.train.state import HIGHEST_RATE, LOWEST_RATE, TUNED, TUNED_FOR_OBJECTIVE, Training
from recsys_core import limits

TOO_SMALL = 1 / 100  # times the tuned rate
TOO_LARGE = 600
LONGER = 5  # times the epochs, on real ratings


def _tuned(state: Training) -> Training:
    """Return the state with the same ratings, objective and number of factors, and with every other setting tuned."""
    return state.changed(epoch=0, epochs=None, **TUNED_FOR_OBJECTIVE)


def _with_rate_times(state: Training, multiple: float) -> Training:
    rate = setup_for(_tuned(state)).settings.learning_rate * multiple
    one_digit = float(f"{rate:.1g}")  # 0.00047 gives 0.0005
    return _tuned(state).changed(learning_rate=min(max(one_digit, LOWEST_RATE), HIGHEST_RATE))


def more_epochs(state: Training) -> int:
    """Return how many epochs a much longer run has."""
    if state.data == "matrix":
        return limits.EPOCHS
    epochs = setup_for(state).settings.max_epochs or 0
    return min(LONGER * epochs, limits.EPOCHS)


def _trained_on(state: Training) -> Training:
    """Return the same run with more epochs, at the epoch where it had ended."""
    return state.changed(epochs=more_epochs(state), epoch=setup_for(state).settings.max_epochs)


def _repaired(state: Training) -> Training:
    """Return our repair for as many factors and epochs, so that the two runs can be compared."""
    return state.with_objective("repaired").changed(epoch=0, **TUNED_FOR_OBJECTIVE)


def _overfitting(state: Training) -> Training:
    """Return a run that overfits. It needs real ratings, since the small matrix has almost no noise to learn."""
    usual_split = {name: getattr(default(Training), name) for name in ("split", "given")}
    on_sample = state.on_data("sample").with_objective("repaired").changed(epoch=0, **TUNED, **usual_split)
    return on_sample.changed(regularization=0)


CASES: dict[str, Callable[[Training], Training]] = {
    "tuned": lambda state: state.with_objective("original").changed(epoch=0, **TUNED),
    "small-rate": lambda state: _with_rate_times(state, TOO_SMALL),
    "large-rate": lambda state: _with_rate_times(state, TOO_LARGE),
    "long": lambda state: _tuned(state).changed(epochs=more_epochs(_tuned(state))),
    "overfitting": _overfitting,
    "no-pairs": lambda state: _tuned(state.with_objective("original")).changed(pair_term=False, epochs=state.epochs),
    "repaired": _repaired,
}
INVITATIONS: dict[str, Callable[[Training], Training]] = {
    "train-on": _trained_on,
    "real": lambda state: state.on_data("sample"),
    "see-overfitting": _overfitting,
    "try-bpr": lambda state: state.with_objective("bpr"),
    "try-repaired": _repaired,
}


def button(name: str) -> Button:
    """Return the button for a case or an invitation."""
    change = (CASES | INVITATIONS)[name]
    label, tip = prose.titled(f"case-{name}")
    return Button(name, label, tip, lambda: cue.show(change(visit.state(Training)), plays=True))
