"""The class `DescentModel`, which runs the epochs of gradient descent for any objective, and decides when to stop.

U has a row for each user's vector, and V a row for each item's. The score of an item for a user is the dot product of
their two rows.
"""

import math
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.data.ratings import checked
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import InputError, check_number
from recsys_core.recommenders.base import Model, check_factors
from recsys_core.recommenders.descent.settings import DIVERGED, Hyperparameters, stopping_status

Start = tuple[ArrayLike, ArrayLike]  # U and V before training


class Trainer(Protocol):
    """Does the arithmetic of one objective, for one run."""

    dtype: type  # of the numbers in U and V

    def __init__(self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator) -> None: ...

    @staticmethod
    def defaults(ratings: Ratings) -> Hyperparameters:
        """Return settings that suit these ratings."""

    def random_factors(self, rows: int) -> Floats:
        """Return U or V before training."""

    def epoch(self, U: Floats, V: Floats, rate: float) -> None:
        """Train for one epoch, at this learning rate. U and V are changed in place."""

    def loss(self, U: Floats, V: Floats) -> float:
        """Return the number that training tries to lower."""


class DescentModel(Model):
    """Learns a vector for each user and item, with one trainer's objective.

    After `fit`: `user_factors`, `item_factors`, `losses` (before training, then after each epoch) and `status`
    ("converged", "stalled", "out of epochs" or "diverged").
    """

    user_factors: Floats
    item_factors: Floats
    diverged = False  # whether the last fit ended with the status "diverged". A comparison then shows a warning

    def __init__(self, trainer_class: type[Trainer], chosen: Mapping[str, Any], seed: int) -> None:
        """`chosen` has some fields of Hyperparameters. The others get their defaults once the ratings are known."""
        check_number("seed", seed, 0, whole=True)
        self._trainer_class = trainer_class
        self._chosen = chosen
        self._seed = seed
        self.losses: list[float] = []
        self.status: str | None = None

    def fit(self, ratings: Ratings, *, init: Start | None = None, validation: Ratings | None = None) -> Self:
        """Train from a new start, and return the model itself.

        `init` is the (U, V) to start from, with rows as `ratings.users` and `ratings.items`. The last epoch's factors
        are kept or, given `validation` ratings, those of the epoch that ranked them best.
        """
        if validation is None:
            for _ in self.epochs(ratings, init):
                pass
        else:
            self._fit_and_keep_best(ratings, init, validation)
        if self.diverged:
            message = (
                "Training diverged: the loss did not settle at a lower value. "
                "The model keeps the last factors that were finite numbers. Lower the learning rate."
            )
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return self

    def epochs(self, ratings: Ratings, init: Start | None = None) -> Iterator[float]:
        """Train from a new start. Yield the fraction of `max_epochs` done: before training, then after each epoch.

        Each epoch has arrays of its own, so a caller may keep the factors of any epoch.
        """
        settings = self._settings_for(ratings)
        start = None
        if init is not None:
            start = self._checked_start(init, ratings)
            start_U, _ = start
            settings = replace(settings, factors=start_U.shape[1])
        check_factors(settings.factors, ratings)

        rng = np.random.default_rng(self._seed)
        trainer = self._new_trainer(ratings, settings, rng)
        if start is None:
            U = trainer.random_factors(len(ratings.users))
            V = trainer.random_factors(len(ratings.items))
        else:
            U, V = start

        self._ratings = ratings
        self.user_factors = U
        self.item_factors = V
        self.losses = []
        while True:
            loss = self._loss(trainer, U, V, settings.max_epochs)
            self._record(U, V, loss, settings)  # which sets `status` if training must stop
            epochs_done = max(len(self.losses) - 1, 0)  # the first loss is from before training
            yield epochs_done / settings.max_epochs if settings.max_epochs else 0.0
            if self.status is not None:
                return
            U = U.copy()
            V = V.copy()
            trainer.epoch(U, V, settings.rate_after(epochs_done))

    def score(self, user: object, item: object) -> float:
        """Return the dot product of the user's and the item's vectors. It orders items, and is not a rating."""
        row = self._train.indices("user", [user])[0]
        column = self._train.indices("item", [item])[0]
        return float(self.user_factors[row] @ self.item_factors[column])

    def _scores(self, users: Ints) -> Floats:
        return self.user_factors[users] @ self.item_factors.T

    def _new_trainer(self, ratings: Ratings, settings: Hyperparameters, rng: np.random.Generator) -> Trainer:
        return self._trainer_class(ratings, settings, rng)

    def _settings_for(self, ratings: Ratings) -> Hyperparameters:
        """Return the chosen hyperparameters, with the objective's defaults for the rest."""
        defaults = self._trainer_class.defaults(checked(ratings))
        settings = replace(defaults, **self._chosen)
        if not settings.tolerance and settings.max_epochs is None:
            raise InputError(
                "With no tolerance and no max_epochs, training would never stop. Set tolerance or max_epochs."
            )
        return settings

    def _fit_and_keep_best(self, ratings: Ratings, init: Start | None, validation: Ratings) -> None:
        """Train, and end with the factors of the epoch that had the highest NDCG on the validation ratings."""
        held_out = HeldOut(checked(ratings), checked(validation).aligned_to(ratings))
        best_ndcg = -math.inf
        best_factors = None
        for _ in self.epochs(ratings, init):
            ndcg = held_out.quality(self)["ndcg"]
            if ndcg > best_ndcg:
                best_ndcg = ndcg
                best_factors = (self.user_factors, self.item_factors)
        if best_factors is not None:
            self.user_factors, self.item_factors = best_factors

    def _loss(self, trainer: Trainer, U: Floats, V: Floats, max_epochs: int | None) -> float:
        """Return the loss. A subclass may use `max_epochs` to skip the work in all but the last epoch."""
        return trainer.loss(U, V)

    def _record(self, U: Floats, V: Floats, loss: float, settings: Hyperparameters) -> None:
        """Keep an epoch's factors and loss, unless the loss overflowed, and set the status."""
        if math.isfinite(loss):
            self.user_factors = U
            self.item_factors = V
            self.losses.append(loss)
            self.status = stopping_status(self.losses, settings.tolerance, settings.max_epochs)
        else:
            self.status = DIVERGED
        self.diverged = self.status == DIVERGED

    def _checked_start(self, init: Start, ratings: Ratings) -> tuple[Floats, Floats]:
        """Return copies of the caller's U and V, or raise InputError if training cannot start from them."""
        try:
            user_table, item_table = init
            with np.errstate(over="ignore"):  # a number that is too large becomes infinity, and is refused below
                U: Floats = np.array(user_table, dtype=self._trainer_class.dtype, order="C")
                V: Floats = np.array(item_table, dtype=self._trainer_class.dtype, order="C")
        except (TypeError, ValueError):
            raise InputError("init is not two tables of numbers. Give it as (user factors, item factors).") from None

        # The length that each vector must have: the one that the caller chose, or else the width of U.
        if "factors" in self._chosen:
            factors = self._chosen["factors"]
        elif U.ndim > 0:
            factors = max(U.shape[-1], 1)
        else:  # U is a single number, which is refused below
            factors = 1
        user_shape = (len(ratings.users), factors)
        item_shape = (len(ratings.items), factors)
        if U.shape != user_shape or V.shape != item_shape:
            raise InputError(f"init has the shapes {U.shape} and {V.shape}. Give {user_shape} and {item_shape}.")
        if not (np.isfinite(U).all() and np.isfinite(V).all()):
            raise InputError("init contains NaN or infinity. Give finite numbers.")
        return U, V
