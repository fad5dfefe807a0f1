"""The lecturer's screen for marking: a box for the hand-ins, the table of marks, and the commonest mistakes.

The files are held only in the visit's memory. They are marked again when the lecture changes.
"""

from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from pages.kit import files, text
from pages.kit.jobs import downloads, waiting
from pages.kit.memory import estimates
from pages.kit.memory.budget import MemoryRefusal
from pages.kit.session import visit
from pages.kit.session.view import Perishable
from pages.topics.lecture import marks_html
from recsys_core import limits
from recsys_core.lecture.marking import class_marks, collecting, mark_sheet
from recsys_core.lecture.marking.class_marks import ClassMarks
from recsys_core.lecture.marking.collecting import CollectedFile
from recsys_core.lecture.marking.question import AnswerResult, QuestionMarks
from recsys_core.lecture.prepared import PreparedLecture
from recsys_core.messages import InputError, counted
from recsys_core.reading.files.archive import File
from recsys_core.room.poll import right_answer

STYLE = Path(__file__).with_name("marks.css").read_text(encoding="utf-8")
MOST_MISTAKES = 5  # that are shown for one question

HOW_TO_MARK = (
    "Drop your students' files here, or a zip of them, which is quicker for a large class. You can add more later. "
    "The files and their marks are not saved, so they are lost if you reload or close this browser tab."
)
ABOUT_MISTAKES = (
    "The homework tells a student at once whether an answer is correct. "
    "So these mistakes come from each student's first answer, as well as from the answer that they handed in."
)


@dataclass
class HandInTray:
    """The files that the lecturer has dropped, and their marks."""

    dropped: list[File] = field(default_factory=list)  # which are still to be opened
    collected: list[CollectedFile] = field(default_factory=list)
    refusal: str = ""  # why the last drop was not added
    marks: ClassMarks | None = None  # None until the collected files have been marked
    marked_for: PreparedLecture | None = None


def show(lecture: PreparedLecture) -> None:
    tray = visit.memory(HandInTray)
    st.markdown(HOW_TO_MARK)
    files.uploader("hand-ins", "Hand-ins", _receive, several=True)
    if tray.dropped:
        _collect(tray)
    if tray.refusal:
        text.error(tray.refusal)
    if not tray.collected:
        return
    try:
        marks = _marks(tray, lecture)
    except MemoryRefusal as refusal:
        text.error(refusal)
        _clear_button()
        return
    _show_marks(marks, len(tray.collected))


def _receive(dropped: list[File]) -> None:
    visit.memory(HandInTray).dropped += dropped
    visit.note_perishable(Perishable.hand_ins)


def _clear() -> None:
    visit.remember(HandInTray())
    visit.note_perishable(Perishable.hand_ins, is_held=False)


def _collect(tray: HandInTray) -> None:
    """Add the dropped files to the earlier ones, or else note why they were refused."""
    has_zip = any(collecting.is_zip(file.name) for file in tray.dropped)
    try:
        with waiting.for_memory(limits.MARKED_BYTES if has_zip else 0):  # loose files are in memory already
            tray.collected = collecting.collect(tray.dropped, tray.collected)
            tray.dropped = []
            tray.marks = None
            tray.refusal = ""
    except InputError as problem:
        tray.dropped = []
        tray.refusal = f"These files were not added. {problem}"
        visit.note_perishable(Perishable.hand_ins, is_held=bool(tray.collected))


def _marks(tray: HandInTray, lecture: PreparedLecture) -> ClassMarks:
    """Return the marks of the collected files, and calculate them only if the files or the lecture have changed."""
    if tray.marks is None or tray.marked_for != lecture:
        with waiting.for_memory(class_marks.bytes_needed(lecture, tray.collected)):
            tray.marks = class_marks.mark(lecture, tray.collected)
            tray.marked_for = lecture
    return tray.marks


def _show_marks(marks: ClassMarks, file_count: int) -> None:
    with text.row("small"):
        st.markdown(f"**{counted(len(marks.students), 'hand-in')} marked**, from {counted(file_count, 'file')}.")
        if marks.students:
            memory = estimates.download(mark_sheet.cell_count(marks))
            downloads.file("Download the marks", "marks.csv", lambda: mark_sheet.as_csv(marks), memory, mime="text/csv")
        _clear_button()
    st.html(f'<div class="lab-marks"><style>{STYLE}</style>{marks_html.notices(marks)}{marks_html.table(marks)}</div>')
    if marks.students:
        st.subheader("The commonest mistakes", anchor=False)
        st.caption(ABOUT_MISTAKES)
        cards = [_question_card(number, summary) for number, summary in enumerate(marks.questions, 1)]
        st.container(key="marked-questions").markdown("\n\n".join(cards))


def _clear_button() -> None:
    st.button("Clear the files", on_click=_clear, icon=":material/delete:")


def _question_card(number: int, summary: QuestionMarks) -> str:
    """Return one item of a Markdown list, with the question's counts and a list of its mistakes."""
    counts = [f"{summary.counts[result]:,} {result.value}" for result in AnswerResult if summary.counts[result]]
    lines = [
        f"**{number}\\. {text.safe(summary.title)}**",
        "",
        f"The correct answer is {right_answer(summary.question)}. Students: {', '.join(counts)}.",
        "",
    ]
    for mistake, students in summary.mistakes[:MOST_MISTAKES]:
        line = f"- **{counted(students, 'student')}** {text.safe(mistake.words)}"
        if mistake.option:
            line += f": {text.words(summary.question.options[mistake.option - 1], inline=True)}"
        lines.append(line)
    if rarer := summary.mistakes[MOST_MISTAKES:]:
        lines += ["", f"The download also has {counted(len(rarer), 'other wrong answer')}."]
    return "- " + "\n  ".join(lines)
