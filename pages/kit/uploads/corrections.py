"""The commonest corrections to how a file was read, each with one click.

They are: leave a column out, swap users and items, and undo all earlier answers. Each sets some switches (options of
the file reader), and the file is then read again. A column is given by its position, from 0.
"""

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads.preview import TablePreview
from pages.kit.uploads.upload import SetSwitches, Upload
from recsys_core.reading.options import Options

MOST_PILLS = 40  # a pill is a small button that is either on or off
PILLS_AT_EACH_END = 10  # of a table that has too many columns for a pill each
NEEDED_ROLES = ("user", "item", "rating")
SWAPPED_LAYOUTS = {
    "users-in-rows": "items-in-rows",
    "items-in-rows": "users-in-rows",
    "lists": "item-lists",
    "item-lists": "lists",
}


def show(upload: Upload, key: str, set_switches: SetSwitches) -> None:
    """Draw the corrections that apply to this upload. `key` must differ from that of any other upload on the page."""

    def apply_once(**switches: object) -> None:
        set_switches(**switches)
        visit.renew_widgets()  # the buttons get new keys, so that a double click acts only once

    _column_pills(upload.preview, visit.key("used", key), set_switches=apply_once)
    with text.row():
        if swap := _switches_for_swap(upload):
            st.button(
                "Swap users and items",
                key=visit.key("swap", key),
                on_click=apply_once,
                kwargs=swap,
                icon=":material/swap_horiz:",
            )
        if upload.options != Options():  # some switch has been set
            st.button(
                "Undo my answers",
                key=visit.key("afresh", key),
                help="Read this file again, without your answers and corrections",
                on_click=apply_once,
                kwargs=vars(Options()),  # the default of every switch
                icon=":material/undo:",
            )


def _switches_for_swap(upload: Upload) -> dict[str, object] | None:
    """Return the switches under which users and items change places, or None if they cannot.

    They cannot in one person's ratings, which have no column of users, or if the layout is not known.
    """
    preview = upload.preview
    # Setting the layout unsets the switches about columns, so they are all given again. Below, | merges two dicts.
    switches: dict[str, object] = {"ignore": upload.options.ignore, **preview.roles}
    if preview.is_lists:  # the role "user" is the owner of the list in both layouts, so only the layout changes
        return switches | {"layout": SWAPPED_LAYOUTS[preview.layout]}

    switches["user"] = preview.roles.get("item")
    switches["item"] = preview.roles.get("user")
    if preview.is_matrix:
        return switches | {"layout": SWAPPED_LAYOUTS[preview.layout], "ignore_rows": upload.options.ignore_rows}
    if preview.layout in ("long", "trec"):
        return switches | {"layout": "long"}
    return None


def _column_pills(preview: TablePreview, key: str, set_switches: SetSwitches) -> None:
    """Draw a small button, called a pill, for each column that can be left out or be used again."""
    offered = _optional_columns(preview)
    only_scores_are_offered = offered == [preview.roles.get("score")]
    if not offered or only_scores_are_offered:
        return

    def store() -> None:
        selected = set(st.session_state[key])
        left_out = {*preview.ignored, *offered} - selected
        unset_roles = {role: None for role, position in preview.roles.items() if position in left_out}
        set_switches(ignore=sorted(left_out), **unset_roles)

    st.pills(
        "The coloured columns are used. Click a column's name to leave the column out, or to use it again.",
        options=offered,
        selection_mode="multi",
        default=[position for position in offered if position not in preview.ignored],
        format_func=lambda position: text.safe(preview.label(position)),
        key=key,
        on_change=store,
    )


def _optional_columns(preview: TablePreview) -> list[int]:
    """Return the columns that the table can be read without."""
    lists_fill_many_columns = preview.is_lists and "item" not in preview.roles
    if preview.is_matrix or lists_fill_many_columns:
        columns = list(range(len(preview.headings)))
    else:
        columns = sorted({*preview.roles.values(), *preview.ignored})
    needed = [position for role, position in preview.roles.items() if role in NEEDED_ROLES]
    optional = [position for position in columns if position not in needed]
    if len(optional) > MOST_PILLS:  # in a wide survey, the columns that are not films stand at the start or the end
        return optional[:PILLS_AT_EACH_END] + optional[-PILLS_AT_EACH_END:]
    return optional
