"""Where a table comes from, and what each caller calls the switches that messages recommend."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import pandas as pd

from recsys_core.data.reading import File, Options, archive, formats
from recsys_core.data.reading.layouts.base import Reading
from recsys_core.messages import InputError, Level, Note, Unsettled, check_choice, shown

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str]

_RATINGS = r"rating|^u\.data$|\.inter$|respons|survey"
# Words in the name of a file or sheet that holds each, the more telling first.
MEMBERS = {
    "ratings": [_RATINGS],
    "held-out ratings": ["test|held|truth|qrel|solution", _RATINGS],
    "predictions": ["pred|score|submi|(?<![a-z])(rec|run|rank)"],
}
SHARED = ("member", "encoding", "separator", "header", "layout", "user", "item", "ignore", "unseen")
OWN = {"rating": ("rating", "likes", "scale", "zero_is_unseen", "time"), "score": ("score", "rank", "order", "model")}
_SWITCH = "|".join((*SHARED, *OWN["rating"], *OWN["score"]))
_ADVICE = re.compile(rf"((?:;|, or| Or)? [Ss]et )((?:(?:{_SWITCH})\b(?:, | or )?)+)((?:[^.]|\.\S)*)(\.?)")


@dataclass(frozen=True)
class Sent:
    """Files that came as bytes, and have no path."""

    files: list[File]
    members: list[str] = field(default_factory=list)  # what they hold, once they have been opened


@contextmanager
def opened(source: Source | Sent, options: Options, purpose: str) -> Iterator[Reading]:
    """The table, which is to hold what `purpose` says: a key of MEMBERS. An error in the block names its file."""
    noun = "score" if purpose == "predictions" else "rating"
    if isinstance(source, pd.DataFrame):
        table = formats.of_frame(source)
        if {"user", "item", noun} <= set(table.headings) and not (options.layout or options.likes):
            own: Any = {role: role for role in ("user", "item", noun) if getattr(options, role) is None}
            options = replace(options, **own)  # whatever else it has, such as user_id
        yield Reading(table, options, noun)
        return
    sent = source if isinstance(source, Sent) else Sent([File.at(source)])
    given = sent.files
    name, notes = ", ".join(file.name for file in given), list[str]()
    try:
        files = archive.unpack(*given)
        sent.members[:] = [file.name for file in files]
        file = _member(files, options, purpose, notes)
        if file.name != name:
            name = file.name if len(given) > 1 else f"{name}, {file.name}"
        yield Reading(formats.of_file(file, options, notes), options, noun, notes, [file, *filter(file.__ne__, files)])
    except InputError as problem:
        problem.args = (f"{name}: {problem}",)
        raise


def _member(files: list[File], options: Options, purpose: str, notes: list[str]) -> File:
    """The one whose name says so, else the largest. If another is about as likely, the choice is not ours."""
    names = [file.name for file in files]
    check_choice("member", options.member, (None, *names))
    if options.member is not None or len(files) == 1:
        return files[names.index(options.member or names[0])]
    likely = [file for file in files if not file.is_aside] or files
    if purpose == "ratings":
        likely = [file for file in likely if not re.search(r"(?i)pred", file.base)] or likely
    for words in MEMBERS[purpose]:
        likely = [file for file in likely if re.search(words, file.base, re.IGNORECASE)] or likely
    rivals = [file.name for file in likely if file.size * 20 > likely[0].size]
    if len(rivals) > 1 and purpose != "ratings":
        message = f"Any of {', '.join(map(shown, rivals[:10]))} could hold the {purpose}. Give one, or set member."
        raise Unsettled(message, "member", rivals)
    said = f"Of {len(files)} files or sheets, read {shown(likely[0].name)}. Set member to read another."
    notes.append(Note(said, Level.WARNING if len(rivals) > 1 else Level.INFO))
    return likely[0]


def check_switches(given: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise InputError(f"There is no switch {unknown[0]!r}. Use: {', '.join(known)}.")


def respelt(message: object, names: Mapping[str, str] | None) -> Note:
    """Its advice to set a switch, in the `names` that the caller has for them. With None, the advice is left out."""

    def advice(found: re.Match[str]) -> str:
        if names is None:
            return found[4] if found[1].startswith((";", ",")) else ""
        return found[1] + re.sub(r"\w+", lambda word: names.get(word[0], word[0]), found[2]) + found[3] + found[4]

    return Note(_ADVICE.sub(advice, str(message)), getattr(message, "level", Level.INFO))


@contextmanager
def respelling(names: Mapping[str, str] | None) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        problem.args = (str(respelt(problem, names)),)
        raise
