import streamlit as st

from pages.components import exercises, frame, live, prose


@live.part
def work() -> None:
    exercises.one_exercise()
    exercises.sheet()
    st.header("Reach a goal", anchor=False)
    exercises.goal()


frame.start("practice", "practice", "goal")
prose.show("question")
work()
