"""Builds the lesson of "Adding a lesson" in docs/architecture.md in a copy of the app, and uses it."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

# Runs in the copy. The default table's errors are 1, -2 and 4.
USE = """
import json
from pages.kit.steps.presenter import QuestionForRoom
from recsys_core.exercise_bank import exercise
from tests.driving import choose, figures, formulas, go, press, reloaded, said, type_in, visit

seen = {}
app = visit("lean")
seen["at first"] = figures(app)
seen["steps"] = len(formulas(app)) - 1
seen["charts"] = len(app.get("plotly_chart"))
seen["edited"] = figures(choose(type_in(app, 1, "Predicted", "1"), "Add to every prediction", 0.5))
seen["case"] = figures(press(app, "Errors cancel")), figures(app, earlier=True)
app = press(reloaded(app, "lean"), "Back to my table")
seen["reloaded"] = figures(app)
(route,) = (each.proto.body for each in go(app, "home").get("html") if 'class="lab-route"' in each.proto.body)
seen["on the route"] = "./lean" in route

presenting = visit("lean", present=True)
seen["presenting"] = figures(presenting)
question = press(presenting, "Ask the room").session_state["visit"].memories[QuestionForRoom, ""].offer.result
seen["question"] = question.value, question.diagnose({"Mean error": 7 / 3})
task = exercise("mean-error", level=1, seed=1)
seen["exercise"] = task.table, task.value
seen["in Practice"] = "mean error" in said(visit("practice", practice={"metric": "mean-error"}).markdown)
print(json.dumps(seen))
"""


@pytest.fixture
def app_with_new_lesson(tmp_path):
    for folder in ("pages", "recsys_core", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "tests", tmp_path / "tests", ignore=shutil.ignore_patterns("test_*", "browser"))
    shutil.copy(ROOT / "app.py", tmp_path)
    recipe = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8").split("## Adding a lesson")[1]
    files = dict(re.findall(r"```\w+\n(?:#|<!--) (\S+)(?: -->)?\n(.*?)```", recipe, re.DOTALL))
    for name, text in (files | {"recsys_core/experiments/lean/__init__.py": ""}).items():
        assert not (tmp_path / name).exists(), "the recipe only adds files"
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_the_documented_lesson_has_its_working_case_question_and_exercise(app_with_new_lesson):
    run = subprocess.run([sys.executable, "-c", USE], cwd=app_with_new_lesson, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr[-2000:]
    seen = json.loads(run.stdout)
    table, value = seen.pop("exercise")
    errors = [float(predicted) - float(actual) for predicted, actual in zip(table["Predicted"], table["Actual"])]
    assert value == pytest.approx(sum(errors) / 4)
    assert seen == {
        "at first": {"Mean error": "1.0000"},
        "steps": 2,
        "charts": 1,
        "edited": {"Mean error": "0.5000"},  # (-2 - 2 + 4) / 3 + 0.5
        "case": [{"Mean error": "0.0000"}, {"Mean error": "1.0000"}],
        "reloaded": {"Mean error": "0.5000"},
        "on the route": True,
        "presenting": {"Mean error": "?"},
        "question": [1, ["You dropped the signs, which gives MAE."]],
        "in Practice": True,
    }


@pytest.mark.exhaustive
def test_mypy_accepts_it_and_sees_the_types_of_its_settings_and_its_result(app_with_new_lesson):
    page = app_with_new_lesson / "pages" / "topics" / "lean" / "page.py"
    mistakes = [
        "EXAMPLE.settings.shfit",
        "LESSON.solve(EXAMPLE.table, EXAMPLE.settings).predictd",
        "Lesson(solve=solve, board=board, working=lambda solution: solution.wroked)",
    ]
    right_lines = len(page.read_text(encoding="utf-8").splitlines())
    page.write_text(page.read_text(encoding="utf-8") + "\n".join(mistakes), encoding="utf-8")
    shutil.copy(ROOT / "pyproject.toml", app_with_new_lesson)
    run = subprocess.run(
        [sys.executable, "-m", "mypy", "pages/topics/lean/page.py"],
        cwd=app_with_new_lesson,
        capture_output=True,
        text=True,
    )
    errors = re.findall(r"^(\S+):(\d+): error", run.stdout, re.MULTILINE)
    assert set(errors) == {("pages/topics/lean/page.py", str(right_lines + n)) for n in (1, 2, 3)}, run.stdout
