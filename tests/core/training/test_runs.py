"""Each frame of a run is what the Python model gives at that epoch, and is measured as the library measures it."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics.pairwise import cosine_similarity

from recsys_core import XCLiMF, compare, recommenders, split
from recsys_core.evaluation.heldout import HeldOut
from recsys_core.messages import finish
from recsys_core.recommenders.xclimf.plain_trainer import PlainTrainer
from recsys_core.splits.ready import ready_made
from recsys_core.training import contest, dot_product, large, small
from recsys_core.training.objectives import OBJECTIVES, tuned_settings
from recsys_core.training.run import Epoch, Factors, Setup, peaks_before_collapse, replay, spread_start
from tests.support import CLASS, SMALL, ratings_of

SETTINGS = {"factors": 3, "learning_rate": 0.1, "regularization": 0.05}
PUBLIC_MODELS = {
    "original": lambda **more: XCLiMF(tolerance=None, **SETTINGS | more),
    "repaired": lambda **more: XCLiMF(objective="repaired", **SETTINGS | more),
    "bpr": lambda **more: recommenders.BPR(**SETTINGS | more),
}


def setup_of(objective, parts=SMALL, has_spread_start=False, **changes):
    settings = replace(tuned_settings(parts.train, objective), **SETTINGS | {"max_epochs": 12} | changes)
    return Setup(parts, objective, settings, has_spread_start)


def whole(setup, earlier=None):
    *_, run = large.train(setup, earlier)
    return run


@pytest.mark.parametrize("objective", PUBLIC_MODELS)
def test_each_frame_is_the_public_model_at_that_epoch(objective):
    setup = setup_of(objective)
    drawn_whole = small.train(setup)
    as_lists = whole(setup)
    for epoch in range(13):
        model = PUBLIC_MODELS[objective](max_epochs=epoch).fit(SMALL.train)
        np.testing.assert_array_equal(drawn_whole.frames[epoch].items, model.item_factors)
        np.testing.assert_array_equal(finish(replay(setup, epoch)).users, model.user_factors)
        assert drawn_whole.epochs[epoch].loss == as_lists.epochs[epoch].loss == model.losses[-1]

        items, scores = as_lists.frames[epoch].top_tens.of(4)
        recommended = model.recommend(SMALL.train.users[4])
        assert [SMALL.train.items[item] for item in items] == recommended["item"].tolist()
        np.testing.assert_allclose(scores, recommended["score"], rtol=1e-4)

        neighbours, cosines = as_lists.frames[epoch].neighbours.of(2)
        expected = cosine_similarity(model.item_factors)[2]
        assert neighbours.tolist() == np.argsort(-expected)[1:].tolist()
        np.testing.assert_allclose(cosines, expected[neighbours], atol=1e-5)


@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize("method", ["given", "share"])
def test_measuring_all_epochs_at_once_agrees_with_measuring_each(objective, method):
    setup = setup_of(objective, split(CLASS, method, seed=3), has_spread_start=True)
    for at_once, each in zip(small.train(setup).epochs, whole(setup).epochs, strict=True):
        assert vars(at_once) == pytest.approx(vars(each))


def test_the_baselines_of_a_small_matrix_by_hand():
    train = ratings_of(
        ("Ann", "a", 5), ("Bob", "a", 5), ("Bob", "b", 4), ("Cy", "c", 1), ("Cy", "b", 1), ("Cy", "d", 2)
    )
    parts = ready_made(train, ratings_of(("Ann", "b", 5)))
    run = small.train(setup_of("original", parts))
    # Ann's list has b, c and d, and b is the most rated. At random, b is first, second or third, and k is 2.
    assert (run.k, run.popularity) == (2, {"ndcg": 1, "mrr": 1})
    assert run.chance == pytest.approx({"ndcg": (1 + 1 / np.log2(3)) / 3, "mrr": (1 + 1 / 2) / 3})


def test_a_change_of_rate_goes_on_from_the_vectors_of_its_epoch():
    run = small.train(setup_of("original", rate_changes=((5, 0.7),)))
    first_part = PUBLIC_MODELS["original"](max_epochs=5).fit(SMALL.train)
    start = first_part.user_factors, first_part.item_factors
    second_part = PUBLIC_MODELS["original"](max_epochs=7, learning_rate=0.7).fit(SMALL.train, init=start)
    np.testing.assert_array_equal(run.frames[5].items, first_part.item_factors)
    np.testing.assert_array_equal(run.frames[12].items, second_part.item_factors)


def test_a_run_that_is_given_its_first_epochs_ends_as_it_would_have():
    setup = setup_of("repaired", rate_changes=((5, 0.7),))
    first_epochs = whole(setup_of("repaired", max_epochs=5))
    resumed = whole(setup, first_epochs)
    assert (resumed.epochs, resumed.status) == (whole(setup).epochs, "out of epochs")
    np.testing.assert_array_equal(resumed.factors.items, whole(setup).factors.items)


def test_the_plain_trainer_can_stand_in():
    setup = setup_of("original", has_spread_start=True, rate_changes=((5, 0.7),))
    plain, fast = small.train(setup, PlainTrainer), small.train(setup)
    np.testing.assert_allclose(small.scores_of(plain.frames), small.scores_of(fast.frames), atol=1e-9)
    assert [epoch.loss for epoch in plain.epochs] == pytest.approx([epoch.loss for epoch in fast.epochs])


def test_the_spread_start_leans_no_way_and_knows_nothing_of_the_ratings():
    U, V = spread_start(CLASS, 2, seed=4)
    np.testing.assert_allclose([U.mean(axis=0), V.mean(axis=0)], 0, atol=1e-12)
    np.testing.assert_array_equal(spread_start(SMALL.train, 2, seed=4)[0], U)


def test_ordered_pairs_by_hand():
    rows = ratings_of(("a", "x", 5), ("a", "y", 3), ("a", "z", 1), ("b", "x", 2), ("b", "y", 2)).by_user
    V = np.array([[3.0], [1], [2]])
    assert large.ordered_pairs(rows.start, rows.item, rows.rating, np.ones((2, 1)), V) == 2 / 3


def test_a_collapse_is_claimed_only_when_the_figures_show_one():
    def peaks(*pairs):
        return peaks_before_collapse([Epoch(loss, ndcg, 0, 0.5) for loss, ndcg in pairs])

    assert peaks((100, 0), (80, 0.3), (70, 0.29), (60, 0.1)) == [None, None, None, 1]
    assert set(peaks((100, 0), (80, 0.3), (70, 0.1), (60, 0.3))) == {None}  # a dip
    assert set(peaks((100, 0.3), (80, 0.31), (70, 0.1))) == {None}  # a lucky start
    for shown in ([(100, 0.3), (99.9999, 0.1)], [(100, 0.004), (50, 0.002)], [(100, 0), (300, 0.3), (200, 0.1)]):
        assert set(peaks(*shown)) == {None}


def test_a_dot_product_by_hand():
    user, item = np.array([0.5, -2.0]), np.array([3.0, 0.25])
    assert dot_product.score_latex(user, item).endswith(r"0.5000 \cdot 3.0000 + (-2.0000) \cdot 0.2500 \approx 1.0000")
    assert dot_product.rating_latex(user, item, 3.5).endswith("4.5000")


def test_a_ranking_score_becomes_stars_by_the_line_that_fits_the_training_ratings():
    setup = setup_of("bpr")
    factors = small.train(setup).factors
    scores = factors.users @ factors.items.T
    train, test = SMALL.train, SMALL.test
    line = LinearRegression().fit(scores[train.user_index, train.item_index, None], train.values)
    expected = line.predict(scores[test.user_index, test.item_index, None]).clip(0, 5)
    np.testing.assert_allclose(contest.predicted_stars(setup, factors, test), expected)

    ones = Factors(np.ones_like(factors.users) / 9, np.ones_like(factors.items))
    assert contest.predicted_stars(setup_of("squared"), ones, test) == pytest.approx(train.values.mean() + 1 / 3)


def test_the_contest_scores_a_model_as_compare_and_the_curves_do():
    setup = setup_of("bpr")
    judged = finish(contest.judge_objective(setup, ""))
    model = PUBLIC_MODELS["bpr"](max_epochs=12)
    assert judged["auc"].mean == pytest.approx(compare(SMALL, {"BPR": model}).mean.loc["BPR", "auc"])
    assert judged["ndcg"].mean == pytest.approx(HeldOut(SMALL.train, SMALL.test).quality(model, SMALL.usual_k)["ndcg"])
    errors = contest.predicted_stars(setup, small.train(setup).factors, SMALL.test) - SMALL.test.values
    assert judged["rmse"].mean == pytest.approx(np.sqrt(np.mean(errors**2)))
