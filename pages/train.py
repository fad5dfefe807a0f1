import streamlit as st

from pages.components import address, frame, playback, prose, recommendations, state, text, trainer
from recsys_core import InputError

frame.start("train", "train")
prose.show("question")
setup, problem = None, None
try:
    setup = trainer.current_setup()
except InputError as error:
    problem = error

main, side = st.columns([3, 1], gap="medium")
with side, st.container(gap="xsmall"):
    trainer.options(setup)
    address.write()
with main, st.container(gap="xsmall"):
    with st.container(gap="xsmall"):
        if state.example("train")["data"] == "matrix":
            trainer.matrix()
        if problem:
            text.error(problem)
        trainer.buttons(setup)
    trainer.progress(setup)

with st.container():
    for current in playback.runs()[:1]:
        if current.run and not current.moving:
            text.notes(current.setup.split.train.scale.notes() + current.run.notes)
            recommendations.show(current)
prose.show("reading", "collapse")
prose.depth("pacing")
frame.next_page()
