"""Showing why an uploaded file has not been read.

The problem is either a question, such as "What does a zero mean?", or a refusal. A question gets a button for each
answer. An answer sets some switches (options of the file reader), and the file is then read again.
"""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads import places, switches
from recsys_core.reading.questions import Choice, ReadProblem


def show(
    problem: ReadProblem, key: str, answer: Callable[[Choice], None], dismiss: Callable[[], None], caption: str
) -> None:
    """Draw a question with a button for each choice, or else a refusal. Both get a button "Dismiss".

    `answer` is called with the choice that is clicked. `caption` says which data is in use meanwhile.
    """
    if problem.question:
        st.warning(f"{text.safe(problem.statement)} **{text.safe(problem.question.text)}**", icon=":material/help:")
        choices = problem.question.choices
    else:
        text.error(f"{problem.statement} {switches.advice(problem.switches)}".strip())
        choices = ()
    with text.row():
        for number, choice in enumerate(choices):
            button_key = visit.key("answer", key, number)
            st.button(text.safe(choice.meaning), key=button_key, on_click=answer, args=(choice,), wrap=True)
        st.button("Dismiss", key=f"dismiss-{key}", on_click=dismiss, icon=":material/close:", type="tertiary")
    if caption:
        st.caption(caption)


def show_for_places(
    place_names: tuple[str, ...], read: Callable[[], None], caption: str = "", read_after_dismissal: bool = True
) -> None:
    """Draw the problem of each upload in these places. `read` reads all of them again.

    A place is the name under which an upload is kept, such as "ratings".
    """

    def dismiss() -> None:
        _drop_refused_files(place_names)
        if read_after_dismissal:
            read()

    for place in place_names:
        if problem := places.upload_at(place).problem:
            answer = partial(_answer, place, read)  # `_answer`, with its first two arguments filled in
            show(problem, key=place, answer=answer, dismiss=dismiss, caption=caption)


def _answer(place: str, read: Callable[[], None], choice: Choice) -> None:
    """Set the switches of the person's answer, and read the files again."""
    upload = places.upload_at(place)
    question = upload.problem.question if upload.problem else None
    if question and question.picks_model:
        upload.model_question = question  # so that the page can offer the file's other models later
    upload.set_switches(**choice.switches)
    read()
    places.request_scroll()
    visit.renew_widgets()


def _drop_refused_files(place_names: tuple[str, ...]) -> None:
    """Go back to the files that were last read.

    A file that came in the meantime stays, if it has no problem and was uploaded to that same place. An empty place, or
    one that only borrowed the refused file, gets back what it had before.
    """
    for place in place_names:
        upload = places.upload_at(place)
        # A borrowed file was uploaded to another place, and is only used here as well.
        has_own_files = bool(upload.files) and not upload.is_borrowed
        if upload.problem or not has_own_files:
            upload.restore_last_good()
    visit.renew_widgets()
