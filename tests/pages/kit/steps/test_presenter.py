"""What a presenter holds back, and how they reveal it."""

import pytest

from recsys_core.experiments.splits.events import Role
from tests.driving import (
    choose,
    figures,
    formulas,
    parts,
    press,
    visit,
)


def test_a_presenter_reveals_one_step_at_a_time_and_can_then_move_things():
    app = visit("ndcg", present=True)
    assert (figures(app), len(formulas(app)), len(app.get("plotly_chart"))) == ({"NDCG": "?"}, 1, 0)
    assert (figures(press(app, "Next step")), len(formulas(app))) == ({"NDCG": "?"}, 2)
    assert "0.9522" not in str(parts(app))
    assert "0.6667" not in str(parts(visit("precision", present=True)))
    assert figures(press(app, "Show result"))["NDCG"] == "0.9522"
    assert figures(choose(app, "Discount", "trec"))["NDCG"] == "0.9305"
    assert figures(press(app, "Worst order")) == {"NDCG": "?"}


@pytest.mark.parametrize(
    ("page", "result", "side"),
    [
        ("mae", "MAE", "RMSE"),
        ("ndcg", "NDCG", "NDCG of the worst order"),
        ("precision", "Precision@3", "AP@3"),
        ("beyond", "Coverage", "Gini index"),
    ],
)
def test_a_presenters_side_figures_wait_for_a_button_of_their_own(page, result, side):
    app = press(press(visit(page, present=True), "Show result"), "Next step")
    assert result in figures(app)
    plots = [slider["plot"] for slider in parts(app, "slider")[:1]]
    assert side not in f"{figures(app)} {parts(app, 'figures')} {plots}"
    assert not app.get("plotly_chart")
    assert side in figures(press(app, "Show more"))
    assert app.get("plotly_chart") or page in ("mae", "ndcg")  # which have no chart
    assert side not in figures(press(press(app, "Previous"), "Next step"))


def test_another_metric_is_held_back_again_and_so_are_the_leaks_in_the_picture():
    assert figures(choose(press(visit("precision", present=True), "Show result"), "Calculate", "recall")) == {
        "Recall@3": "?"
    }
    app = visit("splits", present=True)
    assert Role.OWN_FUTURE.value.capitalize() not in str(parts(app, "plot"))
    assert Role.OWN_FUTURE.value.capitalize() in str(parts(press(app, "Show result"), "plot"))
