"""What holds for all five lessons on method: their cases, and what they make of odd tables."""

import math
import re
from contextlib import suppress
from itertools import pairwise, takewhile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pages.topics.noise.page import FIRST_SCORES_OF_A as A
from pages.topics.noise.page import FIRST_SCORES_OF_B as B
from recsys_core import InputError
from tests.driving import (
    figures,
    opened,
    parts,
    press,
    said,
    visit,
)
from tests.lessons import METHOD_LESSONS, answer, case_prose, case_runs
from tests.states import fields_of
from tests.support import redo

CASES = {
    (name, case): loaded for name, lesson in METHOD_LESSONS.items() for case, (_, loaded) in lesson.cases().items()
}
OVERLAP, TRIED = ([row[2] for row in CASES["noise", case].case.table] for case in ("overlap", "tries"))
P = "p-value"

# The figures under each case, and under none, worked out by hand or by SciPy.
CLAIMS = {
    ("splits", ""): {"Leakage": 6 / 9, "Leakage across users": 7 / 9},
    ("splits", "latest"): {"Leakage": 0, "Leakage across users": 4 / 9},
    ("splits", "date"): {"Leakage": 0, "Leakage across users": 0},
    ("splits", "folds"): {},  # which depend on the seed. test_experiments has what holds for all
    ("splits", "homework"): {"Test MAE": 9.5 / 6, "Training MAE": 3 / 9},
    ("splits", "validation"): {
        "Test MAE": 7 / 9,
        "Validation MAE of “film mean”": 5.5 / 3,
        "Validation MAE of “user mean”": 11 / 9,
    },
    ("noise", ""): {"Mean difference": 0.05, P: stats.ttest_rel(B, A).pvalue},
    ("noise", "overlap"): {"Mean difference": 0.05, P: stats.ttest_rel(OVERLAP, A).pvalue},
    ("noise", "more"): {"Mean difference": 0.05, P: stats.ttest_rel(B * 8, A * 8).pvalue},
    ("noise", "tries"): {"Mean difference": 0.65 / 8, P: stats.ttest_rel(TRIED, A).pvalue},
    ("sampling", ""): {"Exact AP of A": 0.01, "Sampled AP of A": 0.6366},
    ("sampling", "auc"): {"Exact AUC of A": 9_900 / 9_999, "Sampled AUC of A": 9_900 / 9_999},
    ("sampling", "recall"): {"Exact Recall@10 of A": 0, "Sampled Recall@10 of A": 1},
    ("sampling", "one"): {"Sampled AP of A": (9_900 + 99 / 2) / 9_999},
    ("sampling", "many"): {"Sampled AP of A": (1 - (100 / 101) ** 201) * 101 / 201},
    ("beyond", ""): {
        "Coverage": 5 / 8,
        "Gini index": 37 / 72,
        "Novelty": (11 + math.log2(10)) / 9,
        "Diversity": 5.5 / 9,
    },
    ("beyond", "same"): {"Coverage": 3 / 8},
    ("beyond", "crowd"): {"Coverage": 5 / 8, "Gini index": 39 / 72},
    ("beyond", "niche"): {"Novelty": math.log2(20 * 50 * 100) / 3, "Diversity": 0},
    ("beyond", "mixed"): {"Coverage": 3 / 8, "Novelty": 4 / 3, "Diversity": 2.5 / 3},
    ("online", ""): {
        "Logged precision of Old": 0.2,
        "Logged precision of New": 0.145,
        "True precision of Old": 0.25,
        "True precision of New": 0.65,
    },
    ("online", "fair"): {"Logged precision of Old": 0.25, "Logged precision of New": 0.65},
    ("online", "weighted"): {"Weighted precision of Old": 0.25, "Weighted precision of New": 0.65},
    ("online", "worse"): {
        "Weighted precision of Old": 0.25,
        "Weighted precision of New": 0.11,
        "True precision of New": 0.11,
    },
    ("online", "unseen"): {
        "Weighted precision of Old": 0.25,
        "Weighted precision of New": 0,
        "True precision of New": 0.65,
    },
}


@pytest.mark.parametrize(("lesson", "name"), [*CASES, *((lesson, "") for lesson in METHOD_LESSONS)])
def test_each_case_does_what_it_says(lesson, name):
    worked_out = answer(lesson, name).figures
    claimed = CLAIMS[lesson, name]
    assert {label: float(worked_out[label]) for label in claimed} == pytest.approx(claimed, abs=5e-5)


@pytest.mark.parametrize(("lesson", "name"), case_runs(CASES))
def test_a_link_opens_a_case_with_its_figures_and_its_words(lesson, name):
    app = opened(lesson, {"case": name})
    assert not app.warning
    assert figures(app).items() >= answer(lesson, name).figures.items()
    _, words = case_prose(lesson, name)
    assert words in said(app.markdown)
    assert figures(press(app, "Back to my table")).items() >= answer(lesson).figures.items()
    assert figures(app) == figures(opened(lesson, {"case": ""}))


def test_a_link_to_a_case_of_a_metric_or_to_none():
    assert figures(opened("rmse", {"case": "even"}))["RMSE"] == "1.0000"
    assert "auc, recall, one, many" in said(opened("sampling", {"case": "nope"}).warning)
    assert "lesson" in said(opened("practice", {"case": "even"}).warning)


@pytest.mark.parametrize(("lesson", "secret"), [("sampling", "0.6366"), ("online", "0.145"), ("beyond", "0.625")])
def test_a_presenters_pictures_keep_the_result_back(lesson, secret):
    def toy(app):
        return str(list(takewhile(lambda part: part["name"] != "cases", parts(app))))

    app = visit(lesson, present=True)
    assert secret not in toy(app)
    assert secret in toy(press(app, "Show result"))


@pytest.mark.parametrize(
    ("lesson", "changes", "words"),
    [
        ("splits", {"table": [["A", "x", 1, 4]]}, "test set empty"),
        ("splits", {"table": [["A", "x", 1.5, 4]]}, "Row 1 .* 1.5 under Day.* 1 to 1,000"),
        ("splits", {"split": "given", "given": 1, "question": "validation"}, "validation set"),
        ("splits", {"split": "date", "table": [["A", "x", 3, 4], ["A", "y", 3, 4]]}, "on the same day"),
        ("noise", {"table": [["A", 0.1, 0.2]]}, "two users or more"),
        ("noise", {"table": [["A", 0.1, "high"]]}, "'high', which is not a number"),
        ("noise", {"table": [["A", 0.1, None]]}, "no complete row"),
        ("sampling", {"items": 500}, "Row 2 .* 8437 under User 3.* 1 to 500"),
        ("sampling", {"table": [["A", 1, 1, 1, 1, 1]] * 2}, "Two models are called 'A'"),
        ("beyond", {"table": [["x", None, 5, None, None, None]]}, "Tick a film"),
        ("online", {"table": [["x", 5, None]]}, "Tick a film"),
        ("online", {"table": [["x", 5, "no"]]}, "Row 1 .*'no' under New"),
    ],
)
def test_a_table_that_cannot_be_scored_says_why(lesson, changes, words):
    with pytest.raises(InputError, match=words):
        answer(lesson, **changes)


@pytest.mark.parametrize("name", METHOD_LESSONS)
@given(st.data())
def test_any_settings_and_any_cell_are_scored_or_refused(name, data):
    lesson = METHOD_LESSONS[name]
    rows, columns = [list(row) for row in lesson.data().table], lesson.data.columns()
    for row in data.draw(st.lists(st.sampled_from(rows), max_size=4)):
        column = data.draw(st.integers(len(columns.texts), len(row) - 1))
        row[column] = data.draw(st.sampled_from([None, "x", -1, 0, 0.5, 1, 5, 100, 1e300]))
    edited = lesson.data.read({"table": rows[: data.draw(st.integers(0, len(rows)))]})
    with suppress(InputError):
        found = lesson.work(edited, lesson.kind.read(data.draw(fields_of(lesson.kind))))
        assert not re.search(r"\bnan\b|\binf\b", f"{found.figures} {[each.steps for each in found.calculations]}")


@pytest.mark.parametrize(("lesson", "name"), CASES)
def test_a_reader_who_redoes_a_line_gets_the_next(lesson, name):
    checked = 0
    for worked in answer(lesson, name, **({"redrawn": 3} if lesson == "noise" else {})).calculations:
        for step in worked.steps:
            for line in re.split(r",\\allowbreak\\ |, \\quad| \\\\ (?!\\qquad)", step.latex):
                line = line[1:-1] if line.startswith("{") else line
                sides = [redo(side) for side in re.split(r"=|\\approx", line)[1:]]
                for one, other in pairwise(side for side in sides if side is not None):
                    assert float(one) == pytest.approx(float(other), abs=2e-4, rel=2e-3), line
                    checked += 1
    assert checked
