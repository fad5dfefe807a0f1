"""A row for each rating or prediction."""

import re
from contextlib import suppress

import numpy as np

from recsys_core.data.reading import headings, values
from recsys_core.data.reading.layouts import roles
from recsys_core.data.reading.layouts.base import CERTAIN, LIKELY, POSSIBLE, Claim, Entries, Reading
from recsys_core.data.reading.table import Column, find, listed, variety
from recsys_core.messages import InputError, counted, shown

_OWN_WORDS = {"myrating", "yourrating", "yourated", "letterboxduri"}
_TIME_WORDS, _OTHER_TIMES = r"time\w*|date\w*|when|at|on|rated", r"releas\w*|publi\w*|birth\w*|born"


def claim(reading: Reading) -> Claim | None:
    table, named = reading.table, headings.roles(reading.table.headings)
    if "user" not in named and _OWN_WORDS & set(map(headings.key, table.headings)):
        return Claim(CERTAIN, "one-person", "its headings are those of one person's export")
    if {"user", "item"} <= named or reading.is_chosen:
        return Claim(CERTAIN, "long", "")
    with suppress(InputError):  # which reading raises again, if this layout is the best
        roles.settle(reading)
    if not {"user", "item"} <= reading.roles.keys():
        return None
    user, item = reading.roles["user"], reading.roles["item"]
    if variety(user, item) <= 0.5 or any(len(c.filled) < 0.9 * len(c.head) and c.numbers for c in (user, item)):
        return None
    # Small numbers could be answers. But answers would soon repeat as a pair, and would not be in order.
    top = 100 if reading.roles.get(reading.noun, table.columns[-1]).size > 10 else 10
    are_answers = all(each.numbers and each.size <= top for each in (user, item))
    are_distinct, is_ordered = variety(user, item) == 1, user.is_sorted or item.is_sorted
    has_value = reading.noun in reading.roles or len(reading.free) < 3  # else it may be a survey's first questions
    if (
        has_value
        and variety(user) <= 0.6
        and (not are_answers or (are_distinct and len(table) > (5 if is_ordered else 15)))
    ):
        return Claim(CERTAIN, "long", "ids repeat down two columns, but not as a pair")
    if are_answers and not are_distinct and (len(table.columns) > 3 or user.heading):
        return None
    is_likely = reading.is_guess and are_distinct and variety(user) < 1 and (user.is_sorted or not are_answers)
    return Claim(LIKELY if is_likely else POSSIBLE, "long", "two columns could hold ids")


def read(reading: Reading) -> Entries:
    at, noun = roles.settle(reading), reading.noun
    notes = [] if reading.table.is_frame and all(each.heading == role for role, each in at.items()) else reading.notes
    is_said = all(getattr(reading.options, role) is not None or roles.by_heading(role, [at[role]]) for role in at)
    said = ", ".join(f"the {role} is {at[role]}" for role in ("user", "item", noun, "rank") if role in at)
    doubt = "" if is_said else f" That is a guess; set user, item or {noun} to change it."
    notes.append(f"A row for each {noun}: {said}.{doubt}")
    timed = (each for each in reading.free if _may_head_times(each.heading) and each.is_time)
    if noun == "rating" and (time := at.get("time") or find("time", reading.free) or next(timed, None)):
        at["time"] = time
        is_sure = time.names("time") or reading.options.time is not None
        notes.append(f"The times are {time}.{'' if is_sure else ' That is a guess; set time to change it.'}")
    if unused := [each for each in reading.table.columns if each not in at.values()]:
        notes.append(f"Not used as {noun}s: {listed(unused)}.")
    return entries(reading)


def entries(reading: Reading) -> Entries:
    table, at = reading.table, reading.roles
    users = at.get("user") or Column(np.full(len(table), "You", object))
    user, item = reading.ids(users, "user"), reading.ids(at["item"], "item")
    keep, dropped = np.asarray((user != "") & (item != "")), []
    if not table.is_frame:
        keep &= np.asarray((user != users.heading) | (item != at["item"].heading))
    for row in np.flatnonzero(~keep).tolist():
        words = next(filter(None, cells := table.row(row)), "")
        is_units = row == 0 and not any(values.number(cell) is not None for cell in cells)
        if cells == table.headings or is_units or any(map(headings.is_total, cells)) or words.startswith("#"):
            dropped.append(f"{table.place(row).lower()}: {shown(words)}")
        elif words:
            lack = f"{table.place(row)} has no {'item' if user[row] else 'user'}: {shown(', '.join(cells))}"
            raise InputError(f"{lack}. Fill it in or delete it, or set layout if this is no row of a long table.")
    if dropped:
        reading.notes.append(f"Dropped {counted(len(dropped), 'line')} of headings, totals or comments ({dropped[0]}).")
    for ids in () if table.is_frame else (user, item):
        if spilt := next((text for text in ids.categories.tolist() if "\n" in text and re.search("[,;\t|]", text)), ""):
            place = table.place(int(np.argmax(ids == spilt)))
            raise InputError(f"{place} has a quote that runs on over lines: {shown(spilt)}. Close it.")
    rows, column = np.flatnonzero(keep), at.get(reading.noun)
    given = column.cells[keep] if column else np.full(len(rows), np.nan)
    return Entries(user[keep], item[keep], reading.numbers(given, lambda i: table.place(rows[i])), rows)


def _may_head_times(heading: str) -> bool:
    return not heading or (headings.has_word(heading, _TIME_WORDS) and not headings.has_word(heading, _OTHER_TIMES))
