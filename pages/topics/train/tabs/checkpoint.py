"""The model that is on the dashboard, for the tabs that use its vectors."""

from dataclasses import dataclass

from pages.topics.train import runs
from pages.topics.train.runs import Current
from recsys_core.training.run import Factors


@dataclass(frozen=True)
class Checkpoint:
    """A run at one of its epochs."""

    of: Current
    epoch: int

    @property
    def name(self) -> str:
        return f"{self.of.description.loss} after epoch {self.epoch}"

    def factors(self) -> Factors:
        """Return the vectors. For a large run, that may mean training again up to the epoch."""
        return self.of.factors_after(self.epoch)


def on_dashboard() -> Checkpoint | None:
    """Return the run at the epoch where it last came to rest, or None if there is no run."""
    now = runs.current()
    if now is None or now.run is None:
        return None
    return Checkpoint(now, now.epoch_on_screen)
