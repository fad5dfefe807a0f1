"""The screen for marking, drawn by itself."""

import tracemalloc

import pytest
from streamlit.testing.v1 import AppTest

from pages.kit.memory.budget import BUDGET, MemoryRefusal
from pages.kit.session.view import OnServer
from recsys_core import limits
from recsys_core.lecture.marking import class_marks
from recsys_core.lecture.marking.collecting import collect
from recsys_core.reading.files.archive import File
from tests.core.lecture.marking.homework import handed_in, lecture, zipped
from tests.driving import table

ANN = handed_in("Ann", mean=("3", "3"), share=("0.5", "3/4"), choice=("3", "1"))
BOB = handed_in("Bob", share=("0.5", "0.5"))


def screen():
    import streamlit as st

    from pages.kit.session import visit
    from pages.topics import TOPICS
    from pages.topics.lecture import marks
    from tests.core.lecture.marking.homework import lecture

    if not visit.has_started():
        visit.start(visit.Visit(TOPICS["mae"], []))
    marks.show(lecture(st.session_state.get("answer", "3/4")))


@pytest.fixture
def app():
    return AppTest.from_function(screen, default_timeout=60).run()


def drop(app, *files):
    app.file_uploader[0].set_value([(file.name, file.data, "text/plain") for file in files]).run()
    assert not app.exception
    return app


def scores(app):
    """Return each student's number of correct answers."""
    _, *students, _, _ = table(app, "Marks").items()
    return {student: int(cells[0].split()[0]) for student, cells in students}


def would_be_lost(app):
    return app.session_state["visit"].state(OnServer).names


def test_later_drops_add_to_earlier_ones_until_the_files_are_cleared(app):
    assert scores(drop(app, BOB)) == {"Bob": 0}
    assert scores(drop(app, zipped(ANN))) == {"Ann": 2, "Bob": 0}
    *_, correct, at_first_try = table(app, "Marks").values()
    assert (correct[2:], at_first_try[2:]) == (["1", "1", "0"], ["1", "0", "0"])
    assert would_be_lost(app) == ("hand_ins",)

    app.button[0].click().run()
    assert not app.get("html")
    assert would_be_lost(app) == ()
    assert scores(drop(app, ANN)) == {"Ann": 2}


def test_the_files_are_marked_again_only_when_the_lecture_changes(app, monkeypatch):
    drop(app, ANN, BOB)
    app.session_state["answer"] = "0.5"
    assert scores(app.run()) == {"Ann": 1, "Bob": 1}
    monkeypatch.delattr(class_marks, "mark")
    assert scores(app.run()) == {"Ann": 1, "Bob": 1}


def test_a_drop_past_the_limit_is_refused_and_the_earlier_files_stay(app, monkeypatch):
    monkeypatch.setattr(limits, "MARKED_FILES", 2)
    drop(drop(app, ANN), BOB, BOB)
    assert app.error
    assert scores(app) == {"Ann": 2}
    assert not drop(app, BOB).error


def test_files_that_the_server_has_no_memory_to_mark_are_marked_later(app, monkeypatch):
    def claim(name, size):
        if size:
            raise MemoryRefusal("No memory.")
        return True

    with monkeypatch.context() as patch:
        patch.setattr(BUDGET, "claim", claim)
        assert drop(app, ANN).error
    assert scores(app.run()) == {"Ann": 2}


def test_marking_takes_no_more_memory_than_it_claims():
    typed = [(f"{number}.1", f"{number}.2") for number in range(10, 210)]
    files = collect([handed_in(f"Student {pair}", mean=pair, share=pair, choice=pair) for pair in typed])
    class_marks.mark(lecture(), files[:1])  # the first use loads code
    tracemalloc.start()
    class_marks.mark(lecture(), files)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak <= class_marks.bytes_needed(lecture(), files) <= 3 * peak


def test_a_table_that_is_cut_short_still_has_the_totals_of_all(app, monkeypatch):
    monkeypatch.setattr(limits, "MARKS_ON_SCREEN", 3)
    assert scores(drop(app, ANN, handed_in("Cy", mean=("", "3")))) == {"Ann": 2}
    assert list(table(app, "Marks").values())[-1][2] == "2"


def test_names_answers_and_file_names_stay_text(app):
    markup = '"><img src=x>'
    for_another_lecture = handed_in(markup, title=markup, ids=("other",))
    drop(app, handed_in(markup, markup, mean=(markup, markup)), for_another_lecture, File(markup, b"x"))
    assert scores(app) == {markup: 0}
    assert "<img" not in app.get("html")[0].proto.body
    assert not any("img" in element.value for element in app.markdown)
