"""From bytes in any usual encoding to text with plain line ends."""

import codecs
import re

import charset_normalizer

from recsys_core.messages import InputError, shown

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"]
_NOT_TEXT = "This is not a text file, an .xlsx workbook, a .zip or a .gz. Save it as CSV or .xlsx."


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    if encoding is None:
        encoding = _certain(data)
    if encoding is None:
        encoding = _guess(data)
        notes.append(f"The file is not UTF-8, and was read as {encoding}. If names look wrong, set encoding.")
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} has the byte 0x{data[error.start]:02x}, which is not {encoding}. "
            "Set another encoding, or save the file as UTF-8."
        ) from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"The encoding {shown(encoding)} is unknown. Use a name such as utf-8 or cp1252.") from None
    if len(re.findall("[\0-\x08\x0e-\x19\ud800-\udfff]", text[:10_000])) > 3:
        raise InputError(_NOT_TEXT)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(f"Line {line} holds a NUL character, so the file is damaged or is not text. Save it as CSV.")
    return text.replace("\ufeff", "").rstrip("\x1a")


def _certain(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    try:
        return "utf-8" if data[:200].count(0) < 4 and data.decode("utf-8") is not None else None
    except UnicodeDecodeError:
        return None


def _guess(data: bytes) -> str:
    if (head := data[:200]).count(0) >= 4:
        even, odd = head[::2].count(0), head[1::2].count(0)
        if abs(even - odd) < len(head) / 8:
            raise InputError(_NOT_TEXT)
        return "utf-16-be" if even > odd else "utf-16-le"
    # Latin text has accents one or two at a time. On that, detectors do worse than the commonest answer.
    words = b" ".join(word for word in re.findall(rb"[\x40-\xff]+", data[:200_000]) if not word.isascii())
    if len(re.findall(rb"[\x80-\xff]", words)) > max(3, 0.45 * len(words)):
        match = charset_normalizer.from_bytes(words, cp_isolation=_OTHER_SCRIPTS).best()
        if match:
            return match.encoding
    if re.search(rb"[a-z][\x87-\x90\x9d\x9f]", data[:1_000_000]) and not re.search(rb"[\xe0-\xff]", data[:1_000_000]):
        return "mac-roman"
    return "latin-1" if re.search(rb"[\x81\x8d\x8f\x90\x9d]", data) else "cp1252"
