"""The tab Predictions of the page Your data: the visitor uploads test ratings and predictions, to be scored.

The two uploads are kept in places named "truth" and "scores". predictions.py reads them, and results.py scores them.
"""

from functools import partial

import streamlit as st

from pages.kit import prose, text
from pages.kit.session import visit
from pages.kit.uploads import corrections, places, read_problems, switches, understood
from pages.kit.uploads.contents import FileContents
from pages.topics.data import predictions, results
from pages.topics.data.predictions import LABELS, PLACES
from pages.topics.data.states import ScoringSettings

OUTCOME_KEY = "outcome-predictions"  # of the container that the page scrolls to after an upload
EXAMPLE_MENU_KEY = "kind-of-predictions"


def show() -> None:
    """Draw the whole tab. If a new file has a problem, the results of the earlier files move down below it."""
    prose.show("predictions")
    for column, place in zip(st.columns(2, gap="medium"), PLACES):
        with column:
            places.uploader(place, LABELS[place], partial(predictions.read, new_place=place))
            _file_in_place(place)
    _example_buttons()

    contents = predictions.file_contents()
    filled_places = [place for place in PLACES if places.upload_at(place).files]
    has_problem = any(places.upload_at(place).problem for place in PLACES)
    with st.container(key=OUTCOME_KEY, gap="small"):
        caption = "The results below come from your previous files." if contents.submission else ""
        read_problems.show_for_places(PLACES, predictions.read, caption)
        if len(filled_places) == 1 and not has_problem:
            missing_place = predictions.OTHER_PLACE[filled_places[0]]
            st.info(f"Now upload the {LABELS[missing_place].lower()}.")
        means_area = st.container(gap="small")
    if not has_problem:
        _how_they_were_understood(contents)
    with st.container(gap="xsmall"):
        for place in filled_places:
            _switches_panel(place, contents)
    with st.container(), text.refusals():
        if contents.submission:
            if has_problem:
                means_area = st.container()  # a lower place, so that the problem comes first
            results.show(contents.submission, contents.file_names, contents.job_key, means_area)
    places.scroll_if_requested(OUTCOME_KEY)


def _file_in_place(place: str) -> None:
    """Draw the name of the file in this place, since the upload box forgets it, and a button that removes the file."""
    upload = places.upload_at(place)
    if not upload.files:
        return
    with text.row():
        if upload.is_example:
            text.save(upload.name, upload.name, upload.files[0].data, type="tertiary", key=f"example-{place}")
        else:
            remark = ", which holds both ratings and predictions" if upload.is_borrowed else ""
            st.markdown(f"**{text.safe(upload.label)}**{remark}", width="content")
        label = f"Remove the {LABELS[place].lower()}"
        remove = partial(predictions.remove, place)
        st.button(label, f"remove-{place}", on_click=remove, icon=":material/close:", type="tertiary")


def _example_buttons() -> None:
    """Draw a button that loads the usual example, and a menu of other examples."""

    def use_chosen_example() -> None:
        label = st.session_state[EXAMPLE_MENU_KEY]
        predictions.use_example(*predictions.EXAMPLES[label])

    with text.row():
        st.button("Try the example", on_click=predictions.use_example, args=("held-out.csv", "predictions.csv"))
        st.menu_button("Other examples", list(predictions.EXAMPLES), key=EXAMPLE_MENU_KEY, on_click=use_chosen_example)


def _how_they_were_understood(contents: FileContents) -> None:
    """Draw a few lines about each table that has been read, side by side."""
    left, right = st.columns(2, gap="medium")
    if contents.truth:
        threshold = visit.state(ScoringSettings).threshold if contents.submission else None
        lines = understood.of_ratings(contents.truth, places.upload_at("truth").preview, threshold)
        with left:
            _lines_and_corrections("truth", lines)
    if contents.predictions:
        titles = contents.truth.titles if contents.truth else {}
        lines = understood.of_predictions(contents.predictions, places.upload_at("scores").preview, titles)
        with right:
            _lines_and_corrections("scores", lines)


def _lines_and_corrections(place: str, lines: understood.Lines) -> None:
    """Draw how the file in this place was understood, and the controls that correct it."""
    name = f"the {LABELS[place].lower()}"
    st.markdown(f"**How {name} were read**")
    understood.show(lines, name)
    corrections.show(places.upload_at(place), place, places.switch_setter(place, predictions.read))


def _switches_panel(place: str, contents: FileContents) -> None:
    """Draw the panel "Change how it is read" for the upload in this place."""
    if place == "truth":
        value_role = "rating"
        notes = contents.truth.notes if contents.truth else []
    else:
        value_role = "score"
        notes = contents.predictions.notes if contents.predictions else []
    set_switches = places.switch_setter(place, predictions.read)
    name = f"the table of {LABELS[place].lower()}"
    switches.panel(places.upload_at(place), place, value_role, set_switches, notes, name)
