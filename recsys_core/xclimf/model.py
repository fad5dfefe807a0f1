"""The model as its users see it."""

import math
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from recsys_core.arrays import Floats, Ints
from recsys_core.errors import InputError, check_choice, check_number, shown
from recsys_core.holdout.scoring import HeldOut
from recsys_core.ratings import Ratings, id_text
from recsys_core.xclimf.objectives import OBJECTIVES, Settings
from recsys_core.xclimf.stopping import DIVERGED, verdict

Auto = Literal["auto"]


class XCLiMF:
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
            raise InputError(f"relevance is {shown(relevance)}. Give a function from a rating to a number in 0..1.")
        if not pair_term and objective != "original":
            raise InputError("Only the original objective has a pair term to switch off. Leave pair_term out.")
        self._chosen: dict[str, Any] = {"pair_term": pair_term}
        value: Any
        for name, value, least, kind in (
            ("factors", factors, 1, int),
            ("learning_rate", learning_rate, 0, float),
            ("regularization", regularization, 0, float),
            ("tolerance", tolerance, 0, float),
            ("max_epochs", max_epochs, 0, int),
        ):
            if value is None and name in ("tolerance", "max_epochs"):
                self._chosen[name] = None
            elif not (isinstance(value, str) and value == "auto"):
                check_number(name, value, least, whole=kind is int)
                self._chosen[name] = kind(value)
        self._objective, self._relevance, self._seed = OBJECTIVES[objective], relevance, seed
        self._ratings: Ratings | None = None
        self.losses: list[float] = []
        self.status: str | None = None

    def fit(
        self, ratings: Ratings, *, init: tuple[ArrayLike, ArrayLike] | None = None, validation: Ratings | None = None
    ) -> Self:
        """Trains afresh. `init` is (U, V), with rows as `ratings.users` and `ratings.items`.

        Keeps the last epoch's factors or, given `validation` ratings, those of the epoch that ranked them best.
        """
        judge = None if validation is None else HeldOut(_checked(ratings), _checked(validation).aligned_to(ratings))
        best, kept = -math.inf, None
        for _ in self._epochs(ratings, init):
            if judge and (quality := judge.quality(self._scores)["ndcg"]) > best:
                best, kept = quality, (self.user_factors, self.item_factors)
        if kept:
            self.user_factors, self.item_factors = kept
        if self.status == DIVERGED:
            message = "Training diverged, and the last finite factors were kept. Lower the learning rate."
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return self

    def score(self, user: object, item: object) -> float:
        """U_user . V_item. It orders items; it is not a predicted rating."""
        ratings = self._fitted()
        row, column = _index("user", user, ratings.users), _index("item", item, ratings.items)
        return float(self.user_factors[row] @ self.item_factors[column])

    def recommend(self, user: object, n: int = 10) -> pd.DataFrame:
        """The columns item and score, best first. Never an item that the user rated."""
        check_number("n", n, 1, whole=True)
        ratings = self._fitted()
        row = _index("user", user, ratings.users)
        scores = self.item_factors @ self.user_factors[row]
        best = best_unrated(scores, ratings.rated_by(row)[0], n)
        return pd.DataFrame({"item": pd.Index(ratings.items).take(best), "score": scores[best].astype(float)})

    def _settings(self, ratings: Ratings) -> Settings:
        return replace(self._objective.defaults(ratings), **self._chosen)

    def _epochs(self, ratings: Ratings, init: tuple[ArrayLike, ArrayLike] | None = None) -> Iterator[None]:
        """Pauses before training and after each epoch. Each epoch has arrays of its own, safe to keep."""
        settings = self._settings(_checked(ratings))
        if not settings.tolerance and settings.max_epochs is None:
            raise InputError("With no tolerance and no max_epochs, training would never stop. Set one of them.")
        start = None if init is None else self._start(init, ratings)
        if start:
            settings = replace(settings, factors=start[0].shape[1])
        objective = self._objective(ratings, self._relevances(ratings), settings, np.random.default_rng(self._seed))
        U, V = start or (objective.draw(len(ratings.users)), objective.draw(len(ratings.items)))
        self._ratings, self.losses, self.status = ratings, [], None
        self.user_factors, self.item_factors = U, V
        while True:
            if not math.isfinite(loss := objective.loss(U, V)):
                self.status = DIVERGED
            else:
                self.user_factors, self.item_factors = U, V
                self.losses.append(loss)
                self.status = verdict(self.losses, settings.tolerance, settings.max_epochs)
            yield
            if self.status:
                return
            U, V = U.copy(), V.copy()
            objective.epoch(U, V)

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

    def _fitted(self) -> Ratings:
        if self._ratings is None:
            raise InputError("The model has not been trained. Call fit first.")
        return self._ratings


def best_unrated(scores: Floats, rated: Ints, n: int) -> Ints:
    enough = min(n + len(rated), len(scores))
    contenders = np.flatnonzero(scores >= np.partition(scores, -enough)[-enough])
    order = contenders[np.argsort(-scores[contenders], kind="stable")]
    return order[~np.isin(order, rated)][:n]


def _checked(ratings: Ratings) -> Ratings:
    if not isinstance(ratings, Ratings):
        raise InputError(f"Got a {type(ratings).__name__}. Make Ratings with Ratings.from_frame or read_ratings.")
    return ratings


def _index(noun: str, key: object, ids: list[str]) -> int:
    try:
        return ids.index(id_text(key))
    except ValueError:
        raise InputError(
            f"The {noun} {shown(key)} is not in the training ratings. Use an id like {shown(ids[0])}."
        ) from None
