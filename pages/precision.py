import streamlit as st

from pages.components import frame, lesson, lesson_charts, live, prose, settings, state
from recsys_core.examples.lessons import LESSONS
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked

MEASURES = {"precision": "Precision", "recall": "Recall", "ap": "AP"}


def controls() -> None:
    settings.ranking.choice("measure", "Work out", MEASURES)
    settings.cut()
    settings.threshold()
    settings.ties()
    settings.top_rating()


def other_measures(shown: Worked) -> dict[str, str]:
    each = (LESSONS["precision"].work(state.example("ranking") | {"measure": measure}) for measure in MEASURES)
    return {worked.name: result(worked.value) for worked in each if worked.name != shown.name}


def mrr(_: Worked) -> dict[str, str]:
    worked = LESSONS["mrr"].work(state.example("ranking"))
    return {worked.name: result(worked.value)}


@live.part
def work() -> None:
    lesson.workbench("precision", lesson_charts.precision_and_recall, controls, other_measures)
    st.header("MAP, and why it is not MRR", anchor=False)
    prose.show("mean")
    lesson.workbench("map", lesson_charts.user_scores, beside=mrr)


frame.start("precision", "ranking")
prose.show("question")
work()
prose.show("reading", "unrated")
prose.depth("denominators")
frame.next_page()
