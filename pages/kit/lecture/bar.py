"""What a page has at its top during a tour of a lecture: the buttons that lead on, and the lecturer's words.

assets/steps.js makes a clicker press Next entry once the page has no more steps to show.
"""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.kit import text
from pages.kit.board import mount, parts
from pages.kit.board.actions import Action, SetField
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.lecture import adding, linked, tour
from pages.kit.lecture.adding import Addition
from pages.kit.lecture.tour import TITLE_SLIDE
from pages.kit.session import visit


def show() -> None:
    """Draw the buttons of the tour."""
    mount.show("lecture", _presenting() if tour.is_presented() else _changing())


def _presenting() -> list[Part]:
    index = tour.state().index
    last = len(tour.lecture().entries) - 1
    # Each key holds the entry that it leads to, so that a press which arrives late cannot lead one entry further.
    previous = Button(
        f"previous-{index - 1}", "←", "Previous entry", partial(tour.go_to, index - 1), disabled=index == TITLE_SLIDE
    )
    following = Button(f"next-{index + 1}", "Next entry", "", partial(tour.go_to, index + 1), disabled=index == last)
    buttons = [replace(button, press=None) if button.disabled else button for button in (previous, following)]
    if not tour.is_at_entry():
        buttons = [Button("next-return", "Back to the lecture", "", _return_to_entry)]
    buttons.append(Button("end", "End", "Stop presenting. Your own tables come back", tour.end))
    return [_entry_menu(index), parts.buttons("lecture", buttons)]


def _return_to_entry() -> None:
    visit.current().next_page = tour.state().page


def _entry_menu(index: int) -> Part:
    """Return the menu that says where the tour is, and leads to any entry."""
    titles = [entry.title for entry in tour.prepared().entries]
    options = [(str(TITLE_SLIDE), "Title")]
    options += [(str(place), f"{place + 1} of {len(titles)}: {title}") for place, title in enumerate(titles)]

    def act(action: Action) -> None:
        if isinstance(action, SetField) and action.text in dict(options):
            tour.go_to(int(action.text))

    return parts.menu("entry", "Entry", str(index), options, act)


def _changing() -> list[Part]:
    buttons = [Button("cancel", "Discard the change", "Leave the entry as it was", tour.end)]
    if tour.is_at_entry():
        buttons.insert(0, Button("keep", "Keep the change", "", _keep_change))
    else:
        buttons.insert(0, Button("next-return", "Back to the example", "", _return_to_entry))
    return [parts.buttons("changing", buttons, f"You are changing entry {tour.state().index + 1} of your lecture.")]


def _keep_change() -> None:
    if not tour.is_at_entry():
        return
    index = tour.state().index
    entry = tour.lecture().entries[index]
    caption = linked.open_link(entry.link, (), visit.current().topics).caption
    changed = replace(entry, link=adding.link_to_page(caption))
    adding.wait(Addition(changed, replaces=(index, entry.link)))
    tour.end()


def show_words(words: str) -> None:
    """Draw the lecturer's words for the entry, unless they hold nothing for the class to see."""
    if markdown := text.words(words):
        st.container(key="lecture-words").markdown(markdown, anchors=False)
