"""Calls the lessons' own functions, with no page around them."""

import sys
from dataclasses import dataclass, replace

import pytest

from pages.kit import prose
from pages.kit.lesson import cases
from pages.kit.lesson.example import Example
from pages.kit.lesson.lesson import Lesson
from pages.kit.topic import Topic
from pages.topics import TOPICS


@dataclass(frozen=True)
class LessonPage:
    """A page's lesson, to be tested through its functions."""

    topic: Topic
    lesson: Lesson
    example: Example

    @property
    def data(self):
        """The class of the lesson's table."""
        return self.example.table_kind

    @property
    def kind(self):
        """The class of the lesson's settings."""
        return self.example.settings_kind

    def work(self, table, settings):
        """Return the working, with its figures as a dict from label to value."""
        working = self.lesson.working(self.lesson.solve(table, settings))
        return replace(working, figures={figure.label: figure.value for figure in working.figures})

    def cases(self):
        """Return the settings that each case starts from and those that it loads, by the case's name."""
        offered = cases.read(self.topic.read("cases.toml"), self.data, self.kind)
        return {case.name: (case.start, case.loaded) for case in offered}


def _lesson_pages(*names):
    pages = {}
    for name in names:
        module = sys.modules[f"pages.topics.{name}.page"]
        pages[name] = LessonPage(TOPICS[name], module.LESSON, module.EXAMPLE)
    return pages


LESSONS = _lesson_pages("mae", "rmse", "mrr", "ndcg", "precision", "auc", "err")
METHOD_LESSONS = _lesson_pages("splits", "noise", "sampling", "beyond", "online")
MODEL_LESSONS = _lesson_pages("neighbours", "factors", "xclimf")
STAGED_LESSONS = {name: page for name, page in MODEL_LESSONS.items() if "stage" in page.kind.model_fields}
LESSON_CASES = {(name, case): pair for name, lesson in LESSONS.items() for case, pair in lesson.cases().items()}


def answer(name, case="", **changes):
    """Return a lesson's working for one of its cases, or for its defaults, with these fields changed.

    A field may be the table's or the settings'. The rows of a ranked table may leave out the list's name.
    """
    lesson = (LESSONS | METHOD_LESSONS | MODEL_LESSONS)[name]
    settings = lesson.cases()[case][1] if case else lesson.kind()
    table = settings.case or lesson.data()
    if "table" in changes:
        width = len(lesson.data.columns().headings)
        changes["table"] = [[None] * (width - len(row)) + list(row) for row in changes["table"]]
    of_table = {field: frozen(changes.pop(field)) for field in lesson.data.model_fields if field in changes}
    return lesson.work(table.changed(**of_table), settings.changed(**changes))


def answers(name, case, other=None, **changes):
    """Return the workings before and after a case, as its own lesson or an `other` one scores those tables."""
    lesson = LESSONS[other or name]
    workings = []
    for settings in LESSON_CASES[name, case]:
        used = lesson.kind() if other else settings
        workings.append(lesson.work(settings.case, used.changed(**changes)))
    return workings


def case_runs(cases):
    """Return pairs of a lesson and a case as a test's parameters. Only each lesson's first is in the default run."""
    runs = []
    seen = set()
    for name, case in cases:
        marks = [pytest.mark.exhaustive] if name in seen else []
        runs.append(pytest.param(name, case, marks=marks))
        seen.add(name)
    return runs


def case_prose(name, case):
    """Return the title of a case, and its words on one line."""
    title, _, words = prose.read(TOPICS[name])[f"case-{case}"].partition("\n")
    return title.lstrip("# "), " ".join(words.split())


def work(name, **changes):
    """Return the last calculation of a lesson's working."""
    return answer(name, **changes).calculations[-1]


def frozen(value):
    """Return nested lists as nested tuples, which is how a state holds them."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value
