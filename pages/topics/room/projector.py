"""The lecturer's screen: how to join, what the room has sent so far, and the buttons that lead it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from pages.kit import live, prose, share, text
from pages.kit.board import mount, parts
from pages.kit.board.parts import Button
from pages.kit.jobs import waiting
from pages.kit.session import visit
from pages.kit.session.view import View
from pages.topics.room import blocks, hub, pictures, preview, rating
from pages.topics.room.hub import ROOMS
from recsys_core.messages import counted
from recsys_core.practice import typeset
from recsys_core.room import results
from recsys_core.room.poll import Poll
from recsys_core.room.room import LecturerView, Room
from recsys_core.room.rooms import spaced
from recsys_core.room.survey import Survey
from recsys_core.worked import result

REFRESH_SECONDS = 1


@dataclass
class Aside:
    """What stands in for the room's activity on this screen alone."""

    is_picking: bool = False
    is_closing: bool = False
    awaits_ratings: bool = False  # Show results has been refused, and the refusal is on the screen


def stay() -> None:
    aside = visit.memory(Aside)
    aside.is_picking = aside.is_closing = False


def show(room: Room, badge: str) -> None:
    stage, aside = room.lecturer_view(badge), visit.memory(Aside)
    with st.container(key="projector"):
        door, main = st.container(key="door", gap="xsmall"), st.container(gap="small")
    with door:
        _door(room.code)
    with main:
        form = preview.form(room, badge, stage.proposal) if stage.proposal else []
        mount.show("lead", [parts.buttons("steps", _buttons(room, badge, stage)), *form])
        if stage.proposal:
            preview.show(stage.proposal)
            _watch(badge, stage)
        elif aside.is_closing:
            st.warning(prose.section("closing"))
        elif aside.is_picking:
            rating.picker(replaces=stage.has_ratings)
            _watch(badge, stage)
        elif isinstance(stage.activity, Poll):
            _guess(stage.activity, partial(_live, badge, stage))
        elif stage.activity:
            _survey(room, badge, stage.activity, partial(_live, badge, stage))
        else:
            _live(badge, stage)
            st.container(key="lobby").markdown(prose.section("lobby"))
            share.warn_if_unreachable(st.context.url or "")


def _door(code: str) -> None:
    url = st.context.url or ""
    st.image(share.qr_code(f"{url}?code={code}"), width="stretch", alt="QR code that joins the room")
    st.markdown(f"Scan it, or type the code at  \n**{text.safe(urlsplit(url).netloc + urlsplit(url).path)}**")
    st.html(f'<p class="lab-code" aria-label="Room code">{spaced(code)}</p>')


def _buttons(room: Room, badge: str, stage: LecturerView) -> list[Button]:
    """A clicker presses the one whose key starts with "next"."""
    now, aside, activity = visit.current(), visit.memory(Aside), stage.activity

    def lead(move: Callable[..., None], *arguments: object) -> Callable[[], None]:
        def press() -> None:
            move(badge, *arguments)
            stay()
            hub.wake(room.code)

        return press

    def start(badge: str) -> None:
        room.start_survey(badge, rating.picked())

    def close() -> None:
        lead(partial(ROOMS.close, room))()
        visit.edit(View, room="")
        now.held.pop("room", None)

    def end_rating(badge: str) -> None:
        aside.awaits_ratings = True
        room.set_survey_open(badge, False)
        aside.awaits_ratings = False

    if stage.proposal:
        tip = "The students get the question, and not the right answer. PageDown"
        send = Button("next-send", "Send to the phones", tip, lead(room.send, stage.proposal.number))
        return [send, preview.key_button(stage.proposal), *_ways_back(room, badge, stage, stage.proposal.page)]
    if aside.is_closing:
        return [Button("stay", "Keep it open", "", stay), Button("end", "Close it for good", "", close)]
    if aside.is_picking:
        key = "start" if stage.has_ratings else "next-start"  # a clicker never deletes ratings
        return [Button(key, "Start rating", "", lead(start)), Button("stay", "Cancel", "", stay)]
    offered = []
    if isinstance(activity, Poll):
        if not activity.is_revealed:
            offered.append(Button("next-reveal", "Reveal", "No answer counts after this. PageDown", lead(room.reveal)))
        label, back = _label(activity.page), partial(setattr, now, "next_page", activity.page)
        offered.append(Button("next-back" if activity.is_revealed else "back", f"Back to {label}", "", back))
        if stage.survey:
            offered.append(Button("ratings", "Back to the ratings", "", lead(room.back_to_survey)))
    elif activity and activity.is_open:
        tip = "End the rating, and send each student their own results. PageDown"
        offered.append(Button("next-results", "Show results", tip, lead(end_rating)))
    elif activity:
        offered.append(
            Button("again", "Reopen the rating", "Let the room rate again", lead(room.set_survey_open, True))
        )
    pick = "Rate other items" if stage.survey else "Rate films"
    offered.append(Button("pick", pick, "Choose what the room rates", partial(setattr, aside, "is_picking", True)))
    return [*offered, Button("close", "Close the room", "", partial(setattr, aside, "is_closing", True))]


def _label(page: str) -> str:
    return next(topic.label for topic in visit.current().topics if topic.name == page)


def _ways_back(room: Room, badge: str, stage: LecturerView, page: str) -> list[Button]:
    """Return the buttons that drop a proposal: to its lesson, and to what the room is doing."""

    def to_lesson() -> None:
        room.withdraw(badge)
        visit.current().next_page = page

    offered = [Button("unsent-back", f"Back to {_label(page)}", "The question is not sent", to_lesson)]
    if stage.activity:
        tip = "The question is not sent, and the room carries on"
        offered.append(Button("withdraw", "Cancel", tip, partial(room.withdraw, badge)))
    return offered


def _current(badge: str, drawn: LecturerView) -> LecturerView:
    """Return the room as it is now. Redraw the whole page if a button or a message on it may no longer be true.

    That is when the room has ended, another tab has moved it, or the first rating has come or the last has gone.
    """
    room, aside = ROOMS.led_by(badge), visit.memory(Aside)
    stage = room.lecturer_view(badge) if room else None
    if not stage or (stage.code, stage.moves, stage.has_ratings) != (drawn.code, drawn.moves, drawn.has_ratings):
        st.rerun()
    if aside.awaits_ratings and stage.has_ratings:  # the first may have come between the refusal and its drawing
        aside.awaits_ratings = False
        st.rerun()
    return stage


def _watch(badge: str, drawn: LecturerView) -> None:
    live.show("watch", partial(_current, badge, drawn), every=REFRESH_SECONDS)


def _live(badge: str, drawn: LecturerView) -> None:
    live.show("turnout", partial(_turnout, badge, drawn), every=REFRESH_SECONDS)


def _turnout(badge: str, drawn: LecturerView) -> None:
    stage = _current(badge, drawn)
    activity, members = stage.activity, stage.members
    if isinstance(activity, Poll):
        board = [pictures.progress(len(activity.answers), members, f"of {members} answered")]
    elif activity:
        board = [pictures.progress(len(activity.rows), members, f"of {members} rated"), pictures.matrix(activity)]
    else:
        board = [pictures.progress(members, members, "joined")]
    mount.show("live", board)


def _guess(guess: Poll, live: Callable[[], None]) -> None:
    question = guess.question
    if not guess.is_revealed:
        live()
        blocks.question(guess.caption, question.task)
        if any(formulas := typeset.formulas(question)):
            st.markdown(" ".join(rf"$\displaystyle {each} \qquad$" for each in formulas))
        text.table(question.table, "The question's table")
        rule = f"An answer within {question.relative_tolerance:.0%} is right." * bool(question.relative_tolerance)
        st.caption(f"{question.symbols} {rule}".strip())
        return
    if guess.caption:
        st.markdown(f"**{text.safe(guess.caption)}**")
    figures = {question.asked: result(question.value), "Answers": str(len(guess.answers))}
    mount.show("revealed", [parts.figures(figures), pictures.tally(guess.tally)])


def _survey(room: Room, badge: str, survey: Survey, live: Callable[[], None]) -> None:
    if survey.is_open:
        live()
    elif not survey.results:
        ratings = survey.ratings()
        steps = results.work_out(ratings, rating.sample())
        room.publish(badge, survey, waiting.result("room", (room.code, ratings.digest), steps))
        hub.wake(room.code)
        st.rerun()
    else:
        if tested := survey.results.tested:
            blocks.rivals(results.mean_scores(tested), "The class's scores")
            hidden = counted(sum(len(each.hidden) for each in tested), "hidden rating")
            st.caption(f"The mean of {counted(len(tested), 'student')}, on {hidden}. {prose.section('luck')}")
        else:
            st.info(f"Nobody rated {results.RATINGS_FOR_A_TEST} items, so none could be hidden to test the model on.")
    rating.take_away(room, badge)
    if not survey.is_open:
        mount.show("final", [pictures.matrix(survey)])
