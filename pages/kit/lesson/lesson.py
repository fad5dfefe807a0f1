"""A lesson is a record of plain functions. runner.py calls them in this order:

    table and settings --solve--> result --working--> figures and steps
                                         --board----> what the reader edits
                                         --chart----> a chart beneath
                                         --question-> an exercise for a live room

None of them draws anything, so each can be tested by calling it.
"Adding a lesson" in docs/architecture.md has a whole lesson to copy.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pages.kit.board.part import Part
from pages.kit.charts import Chart
from pages.kit.lesson.working import Working
from pages.kit.state import State
from pages.kit.steps.presenter import Visible
from recsys_core.practice.offers import Offer

Table = TypeVar("Table")  # what the lesson is about: the reader's table, or data such as trained models
Settings = TypeVar("Settings", bound=State)
Result = TypeVar("Result")  # whatever the lesson works out from those two


@dataclass(frozen=True)
class Scene(Generic[Table, Settings, Result]):
    """What a lesson's board is drawn from.

    It is out of date as soon as the reader acts. So a button must not edit this table, but ask its Example for one.
    """

    table: Table
    settings: Settings
    result: Result | None  # None if the table cannot be scored
    notes: Part  # the notes on the table, or why it cannot be scored
    visible: Visible  # how much of the result a presenter has revealed
    step: str | None = None  # of the guide. None if no guide is shown, as for a presenter

    def is_away_from(self, *steps: str) -> bool:
        """Return whether the guide is at some other step. What only these steps need is folded away then."""
        return self.step is not None and self.step not in steps


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson(Generic[Table, Settings, Result]):
    # Works everything out, or raises InputError. Its results are cached, so it reads nothing but its arguments.
    solve: Callable[[Table, Settings], Result]
    # Returns the parts of the board, from the top. The runner adds the cases.
    board: Callable[[Scene[Table, Settings, Result]], list[Part]]
    # Returns the figures and the steps beside the board. Without it, the board stands alone.
    working: Callable[[Result], Working] | None = None
    # Returns the general formula above the working, in LaTeX. It is shown even when there is no result.
    formula: Callable[[Settings], str] | None = None
    # Returns the name of the section of prose.md that explains the formula, if that is not `symbols`.
    symbols: Callable[[Settings], str] | None = None
    # Returns a chart for beneath the board. Have one only if it shows something that the board does not.
    chart: Callable[[Result], Chart | None] | None = None
    # Returns the result as an exercise, with any other figures that a room can be asked for.
    question: Callable[[Result], Offer] | None = None
    # Returns any parts of the board that stand beneath the cases.
    beneath: Callable[[Scene[Table, Settings, Result]], list[Part]] | None = None
    # Is given the results before and after the reader's last change. Returns a sentence on that change, or "".
    remark: Callable[[Result, Result], str] | None = None

    # An open case writes "was 0.8" beside each figure that it has changed. With this, it does so for every figure.
    always_shows_earlier_values: bool = False
    # Whether the symbols are explained above the formula, and not beneath it.
    defines_symbols_first: bool = False
    # Whether it is its page's main calculation. A lecturer's own question goes to a room only with that one.
    is_main: bool = True
