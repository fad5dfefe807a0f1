"""The chart of a poll's result: a histogram of the class's answers around the right value, with a legend beneath.

An answer is green if it is right, orange if a common mistake explains it, and grey otherwise.
This module works out the bars. The browser draws them, in kit/board/web/room-results.js.

A `Verdict` is one student's answer after marking. A `PollTally` holds the question and all of the verdicts.
"""

import math
from collections import Counter
from statistics import median

from pages.kit.board import drawing
from pages.kit.board.part import Json, Part
from recsys_core.messages import counted
from recsys_core.practice.exercise import Exercise
from recsys_core.room.poll import PollTally, Verdict, right_answer

RIGHT_COLOUR = "green"
MISTAKE_COLOUR = "orange"
OTHER_COLOUR = "grey"

BARS = 24  # about so many cover the answers
FEWEST_BARS = BARS // 2  # if the answers need fewer, empty bars are added on both sides
MOST_MISTAKES_NAMED = 5
MOST_TICK_DECIMALS = 8

# One wild answer must not squeeze the others into a single bar. These say how far from the right value one is drawn.
# `_near_enough_to_draw` explains each of them.
REACH_IN_MEDIAN_ERRORS = 4
REACH_IN_RIGHT_VALUES = 2
STRETCH_FOR_MISTAKES = 10  # an answer that a common mistake explains may lie so many times further off
FURTHEST_IN_RIGHT_VALUES = 50

Bar = list[tuple[str, int]]  # how many answers of each colour it holds


def part(tally: PollTally, own_verdict: Verdict | None = None) -> Part:
    """Return the chart. On a student's phone, `own_verdict` is their answer, which is pointed out."""
    right_value = tally.question.value
    drawn = _near_enough_to_draw(tally)
    axis, bars = _histogram(drawn, tally.question)
    too_far_count = len(tally.verdicts) - len(drawn)
    too_far = f"Not shown: {counted(too_far_count, 'answer')} very far from the correct answer."
    data = {
        "axis": axis,
        "bars": bars,
        "right": right_value,
        "label": right_answer(tally.question),
        "groups": _legend(tally),
        "own": own_verdict.value if own_verdict and own_verdict in drawn else None,
        "far": too_far if too_far_count else "",
    }
    return Part("tally", "tally", data)


def _unit(question: Exercise) -> float:
    """Return the size of error that counts as large for this question. It is usually 1.

    If the class is asked for a small result, it is ten times that result: 0.2 for a right value of 0.02.
    """
    if question.relative_tolerance and question.value != 0:
        return min(1, 10 * abs(question.value))
    return 1


def _near_enough_to_draw(tally: PollTally) -> list[Verdict]:
    """Return the answers whose error is at most a limit, the `reach`. That is found in three steps:

    1. Take the largest of 4 times the median error, twice the right value, and the question's `_unit`.
    2. Stretch it to take in any answer that a common mistake explains, if that is less than 10 times as far off.
    3. Cut it to at most 50 times the right value, or to at most 50 if that value is below 1.
    """
    if not tally.verdicts:
        return []
    right_size = abs(tally.question.value)
    errors = [abs(verdict.value - tally.question.value) for verdict in tally.verdicts]
    usual_reach = max(
        REACH_IN_MEDIAN_ERRORS * median(errors), REACH_IN_RIGHT_VALUES * right_size, _unit(tally.question)
    )

    reach = usual_reach
    for verdict, error in zip(tally.verdicts, errors):
        if verdict.mistakes and error < STRETCH_FOR_MISTAKES * usual_reach:
            reach = max(reach, error)
    reach = min(reach, FURTHEST_IN_RIGHT_VALUES * max(1, right_size))
    return [verdict for verdict, error in zip(tally.verdicts, errors) if error <= reach]


def _histogram(verdicts: list[Verdict], question: Exercise) -> tuple[Json, list[Bar]]:
    """Return the axis, and the bars from left to right."""
    right_value = question.value
    values = [right_value] + [verdict.value for verdict in verdicts]
    spread = max(max(values) - min(values), 0.1 * _unit(question))  # never 0, even if all answers are the same
    bar_width = drawing.round_step(spread / BARS)  # rounded up to a number such as 0.1, 0.2 or 0.5

    def bar_of(value: float) -> int:
        """Return the number of the bar that holds a value. The right value is in the middle of bar 0."""
        return math.floor((value - right_value) / bar_width + 0.5)

    lowest_bar = bar_of(min(values))
    highest_bar = bar_of(max(values))
    empty_bars_a_side = max(1, (FEWEST_BARS - (highest_bar - lowest_bar)) // 2)
    first_bar = lowest_bar - empty_bars_a_side
    last_bar = highest_bar + empty_bars_a_side

    counts = Counter((bar_of(verdict.value), _colour(verdict)) for verdict in verdicts)
    colours = (RIGHT_COLOUR, MISTAKE_COLOUR, OTHER_COLOUR)
    bars = []
    for bar in range(first_bar, last_bar + 1):
        bars.append([(colour, counts[bar, colour]) for colour in colours if counts[bar, colour]])
    # The axis runs from the left edge of the first bar to the right edge of the last.
    axis = drawing.axis(right_value + (first_bar - 0.5) * bar_width, right_value + (last_bar + 0.5) * bar_width)
    return axis | {"labels": _tick_labels(axis["ticks"])}, bars


def _tick_labels(ticks: list[float]) -> list[str]:
    """Return the ticks as text, all with the same number of decimals: 0.5, 1.0, 1.5."""
    decimals = [f"{tick:.{MOST_TICK_DECIMALS}f}".rstrip("0").partition(".")[2] for tick in ticks]
    places = max(map(len, decimals), default=0)
    return [f"{tick:z.{places}f}" for tick in ticks]


def _colour(verdict: Verdict) -> str:
    if verdict.is_right:
        return RIGHT_COLOUR
    if verdict.mistakes:
        return MISTAKE_COLOUR
    return OTHER_COLOUR


def _legend(tally: PollTally) -> list[tuple[str, int, str]]:
    """Return a line for each group of students, such as ("orange", 3, "left out the square root")."""
    lines = [(RIGHT_COLOUR, tally.right, "answered correctly")]
    commonest_first = list(tally.mistakes().items())
    for mistake, count in commonest_first[:MOST_MISTAKES_NAMED]:
        lines.append((MISTAKE_COLOUR, count, mistake))
    with_rarer_mistakes = sum(count for _, count in commonest_first[MOST_MISTAKES_NAMED:])
    if with_rarer_mistakes:
        lines.append((MISTAKE_COLOUR, with_rarer_mistakes, "made other common mistakes"))
    if tally.unexplained:
        words = "gave a number that no common mistake explains" if tally.knows_mistakes else "gave a wrong answer"
        lines.append((OTHER_COLOUR, tally.unexplained, words))
    return lines
