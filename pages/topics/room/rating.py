"""Choosing what a class rates, and taking its ratings to the other pages."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from pages.kit import controls, prose, sources, text
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.state import default
from pages.topics.data import ratings as your_data
from pages.topics.room.page import FILMS, Items
from recsys_core import Ratings
from recsys_core.reading.files.archive import File
from recsys_core.room.room import Room
from recsys_core.worked.export import to_csv

MOST_CHOICES = 3_000
MOST_CHARACTERS = 4_000


def sample() -> Ratings:
    return default(sources.Source).ratings()


def picked() -> str:
    return visit.state(Items).items


def picker(replaces: bool) -> None:
    box = controls.bind(Items, "items")
    search = f"search-{box['key']}"  # so that it is emptied whenever it has added a film

    def add() -> None:
        visit.edit(Items, items=f"{st.session_state[box['key']].strip()}\n{st.session_state[search]}".strip())

    notice = st.empty()  # the box keeps its place, and so what is being typed, when the first rating arrives
    if replaces:
        notice.warning("Starting again deletes the ratings that the room has given. Cancel and download them first.")
    left, right = st.columns([3, 2])
    label = "What to rate, one to a line"
    left.text_area(label, picked(), 400, MOST_CHARACTERS, **box)
    with right:
        films = [title for title in list(sample().by_title)[:MOST_CHOICES] if title not in picked().splitlines()]
        st.selectbox(
            "Add a film", films, None, key=search, on_change=add, placeholder="Type a title", filter_mode="contains"
        )
        st.caption(prose.section("picking"))
        st.button("Our dozen", on_click=visit.edit, args=(Items,), kwargs={"items": FILMS}, disabled=picked() == FILMS)


def take_away(room: Room, badge: str) -> None:
    """Each button takes the ratings as they are when it is pressed."""

    def file() -> File:
        survey = room.lecturer_view(badge).survey
        frame = (
            survey.ratings().to_frame() if survey and survey.rows else pd.DataFrame(columns=["user", "item", "rating"])
        )
        return File(f"room-{room.code}.csv", to_csv(frame))

    with text.row():
        pressed = [
            topic for label, topic in your_data.ONWARD.items() if st.button(label, icon=":material/arrow_forward:")
        ]
        text.save("Download the ratings", f"room-{room.code}.csv", lambda: file().data, mime="text/csv", key="room-csv")
    with text.refusals():
        if pressed and (survey := room.lecturer_view(badge).survey):
            ratings, known = survey.ratings(), sample()
            genres = {
                item: known.genres[known.items[known.by_title[item]]]
                for item in ratings.items
                if item in known.by_title
            }
            your_data.adopt(replace(ratings, genres=genres), file())
            visit.note_perishable(Perishable.room)
            st.switch_page(pressed[0].script)
