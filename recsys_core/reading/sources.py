"""Opening a path, a frame or an upload as a table to read."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import pandas as pd

from recsys_core.messages import InputError
from recsys_core.reading import members
from recsys_core.reading.files import answers, archive, formats
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import ReadError, problem_of

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str]


@dataclass(frozen=True)
class UploadedFiles:
    """Files that came as bytes, and have no path."""

    files: list[File]
    members: list[str] = field(default_factory=list)  # what they hold, once they have been opened


@contextmanager
def opened(
    source: Source | UploadedFiles, options: Options, purpose: str, keywords: Mapping[str, str] | None = None
) -> Iterator[Reading]:
    """Yield the table, which is to hold "ratings", "training ratings", "held-out ratings" or "predictions".

    An error in the block names its file. `keywords` are the caller's own names for any switches.
    """
    noun, name, notes = members.noun_for(purpose), "", list[str]()
    try:
        if isinstance(source, pd.DataFrame):
            table, files = formats.of_frame(source), []
        else:
            sent = source if isinstance(source, UploadedFiles) else UploadedFiles([File.at(source)])
            name = ", ".join(file.name for file in sent.files)
            files = archive.unpack(*sent.files)
            sent.members[:] = [file.name for file in files]
            chosen = members.choose(files, options, purpose, notes)
            files.sort(key=lambda file: file is not chosen)
            if chosen.name != name:
                name = chosen.name if len(sent.files) > 1 else f"{name}, {chosen.name}"
            table = formats.of_file(chosen, options, notes)
        yield Reading(answers.with_numbers_set_off(table), options, noun, notes, files)
    except InputError as error:
        raise ReadError(replace(problem_of(error), file=name), keywords) from None
