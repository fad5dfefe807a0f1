"""Opening a source of data: a path, a pandas frame or an upload. This is where all reading starts.

    with opened("ratings.zip", Options(), "ratings") as reading:
        ratings = ratings_in(reading)

A `Reading` holds the table, the caller's switches, and whatever the file reader finds out about the table. A
switch is an option such as `separator=";"`. A member is one file of an archive, or one sheet of a workbook.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import pandas as pd

from recsys_core.messages import InputError
from recsys_core.reading import members
from recsys_core.reading.files import answers, archive, formats, frames
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import ReadError, problem_of

Source: TypeAlias = pd.DataFrame | str | os.PathLike[str]


@dataclass(frozen=True)
class UploadedFiles:
    """Files that came as bytes, and have no path."""

    files: list[File]
    # The names of the files and sheets inside them. `opened` fills this in, even if it then cannot read the table.
    members: list[str] = field(default_factory=list)


@contextmanager
def opened(
    source: Source | UploadedFiles, options: Options, purpose: str, keywords: Mapping[str, str] | None = None
) -> Iterator[Reading]:
    """Yield a `Reading` of the source's table. An InputError in the `with` block gets the name of the file added.

    `purpose` says what the table should hold: "ratings", "training ratings", "test ratings" or "predictions".
    `keywords` gives the caller's own names for any switches, for use in error messages.
    """
    notes: list[str] = []
    files: list[File] = []
    file_name = ""  # for error messages. It becomes more exact once a member is chosen
    try:
        if isinstance(source, pd.DataFrame):
            table = frames.as_table(frames.LeanFrame.of(source))
        else:
            upload = source if isinstance(source, UploadedFiles) else UploadedFiles([File.at(source)])
            file_name = _name_of_upload(upload)
            unpacked = archive.unpack(*upload.files)
            upload.members[:] = [file.name for file in unpacked]  # fills the list that the caller holds

            chosen = members.choose(unpacked, options, purpose, notes)
            file_name = _name_of_member(upload, chosen)
            files = [chosen] + [file for file in unpacked if file is not chosen]
            table = formats.of_file(chosen, options, notes)
        table = answers.with_numbers_in_brackets(table)
        yield Reading(table, options, value_role=members.value_role_for(purpose), notes=notes, files=files)
    except InputError as error:
        problem = replace(problem_of(error), file=file_name)
        raise ReadError(problem, keywords) from None


def _name_of_upload(upload: UploadedFiles) -> str:
    return ", ".join(file.name for file in upload.files)


def _name_of_member(upload: UploadedFiles, member: File) -> str:
    """Return what a message calls the file that is read: "ratings.csv", or "data.zip, ratings.csv" if it was packed."""
    upload_name = _name_of_upload(upload)
    if len(upload.files) > 1 or member.name == upload_name:
        return member.name
    return f"{upload_name}, {member.name}"
