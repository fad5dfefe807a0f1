"""The lecturer's part in a rating by the class: choosing the items first, and taking the ratings away afterwards.

`badge` is always the secret that proves who the lecturer is.
"""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from pages.kit import controls, prose, sources, text, title_search
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.state import default
from pages.topics.data import ratings as your_data
from pages.topics.room.page import DEFAULT_FILMS, ItemsToRate
from recsys_core import Ratings
from recsys_core.reading.files.archive import File
from recsys_core.room.room import Room
from recsys_core.worked.export import to_csv

MOST_CHARACTERS = 4_000  # in the list of items


def movielens() -> Ratings:
    """Return the sample of MovieLens ratings that comes with the app."""
    return default(sources.Source).ratings()  # the default source of ratings is that sample


# Choosing the items.


def picked_items() -> str:
    """Return the items that the lecturer has listed, one to a line."""
    return visit.state(ItemsToRate).items


def show_picker(would_delete_ratings: bool) -> None:
    """Draw a box for the list of items, and beside it a search that adds a film to the list."""
    # Keep a place for the warning even while there is none. If the box moved down, it would lose its text.
    notice = st.empty()
    if would_delete_ratings:
        notice.warning("Starting again deletes the room's ratings. To keep them, press Cancel and download them first.")

    binding = controls.bind(ItemsToRate, "items")
    left, right = st.columns([3, 2])
    left.text_area("Items to rate, one on each line", picked_items(), height=400, max_chars=MOST_CHARACTERS, **binding)
    with right:
        _show_film_search(box_key=binding["key"])
        st.caption(prose.section("picking"))
        reset = partial(visit.edit, ItemsToRate, items=DEFAULT_FILMS)
        st.button("Use the default films", on_click=reset, disabled=picked_items() == DEFAULT_FILMS)


def _show_film_search(box_key: str) -> None:
    """Draw a search of the MovieLens films. The one that is chosen is added to the text of the box with this key."""
    search_key = f"search-{box_key}"  # adding a film gives the box a new key, and so empties the search

    def add_film(film: str) -> None:
        listed = st.session_state[box_key].strip()
        visit.edit(ItemsToRate, items=f"{listed}\n{film}".strip())

    already_listed = set(picked_items().splitlines())
    titles = {title: title for title in movielens().by_title if title not in already_listed}
    title_search.show("Add a film", titles, add_film, search_key)


# Taking the ratings away.


def show_export_buttons(room: Room, badge: str) -> None:
    """Draw buttons that take the ratings to another page, or download them, as they are at the time of the press."""
    destination = None
    with text.row():
        # These are the pages Training and Compare, each with the label of its button.
        for label, topic in your_data.ONWARD.items():
            if st.button(label, icon=":material/arrow_forward:"):
                destination = topic
        show_download(room, badge)

    survey = room.lecturer_view(badge).survey
    if destination and survey:
        with text.refusals():
            ratings = _with_genres(survey.ratings())
            your_data.adopt(ratings, File(_file_name(room), _ratings_csv(room, badge)))
            visit.note_perishable(Perishable.room)
            st.switch_page(destination.script)


def show_download(room: Room, badge: str) -> None:
    write_csv = partial(_ratings_csv, room, badge)
    text.save("Download the ratings", _file_name(room), write_csv, mime="text/csv", key="room-csv")


def _file_name(room: Room) -> str:
    return f"room-{room.code}.csv"


def _ratings_csv(room: Room, badge: str) -> bytes:
    """Return the room's ratings as a CSV file. If there are none yet, it has only the headings."""
    survey = room.lecturer_view(badge).survey
    if survey and survey.rows:
        return to_csv(survey.ratings().to_frame())
    return to_csv(pd.DataFrame(columns=["user", "item", "rating"]))


def _with_genres(ratings: Ratings) -> Ratings:
    """Return the ratings with the genres of those items that are films in MovieLens."""
    sample = movielens()
    genres = {}
    for title in ratings.items:
        if title in sample.by_title:
            film_id = sample.items[sample.by_title[title]]
            genres[title] = sample.genres[film_id]
    return replace(ratings, genres=genres)
