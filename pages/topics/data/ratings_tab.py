"""The tab Ratings of the page Your data: the visitor uploads or pastes ratings, and sees how they were understood.

This module draws the tab. ratings.py reads the files, and ratings_summary.py describes the result.
"""

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.session import visit
from pages.kit.uploads import places, read_problems, switches
from pages.kit.uploads.upload import Upload
from pages.topics.data import ratings, ratings_summary
from pages.topics.data.states import PastedTable
from recsys_core import Ratings, limits
from recsys_core.reading.files.archive import File

OUTCOME_KEY = "outcome-ratings"  # of the container that the page scrolls to after an upload
EXAMPLE_MENU_KEY = "kind-of-ratings"


def show() -> None:
    """Draw the whole tab. If a new file has a problem, the earlier ratings stay in use and are shown below it."""
    upload = places.upload_at("ratings")
    in_use = visit.current().ratings
    prose.show("ratings")
    left, right = st.columns([3, 2], gap="medium")
    with left:
        places.uploader("ratings", "Ratings file", ratings.read_new_files, several=True)
        _example_buttons(upload)
    with right:
        _paste_box()

    with st.container(key=OUTCOME_KEY, gap="small"):
        _outcome(upload, in_use)
    places.scroll_if_requested(OUTCOME_KEY)
    with st.container():  # it is there even when it is empty, so that the elements below it keep their places
        if upload.files:
            _switches_panel(upload, in_use)
    if in_use:
        if upload.problem:
            ratings_summary.show(in_use)
        ratings_summary.show_charts(in_use)


def _example_buttons(upload: Upload) -> None:
    """Draw the buttons that load an example, and one that downloads the example in use."""

    def use_chosen_example() -> None:
        label = st.session_state[EXAMPLE_MENU_KEY]
        ratings.use_example(ratings.EXAMPLES[label])

    with text.row():
        st.button("Try an example survey", on_click=ratings.use_example, args=("survey.csv",))
        st.menu_button("Other examples", list(ratings.EXAMPLES), key=EXAMPLE_MENU_KEY, on_click=use_chosen_example)
        if upload.is_example:
            text.save(upload.name, upload.name, upload.files[0].data, type="tertiary")


def _paste_box() -> None:
    """Draw the box for a pasted table, and the button that reads it."""
    # A widget in a form cannot have a callback of its own. So only the key is bound, and the button stores the text.
    box_key = controls.bind(PastedTable, "text")["key"]
    with st.form("paste", border=False):
        st.text_area("Or paste a table", visit.state(PastedTable).text, height=68, key=box_key)
        st.form_submit_button("Read the pasted table", on_click=_read_pasted_table, args=(box_key,))


def _read_pasted_table(box_key: str) -> None:
    """Read the text in the box as a file, and keep it in the box unless it is very long.

    A kept text travels between the browser and the server at every click, so a very long one would slow the page.
    """
    data = st.session_state[box_key].encode(errors="replace")  # a browser can send half of a character
    pasted = data.decode()
    if len(pasted) <= limits.PASTED_CHARACTERS:
        visit.edit(PastedTable, text=pasted)
    else:
        visit.edit(PastedTable, text="")
        st.session_state[box_key] = ""
    ratings.use_file(File("pasted text", data))


def _outcome(upload: Upload, in_use: Ratings | None) -> None:
    """Draw what came of the last upload: a question, a refusal, or a summary of the ratings."""
    caption = "Your previous ratings are still in use." if in_use else ""
    read_problems.show_for_places(ratings.PLACES, ratings.read_again, caption, read_after_dismissal=False)
    titles = places.upload_at("titles")
    if titles.files and not upload.files:
        st.info(text.safe(f"{titles.name} holds the titles of items. Now upload the ratings."))
    if in_use and not upload.problem:
        ratings_summary.show(in_use)


def _switches_panel(upload: Upload, in_use: Ratings | None) -> None:
    """Draw the panel "Change how it is read", with a box for a file of titles at its end."""
    notes = in_use.notes if in_use else []
    set_switches = places.switch_setter("ratings", ratings.read_again)
    with switches.panel(
        upload, key="ratings", value_role="rating", set_switches=set_switches, notes=notes, name=upload.name
    ):
        places.uploader(
            "titles",
            "Titles file: each row has an item's id, its title and, optionally, its genres",
            ratings.read_new_titles,
        )
