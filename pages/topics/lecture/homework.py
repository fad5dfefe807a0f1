"""A lecture as a student's homework: one question on each screen, and last the screen for handing in.

The words and the examples that come before a question in the lecture stand above it.
"""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.course import question_form
from pages.kit.course.attempts import ExerciseAttempt
from pages.kit.lecture.preparing import Preparation
from pages.kit.session import visit
from pages.topics.lecture import progress
from pages.topics.lecture.states import HomeworkPlace, OpenLecture
from recsys_core import limits
from recsys_core.lecture import hand_in
from recsys_core.lecture.marking.question import as_shown
from recsys_core.lecture.prepared import PreparedEntry, PreparedLecture
from recsys_core.messages import in_a_list

RESULTS = {"✓": "✓ correct", "✗": "✗ not correct", "?": "? not checked", "": "no answer"}  # by their signs
ROOM_LINK = "/room"  # which is the lecturer's page, and of no use at home


def show(preparation: Preparation) -> None:
    lecture = preparation.lecture
    if preparation.problems:
        first = preparation.problems[0]
        text.error(f"This homework has a mistake, so tell your lecturer. Line {first.line}: {first.sentence}")
    elif not lecture.questions:
        st.info("This lecture has no questions, so it has no homework.")
    elif progress.has_arrived():
        _show_screen(lecture)
    else:
        st.caption("Opening your answers…")
        return
    st.caption(prose.section("saved"))
    st.button(
        "For the lecturer: back to the lecture",
        type="tertiary",
        on_click=partial(visit.edit, OpenLecture, is_homework=False),
    )


def _show_screen(lecture: PreparedLecture) -> None:
    place = _place(lecture)
    numbers = st.container()  # filled last, since Check may change a tick
    if place == 0 and (introduction := text.words(lecture.words)):
        st.markdown(introduction, anchors=False)
    _show_reading(_entries_before(lecture, place))
    if place < len(lecture.questions):
        _show_question(lecture, place)
    else:
        _show_handing_in(lecture)
    with numbers:
        _show_numbers(lecture, place)


def _place(lecture: PreparedLecture) -> int:
    """Return the index of the question on screen. A student who comes back starts at their first unanswered one."""
    place = visit.state(HomeworkPlace).question
    if place is None:
        attempts = progress.attempts_at(lecture)
        place = next((index for index, attempt in enumerate(attempts) if not attempt.first_checked), len(attempts))
        visit.put(HomeworkPlace(question=place))
    return min(place, len(lecture.questions))


def _go_to(place: int) -> None:
    visit.put(HomeworkPlace(question=place))


def _show_numbers(lecture: PreparedLecture, place: int) -> None:
    """Draw a button for each question, which says how the student has done on it, and one for handing in."""
    buttons = []
    for index, (entry, attempt) in enumerate(zip(lecture.questions, progress.attempts_at(lecture))):
        label = f"{index + 1} {_sign(entry, attempt)}".strip()
        buttons.append(Button(f"q{index}", label, entry.title, partial(_go_to, index), pressed=index == place))
    last = len(lecture.questions)
    buttons.append(Button("hand-in", "Hand in", "", partial(_go_to, last), pressed=place == last))
    mount.show("homework", [parts.buttons("questions", buttons, "Question")])


def _sign(entry: PreparedEntry, attempt: ExerciseAttempt) -> str:
    assert entry.question
    if not attempt.typed:
        return ""
    if not attempt.is_checked:
        return "?"
    return "✓" if question_form.is_solved(entry.question, attempt) else "✗"


def _entries_before(lecture: PreparedLecture, place: int) -> list[PreparedEntry]:
    """Return the words and the examples between the question at this place and the one before it."""
    between = []
    questions_passed = 0
    for entry in lecture.entries:
        if entry.question:
            questions_passed += 1
        elif questions_passed == place:
            between.append(entry)
    return between


def _show_reading(entries: Sequence[PreparedEntry]) -> None:
    if not entries:
        return
    reading = st.container(key="reading")
    for entry in entries:
        with reading.container(border=True):
            st.markdown(f"**{text.safe(entry.title)}**\n\n{text.words(entry.words)}", anchors=False)
            if entry.link and not entry.link.startswith(ROOM_LINK):
                _show_link(f"Open the example in {entry.page}", entry)


def _show_question(lecture: PreparedLecture, place: int) -> None:
    entry = lecture.questions[place]
    assert entry.question
    st.subheader(f"Question {place + 1}: {text.safe(entry.title)}", anchor=False)
    is_last = place == len(lecture.questions) - 1

    def show_way_on(knows_answer: bool) -> None:
        label = "Go on to hand in" if is_last else "Next question"
        if st.button(label, type="primary" if knows_answer else "secondary", key=f"homework-after-{place}"):
            _go_to(place + 1)
            visit.current().scroll_to = "heading"
            st.rerun()
        if knows_answer and entry.link:
            _show_link(f"Open this table in {entry.page}", entry)

    question_form.show(entry.question, progress.record_of(lecture, entry), show_way_on, must_answer_first=True)


def _show_link(label: str, entry: PreparedEntry) -> None:
    """Draw a link to an entry's page. It opens another tab, so that the homework stays."""
    st.link_button(label, f".{entry.link}", icon=":material/open_in_new:")


def _show_handing_in(lecture: PreparedLecture) -> None:
    st.subheader("Hand in", anchor=False)
    attempts = progress.attempts_at(lecture)
    unanswered = [str(number) for number, attempt in enumerate(attempts, 1) if not attempt.typed]
    if unanswered:
        questions = "question" if len(unanswered) == 1 else "questions"
        st.warning(f"You have not answered {questions} {in_a_list(unanswered)}. You can still hand in.")
    _show_answers(lecture, attempts)
    st.markdown(prose.section("hand-in"))

    key = visit.key(progress.widget_name("student"))

    def store_name() -> None:
        if key == visit.key(progress.widget_name("student")):  # a late message from an old box must not erase the name
            progress.set_student(st.session_state[key])

    longest = limits.STUDENT_NAME_CHARACTERS
    st.text_input("Your name", progress.student(), longest, key, on_change=store_name, live=True, width=text.MENU_WIDTH)
    work = progress.hand_in(lecture)
    if work.student:
        text.save("Download my answers", hand_in.file_name(work), hand_in.write(work), type="primary", key="hand-in")
    else:
        st.caption("Type your name, and the button for the download appears.")
    with st.expander("Is this a shared computer?"):
        st.markdown(prose.section("shared-computer"))
        st.button("Delete my name and answers", on_click=_start_again, args=(lecture,))


def _show_answers(lecture: PreparedLecture, attempts: Sequence[ExerciseAttempt]) -> None:
    """Draw a table of what the student is about to hand in."""
    columns: dict[str, list[str]] = {"Question": [], "Your answer": [], "Result": []}
    for number, (entry, attempt) in enumerate(zip(lecture.questions, attempts), 1):
        assert entry.question
        columns["Question"].append(f"{number}. {entry.title}")
        columns["Your answer"].append(as_shown(entry.question, attempt.typed.get(question_form.ANSWER, "")))
        columns["Result"].append(RESULTS[_sign(entry, attempt)])
    text.table(columns, "Your answers", "whole")


def _start_again(lecture: PreparedLecture) -> None:
    progress.clear(lecture)
    visit.renew_widgets()
    _go_to(0)
