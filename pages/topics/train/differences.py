"""Describing a run in words, so that a legend can name everything in which the runs on a chart differ:

xCLiMF: learning rate 0.05, regularisation 0.001, start near 0
BPR: learning rate 0.02, regularisation 0.01, random start
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from pages.kit.state import Cells
from pages.topics.train import matrix
from pages.topics.train.state import OBJECTIVE_LABELS, Training
from recsys_core.messages import counted
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.training.objectives import OBJECTIVES
from recsys_core.training.run import Setup


@dataclass(frozen=True)
class Description:
    """All that decides a run's curves, except where they end. It does not keep the ratings in memory."""

    data: Hashable  # the same for two runs if their curves can be compared
    cells: Cells  # of the small matrix, without the names. Empty for other ratings
    loss: str  # the name of what is minimised. Two runs' losses are on one scale only if this is the same
    settings: tuple[str, ...]  # each in a few words, always in the same order


def describe(state: Training, setup: Setup) -> Description:
    settings = setup.settings
    objective = OBJECTIVES[setup.objective]
    loss = OBJECTIVE_LABELS[setup.objective]
    if not settings.pair_term:
        loss += " without the pair term"
    words = (
        counted(settings.factors, "factor"),
        _rates(settings),
        f"regularisation {settings.regularization:g}",
        "spread-out start" if setup.has_spread_start else objective.own_start,
        objective.steps,
        "no tolerance" if settings.tolerance is None else f"tolerance {settings.tolerance:g}",
        f"seed {setup.split.seed}",
    )
    if state.data == "matrix":
        return Description("matrix", tuple(row[1:] for row in state.matrix), loss, words)
    return Description(setup.split.division_key, (), loss, words)


def _rates(settings: Hyperparameters) -> str:
    """Return words such as "learning rate 0.05 then 0.3 after epoch 40"."""
    changes = [f"then {rate:g} after epoch {epoch}" for epoch, rate in settings.rate_changes]
    return " ".join([f"learning rate {settings.learning_rate:g}", *changes])


def name(run: Description, all_runs: Sequence[Description], state: Training) -> str:
    """Return a run's objective, and each of its settings that is not the same in all the runs."""
    words = []
    for place, setting in enumerate(run.settings):
        if any(other.settings[place] != setting for other in all_runs):
            words.append(setting)
    if state.data == "matrix" and (edit := _edit_since(run.cells, state)):
        words.append(edit)
    return f"{run.loss}: {', '.join(words)}" if words else run.loss


def _edit_since(cells: Cells, state: Training) -> str:
    """Return words on how the small matrix has been edited since it had these cells, or "" if it has not."""
    has_same_shape = [len(row) for row in cells] == [len(row[1:]) for row in state.matrix]
    if not has_same_shape:
        return "before you added or removed a user or a film"
    edited = []
    for user, old_row, row in zip(matrix.user_names(state.matrix), cells, state.matrix):
        for film, old, new in zip(matrix.film_names(state.films), old_row, row[1:]):
            if old != new:
                edited.append(f"{user}'s rating of {film}")
    if not edited:
        return ""
    return f"before you changed {edited[0] if len(edited) == 1 else counted(len(edited), 'rating')}"
