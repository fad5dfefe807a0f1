"""What each lesson offers to ask a room, tested through its `question` function.

The last few tests drive a page, since they are about its button. The questions themselves are tested in tests/core.
"""

import math

import pytest

from pages.kit.accuracy.lesson import Accuracy
from pages.kit.ranking import written_link
from pages.kit.steps.presenter import QuestionForRoom
from pages.topics.online import ab_test
from pages.topics.online.page import Simulation
from recsys_core import InputError
from recsys_core.experiments.beyond.mistakes import REPEATS
from recsys_core.experiments.factors.exercise import CROSSED
from recsys_core.experiments.learning_to_rank.questions import LOWEST_FIRST
from recsys_core.experiments.noise.exercise import BACKWARDS
from recsys_core.experiments.online.exercise import NO_Z
from recsys_core.experiments.online.questions import TRUE_LIKES_MISTAKE
from recsys_core.experiments.splits.exercise import OVER_ALL
from recsys_core.metrics import rmse
from recsys_core.metrics.base import mistakes
from recsys_core.metrics.reciprocal_rank import MEAN_RANK
from recsys_core.metrics.rmse import NO_ROOT
from recsys_core.practice.on_metrics.mistaken_results import WITHOUT_PREDICTIONS
from tests.driving import act, choose, figures, noted, opened, parts, press, said, visit
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS

EVERY_LESSON = LESSONS | METHOD_LESSONS | MODEL_LESSONS
L3 = math.log2(3)
PAIR = {"list": "One:RRNN\nTwo:NRNR", "k": "3"}


def offer_of(lesson, table, settings):
    return lesson.question(lesson.solve(table, settings))


def offer_on(name, query):
    """Return a lesson's offer for its defaults, or for the lists that a link with this query has written."""
    page = EVERY_LESSON[name]
    if not query:
        return offer_of(page.lesson, page.data(), page.kind())
    (table, settings), problems = written_link.read_link(page.kind, query, {})
    assert not problems
    return offer_of(page.lesson, table, settings)


@pytest.mark.parametrize(
    ("page", "query", "name", "value", "mistake", "mistaken_value"),
    [
        ("mae", {}, "MAE", 1, mistakes.SIGNED, -1 / 5),
        ("mrr", {"list": "A:RNN\nB:NRN\nC:NNNR"}, "MRR", 7 / 12, MEAN_RANK, 3 / 7),
        ("precision", {"list": "A:RNN\nB:NRR\nC:NNN", "k": "2"}, "Mean precision@2", 1 / 3, mistakes.NO_MEAN, 1),
        ("precision", {"list": "One:RRNN\nTwo:NRNN", "k": "3"}, "Precision@3 of One", 2 / 3, mistakes.NO_CUT, 1 / 2),
        ("ndcg", {"list": "1 ? 2 | 3"}, "NDCG", (1 + 2 / L3) / (5 + 1 / L3), mistakes.NO_MISSED, (1 + 2 / L3) / 3),
        ("auc", {"list": "RNRN"}, "AUC", 3 / 4, WITHOUT_PREDICTIONS[mistakes.ASCENDING], 1 / 4),
        ("splits", {}, "Leakage", 6 / 9, OVER_ALL, 6 / 15),
        ("noise", {}, "Mean difference", 0.05, BACKWARDS, -0.05),
        ("beyond", {}, "Coverage", 5 / 8, REPEATS, 9 / 8),
        ("factors", {}, "Score", 0.4 * 2.5 + 2 * 0.3, CROSSED, 0.4 * 0.3 + 2 * 2.5),
        ("xclimf", {}, "Reciprocal rank", 1 / 3, LOWEST_FIRST, 1 / 2),
        ("online", {}, "Logged precision of New", 0.145, TRUE_LIKES_MISTAKE, 0.65),
    ],
)
def test_the_question_is_the_held_back_result_with_its_mistakes(page, query, name, value, mistake, mistaken_value):
    question = offer_on(page, query).result
    assert question.answers == {name: pytest.approx(value)}
    assert mistake in question.diagnose({name: mistaken_value})


def test_one_users_question_has_that_users_rows_and_a_typed_one_has_everyones():
    offer = offer_on("precision", PAIR)
    assert offer.question("Precision@3 of Two").table["Actual"] == ["0", "1", "0", "1"]
    assert offer.typed("1").table["List"] == ["One"] * 4 + ["Two"] * 4


def test_old_is_asked_about_with_its_own_list():
    offer = offer_on("online", {})
    question, truth = offer.question("Logged precision of Old"), offer.question("True precision of Old")
    rows = [row for row in zip(*question.table.values()) if row[-1] == "yes"]
    assert question.value == pytest.approx(sum(float(r[1]) * float(r[2]) for r in rows) / 100 / len(rows), abs=1e-3)
    assert truth.value == pytest.approx(sum(float(row[1]) for row in rows) / 100 / len(rows))
    assert TRUE_LIKES_MISTAKE in question.diagnose({question.asked: truth.value})


def test_the_other_error_metric_is_offered_with_its_own_mistakes():
    question = offer_on("mae", {}).question("RMSE")
    assert question.value == pytest.approx(1.4**0.5)
    assert NO_ROOT in question.diagnose({"RMSE": 1.4})


def every_case():
    for name, page in EVERY_LESSON.items():
        for case, (_, settings) in page.cases().items():
            yield pytest.param(page, settings, id=f"{name}-{case}")


@pytest.mark.parametrize(("page", "settings"), list(every_case()))
def test_every_number_that_a_lesson_shows_can_be_asked_for(page, settings):
    shown = page.work(settings.case, settings).figures
    result_label = next(iter(shown))
    if shown[result_label] == "undefined":
        with pytest.raises(InputError, match="undefined"):
            offer_of(page.lesson, settings.case, settings)
        return
    offer = offer_of(page.lesson, settings.case, settings)
    assert offer.result.asked == result_label
    assert all(mistake.startswith("You ") for mistake in offer.result.mistakes)
    assert "future" not in str(offer.result.table)
    right_answers = {name: offer.question(name).value for name in offer.names}
    for label, value in shown.items():
        is_one_number = value != "undefined" and "interval" not in label and not value.startswith("under")
        if not is_one_number or label == "Mean of this resample":
            continue
        right_answer = right_answers[label.removesuffix(", which minds the top")]
        value = value.partition(" (")[0]  # without the percentage that follows a normalised error
        if value.endswith("%"):
            assert 100 * right_answer == pytest.approx(float(value[:-1]), abs=0.06)
        else:
            assert right_answer == pytest.approx(float(value), abs=6e-5)


def test_an_update_asks_for_a_guess_at_the_change_in_the_loss():
    page = MODEL_LESSONS["xclimf"]
    start, first = (offer_of(page.lesson, page.data(), page.kind(stage="updates", opened=n)) for n in (0, 1))
    question = first.result
    change = first.question("Loss").value - start.result.value
    assert question.value == pytest.approx(change)
    accepted = [times for times in (0, 0.8, 1.3, -1) if not question.wrong({question.asked: change * times})]
    assert accepted == [0.8]
    assert question.diagnose({question.asked: change * 0.6}) == []


def test_an_ab_test_asks_for_its_margin():
    question = offer_of(ab_test.LESSON, None, Simulation()).result
    a, b = (int(liked) / 20 for liked in question.table["Liked their film"])
    error = math.sqrt((a * (1 - a) + b * (1 - b)) / 20)
    assert question.answers == {"Margin of error": pytest.approx(1.96 * error)}
    assert question.diagnose({"Margin of error": error}) == [NO_Z]


def test_a_task_has_no_name_of_a_users_and_no_convention_that_it_does_not_use():
    assert offer_on("precision", {"list": "$p x$s:RRN\nTwo:NRN"}).result.task.startswith("Calculate Precision.")
    ndcg = LESSONS["ndcg"]
    assert "discount" not in offer_of(ndcg.lesson, ndcg.data(), ndcg.kind(measure="cg")).result.task


# The button Ask the room.


def on_its_way(app):
    """Return what the last press of Ask the room has handed to the room's page."""
    return app.session_state["visit"].memories[QuestionForRoom, ""]


def beneath(app, button):
    """Press a presenter's button of the second calculation on a page."""
    return act(app, {"part": "steps", "do": "press", "button": button}, board=1)


def test_an_exercise_can_be_asked_for():
    app = press(visit("practice", present=True, practice={"metric": "rmse"}), "Ask the room")
    question = on_its_way(app).offer.result
    actual = [float(cell) for cell in question.table["Actual"]]
    predicted = [float(cell) for cell in question.table["Predicted"]]
    assert question.value == rmse(actual, predicted)


def test_a_result_that_is_undefined_is_refused_beside_the_button():
    app = press(opened("auc", {"list": "RRR", "present": "1"}), "Ask the room")
    assert "undefined" in noted(app)


def test_an_ab_test_is_held_back_until_its_result_is_shown():
    app = visit("online", present=True)
    assert figures(app) == {"Logged precision of New": "?", "Margin of error": "?"}
    assert ("B wins" in said(app.markdown), "width of the confidence" in str(parts(app))) == (False, False)
    beneath(app, "result")
    assert ("B wins" in said(app.markdown), "width of the confidence" in str(parts(app))) == (True, True)


def test_a_lecturers_own_question_goes_only_with_the_main_calculation():
    for board, caption in enumerate(("Which wins?", "")):
        app = act(
            opened("online", {"present": "1", "question": "Which wins?"}),
            {"part": "steps", "do": "press", "button": "ask"},
            board=board,
        )
        assert on_its_way(app).caption == caption


@pytest.mark.exhaustive
def test_a_test_of_real_models_is_held_back_for_each_pair_and_asks_for_t():
    app = visit("noise", present=True, **{"noise-real": {"running": 1, "a": "random", "b": "popularity", "users": 32}})
    assert (figures(app)["t"], "in 1,000 resamples" in str(parts(app))) == ("?", False)
    assert "Popularity is ahead" in said(beneath(app, "result").markdown)
    assert "in 1,000 resamples" in str(parts(press(app, "128")))
    assert figures(choose(app, "Model A", "bias"))["t"] == "?"
    question = on_its_way(beneath(app, "ask")).offer.result
    users, gap, spread = (float(cells[0]) for cells in question.table.values())
    assert (users, question.wrong({"t": gap / spread * 128**0.5})) == (128, [])


def test_an_edit_that_arrives_with_the_press_is_in_the_question():
    app = visit("mae", present=True)
    app.session_state["visit"].states[Accuracy, ""] = Accuracy.read({"table": [("a", 5, 1)]})
    question = on_its_way(press(app, "Ask the room")).offer.result
    assert question.value == 4
    assert question.table["Row"] == ["a"]
