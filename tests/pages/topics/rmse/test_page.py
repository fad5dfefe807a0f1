"""The lesson on RMSE."""

from tests.driving import figures, press, visit


def test_they_disagree_shows_both_metrics_once():
    app = press(visit("rmse"), "The two metrics disagree")
    assert figures(app) == {"RMSE": "1.3416", "MAE": "0.6000", "Normalised RMSE": "0.2683 (26.8% of the scale 0 to 5)"}
    assert figures(app, earlier=True) == {
        "RMSE": "1.0000",
        "MAE": "1.0000",
        "Normalised RMSE": "0.2000 (20.0% of the scale 0 to 5)",
    }
