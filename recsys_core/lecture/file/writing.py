"""Writes a lecture's file, so that reading it gives the same lecture."""

from collections.abc import Iterator
from dataclasses import replace

from recsys_core import limits
from recsys_core.lecture.file.lines import LINK, one_line, split_lines, tidy
from recsys_core.lecture.file.reading import HEADER_RULE, TOO_MANY, VERSION, VERSION_KEY, check_entry, read
from recsys_core.lecture.lecture import UNTITLED, Lecture, LectureEntry
from recsys_core.messages import InputError
from recsys_core.words import private_notes


def write(lecture: Lecture) -> str:
    """Return the text of the lecture's file. Raise InputError if that could not be read, as when it is past a limit."""
    if len(lecture.entries) > limits.LECTURE_ENTRIES:
        raise InputError(TOO_MANY)
    introduction = _tidied(LectureEntry(lecture.title, lecture.words))
    settings = [f"{name}: {value}" for name, value in [(VERSION_KEY, VERSION), *lecture.conventions]]
    blocks = ["\n".join([HEADER_RULE, *settings, HEADER_RULE])]
    blocks += [f"# {introduction.title or UNTITLED}", _escaped(introduction.words)]
    for entry in lecture.entries:
        blocks += _entry_blocks(_tidied(entry))
    text = "\n\n".join(block for block in blocks if block) + "\n"
    read(text)  # nothing may be stored that would not open
    return text


def _tidied(entry: LectureEntry) -> LectureEntry:
    """Return the entry as a file keeps it, or raise InputError if a file cannot keep it."""
    single_lines = [entry.title, entry.link, entry.answer or "", *(option.words for option in entry.options)]
    if any(private_notes.START in line for line in single_lines):
        raise InputError(f"A note that starts with {private_notes.START} can only be among the words. Move it there.")
    tidied = replace(entry, title=one_line(entry.title), words=tidy(entry.words), explanation=tidy(entry.explanation))
    check_entry(tidied)
    return tidied


def _entry_blocks(entry: LectureEntry) -> Iterator[str]:
    yield f"## {entry.title}".strip()
    yield _escaped(entry.words)
    if entry.link:
        line = f"[Open in RecSys Lab]({entry.link})"
        if not LINK.fullmatch(line):
            raise InputError("A link starts with / or with http, and has no spaces. An example is /mrr?list=NNR.")
        yield line
    elif entry.options:
        choices = [f"- [{'x' if option.is_right else ' '}] {one_line(option.words)}" for option in entry.options]
        yield "\n".join(choice.strip() for choice in choices)
    elif entry.answer is not None:
        yield f"Answer: {one_line(entry.answer)}".strip()
    yield _escaped(entry.explanation)  # if the entry is no longer a question, this is read as more of its words


def _escaped(words: str) -> str:
    """Return the words with a backslash before each line that would otherwise have a meaning."""
    texts = []
    for line in split_lines(words)[0]:
        backslash = "\\" if line.looks_meaningful else ""
        texts.append(line.text[: line.indent] + backslash + line.text[line.indent :])
    return "\n".join(texts)
