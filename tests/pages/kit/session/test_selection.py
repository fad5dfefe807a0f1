"""The open tab, the metric and the user that a reader has chosen outlast a change of page and a reload."""

import pytest

from pages.kit import text
from tests.driving import act, choose, go, open_tab, parts, press, reloaded, said, visit


def predictions():
    return press(open_tab(visit("data"), "Predictions"), "Try the example")


def chosen(app, label):
    (widget,) = (widget for widget in (*app.selectbox, *app.text_input) if widget.label == label)
    return widget.value


@pytest.mark.parametrize("most_options", [text.MOST_OPTIONS, 1], ids=["menu", "typed"])
def test_the_tab_the_metric_and_a_clicked_user_come_back(monkeypatch, most_options):
    monkeypatch.setattr(text, "MOST_OPTIONS", most_options)
    app = predictions()
    median_user = chosen(app, "User")
    assert chosen(choose(app, "Metric to examine", "f1"), "User") == median_user

    worst_user = parts(app, "choices")[0]["lines"][0][0]
    assert worst_user != median_user
    act(app, {"part": "users", "do": "choose", "place": 0})
    go(go(app, "home"), "data")
    assert (chosen(app, "Metric to examine"), chosen(app, "User")) == ("f1", worst_user)

    # A reload loses the uploaded files, and the choice of a user goes with them.
    again = press(reloaded(app, "data"), "Try the example")
    assert chosen(again, "Metric to examine") == "f1"


def test_a_typed_user_who_does_not_exist_is_named(monkeypatch):
    monkeypatch.setattr(text, "MOST_OPTIONS", 1)
    assert "'nobody'" in said(choose(predictions(), "User", "nobody").warning)
