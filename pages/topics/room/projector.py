"""The lecturer's screen in a live room, which the whole class sees on the projector.

On one side it says how to join. On the other it has the lecturer's buttons, and what the room is doing: a poll (a
question to answer) or a survey (items to rate). `badge` is always the secret that proves who the lecturer is.
"""

from functools import partial
from urllib.parse import urljoin, urlsplit

import streamlit as st

from pages.kit import prose, share, text
from pages.kit.board import mount, parts
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.steps import calculation
from pages.topics.room import answer_chart, choices, common, hub, lecturer_buttons, pictures, preview, rating, turnout
from pages.topics.room.lecturer_buttons import RESULTS_JOB, LecturerPrompts
from recsys_core.messages import counted
from recsys_core.practice import typeset
from recsys_core.practice.offers import TYPED_NAME
from recsys_core.room import results
from recsys_core.room.answer_table import answer_table
from recsys_core.room.poll import Poll, right_answer
from recsys_core.room.results import ClassResults
from recsys_core.room.room import LecturerView, Room
from recsys_core.room.rooms import spaced
from recsys_core.room.survey import Survey
from recsys_core.worked.export import to_csv


def show(room: Room, badge: str) -> None:
    """Draw the whole screen."""
    view = room.lecturer_view(badge)
    with st.container(key="projector"):
        side = st.container(key="door", gap="xsmall")
        main = st.container(gap="small")
    with side:
        _show_how_to_join(room.code)
        _warn_if_not_stored()
    with main:
        board = [parts.buttons("steps", lecturer_buttons.offered(room, badge, view))]
        if view.proposal and not view.proposal.is_settled:
            board += preview.form(room, badge, view.proposal)
        mount.show("lead", board)
        _show_beneath_buttons(room, badge, view)


def _show_how_to_join(code: str) -> None:
    """Draw a QR code that joins the room, and the address and the code for those who prefer to type."""
    url = urljoin(st.context.url or "", "join")  # in place of this page's name, "room"
    address = urlsplit(url)
    st.image(share.qr_code(f"{url}?code={code}"), width="stretch", alt="QR code that joins the room")
    st.markdown(f"Scan this, or type the code at  \n**{text.safe(address.netloc + address.path)}**")
    st.html(f'<p class="lab-code" aria-label="Room code">{spaced(code)}</p>')


def _warn_if_not_stored() -> None:
    if cause := hub.ROOMS.store.problem:
        st.warning(prose.section("not-stored").format(cause=text.safe(cause), setting=hub.FOLDER_SETTING))


def _show_beneath_buttons(room: Room, badge: str, view: LecturerView) -> None:
    """Draw what the lecturer is preparing, or else what the room is doing."""
    prompts = visit.memory(LecturerPrompts)
    activity = view.activity
    if view.proposal:
        if isinstance(activity, Poll) and activity.owes_result:
            st.warning(prose.section("unrevealed"))
        # `turnout.show` draws how many students have taken part. `turnout.watch` only keeps the page up to date.
        preview.show(view.proposal)
        turnout.watch(badge, view)
    elif prompts.is_confirming_close:
        st.warning(prose.section("closing"))
        with text.row():
            if view.has_answers:
                _show_answers_download(room, badge)
            if view.has_ratings:
                rating.show_download(room, badge)
    elif prompts.is_picking_items:
        rating.show_picker(would_delete_ratings=view.has_ratings)
        turnout.watch(badge, view)
    elif isinstance(activity, Poll) and activity.is_revealed:
        _show_revealed_poll(activity)
        if view.has_answers:
            with text.row():
                _show_answers_download(room, badge)
    elif isinstance(activity, Poll):
        turnout.show(badge, view)
        _show_open_poll(activity)
    elif isinstance(activity, Survey) and activity.is_open:
        turnout.show(badge, view)
        rating.show_export_buttons(room, badge)
    elif isinstance(activity, Survey):
        _show_ended_survey(room, badge, activity)
    else:
        turnout.show(badge, view)
        st.container(key="lobby").markdown(prose.section("lobby"))
        share.warn_if_unreachable(st.context.url or "")
        common.show_link_for_students()


def _show_answers_download(room: Room, badge: str) -> None:
    """Draw a button that downloads the answers to all of the room's questions, as they are at the time of the press."""
    write_csv = partial(_answers_csv, room, badge)
    text.save("Download all answers", f"room-{room.code}-answers.csv", write_csv, mime="text/csv", key="answers-csv")


def _answers_csv(room: Room, badge: str) -> bytes:
    return to_csv(answer_table(room.lecturer_view(badge).polls))


def _show_open_poll(poll: Poll) -> None:
    """Draw the question, with its options, or with its formulas and its table."""
    question = poll.question
    common.show_question(poll.caption, question.words, question.task)
    choices.show(question.options)
    if formulas := calculation.formulas(typeset.formulas(question)):
        st.markdown(formulas)
    if question.table:
        text.table(question.table, "The question's table")
    small_print = question.symbols
    if question.relative_tolerance:
        small_print += (
            f" An answer counts as correct if it is within {question.relative_tolerance:.0%} of the exact value."
        )
    if small_print:
        st.caption(small_print.strip())


def _show_revealed_poll(poll: Poll) -> None:
    """Draw the right answer, the chart of the class's answers, and the lecturer's explanation."""
    question = poll.question
    if question.options:
        common.show_question(poll.caption, question.words)
        choices.show_result(poll.tally)
    else:
        common.show_question(poll.caption)  # the chart needs the rest of the screen
        label = "Correct answer" if question.asked == TYPED_NAME else question.asked
        figures = {label: right_answer(question), "Answers": str(len(poll.answers))}
        mount.show("revealed", [parts.figures(figures), answer_chart.part(poll.tally)])
    if explanation := text.words(question.explanation):
        st.container(key="room-explanation").markdown(explanation)


def _show_ended_survey(room: Room, badge: str, survey: Survey) -> None:
    """Draw the class's results and ratings. The first time, work the results out and send them to the phones."""
    if survey.results is None:
        ratings = survey.ratings()
        job = results.work_out(ratings, rating.movielens())
        class_results = waiting.result(RESULTS_JOB, (room.code, ratings.digest), job)
        room.publish(badge, survey, class_results)
        st.rerun()  # this call never returns. The page starts again, and the survey then has its results
    _show_class_scores(survey.results)
    rating.show_export_buttons(room, badge)
    mount.show("final", [pictures.rating_matrix(survey)])


def _show_class_scores(class_results: ClassResults) -> None:
    """Draw how well each model predicted the test ratings."""
    students = class_results.tested
    if not students:
        st.info(f"The model cannot be tested, because no student rated {results.RATINGS_FOR_A_TEST} items or more.")
        return
    if results.are_too_few(students):
        st.info(results.TOO_FEW)
    text.table(common.score_table(results.mean_scores(students)), "The class's scores", css_class="whole")
    hidden_count = sum(len(student.hidden) for student in students)
    basis = (
        f"Each value is the mean over {counted(len(students), 'student')}. "
        f"The test set, which was hidden from training, has {counted(hidden_count, 'rating')}."
    )
    st.caption(f"{basis} {prose.section('luck')}")
