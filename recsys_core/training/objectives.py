"""The four objectives that one model can be trained for, and the settings that suit each.

The model is always the same: a vector for each user and each item, whose dot product is the score. The number of
factors and of epochs is the same too. The learning rate, the regularisation, the start and the kind of step are each
objective's own. `benchmarks/tuning.py` has the search for the first two, and docs/training.md lists them.
"""

import math
from dataclasses import dataclass, replace

from recsys_core.data import Ratings
from recsys_core.recommenders.base import ratings_per_user
from recsys_core.recommenders.bpr import BPRTrainer
from recsys_core.recommenders.descent.model import Trainer
from recsys_core.recommenders.descent.settings import Hyperparameters
from recsys_core.recommenders.descent.squared_error import SquaredErrorTrainer
from recsys_core.recommenders.xclimf.original import OriginalTrainer
from recsys_core.recommenders.xclimf.repaired import RepairedTrainer

FACTORS = 10
EPOCHS = 60
FEW_RATINGS = 2_000
EPOCHS_ON_FEW_RATINGS = 200  # an epoch then has few steps, so training needs more epochs to leave its start
MANY_RATINGS_A_USER = 30  # with fewer, BPR soon overfits, and needs its lower default rate

SMALL_MATRIX_FACTORS = 2  # so that the vectors can be drawn
SMALL_MATRIX_EPOCHS = 120


@dataclass(frozen=True)
class Objective:
    trainer: type[Trainer]
    own_start: str  # how the trainer draws the first vectors, in a few words
    steps: str  # how it turns a gradient into a step, in a few words
    small_matrix_rate: float
    small_matrix_regularization: float


# Stored links hold these keys, so a key must never change. "original" is xCLiMF, and "repaired" is our variant of it.
OBJECTIVES = {
    "squared": Objective(SquaredErrorTrainer, "random start", "plain gradient descent", 0.01, 0.3),
    "bpr": Objective(BPRTrainer, "random start", "plain gradient descent", 0.03, 0.03),
    "original": Objective(OriginalTrainer, "start near 0", "plain gradient descent", 0.05, 0.01),
    "repaired": Objective(RepairedTrainer, "random start", "Adagrad", 0.03, 1.0),
}


def tuned_settings(train: Ratings, objective: str, factors: int = FACTORS) -> Hyperparameters:
    """Return the settings for real ratings, on which the objective uses its own start."""
    epochs = EPOCHS_ON_FEW_RATINGS if len(train) < FEW_RATINGS else EPOCHS
    defaults = OBJECTIVES[objective].trainer.defaults(train)
    settings = replace(defaults, factors=factors, tolerance=None, max_epochs=epochs)
    if objective == "original":
        return replace(settings, regularization=0.001)
    if objective == "bpr" and ratings_per_user(train) >= MANY_RATINGS_A_USER:
        return replace(settings, learning_rate=0.05, regularization=0.02)
    if objective == "repaired":
        # Adagrad moves every factor about equally far, so a longer vector needs a lower rate.
        return replace(settings, learning_rate=round(0.5 / math.sqrt(factors), 2))
    return settings


def small_matrix_settings(objective: str, factors: int = SMALL_MATRIX_FACTORS) -> Hyperparameters:
    """Return the settings for the small matrix, on which all objectives share one spread start."""
    return Hyperparameters(
        factors=factors,
        learning_rate=OBJECTIVES[objective].small_matrix_rate,
        regularization=OBJECTIVES[objective].small_matrix_regularization,
        tolerance=None,
        max_epochs=SMALL_MATRIX_EPOCHS,
    )
