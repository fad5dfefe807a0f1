"""The second half of a page such as /sampling or /splits.

The first half is a lesson on a small table. This larger part shows the same idea at full size.
"""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import streamlit as st

from pages.kit import controls, prose, text
from pages.kit.lesson.page import AfterLesson
from pages.kit.session import visit
from pages.kit.sources import Source
from pages.kit.state import State, choice
from pages.kit.topic import later


class OnRealRatings(Source):
    """The settings of a larger part that trains models. The ratings are split as Compare splits them at first."""

    not_undone: ClassVar[tuple[str, ...]] = ("running",)  # Undo leaves this field alone
    running: int = choice("Running", default=0, options=(0, 1))  # 1 once the reader has asked for the models

    def conclude(self, section: str) -> None:
        """Draw a section of prose on what the sample shows. With other ratings it may be false, so it is left out."""
        if self.data == "sample":
            prose.show(section)


def larger_part(kind: type[State], draw: Callable[[], None]) -> AfterLesson:
    """Return a larger part with these settings. The sections of prose named `toy-...` are drawn above it."""

    def draw_after_prose() -> None:
        prose.show(*prose.names_starting("toy-"))
        with st.container(key="larger"):
            draw()

    return AfterLesson(draw_after_prose, [kind])


def on_real_ratings(kind: type[OnRealRatings], module: str, *fields: str) -> AfterLesson:
    """Return a larger part that shows these fields and a button, and then calls the `draw` of a module.

    Nothing is imported or trained until the reader asks, since the small table cannot answer while the page waits.
    """

    def draw() -> None:
        prose.headed("real")
        is_running = visit.state(kind).running
        with text.row(align="bottom", key="settings-real"):
            controls.show(kind, "data", *fields, "seed")
            if not is_running:
                st.button("Train the models", type="primary", on_click=partial(visit.edit, kind, running=1))
        if is_running:
            with st.container(key="real"), text.refusals():
                draw_module = later(module)  # calling this imports the module
                draw_module()

    return larger_part(kind, draw)
