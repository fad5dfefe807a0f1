"""The scale and the threshold that are guessed from the ratings."""

import random

import pandas as pd
import pytest

from recsys_core import InputError, compare, evaluate, read_ratings, recommenders, split
from recsys_core.evaluation.heldout import HeldOut
from tests.support import CLASS, EXAMPLES, ratings_of, warnings

SURVEY = (EXAMPLES / "survey.csv").read_text(encoding="utf-8")


def mrr(ratings, **keywords):
    """Of one user, whose items are listed in this order."""
    frame = pd.DataFrame({"user": 1, "item": range(len(ratings)), "rating": ratings})
    return evaluate(frame, frame.assign(score=-frame["item"] / 2), **keywords)


@pytest.mark.parametrize(
    ("ratings", "expected"),
    [([0, 0, 1, 3], 1 / 3), ([1, 2, 3], 1), ([0.5, 5.5], 1 / 2), ([2.5, 3.5], 1 / 2), ([0, 3, 1, 12, 352_698], 1 / 2)],
)
def test_a_guessed_threshold_leaves_something_relevant_and_says_so(ratings, expected):
    result = mrr(ratings)
    assert result.mean["mrr"] == pytest.approx(expected)
    assert "counts as relevant unless you set a threshold" in warnings(result)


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
        parts = split(ratings, "given", given=3)
        return HeldOut(parts.train, parts.test, 0).quality(recommenders.Popularity().fit(parts.train))["mrr"]

    assert quality(read_ratings(EXAMPLES / "survey.csv", scale=(1, 5))) == quality(CLASS)


@pytest.mark.parametrize("slips", [["6"], ["45", "35"], ["55"], ["-4"], ["6", "44"]])
def test_a_slip_does_not_set_the_scale(write, slips):
    lines = SURVEY.splitlines()
    for at, slip in enumerate(slips, 1):
        lines[at] = lines[at].rpartition(",")[0] + "," + slip
    ratings = read_ratings(path := write("\n".join(lines)))
    assert (str(ratings.scale), len(ratings)) == ("0 to 5", len(CLASS) - len(slips))
    assert all(f"{slip} at line {at} for 'La La Land'" in warnings(ratings) for at, slip in enumerate(slips, 2))
    assert compare(split(ratings), {"popular": recommenders.Popularity()}).mean.loc["popular", "mrr"] > 0
    assert len(read_ratings(path, scale=(-5, 100))) == len(CLASS)
    with pytest.raises(InputError, match=f"Line 2 has the rating {slips[0]}"):
        read_ratings(path, scale=(1, 5))


def test_a_slip_in_a_small_survey(write):
    ratings = read_ratings(write("Name,Alien,Up,Heat\nAnn,5,3,2\nBob,4,2,3\nCy,3,6,1\nDee,2,3,3"))
    assert (str(ratings.scale), "6 at line 4 for 'Up'" in warnings(ratings)) == ("0 to 5", True)


def test_a_frame_keeps_its_slips_but_not_as_the_only_relevant_ratings():
    ratings = [3, 4, 45, 5, 2, 35, 4, 3, 5, 1]
    assert len(ratings_of(*((1, item, rating) for item, rating in enumerate(ratings)))) == 10
    assert mrr(ratings).mean["mrr"] == 0.5
    assert "45 at row 2" in warnings(mrr(ratings))


def test_a_known_top_keeps_what_looks_like_a_slip(write):
    both = write("user,item,rating,score\n" + "".join(f"1,{n},{r},{-n}.5\n" for n, r in enumerate([9, *[4, 5, 3] * 5])))
    assert [evaluate(both, both, max_rating=top).mean["mrr"] for top in (None, 10)] == [0.5, 1]


@pytest.mark.parametrize("top", [7, 10, 20, 100])
def test_a_wider_scale_is_not_taken_for_slips(top):
    for rng in map(random.Random, range(20)):
        assert len(ratings_of(*((n % 5, n, rng.randint(1, top)) for n in range(40)))) == 40


@pytest.mark.parametrize(
    ("values", "stars"), [([1, 10], [0.5, 5]), ([-10, 0, 9], [0, 2.5, 4.75]), ([0, 1], [0, 5]), ([1, 4], [1, 4])]
)
def test_scales_are_mapped_not_clipped(values, stars):
    ratings = ratings_of(*(("u", i, value) for i, value in enumerate(values)))
    assert ratings.scale.stars(ratings.values).tolist() == pytest.approx(stars)
    assert bool(ratings.notes) == (values != stars)
