"""What every lesson has, so that together they are a course: an aim, a summary, an exercise and a place in the menu."""

import re

import pytest

from pages.kit import prose
from pages.kit.course import ending, menu, multiple_choice
from pages.kit.topic import MULTIPLE_CHOICE
from pages.topics import TOPICS
from tests.driving import choose, press, reloaded, said, visit

LESSON_SECTIONS = ("Metrics", "Models", "Experiments", "Going further")
LESSONS = [name for name, topic in TOPICS.items() if topic.section in LESSON_SECTIONS]
WITH_CHOICE = [name for name in LESSONS if TOPICS[name].exercise == MULTIPLE_CHOICE]
WITH_NUMBERS = [name for name in LESSONS if name not in WITH_CHOICE]


def ticks(app):
    """Return the lessons that the page tells the browser to tick."""
    scripts = " ".join(each.proto.body for each in app.get("html"))
    return re.findall(r"lab-solved', {detail: '(\w+)'", scripts)


def test_the_menu_has_the_pages_in_the_order_of_the_course():
    sections = {}
    for name, topic in TOPICS.items():
        sections.setdefault(topic.section, []).append(name)
    assert list(sections.values()) == [
        ["home"],
        ["mae", "rmse", "mrr", "ndcg", "precision", "err"],
        ["neighbours", "factors", "xclimf", "train"],
        ["splits", "compare", "noise", "beyond"],
        ["auc", "sampling", "online"],
        ["practice", "data", "glossary"],
        ["lecture", "room"],
    ]


@pytest.mark.parametrize(("page", "is_open"), [("ndcg", False), ("sampling", True)])
def test_the_advanced_lessons_are_folded_unless_the_reader_is_on_one(page, is_open):
    html = menu.to_html(TOPICS[page], list(TOPICS.values()))
    ((opening, folded),) = re.findall("<details( open)?>(.*)</details>", html)
    assert bool(opening) == is_open
    assert re.findall(r'href="./(\w+)"', folded) == ["auc", "sampling", "online"]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_an_aim_a_summary_and_an_exercise(name):
    assert {"aim", "last"} <= set(prose.read(TOPICS[name]))
    assert TOPICS[name].exercise


@pytest.mark.parametrize("name", WITH_NUMBERS)
def test_only_a_solved_exercise_ticks_its_lesson(name):
    exercise = ending.exercise_of(TOPICS[name].exercise, 1)
    app = visit(name)
    for label, value in exercise.answers.items():
        choose(app, label, f"{value + 1:.4f}")
    assert press(app, "Check").error
    assert ticks(app) == []
    for label, value in exercise.answers.items():
        choose(app, label, f"{value:.4f}")
    assert ticks(press(app, "Check")) == [name]
    assert ticks(app.run()) == []  # or a tick that the student has cleared would come back


@pytest.mark.parametrize("name", WITH_CHOICE)
def test_a_multiple_choice_exercise_has_one_right_option(name):
    (question,) = multiple_choice.read_questions(TOPICS[name].read("questions.toml"))
    assert [option.right for option in question.options].count(True) == 1


def test_another_exercise_is_empty_and_survives_a_reload():
    app = press(press(choose(visit("mae"), "MAE", "7"), "Worked solution"), "Another exercise")
    assert [box.value for box in app.text_input] == ["", ""]
    second = ending.exercise_of(TOPICS["mae"].exercise, 2)
    again = reloaded(choose(app, "MAE", f"{second.value:.4f}"), "mae")
    assert "Correct so far" in said(press(again, "Check").info)


def test_a_presenter_has_no_exercise():
    assert not visit("mae", present=True).text_input


def test_only_the_right_option_ticks_a_lesson_with_a_multiple_choice_exercise():
    (question,) = multiple_choice.read_questions(TOPICS["train"].read("questions.toml"))
    app = visit("train")
    for option in question.options:
        assert ticks(press(app, option.says)) == (["train"] if option.right else [])
