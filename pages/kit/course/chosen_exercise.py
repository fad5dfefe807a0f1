"""Which exercise of the bank is meant. Practice shows one, and so does the end of each lesson."""

from typing import Self

from pages.kit.state import State, choice, number
from recsys_core import exercise_bank
from recsys_core.lecture.lecture import CONVENTIONS
from recsys_core.metrics.base import DISCOUNTS, GAINS
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.practice.exercise import Exercise

LEVELS = {1: "1: easy", 2: "2: medium", 3: "3: hard"}
EXERCISE_COUNT = 1_000_000  # they are numbered from 0


class ChosenExercise(State):
    """Which exercise is on the page. The same values always give the same exercise."""

    kind = "practice"
    metric: str = choice("Exercise on", "mae", exercise_bank.LABELS)
    level: int = choice("Level", 1, LEVELS)
    seed: int = number("Exercise number", 1, 0, EXERCISE_COUNT - 1)
    edition: int = choice("Edition", CURRENT_EDITION, (FIRST_EDITION, CURRENT_EDITION))
    # These have no controls. A lecture or a link sets them, and None leaves one to the level and the seed.
    discount: str | None = choice("Discount", None, (None, *DISCOUNTS))
    gain: str | None = choice("Gain", None, (None, *GAINS))
    threshold: float | None = choice("Relevance threshold", None, (None, *map(float, CONVENTIONS["threshold"].options)))

    def changed(self, **changes: object) -> Self:
        """Return a copy with these fields changed.

        An old link opens an exercise of the first edition. Choosing any other exercise moves to the current edition.
        """
        is_another_exercise = any(
            getattr(self, name) != value for name, value in changes.items() if name not in CONVENTIONS
        )
        if is_another_exercise:
            changes.setdefault("edition", CURRENT_EDITION)
        return super().changed(**changes)

    @property
    def exercise_id(self) -> str:
        return "-".join(str(value) for _, value in self if value is not None)

    def exercise(self) -> Exercise:
        return exercise_bank.exercise(
            self.metric, self.level, self.seed, self.discount, self.edition, self.gain, self.threshold
        )
