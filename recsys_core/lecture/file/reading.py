"""Reads a lecture's file. A mistake in it is named with its line."""

from dataclasses import dataclass, field
from functools import lru_cache

from recsys_core import limits
from recsys_core.lecture.file.lines import (
    ANSWER,
    CHOICE,
    HEADING,
    LINK,
    STRAY_CONVENTION,
    TITLE,
    FileLine,
    asks,
    fence_of,
    one_line,
    split_lines,
    tidy,
)
from recsys_core.lecture.lecture import CONVENTIONS, UNTITLED, Lecture, LectureEntry, Option
from recsys_core.messages import InputError, in_a_list, quoted
from recsys_core.reading.files.archive import File
from recsys_core.reading.files.decoding import decode
from recsys_core.words import private_notes

VERSION = 1
VERSION_KEY = "lecture-format"
HEADER_RULE = "---"  # the lines between two of these, at the top, hold the version and the conventions
LONGEST_CHARACTER = 4  # in bytes
TOO_LONG = f"A lecture has a limit of {limits.LECTURE_CHARACTERS:,} characters. Divide this one into two lectures."
TOO_MANY = f"A lecture has a limit of {limits.LECTURE_ENTRIES} entries. Divide this one into two lectures."


def _mistake(line: int, problem: str) -> InputError:
    return InputError(f"Line {line}: {problem}")


@dataclass
class _EntryLines:
    """Collects the lines of one entry, or those before the first entry."""

    title: str
    start: int  # the line of its heading
    words: list[str] = field(default_factory=list)
    link: str = ""
    answer: str | None = None
    options: list[Option] = field(default_factory=list)
    explanation: list[str] = field(default_factory=list)
    has_public_explanation: bool = False  # so a further choice would start a second list
    line: int = 0  # of its link, its answer or its first choice

    def add(self, line: FileLine) -> None:
        """Take a line that is neither a title nor a heading."""
        if link := line.match(LINK):
            self._claim(line.number)
            self.link = link["named"] or link["bracketed"] or link["bare"]
        elif answer := line.match(ANSWER):
            self._claim(line.number)
            self.answer = one_line(answer["typed"])
        elif choice := line.match(CHOICE):
            if not self.options or self.has_public_explanation:
                self._claim(line.number)
            self.options.append(Option(one_line(choice["words"] or ""), is_right=choice["mark"].lower() == "x"))
        elif line.match(STRAY_CONVENTION):
            advice = f"Put it at the top of the file, between two lines {HEADER_RULE}."
            raise _mistake(line.number, f"A convention belongs in the header. {advice}")
        else:
            self._add_words(line)
            return
        self.keep_notes_of(line)

    def _add_words(self, line: FileLine) -> None:
        text = line.text
        if line.looks_meaningful:
            text = text[: line.indent] + text[line.indent + 1 :]  # without its backslash
        is_after_question = self.answer is not None or self.options or asks(self.link)
        (self.explanation if is_after_question else self.words).append(text)
        if is_after_question and line.meaning.strip():
            self.has_public_explanation = True

    def keep_notes_of(self, line: FileLine) -> None:
        """Move the private notes on a line that has a meaning into the words."""
        is_in_longer_note = private_notes.blanked(line.text) != line.meaning
        if is_in_longer_note or private_notes.line_of_unclosed_note(line.text) is not None:
            raise _mistake(line.number, "A note of several lines starts or ends here. Give it lines of its own.")
        self.words += [f"{private_notes.START} {note} {private_notes.END}" for note in private_notes.notes(line.text)]

    def _claim(self, number: int) -> None:
        """Note that the entry has its link, its answer or its choices at this line. It can have only one of them."""
        if self.line:
            raise _mistake(
                number,
                f"An entry has only one link, answer or list of choices, and this one has it at line {self.line}. "
                "Start a new entry here, with a line such as “## Title”.",
            )
        self.line = number

    def entry(self) -> LectureEntry:
        words = tidy("\n".join(self.words))
        explanation = tidy("\n".join(self.explanation))
        entry = LectureEntry(self.title, words, self.link, self.answer, tuple(self.options), explanation, self.line)
        try:
            check_entry(entry)
        except InputError as problem:
            raise _mistake(self.start, str(problem)) from None
        return entry


def check_entry(entry: LectureEntry) -> None:
    """Raise InputError if the title or the words of an entry are too long."""
    if len(entry.title) > limits.TITLE_CHARACTERS:
        raise InputError(f"The title has more than the limit of {limits.TITLE_CHARACTERS} characters. Shorten it.")
    options = "".join(option.words for option in entry.options)
    if max(len(entry.words), len(entry.explanation), len(options)) > limits.ENTRY_CHARACTERS:
        raise InputError(
            f"The entry has more than the limit of {limits.ENTRY_CHARACTERS:,} characters. Divide it into two entries."
        )


def _check_size(text: str) -> None:
    if len(text) > limits.LECTURE_CHARACTERS:
        raise InputError(TOO_LONG)


def text_of(upload: File) -> str:
    """Return the text of a lecture's file, in whichever encoding it was saved. Raise InputError if it is too long."""
    if len(upload.data) > LONGEST_CHARACTER * limits.LECTURE_CHARACTERS:
        raise InputError(TOO_LONG)
    return decode(upload, encoding=None, notes=[]).whole()


@lru_cache(maxsize=64)
def read(text: str) -> Lecture:
    """Return the lecture in a file's text, or raise InputError to name the first line that cannot be read.

    An unfinished question or a wrong link is read as it stands, so that a draft can always be opened again.
    """
    _check_size(text)
    lines, open_block = split_lines(text)
    if (start := private_notes.line_of_unclosed_note(text)) is not None:
        raise _mistake(start + 1, f"The note that starts here is never closed. End it with {private_notes.END}.")
    if open_block:
        problem = (
            f"The block of code that starts here is never closed. End it with a line {quoted(fence_of(open_block))}."
        )
        raise _mistake(open_block.number, problem)

    conventions, header_length = _read_header([line.meaning for line in lines])
    introduction = _EntryLines("", start=header_length + 1)
    collected = [introduction]
    for line in lines[header_length:]:
        if heading := line.match(HEADING):
            if len(collected) > limits.LECTURE_ENTRIES:
                raise _mistake(line.number, TOO_MANY)
            collected.append(_EntryLines(one_line(heading["title"]), line.number))
            collected[-1].keep_notes_of(line)
        elif title := line.match(TITLE):
            if introduction.title or len(collected) > 1:
                raise _mistake(line.number, "Only the lecture's title starts with a single #. Start an entry with ##.")
            introduction.title = one_line(title["title"] or UNTITLED)
            introduction.keep_notes_of(line)
        else:
            collected[-1].add(line)

    if introduction.line:
        raise _mistake(introduction.line, "This belongs to no entry. Put a line such as “## Title” above it.")
    if not introduction.title and len(collected) == 1:
        raise _mistake(
            1, "This is not a lecture. A lecture has a line “# Title”, and a line “## Title” for each entry."
        )
    top, *entries = [lines_of_one.entry() for lines_of_one in collected]
    return Lecture(top.title or UNTITLED, top.words, conventions, tuple(entries))


def _read_header(lines: list[str]) -> tuple[tuple[tuple[str, str], ...], int]:
    """Return the conventions in the header, and how many lines it takes. A file without a header is in format 1."""
    stripped = [line.strip() for line in lines]
    first = next((index for index, line in enumerate(stripped) if line), 0)
    if stripped[first] != HEADER_RULE:
        return (), 0
    if HEADER_RULE not in stripped[first + 1 :]:
        raise _mistake(first + 1, f"The header that starts here is never closed. End it with a line {HEADER_RULE}.")
    last = stripped.index(HEADER_RULE, first + 1)

    settings: dict[str, tuple[int, str]] = {}  # by name: the line and the value
    for number, line in enumerate(stripped[first + 1 : last], first + 2):
        name, _, value = line.lower().partition(":")
        name = name.strip()
        if name in settings:
            raise _mistake(number, f"{quoted(name)} is already set at line {settings[name][0]}. Remove one of them.")
        if line and not line.startswith("#"):
            settings[name] = number, value.strip(" \t\"'")

    number, version = settings.pop(VERSION_KEY, (1, str(VERSION)))
    if version != str(VERSION):
        problem = f"The lecture is in format {quoted(version)}, but this app reads format {VERSION}. Update RecSys Lab."
        raise _mistake(number, problem)
    for name, (number, value) in settings.items():
        _check_convention(number, name, value)
    return tuple((name, settings[name][1]) for name in CONVENTIONS if name in settings), last + 1


def _check_convention(line: int, name: str, value: str) -> None:
    if name not in CONVENTIONS:
        raise _mistake(line, f"There is no setting {quoted(name)}. A header can set {in_a_list(list(CONVENTIONS))}.")
    options = CONVENTIONS[name].options
    if value not in options:
        meanings = [option if option == label else f"{option} for “{label}”" for option, label in options.items()]
        raise _mistake(line, f"{name} cannot be {quoted(value)}. Write {in_a_list(meanings, 'or')}.")
