"""The page on how xCLiMF works."""

import math

import numpy as np
import pytest
import sympy

from pages.topics.xclimf.page import Update
from recsys_core import InputError, XCLiMF
from recsys_core.recommenders.xclimf import derivation, flaw, plain, repaired
from tests.lessons import walked
from tests.support import ratings_of, redo

EXAMPLE = dict(Update())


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
def test_the_steps_end_on_the_fast_kernels_factors(epochs):
    rows = [(user, item, r) for user, *row in EXAMPLE["ratings"] for item, r in zip("ABCD", row) if r is not None]
    init = [[row[1:] for row in EXAMPLE[side]] for side in ("user_factors", "item_factors")]
    model = XCLiMF(learning_rate=0.5, regularization=0.1, max_epochs=epochs, tolerance=None).fit(
        ratings_of(*rows), init=init
    )
    end = walked(step=11 * epochs)
    np.testing.assert_allclose(end.intermediates.path[-1][0], model.user_factors, atol=1e-12)
    np.testing.assert_allclose(end.intermediates.path[-1][1], model.item_factors, atol=1e-12)
    assert end.value == pytest.approx(model.losses[-1])
    assert all(f"{value:.4f}" in end.steps[-1].latex for value in model.item_factors[3])


def test_the_first_step_substitutes_the_starting_vectors():
    assert walked().steps[0].latex.startswith(r"{f_A = 1 \cdot 0.5 + 0.5 \cdot 0 = 0.5}")


@pytest.mark.parametrize("step", [1, 2, 4, 7])
def test_a_reader_who_redoes_a_pair_part_gets_its_value(step):
    lines = [line for line in walked(step=step).steps[1].latex.split(r" \\ ")[1:] if line.startswith("c_")]
    assert len(lines) == {1: 1, 2: 1, 4: 3, 7: 2}[step]
    for line in lines:
        *_, product, value = line.replace(r"\Bigl", "").replace(r"\Bigr", "").split(r" \approx ")
        assert float(redo(product)) == pytest.approx(float(value), abs=5e-4)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"ratings": [["1", None, None, None, None], *EXAMPLE["ratings"][1:]]}, "User 1 has no rating"),
        ({"user_factors": [["1", 1, None], *EXAMPLE["user_factors"][1:]]}, "user 1 needs two numbers"),
        ({"learning_rate": 10, "regularization": 10, "step": 150}, "diverged"),
    ],
)
def test_a_matrix_that_cannot_be_trained_says_why(changes, words):
    with pytest.raises(InputError, match=words):
        walked(**changes)


def test_the_flaw():
    assert (EXAMPLE["first"], EXAMPLE["second"], EXAMPLE["mean"]) == (5, 3, 4)
    assert (flaw.original(5, 3, 4).best_gap, flaw.original(5, 3, 0).best_gap) == (-0.8, 1.14)
    terms = flaw.original(5, 3, 4).terms
    assert flaw.GAPS[terms["Pair term"].argmax()] == pytest.approx(math.log(7 / 31), abs=0.01)
    assert flaw.GAPS[terms["Lift term"].argmax()] > 0


@pytest.mark.parametrize("mean", [-4, 0, 4, 8])
def test_the_repair_prefers_the_right_order_at_every_mean_and_is_the_kernels_objective(mean):
    assert flaw.repaired(5, 3, mean).best_gap > 0 > flaw.repaired(4.5, 5, mean).best_gap
    f = np.array([mean - 3, mean + 3, 0.0])
    kernel = repaired.objective(f, np.array([7, 31]) / 32, np.empty(3))
    assert flaw.repaired(5, 3, mean).total[-1] == pytest.approx(kernel / math.sqrt(100 / 2))
