"""A sheet of exercises for a class. Each student gets a variant, which has one exercise of each chosen kind.

    sheet = Sheet(kinds=("mae", "ndcg"), level=2, seed=7, count=30)
    sheet.variant(1)["mae"].task

The same settings always give the same sheet. The seed is what teachers see as the sheet's number.
"""

from dataclasses import dataclass
from functools import cached_property

from recsys_core import limits
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.messages import InputError, check_number
from recsys_core.metrics.base import DISCOUNTS
from recsys_core.practice.editions import CURRENT_EDITION, FIRST_EDITION
from recsys_core.practice.exercise import Exercise
from recsys_core.sheets.marks import VARIANTS_IN_MARK, mark_of
from recsys_core.worked import result
from recsys_core.worked.export import Table

ROUNDING = "Keep four decimal places while you calculate. Give each answer to at least two decimal places."
ABOUT_SETTINGS = "These settings make the same sheet and answer key again, so do not show them to your students."
RANDOM_DISCOUNT = "Chosen at random"
MOST_TRIES = 20 * limits.SHEET_VARIANTS  # at finding variants that differ


@dataclass(frozen=True)
class Sheet:
    """A teacher's settings, and the exercises that they give. The sheet's key holds the right answers."""

    kinds: tuple[str, ...]  # keys of the exercise bank
    level: int
    seed: int
    count: int  # of variants
    discount: str | None = None  # of NDCG. With None, it is chosen at random
    title: str = ""
    with_formulas: bool = True
    edition: int = CURRENT_EDITION

    def __post_init__(self) -> None:
        check_number("The number of variants", self.count, low=1, high=limits.SHEET_VARIANTS, whole=True)
        if not 1 <= len(self.kinds) <= limits.SHEET_KINDS:
            raise InputError(f"A variant has room for 1 to {limits.SHEET_KINDS} exercises. Choose that many topics.")
        if len(self.title) > limits.TITLE_CHARACTERS:
            raise InputError(f"The title is longer than the limit of {limits.TITLE_CHARACTERS} characters. Shorten it.")

    @cached_property
    def exercises(self) -> dict[str, list[Exercise]]:
        """By kind, the exercise of each variant."""
        return {kind: self._draw(kind, self.count) for kind in self.kinds}

    def variant(self, number: int) -> dict[str, Exercise]:
        """Return one student's exercises, by kind. The first variant is number 1."""
        return {kind: exercises[number - 1] for kind, exercises in self.exercises.items()}

    @property
    def heading(self) -> str:
        """The title, or else the names of the kinds."""
        return self.title.strip() or self._kind_labels

    @cached_property
    def mark(self) -> str:
        """Four letters that pair a sheet with its key.

        They are a hash of the first variants, which are printed anyway, so they tell students nothing of the seed.
        Asking for more variants leaves the mark as it is, since the earlier ones stay the same.
        """
        first_exercises = {kind: self._draw(kind, VARIANTS_IN_MARK) for kind in self.kinds}
        return mark_of(first_exercises, self.level, self.discount)

    def key(self, kind: str) -> Table:
        """Return the right answers to the exercises of one kind, with a row for each variant."""
        exercises = self.exercises[kind]
        table = {"Variant": [str(number) for number in range(1, self.count + 1)]}
        for name in exercises[0].answers:
            table[name] = [result(drawn.answers[name]) for drawn in exercises]
        return table

    @property
    def settings(self) -> dict[str, str]:
        """All that a teacher must enter to make this sheet again, by the labels of the page Practice.

        Only a key may print these, since they also give the answers.
        """
        settings = {
            "Sheet number": str(self.seed),
            "Exercises on": self._kind_labels,
            "Level of the sheet": str(self.level),
            "Variants": str(self.count),
            "NDCG's discount": DISCOUNTS[self.discount] if self.discount else RANDOM_DISCOUNT,
            "Print the formulas": "on" if self.with_formulas else "off",
            "Reprint a sheet of the first edition": "on" if self.edition == FIRST_EDITION else "off",
        }
        if self.title.strip():
            settings["Title"] = self.title.strip()
        return settings

    @property
    def _kind_labels(self) -> str:
        return ", ".join(LABELS[kind] for kind in self.kinds)

    def _draw(self, kind: str, count: int) -> list[Exercise]:
        """Return `count` exercises of one kind. They repeat only if the kind has too few that differ."""
        distinct: dict[str, Exercise] = {}
        for attempt in range(MOST_TRIES):
            # This seed is a text, and the page Practice takes only numbers. So a student cannot open this exercise
            # there to see its answers.
            seed = f"sheet {self.seed} {attempt}"
            drawn = exercise(kind, self.level, seed, self.discount, self.edition)
            as_printed = repr((drawn.table, drawn.task))
            if as_printed not in distinct:
                distinct[as_printed] = drawn
            if len(distinct) == count:
                break
        exercises = list(distinct.values())
        # If there are too few, % starts again from the first.
        return [exercises[index % len(exercises)] for index in range(count)]
