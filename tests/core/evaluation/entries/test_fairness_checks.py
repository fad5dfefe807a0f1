"""Which predictions are set apart as unfair, and which are not."""

import pandas as pd
import pytest

from recsys_core import compare, split
from recsys_core.recommenders import EASE, Bias, Popularity, Random
from tests.support import scored, top, warnings


def with_negatives(split, model):
    others = scored(split, model).groupby("user").sample(100, random_state=0)
    return pd.concat([others, scored(split, model, split.test.to_frame())]).drop_duplicates(["user", "item"])


def best(frame, n):
    return frame.sort_values("score", kind="stable").groupby("user").tail(n)  # or the processor would decide ties


UNFAIR = {
    "training items": lambda p: best(scored(p, Popularity()), 10),
    "1 of the 60 users": lambda p: top(p, Bias())[10:],
    "scores only the test items": lambda p: scored(p, Bias(), p.test.to_frame()),
    "a sample of other items": lambda p: with_negatives(p, Bias()),
    "seems to score only the test items": lambda p: best(with_negatives(p, Popularity()), 50),
    "model scores only the test items": lambda p: best(scored(p, Bias(), p.test.to_frame()), 10),
    "60 users, the list is shorter than 10": lambda p: top(p, Bias(), 5),
    "equals the test rating": lambda p: p.test.to_frame().rename(columns={"rating": "score"}),
}


@pytest.mark.parametrize("words", UNFAIR)
def test_predictions_that_answer_another_question_are_warned_of_and_cannot_win(sixty_users, words):
    result = compare(sixty_users, {"mine": UNFAIR[words](sixty_users), "random": Random(), "popular": Popularity()})
    assert words in warnings(result)
    assert result.intervals.loc["ndcg", "comparable"].to_dict() == {"popular": True, "random": True, "mine": False}
    assert "“popular” wins" in result.notes[1]
    assert "mine ⚠" in repr(result)


def test_long_lists_from_another_seed_are_warned_of(sixty_users):
    lists = top(split(sixty_users.whole, seed=1), Popularity(), 50)
    assert "another split" in warnings(compare(sixty_users, {"mine": lists}))


def warnings_on_honest_lists(split, lengths):
    lists = top(split, EASE(), max(lengths))
    return warnings(compare(split, {str(length): lists[lists.index < length] for length in lengths}))


def test_honest_lists_of_any_length_raise_no_alarm(sixty_users):
    assert not warnings_on_honest_lists(sixty_users, [10, 50, 90, 700])


@pytest.mark.exhaustive
@pytest.mark.parametrize("method", ["share", "given", "last", "date"])
def test_the_best_honest_lists_on_the_sample_raise_no_alarm(sample, method):
    """The two longest are just short enough to be checked against the two limits of TOO_GOOD."""
    assert not warnings_on_honest_lists(split(sample, method), [10, 50, 290, 2_000])


def test_scores_for_the_held_out_items_are_fair_where_those_are_the_candidates(sixty_users):
    models = {"file": scored(sixty_users, Bias(), sixty_users.test.to_frame()), "object": Bias()}
    result = compare(sixty_users, models, candidates="held-out")
    assert not warnings(result)
    assert result.mean.loc["file"].tolist() == result.mean.loc["object"].tolist()
    assert compare(sixty_users, models).intervals.loc[("rmse", "file"), "comparable"]


def test_the_warning_counts_the_training_items_in_the_lists(sixty_users):
    lists = UNFAIR["training items"](sixty_users)
    rated_before = lists.merge(sixty_users.train.to_frame(), on=["user", "item"])
    assert f" {len(rated_before)} training items" in warnings(compare(sixty_users, {"mine": lists}))
