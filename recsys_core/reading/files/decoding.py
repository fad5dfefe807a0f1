"""Turning the bytes of a file into text. The library chardet detects the encoding, unless the caller names one."""

import codecs
import io
from collections.abc import Iterator
from itertools import islice

import chardet

from recsys_core.messages import InputError, quoted
from recsys_core.reading.files.archive import File
from recsys_core.reading.questions import refuse
from recsys_core.reading.text_stream import TextStream

# A file that is read in one of these encodings needs no note.
_USUAL_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32")

# chardet may choose only from these. If it may choose any encoding, a few accents in a table of numbers make it pick a
# rare one. Windows-1250 is left out too: with it, the Western name Hélène becomes Hélčne.
_POSSIBLE_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman"),  # Western European
    *("cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),  # Cyrillic, Greek, Turkish, Hebrew and Arabic
    *("cp932", "gb18030", "big5", "cp949"),  # Japanese, two for Chinese, and Korean
]

# Invisible characters that some programs add to a file, and that are not part of its text.
_EXAMINED_BLOCKS = 4
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"


def decode(file: File, encoding: str | None, notes: list[str]) -> TextStream:
    """Return the file as text, with the same line ends whichever system saved it.

    If `encoding` is None, it is detected. An unusual one is then mentioned in `notes`, which the person will see.
    """
    if encoding is None:
        encoding = _detect_encoding(file)
        if encoding not in _USUAL_ENCODINGS:
            notes.append(f"The file's text encoding is not UTF-8. It was read as {encoding}.")
    line = _first_bad_line(file, encoding)
    if line is not None:
        raise refuse(f"Line {line} cannot be read in the text encoding {encoding}. Save the file as UTF-8.", "encoding")
    return TextStream(lambda: _text_blocks(file, encoding)).without_end(_DOS_END_OF_FILE)


def _text_blocks(file: File, encoding: str) -> Iterator[str]:
    """Yield the text of a file in blocks. An incremental decoder can join a character that two blocks share."""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    for block in file.blocks():
        yield decoder.decode(block).replace(_BYTE_ORDER_MARK, "")
    yield decoder.decode(b"", final=True)


def _first_bad_line(file: File, encoding: str) -> int | None:
    """Return the first line with bytes that the encoding does not allow, or None if there is none."""
    good_blocks = 0
    try:
        "".encode(encoding)  # fails unless this is the name of a text encoding
        decoder = codecs.getincrementaldecoder(encoding)()
        for block in file.blocks():
            decoder.decode(block)
            good_blocks += 1
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line_ends_above = sum(block.count(b"\n") for block in islice(file.blocks(), good_blocks))
        return line_ends_above + error.object.count(b"\n", 0, error.start) + 1
    except (LookupError, TypeError, ValueError):
        raise InputError(f"The encoding {quoted(encoding)} is unknown. Use a name such as utf-8 or cp1252.") from None
    return None


def _detect_encoding(file: File) -> str:
    """Return the most likely encoding. Raise InputError if the file is not text."""
    # chardet copies all that it is given. So it gets the start, and a few later blocks that have more than ASCII.
    telling_blocks = (block for number, block in enumerate(file.blocks()) if number == 0 or not block.isascii())
    data = b"".join(islice(telling_blocks, _EXAMINED_BLOCKS))
    # If it is given more than `max_bytes`, it allows for a character that is cut in two at the end.
    max_bytes = len(data) - 1 if len(data) < file.size else len(data) + 1
    result = chardet.detect(data, max_bytes=max_bytes, include_encodings=_POSSIBLE_ENCODINGS, compat_names=False)
    encoding = result["encoding"]
    if not encoding:
        raise InputError(
            "This file is not text, an Excel workbook, a Parquet file or an archive of such files. "
            "Save it as CSV or .xlsx."
        )
    return "utf-8" if encoding == "ascii" else encoding  # ASCII is a part of UTF-8, which later bytes may need
