"""The pages, run without a browser."""

import re
from dataclasses import replace

import pytest

from pages.topics.data import predictions as predictions_tab
from pages.topics.data import ratings as ratings_tab
from recsys_core import evaluate, read_ratings
from recsys_core.data import Scale
from recsys_core.exercise_bank import LABELS, exercise
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import Needs
from recsys_core.metrics.rmse import NO_ROOT
from tests.driving import (
    address,
    choose,
    figures,
    formulas,
    go,
    one_epoch,
    open_tab,
    parts,
    press,
    said,
    table,
    visit,
)
from tests.support import EXAMPLES, MATRIX, ratings_of, warnings


def legend(app):
    (body,) = (each.proto.body for each in app.get("html") if 'aria-label="Runs"' in each.proto.body)
    return re.findall(r">(\d+: [^<]+)</li>", body)


def test_changing_a_setting_never_mixes_two_runs():
    app = one_epoch(visit("train", train={"data": "matrix"}))
    assert "Paused: epoch 1 of 200" in said(app.info)
    assert "run 1 keeps its own" in said(choose(app, "Learning rate", 0.5).info)
    assert "Paused: epoch 2 of 200" in said(one_epoch(app).info)
    assert legend(press(app, "Train")) == ["1: original, rate 0.05", "2: original, rate 0.5"]


def test_the_first_run_is_never_dropped_and_one_that_is_repeated_keeps_its_number():
    app = visit("train", train={"data": "matrix"})
    for factors in (*range(1, 10), 1):
        one_epoch(press(choose(app, "Factors", factors), "Train"))
    assert legend(app) == [f"{n}: original, {n} factor{'s' * (n > 1)}" for n in (1, *range(3, 10))]


@pytest.mark.parametrize(("label", "value", "what"), [("Seed", 1, "seed"), ("Split", "share", "split")])
def test_a_run_that_is_not_drawn_says_what_changed(label, value, what):
    app = one_epoch(visit("train", train={"data": "matrix"}))
    assert legend(press(choose(app, label, value), "Train"))[0] == f"1: not drawn, since the {what} changed"


def for_you(app):
    open_tab(app, "For you")
    return app.run()


def rate(app, title):
    return choose(app, "Search for something to rate", title)


def test_for_you_needs_no_run_and_has_a_list_when_nothing_is_liked():
    app = for_you(visit("train"))
    assert "Beauty and the Beast" in table(press(app, "Five cartoons"), "Your top ten")["1"][0]
    assert "EASE trained on all 100,004 ratings" in said(app.markdown)
    for slider in app.slider:
        slider.set_value(1.0)
    rows = table(app.run(), "Your top ten")
    assert [rank for rank, row in rows.items() if "Children" not in row[1]] == ["Rank", *map(str, range(1, 11))]
    assert "Beauty and the Beast (1991)" in table(app, "Pushed down most")


def test_on_the_example_survey_alien_gives_science_fiction_and_the_run_is_not_flattered():
    app = press(press(visit("data"), "Try an example survey"), "Train on these")
    app = rate(for_you(one_epoch(go(app, "train"))), "Alien")
    listed, by_run = (
        {row[0] for rank, row in table(app, name).items() if rank != "Rank"} for name in ("Your top", "The run")
    )
    assert listed == {"Blade Runner", "Dune", "The Matrix", "Arrival"}
    assert len(by_run) == 4  # all nine of the other films would share the whole list
    assert any(f"shares {len(listed & by_run)} " in expander.label for expander in app.expander)


def test_what_a_visitor_rated_does_not_pass_to_another_item_with_its_id():
    app = press(for_you(visit("train")), "Five cartoons")
    app.session_state["visit"].ratings = ratings_of(("Ann", "1", 5), ("Ann", "588", 2), ("Bob", "1", 4))
    assert not choose(app, "Ratings", "own").slider


@pytest.mark.parametrize(("scale", "least"), [(Scale(), 4), (Scale(0, 10), 8), (Scale(0, 100, relevant_from=1), 1)])
def test_training_says_which_ratings_its_mrr_counts_as_relevant(scale, least):
    app = visit("train", train={"data": "own"})
    app.session_state["visit"].ratings = replace(MATRIX, scale=scale)
    assert f"A rating of {least} or more counts as relevant" in said(one_epoch(app.run()).caption)


def test_a_click_on_pause_that_arrives_twice_does_not_resume():
    app = press(visit("train", train={"data": "matrix"}), "Train")
    pause = next(button for button in app.button if button.label == "Pause")
    assert pause.id not in [button.id for button in pause.click().run().button if button.label == "Resume"]
    assert "Resume" in [button.label for button in app.button]


def test_a_stalled_run_says_so():
    app = one_epoch(visit("train", train={"data": "matrix", "tolerance": 0.01}))
    assert "Stalled at the start" in said(app.warning)


@pytest.mark.parametrize("page", ["train", "compare"])
def test_a_link_to_uploaded_ratings_asks_for_them(page):
    assert "Upload them" in said(visit(page, **{page: {"data": "own"}}).error)


def test_a_wrong_answer_is_diagnosed_and_the_solution_needs_no_hint_first():
    task = exercise("rmse", 2, 5)
    app = visit("practice", practice={"metric": "rmse", "level": 2, "seed": 5})
    for values, place, words in (
        (task.mistakes[NO_ROOT], "error", "left out the square root"),
        (task.answers, "success", "All correct"),
    ):
        for field, value in zip(app.text_input, values.values()):
            field.set_value(f"{value:.2f}")
        assert words in said(getattr(press(app, "Check"), place))
    assert len(formulas(press(app, "Worked solution"))) == 3
    assert "Square, add" not in said(app.info)
    assert "Square, add" in said(press(app, "Hint").info)


def test_your_data_shows_and_works_out_every_metric_of_one_users_list():
    app = visit("data")
    open_tab(app, "Predictions")
    press(app.run(), "Try the example")
    for key, metric in METRICS.items():
        if metric.needs is not Needs.CATALOGUE and key != "auc":  # the example's lists leave out some candidates
            assert metric.at(10) in figures(app)
            assert formulas(choose(app, "Metric to look into", key))
    go(go(choose(app, "Metric to look into", "f1"), "home"), "data")
    assert [each.value for each in app.selectbox if each.label == "Metric to look into"] == ["f1"]
    assert "NDCG" in figures(choose(app, "k", None))
    assert "MAE" not in figures(choose(app, "Scores are ratings", False))
    assert not address(app)


@pytest.mark.parametrize("metric", LABELS)
def test_practice_sets_hints_and_solves_every_drill(metric):
    app = press(visit("practice", practice={"metric": metric, "level": 3}), "Hint")
    assert "Add a line" not in said(app.info)
    assert formulas(press(app, "Worked solution"))


@pytest.mark.parametrize("kind", ratings_tab.EXAMPLES)
def test_each_example_of_ratings_is_read(kind):
    name = ratings_tab.EXAMPLES[kind]
    ratings = read_ratings(EXAMPLES / name, likes=name == "likes.txt")
    assert (len(ratings.users), len(ratings.items) >= 5, warnings(ratings)) == (1 if "person" in kind else 6, True, "")


@pytest.mark.parametrize("kind", predictions_tab.EXAMPLES)
def test_each_example_of_predictions_holds_the_same_lists(kind):
    paths = [EXAMPLES / name for name in predictions_tab.EXAMPLES[kind]]
    model = {"model": "personal"} if "models" in kind else {}
    # The first hit is second for u1 and u2, and first for u4. u3 has nothing relevant, and u5 no list.
    assert evaluate(*paths, threshold=4, ties="input", **model).mean["mrr"] == (1 / 2 + 1 / 2 + 1) / 5


def test_a_users_score_is_not_beside_its_question_mark():
    app = visit("data", present=True)
    open_tab(app, "Predictions")
    before = str(parts(press(app.run(), "Try the example"), "choices")) + said(app.markdown) + said(app.caption)
    score = dict(parts(press(app, "Show result"), "choices")[0]["lines"])["u4"]  # the typical user
    assert score in said(app.markdown)
    assert score not in before
