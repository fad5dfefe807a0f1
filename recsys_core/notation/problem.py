"""Reading the ranked lists of a course's problem: as marks or grades, or as document ids.

The number of relevant items in all may follow one list, or stand on a line of its own for all of them:

    q1: R N N R (10 relevant)          R R N N R
    q2: N R R (3 relevant)             There are 8 relevant documents in all.

A list of marks may also be given by its hits, as in "hits at ranks 1, 3 and 4 of 10".
"""

import re
from dataclasses import dataclass, replace

from recsys_core import limits
from recsys_core.messages import InputError, quoted
from recsys_core.notation import documents, lists
from recsys_core.notation.lists import WrittenList
from recsys_core.notation.typed import tidy

MOST_LINES = 3 * limits.LESSON_ROWS  # a lesson's rows cannot fill more, even with a line for each judgement

# Only these words may stand around the number. Others, such as "were not retrieved", would change its meaning.
_COUNT = r"(?P<count>[1-9]\d{0,2}(,\d{3})+|\d{1,9})"
_NOUN = r"( (documents?|docs?|items?|films?|movies?|ones))?"
_IN_ALL = r"( (in all|in total|altogether|overall|in the collection))*"
_TOTAL = rf"(there are )?(a total of )?{_COUNT} relevant{_NOUN}{_IN_ALL}\)?\.?"
_TOTAL_ALONE = re.compile(rf"\(?{_TOTAL}", re.IGNORECASE)
_TOTAL_AT_THE_END = re.compile(rf"[\s,;|(]{_TOTAL}$", re.IGNORECASE)
_TOTAL_AFTER_A_LABEL = re.compile(rf"(total |number of )?relevant{_NOUN}{_IN_ALL} ?[:=] ?{_COUNT}", re.IGNORECASE)
_COULD_NAME_AN_ID = re.compile(rf"relevant{_NOUN} ?[:=] ?\d+", re.IGNORECASE)
_HITS_AT_RANKS = re.compile(
    r"""
    (?P<name> [^:]*: )? [ ]?
    ( (hits|relevant) [ ] )? ( at [ ] )? ( ranks? | positions? ) [ ]
    (?P<ranks> \d{1,9} ( ( ,[ ]? | [ ] | ,?[ ]and[ ] ) \d{1,9} )* )     # 1, 3 and 4
    [ ] ( out [ ] )? of [ ] (?P<length> \d{1,9} ) \.?
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Totals:
    """The numbers of relevant items in a text."""

    text_without: str
    of_each_line: list[int | None]  # for each line of that text that is not empty
    of_all: int | None
    doubtful_line: str  # such as "Relevant: 8", if there is one. Beside ids that are numbers, it could name an id


def read(text: str) -> list[WrittenList]:
    """Return the lists in a text. Raise an InputError that says what to change, if it cannot be read."""
    totals = _split_off_totals(text)
    found = documents.read(totals.text_without)
    written = found[0] if found else lists.read(totals.text_without)
    if totals.doubtful_line and not found and not lists.is_binary(written):
        raise InputError(
            f"In {quoted(totals.doubtful_line)}, the number could be an id or a count. "
            f"For a count, write {totals.of_all} relevant. For an id, write Relevant ids: {totals.of_all}."
        )

    of_each_list = totals.of_each_line
    if len(of_each_list) != len(written):  # so a line is not a list
        if any(total is not None for total in of_each_list):
            raise InputError("Put the number of relevant items on a line of its own, such as: 8 relevant.")
        of_each_list = [None for _ in written]
    return [replace(one, relevant=totals.of_all if own is None else own) for one, own in zip(written, of_each_list)]


def has_marks(text: str) -> bool:
    """Return whether the lists only say what is relevant, with no grades. `read` must accept the text."""
    text_of_lists = _split_off_totals(text).text_without
    if found := documents.read(text_of_lists):
        _, are_binary = found
        return are_binary
    return lists.has_marks(text_of_lists)


def has_documents(text: str) -> bool:
    """Return whether the text can be read as document ids, with their judgements apart."""
    try:
        return any(one.items for one in read(text))
    except InputError:
        return False


def _split_off_totals(text: str) -> Totals:
    if len(text) > limits.PASTED_CHARACTERS or text.count("\n") > MOST_LINES:
        remedy = "Shorten it, or upload it on the page Your data."
        raise InputError(f"The list is too long for a lesson, which has a limit of {limits.LESSON_ROWS} rows. {remedy}")
    lines = []
    of_each_line: list[int | None] = []
    of_all = None
    doubtful_line = ""
    for line in text.splitlines():
        tidied = tidy(line)
        if alone := _TOTAL_ALONE.fullmatch(tidied) or _TOTAL_AFTER_A_LABEL.fullmatch(tidied):
            if of_all is not None:
                raise InputError("Two lines give a number of relevant items. Put each at the end of its list's line.")
            of_all = _count(alone)
            doubtful_line = tidied if _COULD_NAME_AN_ID.fullmatch(tidied) else ""
            lines.append("")  # so that a message still names the right line
        elif at_the_end := _TOTAL_AT_THE_END.search(tidied):
            lines.append(_with_hits_as_marks(tidied[: at_the_end.start()].rstrip(" ,;|(")))
            of_each_line.append(_count(at_the_end))
        else:
            lines.append(_with_hits_as_marks(line))
            if tidied:
                of_each_line.append(None)
    return Totals("\n".join(lines), of_each_line, of_all, doubtful_line)


def _with_hits_as_marks(line: str) -> str:
    """Return "R N R" for a line such as "hits at ranks 1 and 3 of 3", and any other line as it is."""
    match = _HITS_AT_RANKS.fullmatch(tidy(line))
    if not match:
        return line
    hits = {int(rank) for rank in re.findall(r"\d+", match["ranks"])}
    length = int(match["length"])
    if length > limits.LESSON_ROWS:
        raise InputError(
            f"A list of {length:,} is over the limit of {limits.LESSON_ROWS} rows. Give only the top of the list."
        )
    if min(hits) < 1 or max(hits) > length:
        raise InputError(f"A list of {length} has the ranks 1 to {length}. Check the ranks of the hits.")
    marks = ["R" if rank in hits else "N" for rank in range(1, length + 1)]
    return (match["name"] or "") + " ".join(marks)


def _count(match: re.Match[str]) -> int:
    return int(match["count"].replace(",", ""))
