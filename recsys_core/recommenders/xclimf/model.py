"""The class `XCLiMF`, with its two objectives.

    model = XCLiMF(objective="repaired").fit(ratings)
    model.recommend("Ann")

This class only checks the settings. `DescentModel` runs the epochs, and each objective's trainer does the arithmetic.
"""

from collections.abc import Callable

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.messages import InputError, check_choice, check_number, quoted
from recsys_core.recommenders.descent.model import DescentModel, Trainer
from recsys_core.recommenders.descent.settings import Auto, Hyperparameters, checked_choices
from recsys_core.recommenders.xclimf.original import OriginalTrainer
from recsys_core.recommenders.xclimf.repaired import RepairedTrainer

TRAINERS: dict[str, type[OriginalTrainer | RepairedTrainer]] = {
    "original": OriginalTrainer,
    "repaired": RepairedTrainer,
}


class XCLiMF(DescentModel):
    """Learns a vector for each user and item, whose dot product ranks the items for that user.

    `objective` is "original", as libxclimf implements it, or "repaired", this project's variant. "auto" takes the
    objective's own default for the data. Training stops when an epoch lowers the loss by less than `tolerance`, or
    after `max_epochs`; None switches either rule off. `relevance` maps a rating to 0..1, by default
    (2^stars - 1) / 32. `pair_term=False` trains the original's lift term alone.

    After `fit`: `user_factors`, `item_factors`, `losses` (before training, then after each epoch) and `status`
    ("converged", "stalled", "out of epochs" or "diverged").
    """

    def __init__(
        self,
        *,
        objective: str = "original",
        factors: int | Auto = "auto",
        learning_rate: float | Auto = "auto",
        regularization: float | Auto = "auto",
        tolerance: float | Auto | None = "auto",
        max_epochs: int | Auto | None = "auto",
        relevance: Callable[[float], float] | None = None,
        pair_term: bool = True,
        seed: int = 0,
    ) -> None:
        check_choice("objective", objective, TRAINERS)
        check_choice("pair_term", pair_term, (True, False))
        if relevance is not None and not callable(relevance):
            raise InputError(
                f"relevance is {quoted(relevance)}. Give a function that turns a rating into a number from 0 to 1."
            )
        if not pair_term and objective != "original":
            raise InputError("Only the original objective has a pair term to switch off. Leave pair_term out.")

        chosen = checked_choices(
            factors=factors,
            learning_rate=learning_rate,
            regularization=regularization,
            tolerance=tolerance,
            max_epochs=max_epochs,
        )
        super().__init__(TRAINERS[objective], chosen | {"pair_term": pair_term}, seed)
        self._objective = objective
        self._relevance = relevance

    def _new_trainer(self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator) -> Trainer:
        return TRAINERS[self._objective](ratings, settings, rng, self._relevances(ratings))

    def _relevances(self, ratings: Ratings) -> Floats | None:
        """Return the caller's relevance of each rating, in the order of `ratings.by_user`, or None for the usual."""
        if self._relevance is None:
            return None
        # The caller's function is called once for each different rating, and not for all of them.
        # For the ratings [5, 3, 5], the different ratings are [3, 5], and the positions are [1, 0, 1].
        different_ratings, positions = np.unique(ratings.by_user.rating, return_inverse=True)
        relevances = []
        for rating in different_ratings.tolist():
            relevance = self._relevance(rating)
            if isinstance(relevance, bool | np.bool_):  # from a function such as lambda rating: rating >= 4
                relevance = int(relevance)
            check_number(f"relevance({rating:g})", relevance, 0, 1)
            relevances.append(relevance)
        return np.array(relevances, dtype=float)[positions]
