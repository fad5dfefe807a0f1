"""An exercise: a task about a table, with its right answers and the answers that common mistakes lead to.

Practice, printed sheets, the lessons and the live room all use this one record.

    exercise = Exercise(
        task="Calculate the mean.",
        table={"Rating": ["2", "4"]},
        answers={"Mean": 3},
        mistakes={"You did not divide.": {"Mean": 6}},
    )
    exercise.wrong({"Mean": 6})     # ["Mean"]
    exercise.diagnose({"Mean": 6})  # ["You did not divide."]
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from recsys_core.metrics.base.mistakes import Answers
from recsys_core.practice.marking import DROPPED_DIGITS_MARGIN, ROUNDED, ROUNDED_STEPS_MARGIN, TOLERANCE, allowed_error
from recsys_core.worked import Worked
from recsys_core.worked.export import Table

# A mistake is kept only if it misses the right answer by more than twice the tolerance. Then no answer fits both.
TOLERANCES_APART = 2


@dataclass(frozen=True, kw_only=True)
class Exercise:
    task: str  # in plain text
    table: Table
    answers: Answers  # the right value of each figure that is asked for, with the final result last
    mistakes: dict[str, Answers] = field(default_factory=dict)  # by the sentence that names the mistake
    # The final result of each metric that this one is mixed up with. `with_mix_ups` adds them to the mistakes.
    mix_ups: dict[str, float] = field(default_factory=dict)
    # Returns the worked solution. It is a function because most exercises never have theirs shown.
    work_out: Callable[[], Sequence[Worked[Any]]] | None = field(default=None, compare=False)
    symbols: str = ""  # what the symbols in the solution's formula mean, in Markdown
    conventions: str = ""  # the sentences of the task that hold for any question about this table
    has_rounded_steps: bool = False  # whether the working passes through numbers that a student would round
    relative_tolerance: float = 0  # the fraction of its value by which an answer may miss. 0 means two decimal places
    is_whole: bool = False  # whether the answer is a count, which must be exact however large it is

    # Only a question from a lecture has these. They are the lecturer's Markdown, which recsys_core.words makes safe.
    words: str = ""  # shown above the task. A lecturer's own question has only these, and no task and no table
    options: tuple[str, ...] = ()  # of a multiple-choice question. Its answer is the number of an option, from 1
    explanation: str = ""  # shown together with the right answer

    @property
    def asked(self) -> str:
        """The name of the final result."""
        return list(self.answers)[-1]

    @property
    def value(self) -> float:
        """The right value of the final result."""
        return self.answers[self.asked]

    @property
    def accepted(self) -> tuple[float, float]:
        """The lowest and the highest final result that are marked right."""
        tolerance = self.tolerance(self.value)
        return self.value - tolerance, self.value + tolerance

    def solution(self) -> list[Worked[Any]]:
        """Return the worked solution, if there is one. The result comes last, after any working for single users."""
        if self.work_out is None:
            return []
        return list(self.work_out())

    def tolerance(self, right: float) -> float:
        """Return how far an answer may be from this right value, and still be marked right."""
        if self.is_whole:
            return TOLERANCE
        if self.relative_tolerance:
            return self.relative_tolerance * abs(right)
        return allowed_error(right)

    def rounding_margin(self, name: str) -> float:
        """Return how far a wrong answer can be from the right value, if rounding is its only cause.

        It is 0 if the tolerance is relative, or if there is no worked solution, since then the steps are unknown.
        It is never more than half of the right value.
        """
        if self.relative_tolerance or self.work_out is None:
            return 0
        right = self.answers[name]
        # A student may have rounded every step. If no step needs rounding, they can only have cut the result short,
        # as in 0.66 for 2/3.
        margin = allowed_error(right, ROUNDED_STEPS_MARGIN) if self.has_rounded_steps else DROPPED_DIGITS_MARGIN
        return min(margin, abs(right) / 2)

    def wrong(self, given: Mapping[str, float]) -> list[str]:
        """Return the names of the given answers that are wrong."""
        return self._differing(given, self.answers)

    def diagnose(self, given: Mapping[str, float]) -> list[str]:
        """Return a sentence for each mistake that explains the given answers, or none if they are right."""
        wrong = {name: given[name] for name in self.wrong(given)}
        if not wrong:
            return []

        # Look for a mistake that gives all of the answers, or else all of the wrong ones.
        mistakes = self._leading_to(given)
        if not mistakes:
            mistakes = self._leading_to(wrong)
        if not mistakes:
            # A student may make a mistake in one place only, and go on correctly. So try the first wrong answer alone.
            first = next(iter(wrong))
            mistakes = self._leading_to({first: wrong[first]})
            if self.asked in wrong:  # a student who calculates another metric gets its steps wrong too
                for_result = self._leading_to({self.asked: wrong[self.asked]})
                mistakes += [mistake for mistake in for_result if mistake in self.mix_ups and mistake not in mistakes]

        if all(abs(value - self.answers[name]) <= self.rounding_margin(name) for name, value in wrong.items()):
            mistakes.append(ROUNDED)  # the sentence that suggests rounding as the cause
        return mistakes

    def with_mix_ups(self) -> Self:
        """Return a copy whose mistakes include the mix-ups, in which only the final result is wrong."""
        mixed_up = {
            mistake: self.answers | {self.asked: result}
            for mistake, result in self.mix_ups.items()
            if math.isfinite(result)
        }
        return replace(self, mistakes=self.mistakes | mixed_up).without_hidden_mistakes()

    def without_hidden_mistakes(self) -> Self:
        """Return a copy without the mistakes whose answers are too close to the right ones on this table."""
        visible = {
            mistake: answers
            for mistake, answers in self.mistakes.items()
            if self._differing(answers, self.answers, tolerances=TOLERANCES_APART)
        }
        return replace(self, mistakes=visible)

    def _leading_to(self, given: Mapping[str, float]) -> list[str]:
        """Return the mistakes that lead to all of the given answers."""
        return [mistake for mistake, answers in self.mistakes.items() if not self._differing(given, answers)]

    def _differing(self, given: Mapping[str, float], expected: Answers, tolerances: int = 1) -> list[str]:
        """Return the names of the given answers that miss the expected ones by over `tolerances` x the tolerance."""
        return [
            name
            for name, value in given.items()
            if abs(value - expected[name]) > tolerances * self.tolerance(expected[name])
        ]


def number_cells(numbers: Sequence[float]) -> list[str]:
    """Return numbers as the cells of a table's column: [4.0, 2.5] gives ["4", "2.5"]."""
    return [f"{number:g}" for number in numbers]
