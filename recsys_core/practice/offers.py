"""The questions that a lecturer can ask about a page: in a link, in a lecture, or in a live room.

A figure is a named number on the page, such as "DCG". A page offers its main result, and the other figures it shows.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from recsys_core.messages import InputError, quoted
from recsys_core.practice.answers import parse
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.questions import ask_for_figure, make_question
from recsys_core.worked.export import Table

TYPED_NAME = "The answer"
MAIN_RESULT = "1"  # in a link, `ask=1` asks for the main result
_CUT_OFF = re.compile(r"@\d+")

# For the name of each figure, a function that makes the question about it. A question is made only once it is chosen,
# since finding what its mistakes give can be slow.
QuestionMakers = dict[str, Callable[[], Exercise]]


@dataclass(frozen=True)
class Offer:
    result: Exercise  # the question about the page's main result
    others: QuestionMakers = field(default_factory=dict)
    whole_table: Table | None = None  # the page's table, if the main result needs only a part of it
    findings: tuple[str, ...] = ()  # all of the page's figures, and what they say. Each is a sentence in plain text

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

    def name_like(self, written: str) -> str:
        """Return the name of the figure that a link means, such as "AP@3" for "ap". Raise InputError if it has none."""
        if written == MAIN_RESULT:
            return self.result.asked
        for name in self.names:
            if written.casefold() in (name.casefold(), _CUT_OFF.sub("", name).casefold()):
                return name
        raise InputError(f"This example has no number called {quoted(written)}. It has: {', '.join(self.names)}.")

    def in_link(self, name: str) -> str:
        """Return the value of `ask` with which a link asks for the figure of this name."""
        return MAIN_RESULT if name == self.result.asked else name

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
