"""What each page offers to ask a room. The questions themselves are tested in tests/core."""

import math
import re

import pytest

from pages.kit.lesson.accuracy import Accuracy
from pages.kit.steps.presenter import QuestionForRoom
from recsys_core.experiments.beyond.mistakes import REPEATS
from recsys_core.experiments.noise.exercise import BACKWARDS
from recsys_core.experiments.online.exercise import NO_Z
from recsys_core.experiments.online.questions import TRUE_LIKES
from recsys_core.experiments.splits.exercise import OVER_ALL
from recsys_core.metrics import rmse
from recsys_core.metrics.base import mistakes
from recsys_core.metrics.reciprocal_rank import MEAN_RANK
from recsys_core.metrics.rmse import NO_ROOT
from tests.driving import act, choose, figures, noted, opened, parts, press, said, visit
from tests.lessons import LESSONS, METHOD_LESSONS

L3 = math.log2(3)


PAIR = {"list": "One:RRNN\nTwo:NRNR", "k": "3"}


def offered(app):
    return press(app, "Ask the room").session_state["visit"].memories[QuestionForRoom, ""].offer


def offer_on(page, query):
    return offered(opened(page, query | {"present": "1"}))


def asked(app):
    return offered(app).result


@pytest.mark.parametrize(
    ("page", "query", "name", "value", "mistake", "mistaken_value"),
    [
        ("mae", {}, "MAE", 1, mistakes.SIGNED, -1 / 5),
        ("mrr", {"list": "A:RNN\nB:NRN\nC:NNNR"}, "MRR", 7 / 12, MEAN_RANK, 3 / 7),
        ("precision", {"list": "A:RNN\nB:NRR\nC:NNN", "k": "2"}, "Mean precision@2", 1 / 3, mistakes.NO_MEAN, 1),
        ("precision", {"list": "One:RRNN\nTwo:NRNN", "k": "3"}, "Precision@3 of One", 2 / 3, mistakes.NO_CUT, 1 / 2),
        ("ndcg", {"list": "1 ? 2 | 3"}, "NDCG", (1 + 2 / L3) / (5 + 1 / L3), mistakes.NO_MISSED, (1 + 2 / L3) / 3),
        ("auc", {"list": "RNRN"}, "AUC", 3 / 4, mistakes.ASCENDING, 1 / 4),
        ("splits", {}, "Leak", 6 / 9, OVER_ALL, 6 / 15),
        ("noise", {}, "Mean gap", 0.05, BACKWARDS, -0.05),
        ("beyond", {}, "Coverage", 5 / 8, REPEATS, 9 / 8),
        ("online", {}, "New on the log", 0.145, TRUE_LIKES, 0.65),
    ],
)
def test_the_question_is_the_held_back_result_with_its_mistakes(page, query, name, value, mistake, mistaken_value):
    question = asked(opened(page, query | {"present": "1"}))
    assert question.answers == {name: pytest.approx(value)}
    assert mistake in question.diagnose({name: mistaken_value})


def test_one_users_question_has_that_users_rows_and_a_typed_one_has_everyones():
    offer = offer_on("precision", PAIR)
    assert offer.question("Precision@3 of Two").table["Actual"] == ["0", "1", "0", "1"]
    assert offer.typed("1").table["List"] == ["One"] * 4 + ["Two"] * 4


def test_old_is_asked_about_with_its_own_list():
    offer = offer_on("online", {})
    question, truth = offer.question("Old on the log"), offer.question("Old in truth")
    rows = [row for row in zip(*question.table.values()) if row[-1] == "yes"]
    assert question.value == pytest.approx(sum(float(r[1]) * float(r[2]) for r in rows) / 100 / len(rows), abs=1e-3)
    assert truth.value == pytest.approx(sum(float(row[1]) for row in rows) / 100 / len(rows))
    assert TRUE_LIKES in question.diagnose({question.asked: truth.value})


def test_the_other_error_metric_is_offered_with_its_own_mistakes():
    question = offer_on("mae", {}).question("RMSE")
    assert question.value == pytest.approx(1.4**0.5)
    assert NO_ROOT in question.diagnose({"RMSE": 1.4})


def every_case():
    """Yield each case of each lesson. Only a lesson's first is in the default run."""
    for page in (*LESSONS, *METHOD_LESSONS):
        first, *others = (LESSONS | METHOD_LESSONS)[page].cases()
        yield page, first
        for case in others:
            yield pytest.param(page, case, marks=pytest.mark.exhaustive)


@pytest.mark.parametrize(("page", "case"), list(every_case()))
def test_every_number_that_a_lesson_shows_can_be_asked_for(page, case):
    app = press(opened(page, {"case": case, "present": "1"}), "Show result")
    if any(button["do"] == "sides" for part in parts(app, "buttons") for button in part["buttons"]):
        press(app, "Show more")
    shown = {name: value for name, value in figures(app).items() if value != "?"}
    if next(iter(shown.values())) == "undefined":
        assert "nothing to ask" in noted(press(app, "Ask the room"))
        return
    offer = offered(app)
    assert offer.result.asked == next(iter(shown))
    assert all(mistake.startswith("You ") for mistake in offer.result.mistakes)
    assert "future" not in str(offer.result.table)
    keys = {name: offer.question(name).value for name in offer.names}
    for label, value in shown.items():
        if value == "undefined" or label in ("Its interval", "In this redraw") or value.startswith("under"):
            continue
        key = keys[label.removesuffix(", which minds the top")]
        if value.endswith("%"):
            assert 100 * key == pytest.approx(float(value[:-1]), abs=0.06)
        else:
            assert key == pytest.approx(float(value), abs=6e-5)


def test_an_update_and_an_exercise_can_be_asked_for():
    fall = asked(visit("xclimf", present=True))
    before, after = re.search(r"loss goes from (\S+) to (\S+)\.", said(visit("xclimf").markdown)).groups()
    assert fall.value == pytest.approx(float(before) - float(after), abs=1e-4)
    assert [not fall.wrong({fall.asked: fall.value * times}) for times in (0, 0.8, 1.3, -1)] == [0, 1, 0, 0]
    assert fall.diagnose({fall.asked: fall.value * 0.6}) == []
    question = asked(visit("practice", present=True, practice={"metric": "rmse"}))
    assert rmse(*(list(map(float, question.table[column])) for column in ("Actual", "Predicted"))) == question.value


def beneath(app, do):
    """Presses a presenter's button of the calculation under a lesson's toy."""
    return act(app, {"part": "steps", "do": "press", "button": do}, board=1)


def test_an_ab_test_is_held_back_and_asks_for_its_margin():
    app = visit("online", present=True)
    assert figures(app) == {"New on the log": "?", "Margin m": "?"}
    assert ("B wins" in said(app.markdown), "The interval is" in str(parts(app))) == (False, False)
    beneath(app, "result")
    assert ("B wins" in said(app.markdown), "The interval is" in str(parts(app))) == (True, True)
    question = beneath(app, "ask").session_state["visit"].memories[QuestionForRoom, ""].offer.result
    a, b = (int(liked) / 20 for liked in question.table["Liked their film"])
    error = math.sqrt((a * (1 - a) + b * (1 - b)) / 20)
    assert question.answers == {"Margin": pytest.approx(1.96 * error)}
    assert question.diagnose({"Margin": error}) == [NO_Z]


def test_a_lecturers_own_question_goes_only_with_the_toy():
    for board, caption in enumerate(("Which wins?", "")):
        app = act(
            opened("online", {"present": "1", "question": "Which wins?"}),
            {"part": "steps", "do": "press", "button": "ask"},
            board=board,
        )
        assert app.session_state["visit"].memories[QuestionForRoom, ""].caption == caption


def test_the_next_exercise_holds_its_result_back_again():
    app = press(press(visit("practice", present=True), "Worked solution"), "Show result")
    assert "**?**" not in said(app.markdown)
    assert "MAE **?**" in said(press(press(app, "Next exercise"), "Worked solution").markdown)


@pytest.mark.exhaustive
def test_a_test_of_real_models_is_held_back_for_each_pair_and_asks_for_t():
    app = visit("noise", present=True, **{"noise-real": {"running": 1, "a": "random", "b": "popularity", "users": 32}})
    assert (figures(app)["t"], "in 1,000 redraws" in str(parts(app))) == ("?", False)
    assert "Popularity is ahead" in said(beneath(app, "result").markdown)
    assert "in 1,000 redraws" in str(parts(press(app, "128")))
    assert figures(choose(app, "Model A", "bias"))["t"] == "?"
    question = beneath(app, "ask").session_state["visit"].memories[QuestionForRoom, ""].offer.result
    users, gap, spread = (float(cells[0]) for cells in question.table.values())
    assert (users, question.wrong({"t": gap / spread * 128**0.5})) == (128, [])


def test_an_edit_that_arrives_with_the_press_is_in_the_question():
    app = visit("mae", present=True)
    app.session_state["visit"].states[Accuracy, ""] = Accuracy.read({"table": [("a", 5, 1)]})
    assert (
        asked(app).value,
        len(app.session_state["visit"].memories[QuestionForRoom, ""].offer.result.table["Row"]),
    ) == (4, 1)


def test_a_task_has_no_name_of_a_users_and_no_convention_that_it_does_not_use():
    pair = asked(opened("precision", {"list": "$p x$s:RRN\nTwo:NRN", "present": "1"}))
    assert pair.task.startswith("Work out Precision.")
    assert "discount" not in asked(press(visit("ndcg", present=True), "1. Gain")).task
