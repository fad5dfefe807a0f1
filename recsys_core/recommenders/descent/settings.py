"""The hyperparameters of a training run, and the rules for when the run stops."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from recsys_core.messages import check_number

Auto = Literal["auto"]  # in place of a hyperparameter: take the objective's default for the data

# How a run can end.
CONVERGED = "converged"  # the loss stopped falling
STALLED = "stalled"  # the loss never started to fall
OUT_OF_EPOCHS = "out of epochs"
DIVERGED = "diverged"  # the loss grew

BLOWN_UP = 10  # a loss above 10 times the first one, plus 1, stops the run at once
WORSE = 1.01  # a run that ends with a loss more than 1% above the first one has diverged
FLAT_EPOCHS = 5  # if the loss hardly moves in this many epochs, it has levelled off
PATIENCE = 200  # epochs without a new lowest loss, in a run that has no limit


@dataclass(frozen=True)
class Hyperparameters:
    """The settings that are chosen before training, and are not learnt."""

    factors: int  # the length of each vector
    learning_rate: float
    regularization: float
    tolerance: float | None  # stop when an epoch lowers the loss by less than this; None never stops for that
    max_epochs: int | None  # None sets no limit
    pair_term: bool = True  # False trains only the lift term of xCLiMF's original objective
    # Each pair is a number of epochs, and the learning rate to use once so many are done. The earliest comes first.
    rate_changes: tuple[tuple[int, float], ...] = ()

    def rate_after(self, epochs_done: int) -> float:
        """Return the learning rate of the epoch that follows so many."""
        rate = self.learning_rate
        for epoch, new_rate in self.rate_changes:
            if epoch <= epochs_done:
                rate = new_rate
        return rate


def checked_choices(**given: float | Auto | None) -> dict[str, float | None]:
    """Return the hyperparameters that a caller gave, without those that are "auto". Raise InputError for a bad one."""
    chosen: dict[str, float | None] = {}
    for name, value in given.items():
        if isinstance(value, str) and value == "auto":
            continue
        if value is None and name in ("tolerance", "max_epochs"):  # None switches that rule for stopping off
            chosen[name] = None
            continue
        is_whole = name in ("factors", "max_epochs")
        check_number(name, value, 1 if name == "factors" else 0, whole=is_whole)
        assert value is not None
        chosen[name] = int(value) if is_whole else float(value)
    return chosen


def stopping_status(losses: Sequence[float], tolerance: float | None, max_epochs: int | None) -> str | None:
    """Return why training must stop now, or None if it should go on.

    `losses` holds the loss before training, and then the loss after each epoch so far. The first rule that fits wins:

    1. The loss has overflowed, or is far above the first loss: DIVERGED.
    2. The very first epoch moved the loss by less than the tolerance: STALLED.
    3. The loss has levelled off, to within the tolerance: CONVERGED.
    4. There is no limit on epochs, and the loss has had no new low for a long time: DIVERGED.
    5. The limit on epochs is reached: OUT_OF_EPOCHS.

    Under rules 3 and 5, a run that ends clearly worse than it began has DIVERGED instead.
    """
    epochs = len(losses) - 1
    first = losses[0]
    last = losses[-1]
    if not math.isfinite(last) or last > BLOWN_UP * first + 1:
        return DIVERGED
    is_worse_than_at_first = last > WORSE * first

    if tolerance is not None and epochs > 0:
        if epochs == 1 and abs(first - last) < tolerance:
            return STALLED
        if _has_levelled_off(losses, tolerance):
            return DIVERGED if is_worse_than_at_first else CONVERGED

    if max_epochs is None:
        return DIVERGED if _has_no_recent_low(losses) else None
    if epochs >= max_epochs:
        return DIVERGED if is_worse_than_at_first else OUT_OF_EPOCHS
    return None


def _has_levelled_off(losses: Sequence[float], tolerance: float) -> bool:
    """Return whether the last epoch lowered the loss only a little, or several epochs in a row hardly moved it.

    One rise of the loss is not convergence, however small it is.
    """
    last_fall = losses[-2] - losses[-1]
    if 0 <= last_fall < tolerance:
        return True
    if len(losses) <= FLAT_EPOCHS:
        return False
    recent = losses[-FLAT_EPOCHS - 1 :]  # the losses of those epochs, and the one just before them
    return max(recent) - min(recent) < tolerance


def _has_no_recent_low(losses: Sequence[float]) -> bool:
    """Return whether the loss has long stayed above its lowest value. This is checked every PATIENCE epochs.

    Without this rule, a run with no limit whose loss swings up and down would never end.
    """
    epochs = len(losses) - 1
    is_time_to_check = epochs > PATIENCE and epochs % PATIENCE == 0
    if not is_time_to_check:
        return False
    return min(losses[-PATIENCE:]) > min(losses[:-PATIENCE])
