import streamlit as st

from pages.components import frame, lesson, lesson_charts, live, prose, settings


def controls() -> None:
    settings.threshold()
    settings.cut()
    settings.ties()
    settings.top_rating()


@live.part
def work() -> None:
    lesson.workbench("rr", lesson_charts.reciprocals, controls)
    st.header("From one list to a mean", anchor=False)
    prose.show("mean")
    lesson.workbench("mrr", lesson_charts.user_scores)


frame.start("mrr", "ranking")
prose.show("question")
work()
prose.show("reading", "limits")
prose.depth("ties", "original")
frame.next_page()
