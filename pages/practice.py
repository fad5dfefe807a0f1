import streamlit as st

from pages.components import exercises, frame, prose, state


@state.live
def work() -> None:
    exercises.one_exercise()
    exercises.sheet()
    st.header("Reach a goal", anchor=False)
    exercises.goal()


frame.start("practice", "practice", "goal")
prose.show("question")
work()
