"""The two file layouts of TREC, the conference on evaluating search engines. Neither has headings.

    qrels, which hold the true grades:    topic  filler  document  grade               1 0 doc7 2
    a run, which holds the predictions:   topic  filler  document  rank  score  tag    1 Q0 doc7 1 4.5 mine

A topic is read as a user, and a document as an item. The filler means nothing, and the tag names the model.

`distinct_share(topic, document)` is the share of the rows that are different in those columns: 1 if no pair repeats.
"""

from recsys_core.reading.layouts import long
from recsys_core.reading.layouts.base import Claim, Entries, Evidence, Reading
from recsys_core.reading.questions import refuse
from recsys_core.reading.table import MAX_POINTS, Column, distinct_share

# Ratings come as qrels, and scores as a run. Columns count from 0.
COLUMN_COUNT = {"rating": 4, "score": 6}
VALUE_COLUMN = {"rating": 3, "score": 4}
TOPIC_COLUMN = 0
FILLER_COLUMN = 1
DOCUMENT_COLUMN = 2

USUAL_FILLERS = {"0", "Q0", "q0"}
MOSTLY_DIFFERENT = 0.75  # a share of rows


def claims(reading: Reading) -> list[Claim]:
    """Claim a table that has TREC's number of columns and no headings, if its cells fit too."""
    columns = reading.table.columns
    has_the_shape = len(columns) == COLUMN_COUNT[reading.value_role] and not any(reading.table.headings)
    switches_rule_it_out = reading.switches_imply_long or reading.options.likes
    if not has_the_shape or switches_rule_it_out:
        return []
    has_usual_filler = set(columns[FILLER_COLUMN].head) <= USUAL_FILLERS
    if has_usual_filler or _fits_with_another_filler(columns, reading.value_role):
        return [Claim(Evidence.CERTAIN, "trec")]
    return []


def read(reading: Reading) -> Entries:
    """Return an entry for each row. Each column's role follows from its place."""
    columns = reading.table.columns
    noun = reading.value_role
    if len(columns) != COLUMN_COUNT[noun]:
        cause = f"A TREC file of {noun}s has {COLUMN_COUNT[noun]} columns, but this table has {len(columns)}."
        raise refuse(f"{cause} Check that it is the right file.", "layout")
    if noun == "rating":
        reading.note(
            "The table was read as TREC qrels. Its columns are the topic (the user), the iteration (not used), the "
            "document (the item) and the relevance grade (the rating)."
        )
    else:
        reading.note("The table was read as a TREC run. Each list is ordered by its scores.")
    reading.roles = {"user": columns[TOPIC_COLUMN], "item": columns[DOCUMENT_COLUMN], noun: columns[VALUE_COLUMN[noun]]}
    return long.entries(reading)


def _fits_with_another_filler(columns: list[Column], noun: str) -> bool:
    """Return whether the cells look like TREC's, although the second column holds something other than 0 or Q0."""
    if noun == "rating":
        return _fits_qrels(columns)
    return _fits_a_run(columns)


def _fits_qrels(columns: list[Column]) -> bool:
    """Return whether four columns with an unusual filler are qrels, and not "user, item, title, rating"."""
    topic, filler, document, grade = columns
    has_grades = _holds_whole_numbers(grade) and grade.upper_quartile_size <= MAX_POINTS
    if not has_grades or not _has_each_document_once(topic, document):
        return False
    return not _could_hold_items(topic, filler, document)


def _fits_a_run(columns: list[Column]) -> bool:
    """Return whether six columns with an unusual filler are a run. A last column of words makes that sure."""
    topic, filler, document, rank, score, tag = columns
    if not _holds_whole_numbers(rank) or not _has_each_document_once(topic, document):
        return False
    tag_is_a_word = not tag.numbers and not tag.is_time
    if score.numbers and tag_is_a_word:
        return True
    return not _could_hold_items(topic, filler, document)


def _holds_whole_numbers(column: Column) -> bool:
    return bool(column.numbers) and column.has_no_fractions


def _has_each_document_once(topic: Column, document: Column) -> bool:
    """Return whether both columns could hold ids, and no topic has the same document twice."""
    could_be_ids = document.has_no_fractions and not topic.is_time  # an id is a word or a whole number
    return could_be_ids and distinct_share(topic, document) == 1


def _could_hold_items(first: Column, second: Column, third: Column) -> bool:
    """Return whether the second column could hold the ids of items, so that it is no filler."""
    # If it holds numbers and the third holds words, the words would be titles, and each id would have just one title.
    looks_like_id_and_title = bool(second.numbers) and not third.numbers
    some_user_repeats = not first.is_key
    if looks_like_id_and_title and some_user_repeats:
        # With one title for each id, there are as many different (id, title) pairs as different ids.
        has_one_title_each = distinct_share(second) == distinct_share(second, third)
        if not has_one_title_each:
            return False
    # A user seldom has the same item twice, but a topic has the same filler again and again.
    return second.has_no_fractions and distinct_share(first, second) > MOSTLY_DIFFERENT
