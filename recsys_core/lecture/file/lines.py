"""The lines of a lecture's file, and which of them have a meaning."""

import re
from dataclasses import dataclass

from recsys_core.lecture.lecture import CONVENTIONS
from recsys_core.words import private_notes

_ADDRESS = r"(?:https?://|\.?/|[a-z]+\?[a-z_]+=)\S*"  # the last is a link without its slash, such as mrr?list=NNR
TITLE = re.compile(r"#(?:[ \t]+(?P<title>.*))?")
HEADING = re.compile(r"##(?:[ \t]+|(?!#))(?P<title>.*)")
LINK = re.compile(rf"\[[^\]]*\]\((?P<named>{_ADDRESS})\)|<(?P<bracketed>https?://\S*)>|(?P<bare>{_ADDRESS})")
ANSWER = re.compile(r"(?:\*\*)?answer(?:\*\*)?:(?:\*\*)?(?P<typed>.*)", re.IGNORECASE)
CHOICE = re.compile(r"[-*+][ \t]+\[(?P<mark>[ xX]?)\](?:[ \t]+(?P<words>.*))?")
_ANY_OPTION = "|".join(re.escape(option) for convention in CONVENTIONS.values() for option in convention.options)
STRAY_CONVENTION = re.compile(rf"({'|'.join(CONVENTIONS)}): *({_ANY_OPTION})", re.IGNORECASE)
_MEANINGFUL = (TITLE, HEADING, LINK, ANSWER, CHOICE, STRAY_CONVENTION)
_FENCE = re.compile(r"```+|~~~+")  # starts a block of code
_ASKS = re.compile(r"[?&]ask=(?!0|&|$)|/practice\b")  # is found in a link that opens a question


def asks(link: str) -> bool:
    """Return whether a link opens a question. The words after such a link are its explanation."""
    return bool(_ASKS.search(link))


@dataclass(frozen=True)
class FileLine:
    number: int  # from 1
    text: str
    meaning: str  # the text with spaces in place of its private notes. It is empty inside a block of code

    @property
    def looks_meaningful(self) -> bool:
        """Whether the line has a meaning, or would have one without the backslashes at its start."""
        bare = self.meaning.strip().lstrip("\\")
        return any(pattern.fullmatch(bare) for pattern in _MEANINGFUL)

    @property
    def indent(self) -> int:
        return len(self.meaning) - len(self.meaning.lstrip())

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.fullmatch(self.meaning.strip())


def split_lines(text: str) -> tuple[list[FileLine], FileLine | None]:
    """Return the lines of a text, and the line that starts a block of code which is never closed, if there is one."""
    lines = []
    open_block = None
    fence = ""  # that started the open block
    pairs = zip(re.split(r"\r\n|\r|\n", text), private_notes.blanked(text).split("\n"))
    for number, (line, without_notes) in enumerate(pairs, 1):
        stripped = without_notes.strip()
        lines.append(FileLine(number, line, "" if open_block else without_notes))
        if open_block:
            if stripped.startswith(fence) and len(set(stripped)) == 1:
                open_block = None
        elif fence := fence_of(lines[-1]):
            open_block = lines[-1]
    return lines, open_block


def fence_of(line: FileLine) -> str:
    """Return the marks with which a line starts a block of code, such as ```, or "" if it starts none."""
    stripped = line.meaning.strip()
    fence = _FENCE.match(stripped)
    is_code_in_a_sentence = fence is not None and "`" in stripped[fence.end() :]
    return fence.group() if fence and not is_code_in_a_sentence else ""


def tidy(words: str) -> str:
    """Return words as a file keeps them: without empty lines round them, and with any note or block of code closed."""
    words = re.sub(r"\A\s*[\r\n]", "", words.rstrip())
    if private_notes.line_of_unclosed_note(words) is not None:
        words += f" {private_notes.END}"
    lines, open_block = split_lines(words)
    texts = [line.text for line in lines]
    if open_block:
        texts.append(fence_of(open_block))
    return "\n".join(texts)


def one_line(text: str) -> str:
    return " ".join(text.split())
