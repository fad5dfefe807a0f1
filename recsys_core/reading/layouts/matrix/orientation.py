"""Deciding whether the rows of a matrix are its users or its items.

    Name,Up,Heat          Film,Ann,Bob
    Ann,5,                Up,5,2
    Bob,2,4               Heat,,4

The numbers cannot tell these two apart, so the evidence is in the names: the corner cell, names such as User1 or
"Heat (1995)", and names that look like titles. Without any evidence, the users are in the rows, as is usual.
"""

import re

from recsys_core.data.sample import film_titles
from recsys_core.messages import quoted
from recsys_core.reading import headings
from recsys_core.reading.table import Column, RawTable, find_column

USERS_IN_ROWS = "users-in-rows"
ITEMS_IN_ROWS = "items-in-rows"
COLUMNS_SEARCHED_FOR_USERS = 40

# These are shares of the names.
MAJORITY = 0.5
TITLES_WITH_THE = 0.15  # about one English title in five starts so
CLEAR_LEAD = 1 / 3  # the share of known films must be this much higher in the rows than in the headings

# The end of "User 1", "u1" or "Film A".
_NUMBER_OR_LETTER = r"""
    [ _#-]*                # any spaces or signs, and then
    ( \d+                  # a number,
    | (?<=[ _]) [a-z] )    # or one letter that comes after a space or an underscore
"""
_USER_WORDS = "user|student|person|customer|participant|respondent|viewer|rater|critic|u"
_ITEM_WORDS = "item|movie|film|book|song|product|game|i"
_TITLE_WITH_YEAR = r".+[ ]\((18|19|20)\d\d\)"  # Heat (1995)
_USER_NAME = re.compile(rf"({_USER_WORDS}) {_NUMBER_OR_LETTER}", re.IGNORECASE | re.VERBOSE)
_ITEM_NAME = re.compile(rf"({_ITEM_WORDS}) {_NUMBER_OR_LETTER} | {_TITLE_WITH_YEAR}", re.IGNORECASE | re.VERBOSE)
_TITLE_WITH_THE = re.compile(r"(\d+: )?The .+|.+, The")  # "The Matrix", "12: The Matrix" or "Matrix, The"
_KINDS_OF_ITEM = (
    "(movie|film|item|book|song|game|product|course|restaurant|album|show|hotel|recipe|video)s?|series|dish"
)

_USUAL = {USERS_IN_ROWS: "its columns hold numbers on one scale"}


def possible_layouts(table: RawTable, names: Column | None, value_columns: list[Column]) -> dict[str, str]:
    """Return the layouts that the names support, each with its reason in words. `names` is the column of row names.

    For example: {"items-in-rows": "the row names look like items"}. If both layouts are returned, the person is asked.
    """
    column_labels = [column.heading for column in value_columns]
    column_kind = what_they_name(column_labels)
    reasons = _by_kinds_of_name(what_they_name(names.filled), column_kind) if names else {}

    if corner_names_items(table):
        reasons[ITEMS_IN_ROWS] = f"the first column has the heading {table.columns[0]}"
    elif names:
        # Items have names too, so the heading "Name" is weak evidence. It is used only beside other evidence, and
        # never if the other headings are users, such as User1.
        name_suggests_users = names.is_headed_as("name") and bool(reasons) and column_kind != "user"
        if names.is_headed_as("user") or name_suggests_users:
            reasons[USERS_IN_ROWS] = f"a column has the heading {names}"

    if reasons:
        return reasons
    if names and names.filled and column_kind is None:
        return _by_titles(names, column_labels)
    return _USUAL


def corner_names_items(table: RawTable) -> bool:
    """Return whether the first column is headed like "Film", and no other column is headed like "User".

    In a heading such as "Film / User", the word before the slash is the one that describes the rows.
    """
    before_any_slash = re.split(r"[/\\]", table.columns[0].heading)[0]
    if not headings.names_role(before_any_slash, "item"):
        return False
    return find_column("user", table.columns[1:COLUMNS_SEARCHED_FOR_USERS]) is None


def what_they_name(labels: list[str]) -> str | None:
    """Return "user" for labels such as User1, "item" for ones such as "Heat (1995)", and None if they do not say."""
    if _share_matching(_USER_NAME, labels) > MAJORITY:
        return "user"
    if _share_matching(_ITEM_NAME, labels) > MAJORITY:
        return "item"
    return None


def _by_kinds_of_name(row_kind: str | None, column_kind: str | None) -> dict[str, str]:
    """Return the layout that names such as User1 show, if the rows and the columns are not named alike."""
    if row_kind == column_kind:
        return {}
    layout = ITEMS_IN_ROWS if row_kind == "item" or column_kind == "user" else USERS_IN_ROWS
    if row_kind:
        return {layout: f"the row names look like {row_kind}s"}
    return {layout: f"the column headings look like {column_kind}s"}


def _by_titles(names: Column, column_labels: list[str]) -> dict[str, str]:
    """Return the possible layouts where the only sign is that the rows' names may be titles.

    A weak sign leaves both layouts open, so that the person is asked. For example, Lucy is both a name and a film.
    """
    row_labels = names.filled
    films_in_columns = _share_of_known_films(column_labels)
    columns_are_titles = films_in_columns > MAJORITY or _share_matching(_TITLE_WITH_THE, column_labels) > 0
    share_with_the = 0 if columns_are_titles else _share_matching(_TITLE_WITH_THE, row_labels)
    if share_with_the >= TITLES_WITH_THE and not names.heading:
        return {ITEMS_IN_ROWS: "the row names look like titles"}

    corner_mentions_items = names.position == 0 and headings.has_word(names.heading, _KINDS_OF_ITEM)
    rows_may_be_items = (
        share_with_the > 0
        or _are_known_films(row_labels, films_in_columns)
        or (corner_mentions_items and not columns_are_titles)
    )
    if rows_may_be_items:
        example = quoted(row_labels[0])
        return {ITEMS_IN_ROWS: f"{example} is an item", USERS_IN_ROWS: f"{example} is a user"}
    return _USUAL


def _are_known_films(row_labels: list[str], films_in_columns: float) -> bool:
    """Return whether most rows are named after films, and clearly more of them than of the columns."""
    films_in_rows = _share_of_known_films(row_labels)
    if films_in_rows <= max(MAJORITY, films_in_columns + CLEAR_LEAD):
        return False
    # Many first names are titles too. So all the names must be films, or some title must have several words.
    longer_labels = [label for label in row_labels if " " in label]
    return films_in_rows == 1 or _share_of_known_films(longer_labels) > 0


def _share_of_known_films(labels: list[str]) -> float:
    """Return the share of the labels that are titles in the MovieLens sample. A number, such as 300, does not count."""
    bare_titles = [label.casefold().removeprefix("the ") for label in labels if not label.isdecimal()]
    known = [title for title in bare_titles if title in film_titles()]
    return len(known) / len(labels) if labels else 0


def _share_matching(pattern: re.Pattern[str], labels: list[str]) -> float:
    matching = [label for label in labels if pattern.fullmatch(label)]
    return len(matching) / len(labels) if labels else 0
