"""The home page."""

import streamlit as st

from pages.components import frame, prose
from pages.components.menu import MENU

frame.start("home")
prose.show("why")
prose.show("prediction", "rank")

st.header("The route", anchor=False)
for heading, entries in MENU.items():
    if heading:
        with st.container(horizontal=True, key=f"route-{heading}"):
            for name, entry in entries.items():
                with st.container(border=True, width=340, height="stretch", gap="xxsmall"):
                    st.page_link(entry.script, label=f"**{entry.label}**", icon=":material/arrow_forward:")
                    st.caption(prose.section(f"route-{name}"))

prose.depth("references", "corrections", "credits")
