"""The class XCLiMF, mostly with its original objective."""

import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from recsys_core import InputError, Ratings, XCLiMF
from recsys_core.recommenders.descent.settings import stopping_status
from recsys_core.recommenders.xclimf import plain
from recsys_core.recommenders.xclimf.specs import QuickXCLiMF
from tests.support import CASES, CLASS, ratings_of

TINY = ratings_of(("a", "x", 5), ("b", "y", 2), ("a", "y", 3), ("b", "z", 4), ("c", "x", 1))
FIXED = {"tolerance": None, "learning_rate": 0.05, "regularization": 0.02}


def random_ratings(users=12, items=15, share=0.5, seed=0):
    rng = np.random.default_rng(seed)
    user, item = rng.permutation(np.argwhere(rng.random((users, items)) < share)).T
    return Ratings.from_frame(pd.DataFrame({"user": user, "item": item, "rating": rng.integers(0, 11, len(user)) / 2}))


def start(ratings, size=0.5, factors=3):
    rng = np.random.default_rng(1)
    return rng.normal(0, size, (len(ratings.users), factors)), rng.normal(0, size, (len(ratings.items), factors))


def plain_users(ratings, relevance=lambda r: (2**r - 1) / 32):
    return [(items, relevance(r)) for items, r in map(ratings.rated_by, range(len(ratings.users)))]


@pytest.mark.parametrize("size", [0.01, 1, 12], ids=["flat", "ordinary", "scores in the hundreds"])
def test_the_kernel_takes_the_steps_of_the_plain_version(size):
    ratings = random_ratings()
    users, (U, V) = plain_users(ratings), start(ratings, size)
    model = XCLiMF(max_epochs=3, **FIXED).fit(ratings, init=(U, V))
    losses = [plain.loss(users, U, V, 0.02)]
    for _ in range(3):
        list(plain.epoch(users, U, V, 0.05, 0.02))
        losses.append(plain.loss(users, U, V, 0.02))
    np.testing.assert_allclose(model.user_factors, U, atol=1e-10)
    np.testing.assert_allclose(model.item_factors, V, atol=1e-10)
    np.testing.assert_allclose(model.losses, losses, rtol=1e-11)


def test_the_kernel_matches_the_cpp_original():
    stored = json.loads((CASES / "libxclimf.json").read_text())  # made by benchmarks/original.py --answers
    ratings, init = ratings_of(*stored["ratings"]), stored["start"]
    model = XCLiMF(tolerance=None, **stored["settings"]).fit(ratings, init=init)
    for ours, theirs, start in zip((model.user_factors, model.item_factors), stored["end"], init):
        assert abs(ours - theirs).max() < 1e-12 < 0.01 < abs(ours - start).max()
    loss = XCLiMF(max_epochs=0, regularization=0).fit(ratings, init=init).losses
    assert loss == pytest.approx([-stored["objective"]])


@pytest.mark.parametrize("pair_term", [True, False])
def test_an_epoch_descends_the_loss_by_finite_differences(pair_term):
    ratings, rate = random_ratings(4, 5, 0.8), 1e-7
    init, settings = start(ratings), {"regularization": 0.3, "pair_term": pair_term, "tolerance": None}
    model = XCLiMF(max_epochs=1, learning_rate=rate, **settings).fit(ratings, init=init)
    for side, moved in enumerate((model.user_factors, model.item_factors)):
        for cell in np.ndindex(moved.shape):
            losses = []
            for nudge in (1e-5, -1e-5):
                nudged = [each.copy() for each in init]
                nudged[side][cell] += nudge
                losses += XCLiMF(max_epochs=0, **settings).fit(ratings, init=nudged).losses
            assert (moved[cell] - init[side][cell]) / rate == pytest.approx((losses[1] - losses[0]) / 2e-5, abs=1e-5)


@pytest.mark.filterwarnings("ignore:Training diverged")
@pytest.mark.parametrize("objective", ["original", "repaired"])
@pytest.mark.parametrize("relevance", [None, lambda r: r >= 3, lambda r: 0, lambda r: 1])
def test_extreme_scores_give_finite_numbers_or_a_report(objective, relevance):
    init = np.ones((3, 1)), np.array([[1000.0], [-1000.0], [0.0]])
    model = XCLiMF(objective=objective, relevance=relevance, max_epochs=3, **FIXED).fit(TINY, init=init)
    assert np.isfinite([*model.user_factors.ravel(), *model.item_factors.ravel(), *model.losses]).all()
    assert len(model.losses) == 4 or model.status == "diverged"


def test_climf_with_scores_far_apart_has_the_right_loss():
    # Lift: -1000 for y. Pairs: log 1/2 for each item with itself, and -2000 for y behind x.
    model = XCLiMF(relevance=lambda r: 1, max_epochs=0, regularization=0)
    model.fit(ratings_of(("a", "x", 1), ("a", "y", 1)), init=([[1]], [[1000], [-1000]]))
    assert model.losses == pytest.approx([3000 + 2 * np.log(2)])


def test_a_long_list_does_not_underflow_the_loss():
    ratings = ratings_of(*(("a", item, 5) for item in range(3000)))
    model = XCLiMF(relevance=lambda r: 1, max_epochs=0).fit(ratings, init=(np.zeros((1, 1)), np.zeros((3000, 1))))
    assert model.losses == pytest.approx([(3000 + 3000**2) * np.log(2)])


def test_each_way_of_stopping(sample):
    ratings = sample.of_users(np.arange(20))
    assert XCLiMF().fit(TINY).status == "stalled"
    assert XCLiMF(max_epochs=None, tolerance=1e-3).fit(TINY, init=start(TINY)).status == "converged"
    model = XCLiMF().fit(ratings)
    assert (model.status, len(model.losses)) == ("out of epochs", 21)
    assert model.losses[-1] < model.losses[0]
    for rate in (0.05, 1e200):
        with pytest.warns(RuntimeWarning, match="diverged"):
            model = XCLiMF(learning_rate=rate, max_epochs=2).fit(ratings)
        assert model.status == "diverged"
        assert np.isfinite(model.item_factors).all()


@pytest.mark.parametrize(
    ("losses", "max_epochs", "status"),
    [
        ([10, 8, 8.001], 9, None),
        ([10, 8, 7.999], 9, "converged"),
        ([10, 8, 8.001, 8.002, 8.003, 8.004, 8.005], 9, "converged"),
        ([10, 12, 13], 2, "diverged"),
        ([10, 5, *[7, 6] * 199, 7], None, "diverged"),
    ],
)
def test_a_step_uphill_is_not_convergence(losses, max_epochs, status):
    assert stopping_status(losses, 0.01, max_epochs) == status


@pytest.mark.parametrize("objective", ["original", "repaired"])
@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"factors": 2},
        {"learning_rate": 0.02},
        {"regularization": 0.5},
        {"max_epochs": 2},
        {"relevance": lambda r: r / 5},
    ],
)
def test_runs_repeat_and_each_setting_has_an_effect(objective, change):
    def scores(**more):
        model = XCLiMF(**{"objective": objective, "max_epochs": 4, **FIXED, **more}).fit(TINY)
        return (model.user_factors @ model.item_factors.T).tolist()

    assert scores() == scores() != scores(**change)


def test_scores_and_recommendations():
    init = np.array([[1.0], [2], [-1]]), np.array([[3.0], [1], [2]])
    model = XCLiMF(max_epochs=0).fit(TINY, init=init)
    assert model.score("b", "z") == 4
    assert model.recommend("c").to_dict("list") == {"item": ["y", "z"], "score": [-1, -2]}
    assert model.recommend("a", n=5)["item"].tolist() == ["z"]
    XCLiMF(max_epochs=2, **FIXED).fit(TINY, init=init)
    assert init[0].tolist() == [[1], [2], [-1]]


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: XCLiMF(factors=0), "factors is 0"),
        (lambda: XCLiMF(learning_rate=None), "learning_rate is None"),
        (lambda: XCLiMF(objective="better"), "'repaired'"),
        (lambda: XCLiMF(tolerance=None, max_epochs=None).fit(TINY), "never stop"),
        (lambda: XCLiMF(relevance=lambda r: r).fit(TINY), r"relevance\(2\) is 2"),
        (lambda: XCLiMF(factors=2).fit(TINY, init=start(TINY)), r"Give \(3, 2\)"),
        (lambda: XCLiMF().fit(TINY.to_frame()), "from_frame"),
        (lambda: XCLiMF().recommend("a"), "Call fit"),
        (lambda: XCLiMF().fit(TINY).recommend("nobody"), "'nobody'"),
    ],
)
def test_refusals_name_the_cause(act, words):
    with pytest.raises(InputError, match=words):
        act()


@pytest.mark.parametrize("objective", ["original", "repaired"])
def test_one_long_list_takes_no_table_of_pairs(objective):
    ratings = ratings_of(*((user, item, item % 5 + 1) for user in "abcde" for item in range(5_000)))
    model = XCLiMF(objective=objective, factors=2, max_epochs=1)
    model.fit(TINY)
    tracemalloc.start()
    model.fit(ratings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200 * len(ratings)  # one user's pairs would take 8,000 bytes a rating


@pytest.mark.parametrize("objective", ["original", "repaired"])
def test_stepping_through_the_epochs_is_fitting(objective):
    stepped, fitted = (XCLiMF(objective=objective, max_epochs=4, tolerance=None) for _ in range(2))
    assert list(stepped.epochs(CLASS)) == [0, 0.25, 0.5, 0.75, 1]
    np.testing.assert_array_equal(stepped.scores(CLASS.users), fitted.fit(CLASS).scores(CLASS.users))


@pytest.mark.parametrize("objective", ["original", "repaired"])
def test_compare_trains_the_very_xclimf_that_python_does(objective):
    for rate in ("auto", 500.0):
        settings = {"objective": objective, "tolerance": None, "learning_rate": rate}
        quick = QuickXCLiMF(**settings)
        usual = XCLiMF(**settings)
        for model in (quick, usual):
            list(model.epochs(CLASS))
        assert (quick.status, quick.diverged) == (usual.status, rate != "auto")
        np.testing.assert_array_equal(quick.item_factors, usual.item_factors)
