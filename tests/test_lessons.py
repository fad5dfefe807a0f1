"""What the lessons do with unfinished tables, and every claim that their cases make."""

import math
import re

import pytest

from pages.topics import TOPICS
from recsys_core import InputError, limits, metrics
from recsys_core.worked import result
from tests.support import LESSON_CASES, LESSONS, work

PROSE = "\n".join(topic.read("prose.md") for topic in TOPICS.values())
R3, R45, R4, R5 = 7 / 32, (2**4.5 - 1) / 32, 15 / 32, 31 / 32


def cascade(*chances):
    return sum(c / i * math.prod(1 - each for each in chances[: i - 1]) for i, c in enumerate(chances, 1))


# Before and after each case, worked out by hand.
CLAIMS = {
    ("mae", "one-miss"): (1, 5 / 5),
    ("mae", "cancel"): (1, 8 / 5),
    ("mae", "scale"): (0.9, 1.4),
    ("mae", "constant"): (1, 2 / 5),
    ("rmse", "even"): (1.4**0.5, 1),
    ("rmse", "outlier"): (1, 5**0.5),
    ("rmse", "disagree"): (1, 1.8**0.5),
    ("rr", "rest"): (0.5, 0.5),
    ("rr", "threshold"): (0.5, 1),
    ("rr", "constant"): (0.5, 0.6 + 0.3 / 2 + 0.1 / 3),
    ("rr", "cut"): (0.5, 0),
    ("mrr", "top"): (11 / 18, 11 / 18 + 1 / 6),
    ("mrr", "lower"): (11 / 18, 11 / 18 + 1 / 18),
    ("ndcg", "shift"): (0.95218, 0.95218),
    ("ndcg", "swap"): (0.95218, 0.95218),
    ("ndcg", "worst"): (0.95218, (3 + 3 + 4 * 0.63093 + 4.5 / 2 + 4.5 * 0.43068) / 14.3157),
    ("ndcg", "library"): (0.95218, 0.83775),
    ("precision", "order"): (2 / 3, 2 / 3),
    ("precision", "everything"): (1 / 3, 1),
    ("precision", "second"): ((1 / 2 + 2 / 3) / 2, (1 / 2 + 2 / 5) / 2),
    ("precision", "unrated"): (2 / 3, 1 / 3),
    ("map", "late"): ((5 / 6 + 7 / 12 + 1 / 3) / 3, (1 + 7 / 12 + 1 / 3) / 3),
    ("err", "shadow"): (cascade(*[R5] * 5), R5),
    ("err", "swap"): (0.55133, cascade(R45, R3, R45, R4, R3)),
    ("err", "ideal"): (0.55133, cascade(*[R3] * 5)),
    ("err", "scale"): (0.55133, cascade(*(c / 32 for c in (R3, R45, R45, R4, R3)))),
}
ALSO_QUOTED = {"disagree": [0.6], "top": [1 / 6], "lower": [1 / 18], "late": [11 / 18], "unrated": [4.5]}


def case(lesson, name, current=None):
    """The states before and after it."""
    given, lesson = LESSON_CASES[lesson, name][1], LESSONS[lesson]
    start = given.get("start", {})
    return [lesson.case(changes, current or lesson.kind()) for changes in (start, start | given["change"])]


@pytest.mark.parametrize(("lesson", "name"), LESSON_CASES)
def test_each_case_does_what_it_says(lesson, name):
    values = [LESSONS[lesson].work(example).value for example in case(lesson, name)]
    assert values == pytest.approx(CLAIMS[lesson, name], abs=2e-5)
    words = re.search(rf"<!-- case-{lesson}-{name} -->(.*?)<!--", PROSE, re.DOTALL)[1]
    assert set(re.findall(r"\d+\.\d+", words)) <= {result(each) for each in values + ALSO_QUOTED.get(name, [])}


def test_what_the_cases_say_of_other_metrics():
    def values(lesson, name, other, **changes):
        return [LESSONS[other].work(example.changed(**changes)).value for example in case(lesson, name)]

    assert values("mae", "one-miss", "rmse") == pytest.approx([1.4**0.5, 5**0.5])
    assert sum(p - r for _, p, r in case("mae", "cancel")[1].table) == 0
    assert [[*LESSONS["mae"].beside(each, LESSONS["mae"].work(each)).values()] for each in case("mae", "scale")] == [
        ["18.0%"],
        ["14.0%"],
    ]
    assert values("rmse", "outlier", "mae") == [1, 1]
    assert values("rmse", "disagree", "mae") == [1, 0.6]
    assert values("map", "late", "mrr") == pytest.approx([11 / 18] * 2)
    assert values("precision", "second", "rr") == [0.5, 0.5]
    assert values("err", "ideal", "ndcg")[1] == 1
    for before, after in (
        values("ndcg", "swap", "ndcg", discount="trec"),
        values("precision", "order", "precision", measure="ap"),
    ):
        assert after > before
    assert result(metrics.ndcg([3, 4.5, 4.5, 4, 3], [0] * 5)) in PROSE


def test_a_case_sets_every_convention_but_keeps_the_other_table():
    mine = LESSONS["ndcg"].kind(k=2, gain="exponential", users=(("Me", "x", 1, 5),))
    _, loaded = case("ndcg", "swap", mine)
    assert (loaded.k, loaded.gain, loaded.users) == (None, "linear", mine.users)


def test_a_half_typed_row_is_left_out_with_a_note():
    worked = work("mae", table=[["a", 4, 1], ["b", None, 2], [None, 2, 1]])
    assert (worked.value, worked.parts.labels) == (2, ["a", "Row 3"])
    assert worked.notes == ["Row 2 is not complete yet, and is left out."]


@pytest.mark.parametrize(
    ("lesson", "changes", "words"),
    [
        ("mae", {"table": []}, "no complete row"),
        ("mae", {"table": [["a", 1, 5.5]]}, "Row 1 has the rating 5.5, outside the scale of 0 to 5"),
        ("mae", {"low": 5}, "top above its bottom"),
        ("ndcg", {"table": [["a", 1, -1]]}, "outside the scale"),
        ("ndcg", {"table": [["a", 1, 1]] * (limits.LESSON_ROWS + 1)}, "limit of 200"),
        ("mrr", {"users": [["A", "x", 1, 1], ["A", "x", 2, 2]]}, "Rows 1 and 2"),
    ],
)
def test_a_table_that_cannot_be_scored_says_why(lesson, changes, words):
    with pytest.raises(InputError, match=words):
        work(lesson, **changes)


@pytest.mark.parametrize(
    ("lesson", "table", "words"),
    [
        ("rr", [["a", 1, 3]], "Nothing is relevant"),
        ("ndcg", [["a", 1, 0]], "undefined"),
        ("err", [["a", 1, 3], ["b", 1, 4]], "same prediction"),
    ],
)
def test_an_odd_table_gets_a_sentence(lesson, table, words):
    assert words in " ".join(work(lesson, table=table).notes)
