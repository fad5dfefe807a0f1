"""Cutting the text of a file into columns of cells.

Most files have a separator between their values, as in "Ann,Alien,5". Some have a list on each line instead, as in
"Ann Alien:5 Dune:3". Those are cut into just two columns, the name and the list, and the list is parsed later.
"""

import re
from collections.abc import Callable

import numpy as np

from recsys_core.messages import InputError, counted, quoted
from recsys_core.reading.cells import Cells
from recsys_core.reading.files import delimited, separators
from recsys_core.reading.options import SEPARATORS, Options
from recsys_core.reading.table import HEAD_ROWS, check_size
from recsys_core.reading.text_stream import TextStream

# Only a sample from the start of the text is used to work out its form.
SAMPLE_CHARACTERS = 1_000_000
SAMPLE_LINES = 1_000
SAMPLE_WORDS_PER_LINE = 50
MIN_LIST_LENGTHS = 3  # lines of so many different lengths are lists, and not the rows of a table

_COMMENT_LINE = re.compile(r"^#(?: .*)?$", re.MULTILINE)  # "#" alone, or "# " and any text

# A first line that tells Excel the separator, such as sep=;
_SEPARATOR_HINT = re.compile(
    r"""
    "? sep= (?P<separator>[\t;,|]) "?   # perhaps in quotes
    [;,]*                               # perhaps with empty cells after it
    (?=\n)                              # up to the end of the line, which is not part of the match
    """,
    re.IGNORECASE | re.VERBOSE,
)

# The line |---|---| under the headings of a Markdown table.
_MARKDOWN_RULE = re.compile(
    r"""
    ^ (?=.*--)     # a line that has two dashes somewhere
    [-|:+ ]++ $    # and only these signs and spaces. ++ is a quicker +, which never goes back to try a shorter match
    """,
    re.MULTILINE | re.VERBOSE,
)
_BLOCK_HEADING = re.compile(r"\d+:")  # the Netflix Prize's files have a line such as "17:", then that item's ratings

_PAIR = r"[^\s:,;|]+:-?[\d.]+"  # a name, a colon and a number: "Alien:5"
_NAMED_LIST = re.compile(
    r"""
    [\w-]+                                 # a name
    (
        :[ ] [^:]*                         # then a colon and the list: "Ann: Alien, Up"
        | :? [\s,;]+ [\[({] .* [\])}] \s*  # or the list in any kind of brackets: "Ann [Alien, Up]"
    )
    """,
    re.VERBOSE,
)
_WHOLE_NUMBERS = re.compile(r"\d+(?:[ ,\t]\d+)*+ ?")  # with a space, a comma or a tab between them: "1 14 15 17"

# Cuts any line into two groups, the name and the list. Either may be empty.
_NAME_AND_LIST = re.compile(
    rf"""
    ^ [ \t]*
    (?:
        \#.*                      # a comment, which leaves both groups empty
        | (?! {_PAIR} (?:\s|$) )  # or else, unless the line starts with a pair such as "Alien:5",
          ([^\s,;:]*)             # the name
          :? [ \t,;]*             # and the signs after it
    )?
    (.*) $                        # the list
    """,
    re.MULTILINE | re.VERBOSE,
)


def split_into_columns(
    text: TextStream, options: Options, notes: list[str]
) -> tuple[list[Cells], Callable[[int], int]]:
    """Return the columns of cells in the text, and a function that gives the line on which a row starts."""
    text = text.without_end("\n ", new_end="\n")
    line_count = _count_lines(text)
    text = _without_comments(text, notes)
    separator = options.separator
    if hint := _SEPARATOR_HINT.match(text.start(SAMPLE_CHARACTERS)):
        text = text.without_start(hint.end())
        separator = separator or hint["separator"]

    sample = _sample_lines(text)
    min_rows = line_count - HEAD_ROWS  # some of the first lines may be titles or headings
    check_size(min_rows)
    if _BLOCK_HEADING.fullmatch(sample[0].strip()):
        raise InputError(
            "The file seems to have a block of lines for each item, and this layout cannot be read. "
            "Write the item's id on every line of its block."
        )

    if separator is None:
        head = sample[:HEAD_ROWS]
        if options.layout in (None, "lists") and _are_lists(head, are_likes=options.likes):
            return _names_and_lists(text.whole()), lambda row: row + 1  # rows count from 0, and lines from 1
        separator = separators.detect(head)
        if separator == " " and options.layout is None:
            separators.refuse_single_column(head)
        notes.append(f"The values are separated by {SEPARATORS[separator]}.")
    if separator == "|":
        text = text.edited(lambda piece: _MARKDOWN_RULE.sub("", piece))

    width = max(len(separators.split_line(line, separator)) for line in sample)
    check_size(min_rows, width)
    # One row shows the parser which columns hold long numbers. It keeps those as bytes, which saves time and memory.
    example_row = separators.split_line(sample[-1], separator)
    parsed = delimited.parse(text, separator, width, line_count, example_row)
    return parsed.columns, parsed.line_of_row


def _count_lines(text: TextStream) -> int:
    """Return the number of lines. Raise InputError if one has a NUL character."""
    count = 0
    for block in text.blocks():
        if "\0" in block:
            line = count + block.count("\n", 0, block.index("\0")) + 1
            raise InputError(
                f"Line {line} contains a NUL character (a zero byte), so the file is damaged or is not text. "
                "Save it as CSV."
            )
        count += block.count("\n")
    return count


def _without_comments(text: TextStream, notes: list[str]) -> TextStream:
    """Return the text with its comment lines emptied, if it starts with #. The other lines keep their numbers."""
    comments = []
    if text.start(1) == "#":
        for piece in text.pieces():
            comments += _COMMENT_LINE.findall(piece)
    if not comments:
        return text
    notes.append(
        f"The file has {counted(len(comments), 'line')} of comments. "
        f"Comments are skipped, and the first is {quoted(comments[0])}."
    )
    return text.edited(lambda piece: _COMMENT_LINE.sub("", piece))


def _sample_lines(text: TextStream) -> list[str]:
    """Return the first lines that are not blank. A quoted value becomes the letter q, as it may hold a separator."""
    start = re.sub(r'"[^"]*"', "q", text.start(SAMPLE_CHARACTERS))  # the pattern is anything between two quotes
    lines = start.split("\n", maxsplit=SAMPLE_LINES)
    if len(lines) > 1:
        lines.pop()  # the last piece is all the rest, or a line that was cut short
    lines = [line for line in lines if line.strip()]
    if not lines:
        raise InputError("The file is empty. Export it again, with at least one row.")
    return lines


def _are_lists(lines: list[str], are_likes: bool) -> bool:
    """Return whether each line is a list, so that there are no columns to find."""
    return _are_mostly_pairs(lines) or _are_named_lists(lines) or _are_lists_of_ids(lines, are_likes)


def _are_mostly_pairs(lines: list[str]) -> bool:
    """Return whether at least half of the words are pairs of an item and a rating, such as "Alien:5"."""
    words = []
    for line in lines:
        words += line.split()[:SAMPLE_WORDS_PER_LINE]
    pairs = [word for word in words if re.fullmatch(_PAIR, word)]
    return len(pairs) >= len(words) / 2


def _are_named_lists(lines: list[str]) -> bool:
    """Return whether each line is a name and a list. The first of several lines may be headings instead."""
    body = lines[1:] if len(lines) > 1 else lines
    return all(_NAMED_LIST.fullmatch(line) for line in body)


def _are_lists_of_ids(lines: list[str], are_likes: bool) -> bool:
    """Return whether the lines hold only whole numbers, have many different lengths, and are not rows of ratings.

    They are not ratings if the caller says that they are likes, or if a number after the first is too large for one.
    """
    if not all(_WHOLE_NUMBERS.fullmatch(line) for line in lines):
        return False
    rows = [re.findall(r"\d+", line) for line in lines]
    if len({len(row) for row in rows}) < MIN_LIST_LENGTHS:
        return False
    if are_likes:
        return True
    for row in rows:
        for digits in row[1:]:
            could_be_a_rating = len(digits) == 1 or digits == "10"
            if not could_be_a_rating:
                return True
    return False


def _names_and_lists(text: str) -> list[Cells]:
    """Return two columns: the name on each line, and the rest of the line. A list with no name gets its line number."""
    rows = []
    for line_number, (name, rest) in enumerate(_NAME_AND_LIST.findall(text), 1):
        if rest and not name:
            name = str(line_number)
        rows.append((name, rest))
    return list(np.array(rows, dtype=object).T)  # .T turns the rows into columns
