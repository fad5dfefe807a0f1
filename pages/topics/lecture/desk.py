"""The lecturer's screen: which lecture is open, what can be done with it, and its entries."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.kit import files, prose, text
from pages.kit.lecture import library, tour
from pages.kit.lecture.preparing import Preparation
from pages.kit.session import visit
from pages.topics.lecture import editor, handing_out, marks, opening, preview
from pages.topics.lecture.states import OWN, RECEIVED, HomeworkPlace, OpenLecture
from recsys_core import InputError
from recsys_core.lecture import file
from recsys_core.lecture.lecture import Lecture, file_stem
from recsys_core.reading.files.archive import File

NEW = "new"  # the last option of the menu of lectures
TABS = ["Entries", "Homework", "Marks", "Share or print"]


def show(lecture_text: str, lecture: Lecture, preparation: Preparation) -> None:
    is_own = visit.state(OpenLecture).source == OWN
    _show_top_row(lecture_text, preparation)
    with st.container():  # which is always there, so that a problem does not move the tabs to another element
        if not is_own:
            _show_problems(preparation, by_line=True)
    for label, tab in zip(TABS, text.tabs(TABS, "lecture")):
        if tab.open:
            with tab:
                _show_tab(label, lecture_text, lecture, preparation, is_own)


def _show_tab(label: str, lecture_text: str, lecture: Lecture, preparation: Preparation, is_own: bool) -> None:
    if label == "Entries":
        left, right = st.columns(2, gap="medium")
        with left:
            editor.show(lecture_text, lecture, preparation, is_own)
        with right:
            preview.show(lecture, preparation, is_own)
    elif preparation.problems:
        if is_own:
            _show_problems(preparation, by_line=False)
        st.markdown(prose.section("mend-first"))
    elif label == "Share or print":
        handing_out.show_sharing(lecture_text, preparation.lecture)
    elif not preparation.lecture.questions:
        st.markdown(prose.section("no-questions"))
    elif label == "Homework":
        handing_out.show_homework(lecture_text)
    else:
        marks.show(preparation.lecture)


def _show_problems(preparation: Preparation, by_line: bool) -> None:
    """List what is wrong, by the lines of a file or by the entries of the editor."""
    lines = []
    for problem in preparation.problems:
        place = f"Line {problem.line}, in entry {problem.index + 1}" if by_line else f"Entry {problem.index + 1}"
        lines.append(f"- **{place}:** {text.safe(problem.sentence)}")
    if lines:
        st.error("\n".join(lines))


# The top row.


def _show_top_row(lecture_text: str, preparation: Preparation) -> None:
    is_ready = bool(preparation.lecture.entries) and not preparation.problems
    tip = "First correct the entries that have a mistake" if preparation.problems else None
    with text.row(key="lecture-top"):
        show_menu()
        st.button("Present", type="primary", on_click=_present, disabled=not is_ready, help=tip)
        if preparation.lecture.questions:
            st.button("Do as homework", on_click=_start_homework, disabled=not is_ready, help=tip)
        name = f"{file_stem(preparation.lecture.title)}.md"
        text.save("Save as a file", name, lecture_text.encode(), mime="text/markdown", key="save-lecture")
        files.uploader("lecture", "Open a lecture file", partial(_telling_problem, _open_file))


def _present() -> None:
    tour.start(opening.open_text() or "")  # which is read afresh, since an edit may have arrived with the click


def _start_homework() -> None:
    visit.edit(OpenLecture, is_homework=True)
    visit.put(HomeworkPlace())


def show_menu() -> None:
    """Draw the menu of the lecturer's own lectures, the one that was received, and the ready-made ones."""
    opened = visit.state(OpenLecture)
    labels = {str(index): library.title_of(own) for index, own in enumerate(library.texts())}
    if opened.received:
        labels[RECEIVED] = f"Opened: {library.title_of(opened.received)}"
    labels |= {name: f"Ready-made: {library.title_of(ready)}" for name, ready in opening.ready_made().items()}
    labels[NEW] = "Start a new lecture"
    # Streamlit tells options apart by their labels, so two lectures with one title each get their number.
    titles = list(labels.values())
    for option, label in labels.items():
        if titles.count(label) > 1:
            labels[option] = f"{label} ({list(labels).index(option) + 1})"

    chosen = str(library.current_index()) if opened.source == OWN else opened.source
    key = visit.key("lecture-menu", hash((chosen, *labels.values())))

    def choose() -> None:
        _telling_problem(_choose, st.session_state[key])

    index = list(labels).index(chosen)
    st.selectbox(
        "Lecture",
        list(labels),
        index,
        lambda option: labels[option],
        key=key,
        on_change=choose,
        filter_mode=None,
        label_visibility="collapsed",
    )


def _choose(option: str) -> None:
    if option == NEW:
        library.add(Lecture())
    elif option.isdecimal():
        library.choose(int(option))
    is_own = option == NEW or option.isdecimal()
    visit.edit(OpenLecture, source=OWN if is_own else option)
    editor.select(tour.TITLE_SLIDE)


def _open_file(uploads: list[File]) -> None:
    """Open a lecture's file. If it is one of the lecturer's own lectures, unchanged, that one is opened."""
    (upload,) = uploads
    try:
        lecture_text = file.text_of(upload)
        lecture = file.read(lecture_text)
    except InputError as problem:
        raise InputError(f"The file {upload.name} was not opened. {problem}") from None
    index = library.index_of(lecture)
    if index is None:
        visit.edit(OpenLecture, received=lecture_text)
    _choose(RECEIVED if index is None else str(index))


def _telling_problem(act: Callable[..., None], *arguments: object) -> None:
    """Do something for a widget. If it is refused, say why at the top of the page."""
    try:
        act(*arguments)
    except InputError as problem:
        visit.current().problems.append(str(problem))
    visit.renew_widgets()
