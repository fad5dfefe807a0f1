"""A lesson as a question, with ask=1."""

import re

import pytest

from pages.kit.course.answer_form import WORDS_PAGE
from pages.kit.prose import read
from pages.topics import TOPICS
from recsys_core.metrics.base import mistakes
from recsys_core.worked import result
from tests import driving
from tests.driving import address, cells, choose, figures, opened, press, reloaded, said
from tests.lessons import LESSONS, METHOD_LESSONS, MODEL_LESSONS, STAGED_LESSONS
from tests.states import parameters

EVERY_LESSON = LESSONS | METHOD_LESSONS | MODEL_LESSONS
NUMBER = re.compile(r"\d+(?:\.\d+)?")
UNDEFINED = {("neighbours", "alone")}


def every_example():
    """Return each lesson's first example and each stage. The cases are left to the exhaustive run."""
    runs = [pytest.param(name, {}, id=name) for name in EVERY_LESSON]
    for name, page in STAGED_LESSONS.items():
        for stage in list(page.kind.control("stage").options)[1:]:
            runs.append(pytest.param(name, parameters(**{name: {"stage": stage}}), id=f"{name}-{stage}"))
    for name, page in EVERY_LESSON.items():
        for case in page.cases():
            if (name, case) not in UNDEFINED:
                runs.append(pytest.param(name, {"case": case}, id=f"{name}-{case}", marks=pytest.mark.exhaustive))
    return runs


def question_of(app, name):
    now = app.session_state["visit"]
    return TOPICS[name].offer({kind: now.state(kind) for kind in TOPICS[name].states}).result


def sent_to_browser(app):
    """Return the text of every element that the page has sent, apart from the scripts and styles of all pages."""
    texts = []
    for element in app.main:
        if element.type in (
            "markdown",
            "caption",
            "title",
            "subheader",
            "latex",
            "info",
            "success",
            "error",
            "warning",
        ):
            texts.append(element.value)
        elif element.type == "html" and not element.proto.body.startswith(("<style>", "<script>")):
            texts.append(element.proto.body)
        elif element.type in ("button", "link_button", "text_input", "toggle"):
            texts.append(element.label)
        elif element.type == "bidi_component":
            assert not driving.parts(app)  # so it carries only the reader's own states
        else:
            assert element.type in ("html", "space") or hasattr(element, "children"), element.type
    return " ".join(texts).replace("\\", "").replace("&#x27;", "'")


def test_every_page_with_a_lesson_is_tested():
    assert set(EVERY_LESSON) == {name for name, topic in TOPICS.items() if topic.offer} - {"practice"}


@pytest.mark.parametrize(("name", "query"), every_example())
def test_no_result_reaches_the_page_before_it_is_asked_for(name, query):
    app = opened(name, query | {"ask": "1"})
    question = question_of(app, name)
    assert [box.label for box in app.text_input] == ["Your answer"]

    # Every number on the page is one that the task gives, or is in the advice on typing an answer.
    advice = f"{read(TOPICS[WORDS_PAGE])['how']} {question.relative_tolerance:.0%}"
    given = set(NUMBER.findall(f"{question.task} {dict(question.table)} {advice}"))
    assert set(NUMBER.findall(sent_to_browser(app))) <= given

    right = result(question.value)
    assert right not in question.task
    assert question.asked not in question.table
    press(choose(app, "Your answer", "987"), "Check")
    assert app.error
    press(app, "Hint")
    assert app.info
    assert right not in sent_to_browser(app) or right in given

    press(app, "Worked solution")
    assert right in figures(app).values()
    press(choose(app, "Your answer", right), "Check")
    assert app.success
    press(app, "Open the lesson with this table")
    assert driving.parts(app)
    assert "ask" not in address(app)


def test_a_wrong_answer_on_the_lecturers_own_list_has_its_mistake_named():
    # The hits are at ranks 1, 3 and 5, so AP is (1/1 + 2/3 + 3/5) / 3. Dividing by the five items gives 0.4533.
    app = opened("precision", {"list": "RNRNR", "ask": "ap"})
    offer = TOPICS["precision"].offer(
        {kind: app.session_state["visit"].state(kind) for kind in TOPICS["precision"].states}
    )
    (mistake,) = offer.question("AP").diagnose({"AP": 0.4533})
    assert mistake in said(press(choose(app, "Your answer", "0,4533"), "Check").error)
    assert press(choose(app, "Your answer", "34/45"), "Check").success


def test_a_question_and_its_answer_survive_a_reload_and_stay_on_their_page():
    app = choose(opened("mae", {"predicted": "4,2", "actual": "3,5", "ask": "1"}), "Your answer", "2")
    app = reloaded(app, "mae")
    assert app.text_input[0].value == "2"
    assert not figures(app)
    press(press(app, "Check"), "Open the lesson with this table")
    assert [row[1:] for row in cells(app)] == [["4", "3"], ["2", "5"]]
    assert figures(driving.go(opened("mae", {"ask": "1"}), "ndcg"))


@pytest.mark.parametrize(
    ("page", "query"),
    [("ndcg", {"ask": "MAE"}), ("neighbours", {"case": "alone", "ask": "1"})],
    ids=["name", "undefined"],
)
def test_a_link_that_cannot_be_a_question_says_so_and_shows_no_result(page, query):
    app = opened(page, query)
    assert app.error
    assert not figures(app)
    assert figures(press(app, "Open the lesson with this table"))


def test_ask_0_is_the_lesson_and_a_page_without_a_question_says_so():
    assert figures(opened("mae", {"ask": "0"}))
    assert opened("glossary", {"ask": "1"}).warning


def test_an_answer_with_too_few_decimals_is_a_warning_and_no_error():
    app = opened("neighbours", {"ask": "1"})  # the prediction is 4.8517
    assert not press(choose(app, "Your answer", "4.9"), "Check").error
    assert app.warning


def test_the_sum_of_the_precisions_given_as_ap_is_a_named_mistake():
    # 2.27 is the sum of the precisions, 1/1 + 2/3 + 3/5.
    app = opened("precision", {"list": "RNRNR", "ask": "ap"})
    assert mistakes.NOT_DIVIDED in said(press(choose(app, "Your answer", "2.27"), "Check").error)
