"""The questions that a lecturer can send from a page to a live room, where students answer on their phones.

A figure is a named number on the page, such as "DCG". A page offers its main result, and the other figures it shows.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from recsys_core.messages import InputError
from recsys_core.practice.answers import parse
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.questions import ask_for_figure, make_question
from recsys_core.worked.export import Table

TYPED_NAME = "The answer"

# For the name of each figure, a function that makes the question about it. A question is made only once it is chosen,
# since finding what its mistakes give can be slow.
QuestionMakers = dict[str, Callable[[], Exercise]]


@dataclass(frozen=True)
class Offer:
    result: Exercise  # the question about the page's main result
    others: QuestionMakers = field(default_factory=dict)
    whole_table: Table | None = None  # the page's table, if the main result needs only a part of it

    @property
    def names(self) -> list[str]:
        """The names of all the figures, with the main result first."""
        main = self.result.asked
        return [main] + [name for name in self.others if name != main]

    @property
    def table(self) -> Table:
        """All of the page's table."""
        return self.whole_table or self.result.table

    def question(self, name: str) -> Exercise:
        """Return the question about the figure of this name."""
        if name == self.result.asked:
            return self.result
        question = self.others[name]()
        # The page may have explained the main result's symbols in its own words. They hold for the same formula.
        if _formula(question) == _formula(self.result):
            return replace(question, symbols=self.result.symbols)
        return question

    def typed(self, right_answer: str) -> Exercise:
        """Return a question whose right answer the lecturer typed. It has no solution and no known mistakes."""
        try:
            value = parse(right_answer).value
        except InputError:  # its message would quote the answer, on a screen that the class can see
            raise InputError("Type the correct answer as a decimal such as 0.75, or a fraction such as 3/4.") from None
        return make_question(TYPED_NAME, value, self.result.conventions, self.table)


def offer_exercise(exercise: Exercise) -> Offer:
    """Return an offer of each figure that the exercise asks for."""
    others: QuestionMakers = {name: partial(ask_for_figure, exercise, name) for name in exercise.answers}
    return Offer(ask_for_figure(exercise, exercise.asked), others)


def _formula(question: Exercise) -> str:
    """Return the formula that the question's solution starts with, or "" if it has no solution."""
    solution = question.solution()
    return solution[0].formula if solution else ""
