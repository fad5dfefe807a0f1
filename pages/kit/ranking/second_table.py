"""The second table of a link of format 1.

Such a link has one list, and a mean over other lists beneath it on /mrr and /precision. session/format_1.py and
format_2.py turn those other lists into a table and settings of their own. Here they are shown as one more lesson.
"""

from typing import Annotated

import streamlit as st

from pages.kit import live
from pages.kit.lesson import runner
from pages.kit.lesson.example import Example
from pages.kit.lesson.page import AfterLesson
from pages.kit.ranking import settings
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.lesson import ranking_lesson
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures
from pages.kit.ranking.table import COLUMNS, Ranked
from pages.kit.session import visit
from pages.kit.state import Cells, choice


class SecondTable(Ranked):
    """It is empty, and so not shown, unless a link has filled it."""

    kind = "users"
    table: Annotated[Cells, COLUMNS] = ()


class SecondTableSettings(RankingSettings):
    """Each of the two pages has a subclass, whose kind is the lesson's name and "-users"."""

    threshold: float = settings.threshold()
    k: int | None = settings.k()
    ties: str = settings.ties()
    # True once these have been copied from the lesson's. They then differ from the defaults, so the address has them.
    is_copied: bool = choice("Copied from the lesson", default=False, options=(False, True))


def second_table(settings_kind: type[SecondTableSettings], measures: Measures) -> AfterLesson:
    """Return the part of the page that shows the second table, if a link has brought one."""
    example: RankingExample = Example(SecondTable, settings_kind, is_main=False, reset_label="Remove this table")
    lesson = ranking_lesson(example, measures)

    def is_shown() -> bool:
        return bool(visit.state(SecondTable).table)

    def draw() -> None:
        if is_shown():  # the reader may just have removed it
            st.subheader("The second table in this link", anchor=False)
            runner.draw(lesson, example)

    return AfterLesson(lambda: live.show("second-table", draw), [SecondTable, settings_kind], is_shown)
