"""The two objectives as Compare trains them."""

from collections.abc import Iterator
from functools import partial

from numpy.typing import ArrayLike

from recsys_core import limits
from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.base import ModelSpec
from recsys_core.recommenders.xclimf import plain, repaired
from recsys_core.recommenders.xclimf.model import XCLiMF
from recsys_core.recommenders.xclimf.original import Original
from recsys_core.recommenders.xclimf.training import check_budget


class Unwatched(XCLiMF):
    """The loss takes a quarter of the time and does not move the factors, so it is worked out only at both ends."""

    _watching = False

    def epochs(self, ratings: Ratings, init: tuple[ArrayLike, ArrayLike] | None = None) -> Iterator[float]:
        self._watching = False
        yield from super().epochs(ratings, init)
        if self.diverged:  # again, to stop where it went wrong
            self._watching = True
            yield from super().epochs(ratings, init)

    def _loss(self, objective: Original | repaired.Repaired, U: Floats, V: Floats, max_epochs: int | None) -> float:
        is_wanted = self._watching or len(self.losses) in (0, max_epochs)
        return objective.loss(U, V) if is_wanted else self.losses[0]


ORIGINAL = ModelSpec(
    "The dot product of two learnt vectors. The objective as libxclimf implements it: 5 factors, 20 epochs.",
    lambda seed: Unwatched(tolerance=None, seed=seed),
    plain.__file__,
    partial(check_budget, factors=5),
)
REPAIRED = ModelSpec(
    "The dot product of two learnt vectors. This project's own objective: 128 factors, 80 epochs.",
    lambda seed: Unwatched(objective="repaired", seed=seed),
    repaired.__file__,
    partial(check_budget, factors=limits.FACTORS),
)
