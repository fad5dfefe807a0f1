"""Makes a lesson on ranked lists, and its page. A topic gives only its settings, its measures and its chart."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from pages.kit.charts import Chart
from pages.kit.lesson.lesson import Lesson
from pages.kit.lesson.page import AfterLesson, lesson_page
from pages.kit.ranking import figures, solution, written_link
from pages.kit.ranking.board import layout, strip
from pages.kit.ranking.edits import ChosenCutoff, RankingExample
from pages.kit.ranking.settings import RankingSettings
from pages.kit.ranking.solution import Measures, RankingSolution
from pages.kit.ranking.table import Ranked
from pages.kit.topic import EndExercise, Topic

RankingLesson = Lesson[Ranked, RankingSettings, RankingSolution]

FORMULAS_CACHED = 64


def ranking_lesson(
    example: RankingExample, measures: Measures, chart: Callable[[RankingSolution], Chart] | None = None
) -> RankingLesson:
    """Return the lesson on these measures. `partial` gives each shared function its first arguments in advance."""

    @lru_cache(FORMULAS_CACHED)
    def formula(settings: RankingSettings) -> str:
        return solution.formula(measures, settings)

    def symbols(settings: RankingSettings) -> str:
        """Return the name of the section of prose that explains the chosen measure's formula."""
        return f"symbols-{measures.chosen(settings)}"

    return Lesson(
        solve=partial(solution.solve, measures),
        working=partial(figures.working, measures),
        formula=formula,
        question=partial(figures.question, measures),
        board=partial(layout.board, example, measures),
        symbols=symbols,
        chart=chart,
        always_shows_earlier_values=True,
    )


def ranking_page(
    file: str,
    lesson: Lesson[Ranked, RankingSettings, Any],
    example: RankingExample,
    *,
    label: str,
    title: str,
    place: int,
    section: str = "Metrics",
    exercise: EndExercise | None = None,
    after_lesson: AfterLesson | None = None,
    read_own_link: written_link.OwnLinkReader | None = None,
) -> Topic:
    """Return the Topic of a ranking lesson. It also opens links such as `?list=RNR&k=2`.

    `read_own_link` reads any parameters that only this lesson has.
    """
    topic = lesson_page(
        file,
        lesson,
        example,
        label=label,
        title=title,
        place=place,
        section=section,
        exercise=exercise,
        after_lesson=after_lesson,
    )
    read_link = partial(written_link.read_link, example.settings_kind, read_own_link=read_own_link)
    return replace(
        topic,
        states=(*topic.states, ChosenCutoff, strip.ShowsRows),
        read_written_link=read_link,
        written_parameters=("list",),
    )
