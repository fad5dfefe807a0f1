"""The settings of a ranking lesson. Each lesson declares those that its metric reads:

class RecallSettings(RankingSettings):
    kind = "recall"
    threshold: float = settings.threshold()
    k: int | None = settings.k(3)
"""

from collections.abc import Mapping
from typing import Any, Self

from pages.kit.lesson.forms import FIRST_FORM, is_in_first_form
from pages.kit.lesson.settings import LessonSettings
from pages.kit.ranking.measure import Measure
from pages.kit.ranking.table import HIGHEST_TOP, Ranked
from pages.kit.state import choice, default, number
from recsys_core import limits
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES, Conventions
from recsys_core.metrics.base.ranked_list import TIE_RULES

CONVENTIONS = ("k", "threshold", "gain", "discount", "ties")  # the fields that go to the metric


def k(start: int | None = None) -> Any:
    return number(
        "Cut-off k", start, low=1, high=limits.LESSON_ROWS, empty="whole list", tip="The last rank that is counted"
    )


def threshold() -> Any:
    return number(
        "Relevance threshold",
        default=4,
        low=0,
        high=HIGHEST_TOP,
        step=0.5,
        tip="An item is relevant if its actual rating is at least this number",
    )


def ties() -> Any:
    return choice(
        "Ties", "average", {rule: TIE_RULES[rule] for rule in TIES}, "How items with equal predictions are ordered"
    )


def gain() -> Any:
    return choice("Gain", "linear", GAINS, "How an item's value is calculated from its actual rating")


def discount() -> Any:
    return choice("Discount", "jarvelin", DISCOUNTS, "The number by which the gain at each rank is multiplied")


def measure(start: str, measures: Mapping[str, Measure]) -> Any:
    """Declare the field `measure`, for a lesson that can work out several."""
    return choice("Calculate", start, {key: measure.label for key, measure in measures.items()})


def form(key: str, label: str) -> Any:
    """Declare the field `form`, for a lesson that has a second one. pages/kit/lesson/forms.py explains that."""
    return choice("The problem gives", FIRST_FORM, {FIRST_FORM: "a ranked list", key: label})


class RankingSettings(LessonSettings[Ranked]):
    opened: int = number("List", default=0, low=0, high=limits.LESSON_ROWS)  # the index of the list that is worked out

    @classmethod
    def has(cls, name: str) -> bool:
        """Return whether this lesson has a setting of this name."""
        return name in cls.model_fields

    @classmethod
    def of_case(cls, table_kind: type[Ranked], changes: Mapping[str, Any]) -> Self:
        """Return the settings of a case. Here a case may also give its table as a `list`, as courses write them."""
        settings = super().of_case(table_kind, {name: value for name, value in changes.items() if name != "list"})
        if "list" not in changes:
            return settings
        table = Ranked.written(changes["list"]).changed(are_systems=changes.get("are_systems", False))
        return settings.for_written_list().changed(case=table)

    def offers(self, case: Self) -> bool:
        """Return whether the cases are on offer. They are lists, so the lesson's second form has none."""
        return is_in_first_form(self)

    @property
    def cutoff(self) -> int | None:
        """The setting k. None means the whole list, which is also what a lesson without that setting scores."""
        return getattr(self, "k", None)

    def for_written_list(self) -> Self:
        """Return the settings for a course's problem, which is about its whole list.

        So the k that the lesson starts with is taken off. Any other k was chosen, and stays.
        """
        if self.has("k") and self.cutoff == default(type(self)).cutoff:
            return self.changed(k=None)
        return self

    def conventions(self, table: Ranked) -> Conventions:
        """Return the conventions under which a table is scored. Those that the lesson lacks have their defaults."""
        chosen: dict[str, Any] = {name: value for name, value in self if name in CONVENTIONS}
        if table.binary:  # its ratings are 1 for relevant and 0 for not
            chosen["threshold"] = 1
        return Conventions(**chosen, max_rating=table.scale.high)
