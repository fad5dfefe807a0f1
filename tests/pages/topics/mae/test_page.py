"""The lesson on MAE."""

from recsys_core.worked import result
from tests.driving import figures, press, visit


def test_the_median_wins_one_metric_and_the_mean_the_other():
    app = visit("mae")
    median, mean = (figures(press(app, guess)) for guess in ("Median", "Mean"))
    assert (median["MAE"], median["RMSE"]) == ("0.4000", result(0.4**0.5))
    assert (mean["MAE"], mean["RMSE"]) == (result(0.48), result(0.24**0.5))
    assert figures(press(app, "Back to my table"))["MAE"] == "1.0000"
