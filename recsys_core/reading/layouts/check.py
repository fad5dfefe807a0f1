"""One check of the result, whatever the layout. What nobody could have meant is a misreading, and is refused."""

import re

import numpy as np

from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.headings import key
from recsys_core.reading.layouts.base import Entries, Reading
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import check_size

MOST_NAMESAKES = 100
_FACTS = re.compile(
    r"(release|start|end)?year(published)?|runtime\w*|(num|number)of\w+|(vote|rating|read|review)s?_?count|"
    r"(num)?votes|(imdb|average|avg|mean)(rating|score)|voteaverage|price|budget|revenue|popularity|episodes|members|"
    r"age|gender|occupation|zipcode"
)


def checked(reading: Reading, found: Entries) -> Entries:
    """Return the entries that have a value, unless the table was plainly misread."""
    if len(gaps := found.row[np.isnan(found.value)]):
        first = reading.table.place(gaps[0]).lower()
        reading.note_loss(f"Dropped {counted(len(gaps), 'row')} with no {reading.noun}, the first at {first}.")
        found = found.where(~np.isnan(found.value))
    if not len(found.value):
        raise InputError(f"There are no {reading.noun}s. Give at least one, with its user and its item.")
    check_size(int(np.count_nonzero(found.value)) if reading.is_dense else len(found.value))
    if not (reading.options.layout or reading.is_chosen):
        _refuse_a_catalogue(reading)
        _refuse_many_namesakes(reading)
    return found


def _refuse_a_catalogue(reading: Reading) -> None:
    """Refuse a table whose users or items would be facts, such as Year and Runtime."""
    if reading.is_matrix:  # in which one film may well be called Price
        named = [
            each for each in reading.free_columns[:50] if each not in reading.ignored and not each.is_headed_as("aside")
        ]
    else:
        named = [each for role, each in reading.roles.items() if role in ("user", "item")]
    facts = [each for each in named if _FACTS.fullmatch(key(each.heading))]
    if facts and len(facts) >= min(2, len(named) / 2):
        seems = f"It seems to describe items or people, as {facts[0]} does"
        raise refuse(f"{seems}: it may be a catalogue, or one person's export. {_fix(reading)}", "layout")


def _refuse_many_namesakes(reading: Reading) -> None:
    """Refuse a matrix in which one name comes so often that it must be a long table."""
    for name, copies in reading.namesakes.most_common(1):
        if copies + 1 >= MOST_NAMESAKES:
            seems = f"As a matrix, it has {copies + 1:,} rows or columns called {quoted(name)}"
            raise refuse(f"{seems}. {_fix(reading)}", "layout")


def _fix(reading: Reading) -> str:
    return f"Head its columns user, item and {reading.noun}."
