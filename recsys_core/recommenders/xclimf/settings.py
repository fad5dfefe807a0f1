"""The settings of a run, and when it stops."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

CONVERGED, STALLED, OUT_OF_EPOCHS, DIVERGED = "converged", "stalled", "out of epochs", "diverged"

BLOW_UP = 10  # times the loss at the start
FLAT_EPOCHS = 5
PATIENCE = 200


@dataclass(frozen=True)
class Hyperparameters:
    factors: int
    learning_rate: float
    regularization: float
    tolerance: float | None
    max_epochs: int | None
    pair_term: bool = True


def verdict(losses: Sequence[float], tolerance: float | None, max_epochs: int | None) -> str | None:
    """The status after the last of `losses`, whose first is from before training. None means go on."""
    epochs, first, last = len(losses) - 1, losses[0], losses[-1]
    if not math.isfinite(last) or last > BLOW_UP * first + 1:
        return DIVERGED
    worse = last > 1.01 * first
    if tolerance is not None and epochs:
        recent = losses[-FLAT_EPOCHS - 1 :]
        if epochs == 1 and abs(first - last) < tolerance:
            return STALLED
        # One step uphill is no convergence, however small; several that go nowhere are.
        if 0 <= losses[-2] - last < tolerance or (epochs >= FLAT_EPOCHS and max(recent) - min(recent) < tolerance):
            return DIVERGED if worse else CONVERGED
    if max_epochs is None:
        # With no limit, a loss that swings for ever must still end.
        checkpoint = epochs > PATIENCE and epochs % PATIENCE == 0
        return DIVERGED if checkpoint and min(losses[-PATIENCE:]) > min(losses[:-PATIENCE]) else None
    if epochs >= max_epochs:
        return DIVERGED if worse else OUT_OF_EPOCHS
    return None
