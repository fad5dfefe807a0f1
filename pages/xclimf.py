import streamlit as st

from pages.components import flaw, frame, live, prose, walkthrough
from recsys_core.xclimf.derivation import gradient_lines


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
prose.show("gradient")
for line in gradient_lines():
    st.latex(line, width="content")
prose.show("update")
work()
prose.show("why", "repair")
frame.next_page()
