"""Which file of an archive, or which sheet of a workbook, to read."""

import re
from pathlib import PurePosixPath

import numpy as np

from recsys_core.messages import InputError, check_choice, quoted
from recsys_core.reading import layouts
from recsys_core.reading.files import formats
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import ask, choice
from recsys_core.reading.table import MAX_CHOICES

_RATINGS = r"rating|^u\.data$|\.inter$|respons|survey"
# Words in the name of a file or sheet that holds each, the more telling first.
_TELLING_WORDS = {
    "ratings": [_RATINGS],
    "training ratings": ["train|base", _RATINGS],
    "held-out ratings": ["test|held|truth|qrel|solution", _RATINGS],
    "predictions": ["pred|score|submi|(?<![a-z])(rec|run|rank)"],
}
SMALLEST_RIVAL = 1 / 20  # of the largest
NUMBERS_IN_NOTES = 5
QUICK_TO_TRY = 100_000  # bytes, or filled cells


def noun_for(purpose: str) -> str:
    return "score" if purpose == "predictions" else "rating"


def choose(files: list[File], options: Options, purpose: str, notes: list[str]) -> File:
    """Return the one whose name says that it holds what `purpose` says. Ask if several could."""
    names = [file.name for file in files]
    check_choice("member", options.member, (None, *names))
    if options.member is not None or len(files) == 1:
        return files[names.index(options.member or names[0])]
    likely = _by_name(files, purpose)
    likely = [file for file in likely if file.size > SMALLEST_RIVAL * likely[0].size] or likely[:1]
    if 1 < len(likely) <= MAX_CHOICES:
        likely = [file for file in likely if _may_be_read(file, options, purpose)] or likely[:1]
    if len(likely) > 1:
        raise ask(
            f"Any of {', '.join(quoted(file.name) for file in likely[:10])} could hold the {purpose}.",
            "Which one should be read?",
            *(choice(file.name, member=file.name) for file in likely[:MAX_CHOICES]),
            picks_model=purpose == "predictions",
        )
    notes.append(f"Of {len(files)} files or sheets, read {quoted(likely[0].name)}.")
    return likely[0]


def _by_name(files: list[File], purpose: str) -> list[File]:
    likely = [file for file in files if not file.is_aside] or files
    if purpose != "predictions":
        likely = [file for file in likely if not re.search(r"(?i)pred", file.base)] or likely
    for words in _TELLING_WORDS[purpose]:
        likely = [file for file in likely if re.search(words, file.base, re.IGNORECASE)] or likely
    exact = [file for file in likely if PurePosixPath(file.base).stem.casefold() == purpose]
    return exact or likely


def _may_be_read(file: File, options: Options, purpose: str) -> bool:
    """Return False for a small member, such as a page of notes, in which no layout finds anything."""
    if file.size > QUICK_TO_TRY:
        return True
    try:
        found = layouts.read(Reading(formats.of_file(file, options, []), options, noun_for(purpose)))
    except InputError:
        return _has_many_numbers(file)
    needs_values = purpose != "predictions" and not options.likes  # any sentence could pass for a list of items
    return not (needs_values and np.isnan(found.value).all())


def _has_many_numbers(file: File) -> bool:
    """A table with one bad cell, or with a question, must not lose to its rival in silence."""
    text = " ".join(map(" ".join, file.sheet.rows)) if file.sheet else file.data.decode(errors="replace")
    return len(re.findall(r"\d+", text)) > NUMBERS_IN_NOTES
