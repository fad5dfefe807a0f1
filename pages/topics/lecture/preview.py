"""The selected entry as the class will see it, beside the editor."""

import streamlit as st

from pages.kit import prose, text
from pages.kit.course import question_form
from pages.kit.lecture.preparing import Preparation
from pages.kit.lecture.tour import TITLE_SLIDE
from pages.topics.lecture import forms
from recsys_core import words
from recsys_core.lecture.lecture import CONVENTIONS, Lecture
from recsys_core.lecture.prepared import PreparedEntry
from recsys_core.practice.exercise import Exercise
from recsys_core.worked import result


def show(lecture: Lecture, preparation: Preparation, is_own: bool) -> None:
    """Draw the preview. Only the lecturer's own lecture shows its answers, since a student may have opened another."""
    index = forms.selected_index(lecture)
    if index == TITLE_SLIDE:
        _show_title(lecture, is_own)
        return
    entry = preparation.lecture.entries[index]
    with st.container(border=True, key="lecture-preview"):
        _show_entry(entry, shows_answer=is_own)
    for problem in preparation.problems:
        if problem.index == index and is_own:
            text.warning(problem.sentence)
    _show_remarks_on(f"{entry.words}\n\n{lecture.entries[index].explanation}" if is_own else entry.words)


def _show_title(lecture: Lecture, is_own: bool) -> None:
    if is_own and not lecture.entries:
        st.markdown(prose.section("empty"), anchors=False)
        return
    with st.container(border=True, key="lecture-preview"):
        st.markdown(f"### {text.safe(lecture.title)}\n\n{text.words(lecture.words)}", anchors=False)
        for name, value in lecture.conventions:
            text.caption(f"{CONVENTIONS[name].label}: {CONVENTIONS[name].options[value]}")
    _show_remarks_on(lecture.words)
    st.caption(prose.section("conventions" if is_own else "not-own"))


def _show_entry(entry: PreparedEntry, shows_answer: bool) -> None:
    st.markdown(f"### {text.safe(entry.title)}", anchors=False)
    if entry.question:
        question_form.show_task(entry.question)
        question_form.show_options(entry.question)
        if shows_answer:
            _show_answer(entry.question)
        return
    st.markdown(text.words(entry.words), anchors=False)
    if entry.example:
        text.table(entry.example.table, "The example's table")
        text.caption(" ".join(entry.findings))
    if entry.page:
        st.caption(f"When you present, this entry opens the page {entry.page}.")


def _show_answer(question: Exercise) -> None:
    if question.work_out:
        text.caption(f"The class does not see this: {question.asked} is {result(question.value)}.")
        question_form.show_explanation(question)
    else:
        question_form.show_own_answer(question)


def _show_remarks_on(markdown: str) -> None:
    """Draw the lecturer's private notes, and a warning for each formula or image that cannot be shown."""
    for note in words.notes(markdown):
        text.caption(f"Note for the lecturer: {note}")
    for _, sentence in words.problems(markdown):
        text.warning(sentence)
