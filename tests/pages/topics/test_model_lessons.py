"""What holds for both lessons in stages: their stages, their cases, and what they make of odd tables."""

import re
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pages.kit import prose
from recsys_core import InputError
from tests.driving import figures, opened, parts, press, said, visit
from tests.lessons import STAGED_LESSONS, answer, case_prose, case_runs
from tests.states import fields_of
from tests.support import redo

CASES = {(name, case): loaded for name, page in STAGED_LESSONS.items() for case, (_, loaded) in page.cases().items()}
STAGES = [(name, stage) for name, page in STAGED_LESSONS.items() for stage in page.kind.control("stage").options]


@pytest.mark.parametrize(("lesson", "name"), case_runs(CASES))
def test_a_link_opens_a_case_with_its_figures_and_its_words(lesson, name):
    app = opened(lesson, {"case": name})
    assert not app.warning
    assert figures(app) == answer(lesson, name).figures
    _, words = case_prose(lesson, name)
    assert words in said(app.markdown)
    assert figures(press(app, "Back to my table")) == answer(lesson).figures


@pytest.mark.parametrize(("lesson", "stage"), STAGES)
def test_a_stage_has_its_prose_and_only_its_own_cases_and_reset_stays_on_it(lesson, stage):
    assert {f"step-{stage}", f"symbols-{stage}"} <= set(prose.read(STAGED_LESSONS[lesson].topic))
    app = press(visit(lesson, **{lesson: {"stage": stage}}), "Reset")
    (offered,) = ([button["do"] for button in part["buttons"]] for part in parts(app) if part["name"] == "cases")
    assert offered == [case for (name, case), loaded in CASES.items() if name == lesson and loaded.stage == stage]
    assert figures(app) == answer(lesson, stage=stage).figures


@pytest.mark.parametrize("lesson", STAGED_LESSONS)
def test_a_presenter_has_the_result_hidden_again_at_the_next_stage(lesson):
    app = press(visit(lesson, present=True), "Show result")
    assert "?" not in figures(app).values()
    _, second, *_ = STAGED_LESSONS[lesson].kind.control("stage").options.values()
    assert list(figures(press(app, second)).values()) == ["?"]


@pytest.mark.parametrize(("name", "stage"), STAGES)
@given(st.data())
def test_any_settings_and_any_cell_are_worked_out_or_refused(name, stage, data):
    page = STAGED_LESSONS[name]
    tables = {field: [list(row) for row in rows] for field, rows in page.data() if page.data.columns(field).numbers}
    for row in data.draw(st.lists(st.sampled_from([row for rows in tables.values() for row in rows]), max_size=4)):
        cell = data.draw(st.sampled_from([None, "x", "-", -10, -4, 0, 0.5, 4, 5, 10, 1e300]))
        row[data.draw(st.integers(1, len(row) - 1))] = cell
    settings = page.kind.read(data.draw(fields_of(page.kind)) | {"stage": stage})
    with suppress(InputError):
        solved = page.lesson.solve(page.data.read(tables), settings)
        found = page.lesson.working(solved)
        shown = f"{found.figures} {found.calculations[0].steps} {page.lesson.chart(solved)}"
        assert not re.search(r"\bnan\b|\binf\b|undefined", shown)
        offer = page.lesson.question(solved)
        assert all(offer.question(figure).asked == figure for figure in offer.names)


@pytest.mark.parametrize(("lesson", "name"), CASES)
def test_a_reader_who_redoes_a_line_gets_the_next(lesson, name):
    checked = 0
    for step in answer(lesson, name).calculations[0].steps:
        for line in re.split(r", \\quad\\allowbreak | \\\\ (?!\\qquad)", step.latex):
            line = line[1:-1] if line.startswith("{") else line
            line = re.sub(r"\\log ([\d.]+)", r"log(\1)", line)
            numeric = [side for side in re.split(r"=|\\approx", line)[1:] if not re.search(r",|\[", side)]
            for one, other in pairwise(value for value in map(redo, numeric) if value is not None):
                assert float(one) == pytest.approx(float(other), abs=3e-4, rel=2e-3), line
                checked += 1
    assert checked
