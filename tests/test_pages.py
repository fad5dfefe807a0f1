"""The pages, run without a browser."""

import re
import subprocess
import sys

import pytest
from streamlit.testing.v1 import AppTest

from pages.components.menu import PAGES
from recsys_core.examples import links
from recsys_core.examples.cases import CASES
from recsys_core.examples.kinds import default
from recsys_core.practice.exercises import exercise
from tests.support import ROOT


def visit(page, present=False, **changes):
    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    app.query_params = {"v": "1", "present": str(int(present))}
    app.query_params |= {kind: links.to_parameter(kind, default(kind) | values) for kind, values in changes.items()}
    return go(app.run(), page)


def go(app, page):
    app.switch_page(PAGES[page].script).run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def choose(app, label, value):
    widgets = (*app.selectbox, *app.number_input, *app.text_input, *app.toggle)
    next(widget for widget in widgets if widget.label == label).set_value(value).run()
    assert not app.exception
    return app


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def said(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


@pytest.mark.parametrize("present", [False, True])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_has_its_title_and_all_its_prose(page, present):
    app = visit(page, present)
    assert [title.value for title in app.title] == [PAGES[page].title]
    assert not app.error
    assert "Add a line" not in said([*app.markdown, *app.caption])


@pytest.mark.parametrize(("lesson", "case"), [(lesson, case) for lesson, cases in CASES.items() for case in cases])
def test_a_case_shows_the_result_before_it_and_can_be_undone(lesson, case):
    app = visit({"rr": "mrr", "map": "precision"}.get(lesson, lesson))
    before = [formula.value for formula in app.latex], figures(app)
    app.button(key=f"case-{lesson}-{case}").click().run()
    assert any("before this change" in label for label in figures(app))
    assert "Add a line" not in said(app.success)
    assert ([formula.value for formula in press(app, "Undo").latex], figures(app)) == before


def test_a_case_compares_with_its_own_start_and_also_shows_the_readers_last_result():
    app = press(press(visit("ndcg"), "Worst order"), "Add 100")
    assert figures(app) == {"NDCG": "0.9522", "NDCG before this change": "0.9522", "Your previous NDCG": "0.8880"}


def test_edits_survive_a_change_of_page_and_reset_can_be_undone():
    app = choose(press(visit("mae"), "Use plain inputs"), "Predicted, row 2", 4.0)
    assert figures(go(go(app, "ndcg"), "rmse"))["MAE"] == "0.6"
    assert figures(press(app, "Reset"))["MAE"] == "1.0"
    assert figures(press(app, "Undo"))["MAE"] == "0.6"
    assert figures(press(app, "Redo"))["MAE"] == "1.0"


def test_a_bad_rating_leaves_no_stale_result():
    app = choose(press(visit("mae"), "Use plain inputs"), "Actual, row 3", 9.0)
    assert (figures(app), len(app.latex)) == ({}, 1)
    assert "Row 3 has the rating 9" in said(app.error)
    assert figures(choose(app, "Highest rating", 10.0)) == {"MAE": "2.2", "As a share of the scale": "22.0%"}


def test_a_presenter_reveals_one_step_at_a_time():
    app = visit("ndcg", present=True)
    assert (figures(app), len(app.latex), len(app.get("plotly_chart"))) == ({"NDCG": "?"}, 1, 0)
    assert (figures(press(app, "Next step")), len(app.latex)) == ({"NDCG": "?"}, 2)
    assert figures(press(app, "Show result"))["NDCG"] == "0.9522"
    assert figures(choose(app, "Discount", "trec")) == {"NDCG": "?"}


def test_a_damaged_link_opens_the_default_with_a_message():
    app = AppTest.from_file(str(ROOT / "app.py"))
    app.query_params = {"v": "1", "accuracy": "broken"}
    assert "damaged" in said(app.run().warning)
    assert figures(go(app, "mae"))["MAE"] == "1.0"


def test_changing_a_setting_never_mixes_two_runs():
    app = press(visit("train", train={"data": "matrix"}), "One epoch").run()
    assert "Paused: epoch 1 of 200" in said(app.info)
    assert "run 1 keeps its own" in said(choose(app, "Learning rate", 0.5).info)
    assert "Paused: epoch 2 of 200" in said(press(app, "One epoch").info)
    assert re.findall(r"Run (\d): .*?rate ([\d.]+)", said(press(app, "Train").caption)) == [("2", "0.5"), ("1", "0.05")]


def test_a_stalled_run_says_so():
    app = press(visit("train", train={"data": "matrix", "tolerance": 0.01}), "One epoch").run()
    assert "Stalled at the start" in said(app.warning)


@pytest.mark.parametrize("page", ["train", "compare"])
def test_a_link_to_uploaded_ratings_asks_for_them(page):
    assert "Upload them" in said(visit(page, **{page: {"data": "own"}}).error)


def test_the_example_survey_is_compared_with_a_k_that_suits_it():
    app = go(press(visit("data"), "Try an example survey"), "compare")
    assert "12 users, top 2" in said(app.caption)


def test_a_wrong_answer_is_diagnosed_then_hinted_then_solved():
    task = exercise("rmse", 2, 5)
    app = visit("practice", practice={"metric": "rmse", "level": 2, "seed": 5})
    for values, place, words in (
        (task.mistakes["no-root"], "error", "left out the square root"),
        (task.answers, "success", "All right"),
    ):
        for field, value in zip(app.text_input, values.values()):
            field.set_value(f"{value:.2f}")
        assert words in said(getattr(press(app, "Check"), place))
    assert not press(app, "Hint").latex
    assert len(press(app, "Worked solution").latex) == 3


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        (
            "import pkgutil, recsys_core as c;"
            "[__import__(m.name) for m in pkgutil.walk_packages(c.__path__, 'recsys_core.')]",
            "streamlit plotly",
        ),
        (
            "from tests.test_pages import visit;"
            "[visit(page) for page in 'mae rmse mrr ndcg precision err practice'.split()]",
            "numba",
        ),
    ],
    ids=["the core", "the lessons"],
)
def test_what_is_never_imported(code, absent):
    check = f"{code}; import sys; sys.exit(sorted(set({absent.split()}) & set(sys.modules)) or None)"
    run = subprocess.run([sys.executable, "-c", check], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-500:]
