"""TREC's qrels (topic, anything, document, grade) and runs (topic, anything, document, rank, score, tag)."""

from recsys_core.reading.layouts import long
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import MAX_MARKS, Column, distinct_share

_WIDTH = {"rating": 4, "score": 6}
_VALUE_COLUMN = {"rating": 3, "score": 4}
MOSTLY_DIFFERENT = 0.75


def claims(reading: Reading) -> list[Claim]:
    columns = reading.table.columns
    has_the_shape = len(columns) == _WIDTH[reading.noun] and not any(reading.table.headings)
    if not has_the_shape or reading.is_chosen or reading.options.likes:
        return []
    has_usual_filler = set(columns[1].head) <= {"0", "Q0", "q0"}
    return [Claim(Evidence.CERTAIN, "trec", "")] if has_usual_filler or _fits(*columns) else []


def _fits(topic: Column, second: Column, document: Column, grade: Column, *rest: Column) -> bool:
    """Return whether each topic has each document once, with a whole grade or rank, and the second field is no item."""
    is_run = bool(rest)
    is_graded = bool(grade.numbers) and grade.is_whole and (is_run or grade.typical_size <= MAX_MARKS)
    are_documents = document.is_whole and distinct_share(topic, document) == 1 and not topic.is_time
    ends_in_a_tag = is_run and bool(rest[0].numbers) and not (rest[1].numbers or rest[1].is_time)
    return is_graded and are_documents and (ends_in_a_tag or not _could_be_items(topic, second, document))


def _could_be_items(topic: Column, second: Column, third: Column) -> bool:
    """Return whether the second field could hold item ids. If the third held their titles, each id would have one."""
    could_be_titled = bool(second.numbers) and not third.numbers and not topic.is_key
    if could_be_titled and distinct_share(second) != distinct_share(second, third):
        return False
    return second.is_whole and distinct_share(topic, second) > MOSTLY_DIFFERENT


def read(reading: Reading) -> Entries:
    columns, noun = reading.table.columns, reading.noun
    if len(columns) != _WIDTH[noun]:
        raise refuse(f"It has {len(columns)} columns where TREC has {_WIDTH[noun]}. Check the file.", "layout")
    if noun == "rating":
        reading.note("Read as TREC qrels: topic, iteration, document, grade.")
    else:
        reading.note("Read as a TREC run, ordered by its scores.")
    reading.roles = {"user": columns[0], "item": columns[2], noun: columns[_VALUE_COLUMN[noun]]}
    return long.entries(reading)
