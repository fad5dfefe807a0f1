import csv
import io
import random
import sys

import pytest

from recsys_core.lecture.marking.class_marks import NoticeKind
from recsys_core.lecture.marking.mark_sheet import as_csv
from recsys_core.lecture.marking.question import AnswerResult
from recsys_core.reading.files.archive import File
from tests.core.lecture.marking.homework import handed_in, marked, zipped

FIRST_TRY, LATER, WRONG, UNANSWERED, NOT_ASKED = AnswerResult


def results(student):
    return [answer.result for answer in student.answers]


def named(marks):
    return [(notice.kind, notice.file) for notice in marks.notices]


def rows(marks):
    return list(csv.DictReader(io.StringIO(as_csv(marks).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    ("first", "last", "result"),
    [
        ("3/4", "3/4", FIRST_TRY),
        ("0,75", " 75% ", FIRST_TRY),
        ("", "0.75", FIRST_TRY),
        ("0.5", "0.75", LATER),
        ("three", "0.75", LATER),
        ("0.75", "0.5", WRONG),
        ("", "0.76", WRONG),
        ("", "1/0", WRONG),
        ("0.5", "", UNANSWERED),
        ("", " ", UNANSWERED),
    ],
)
def test_the_result_of_an_answer(first, last, result):
    (ann,) = marked(handed_in("Ann", share=(first, last))).students
    assert results(ann) == [UNANSWERED, result, UNANSWERED]
    assert (ann.correct, ann.asked) == (int(result in (FIRST_TRY, LATER)), 3)


def test_the_lecturers_present_key_decides():
    ann = handed_in("Ann", share=("0.5", "0.75"))
    assert [marked(ann, key=key).students[0].correct for key in ("3/4", "1/2")] == [1, 0]


def test_each_question_counts_its_results_and_each_student_once_for_a_mistake():
    mean, share, choice = marked(
        handed_in("Ann", mean=("6", "6.0"), share=("1/2", "0.5"), choice=("3", "2")),
        handed_in("Bob", mean=("6", "3"), share=("50%", "3/4"), choice=("3", "1")),
        handed_in("Cy", mean=("6", "1"), share=("0.1", ""), choice=("2", "2")),
        handed_in("Di", mean=("3", "3"), choice=("", "9")),
    ).questions
    assert mean.counts == {WRONG: 2, LATER: 1, FIRST_TRY: 1}
    assert [(mistake.words, count) for mistake, count in mean.mistakes] == [("did not divide", 3), ("subtracted", 1)]
    assert [(mistake.words.split()[-1], count) for mistake, count in share.mistakes] == [("0.5", 2), ("0.1", 1)]
    assert [(mistake.option, count) for mistake, count in choice.mistakes] == [(3, 2), (1, 1), (0, 1)]


def test_a_hand_in_belongs_by_its_title_and_one_question():
    marks = marked(
        handed_in("Ann", "reordered", ids=("choice", "share", "mean"), mean=("", "3")),
        handed_in("Bob", "fewer", ids=("gone", "share"), share=("", "3/4")),
        handed_in("Cy", "more", ids=("mean", "share", "choice", "gone"), gone=("", "3")),
        handed_in("Di", "other title", title="Week 4", ids=("mean", "share", "choice")),
        handed_in("Ed", "other questions", ids=("gone",)),
    )
    ann, bob, cy = marks.students
    assert results(ann) == [FIRST_TRY, UNANSWERED, UNANSWERED]
    assert results(bob) == [NOT_ASKED, FIRST_TRY, NOT_ASKED]
    assert (bob.correct, bob.asked, cy.correct, cy.asked) == (1, 1, 0, 3)
    assert named(marks) == [
        (NoticeKind.other_lecture, "other questions"),
        (NoticeKind.other_lecture, "other title"),
        (NoticeKind.earlier_version, "fewer"),
        (NoticeKind.earlier_version, "more"),
    ]


MIXED = [
    handed_in("Zoë Weiß", "a", mean=("", "3")),
    handed_in(" ZOE\u0308  WEISS\u200b", "b", mean=("", "6")),
    handed_in("Zoë Weiß", "c", mean=("", "3")),
    handed_in("Zoe Weiß", "d"),
    handed_in("Émile", "same", share=("", "1")),
    handed_in("Émile", "same", share=("", "2")),
    File("cut", handed_in("Bob").data[:-9]),
    zipped(File("essay.pdf", b"%PDF")),
]


def test_namesakes_keep_their_rows_a_copy_counts_once_and_each_file_is_named():
    marks = marked(*MIXED)
    assert [(student.file, bool(student.namesake), student.correct) for student in marks.students] == [
        ("same", True, 0),
        ("same", True, 0),
        ("d", False, 0),
        ("a", True, 1),
        ("b", True, 0),
    ]
    assert named(marks) == [
        (NoticeKind.damaged, "cut"),
        *[(NoticeKind.same_name, file) for file in ("same", "same", "a", "b")],
        (NoticeKind.copy, "c"),
        (NoticeKind.foreign, "class.zip/essay.pdf"),
    ]


def test_the_order_of_the_files_changes_nothing():
    for seed in range(20):
        assert marked(*random.Random(seed).sample(MIXED, len(MIXED))) == marked(*MIXED)


def test_the_csv_has_the_totals_and_both_answers():
    (row,) = rows(marked(handed_in("Zoë", "z.txt", mean=("3", "3"), share=("1/2", "3/4"), choice=("", "3"))))
    assert list(row.values()) == [
        *("Zoë", "2", "1", "3", "", "z.txt"),
        *(FIRST_TRY.value, "'3", "'3"),
        *(LATER.value, "'1/2", "'3/4"),
        *(WRONG.value, "", "C"),
    ]


@pytest.mark.parametrize("typed", ["=A1", "=SUM(A:A)", "@x", "-x", "+x", "007", "1e5", "May 5", "3/4", "TRUE"])
def test_what_a_spreadsheet_would_change_stays_text(typed):
    (row,) = rows(marked(handed_in(f"\t{typed}", "=x.txt", mean=(typed, f"\r{typed}"))))
    assert {row["student"], row["q1_first_answer"], row["q1_last_answer"]} == {f"'{typed}"}
    assert row["file"] == "'=x.txt"


def lines_run(files):
    """Return how many lines of Python are run to mark these files, and to write the CSV."""
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    earlier_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        as_csv(marked(zipped(*files)))
    finally:
        sys.settrace(earlier_trace)
    return count


@pytest.mark.parametrize("name", ["Student {:03}", "One name for all"])
def test_the_work_is_linear_in_the_number_of_hand_ins(name):
    files = [handed_in(name.format(n), f"{n:03}.txt", mean=(f"{n + 100}", "3")) for n in range(300)]
    lines_run(files[:2])  # the first use loads code
    at_20, at_40, at_300 = (lines_run(files[:count]) for count in (20, 40, 300))
    assert (at_300 - at_40) / 260 == pytest.approx((at_40 - at_20) / 20, rel=0.02)
