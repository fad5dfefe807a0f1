from itertools import groupby

import streamlit as st

from pages.kit import Topic, prose, visit


def draw() -> None:
    prose.show("prediction", "rank")
    st.header("The route", anchor=False)
    for section, topics in groupby(visit.current().topics[1:], lambda topic: topic.section):
        with st.container(horizontal=True, key=f"route-{section}"):
            for topic in topics:
                with st.container(border=True, width=340, height="stretch", gap="xxsmall"):
                    st.page_link(topic.script, label=f"**{topic.label}**", icon=":material/arrow_forward:")
                    st.caption(prose.section("route", topic=topic))


TOPIC = Topic(__file__, "Home", "RecSys Lab", "", 0, draw, leads_on=False)
