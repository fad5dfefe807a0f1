"""The scale and the threshold that the ratings show, and the questions where they do not."""

import pandas as pd
import pytest

from recsys_core import InputError, compare, evaluate, read_ratings, recommenders, split
from recsys_core.evaluation.heldout import HeldOut
from tests.support import CLASS, EXAMPLES, ratings_of, warnings


def mrr(ratings, **keywords):
    """Return the evaluation of one user, whose items are recommended in the order of these ratings."""
    frame = pd.DataFrame({"user": 1, "item": range(len(ratings)), "rating": ratings})
    return evaluate(frame, frame.assign(score=-frame["item"] / 2), **keywords)


@pytest.mark.parametrize(
    ("ratings", "expected"), [([0, 0, 1, 3], 1 / 3), ([0, 1], 1 / 2), ([3, 3], 1), ([0, 3, 1, 12, 352_698], 1 / 2)]
)
def test_grades_likes_and_counts_are_relevant_from_the_lowest_above_0(ratings, expected):
    assert mrr(ratings).mean["mrr"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("ratings", "by_answer"),
    [
        ([1, 2, 3], [1 / 3, 0, 1]),
        ([1, 2], [1 / 2, 0, 1]),
        ([0.5, 5.5], [1 / 2, 0, 0, 1]),
        ([5, 6, 7], [1 / 2, 0, 1]),
        ([1, 4, 5, 6, 6, 6], [1 / 3, 1 / 4, 0, 1]),
        ([6, 12, 15], [1 / 2, 0, 1]),
    ],
)
def test_ratings_that_stop_short_of_their_scale_are_asked_about(ratings, by_answer):
    with pytest.raises(InputError, match="threshold=") as asked:
        mrr(ratings)
    answers = [choice.switches for choice in asked.value.problem.question.choices]
    assert [mrr(ratings, **each).mean["mrr"] for each in answers] == pytest.approx(by_answer)


def test_the_highest_grade_is_the_top_of_the_scale():
    assert mrr([2, 0, 1]).mean["err"] == pytest.approx(3 / 4 + 1 / 4 * 1 / 4 / 3)


def test_a_survey_from_0_to_3_stars_is_not_taken_for_grades(write):
    assert read_ratings(write("user,item,stars\na,x,0\na,y,3\nb,x,1\nb,y,2\n")).scale.is_in_doubt


def test_the_question_on_relevance_waits_until_something_needs_the_answer():
    data_split = split(ratings_of(*((user, item, 1 + (user + item) % 3) for user in range(6) for item in range(6))))
    assert recommenders.EASE().fit(data_split.train).scores(["0"]).shape == (1, 6)
    with pytest.raises(InputError, match="threshold=3"):
        compare(data_split, {"ease": recommenders.EASE()})
    assert "threshold is 3" in compare(data_split, {"ease": recommenders.EASE()}, threshold=3).notes[0]
    assert read_ratings(data_split.train.to_frame(), threshold=2).scale.threshold == 2


@pytest.mark.parametrize(
    ("heading", "values", "threshold"),
    [
        ("playCount", [1, 9, 1, 2], 1),
        ("clicks", [2, 4, 3, 5], 2),
        ("relevance", [0, 2, 4, 3], 1),
        ("n_plays", [2, 4, 3, 5], 2),
        ("purchase_intent", [1, 2, 5, 4], 4),
        ("view_score", [1, 2, 5, 4], 4),
        ("grade", [1, 2, 4, 3], 4),
        ("Marks out of 20", [3, 4, 5, 2], 16),
        ("Stars (1-3)", [1, 2, 3, 2], 2.4),
        ("Rating 0 to 10", [3, 4, 5, 2], 8),
    ],
)
def test_a_heading_that_says_what_the_values_are_is_believed(write, heading, values, threshold):
    path = write(f"user,item,{heading}\n" + "".join(f"{n // 2},{n},{value}\n" for n, value in enumerate(values)))
    scale = read_ratings(path).scale
    assert (scale.threshold, scale.is_in_doubt) == (threshold, False)


@pytest.mark.parametrize("heads", ["user,topic,rating", "user,document,rating", "user,item,label", "user,item,rel"])
def test_a_heading_alone_does_not_make_every_rating_relevant(write, heads):
    assert read_ratings(write(f"{heads}\n1,x,1\n1,y,3\n2,x,2\n2,y,3\n")).scale.is_in_doubt


def test_small_counts_under_an_unknown_heading_are_asked_about(write):
    path = write("user,item,n\n" + "".join(f"{n // 4},{n},{v}\n" for n, v in enumerate([1, 1, 2, 1, 5, 1, 1, 3, 1])))
    with pytest.raises(InputError, match="threshold=1"):
        evaluate(path, pd.DataFrame({"user": 0, "item": [0, 1], "score": [0.4, 0.2]}))


@pytest.mark.parametrize("known", [{"scale": (1, 5)}, {"max_rating": 5}, {"threshold": 4}])
def test_a_known_scale_may_leave_nothing_relevant_but_not_in_silence(known):
    result = mrr([1, 2, 3], **known)
    assert result.mean["mrr"] == 0
    assert "nothing is relevant" in warnings(result)


@pytest.mark.parametrize(("scale", "good"), [((1, 5), 4), ((0.5, 5), 4), ((1, 10), 8), ((1, 100), 80)])
def test_a_scale_from_one_keeps_the_usual_threshold(scale, good):
    assert mrr([good - 1, good], scale=scale).mean["mrr"] == 0.5


def test_training_counts_the_same_ratings_as_relevant_on_a_scale_from_one():
    def quality(ratings):
        data_split = split(ratings, "given", given=3)
        return HeldOut(data_split.train, data_split.test, 0).quality(recommenders.Popularity().fit(data_split.train))[
            "mrr"
        ]

    assert quality(read_ratings(EXAMPLES / "survey.csv", scale=(1, 5))) == quality(CLASS)


@pytest.mark.parametrize(
    ("values", "stars"), [([1, 10], [0.5, 5]), ([-10, 0, 9], [0, 2.5, 4.75]), ([0, 1], [0, 5]), ([1, 4], [1, 4])]
)
def test_scales_are_mapped_not_clipped(values, stars):
    ratings = ratings_of(*(("u", i, value) for i, value in enumerate(values)))
    assert ratings.scale.stars(ratings.values).tolist() == pytest.approx(stars)
    assert bool(ratings.notes) == (values != stars)
