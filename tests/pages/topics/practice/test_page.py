"""The page Practice: its exercise, its sheet for teachers, its questions of judgement and its goals."""

import re

import pytest

from pages.kit.course import attempts
from pages.kit.course.multiple_choice import read_questions
from pages.kit.glossary import link_terms
from pages.kit.table import cells
from pages.topics import TOPICS
from pages.topics.practice.goal import Goal
from pages.topics.practice.teacher_sheet import LOWEST_NEW_NUMBER
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.metrics.rmse import NO_ROOT
from recsys_core.practice.marking import ROUNDED
from recsys_core.sheets.sheet import Sheet
from tests.driving import (
    address,
    answer_as_tab,
    choose,
    formulas,
    go,
    opened,
    parts,
    press,
    reloaded,
    said,
    snapshot,
    visit,
)

QUESTIONS = read_questions(TOPICS["practice"].read("questions.toml"))


def value_of(app, label):
    widgets = (*app.selectbox, *app.multiselect, *app.number_input, *app.text_input, *app.toggle)
    return next(widget.value for widget in widgets if widget.label == label)


def test_each_question_has_one_right_option_and_a_case_for_every_option():
    for question in QUESTIONS:
        assert len([option for option in question.options if option.right]) == 1
        for option in question.options:
            lesson, case = option.see
            assert TOPICS[lesson].open_case(case).case


def test_each_option_is_answered_with_its_reason_and_a_link_to_its_case():
    app = visit("practice")
    for question in QUESTIONS:
        for option in question.options:
            press(app, option.says)
            answer = said(app.success if option.right else app.error)
            assert link_terms(option.why) in answer
            assert re.search(r"\]\(\./(\w+)\?case=([\w-]+)\)", answer).groups() == option.see
        press(app, "Next question")
    assert link_terms(QUESTIONS[0].asks) in said(app.markdown)
    assert link_terms(QUESTIONS[-1].asks) in said(press(app, "Previous question").markdown)


def test_the_choice_on_each_question_survives_a_reload():
    first = QUESTIONS[0].options[0]
    second = QUESTIONS[1].options[1]
    app = press(press(press(visit("practice"), first.says), "Next question"), second.says)
    again = reloaded(app, "practice")
    assert link_terms(second.why) in said(again.error)
    assert link_terms(first.why) in said(press(again, "Previous question").error)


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
    assert not Goal(goal=goal).progress().is_met
    assert Goal(goal=goal, table=cells.numbered("Item", predicted, actual)).progress().is_met


def test_an_answer_that_is_off_by_rounding_is_told_so():
    task = exercise("err", 3, 0)
    app = visit("practice", practice={"metric": "err", "level": 3, "seed": 0})
    app.text_input[1].set_value(f"{task.answers['ERR'] - 0.01:.4f}")
    assert ROUNDED in said([*press(app, "Check").warning, *app.error])


def test_a_wrong_answer_is_diagnosed_and_the_solution_needs_no_hint_first():
    task = exercise("rmse", 2, 5)
    app = visit("practice", practice={"metric": "rmse", "level": 2, "seed": 5})

    def check(answers):
        for box, value in zip(app.text_input, answers.values()):
            box.set_value(f"{value:.2f}")
        return press(app, "Check")

    assert "left out the square root" in said(check(task.mistakes[NO_ROOT]).error)
    assert "All correct" in said(check(task.answers).success)
    assert len(formulas(press(app, "Worked solution"))) == 3
    assert "Square each error" not in said(app.info)
    assert "Square each error" in said(press(app, "Hint").info)


def test_every_kind_of_exercise_has_a_hint_and_a_solution():
    app = visit("practice", practice={"level": 3})
    for metric in LABELS:
        press(choose(app, "Exercise on", metric), "Hint")
        assert "Add a line" not in said(app.info), metric
        assert formulas(press(app, "Worked solution")), metric


def test_the_next_exercise_holds_its_result_back_again():
    app = press(press(visit("practice", present=True), "Worked solution"), "Show result")
    assert "**?**" not in said(app.markdown)
    assert "MAE **?**" in said(press(press(app, "Next exercise"), "Worked solution").markdown)


def test_the_work_on_each_exercise_survives_a_reload_and_is_not_in_the_address():
    app = press(press(choose(visit("practice"), "MAE", "99"), "Check"), "Hint")
    assert not address(app)
    press(choose(press(app, "Next exercise"), "MAE", "1/3"), "Worked solution")

    again = reloaded(app, "practice")
    assert value_of(again, "MAE") == "1/3"
    assert formulas(again)
    assert not again.error
    assert "absolute error" not in said(again.info)

    choose(again, "Exercise number", 1)
    assert value_of(again, "MAE") == "99"
    assert not formulas(again)
    assert "Not correct" in said(again.error)
    assert "absolute error" in said(again.info)
    assert not choose(again, "MAE", "98").error  # which has not been checked


def test_only_the_attempts_that_were_edited_last_are_kept(monkeypatch):
    monkeypatch.setattr(attempts, "MOST_ATTEMPTS", 2)
    app = visit("practice")
    for number, answer in ((1, "0.11"), (2, "0.22"), (1, "0.33"), (3, "0.44")):
        choose(choose(app, "Exercise number", number), "MAE", answer)
    assert re.findall(r"0\.\d\d", snapshot(app)["work"]) == ["0.33", "0.44"]


def test_every_setting_of_a_sheet_survives_a_reload_and_is_in_no_link():
    app = visit("practice")
    app.multiselect[0].set_value(["ndcg", "hit_rate"]).run()
    chosen = {
        "Title": "Week 3",
        "Level of the sheet": 1,
        "NDCG's discount": "trec",
        "Variants": 4,
        "Print the formulas": False,
        "Reprint a sheet of the first edition": True,
    }
    for label, value in chosen.items():
        choose(app, label, value)
    number = value_of(app, "Sheet number")
    assert not address(app)

    again = go(go(reloaded(app, "practice"), "mae"), "practice")
    assert {label: value_of(again, label) for label in chosen} == chosen
    assert value_of(again, "Sheet number") == number
    assert Sheet(("ndcg", "hit_rate"), 1, number, 4, "trec", edition=1).mark in said(again.caption)
    (link,) = parts(press(again, "Share"), "copy")
    assert re.findall(r"[?&]([\w-]+)=", link["text"]) == ["v", "practice", "goal", "judgement"]


def test_each_visitor_gets_a_sheet_number_of_their_own():
    numbers = {value_of(visit("practice"), "Sheet number") for _ in range(2)}
    assert len(numbers) == 2
    assert min(numbers) >= LOWEST_NEW_NUMBER


def test_picking_a_sheet_number_does_not_hide_what_was_wrong_with_the_link():
    app = opened("practice", {"v": "3", "practice": "broken"})
    assert "damaged" in said(app.warning)
    assert not any("link-problems { visibility: hidden" in element.proto.body for element in app.get("html"))


def test_a_late_message_from_before_the_work_was_restored_does_not_overwrite_it():
    """A busy server can get the values of a new visit's first widgets after it has replaced those widgets."""
    app = choose(visit("practice"), "MAE", "99")
    again = opened("practice", address(app))
    first_widgets = again._tree.get_widget_states()
    answer_as_tab(again, snapshot(app)["work"])
    again._run(first_widgets)
    assert snapshot(again)["work"] == snapshot(app)["work"]
