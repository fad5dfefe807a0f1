"""From a file as it was downloaded to the plain files and sheets inside it, within the limits on size."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, Self

from recsys_core import limits
from recsys_core.messages import InputError, quoted
from recsys_core.reading.files import workbook

TITLES = re.compile(r"^(movies?|films?|items?|titles?|books?)(\W|_?(titles|names|meta)|$)|\.item$", re.IGNORECASE)
_CLUTTER = re.compile(
    r"^(readme|licen[cs]e|\.|~\$|_SUCCESS)|\.(md|pdf|html?|png|jpe?g|sh|pl|py|docx|pptx)$", re.IGNORECASE
)
_STREAMS: dict[bytes, Any] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = b""
    sheet: workbook.Sheet | None = None  # in place of data

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> Self:
        if not isinstance(path, str | os.PathLike):
            raise InputError(f"Got a {type(path).__name__}. Give the path of a file, or a pandas frame.")
        try:
            with Path(path).open("rb") as stream:
                return cls(Path(path).name, stream.read(limits.UPLOAD_BYTES + 1))
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError(f"Cannot open {quoted(os.fspath(path))}: {reason}. Check the path.") from None

    @property
    def base(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def size(self) -> int:
        return self.sheet.filled if self.sheet else len(self.data)

    @property
    def is_aside(self) -> bool:
        return bool(self.sheet and self.sheet.is_hidden) or bool(TITLES.search(self.base) and "rating" not in self.base)


def unpack(*files: File) -> list[File]:
    """The members of archives and the sheets of workbooks, the largest first and titles and hidden sheets last."""
    if any(len(file.data) > limits.UPLOAD_BYTES for file in files):
        raise InputError(f"The file is past the limit of {limits.UPLOAD_BYTES >> 20} MB. Zip it, or keep fewer users.")
    try:
        unpacker = _Unpacker()
        found = [inner for file in files for inner in unpacker.open(file, depth=3)]
    except InputError:
        raise
    except RuntimeError as error:  # zipfile's word for a password or an unknown method
        raise InputError(f"The archive cannot be opened ({error}). Unpack it, and use the file inside.") from None
    except _DAMAGE as error:
        raise InputError(f"The archive is damaged ({error}). Download or save it again.") from None
    if not found:
        raise InputError("There is no table in the archive or workbook. Check that it is the right file.")
    return sorted(found, key=lambda file: (file.is_aside, -file.size))


class _Unpacker:
    """One allowance of bytes, files and cells for all that an upload holds."""

    def __init__(self) -> None:
        self._bytes, self._files, self._workbooks = limits.UNPACKED_BYTES, limits.ARCHIVE_FILES, workbook.Reader()

    def open(self, file: File, depth: int) -> list[File]:
        data, members = file.data, None
        if depth and (stream := next((each for mark, each in _STREAMS.items() if data.startswith(mark)), None)):
            inner = stream(io.BytesIO(data)).read(self._bytes + 1)
            self._take(len(inner))
            return self.open(File(re.sub(r"(?i)\.(gz|bz2|xz)$", "", file.name), inner), depth - 1)
        if depth and data[257:263] in (b"ustar\0", b"ustar "):
            with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:  # whose bytes have been counted
                entries = [each for each in tar if self._take(0) and each.isfile() and not each.issparse()]
            members = {each.name: data[each.offset_data : each.offset_data + each.size] for each in entries}
        elif depth and data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            with zipfile.ZipFile(io.BytesIO(data)) as packed:
                parts = [each for each in packed.infolist() if not each.is_dir() and self._take(each.file_size)]
                if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in parts):
                    raise RuntimeError("unusual compression")  # which zipfile would unpack without a bound
                # Asking for the declared size keeps an entry that lies about it from unpacking any further.
                members = {each.filename: packed.open(each).read(each.file_size + 1) for each in parts}
        if (sheets := self._workbooks.read(data, members or {})) is not None:
            return [File(name, sheet=sheet) for name, sheet in sheets.items()]
        if members is None:
            return [file]
        wanted = [File(*each) for each in members.items() if not _CLUTTER.search(PurePosixPath(each[0]).name)]
        return [inner for each in wanted for inner in self.open(each, depth - 1)]

    def _take(self, size: int) -> bool:
        self._bytes, self._files = self._bytes - size, self._files - 1
        if min(self._bytes, self._files) < 0:
            limit = f"{limits.UNPACKED_BYTES >> 20} MB in {limits.ARCHIVE_FILES:,} files"
            raise InputError(f"It unpacks past the limit of {limit}. Pack the one table alone, or keep fewer users.")
        return True
