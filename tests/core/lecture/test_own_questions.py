import pytest

from recsys_core import InputError
from recsys_core.lecture.lecture import LectureEntry, Option
from recsys_core.lecture.own_questions import own_question


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("2/3", [0.67, 0.6667], [0.66, 0.7]),
        ("0,75", [0.75], [0.76, 75]),
        ("4950", [4950], [4949, 4951]),
        ("9900/2", [4950], [4949]),
        ("\N{MINUS SIGN}500", [-500], [-501]),
        ("-3", [-3], [3]),
        ("0.002", [0.002, 0.00205], [0, 0.003]),
        ("0", [0], [0.01]),
    ],
)
def test_a_number_is_marked_as_closely_as_its_size_needs(key, right, wrong):
    question = own_question(LectureEntry(answer=key))
    assert [value for value in right + wrong if question.wrong({question.asked: value})] == wrong


def test_the_answer_to_a_choice_is_its_number():
    assert own_question(LectureEntry(options=(Option("a"), Option("b"), Option("c", True)))).value == 3


@pytest.mark.parametrize(
    "entry",
    [
        LectureEntry(answer=""),
        LectureEntry(answer="about half"),
        LectureEntry(answer="1,200"),
        LectureEntry(answer="1/25000"),
        LectureEntry(options=(Option("a", True),)),
        LectureEntry(options=(Option("a"), Option("b"))),
        LectureEntry(options=(Option("a", True), Option("b", True))),
        LectureEntry(options=(Option("a", True), Option(""))),
        LectureEntry(options=(Option("a", True), *[Option("b")] * 8)),
    ],
)
def test_an_unfinished_or_ambiguous_question_is_refused(entry):
    with pytest.raises(InputError):
        own_question(entry)
