"""A split that the visitor uploads to the page Compare, as a file of training ratings and a file of test ratings.

A course often gives its students such a pair of files. The visit keeps them in two places, "training" and "held-out".
"""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.kit import prose, text
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.kit.uploads import corrections, places, read_problems, switches, understood
from pages.kit.uploads.contents import SplitFileContents, split_of
from recsys_core import Ratings

PLACES = ("training", "held-out")
LABELS = {"training": "Training ratings", "held-out": "Test ratings"}
OUTCOME_KEY = "outcome-split"  # of the container that holds any question about the files


def file_contents() -> SplitFileContents:
    """Return what the two files hold. While a new file is unread or has a problem, the old contents are hidden."""
    if any(places.upload_at(place).is_changed for place in PLACES):
        return SplitFileContents()
    return visit.memory(SplitFileContents)


def show(threshold: float | None) -> None:
    """Draw a box for each file, with how it was understood. `threshold` is the lowest relevant rating, if it is set."""
    contents = file_contents()
    st.header("Your training set and test set", anchor=False)
    if not contents.split:
        prose.show("ready-made")
    left, right = st.columns(2, gap="medium")
    with st.container(key=OUTCOME_KEY, gap="small"):
        read_problems.show_for_places(PLACES, _read)
    places.scroll_if_requested("experiment" if contents.split else OUTCOME_KEY)  # "experiment" holds the results
    _show_file("training", contents.train, threshold, left)
    _show_file("held-out", contents.test, threshold, right)


def _show_file(place: str, ratings: Ratings | None, threshold: float | None, column: DeltaGenerator) -> None:
    """Draw one file's box and summary in its column, and the panel "Change how it is read" below the columns."""
    upload = places.upload_at(place)
    set_switches = places.switch_setter(place, _read)
    with column:
        places.uploader(place, LABELS[place], _read)
        if ratings:
            st.markdown(f"**{text.safe(upload.label)}**: {len(ratings):,} ratings")
            understood.show(understood.of_ratings(ratings, upload.preview, threshold), upload.name)
            corrections.show(upload, place, set_switches)
    if upload.files:
        notes = ratings.notes if ratings else []
        switches.panel(upload, place, "rating", set_switches, notes, upload.name)


def _read() -> None:
    """Read the two uploads, and keep their contents."""
    places.read_as_job(PLACES, split_of, visit.remember, lost_as=Perishable.split)
