"""A box that searches titles while the reader types, with a button for each of the best matches."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.kit import text
from recsys_core.data.title_search import search_titles

MOST_SHOWN = 6
LONGEST_QUERY = 100  # characters


def show(
    label: str, titles: Mapping[str, str], choose: Callable[[str], None], key: str, shown_at_first: int = 0
) -> None:
    """Draw the search. `titles` has each item's title by its id, the most rated first. `choose` is given an id.

    Before anything is typed, the buttons offer the first `shown_at_first` titles. A new `key` empties the box.
    """
    query = st.text_input(
        label, key=key, placeholder="Type a title", max_chars=LONGEST_QUERY, live=True, autocomplete="off"
    )
    is_searching = bool(query.strip())
    if not is_searching and not shown_at_first:
        return
    items = list(titles)
    found = [items[index] for index in search_titles(query, list(titles.values()))]
    st.caption(_summary(is_searching, len(found)))
    with text.row(gap="xxsmall"):
        for item in found[: MOST_SHOWN if is_searching else shown_at_first]:
            st.button(
                text.safe(titles[item]),
                key=f"found-title-{item.encode().hex()}",  # so a late click cannot choose another item
                on_click=choose,
                args=(item,),
                icon=":material/add:",
                wrap=True,
            )


def _summary(is_searching: bool, found_count: int) -> str:
    """Return the sentence above the buttons."""
    if found_count == 0:
        return "No title was found, apart from any that you have already added."
    if not is_searching:
        return "Or choose one of the titles with the most ratings."
    if found_count > MOST_SHOWN:
        return f"These are the best {MOST_SHOWN} of {found_count:,} matches. Type more words to find another title."
    return "Choose a title to add it."
