"""The model as its users see it."""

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
from recsys_core.recommenders.xclimf.original import Original
from recsys_core.recommenders.xclimf.repaired import Repaired
from recsys_core.recommenders.xclimf.settings import DIVERGED, verdict

Auto = Literal["auto"]
OBJECTIVES: dict[str, type[Original] | type[Repaired]] = {"original": Original, "repaired": Repaired}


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
    diverged = False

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
        check_choice("objective", objective, OBJECTIVES)
        check_choice("pair_term", pair_term, (True, False))
        check_number("seed", seed, 0, whole=True)
        if relevance is not None and not callable(relevance):
            raise InputError(f"relevance is {quoted(relevance)}. Give a function from a rating to a number in 0..1.")
        if not pair_term and objective != "original":
            raise InputError("Only the original objective has a pair term to switch off. Leave pair_term out.")
        self._chosen: dict[str, Any] = {"pair_term": pair_term}
        numbers = {"factors": factors, "learning_rate": learning_rate, "regularization": regularization}
        for name, value in (numbers | {"tolerance": tolerance, "max_epochs": max_epochs}).items():
            kind: Any = int if name in ("factors", "max_epochs") else float
            if value is None and name not in numbers:
                self._chosen[name] = None
            elif not (isinstance(value, str) and value == "auto"):
                check_number(name, value, int(name == "factors"), whole=kind is int)
                self._chosen[name] = kind(value)
        self._objective, self._relevance, self._seed = OBJECTIVES[objective], relevance, seed
        self.losses: list[float] = []
        self.status: str | None = None

    def fit(
        self, ratings: Ratings, *, init: tuple[ArrayLike, ArrayLike] | None = None, validation: Ratings | None = None
    ) -> Self:
        """Trains afresh. `init` is (U, V), with rows as `ratings.users` and `ratings.items`.

        Keeps the last epoch's factors or, given `validation` ratings, those of the epoch that ranked them best.
        """
        judge = None if validation is None else HeldOut(checked(ratings), checked(validation).aligned_to(ratings))
        best, kept = -math.inf, None
        for _ in self.epochs(ratings, init):
            if judge and (quality := judge.quality(self)["ndcg"]) > best:
                best, kept = quality, (self.user_factors, self.item_factors)
        if kept:
            self.user_factors, self.item_factors = kept
        if self.diverged:
            message = "Training diverged, and the last finite factors were kept. Lower the learning rate."
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return self

    def score(self, user: object, item: object) -> float:
        """U_user . V_item. It orders items; it is not a predicted rating."""
        (row,), (column,) = self._train.indices("user", [user]), self._train.indices("item", [item])
        return float(self.user_factors[row] @ self.item_factors[column])

    def epochs(self, ratings: Ratings, init: tuple[ArrayLike, ArrayLike] | None = None) -> Iterator[float]:
        """Trains afresh, yielding the share of `max_epochs` done: before training, then after each epoch.

        Each epoch has arrays of its own, safe to keep.
        """
        settings = replace(self._objective.defaults(checked(ratings)), **self._chosen)
        if not settings.tolerance and settings.max_epochs is None:
            raise InputError("With no tolerance and no max_epochs, training would never stop. Set one of them.")
        start = None if init is None else self._start(init, ratings)
        if start:
            settings = replace(settings, factors=start[0].shape[1])
        check_factors(settings.factors, ratings)
        objective = self._objective(ratings, self._relevances(ratings), settings, np.random.default_rng(self._seed))
        U, V = start or (objective.draw(len(ratings.users)), objective.draw(len(ratings.items)))
        self._ratings, self.losses, self.status = ratings, [], None
        self.user_factors, self.item_factors = U, V
        while True:
            if not math.isfinite(loss := self._loss(objective, U, V, settings.max_epochs)):
                self.status = DIVERGED
            else:
                self.user_factors, self.item_factors = U, V
                self.losses.append(loss)
                self.status = verdict(self.losses, settings.tolerance, settings.max_epochs)
            self.diverged = self.status == DIVERGED
            yield len(self.losses[1:]) / (settings.max_epochs or math.inf)
            if self.status:
                return
            U, V = U.copy(), V.copy()
            objective.epoch(U, V)

    def _loss(self, objective: Original | Repaired, U: Floats, V: Floats, max_epochs: int | None) -> float:
        return objective.loss(U, V)

    def _scores(self, users: Ints) -> Floats:
        return self.user_factors[users] @ self.item_factors.T

    def _relevances(self, ratings: Ratings) -> Floats:
        if self._relevance is None:
            return ratings.scale.relevance(ratings.by_user.rating)
        levels, level = np.unique(ratings.by_user.rating, return_inverse=True)
        mapped = [self._relevance(rating) for rating in levels.tolist()]
        for rating, value in zip(levels, mapped):
            check_number(f"relevance({rating:g})", int(value) if isinstance(value, bool | np.bool_) else value, 0, 1)
        return np.array(mapped, dtype=float)[level]

    def _start(self, init: tuple[ArrayLike, ArrayLike], ratings: Ratings) -> tuple[Floats, Floats]:
        U: Floats
        V: Floats
        try:
            with np.errstate(over="ignore"):
                U, V = (np.array(factors, dtype=self._objective.dtype, order="C") for factors in init)
        except (TypeError, ValueError):
            raise InputError("init is not two tables of numbers. Give (user factors, item factors).") from None
        width = self._chosen.get("factors", max(U.shape[-1], 1) if U.ndim else 1)
        wanted = (len(ratings.users), width), (len(ratings.items), width)
        if (U.shape, V.shape) != wanted:
            raise InputError(f"init has the shapes {U.shape} and {V.shape}. Give {wanted[0]} and {wanted[1]}.")
        if not (np.isfinite(U).all() and np.isfinite(V).all()):
            raise InputError("init holds NaN or infinity. Give finite numbers.")
        return U, V
