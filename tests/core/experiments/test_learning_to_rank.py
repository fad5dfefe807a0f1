"""The sums of the lesson on xCLiMF."""

import math

import numpy as np
import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from recsys_core import InputError, XCLiMF
from recsys_core.experiments.factors.tables import read_tables
from recsys_core.experiments.learning_to_rank import derivation, flaw, objective, pairs, ranks, smooth_step, walkthrough
from recsys_core.experiments.learning_to_rank.scored_list import read_list
from recsys_core.recommenders.xclimf import plain, repaired
from tests.support import ratings_of, redo

FILMS = ("Alien", "Brave", "Coco", "Dune")
LIST = read_list([("Alien", -1, 5), ("Brave", 0, 3), ("Coco", 1.5, None), ("Dune", -2, "-")])
RATINGS = [("Ann", 5, 3, None, None), ("Bob", 4, None, 5, 1), ("Cy", None, 2, 4, 5)]
USER_VECTORS = [("Ann", 1, 0.5), ("Bob", 0.5, -1), ("Cy", -0.5, 1)]
FILM_VECTORS = [("Alien", 0.5, 0), ("Brave", 0, 0.5), ("Coco", -0.5, -0.5), ("Dune", -1, 0.5)]
START = read_tables(RATINGS, USER_VECTORS, FILM_VECTORS)


def slope(height, films, nudge=1e-6):
    """Return the slope of a function of the list, along the first film's score."""
    score = films.scores[0]
    return (height(films.with_first_score(score + nudge)) - height(films.with_first_score(score - nudge))) / (2 * nudge)


def test_the_ranks_and_the_err_by_hand():
    assert (LIST.ranks, LIST.order) == ([3, 2, 1, 4], [2, 1, 0, 3])
    assert LIST.err() == pytest.approx(7 / 32 / 2 + 25 / 32 * 31 / 32 / 3)
    assert LIST.with_first_score(0).ranks == [2, 2, 1, 4]


def test_the_staircase_by_hand():
    edges, heights = zip(*ranks.staircase(LIST))
    assert edges == (-4, -2, -2, 0, 0, 1.5, 1.5, 4)
    assert heights == (1 / 4, 1 / 4, 1 / 3, 1 / 3, 1 / 2, 1 / 2, 1, 1)
    assert ranks.worked_rank(LIST).value == 1 / 3


def test_the_sentence_on_the_gradient_has_the_distance_to_the_next_jump():
    assert " 1.3 " in ranks.flatness(LIST.with_first_score(0.2))
    assert len({ranks.flatness(LIST.with_first_score(score)) for score in (-1, 0, 2)}) == 3


@pytest.mark.parametrize("score", [-4, -1, 0, 0.7, 4])
def test_the_sigmoid_and_the_pairs_are_scipys_and_their_gradients_are_their_slopes(score):
    films = LIST.with_first_score(score)
    step = smooth_step.worked_sigmoid(films).intermediates
    assert (step.smooth, step.hard) == (pytest.approx(expit(score)), score > 0)
    assert step.gradient == pytest.approx(slope(lambda moved: smooth_step.step_of(moved).smooth, films))
    bpr = pairs.worked_loss(films)
    assert bpr.value == pytest.approx(-np.log(expit(score - np.array([0, 1.5, -2]))).sum())
    assert bpr.intermediates.gradient == pytest.approx(slope(lambda moved: pairs.pairs_of(moved).loss, films))
    gradient = slope(lambda moved: objective.objective_of(moved).total, films)
    assert objective.first_gradient(films) == pytest.approx(gradient)


def test_the_objective_by_hand():
    a, b = 31 / 32, 7 / 32
    lift_term = a * math.log(expit(-1)) + b * math.log(0.5)
    pair_term = a * math.log((1 - a / 2) * (1 - b * expit(1))) + b * math.log((1 - a * expit(-1)) * (1 - b / 2))
    smooth_err = a * expit(-1) * (1 - a / 2) * (1 - b * expit(1)) + b / 2 * (1 - a * expit(-1)) * (1 - b / 2)
    found = objective.worked_objective(LIST).intermediates
    assert (found.lift_term, found.pair_term, found.smooth_err) == pytest.approx((lift_term, pair_term, smooth_err))


@given(st.lists(st.tuples(st.floats(-4, 4), st.integers(0, 5)), min_size=1, max_size=4))
def test_the_bound_is_never_above_the_smooth_err_and_meets_it_for_one_film(rows):
    found = objective.objective_of(read_list([(film, *row) for film, row in zip(FILMS, rows)]))
    assert found.bound <= found.smooth_err + 1e-12
    if len(rows) == 1:
        assert found.bound == pytest.approx(found.smooth_err)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (("Up", None, 3), "score of Up"),
        (("Up", 5, 3), "-4 to 4"),
        (("Up", 1, 7), "Up .* 7"),
        (("Up", 1), "a rated film"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(row, words):
    with pytest.raises(InputError, match=words):
        objective.worked_objective(read_list([row]))


# The gradient, and the updates.


def sigmoid(x):
    return 1 / (1 + sympy.exp(-x))


def test_the_shown_gradient_is_the_objectives_and_the_one_that_is_used():
    f, r = sympy.symbols("f0:3"), [0.9, 0.2, 0.5]
    at = dict(zip(f, scores := [0.3, -1.2, 2.0]))
    F = sum(
        r[i] * (sympy.log(sigmoid(f[i])) + sum(sympy.log(1 - r[k] * sigmoid(f[k] - f[i])) for k in range(3)))
        for i in range(3)
    )
    lift, pair = (
        each.replace(derivation.sigma, sigmoid) for each in (derivation.lift_slope(), derivation.pair_slope())
    )
    for i, used in enumerate(plain.slopes(np.array(scores), np.array(r))):
        own = {derivation.f_i: scores[i], derivation.R_i: r[i]}
        others = [own | {derivation.f_j: scores[k], derivation.R_j: r[k]} for k in range(3) if k != i]
        assert used == pytest.approx(float(sympy.diff(F, f[i]).subs(at)))
        assert used == pytest.approx(float(lift.subs(own) + sum(pair.subs(each) for each in others)))


@pytest.mark.parametrize("epochs", [1, 3])
def test_the_updates_end_on_the_fast_kernels_factors(epochs):
    rows = [(user, film, r) for user, *row in RATINGS for film, r in zip(FILMS, row) if r is not None]
    fast = XCLiMF(learning_rate=0.5, regularization=0.1, max_epochs=epochs, tolerance=None)
    fast.fit(ratings_of(*rows), init=[START.U, START.V])
    run = walkthrough.train(START, 0.5, 0.1, epochs)
    last = walkthrough.worked_update(run, run.last)
    assert (run.last, run.per_epoch) == (11 * epochs, 11)
    np.testing.assert_allclose(run.models[-1].U, fast.user_factors, atol=1e-12)
    np.testing.assert_allclose(run.models[-1].V, fast.item_factors, atol=1e-12)
    assert (walkthrough.worked_start(run).value, last.value) == pytest.approx((fast.losses[0], fast.losses[-1]))
    assert all(f"{value:.4f}" in last.steps[-1].latex for value in fast.item_factors[3])


def test_an_epoch_moves_each_user_and_then_the_films_that_they_rated():
    run = walkthrough.train(START, 0.5, 0.1, epochs=1)
    moved = [run.name_of_moved(number) for number in range(1, 12)]
    assert moved == ["Ann", "Alien", "Brave", "Bob", "Alien", "Coco", "Dune", "Cy", "Brave", "Coco", "Dune"]
    before, after = run.move_of(6)
    assert (before.tolist(), after.tolist()) == ([-0.5, -0.5], run.models[6].V[2].tolist())


def test_the_first_step_substitutes_the_starting_vectors():
    first = walkthrough.worked_update(walkthrough.train(START, 0.5, 0.1, epochs=1), 1)
    assert first.steps[0].latex.startswith(r"{f_A = 1 \cdot 0.5 + 0.5 \cdot 0 = 0.5}")


@pytest.mark.parametrize(("number", "pair_count"), [(1, 1), (2, 1), (4, 3), (7, 2)])
def test_a_reader_who_redoes_a_pair_gets_its_value(number, pair_count):
    step = walkthrough.worked_update(walkthrough.train(START, 0.5, 0.1, epochs=1), number).steps[1]
    lines = [line for line in step.latex.split(r" \\ ")[1:] if line.startswith("c_")]
    assert len(lines) == pair_count
    for line in lines:
        *_, product, value = line.replace(r"\Bigl", "").replace(r"\Bigr", "").split(r" \approx ")
        assert float(redo(product)) == pytest.approx(float(value), abs=5e-4)


def test_a_user_with_no_rating_is_named():
    start = read_tables([("Ann", None, None, None, None), *RATINGS[1:]], USER_VECTORS, FILM_VECTORS)
    with pytest.raises(InputError, match="Ann has no rating"):
        walkthrough.train(start, 0.5, 0.1, epochs=1)


def test_a_run_that_diverges_keeps_the_updates_before_that():
    run = walkthrough.train(START, 10, 10, epochs=25)
    assert run.has_diverged
    assert 0 < run.last < 25 * run.per_epoch
    assert np.isfinite(run.losses).all()


# The flaw.


def test_the_flaw():
    assert (flaw.original(5, 3, 4).best_gap, flaw.original(5, 3, 0).best_gap) == (-0.8, 1.14)
    terms = flaw.original(5, 3, 4).terms
    assert flaw.GAPS[terms["Pair term"].argmax()] == pytest.approx(math.log(7 / 31), abs=0.01)
    assert flaw.GAPS[terms["Lift term"].argmax()] > 0


def test_the_verdict_depends_on_the_order_and_not_on_which_film_is_first():
    right, wrong = (flaw.verdict("AB", 5, 3, gap) for gap in (1, -1))
    assert (flaw.verdict("BA", 3, 5, -1), flaw.verdict("BA", 3, 5, 1)) == (right, wrong)
    assert len({right, wrong, flaw.verdict("AB", 5, 3, 0), flaw.verdict("AB", 4, 4, 1)}) == 4


@pytest.mark.parametrize("mean", [-4, 0, 4, 8])
def test_the_repair_prefers_the_right_order_at_every_mean_and_is_the_kernels_objective(mean):
    assert flaw.repaired(5, 3, mean).best_gap > 0 > flaw.repaired(4.5, 5, mean).best_gap
    f = np.array([mean - 3, mean + 3, 0.0])
    kernel = repaired.objective(f, np.array([7, 31]) / 32, np.empty(3))
    assert flaw.repaired(5, 3, mean).total[-1] == pytest.approx(kernel / math.sqrt(100 / 2))
