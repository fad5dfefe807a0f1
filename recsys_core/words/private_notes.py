"""A lecturer's private notes, which are written as comments.

>>> notes("What is AP? <!-- Wait a minute. -->")
['Wait a minute.']

Notes are taken out before the Markdown is read. So no slip in the words around a note can make it show.
"""

import re

START = "<!--"
END = "-->"
_NOTE = re.compile(rf"{START}(.*?)(?:{END}|\Z)", re.DOTALL)  # a note that is never closed runs to the end
_LINE_END = re.compile(r"\r\n?")
_GAP = "\0"  # stands where a note was


def notes(text: str) -> list[str]:
    """Return the words of each note that has any."""
    return [note.strip() for note in _NOTE.findall(_with_plain_line_ends(text)) if note.strip()]


def public_lines(text: str) -> dict[int, str]:
    """Return the lines without their notes, by their number from 0. A line that held only notes is left out."""
    text = _with_plain_line_ends(text).replace(_GAP, "\N{REPLACEMENT CHARACTER}")
    with_gaps = _NOTE.sub(lambda note: _GAP + f"\n{_GAP}" * note.group().count("\n"), text)
    lines = {}
    for number, line in enumerate(with_gaps.split("\n")):
        public = line.replace(_GAP, "")
        if public.strip() or _GAP not in line:
            lines[number] = public.lstrip() if line.startswith(_GAP) else public
    return lines


def blanked(text: str) -> str:
    """Return the text with a space for each character of a note, so that all else stays at its line and column."""
    return _NOTE.sub(lambda note: re.sub(r"[^\n]", " ", note.group()), _with_plain_line_ends(text))


def line_of_unclosed_note(text: str) -> int | None:
    """Return the line, from 0, on which a note starts that is never closed."""
    text = _with_plain_line_ends(text)
    for note in _NOTE.finditer(text):
        if note.end(1) == note.end():
            return text.count("\n", 0, note.start())
    return None


def _with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)
