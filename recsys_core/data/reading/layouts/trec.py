"""TREC's qrels (topic, anything, document, grade) and runs (topic, anything, document, rank, score, tag)."""

from recsys_core.data.reading.layouts import long
from recsys_core.data.reading.layouts.base import CERTAIN, Claim, Entries, Reading
from recsys_core.data.reading.table import variety
from recsys_core.messages import InputError

_WIDTH, _VALUE = {"rating": 4, "score": 6}, {"rating": 3, "score": 4}


def claim(reading: Reading) -> Claim | None:
    columns, noun = reading.table.columns, reading.noun
    if len(columns) != _WIDTH[noun] or any(reading.table.headings) or reading.is_chosen or reading.options.likes:
        return None
    topic, second, document, fourth, *rest = columns
    is_titled = document.numbers or not second.numbers or topic.is_key or variety(second) == variety(second, document)
    is_item = second.is_whole and variety(topic, second) > 0.75 and is_titled  # with one title to an id, if any
    is_tagged = rest and rest[0].numbers and not (rest[1].numbers or rest[1].is_time)
    is_graded = fourth.numbers and fourth.is_whole and (rest or fourth.size <= 100) and not topic.is_time
    fits = is_graded and document.is_whole and variety(topic, document) == 1 and (is_tagged or not is_item)
    return Claim(CERTAIN, "trec", "") if fits or set(second.head) <= {"0", "Q0", "q0"} else None


def read(reading: Reading) -> Entries:
    columns, noun = reading.table.columns, reading.noun
    if len(columns) != _WIDTH[noun]:
        raise InputError(f"It has {len(columns)} columns where TREC has {_WIDTH[noun]}. Set layout to another.")
    qrels = "Read as TREC qrels: topic, iteration, document, grade. A grade of 1 or more is relevant."
    reading.notes.append(qrels if noun == "rating" else "Read as a TREC run, ordered by its scores.")
    reading.roles = {"user": columns[0], "item": columns[2], noun: columns[_VALUE[noun]]}
    return long.entries(reading)
