"""Choosing which member to read: which file of an archive, or which sheet of a workbook.

The choice depends on the purpose, which is "ratings", "training ratings", "test ratings" or "predictions". From a
zip with train.csv and test.csv, for example, the test ratings are read from test.csv.
"""

import re
from pathlib import PurePosixPath

import numpy as np

from recsys_core.messages import InputError, check_choice, quoted
from recsys_core.reading import layouts
from recsys_core.reading.files import formats
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import ReadError, ask, choice
from recsys_core.reading.table import MAX_CHOICES, MAX_NAMES_LISTED

# For each purpose, patterns for the name of a member that serves it. The stronger evidence comes first.
# A pattern lists parts of names, with | between them. MovieLens calls its ratings u.data, and RecBole's end in .inter.
_RATINGS = r"rating|^u\.data$|\.inter$|respons|survey"
_NAME_PATTERNS = {
    "ratings": [_RATINGS],
    "training ratings": ["train|base", _RATINGS],
    "test ratings": ["test|held|truth|qrel|solution", _RATINGS],
    "predictions": ["pred|score|submi|(?<![a-z])(rec|run|rank)"],  # the last three only at the start of a word
}
MIN_SHARE_OF_LARGEST = 1 / 20  # a member that is smaller than this is not considered
MAX_SIZE_TO_TRY = 100_000  # bytes, or filled cells. Trying to read a larger member would take too long
MAX_NUMBERS_IN_PROSE = 5  # a member with more numbers is not just a page of notes


def value_role_for(purpose: str) -> str:
    """Return what one value is called in a table with this purpose."""
    return "score" if purpose == "predictions" else "rating"


def choose(files: list[File], options: Options, purpose: str, notes: list[str]) -> File:
    """Return the member to read, or raise a question if several could serve the purpose.

    The switch `member` decides if it is set. Otherwise the members are narrowed down by name, by size and by
    contents. `files` must have the largest first.
    """
    names = [file.name for file in files]
    check_choice("member", options.member, (None, *names))
    if options.member is not None:
        return files[names.index(options.member)]
    if len(files) == 1:
        return files[0]

    candidates = _with_the_best_names(files, purpose)
    largest = candidates[0]
    candidates = [file for file in candidates if file.size > MIN_SHARE_OF_LARGEST * largest.size]
    if 1 < len(candidates) <= MAX_CHOICES:
        candidates = [file for file in candidates if _may_hold_a_table(file, options, purpose)]
    if len(candidates) > 1:
        raise _which_member(candidates, purpose)

    chosen = candidates[0] if candidates else largest
    notes.append(f"There are {len(files)} files or sheets. The table was read from {quoted(chosen.name)}.")
    return chosen


def _with_the_best_names(files: list[File], purpose: str) -> list[File]:
    """Return the members whose names best suit the purpose. A step that would leave no member is skipped."""
    # `shorter_list or files` gives the shorter list, unless that is empty.
    files = [file for file in files if not file.is_aside] or files  # not a hidden sheet, and not a file of titles
    if purpose != "predictions":
        files = [file for file in files if not _name_has(file, "pred")] or files
    for pattern in _NAME_PATTERNS[purpose]:
        files = [file for file in files if _name_has(file, pattern)] or files
    named_exactly = [file for file in files if PurePosixPath(file.base).stem.casefold() == purpose]  # "ratings.csv"
    return named_exactly or files


def _name_has(file: File, pattern: str) -> bool:
    return bool(re.search(pattern, file.base, re.IGNORECASE))


def _may_hold_a_table(file: File, options: Options, purpose: str) -> bool:
    """Return whether a member may hold ratings or predictions. To find out, try to read it if it is small."""
    if file.size > MAX_SIZE_TO_TRY:
        return True
    try:
        table = formats.of_file(file, options, notes=[])
        entries = layouts.read(Reading(table, options, value_role_for(purpose)))
    except InputError:
        # A real table can fail too, for one bad cell or with a question. So a member with many numbers still counts.
        # Otherwise another member would be read in its place, and the person would not be told.
        return _count_numbers(file) > MAX_NUMBERS_IN_PROSE
    if purpose == "predictions" or options.likes:  # these may be lists of items, with no values
        return True
    return not np.isnan(entries.value).all()  # without values, any sentence would look like a list of items


def _count_numbers(file: File) -> int:
    return len(re.findall(r"\d+", _text_of(file)))


def _text_of(file: File) -> str:
    if file.sheet:
        return " ".join(" ".join(row) for row in file.sheet.rows)
    return file.all_bytes().decode(errors="replace")


def _which_member(candidates: list[File], purpose: str) -> ReadError:
    """Return the question of which member to read."""
    names = ", ".join(quoted(file.name) for file in candidates[:MAX_NAMES_LISTED])
    choices = [choice(file.name, member=file.name) for file in candidates[:MAX_CHOICES]]
    evidence = f"More than one file or sheet could hold the {purpose}: {names}."
    return ask(evidence, "Which file or sheet should be read?", *choices, picks_model=purpose == "predictions")
