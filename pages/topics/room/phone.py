"""The screen of a student in a live room. It shows a poll (a question to answer) or a survey (items to rate).

It is drawn from a `StudentView`, which holds nothing that the student may not know yet.

In a poll or a survey, `own` is what this student has sent. A poll has a `tally` (everyone's marked answers) only after
the lecturer has revealed the right answer. The first argument of `pictures.sentence` is a name for the style sheet.
"""

from functools import partial

import streamlit as st

from pages.kit import prose, text
from pages.kit.board import parts
from pages.kit.board.part import Part
from pages.kit.steps import calculation
from pages.topics.room import answer_chart, common, pictures, student_results
from pages.topics.room.visitor import set_room_code
from recsys_core.messages import counted
from recsys_core.practice import marking
from recsys_core.room.poll import PollTally, PollView
from recsys_core.room.room import StudentView
from recsys_core.room.rooms import spaced
from recsys_core.room.survey import SKIPPED, SurveyView
from recsys_core.worked import result

ROWS_ON_SCREEN = 16  # a longer table would push the box for the answer out of sight


def board(student: StudentView) -> list[Part]:
    """Return the parts of the student's board: a heading with the button Leave, and then what the room is doing."""
    tip = "Your answers are kept. To come back, type the room code again"
    leave = parts.Button("leave", "Leave", tip, partial(set_room_code, ""))
    heading = parts.buttons("leave", [leave], f"Room {spaced(student.code)}, student {student.number}")
    return [heading, *_activity(student.activity)]


def show_beneath_board(student: StudentView) -> None:
    """Draw the results that have formulas in them, which a board cannot draw."""
    activity = student.activity
    if isinstance(activity, PollView) and activity.tally:
        _show_solution(activity, activity.tally)
    elif isinstance(activity, SurveyView) and activity.result:
        student_results.show(activity.result)


def _activity(activity: PollView | SurveyView | None) -> list[Part]:
    """Return the parts for what the room is doing: nothing yet, a poll, or a survey."""
    if activity is None:
        return [pictures.sentence("joined", prose.section("joined"))]
    if isinstance(activity, PollView):
        if activity.tally:
            return _revealed_poll(activity, activity.tally)
        return _open_poll(activity)
    if activity.is_open:
        return _open_survey(activity)
    return _ended_survey(activity)


def _open_poll(poll: PollView) -> list[Part]:
    """Return the task, its table, and the box for the answer."""
    task = pictures.sentence("task", poll.task, lead=poll.caption)
    table = pictures.question_table(poll.table)
    hint = f"Correct within {poll.within:.0%}" if poll.within else "Two decimal places"
    answer_box = pictures.text_box(
        "answer", label=poll.name, button="Send", text=poll.own, poll_number=poll.number, hint=hint
    )

    so_far = f"The room has sent {counted(poll.count, 'answer')} so far."
    if poll.own:
        can_change = "You can change your answer until the lecturer reveals the result."
        status = pictures.sentence("sent", f"Sent: {poll.own}. {can_change} {so_far}")
    else:
        status = pictures.sentence("unsent", f"You have not answered yet. {so_far}")

    row_count = max(len(column) for column in poll.table.values())
    if row_count > ROWS_ON_SCREEN:
        return [task, answer_box, status, table]
    return [task, table, answer_box, status]


def _revealed_poll(poll: PollView, tally: PollTally) -> list[Part]:
    """Return whether the student was right, the mistakes that would explain their answer, and the class's chart."""
    right_answer = f"The correct answer is {result(tally.question.value)}."
    verdict = poll.verdict
    if verdict is None:
        sentences = [pictures.sentence("sent", f"{right_answer} You did not answer.")]
    elif verdict.is_right:
        sentences = [pictures.sentence("won", f"You answered {poll.own}. {right_answer}", lead="Correct.")]
    else:
        diagnosis = ""
        if verdict.mistakes or tally.knows_mistakes:
            diagnosis = marking.diagnosis_heading(verdict.mistakes)
        words = f"You answered {poll.own}. {right_answer} {diagnosis}"
        sentences = [pictures.sentence("lost", words, lead="Not correct.")]
        for index, mistake in enumerate(verdict.mistakes):
            sentences.append(pictures.sentence(f"mistake-{index}", mistake))
    return [*sentences, answer_chart.part(tally, verdict)]


def _show_solution(poll: PollView, tally: PollTally) -> None:
    """Draw the question again, folded away, with its worked solution if it has one."""
    workings = tally.question.solution()
    with st.expander("The question and its solution" if workings else "The question"):
        common.show_question(poll.caption, poll.task)
        text.table(poll.table, "The question's table", "whole")
        for index, worked in enumerate(workings):
            calculation.panel(f"room-{index}").markdown(calculation.steps(worked.steps))


def _open_survey(survey: SurveyView) -> list[Part]:
    """Return a row of stars for each item, and a count of the items that the student has rated."""
    rated_count = len([stars for stars in survey.own if stars != SKIPPED])
    return [
        pictures.sentence("rate", prose.section("rate")),
        pictures.star_buttons(survey.number, survey.items, survey.own),
        pictures.sentence(
            "count", f"You have rated {counted(rated_count, 'item')}. Each rating is sent automatically."
        ),
    ]


def _ended_survey(survey: SurveyView) -> list[Part]:
    """Return a sentence that says why the student has no results. If they have some, those stand beneath the board."""
    if survey.result:
        return []
    if survey.is_worked_out:
        reason = "You did not rate any item, so the model has no recommendations for you."
    else:
        reason = "Your results are being calculated."
    return [pictures.sentence("ended", f"The lecturer has stopped collecting ratings. {reason}")]
