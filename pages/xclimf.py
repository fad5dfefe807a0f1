import streamlit as st

from pages.components import flaw, frame, live, prose, state, walkthrough
from recsys_core.xclimf.derivation import gradient_lines
from recsys_core.xclimf.walkthrough import OBJECTIVE


@live.part
def work() -> None:
    st.header("One update at a time", anchor=False)
    prose.show("walk")
    walkthrough.show()
    st.header("The flaw", anchor=False)
    prose.show("flaw")
    flaw.show()


frame.start("xclimf", "update")
prose.show("question")
st.header("From ERR to a gradient", anchor=False)
prose.show("smoothing")
if state.session().presenting:  # otherwise the prose has it
    st.latex(OBJECTIVE, width="content")
prose.show("gradient")
for line in gradient_lines():
    st.latex(line, width="content")
prose.show("update")
work()
prose.show("why", "repair")
frame.next_page()
