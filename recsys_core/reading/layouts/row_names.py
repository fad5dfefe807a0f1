"""Which column names the rows of a matrix, and whether those rows are users or items."""

import re

from recsys_core.data.sample import film_titles
from recsys_core.messages import quoted
from recsys_core.reading import headings, values
from recsys_core.reading.table import MAX_STARS, Column, RawTable, find_column, repeats_often, usual_size

_NUMBERED = r"[ _#-]*(\d+|(?<=[ _])[a-z])"
_USER = re.compile(rf"(?i)(user|student|person|customer|participant|respondent|viewer|rater|critic|u){_NUMBERED}")
_ITEM = re.compile(rf"(?i)(item|movie|film|book|song|product|game|i){_NUMBERED}|.+ \((18|19|20)\d\d\)")
_ARTICLE = re.compile(r"(\d+: )?The .+|.+, The")
_ITEM_WORDS = "(movie|film|item|book|song|game|product|course|restaurant|album|show|hotel|recipe|video)s?|series|dish"
_USUAL = {"users-in-rows": "its columns hold numbers on one scale"}
TITLES_WITH_THE = 0.15  # about one English title in five starts so


def column(table: RawTable, noun: str) -> Column | None:
    """Return the column that names the rows, or None if they have no names."""
    for role in (noun, "name", "serial"):
        found = find_column(role, table.columns[:20])
        if found and not _holds_stars(found):  # as it would for a film called Student
            return found
    is_form = table.columns[0].is_time and any(table.headings)
    first = _name_in_a_form(table) if is_form else next((each for each in table.columns[:3] if not each.is_timed), None)
    if first is None or _counts_ratings(first, table):
        return None
    is_corner = not first.position and any(table.headings) and (not first.heading or first.is_headed_as("user", "item"))
    counts_rows = len(table) > 2 and first.head[0] in ("0", "1") and first.is_sorted and first.is_key
    return first if is_corner or counts_rows or first.is_text or _holds_large_ids(first, table) else None


def _holds_stars(column: Column) -> bool:
    return 0 < column.typical_size <= MAX_STARS and len(set(column.filled)) < len(column.filled)


def _name_in_a_form(table: RawTable) -> Column | None:
    """A form's export starts with a time, and its first question may ask for anything."""
    first = next((each for each in table.columns[:3] if not each.is_timed), None)
    texts = [each for each in table.columns[1:6] if each.is_text and not each.is_time]
    found = next((each for each in texts if headings.has_word(each.heading, "name")), first)
    return None if not found or repeats_often(found) or headings.has_word(found.heading, "age|old") else found


def _counts_ratings(first: Column, table: RawTable) -> bool:
    """Return whether a column counts each row's ratings, as the first does in the Jester data."""
    rows = zip(*(each.head[:9] for each in table.columns[1:]))
    return first.head[:9] == [str(sum(not values.is_gap(cell) and cell != "99" for cell in row)) for row in rows]


def _holds_large_ids(first: Column, table: RawTable) -> bool:
    stands_apart = first.is_sorted or first.typical_size > 2 * usual_size(table.columns[1:40])
    return first.typical_size > MAX_STARS and first.is_whole and stands_apart


def corner_names_items(table: RawTable) -> bool:
    """Return whether the first column is headed like "Film", or like "Film / User", where the rows come first."""
    of_rows = re.split(r"[/\\]", table.columns[0].heading)[0]
    return headings.names(of_rows, "item") and not find_column("user", table.columns[1:40])


def orientations(table: RawTable, label: Column | None, rated: list[Column]) -> dict[str, str]:
    """Return each way round that has evidence, with that evidence. Without any, users are in rows, as is usual."""
    found = {}
    down = what_they_name(label.filled) if label else None
    across = what_they_name([each.heading for each in rated])
    if down != across and label:
        layout = "items-in-rows" if down == "item" or across == "user" else "users-in-rows"
        found[layout] = f"the rows look like {down}s" if down else f"the headings look like {across}s"
    if corner_names_items(table):
        found["items-in-rows"] = f"the first column is headed {table.columns[0]}"
    elif label and (label.is_headed_as("user") or (label.is_headed_as("name") and across != "user" and found)):
        found["users-in-rows"] = f"a column is headed {label}"
    if not found and label and across is None:
        return _by_titles(label, [each.heading for each in rated])
    return found or _USUAL


def _by_titles(label: Column, across: list[str]) -> dict[str, str]:
    """Return the orientations where only titles give a sign. A weak sign leaves both, since Lucy is a film too."""
    films_down, films_across = _share_of_films(label.filled), _share_of_films(across)
    are_titles_across = films_across > 0.5 or _share(_ARTICLE, across) > 0
    articles_down = 0 if are_titles_across else _share(_ARTICLE, label.filled)
    if articles_down >= TITLES_WITH_THE and not label.heading:
        return {"items-in-rows": "the rows' names look like titles"}
    has_long_title = _share_of_films([name for name in label.filled if " " in name]) > 0
    are_films_down = films_down > max(0.5, films_across + 1 / 3) and (has_long_title or films_down == 1)
    is_corner_of_items = not label.position and headings.has_word(label.heading, _ITEM_WORDS) and not are_titles_across
    if articles_down or are_films_down or is_corner_of_items:
        example = quoted(label.filled[0])
        return {"items-in-rows": f"{example} is an item", "users-in-rows": f"{example} is a user"}
    return _USUAL


def _share_of_films(labels: list[str]) -> float:
    words = [label.casefold() for label in labels if not label.isdecimal()]
    return sum(word.removeprefix("the ") in film_titles() for word in words) / max(len(labels), 1)


def what_they_name(labels: list[str]) -> str | None:
    """Return "user" for labels such as User1, "item" for ones such as "Heat (1995)", and None if they do not say."""
    if _share(_USER, labels) > 0.5:
        return "user"
    return "item" if _share(_ITEM, labels) > 0.5 else None


def _share(pattern: re.Pattern[str], labels: list[str]) -> float:
    return sum(bool(pattern.fullmatch(label)) for label in labels) / max(len(labels), 1)
