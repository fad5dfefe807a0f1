"""The first rows of an uploaded table, with a menu above each column in which the person says what it holds.

What a column holds is called its role, such as "user", "item" or "rating". A column is given by its position, from 0.
"""

import html

import streamlit as st

from pages.kit import text
from pages.kit.session import visit
from pages.kit.uploads.preview import TablePreview
from pages.kit.uploads.upload import SetSwitches

# Many columns can have one of these two roles. Any other role belongs to one column only.
VALUES = "values"  # a column of a matrix, or of a table of lists
UNUSED = "unused"


def show(preview: TablePreview, key: str, value_role: str, set_switches: SetSwitches) -> None:
    """Draw the first columns with their menus. `value_role` is "rating" or "score": what the table's numbers are."""
    labels = _role_labels(preview, value_role)
    if preview.cells:
        st.caption(
            "These are the first rows of the table. The menu above each column says what the column holds. "
            "If a menu is wrong, change it."
        )
    with st.container(horizontal=True, wrap=False, gap="xsmall", key=f"columns-{key}"):
        for position, cells in enumerate(preview.cells):
            with st.container(gap=None):
                _menu(preview, position, labels, key, set_switches)
                entries = "".join(f"<li>{html.escape(cell)}</li>" for cell in cells)
                st.html(f'<ul class="lab-cells">{entries}</ul>')


def _role_labels(preview: TablePreview, value_role: str) -> dict[str, str]:
    """Return the roles that a column can have in this table's layout, each with its label in the menu."""
    if preview.is_matrix:
        row_role = "user" if preview.layout == "users-in-rows" else "item"
        labels = {row_role: row_role.title(), VALUES: f"{value_role.title()}s"}
    elif preview.is_lists:
        list_role = "item" if "item" in preview.roles else VALUES  # a list is in one cell, or spread over many columns
        if preview.layout == "lists":
            labels = {"user": "User", list_role: "Items"}
        else:  # each item has a list of users. The role "user" always means the owner of the list
            labels = {"user": "Item", list_role: "Users"}
    else:
        last_role = "time" if value_role == "rating" else "rank"
        labels = {role: role.title() for role in ("user", "item", value_role, last_role)}
    labels[UNUSED] = "Not used"
    return labels


def _menu(preview: TablePreview, position: int, labels: dict[str, str], key: str, set_switches: SetSwitches) -> None:
    """Draw the menu of one column."""
    roles = list(labels)
    index = roles.index(_shown_role(preview, position, roles))
    # The key holds what the menu shows. So a change that is made elsewhere gives a new menu, which shows that change.
    menu_key = visit.key("column", key, position, index, *roles)

    def store() -> None:
        set_switches(**_switches_for_role(preview, position, st.session_state[menu_key]))

    heading = text.safe(preview.label(position))
    st.selectbox(
        heading,
        options=roles,
        index=index,
        format_func=lambda role: labels[role],
        key=menu_key,
        on_change=store,
        filter_mode=None,  # the menu is short, so it needs no typing to search it
    )


def _shown_role(preview: TablePreview, position: int, offered_roles: list[str]) -> str:
    """Return which of the offered roles this column has now."""
    for role, role_position in reversed(preview.roles.items()):  # if a column has two roles, the later one is shown
        if role_position == position and role in offered_roles:
            return role
    if VALUES in offered_roles and position not in preview.ignored:
        return VALUES
    return UNUSED


def _switches_for_role(preview: TablePreview, position: int, new_role: str) -> dict[str, object]:
    """Return the switches (options of the file reader) that give this column a new role.

    If another column had that role, the two swap roles. Every other column keeps what its menu shows.
    """
    old_roles = [role for role, column in preview.roles.items() if column == position]
    roles = {role: column for role, column in preview.roles.items() if column != position}
    if new_role in roles:  # another column has the new role, so that column gets this one's old role
        for old_role in old_roles:
            roles[old_role] = roles[new_role]
    if new_role not in (UNUSED, VALUES):
        roles[new_role] = position

    ignored = set(preview.ignored) - {position, *roles.values()}
    if new_role == UNUSED:
        ignored.add(position)

    # The layout "long" has a row for each user and item. It is used if no layout was found (""), and in place of
    # "trec", in which the role of each column is fixed.
    layout = "long" if preview.layout in ("", "trec") else preview.layout
    return {"layout": layout, "ignore": sorted(ignored), **roles}
