"""The page Practice: its feedback, its questions of judgement and its goals."""

import re

import pytest

from pages.kit.table import cells
from pages.topics import TOPICS
from pages.topics.practice.goal import Goal
from pages.topics.practice.judgement import questions
from recsys_core.exercise_bank import exercise
from tests.driving import press, said, visit

QUESTIONS = questions(TOPICS["practice"].read("questions.toml"))


@pytest.mark.parametrize("place", range(1, len(QUESTIONS) + 1))
def test_each_choice_of_a_question_is_answered_with_its_reason_and_a_case(place):
    app, options = visit("practice", judgement={"question": place}), QUESTIONS[place - 1]["choice"]
    assert [option.get("right", False) for option in options].count(True) == 1
    for option in options:
        answer = said(getattr(press(app, option["says"]), "success" if option.get("right") else "error"))
        page, case = re.search(r"\]\(\./(\w+)\?case=([\w-]+)\)", answer).groups()
        assert option["why"] in answer
        assert TOPICS[page].open_case(case).case


@pytest.mark.parametrize(
    ("goal", "predicted", "actual"),
    [
        ("twice", [5, 3, 3, 3], [3, 3, 3, 3]),
        ("equal", [4, 2, 4, 2], [3, 3, 3, 3]),
        ("blind", [9, 8, 7, 6], [5, 4, 3, 2]),
        ("split", [5, 4, 3, 2, 1, 0], [5, 1, 1, 1, 1, 4]),
    ],
)
def test_each_goal_starts_unmet_and_can_be_met(goal, predicted, actual):
    assert not Goal(goal=goal).attempt()[1]
    assert Goal(goal=goal, table=cells.numbered("Item", predicted, actual)).attempt()[1]


def test_an_answer_that_is_off_by_rounding_is_told_so():
    task = exercise("err", 3, 0)
    app = visit("practice", practice={"metric": "err", "level": 3, "seed": 0})
    app.text_input[1].set_value(f"{task.answers['ERR'] - 0.01:.4f}")
    assert "rounding on the way" in said([*press(app, "Check").warning, *app.error])
