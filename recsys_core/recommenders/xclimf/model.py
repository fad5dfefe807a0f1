"""The class `XCLiMF`, which checks its settings, runs the epochs of training, and decides when to stop.

    model = XCLiMF(objective="repaired").fit(ratings)
    model.recommend("Ann")

A trainer does the arithmetic of an epoch, and there is one for each objective. U has a row for each user's vector, and
V a row for each item's.
"""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints
from recsys_core.data import Ratings
from recsys_core.data.ratings import checked
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import InputError, check_choice, check_number, quoted
from recsys_core.recommenders.base import Model, check_factors
from recsys_core.recommenders.xclimf.original import OriginalTrainer
from recsys_core.recommenders.xclimf.repaired import RepairedTrainer
from recsys_core.recommenders.xclimf.settings import DIVERGED, Hyperparameters, stopping_status

Auto = Literal["auto"]
Trainer = OriginalTrainer | RepairedTrainer
TRAINERS: dict[str, type[Trainer]] = {"original": OriginalTrainer, "repaired": RepairedTrainer}


class XCLiMF(Model):
    """Learns a vector for each user and item, whose dot product ranks the items for that user.

    `objective` is "original", as libxclimf implements it, or "repaired", this project's variant. "auto" takes the
    objective's own default for the data. Training stops when an epoch lowers the loss by less than `tolerance`, or
    after `max_epochs`; None switches either rule off. `relevance` maps a rating to 0..1, by default
    (2^stars - 1) / 32. `pair_term=False` trains the original's lift term alone.

    After `fit`: `user_factors`, `item_factors`, `losses` (before training, then after each epoch) and `status`
    ("converged", "stalled", "out of epochs" or "diverged").
    """

    user_factors: Floats
    item_factors: Floats
    diverged = False  # whether the last fit ended with the status "diverged". A comparison then shows a warning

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
        check_number("seed", seed, 0, whole=True)
        if relevance is not None and not callable(relevance):
            raise InputError(f"relevance is {quoted(relevance)}. Give a function from a rating to a number in 0..1.")
        if not pair_term and objective != "original":
            raise InputError("Only the original objective has a pair term to switch off. Leave pair_term out.")

        # The hyperparameters that the caller chose. The others get their defaults once the ratings are known.
        self._chosen: dict[str, Any] = {"pair_term": pair_term}
        self._choose("factors", factors, lowest=1, whole=True)
        self._choose("learning_rate", learning_rate)
        self._choose("regularization", regularization)
        self._choose("tolerance", tolerance, may_be_none=True)
        self._choose("max_epochs", max_epochs, whole=True, may_be_none=True)

        self._trainer_class = TRAINERS[objective]
        self._relevance = relevance
        self._seed = seed
        self.losses: list[float] = []
        self.status: str | None = None

    def fit(
        self, ratings: Ratings, *, init: tuple[ArrayLike, ArrayLike] | None = None, validation: Ratings | None = None
    ) -> Self:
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
            message = "Training diverged, and the last finite factors were kept. Lower the learning rate."
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return self

    def epochs(self, ratings: Ratings, init: tuple[ArrayLike, ArrayLike] | None = None) -> Iterator[float]:
        """Train from a new start. Yield the share of `max_epochs` that is done: before training, then after each epoch.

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
        trainer = self._trainer_class(ratings, self._relevances(ratings), settings, rng)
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
            trainer.epoch(U, V)

    def score(self, user: object, item: object) -> float:
        """Return the dot product of the user's and the item's vectors. It orders items, and is not a rating."""
        row = self._train.indices("user", [user])[0]
        column = self._train.indices("item", [item])[0]
        return float(self.user_factors[row] @ self.item_factors[column])

    def _scores(self, users: Ints) -> Floats:
        return self.user_factors[users] @ self.item_factors.T

    def _choose(
        self, name: str, value: float | Auto | None, *, lowest: int = 0, whole: bool = False, may_be_none: bool = False
    ) -> None:
        """Check one hyperparameter and remember it, unless it is "auto"."""
        if isinstance(value, str) and value == "auto":
            return
        is_allowed_none = value is None and may_be_none
        if not is_allowed_none:
            check_number(name, value, lowest, whole=whole)
        if value is None:
            self._chosen[name] = None
        else:
            self._chosen[name] = int(value) if whole else float(value)

    def _settings_for(self, ratings: Ratings) -> Hyperparameters:
        """Return the chosen hyperparameters, with the objective's defaults for the rest."""
        defaults = self._trainer_class.defaults(checked(ratings))
        settings = replace(defaults, **self._chosen)
        if not settings.tolerance and settings.max_epochs is None:
            raise InputError("With no tolerance and no max_epochs, training would never stop. Set one of them.")
        return settings

    def _fit_and_keep_best(
        self, ratings: Ratings, init: tuple[ArrayLike, ArrayLike] | None, validation: Ratings
    ) -> None:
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

    def _relevances(self, ratings: Ratings) -> Floats:
        """Return the relevance of each rating, in the order of `ratings.by_user`."""
        if self._relevance is None:
            return ratings.scale.relevance(ratings.by_user.rating)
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

    def _checked_start(self, init: tuple[ArrayLike, ArrayLike], ratings: Ratings) -> tuple[Floats, Floats]:
        """Return copies of the caller's U and V, or raise InputError if training cannot start from them."""
        try:
            user_table, item_table = init
            with np.errstate(over="ignore"):  # a number that is too large becomes infinity, and is refused below
                U: Floats = np.array(user_table, dtype=self._trainer_class.dtype, order="C")
                V: Floats = np.array(item_table, dtype=self._trainer_class.dtype, order="C")
        except (TypeError, ValueError):
            raise InputError("init is not two tables of numbers. Give (user factors, item factors).") from None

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
            raise InputError("init holds NaN or infinity. Give finite numbers.")
        return U, V
