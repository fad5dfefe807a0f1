"""What each student gets back from a class's ratings."""

import math

import pytest

from recsys_core.messages import finish
from recsys_core.room import results
from recsys_core.worked import Row
from tests.core.room.classroom import rated

CAMPS = [(5, 5, 5, 5, 1, 1, 1, 1), (1, 1, 1, 1, 5, 5, 5, 5)] * 10


@pytest.mark.parametrize(
    ("count", "rivals_predictions", "expected"),
    [(7, (5, 3.1, 1), True), (8, (5, 3.1, 1), False), (3, (4, 4, 2), True), (7, (4, 4, 2), False)],
)
def test_a_class_is_too_few_below_eight_unless_a_gap_is_significant(count, rivals_predictions, expected):
    """The model is exact. The rival's MAE is 0.1 / 3, or else 1: n equal gaps of 1 are significant once n > 3."""
    hidden = [Row("", stars, stars) for stars in (5, 3, 1)]
    by_rival = [Row("", predicted, row.actual) for predicted, row in zip(rivals_predictions, hidden)]
    assert results.are_too_few([results.StudentResult(hidden, by_rival, {}, {})] * count) == expected


def test_each_student_gets_their_own_tastes_and_a_test_on_ratings_that_the_model_never_saw(room, sample):
    def outcomes(*first):
        return finish(results.work_out(rated(room, "\n".join("abcdefgh"), *first, *CAMPS).ratings(), sample))

    found = outcomes((5, 5, 0, 5, 1, 0, 1, 1), (1, 0, 0, 0, 5, 0, 0, 0))
    first, second, *rest = found.students.values()
    assert (list(first.class_suggestions), len(first.hidden), first.movielens_suggestions) == (["c", "f"], 3, {})
    assert (set(list(second.class_suggestions)[:3]), second.hidden) == ({"f", "g", "h"}, [])
    scores = results.mean_scores(rest)
    assert scores[results.MODEL][0] < 1 < scores[results.RIVAL][0]

    # Other values for the hidden ratings leave their predictions as they were.
    hidden = {row.label for row in first.hidden}
    changed = tuple(3 if item in hidden else stars for item, stars in zip("abcdefgh", (5, 5, 0, 5, 1, 0, 1, 1)))
    again = next(iter(outcomes(changed, (1, 0, 0, 0, 5, 0, 0, 0)).students.values()))
    assert [(row.predicted, row.actual) for row in again.hidden] == [(row.predicted, 3) for row in first.hidden]


def test_scores_by_hand():
    rows = [Row("a", 4, 1), Row("b", 3, 5), Row("c", 2, 4)]
    ideal, third = 9 + 1 / math.log2(3), 1 / math.log2(3)
    assert results.mean_scores([results.StudentResult(rows, rows[:1], {}, {})]) == {
        results.MODEL: (pytest.approx(7 / 3), pytest.approx((6 + 4 * third) / ideal)),
        results.RIVAL: (3, 1),
        results.RANDOM_ORDER: (None, pytest.approx(10 / 3 * (2 + third) / ideal)),
    }
