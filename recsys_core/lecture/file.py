r"""A lecture as one Markdown file, which a person can read and write by hand. docs/lectures.md defines the format.

>>> lecture = read("# Week 3\n## Reciprocal rank\nWhere is the first hit?\n/mrr?list=NNR&ask=1")
>>> lecture.entries[0].words, lecture.entries[0].link
('Where is the first hit?', '/mrr?list=NNR&ask=1')

Five kinds of line have a meaning: the title, the heading of an entry, a link alone on its line, an answer, and a
choice. Any other line is words. `write` puts a backslash before a line of words that looks like one of the five.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from recsys_core import limits
from recsys_core.lecture.lecture import CONVENTIONS, UNTITLED, Lecture, LectureEntry, Option
from recsys_core.messages import InputError, in_a_list, quoted
from recsys_core.reading.files.archive import File
from recsys_core.reading.files.decoding import decode

VERSION = 1
VERSION_KEY = "lecture-format"
HEADER_RULE = "---"  # the lines between two of these, at the top, hold the version and the conventions
LONGEST_CHARACTER = 4  # in bytes
TOO_LONG = f"A lecture has a limit of {limits.LECTURE_CHARACTERS:,} characters. Divide this one into two lectures."

_ADDRESS = r"(?:https?://|\.?/)\S*"
_TITLE = re.compile(r"#(?:[ \t]+(?P<title>.*))?")
_HEADING = re.compile(r"##(?:[ \t]+(?P<title>.*))?")
_LINK = re.compile(rf"\[[^\]]*\]\((?P<named>{_ADDRESS})\)|<(?P<bracketed>https?://\S*)>|(?P<bare>{_ADDRESS})")
_ANSWER = re.compile(r"(?:\*\*)?answer(?:\*\*)?:(?:\*\*)?(?P<typed>.*)", re.IGNORECASE)
_CHOICE = re.compile(r"[-*+][ \t]+\[(?P<mark>[ xX]?)\](?:[ \t]+(?P<words>.*))?")
_MEANINGFUL = (_TITLE, _HEADING, _LINK, _ANSWER, _CHOICE)
_FENCE = re.compile(r"```+(?!.*`)|~~~+")  # starts a block of code


def _mistake(line: int, problem: str) -> InputError:
    return InputError(f"Line {line}: {problem}")


# Which lines are only words, whatever they look like.


@dataclass
class _Enclosure:
    """Follows a text line by line, and knows whether it is inside a block of code or a private note."""

    end: str = ""  # what closes the open block or note, or "" if there is none
    start_line: int = 0

    def covers(self, number: int, line: str) -> bool:
        """Take the next line. Return whether it is inside, which the line that opens a block or a note is not."""
        line = line.strip()
        if self.end:
            is_closed = "-->" in line if self.end == "-->" else line.startswith(self.end) and len(set(line)) == 1
            if is_closed:
                self.end = ""
            return True
        if fence := _FENCE.match(line):
            self.end = fence.group()
        elif line.startswith("<!--") and "-->" not in line:
            self.end = "-->"
        self.start_line = number
        return False


def _looks_meaningful(line: str) -> bool:
    """Return whether the line has a meaning, or would have one without the backslashes at its start."""
    bare = line.strip().lstrip("\\")
    return any(pattern.fullmatch(bare) for pattern in _MEANINGFUL)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def tidy(words: str) -> str:
    """Return words as a file keeps them: without empty lines round them, and with any block or note closed."""
    lines = _lines(re.sub(r"\A\s*[\r\n]", "", words.rstrip()))
    enclosure = _Enclosure()
    for number, line in enumerate(lines):
        enclosure.covers(number, line)
    if enclosure.end:
        lines.append(enclosure.end)
    return "\n".join(lines)


# Reading.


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
    line: int = 0  # of its link, its answer or its first choice

    def add_words(self, line: str) -> None:
        is_after_answer = self.answer is not None or self.options
        (self.explanation if is_after_answer else self.words).append(line)

    def add(self, number: int, line: str) -> None:
        """Take a line that is neither a title nor a heading."""
        if link := _LINK.fullmatch(line.strip()):
            self._claim(number)
            self.link = link["named"] or link["bracketed"] or link["bare"]
        elif answer := _ANSWER.fullmatch(line.strip()):
            self._claim(number)
            self.answer = answer["typed"].strip()
        elif choice := _CHOICE.fullmatch(line.strip()):
            if not self.options or any(words.strip() for words in self.explanation):
                self._claim(number)
            self.options.append(Option(choice["words"] or "", is_right=choice["mark"].lower() == "x"))
        elif _looks_meaningful(line):
            self.add_words(line.replace("\\", "", 1))
        else:
            self.add_words(line)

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
    lines = _lines(text)
    conventions, header_length = _read_header(lines)
    introduction = _EntryLines("", start=header_length + 1)
    collected = [introduction]
    enclosure = _Enclosure()
    for number, line in enumerate(lines[header_length:], header_length + 1):
        if enclosure.covers(number, line):
            collected[-1].add_words(line)
        elif heading := _HEADING.fullmatch(line.strip()):
            if len(collected) > limits.LECTURE_ENTRIES:
                raise _mistake(
                    number, f"A lecture has a limit of {limits.LECTURE_ENTRIES} entries. Divide it into two."
                )
            collected.append(_EntryLines(heading["title"] or "", number))
        elif title := _TITLE.fullmatch(line.strip()):
            if introduction.title or len(collected) > 1:
                raise _mistake(number, "Only the lecture's title starts with a single #. Start an entry with ##.")
            introduction.title = title["title"] or UNTITLED
        else:
            collected[-1].add(number, line)

    if enclosure.end:
        raise _mistake(enclosure.start_line, f"What starts here is never closed. End it with a line {enclosure.end}.")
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
        raise _mistake(line, f"{name} cannot be {quoted(value)}. Write one of these: {', '.join(options)}.")


# Writing.


def write(lecture: Lecture) -> str:
    """Return the text of the lecture's file. Raise InputError if it is past a limit, since it could not be read."""
    if len(lecture.entries) > limits.LECTURE_ENTRIES:
        raise InputError(f"A lecture has a limit of {limits.LECTURE_ENTRIES} entries. Start a new lecture.")
    check_entry(LectureEntry(lecture.title, lecture.words))
    settings = [f"{name}: {value}" for name, value in [(VERSION_KEY, VERSION), *lecture.conventions]]
    blocks = ["\n".join([HEADER_RULE, *settings, HEADER_RULE])]
    blocks.append(f"# {_one_line(lecture.title) or UNTITLED}")
    blocks.append(_escaped(lecture.words))
    for entry in lecture.entries:
        check_entry(entry)
        blocks += _entry_blocks(entry)
    text = "\n\n".join(block for block in blocks if block) + "\n"
    _check_size(text)
    return text


def _entry_blocks(entry: LectureEntry) -> Iterator[str]:
    yield f"## {_one_line(entry.title)}".strip()
    yield _escaped(entry.words)
    if entry.link:
        line = f"[Open in RecSys Lab]({entry.link})"
        if not _LINK.fullmatch(line):
            raise InputError("A link starts with / or with http, and has no spaces. An example is /mrr?list=NNR.")
        yield line
    elif entry.options:
        choices = [f"- [{'x' if option.is_right else ' '}] {_one_line(option.words)}" for option in entry.options]
        yield "\n".join(choice.strip() for choice in choices)
    elif entry.answer is not None:
        yield f"Answer: {_one_line(entry.answer)}".strip()
    if entry.is_own_question:
        yield _escaped(entry.explanation)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _escaped(words: str) -> str:
    """Return the words with a backslash before each line that would otherwise have a meaning."""
    enclosure = _Enclosure()
    lines = []
    for number, line in enumerate(_lines(tidy(words))):
        if not enclosure.covers(number, line) and _looks_meaningful(line):
            indent = len(line) - len(line.lstrip())
            line = f"{line[:indent]}\\{line[indent:]}"
        lines.append(line)
    return "\n".join(lines)
