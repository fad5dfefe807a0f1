"""The options of a multiple-choice question on the projector. After the reveal, each has a bar of its answers.

An option is a row of Streamlit's elements, since only Markdown draws its formulas. style.css lays the rows out.
"""

from collections.abc import Sequence

import streamlit as st

from pages.kit import text
from recsys_core.room.poll import PollTally, option_letter


def show(options: Sequence[str]) -> None:
    """Draw the options, with no sign of which is right."""
    if not options:
        return
    with st.container(key="room-options", gap="xsmall"):
        for number, words in enumerate(options, start=1):
            with st.container(key=f"room-option-{number}"):
                _show_option(option_letter(number), words)


def show_result(tally: PollTally) -> None:
    """Draw the options, each with the number of students who chose it, and mark the right one."""
    with st.container(key="room-options", gap="xsmall"):
        for number, option in enumerate(tally.option_counts(), start=1):
            with st.container(key=f"room-option-{number}-right" if option.is_right else f"room-option-{number}"):
                _show_option(option.letter, option.words)
                mark = "<span>✓ Correct</span> " if option.is_right else ""
                st.html(f'<p class="lab-option-count">{mark}<b>{option.count}</b></p>')
                st.html(f'<div class="lab-option-bar" style="width: {option.share:.1%}"></div>')


def _show_option(letter: str, words: str) -> None:
    st.html(f'<b class="lab-option-letter">{letter}</b>')
    st.markdown(text.words(words, inline=True))
