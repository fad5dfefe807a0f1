"""Turning the bytes of a file into text. The library chardet detects the encoding, unless the caller names one."""

import io

import chardet

from recsys_core.messages import InputError, quoted
from recsys_core.reading.questions import refuse

# A file that is read in one of these encodings needs no note.
_USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")

# chardet may choose only from these. If it may choose any encoding, a few accents in a table of numbers make it pick a
# rare one. Windows-1250 is left out too: with it, the Western name Hélène becomes Hélčne.
_POSSIBLE_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman"),  # Western European
    *("cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),  # Cyrillic, Greek, Turkish, Hebrew and Arabic
    *("cp932", "gb18030", "big5", "cp949"),  # Japanese, two for Chinese, and Korean
]

# Invisible characters that some programs add to a file, and that are not part of its text.
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    """Return the data as text, with the same line ends whichever system saved it.

    If `encoding` is None, it is detected. An unusual one is then mentioned in `notes`, which the person will see.
    """
    if encoding is None:
        encoding = _detect_encoding(data)
        if encoding not in _USUAL_ENCODINGS:
            notes.append(f"The file's text encoding is not UTF-8. It was read as {encoding}.")
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()  # unlike bytes.decode, this converts line ends
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"Line {line} cannot be read in the text encoding {encoding}."
        raise refuse(f"{cause} Save the file as UTF-8.", "encoding") from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"The encoding {quoted(encoding)} is unknown. Use a name such as utf-8 or cp1252.") from None
    return text.replace(_BYTE_ORDER_MARK, "").rstrip(_DOS_END_OF_FILE)


def _detect_encoding(data: bytes) -> str:
    """Return the most likely encoding, judged from all of the data. Raise InputError if the data is not text."""
    result = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_POSSIBLE_ENCODINGS, compat_names=False)
    encoding = result["encoding"]
    if not encoding:
        raise InputError(
            "This file is not text, an Excel workbook, a Parquet file or an archive of such files. "
            "Save it as CSV or .xlsx."
        )
    return encoding
