"""A lecture's handout and its answer key as one download, so that a lecturer always has both.

For example:

    name = file_name(lecture, "latex")            # such as "Week-3-handout-and-key-latex.zip"
    content = lecture_with_key(lecture, "latex")  # a zip of Week-3-handout.tex and Week-3-key.tex
"""

from recsys_core.lecture.export import moodle, paper
from recsys_core.lecture.export.latex import LatexFormat
from recsys_core.lecture.export.markdown import MarkdownFormat
from recsys_core.lecture.lecture import file_stem
from recsys_core.lecture.prepared import PreparedLecture
from recsys_core.sheets.download import SheetFormat, zipped


def file_name(lecture: PreparedLecture, sheet_format: SheetFormat) -> str:
    if sheet_format == "moodle":
        return f"{file_stem(lecture.title)}-moodle.xml"
    return f"{file_stem(lecture.title)}-handout-and-key-{sheet_format}.zip"


def lecture_with_key(lecture: PreparedLecture, sheet_format: SheetFormat) -> bytes:
    """Return a zip of the handout and its key. Moodle's XML holds both already, so it comes as it is.

    Raise InputError if the format is Moodle's and the lecture has no question.
    """
    if sheet_format == "moodle":
        return moodle.quiz(lecture).encode()
    write = LatexFormat() if sheet_format == "latex" else MarkdownFormat()
    ending = "tex" if sheet_format == "latex" else "md"
    return zipped(
        {
            f"{file_stem(lecture.title)}-handout.{ending}": paper.handout(lecture, write),
            f"{file_stem(lecture.title)}-key.{ending}": paper.key(lecture, write),
        }
    )
