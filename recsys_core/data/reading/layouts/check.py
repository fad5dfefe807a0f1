"""One check of the result, whatever the layout. What nobody could have meant is a misreading, and is refused."""

import re

import numpy as np

from recsys_core.arrays import Floats
from recsys_core.data.reading.headings import key
from recsys_core.data.reading.layouts.base import Entries, Reading
from recsys_core.data.reading.table import check_size
from recsys_core.data.reading.values import CODES
from recsys_core.data.scale import are_counts, strays
from recsys_core.messages import InputError, counted, shown

_FACTS = re.compile(
    r"(release|start|end)?year(published)?|runtime\w*|(num|number)of\w+|(vote|rating|read|review)s?_?count|"
    r"(num)?votes|(imdb|average|avg|mean)(rating|score)|voteaverage|price|budget|revenue|popularity|episodes|members|"
    r"age|gender|occupation|zipcode"
)


def checked(reading: Reading, found: Entries) -> Entries:
    """Without the entries that have no value."""
    if len(gaps := found.row[np.isnan(found.value)]):
        first = reading.table.place(gaps[0]).lower()
        reading.note(f"Dropped {counted(len(gaps), 'row')} with no {reading.noun}, the first at {first}.")
        found = found.where(~np.isnan(found.value))
    if not len(found.value):
        raise InputError(f"There are no {reading.noun}s. Give at least one, with its user and its item.")
    check_size(int(np.count_nonzero(found.value)) if reading.is_dense else len(found.value))
    if not (reading.options.layout or reading.is_chosen):
        _check_ids(reading)
    if reading.noun == "rating" and not reading.options.scale and (reading.is_matrix or reading.is_guess):
        _check_scale(reading, found.value[~(strays(found.value) | np.isin(found.value, CODES))])
    return found


def _check_ids(reading: Reading) -> None:
    fix = f"Head its columns user, item and {reading.noun}, or set layout."
    if reading.is_matrix:  # in which one film may well be called Price
        named = [each for each in reading.free[:50] if each not in reading.ignored and not each.names("aside")]
    else:
        named = [each for role, each in reading.roles.items() if role in ("user", "item")]
    facts = [each for each in named if _FACTS.fullmatch(key(each.heading))]
    if facts and len(facts) >= min(2, len(named) / 2):
        seems = (
            f"It seems to describe items or people, as {facts[0]} does: it may be a catalogue, or one person's export"
        )
        raise InputError(f"{seems}. {fix}")
    name, count = max(reading.namesakes.items(), key=lambda each: each[1], default=("", 0))
    if count + 1 >= 100:
        raise InputError(f"As a matrix, it has {count + 1:,} rows or columns called {shown(name)}. {fix}")


def _check_scale(reading: Reading, values: Floats) -> None:
    top = abs(values).max(initial=0)
    seems = f"Its ratings would run to {top:,.12g}, so they seem to be ids or other numbers"
    if reading.is_matrix and top > 100 and not reading.options.layout:
        raise InputError(f"{seems}. Set layout, or set scale if that is right.")
    if not reading.is_matrix and top > 1_000 and not are_counts(values):
        raise InputError(f"{seems}. Set rating to the column that holds the ratings.")
