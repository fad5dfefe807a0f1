"""Where a table comes from, and what each caller calls the switches that messages recommend."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeAlias

import pandas as pd

from recsys_core.data.reading import File, Options, archive, formats
from recsys_core.data.reading.layouts.base import Reading
from recsys_core.messages import InputError, Level, Note, check_choice, shown

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str]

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
def opened(source: Source | Sent, options: Options, noun: str) -> Iterator[Reading]:
    """The table, which is to hold ratings or scores as `noun` says. An error in the block names its file."""
    if isinstance(source, pd.DataFrame):
        yield Reading(formats.of_frame(source), options, noun)
        return
    sent = source if isinstance(source, Sent) else Sent([File.at(source)])
    given = sent.files
    name, notes = ", ".join(file.name for file in given), []
    try:
        files = archive.unpack(*given)
        sent.members[:] = [file.name for file in files]
        check_choice("member", options.member, (None, *sent.members))
        file = next(file for file in files if options.member in (None, file.name))
        name = name if [file.name] == [name] else file.name if len(given) > 1 else f"{name}, {file.name}"
        if len(files) > 1 and options.member is None:
            notes.append(f"Of {len(files)} files or sheets, read {shown(file.name)}. Set member to read another.")
        yield Reading(formats.of_file(file, options, notes), options, noun, notes, [file, *filter(file.__ne__, files)])
    except InputError as problem:
        problem.args = (f"{name}: {problem}",)
        raise


def check_switches(given: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise InputError(f"There is no switch {unknown[0]!r}. Use: {', '.join(known)}.")


def respelt(message: object, names: Mapping[str, str] | None) -> Note:
    """Its advice to set a switch, in the `names` that the caller has for them. With None, the advice is left out."""

    def advice(found: re.Match[str]) -> str:
        if names is None:
            return found[4] * found[1].startswith((";", ","))
        return found[1] + re.sub(r"\w+", lambda word: names.get(word[0], word[0]), found[2]) + found[3] + found[4]

    return Note(_ADVICE.sub(advice, str(message)), getattr(message, "level", Level.INFO))


@contextmanager
def respelling(names: Mapping[str, str] | None) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        problem.args = (str(respelt(problem, names)),)
        raise
