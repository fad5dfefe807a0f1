"""Follows the guide of each lesson on a metric. Each step's move is made, and what the step promises is checked."""

import math

import pytest

from tests.driving import choose, figures, go_to_step, move_row, parts, press, settings, type_in, visit

L3 = math.log2(3)
L5 = math.log2(5)


def shows(app, name):
    """Return a figure on screen, to compare with a value that was worked out by hand."""
    return pytest.approx(float(figures(app)[name].split()[0]), abs=5e-5)


def in_view(app, label):
    return not settings(app)[label]["folded"]


def has_button_in_view(app, label):
    buttons = [button for part in parts(app, "buttons") for button in part["buttons"]]
    return any(button["label"] == label and not button["folded"] for button in buttons)


def test_mae():
    app = type_in(visit("mae"), 1, "Predicted", "5")
    assert shows(app, "MAE") == 6 / 5
    assert shows(type_in(go_to_step(app, 2), 2, "Predicted", "4"), "MAE") == 4 / 5
    assert [slider["folded"] for slider in parts(app, "slider")] == [True]
    assert [slider["folded"] for slider in parts(go_to_step(app, 3), "slider")] == [False]
    assert shows(press(app, "Median"), "MAE") == 2 / 5
    assert in_view(go_to_step(app, 4), "Highest rating")
    choose(app, "Highest rating", 10)
    assert (shows(app, "MAE"), shows(app, "Normalised MAE")) == (2 / 5, 2 / 50)


def test_rmse():
    app = type_in(visit("rmse"), 1, "Predicted", "0")
    assert shows(app, "RMSE") == math.sqrt((9 + 4 + 0 + 1 + 1) / 5)
    assert shows(type_in(go_to_step(app, 2), 1, "Predicted", "3"), "RMSE") == math.sqrt(6 / 5)
    assert shows(press(go_to_step(app, 3), "Median"), "RMSE") == math.sqrt(2 / 5)
    assert shows(press(app, "Mean"), "RMSE") == math.sqrt(0.24)


def test_mrr():
    app = move_row(visit("mrr"), 2, to=1)
    assert shows(app, "RR") == 1
    assert shows(type_in(go_to_step(app, 2), 3, "Actual", "1"), "RR") == 1
    assert in_view(go_to_step(app, 3), "Relevance threshold")
    assert shows(choose(app, "Relevance threshold", 5), "RR") == 0
    assert not has_button_in_view(choose(app, "Relevance threshold", 4), "Add a list")
    assert has_button_in_view(go_to_step(app, 4), "Add a list")
    assert shows(move_row(press(app, "Add a list"), 2, to=1, table=1), "MRR") == (1 + 1 / 2) / 2


def test_ndcg():
    ideal = 4.5 + 4.5 + 4 / L3 + 3 / 2 + 3 / L5
    app = move_row(visit("ndcg"), 2, to=5)
    assert shows(app, "NDCG") == (3 + 4.5 + 4 / L3 + 3 / 2 + 4.5 / L5) / ideal
    assert float(figures(app, earlier=True)["NDCG"]) > float(figures(app)["NDCG"])
    dcg = 3 + 4.5 + 4 / L3 + 3 / 2 + 4.5 / L5
    go_to_step(app, 2)
    assert shows(type_in(app, 1, "Actual", "2"), "DCG") == dcg - 1
    assert shows(type_in(app, 5, "Actual", "3.5"), "DCG") == dcg - 1 - 1 / L5
    go_to_step(app, 3)
    assert shows(move_row(move_row(app, 1, to=5), 4, to=3), "NDCG") == 1
    assert in_view(go_to_step(app, 4), "Discount")
    rows = parts(choose(app, "Discount", "trec"), "table")[0]["rows"]
    assert [float(row["pictures"][1]["text"][2:]) for row in rows[:2]] == pytest.approx([1, 1 / L3], abs=5e-5)


def test_precision():
    app = type_in(visit("precision"), 2, "Actual", "1")
    assert shows(app, "Precision@3") == 1 / 3
    assert next(iter(figures(go_to_step(app, 2)))) == "Recall@3"
    assert shows(choose(app, "Cut-off k", 5), "Recall@5") == 1
    assert shows(choose(go_to_step(app, 3), "Cut-off k", 4), "F1@4") == 2 * 2 / (4 + 2)
    choose(go_to_step(app, 4), "Cut-off k", 5)
    assert (shows(app, "AP@5"), shows(app, "Precision@5")) == ((1 / 3 + 2 / 4) / 2, 2 / 5)
    move_row(app, 4, to=1)
    assert (shows(app, "AP@5"), shows(app, "Precision@5")) == ((1 + 2 / 4) / 2, 2 / 5)
    move_row(press(go_to_step(app, 5), "Add a list"), 1, to=2, table=1)
    assert shows(app, "MAP@5") == (3 / 4 + 1 / 2) / 2


def test_err():
    app = type_in(visit("err"), 1, "Actual", "5")
    first = float(figures(app)["ERR"])
    assert 31 / 32 < first < 1
    assert first - 0.01 < float(figures(type_in(go_to_step(app, 2), 2, "Actual", "1"))["ERR"]) < first
    assert float(figures(type_in(go_to_step(app, 3), 1, "Actual", "1"))["ERR"]) < 1 / 3
    assert in_view(go_to_step(app, 4), "Top rating")
    assert float(figures(choose(app, "Top rating", 10))["ERR"]) < 0.02


def test_auc():
    app = move_row(visit("auc"), 1, to=5)
    assert shows(app, "AUC") == 6 / 6
    assert shows(move_row(go_to_step(app, 2), 5, to=1), "AUC") == 3 / 6
    assert shows(move_row(go_to_step(app, 3), 1, to=2), "AUC") == 4 / 6
    assert shows(move_row(app, 4, to=5), "AUC") == 3 / 6
    move_row(move_row(go_to_step(app, 4), 2, to=5), 3, to=5)
    assert next(iter(figures(app))) == "Kendall's tau"
    assert shows(app, "Kendall's tau") == 8 / math.sqrt(10 * 8)
