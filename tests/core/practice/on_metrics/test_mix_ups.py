"""Giving one metric in place of another is named as a mistake."""

import math
import re

import pytest

from recsys_core import metrics
from recsys_core.exercise_bank import exercise
from recsys_core.practice.on_metrics.mix_ups import NOT_NORMALISED


def columns(task):
    return [[float(cell) for cell in task.table[heading]] for heading in ("Actual", "Predicted")]


@pytest.mark.parametrize("seed", range(10))
def test_the_mae_for_an_rmse_is_named_whatever_the_first_box_holds(seed):
    task = exercise("rmse", 2, seed)
    sizes = [abs(rating - prediction) for rating, prediction in zip(*columns(task))]
    mae = sum(sizes) / len(sizes)
    squares = sum(size**2 for size in sizes)
    assert math.sqrt(squares / len(sizes)) - mae > 0.02
    for first_box in ({}, {"Sum of squared errors": squares}, {"Sum of squared errors": sum(sizes)}):
        assert any("metric, MAE" in mistake for mistake in task.diagnose(first_box | {"RMSE": round(mae, 2)}))


@pytest.mark.parametrize(
    ("kind", "other", "label"), [("mae", metrics.rmse, "RMSE"), ("auc", metrics.kendall_tau, "tau")]
)
def test_so_are_other_pairs_of_metrics(kind, other, label):
    task = exercise(kind, 1, 1)
    assert any(label in mistake for mistake in task.diagnose({task.asked: other(*columns(task))}))


def test_so_is_the_dcg_for_an_ndcg():
    task = exercise("ndcg", 1, 1)
    assert task.diagnose(task.answers | {"NDCG": task.answers["DCG"]}) == [NOT_NORMALISED]


@pytest.mark.parametrize(
    ("kind", "other", "name"),
    [
        ("mrr", metrics.average_precision, "AP"),
        ("map", metrics.reciprocal_rank, "RR"),
        ("f1", metrics.recall, "Recall"),
    ],
)
def test_a_mix_up_of_ranking_metrics_uses_the_tasks_own_conventions(kind, other, name):
    named = 0
    for seed in range(20):
        task = exercise(kind, 1, seed)
        k = re.search(r"k = (\d)", task.task)
        threshold = int(re.search(r"(\d) or more", task.task)[1])
        value = other(*columns(task), threshold=threshold, k=k and int(k[1]))
        if abs(value - task.value) > 0.02:
            assert any(f"metric, {name}" in mistake for mistake in task.diagnose({task.asked: value}))
            named += 1
    assert named > 3
