"""Keeps the projector of a live room up to date, by looking at the room twice a second.

Usually only the turnout is drawn again: how many students have joined, answered or rated.
In each function, `badge` is the lecturer's secret, and `drawn` is the room as it was when the whole page was drawn.
"""

from functools import partial

import streamlit as st

from pages.kit import live
from pages.kit.board import mount
from pages.kit.session import visit
from pages.topics.room import pictures
from pages.topics.room.hub import ROOMS
from pages.topics.room.lecturer_buttons import LecturerPrompts
from recsys_core.room.poll import Poll
from recsys_core.room.room import LecturerView
from recsys_core.room.survey import Survey

REFRESH_SECONDS = 0.5


def show(badge: str, drawn: LecturerView) -> None:
    """Draw the turnout, and keep it and the rest of the page up to date."""
    live.show("turnout", partial(_draw_turnout, badge, drawn), every=REFRESH_SECONDS)


def watch(badge: str, drawn: LecturerView) -> None:
    """Keep a page that shows no turnout up to date."""
    live.show("watch", partial(_latest_view, badge, drawn), every=REFRESH_SECONDS)


def _draw_turnout(badge: str, drawn: LecturerView) -> None:
    """Draw a bar of how many students have answered, rated or joined. A survey also shows its ratings."""
    view = _latest_view(badge, drawn)
    activity = view.activity
    if isinstance(activity, Poll):
        board = [pictures.progress_bar(len(activity.answers), view.members, f"of {view.members} answered")]
    elif isinstance(activity, Survey):
        bar = pictures.progress_bar(len(activity.rows), view.members, f"of {view.members} rated")
        board = [bar, pictures.rating_matrix(activity)]
    else:
        board = [pictures.progress_bar(view.members, view.members, "joined")]
    mount.show("live", board)


def _latest_view(badge: str, drawn: LecturerView) -> LecturerView:
    """Return the room as it is now. If a button or a message may no longer be true, redraw the whole page instead."""
    room = ROOMS.led_by(badge)
    if room is None:  # it has ended
        st.rerun()  # this call never returns: the whole page starts again
    view = room.lecturer_view(badge)

    is_another_room = view.code != drawn.code
    was_led_from_another_tab = view.moves != drawn.moves  # `moves` counts the lecturer's actions
    ratings_came_or_went = view.has_ratings != drawn.has_ratings
    if is_another_room or was_led_from_another_tab or ratings_came_or_went:
        st.rerun()

    # The first rating may have come after Show results was refused, but before the refusal was drawn.
    prompts = visit.memory(LecturerPrompts)
    if prompts.is_told_of_no_ratings and view.has_ratings:
        prompts.is_told_of_no_ratings = False
        st.rerun()
    return view
