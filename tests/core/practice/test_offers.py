"""Asking a room for a figure other than the page's result, or for a typed one. The values are worked out by hand."""

import math

import pytest

from pages.kit.steps.presenter import Asking
from recsys_core import InputError
from recsys_core.exercise_bank import exercise
from recsys_core.experiments.online.questions import TRUE_LIKES
from recsys_core.metrics.base import mistakes
from recsys_core.metrics.ndcg import IDEAL_UNSORTED, LN
from recsys_core.practice import offers
from recsys_core.room.rooms import Rooms
from tests.core.practice.test_questions import CASES
from tests.core.room.classroom import ANN, LECTURER, QUESTION
from tests.driving import figures, opened, parts, press

L3 = math.log2(3)
USERS = "A:RNN\nB:NRN\nC:NNNR"
PAIR = {"list": "One:RRNN\nTwo:NRNR", "k": "3"}


def offered(app):
    return press(app, "Ask the room").session_state["visit"].memories[Asking, ""].offer


def offer_on(page, query):
    return offered(opened(page, query | {"present": "1"}))


@pytest.mark.parametrize(
    ("page", "query", "name", "value", "mistake", "slipped"),
    [
        ("ndcg", {"list": "1,2,3"}, "DCG", 3 + 3 / L3, LN, 3 + 3 / math.log(3)),
        ("ndcg", {"list": "1,2,3"}, "Ideal DCG", 5 + 1 / L3, IDEAL_UNSORTED, 3 + 3 / L3),
        ("ndcg", {"list": "1,2,3", "k": "2"}, "DCG@2", 3, mistakes.NO_CUT, 3 + 3 / L3),
        ("ndcg", {"list": "A:1,2,3\nB:3,1"}, "Mean DCG", (7 + 3 / L3) / 2, mistakes.NO_MEAN, 7 + 3 / L3),
        ("mrr", {"list": USERS}, "RR of C", 1 / 4, mistakes.FROM_0, 1 / 3),
        ("precision", PAIR, "Precision@3 of Two", 1 / 3, mistakes.NO_CUT, 1 / 2),
        ("precision", PAIR, "Recall@3 of Two", 1 / 2, mistakes.OVER_K, 1 / 3),
        ("mae", {}, "RMSE", 1.4**0.5, "You left out the square root.", 1.4),
    ],
)
def test_another_figure_is_marked_by_its_own_value_and_its_own_slips(page, query, name, value, mistake, slipped):
    question = offer_on(page, query).question(name)
    assert question.answers == {name: pytest.approx(value)}
    assert mistake in question.diagnose({name: slipped})


def test_one_users_question_has_that_users_rows_and_a_typed_one_has_everyones():
    offer = offer_on("precision", PAIR)
    assert offer.question("Precision@3 of Two").table["Actual"] == ["0", "1", "0", "1"]
    assert offer.typed("1").table["List"] == ["One"] * 4 + ["Two"] * 4


def test_a_figure_that_equals_the_result_by_chance_does_not_get_its_slips():
    offer = offer_on("ndcg", {"list": "1,0,0"})  # CG and NDCG are both 1, but only NDCG depends on the order
    assert mistakes.ASCENDING in offer.result.mistakes
    assert (offer.question("CG").value, offer.question("CG").mistakes) == (1, {})
    worst = offer_on("ndcg", {"list": "1,2,3"}).question("Worst order")  # which is this order
    assert (worst.value, worst.mistakes) == (pytest.approx((3 + 3 / L3) / (5 + 1 / L3)), {})


def test_old_is_asked_about_with_its_own_list():
    offer = offer_on("online", {})
    question, truth = offer.question("Old on the log"), offer.question("Old in truth")
    rows = [row for row in zip(*question.table.values()) if row[-1] == "yes"]
    assert question.value == pytest.approx(sum(float(r[1]) * float(r[2]) for r in rows) / 100 / len(rows), abs=1e-3)
    assert truth.value == pytest.approx(sum(float(row[1]) for row in rows) / 100 / len(rows))
    assert TRUE_LIKES in question.diagnose({question.asked: truth.value})


@pytest.mark.parametrize(("page", "case"), CASES)
def test_every_number_that_a_lesson_shows_can_be_asked_for(page, case):
    app = press(opened(page, {"case": case, "present": "1"}), "Show result")
    if any(button["do"] == "sides" for part in parts(app, "buttons") for button in part["buttons"]):
        press(app, "Show more")
    shown = {name: value for name, value in figures(app).items() if value != "?"}
    if next(iter(shown.values())) == "undefined":
        pytest.skip("there is nothing to ask, which test_questions.py checks")
    offer = offered(app)
    keys = {name: offer.question(name).value for name in offer.names}
    for label, value in shown.items():
        if value == "undefined" or label in ("Its interval", "In this redraw") or value.startswith("under"):
            continue
        key = keys[label.removesuffix(", which minds the top")]
        if value.endswith("%"):
            assert 100 * key == pytest.approx(float(value[:-1]), abs=0.06)
        else:
            assert key == pytest.approx(float(value), abs=6e-5)


def test_a_step_of_an_exercise_is_asked_for_by_name():
    question = offers.offer_exercise(exercise("rmse", 1, 0)).question("Sum of squared errors")
    pairs = zip(question.table["Predicted"], question.table["Actual"])
    assert question.value == pytest.approx(sum((float(p) - float(a)) ** 2 for p, a in pairs))
    assert question.asked in question.task
    assert "You left out the square root." not in question.mistakes


def test_a_typed_key_is_marked_and_no_cause_is_given_for_a_wrong_answer():
    question = offers.Offer(QUESTION).typed("3/4")
    assert [not question.wrong({question.asked: given}) for given in (0.75, 0.754, 0.758, 5**0.5)] == [1, 1, 0, 0]
    assert question.accepted == pytest.approx((0.744, 0.756))
    assert [question.diagnose({question.asked: given}) for given in (0.758, 5)] == [[], []]  # 5 lacks RMSE's root
    assert "RMSE" not in question.task


def test_a_key_that_cannot_be_read_is_not_quoted():
    with pytest.raises(InputError) as refusal:
        offers.Offer(QUESTION).typed("9.26x")
    assert "9.26" not in str(refusal.value)


def proposed(caption=""):
    room = Rooms().open(LECTURER)
    room.propose(LECTURER, offers.Offer(QUESTION), caption)
    return room, room.lecturer_view(LECTURER).proposal.number


def test_own_words_are_not_sent_until_a_figure_is_chosen():
    room, number = proposed()
    room.amend(LECTURER, number, caption="What is the mean square?")
    with pytest.raises(InputError):
        room.send(LECTURER, number)
    assert room.join(ANN).activity is None
    room.amend(LECTURER, number, chosen="typed", key="5")
    room.send(LECTURER, number)
    room.answer(ANN, room.join(ANN).activity.number, "5")
    room.send(LECTURER, number)  # a double click
    room.reveal(LECTURER)
    assert room.join(ANN).activity.verdict.is_right


def test_a_typed_key_needs_a_question():
    room, number = proposed()
    room.amend(LECTURER, number, chosen="typed", key="5")
    with pytest.raises(InputError):
        room.send(LECTURER, number)


def test_only_the_lecturer_and_only_the_latest_proposal_can_be_changed_or_sent():
    room, number = proposed()
    for move in (room.send, room.amend):
        with pytest.raises(InputError):
            move(ANN, number)
    room.propose(LECTURER, offers.Offer(QUESTION), "Later")
    room.amend(LECTURER, number, caption="Earlier")
    room.send(LECTURER, number)
    assert (room.lecturer_view(LECTURER).proposal.caption, room.lecturer_view(LECTURER).activity) == ("Later", None)
