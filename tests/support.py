"""Helpers that several test files use."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest
import sympy
from hypothesis import strategies as st

from pages.kit.lesson import cases
from pages.kit.lesson.example import Example
from pages.kit.lesson.lesson import Lesson
from pages.kit.session import links
from pages.kit.state import BrowserState
from pages.kit.topic import Topic
from pages.topics import TOPICS
from pages.topics.train.page import Training
from recsys_core import Ratings, read_ratings, split
from recsys_core.messages import Level

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
AWKWARD = ["user_1", "Tom & Jerry", "100% Wolf", "$$x$$", "<b>C#</b>", "=1+1", "![p](p.png)", "[a]\\{~^|", "Zoë 東京"]

KINDS = {kind.kind: kind for topic in TOPICS.values() for kind in topic.states if not issubclass(kind, BrowserState)}
EXAMPLES = ROOT / "pages" / "topics" / "data" / "examples"
CLASS, MATRIX = read_ratings(EXAMPLES / "survey.csv"), Training(data="matrix").ratings()
SMALL = split(CLASS, "given", given=3)


@dataclass(frozen=True)
class LessonPage:
    """A page's lesson, to be tested through its functions."""

    topic: Topic
    lesson: Lesson
    example: Example

    @property
    def data(self):
        return self.example.table_kind

    @property
    def kind(self):
        return self.example.settings_kind

    def work(self, table, settings):
        """Return the working, with its figures as a dict from label to value."""
        working = self.lesson.working(self.lesson.solve(table, settings))
        return replace(working, figures={figure.label: figure.value for figure in working.figures})

    def cases(self):
        found = cases.read(self.topic.read("cases.toml"), self.data, self.kind)
        return {case.name: (case.start, case.loaded) for case in found}


def _lesson_pages(section):
    modules = {name: sys.modules[f"pages.topics.{name}.page"] for name in TOPICS if TOPICS[name].section == section}
    return {
        name: LessonPage(module.TOPIC, module.LESSON, module.EXAMPLE)
        for name, module in modules.items()
        if hasattr(module, "EXAMPLE")
    }


LESSONS = _lesson_pages("Metrics")
METHOD_LESSONS = _lesson_pages("Experiments")
LESSON_CASES = {(name, case): pair for name, lesson in LESSONS.items() for case, pair in lesson.cases().items()}
TEXTBOOK = json.loads((CASES / "textbook.json").read_text(encoding="utf-8"))

stars = st.integers(0, 10).map(lambda half: half / 2)
# Few distinct scores, so that ties are common.
pairs = st.lists(st.tuples(stars, st.integers(-2, 3).map(float)), min_size=1, max_size=6)


def parameters(**examples):
    """Of a link to these kinds of example, each from its fields."""
    return {"v": str(links.VERSION)} | {
        name: links.to_parameter(KINDS[name].read(each)) for name, each in examples.items()
    }


def ratings_of(*rows):
    return Ratings.from_frame(pd.DataFrame(rows, columns=["user", "item", "rating"]))


def timed(*rows):
    return Ratings.from_frame(pd.DataFrame(rows, columns=["user", "item", "rating", "time"]))


def scored(parts, model, pairs=None):
    """A frame of its scores for these pairs, or for all."""
    scores = pd.DataFrame(model.fit(parts.train).scores(parts.train.users), parts.train.users, parts.train.items)
    every = scores.stack().rename_axis(["user", "item"]).rename("score").reset_index()
    return every if pairs is None else every.merge(pairs[["user", "item"]])


def top(parts, model, n=10):
    model.fit(parts.train)
    return pd.concat(model.recommend(user, n).assign(user=user) for user in parts.train.users)


def warnings(result):
    return " ".join(note for note in result.notes if note.level is Level.WARNING)


def triples(ratings):
    return sorted(ratings.to_frame().itertuples(index=False, name=None))


def redo(latex):
    """The value that a reader gets from one printed side of an equation, or None if it has a symbol or dots."""
    text = re.sub(r"\\\\|\\qquad", "", latex).replace(r"{\times}", "*").replace(r"\cdots", "?").replace(r"\cdot", "*")
    text = re.sub(r"\\lvert(.*?)\\rvert", r"Abs(\1)", text)
    text = re.sub(r"\\log_2 (\d+)", r"log(\1, 2)", text)
    text = re.sub(r"\\log_2 (\\frac\{\d+\}\{\d+\})", r"log(\1, 2)", text).replace("} (", "} * (")
    text = text.replace(r"\frac{", "({").replace("}{", "}/{").replace(r"\sqrt", "sqrt")
    text = re.sub(r"(\d) sqrt", r"\1*sqrt", text)
    # Each \frac opened one more bracket than it has closed.
    text = re.sub(r"/\{((?:[^{}]|\{[^{}]*\})*)\}", r"/{\1})", text).replace("{", "(").replace("}", ")")
    if re.search(r"[A-Za-z?]", re.sub(r"Abs|log|sqrt", "", text)):
        return None
    text = re.sub(r"\d+\.\d+", lambda number: f"({Fraction(number[0])})", text)
    return sympy.sympify(text.replace("^", "**"))


def missing(reason):
    """Skips the test, except in CI, where that is a failure."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def require(program):
    return shutil.which(program) or missing(f"{program} is not on PATH")


def compiles(source, folder, may_overflow=False):
    (folder / "example.tex").write_text(source, encoding="ascii")
    command = [require("pdflatex"), "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "example.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=60)
    assert run.returncode == 0, run.stdout[-1500:]
    assert may_overflow or "Overfull \\hbox" not in run.stdout, run.stdout[-1500:]
    return (folder / "example.pdf").stat().st_size > 0


def answer(name, **changes):
    """A lesson's, to its defaults with these fields changed. A ranked table's rows may leave out the list's name."""
    lesson = LESSONS[name]
    width = len(lesson.data.columns().headings)
    if "table" in changes:
        changes["table"] = [[*[None] * (width - len(row)), *row] for row in changes["table"]]
    table, settings = (
        kind().changed(**{field: frozen(value) for field, value in changes.items() if field in kind.model_fields})
        for kind in (lesson.data, lesson.kind)
    )
    return lesson.work(table, settings)


def work(name, **changes):
    return answer(name, **changes).calculations[-1]


def frozen(value):
    return tuple(map(frozen, value)) if isinstance(value, list) else value
