"""Draws the page Lecture. It has three screens: a slide that is being presented, a student's homework, and the desk."""

import streamlit as st

from pages.kit import prose, text
from pages.kit.lecture import adding, library, preparing, tour
from pages.kit.session import visit
from pages.topics.lecture import desk, homework, opening, slide
from pages.topics.lecture.states import OWN, OpenLecture
from recsys_core import InputError
from recsys_core.lecture import file


def draw() -> None:
    if tour.is_on():
        if tour.is_at_entry():
            slide.show()
        else:
            st.info(prose.section("presenting" if tour.is_presented() else "changing"))
        return
    if adding.has_just_added() and not visit.state(OpenLecture).is_homework:
        visit.edit(OpenLecture, source=OWN)  # which is where the entry went
    opened = visit.state(OpenLecture)
    lecture_text = opening.open_text()
    has_menu = opened.is_homework or library.has_arrived()  # the desk's menu lists the lecturer's own lectures
    if lecture_text is None or not has_menu:
        st.caption("Opening your lectures…")
        return
    try:
        lecture = file.read(lecture_text)
    except InputError as problem:  # a later release has stored it in this browser
        desk.show_menu()
        text.error(problem)
        text.save("Save as a file", "lecture.md", lecture_text.encode())
        return
    preparation = preparing.prepare(lecture, visit.current().topics)
    if opened.is_homework:
        homework.show(preparation)
    else:
        desk.show(lecture_text, lecture, preparation)
