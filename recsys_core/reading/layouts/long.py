"""A row for each rating or prediction."""

import re

import numpy as np
import pandas as pd

from recsys_core.arrays import Flags
from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading import headings, values
from recsys_core.reading.layouts import roles
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.questions import problem_of, refuse
from recsys_core.reading.table import (
    MAX_MARKS,
    MAX_STARS,
    Column,
    column_names,
    distinct_share,
    find_column,
    repeats_often,
)

_OWN_WORDS = {"myrating", "yourrating", "yourated", "letterboxduri"}
_TIME_WORDS = r"time\w*|date\w*|when|at|on|rated"
_OTHER_TIMES = r"releas\w*|publi\w*|birth\w*|born"
# In more rows than this, two columns of a survey's answers would have given some pair twice.
FEW_ROWS, FEW_SORTED_ROWS = 15, 5


def claims(reading: Reading) -> list[Claim]:
    table = reading.table
    named = headings.roles(table.headings)
    if "user" not in named and _OWN_WORDS & set(map(headings.key, table.headings)):
        return [Claim(Evidence.CERTAIN, "one-person", "its headings are those of one person's export")]
    if {"user", "item"} <= named or reading.is_chosen:
        return [Claim(Evidence.CERTAIN, "long", "")]
    has_question = False
    try:
        roles.settle(reading)
    except InputError as error:  # which reading raises again, if this layout is the best
        has_question = problem_of(error).question is not None
    if {"user", "item"} <= reading.roles.keys():
        return _claims_by_ids(reading, reading.roles["user"], reading.roles["item"])
    return [Claim(Evidence.POSSIBLE, "long", "two columns could hold ids")] if has_question else []


def _claims_by_ids(reading: Reading, user: Column, item: Column) -> list[Claim]:
    """Ids repeat down their columns, but not as a pair. A survey's answers would soon repeat as a pair too."""
    table = reading.table
    if distinct_share(user, item) <= 0.5 or _has_many_gaps(user) or _has_many_gaps(item):
        return []
    could_be_answers = _could_be_answers(reading, user, item)
    pairs_differ = distinct_share(user, item) == 1
    is_long_enough = len(table) > (FEW_SORTED_ROWS if user.is_sorted or item.is_sorted else FEW_ROWS)
    are_ids = not could_be_answers or (pairs_differ and is_long_enough)
    has_value = (
        reading.noun in reading.roles or len(reading.free_columns) < 3
    )  # else it may be a survey's first questions
    if has_value and repeats_often(user) and are_ids:
        return [Claim(Evidence.CERTAIN, "long", "ids repeat down two columns, but not as a pair")]
    if could_be_answers and not pairs_differ and (len(table.columns) > 3 or user.heading):
        return []
    users_come_again = distinct_share(user) < 1 and (user.is_sorted or not could_be_answers)
    is_likely = reading.is_value_unnamed and pairs_differ and users_come_again
    return [Claim(Evidence.LIKELY if is_likely else Evidence.POSSIBLE, "long", "two columns could hold ids")]


def _has_many_gaps(column: Column) -> bool:
    return bool(column.numbers) and len(column.filled) < 0.9 * len(column.head)


def _could_be_answers(reading: Reading, *columns: Column) -> bool:
    """Return whether the columns hold numbers on the same scale as the values."""
    value = reading.roles.get(reading.noun, reading.table.columns[-1])
    top = MAX_MARKS if value.typical_size > MAX_STARS else MAX_STARS
    return all(each.numbers and each.typical_size <= top for each in columns)


def read(reading: Reading) -> Entries:
    at, noun = roles.settle(reading), reading.noun
    if noun == "rating" and (time := _time_column(reading)):
        at["time"] = time
    if any(column.heading != role for role, column in at.items()):
        said = ", ".join(f"the {role} is {column}" for role, column in at.items())
        reading.note(f"A row for each {noun}: {said}.")
    if unused := [each for each in reading.table.columns if each not in at.values()]:
        reading.note(f"Not used as {noun}s: {column_names(unused)}.")
    return entries(reading)


def _time_column(reading: Reading) -> Column | None:
    timed = (each for each in reading.free_columns if _may_head_times(each.heading) and each.is_time)
    return reading.roles.get("time") or find_column("time", reading.free_columns) or next(timed, None)


def _may_head_times(heading: str) -> bool:
    return not heading or (headings.has_word(heading, _TIME_WORDS) and not headings.has_word(heading, _OTHER_TIMES))


def entries(reading: Reading) -> Entries:
    """Return an entry for each row, once the columns have their roles."""
    table, at = reading.table, reading.roles
    users = at.get("user") or Column(np.full(len(table), "You", object))
    user = reading.ids(users, "user")
    item = reading.ids(at["item"], "item")
    repeats_headings = (user == users.heading) & (item == at["item"].heading)
    keep = np.asarray((user != "") & (item != "") & ~repeats_headings)
    _account_for_dropped_rows(reading, keep, user)
    for ids in (user, item):
        _refuse_an_open_quote(reading, ids)
    rows = np.flatnonzero(keep)
    given = at[reading.noun].cells[keep] if reading.noun in at else np.full(len(rows), np.nan)
    return Entries(user[keep], item[keep], reading.numbers(given, lambda i: table.place(rows[i])), rows)


def _account_for_dropped_rows(reading: Reading, keep: Flags, user: pd.Categorical) -> None:
    """Note the rows of headings, totals and comments. Any other row that lacks an id is refused."""
    table, dropped = reading.table, []
    for row in np.flatnonzero(~keep).tolist():
        cells = table.row(row)
        first_words = next(filter(None, cells), "")
        is_units = row == 0 and not any(values.number(cell) is not None for cell in cells)
        if cells == table.headings or is_units or any(map(headings.is_total, cells)) or first_words.startswith("#"):
            dropped.append(f"{table.place(row).lower()}: {quoted(first_words)}")
        elif first_words:
            lack = f"{table.place(row)} has no {'item' if user[row] else 'user'}: {quoted(', '.join(cells))}"
            raise refuse(f"{lack}. Fill it in, or delete it.", "layout")
    if dropped:
        reading.note_loss(f"Dropped {counted(len(dropped), 'line')} of headings, totals or comments ({dropped[0]}).")


def _refuse_an_open_quote(reading: Reading, ids: pd.Categorical) -> None:
    if spilt := next((text for text in ids.categories.tolist() if "\n" in text and re.search("[,;\t|]", text)), ""):
        place = reading.table.place(int(np.argmax(ids == spilt)))
        raise InputError(f"{place} has a quote that runs on over lines: {quoted(spilt)}. Close it.")
