"""An Upload holds a person's files, with the switches that say how to read them.

A switch is an option of the file reader, such as `separator=";"`. The files are kept so that they can be read again
whenever the person changes a switch:

    upload = Upload([file])
    upload.set_switches(separator=";")
    with upload.open("ratings") as reading:
        ratings = ratings_in(reading)
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pages.kit.uploads.preview import TablePreview
from recsys_core import InputError
from recsys_core.reading.files.archive import File
from recsys_core.reading.layouts.base import Reading
from recsys_core.reading.options import Options
from recsys_core.reading.questions import Choice, ReadProblem, ReadQuestion, problem_of
from recsys_core.reading.sources import UploadedFiles, opened

# After a change of one of these, the table may have quite different columns. "member" picks a sheet or a packed file.
SWITCHES_OF_SHAPE = ("member", "separator", "layout")
# These name columns or rows, so such a change unsets them.
SWITCHES_OF_COLUMNS = ("user", "item", "rating", "score", "rank", "time", "ignore", "ignore_rows")

# A function that takes switches as keywords, sets them on an upload, and then reads its files again.
SetSwitches = Callable[..., None]


@dataclass
class Upload:
    """The files from one upload box, how to read them, and what happened when they were last read."""

    files: list[File] = field(default_factory=list)
    options: Options = field(default_factory=Options)  # the value of every switch
    preview: TablePreview = field(default_factory=TablePreview)
    problem: ReadProblem | None = None  # why the files could not be read
    model_question: ReadQuestion | None = None  # "Which of the file's models?", once the person has answered it
    is_corrected: bool = False  # the person has used the panel "Change how it is read", which then stays open
    is_example: bool = False
    is_borrowed: bool = False  # the file was uploaded for another purpose, and has both ratings and predictions
    is_left_over: bool = False  # these are titles that were uploaded for earlier ratings than those in use
    last_good: "Upload | None" = None  # a copy from the last time that the files were read with no problem

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)

    @property
    def label(self) -> str:
        """The name, and the sheet and the model that were read if there are several: "runs.xlsx (Sheet1, EASE)"."""
        details = []
        if len(self.preview.members) > 1:
            details.append(self.preview.members[0])
        if self.model and self.model.meaning not in details:
            details.append(self.model.meaning)
        if details:
            return f"{self.name} ({', '.join(details)})"
        return self.name

    @property
    def model(self) -> Choice | None:
        """The model that is chosen, if the file holds the predictions of several. Otherwise None.

        It is the answer to `model_question` whose switches are all set already.
        """
        if self.model_question is None:
            return None
        for choice in self.model_question.choices:
            is_already_set = replace(self.options, **choice.switches) == self.options
            if is_already_set:
                return choice
        return None

    @property
    def is_changed(self) -> bool:
        """Whether the files or the switches differ from those that were last read with no problem."""
        last_good = self.last_good or Upload()
        return (self.files, self.options) != (last_good.files, last_good.options)

    def replace_files(self, files: list[File], is_example: bool = False, is_borrowed: bool = False) -> None:
        """Start again with other files and no switches. `last_good` stays, in case the new files cannot be read."""
        self.copy_from(Upload(files, is_example=is_example, is_borrowed=is_borrowed, last_good=self.last_good))

    def restore_last_good(self) -> None:
        """Go back to the files and switches that were last read with no problem. If there are none, become empty."""
        last_good = self.last_good
        self.copy_from(last_good or Upload())
        self.last_good = last_good

    def clear(self) -> None:
        """Become empty, with nothing to go back to."""
        self.copy_from(Upload())

    def copy_from(self, other: "Upload") -> None:
        """Give every field the value that it has in the other upload."""
        for upload_field in fields(self):
            setattr(self, upload_field.name, getattr(other, upload_field.name))

    def set_switches(self, **switches: Any) -> None:
        """Set these switches, and unset any earlier ones that they make meaningless."""
        outdated: list[str] = []
        if any(switch in switches for switch in SWITCHES_OF_SHAPE):
            outdated += SWITCHES_OF_COLUMNS
        if "scale" in switches:
            outdated.append("threshold")  # it was meant for the earlier scale
        unset: dict[str, Any] = dict.fromkeys(outdated, None)
        self.options = replace(self.options, **(unset | switches))  # a switch that is in both gets its new value

    @contextmanager
    def open(self, purpose: str) -> Iterator[Reading]:
        """Open the table in the files. `purpose` is what messages call its contents, such as "ratings".

        An InputError inside the block is noted as `problem`, and raised again. The preview is updated in any case.
        """
        source = UploadedFiles(self.files)
        reading = None
        try:
            with opened(source, self.options, purpose) as reading:
                yield reading
        except InputError as error:
            self.problem = problem_of(error)
            raise
        finally:
            self.preview = TablePreview.of(reading) if reading else TablePreview(members=source.members)
