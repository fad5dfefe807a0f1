"""Working out a lecture's links and questions."""

from math import log2

import pytest

from pages.kit.lecture import linked, preparing
from pages.topics import TOPICS
from recsys_core import exercise_bank
from recsys_core.lecture import file
from recsys_core.lecture.lecture import CONVENTIONS
from tests.states import parameters

ALL_TOPICS = list(TOPICS.values())


def prepared(*entries, header=""):
    text = f"---\n{header}\n---\n# T\n" + "".join(f"## E\n{entry}\n" for entry in entries)
    return preparing.prepare(file.read(text), ALL_TOPICS)


def questions(*entries, header=""):
    preparation = prepared(*entries, header=header)
    assert not preparation.problems
    return preparation.lecture.questions


def test_the_lectures_conventions_hold_in_every_kind_of_link():
    packed = "&".join(f"{name}={value}" for name, value in parameters(ndcg={"discount": "jarvelin"}).items())
    links = ["/ndcg?list=1,2&ask=dcg", f"/ndcg?{packed}&list=1,2&ask=dcg", "/ndcg?list=1,2&gain=linear&ask=dcg"]
    assert [entry.question.value for entry in questions(*links)] == [3, 3, 3]
    under_conventions = questions(*links, header="discount: trec\ngain: exponential")
    assert [entry.question.value for entry in under_conventions] == [pytest.approx(1 + 3 / log2(3))] * 3

    # The link that a student follows from the homework opens the same numbers.
    (followed,) = questions(f"{under_conventions[0].link}&ask=dcg")
    assert followed.question.value == pytest.approx(1 + 3 / log2(3))


def test_the_threshold_and_the_ties_are_conventions_too():
    assert [entry.question.value for entry in questions("/mrr?list=3,5&ask=1", header="threshold: 3")] == [1]
    assert [entry.question.value for entry in questions("/mrr?list=NR&ask=1", header="threshold: 3")] == [0.5]
    best, worst = (questions("/mrr?case=constant&ask=1", header=f"ties: {rule}")[0] for rule in ("best", "worst"))
    assert (best.question.value, worst.question.value) == (1, pytest.approx(1 / 3))


def test_an_exercise_follows_the_lectures_conventions():
    (entry,) = questions("/practice?exercise=ndcg&level=1&number=4", header="discount: trec\ngain: exponential")
    ratings = [float(cell) for cell in entry.question.table["Actual"]]  # level 1 comes sorted

    def dcg(in_order):
        return sum((2**rating - 1) / log2(rank + 1) for rank, rating in enumerate(in_order, 1))

    assert entry.question.value == pytest.approx(dcg(ratings) / dcg(sorted(ratings, reverse=True)))


@pytest.mark.exhaustive
@pytest.mark.parametrize("kind", exercise_bank.KINDS)
def test_every_kind_of_exercise_can_be_made_under_every_convention(kind):
    for level in (1, 2, 3):
        for name, convention in CONVENTIONS.items():
            for value in convention.options:
                (entry,) = questions(f"/practice?exercise={kind}&level={level}", header=f"{name}: {value}")
                if name == "threshold" and "is relevant if" in entry.question.task:
                    assert f" {value} " in entry.question.task


@pytest.mark.parametrize(
    ("link", "page"),
    [
        ("http://localhost:8501/ndcg?present=1", "ndcg"),
        ("https://example.org/lab/mae/", "mae"),
        ("./train", "train"),
        ("/", "home"),
        ("https://example.org/lab/?v=4", "home"),
        ("http://localhost:8501/", "home"),
    ],
)
def test_a_link_may_name_any_server(link, page):
    assert linked.open_link(link, (), ALL_TOPICS).topic.name == page


@pytest.mark.parametrize(
    "entry",
    [
        "/ndgc?list=1,2",
        "https://en.example.org/wiki/NDCG",
        "https://example.org/",
        "http://[/ndcg",
        "/lecture?open=metrics",
        "/ndcg?list=3,x",
        "/ndcg?lst=3,2",
        "/ndcg?v=4&ndcg=eNqr",
        "/ndcg?v=4&had=edits",
        "/ndcg?case=none",
        "/ndcg?ask=MAE",
        "/train?ask=1",
        "/neighbours?case=alone&ask=1",
        "/practice?exercise=none",
        "Answer: many",
        "- [ ] a\n- [ ] b",
    ],
)
def test_a_wrong_link_or_key_is_named_with_its_line(entry):
    (problem,) = prepared("/mae", entry).problems
    assert (problem.index, problem.line) == (1, 8)


def test_the_id_of_a_question_changes_with_its_answer_but_not_with_its_key_or_its_looks():
    def ids(*entries, header=""):
        return [entry.question_id for entry in questions(*entries, header=header)]

    assert ids("How many?\nAnswer: 3") == ids("How\nmany? <!-- a note -->\nAnswer: 4") != ids("How few?\nAnswer: 3")
    assert ids("/ndcg?list=1,2&ask=1") == ids("Words\nhttp://h/ndcg?ask=1&present=1&list=1%2C2")
    assert ids("/ndcg?list=1,2,3&ask=1") != ids("/ndcg?list=1,2,3&ask=1", header="gain: exponential")
    unaffected = ["/mae?ask=1", "/practice?exercise=mae", "/mrr?list=NNR&ask=1"]
    assert ids(*unaffected) == ids(*unaffected, header="discount: trec\nthreshold: 3")
    assert ids("/mrr?list=NRR&ask=1") != ids("/mrr?list=NRN&ask=1") == ids("/mrr?list=0,1,0&ask=rr")
    assert len(set(ids("/mae?ask=1", "/mae?ask=1", "/mae?ask=RMSE"))) == 3


def test_an_example_has_all_the_figures_of_its_page_and_an_experiment_is_not_the_small_table():
    on_real_ratings = "&".join(
        f"{name}={value}" for name, value in parameters(**{"splits-real": {"running": 1}}).items()
    )
    errors, experiment = prepared("/rmse?predicted=4,2&actual=3,5", f"/splits?{on_real_ratings}").lecture.entries
    assert ["2.2361" in errors.findings[0], "2.0000" in errors.findings[1]] == [True, True]
    assert experiment.example is None


def test_two_questions_that_a_hand_in_could_not_tell_apart_are_refused():
    assert not prepared("RR?\nAnswer: 0.5", "RR?\nAnswer: 1/2").problems
    assert [problem.index for problem in prepared("RR?\nAnswer: 0.5", "RR?\nAnswer: 0.25").problems] == [1]
