"""How the page Compare makes and describes its two xCLiMF models, one for each objective."""

from collections.abc import Iterator

from recsys_core import limits
from recsys_core.arrays import Floats
from recsys_core.data import Ratings
from recsys_core.recommenders.base import ModelSpec
from recsys_core.recommenders.descent.budget import check_budget
from recsys_core.recommenders.descent.model import Start, Trainer
from recsys_core.recommenders.xclimf import original, plain, plain_repaired, repaired
from recsys_core.recommenders.xclimf.model import XCLiMF


class QuickXCLiMF(XCLiMF):
    """Learns the same factors as XCLiMF, but calculates the loss only before the first epoch and after the last.

    The loss takes a quarter of the time and does not move the factors, and Compare does not show it.
    """

    _measures_every_loss = False

    def epochs(self, ratings: Ratings, init: Start | None = None) -> Iterator[float]:
        """Train from a new start, and yield the share of the epochs that is done."""
        self._measures_every_loss = False
        yield from super().epochs(ratings, init)
        if self.diverged:
            # Train again with every loss, so as to stop at the epoch where it went wrong.
            self._measures_every_loss = True
            yield from super().epochs(ratings, init)

    def _loss(self, trainer: Trainer, U: Floats, V: Floats, max_epochs: int | None) -> float:
        """Return the real loss before the first epoch and after the last, or always when training again."""
        epochs_done = len(self.losses)
        if self._measures_every_loss or epochs_done in (0, max_epochs):
            return trainer.loss(U, V)
        return self.losses[0]  # stands in for the real loss, so that training goes on


ORIGINAL = ModelSpec(
    description=(
        "Matrix factorisation that is trained on a smooth version of the metric ERR, with 5 factors and 20 epochs."
    ),
    make=lambda seed: QuickXCLiMF(tolerance=None, seed=seed),
    plain_file=plain.__file__,
    fast_file=original.__file__,
    check_size=lambda train: check_budget(train, factors=5),
)
REPAIRED = ModelSpec(
    description="This project's own variant of xCLiMF. It has a different objective, 128 factors and 80 epochs.",
    make=lambda seed: QuickXCLiMF(objective="repaired", seed=seed),
    plain_file=plain_repaired.__file__,
    fast_file=repaired.__file__,
    check_size=lambda train: check_budget(train, factors=limits.FACTORS),
)
